/* SPDX-License-Identifier: MIT */
/* The CPU and the program counter. The counter has 64 bits: `org $FFFF0000` gives that number, and
 * `phase $FFFF0000` gives -$10000. */
#include <inttypes.h>

#include "asm/dialects/asl/asl.h"

static const struct {
    const char *name, *family;
    int32_t number;
} models[] = {
    {"68008", "68000", 0x68008},
    {"68000", "68000", 0x68000},
    {"Z80", "z80", 0x80},
    {"Z80UNDOC", "z80", 0x80DC},
};

const char *asl_cpu_name(const struct assembler *as) {
    return models[asl_state(as)->setup.cpu].name;
}

int64_t asl_cpu_number(const struct assembler *as) {
    return models[asl_state(as)->setup.cpu].number;
}

static int64_t load_address(const struct assembler *as) {
    return (int64_t)as->layout.section->address + as->layout.section->size;
}

int64_t asl_here(const struct assembler *as) {
    const struct asl_state *state = asl_state(as);
    if (state->structs.count)
        return state->field_offset;
    return load_address(as) + (state->setup.in_ports ? 0 : state->phase);
}

static void apply_phase(struct assembler *as) {
    if (asl_state(as)->phase)
        section_begin_phase(&as->layout, (uint32_t)asl_here(as));
    else if (as->layout.phased)
        section_end_phase(&as->layout);
}

void asl_org(struct assembler *as, int64_t address, unsigned column) {
    struct asl_state *state = asl_state(as);
    if (!number_fits_32_bits(address)) {
        error_at(as, column, "the address %" PRId64 " does not fit in 32 bits", address);
    } else if (state->structs.count) {
        state->field_offset = address;
    } else if (state->setup.in_ports) {
        section_enter_dummy(&as->layout, (uint32_t)address);
    } else if (address != asl_here(as)) {
        section_enter_at(&as->layout, (uint32_t)(address - state->phase));
        apply_phase(as);
    }
}

void asl_reserve(struct assembler *as, int64_t size) {
    struct asl_state *state = asl_state(as);
    if (!state->structs.count) {
        emit_reserved(&as->layout, (uint64_t)size);
        return;
    }
    struct asl_struct *open = &ARRAY_LAST(&state->structs);
    const int64_t end = number_sum(state->field_offset, size, 64);
    open->size = end > open->size ? end : open->size;
    state->field_offset = open->is_union && !state->is_in_list ? 0 : end;
}

static DIRECTIVE(origin) {
    int64_t address = 0;
    if (asl_operand(as, statement, "address", INT32_MIN, UINT32_MAX, &address))
        asl_org(as, address + (statement->directive->detail ? asl_here(as) : 0),
                column_of(as, statement->operands.start));
}

static DIRECTIVE(begin_phase) {
    struct asl_state *state = asl_state(as);
    int64_t address = 0;
    ARRAY_PUSH(&state->phases, state->phase);
    if (state->structs.count || state->setup.in_ports) {
        error_in(as, statement, "belongs in code, not in a structure or among ports");
    } else if (asl_operand(as, statement, "address", INT32_MIN, UINT32_MAX, &address)) {
        state->phase = (int32_t)address - load_address(as);
        apply_phase(as);
    }
}

static DIRECTIVE(end_phase) {
    struct asl_state *state = asl_state(as);
    (void)statement;
    state->phase = state->phases.count ? state->phases.items[--state->phases.count] : 0;
    apply_phase(as);
}

/* As in AS, the division goes towards 0, so a negative address may move on by a further unit. */
int64_t asl_padding(const struct assembler *as, int64_t unit) {
    const int64_t here = (int32_t)asl_here(as);
    return (here + unit - 1) / unit * unit - here;
}

static DIRECTIVE(align_to) {
    struct node *operands[2] = {0};
    int64_t unit = 0, fill = 0;
    if (!parse_operands(as, statement, 1, 2, operands) ||
        !asl_range(as, operands[0], "alignment", 1, SECTION_SIZE_MAX, &unit) ||
        (operands[1] && !asl_range(as, operands[1], "fill byte", -128, 255, &fill)))
        return;
    const int64_t size = asl_padding(as, unit);
    if (operands[1])
        emit_value(&as->layout, value_number(fill), 1, (uint32_t)size, operands[1]->column);
    else
        asl_reserve(as, size);
}

static void set_padding(struct assembler *as, bool pads) {
    as->layout.rules.aligns_instructions = as->layout.rules.aligns_words = pads;
}

static void set_segment(struct assembler *as, bool in_ports) {
    struct asl_state *state = asl_state(as);
    if (in_ports == state->setup.in_ports)
        return;
    state->setup.in_ports = in_ports;
    if (in_ports) {
        state->code_section = as->layout.section;
        section_enter_dummy(&as->layout, (uint32_t)state->next_port);
    } else {
        state->next_port = load_address(as);
        section_enter(&as->layout, state->code_section);
        apply_phase(as);
    }
}

static bool set_cpu(struct assembler *as, int cpu) {
    if (!assembler_set_cpu(as, slice_of(models[cpu].family)))
        return false;
    asl_state(as)->setup.cpu = cpu;
    asl_state(as)->is_supervisor = false;
    set_padding(as, asl_is_68000(as));
    set_segment(as, false);
    return true;
}

static void choose_cpu(struct assembler *as, struct slice name) {
    const unsigned column = column_of(as, name.start);
    for (int i = 0; i < (int)COUNT_OF(models); i++) {
        if (!slice_is(name, models[i].name))
            continue;
        if (!set_cpu(as, i))
            fatal_at(as, column, "the target %s has no CPU '%.*s'", as->request->machine->name,
                     SLICE_ARGS(name));
        return;
    }
    fatal_at(as, column,
             "the CPU '%.*s' is not supported; there are 68000, 68008, Z80 and Z80UNDOC",
             SLICE_ARGS(name));
}

void asl_begin_addresses(struct assembler *as) {
    const char *name = as->request->settings ? settings_text(as->request->settings, "cpu") : NULL;
    section_enter_at(&as->layout, as->layout.history->origin);
    choose_cpu(as, slice_of(name ? name : asl_is_68000(as) ? "68008" : "z80"));
}

static DIRECTIVE(cpu) {
    choose_cpu(as, statement_text(as, statement));
}

static DIRECTIVE(segment) {
    const struct slice name = statement_text(as, statement);
    if (slice_is(name, "code") || (slice_is(name, "io") && !asl_is_68000(as)))
        set_segment(as, slice_is(name, "io"));
    else
        error_at(as, column_of(as, name.start), "this CPU has no segment '%.*s'", SLICE_ARGS(name));
}

static DIRECTIVE(save) {
    struct asl_state *state = asl_state(as);
    if (!state->saved.count)
        state->saved_at = place_of(as, operation_column(as, statement));
    state->setup.listed = as->listed;
    ARRAY_PUSH(&state->saved, state->setup);
}

static DIRECTIVE(restore) {
    struct asl_state *state = asl_state(as);
    if (!state->saved.count) {
        error_in(as, statement, "has no 'save' before it");
        return;
    }
    const struct asl_setup saved = state->saved.items[--state->saved.count];
    if (saved.cpu != state->setup.cpu)
        set_cpu(as, saved.cpu);
    set_segment(as, saved.in_ports);
    as->listed = saved.listed;
    as->values.charset = state->setup.code_page = saved.code_page;
}

static DIRECTIVE(padding) {
    set_padding(as, asl_is_on(as, statement));
}

static DIRECTIVE(supervisor) {
    asl_state(as)->is_supervisor = asl_is_on(as, statement);
}

/* It allows instructions of other CPUs, which are then unknown. */
static DIRECTIVE(other_mode) {
    asl_is_on(as, statement);
}

const struct directive asl_address_directives[] = {
    {"org", directive_origin, false, 0, 0, 0},
    {"rorg", directive_origin, true, 0, 0, 0},
    {"phase", directive_begin_phase, 0, 0, 0, 0},
    {"dephase", directive_end_phase, 0, DIRECTIVE_IS_BARE, 0, 0},
    {"align", directive_align_to, 0, 0, 0, 0},
    {"cpu", directive_cpu, 0, 0, 0, 0},
    {"segment", directive_segment, 0, 0, 0, 0},
    {"save", directive_save, 0, DIRECTIVE_IS_BARE, 0, 0},
    {"restore", directive_restore, 0, DIRECTIVE_IS_BARE, 0, 0},
    {"padding", directive_padding, 0, 0, 0, 0},
    {"supmode", directive_supervisor, 0, 0, 0, 0},
    {"fpu", directive_other_mode, 0, 0, 0, 0},
    {"pmmu", directive_other_mode, 0, 0, 0, 0},
    {"fullpmmu", directive_other_mode, 0, 0, 0, 0},
    {"compmode", directive_other_mode, 0, 0, 0, 0},
    {"end", directive_end, 0, 0, 0, 0},
    {0},
};
