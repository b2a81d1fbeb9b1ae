/* SPDX-License-Identifier: MIT */
/* The options that a source sets with opt, and a command line with --opt. */
#include "asm/dialects/motorola/motorola.h"
#include "asm/input/sources.h"
#include "lib/base/host/files.h"

struct optimisation {
    const char *name;
    uint32_t choices;
};

static bool is_one_of(struct slice name, const char *const *names) {
    while (*names && !slice_is(name, *names))
        names++;
    return *names;
}

static bool set_optimisation(struct assembler *as, const struct optimisation *list,
                             struct slice name, bool on) {
    while (list->name && !slice_is(name, list->name))
        list++;
    if (on && !as->request->no_optimisation)
        as->layout.rules.choices |= list->choices;
    else
        as->layout.rules.choices &= ~list->choices;
    return list->name;
}

/* With warnings as errors, a source cannot silence them. */
static void set_warnings(struct assembler *as, bool on) {
    const struct warning_choices *given = &as->request->diagnostics->chosen;
    as->report.diagnostics->chosen.none = given->none || (!on && !given->are_errors);
}

/* Splits "ae+" into its name and its sign. */
static bool take_sign(struct slice *option, bool *on) {
    if (option->length < 2 || !strchr("+-", slice_end(*option)[-1]))
        return false;
    *on = option->start[--option->length] == '+';
    return true;
}

bool asm68k_option(struct assembler *as, struct slice option) {
    static const struct optimisation optimisations[] = {{"op", CHOOSE_PC_RELATIVE},
                                                        {"os", CHOOSE_SHORT_BRANCH},
                                                        {"ow", CHOOSE_SHORT_ADDRESS},
                                                        {"oz", CHOOSE_NO_ZERO_DISPLACEMENT},
                                                        {"oaq", CHOOSE_ADD_QUICK},
                                                        {"osq", CHOOSE_SUBTRACT_QUICK},
                                                        {"omq", CHOOSE_MOVE_QUICK},
                                                        {"o", MOTOROLA_OPTIMISATIONS},
                                                        {0}};
    /* These shape only messages, the listing and the symbol file. */
    static const char *const cosmetic[] = {"e", "m", "mc", "r", "s", "v", "x", NULL};
    struct motorola_quirks *quirks = &motorola_of(as)->quirks;
    bool on = false;
    if (option.length == 2 && (*option.start | 0x20) == 'l') {
        const char prefix = option.start[1];
        as->symbols.rules.local_prefix = prefix == '+' ? '.' : prefix == '-' ? '@' : prefix;
        return is_name_byte(as->symbols.rules.local_prefix);
    }
    if (!take_sign(&option, &on))
        return slice_is(option, "p68000") || slice_is(option, "p=68000");
    if (slice_is(option, "ae"))
        as->layout.rules.aligns_words = on;
    else if (slice_is(option, "an"))
        quirks->has_radix_suffixes = on;
    else if (slice_is(option, "c"))
        symbols_set_case_rule(&as->symbols, !on);
    else if (slice_is(option, "d"))
        as->symbols.rules.equates_end_scope = on;
    else if (slice_is(option, "w"))
        set_warnings(as, on);
    else if (slice_is(option, "ws"))
        quirks->blanks = on ? BLANK_IS_IGNORED : BLANK_ENDS_UNLESS_OPERATOR_FOLLOWS;
    else
        return set_optimisation(as, optimisations, option, on) || is_one_of(option, cosmetic);
    return true;
}

bool vasm_option(struct assembler *as, struct slice option) {
    static const struct optimisation optimisations[] = {
        {"o", MOTOROLA_OPTIMISATIONS | CHOOSE_REWRITES},
        {"og", CHOOSE_REWRITES},
        {"a", CHOOSE_PC_RELATIVE},
        {"autopc", CHOOSE_PC_RELATIVE},
        {"o1", CHOOSE_SHORT_BRANCH},
        {"o2", CHOOSE_NO_ZERO_DISPLACEMENT},
        {"o3", CHOOSE_SHORT_ADDRESS},
        {"o4", CHOOSE_MOVE_QUICK},
        {"o5", CHOOSE_ADD_QUICK | CHOOSE_SUBTRACT_QUICK},
        {0}};
    /* These shape only messages and symbol tables, or allow optimisations that are never made. */
    static const char *const cosmetic[] = {
        "d",  "l",       "m",     "p",     "s",      "t",    "x",      "y",  "ow", "o6", "o7",
        "o8", "o9",      "o10",   "o11",   "o12",    "oa",   "ob",     "oc", "od", "of", "oj",
        "ol", "om",      "on",    "op",    "oq",     "os",   "ot",     "ox", "oz", "l0", "l1",
        "l2", "p=68000", "chkpc", "debug", "symtab", "type", "xdebug", NULL};
    bool on = true;
    if (!take_sign(&option, &on) && option.length > 2 && strncasecmp(option.start, "no", 2) == 0) {
        option = slice_between(option.start + 2, slice_end(option));
        on = false;
    }
    if (slice_is(option, "c") || slice_is(option, "case"))
        symbols_set_case_rule(&as->symbols, !on);
    else if (slice_is(option, "w") || slice_is(option, "warn"))
        set_warnings(as, on);
    else
        return set_optimisation(as, optimisations, option, on) || is_one_of(option, cosmetic);
    return true;
}

static void take_options(struct assembler *as, struct slice text) {
    struct slices items = {0};
    text_split(&motorola_lexis, text, NULL, &items);
    for (size_t i = 0; i < items.count; i++)
        if (!motorola_of(as)->quirks.option(as, items.items[i]))
            error_at(as, column_of(as, items.items[i].start), "the syntax %s has no option '%.*s'",
                     as->dialect->name, SLICE_ARGS(items.items[i]));
    free(items.items);
}

static void imitate_devpac(struct assembler *as) {
    struct motorola_quirks *quirks = &motorola_of(as)->quirks;
    as->layout.rules.choices &= ~as->layout.rules.optimisations;
    as->layout.rules.choices |= CHOOSE_ANY_BIT_SIZE;
    as->layout.rules.aligns_words = true;
    quirks->cnop_pads_with_nop = false;
    struct operator_rule *operators = arena_alloc(as->arena, SIGN_COUNT * sizeof *operators);
    memcpy(operators, as->values.operators, SIGN_COUNT * sizeof *operators);
    operators[SIGN_SHIFT_RIGHT].op = OP_SHIFT_RIGHT_UNSIGNED;
    as->values.operators = operators;
}

void motorola_take_settings(struct assembler *as) {
    const struct settings *settings = as->request->settings;
    for (size_t i = 0; settings && i < settings->count; i++) {
        const struct setting *setting = &settings->items[i];
        if (strcmp(setting->name, "opt") == 0)
            take_options(as, slice_of(setting->value));
        else if (strcmp(setting->name, "spaces") == 0)
            motorola_of(as)->quirks.blanks = BLANK_IS_IGNORED;
        else if (strcmp(setting->name, "devpac") == 0)
            imitate_devpac(as);
        else if (strcmp(setting->name, "align-data") == 0)
            as->layout.rules.aligns_words = true;
        else if (strcmp(setting->name, "underscore-locals") == 0)
            as->symbols.rules.local_prefix = '_';
        else if (strcmp(setting->name, "escapes") == 0)
            motorola_use_escapes(as);
        else if (strcmp(setting->name, "any-size") == 0)
            as->layout.rules.choices |= CHOOSE_ANY_BIT_SIZE;
    }
}

DIRECTIVE(opt) {
    /* An option ends in a sign, so the usual rule would take a comment for more of them. */
    const char *start = statement->operands.start, *end = start;
    while (*end != '\n' && *end != ';' && !is_blank(*end))
        end = *end == ',' ? skip_blanks(end + 1) : end + 1;
    take_options(as, slice_between(start, end));
    const char *next = skip_blanks(end), *after = skip_motorola_name(next);
    if (after > next && (*after == '+' || *after == '-') && !is_name_byte(after[1]))
        warn_at(as, WARNING_CUT_OPERAND, column_of(as, next),
                "the blank before this ends the options, so it is a comment; write a comma");
}

DIRECTIVE(pusho) {
    struct motorola *state = motorola_of(as);
    if (state->saved_options.count == NESTING_MAX) {
        fatal_at(as, operation_column(as, statement), "options are saved more than %d deep",
                 NESTING_MAX);
        return;
    }
    ARRAY_PUSH(&state->saved_options, (struct saved_options){assembler_rules(as), state->quirks,
                                                             as->report.diagnostics->chosen.none});
}

DIRECTIVE(popo) {
    struct motorola *state = motorola_of(as);
    if (!state->saved_options.count) {
        error_in(as, statement, "has no options from pusho to restore");
        return;
    }
    const struct saved_options *saved = &state->saved_options.items[--state->saved_options.count];
    assembler_set_rules(as, &saved->rules);
    state->quirks = saved->quirks;
    as->report.diagnostics->chosen.none = saved->is_quiet;
}

DIRECTIVE(incdir) {
    struct slice rest = statement->operands, name = {0};
    while (take_file_name(as, statement, &rest, &name)) {
        const char *folder = motorola_path(as, name);
        ARRAY_PUSH(&as->input.include_folders, folder);
        if (!host_is_absolute(folder))
            ARRAY_PUSH(
                &as->input.include_folders,
                arena_printf(as->arena, "%s%s", path_folder(as->request->path, as->arena), folder));
        if (!rest.length)
            return;
    }
}

DIRECTIVE(cpu) {
    const struct slice name = text_unquoted(motorola_strip_comment(as, statement->operands));
    const struct cpu *second = as->request->machine->second_cpu;
    motorola_check_rest(as, statement->operands);
    if (second && slice_is(name, second->name) && dialect_cpu_named(&dialect_zilog, second->name)) {
        assembler_begin_guest(as, &dialect_zilog);
    } else if (!slice_is(name, as->layout.cpu->name) && !slice_is(name, "mc68000")) {
        error_at(as, column_of(as, statement->operands.start), "the target %s has no CPU '%.*s'",
                 as->request->machine->name, SLICE_ARGS(name));
    }
}
