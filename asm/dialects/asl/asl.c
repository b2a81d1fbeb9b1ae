/* SPDX-License-Identifier: MIT */
/* The `asl` syntax: its rules, and the start and the end of a pass. */
#include "asm/dialects/asl/asl.h"

#include "asm/operands/motorola.h"
#include "asm/operands/zilog.h"

WARNINGS_DEFINE(asl_warnings, ASL_WARNINGS);

static void begin(struct assembler *as) {
    struct asl_state *state = asl_state(as);
    const struct settings *settings = as->request->settings;
    state->is_relaxed = settings && settings_text(settings, "relaxed");
    state->radix = 10;
    state->output_radix = 16;
    state->enum_step = 1;
    state->after_bsr = -1;
    asl_begin_history(as);
    asl_predefine_names(as);
    asl_begin_code_pages(as);
    asl_begin_addresses(as);
}

static void report_open_blocks(struct assembler *as) {
    const struct asl_state *state = asl_state(as);
    struct diagnostics *diagnostics = as->report.diagnostics;
    if (state->section)
        diag_error(diagnostics, state->section->at, "this section has no 'endsection'");
    if (state->structs.count)
        diag_error(diagnostics, ARRAY_LAST(&state->structs).at, "this structure is never closed");
    if (state->saved.count)
        diag_error(diagnostics, state->saved_at, "this 'save' has no 'restore'");
}

static void finish(struct assembler *as) {
    struct asl_state *state = asl_state(as);
    if (!as->report.failed_fatally)
        report_open_blocks(as);
    asl_finish_history(as);
    for (size_t i = 0; i < state->expansions.count; i++) {
        free(state->expansions.items[i]->names.items);
        free(state->expansions.items[i]->written.items);
        bytes_free(&state->expansions.items[i]->capitals);
    }
    void *const lists[] = {
        state->saved.items,   state->phases.items,     state->hidden_macros.items,
        state->assumed.items, state->expansions.items, state->labels_behind.items,
        state->structs.items, state->switches.items,   state->fields.items,
        state->items.items,   state->slots.items,      state->terms.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
    bytes_free(&state->spelling);
}

enum { SHORT_FORMS = CHOOSE_SHORT_BRANCH | CHOOSE_SHORT_ADDRESS | CHOOSE_NO_ZERO_DISPLACEMENT };

static const struct dialect_cpu dialect_cpus[] = {
    {"68000", asl_classify_68000, SHORT_FORMS, SHORT_FORMS, asl_68000_directives},
    {"z80", asl_classify_z80, .directives = asl_z80_directives},
    {0},
};

const struct dialect dialect_asl = {
    .name = "asl",
    .cpus = dialect_cpus,
    .scanner = &asl_scanner,
    .lexis = &asl_lexis,
    .directives =
        (const struct directive *const[]){asl_address_directives, asl_control_directives,
                                          asl_data_directives, asl_macro_directives,
                                          asl_message_directives, asl_section_directives,
                                          asl_struct_directives, asl_symbol_directives, NULL},
    .functions = asl_functions,
    .warnings = asl_warnings,
    .state_size = sizeof(struct asl_state),
    .memory_size = sizeof(struct asl_memory),
    .input = {.substitution_mark = '\\',
              .includes_beside_first = true,
              .includes_beside_caller = true},
    .symbols = {.ignores_case = true, .local_prefix = '.'},
    .layout = {.directives_fix_labels = true},
    .values = {.operators = asl_operators,
               .own_operator = asl_own_operator,
               .finish_string_sum = asl_finish_string_sum,
               .word_bits = 64,
               .truth = 1,
               .has_strings = true},
    .stray_text = STRAY_TEXT_IS_ERROR,
    /* The dialect puts the outer call's arguments into an inner definition itself. */
    .nested_macros_keep_parameters = true,
    .split = asl_split,
    .begin = begin,
    .finish = finish,
    .substitute = asl_substitute,
    .define_label = asl_define_label,
    .call_macro = asl_call_macro,
};
