/* SPDX-License-Identifier: MIT */
/* The syntaxes `ea` and `xas99`. */
#include "asm/dialects/ti/ti.h"

WARNINGS_DEFINE(ti_warnings, TI_WARNINGS);

enum {
    LABELLED = DIRECTIVE_TAKES_LABEL,
    CONDITIONAL = DIRECTIVE_CONDITIONAL,
    BARE = DIRECTIVE_IS_BARE,
    CLOSES = DIRECTIVE_CLOSES
};

static const struct directive editor_assembler_directives[] = {
    {"aorg", directive_ti_aorg, .flags = LABELLED},
    {"rorg", directive_ti_rorg, .flags = LABELLED},
    {"dorg", directive_ti_dorg, .flags = LABELLED},
    {"bss", directive_ti_block, false, .flags = LABELLED},
    {"bes", directive_ti_block, true, .flags = LABELLED},
    {"even", directive_ti_even, .flags = LABELLED | BARE},
    {"byte", .run = directive_ti_byte},
    {"data", directive_ti_data, .flags = LABELLED},
    {"text", directive_ti_text, .detail = false},
    {"equ", directive_ti_equate, EQUATE_PLAIN, .flags = LABELLED},
    {"def", .run = directive_ti_def},
    {"ref", .run = directive_ti_ref},
    {"idt", .run = directive_ti_idt},
    {"copy", directive_ti_copy, .detail = false},
    {"dxop", .run = directive_ti_dxop},
    {"end", .run = directive_ti_end},
    /* Listing control, and what the Editor/Assembler's loader does not support. */
    {"list", .run = directive_ignore_paging},
    {"unl", .run = directive_ignore_paging},
    {"page", .run = directive_ignore_paging},
    {"titl", .run = directive_ignore_paging},
    {"pseg", .run = directive_ignore},
    {"pend", .run = directive_ignore},
    {"cseg", .run = directive_ignore},
    {"cend", .run = directive_ignore},
    {"dseg", .run = directive_ignore},
    {"dend", .run = directive_ignore},
    {"load", .run = directive_ignore},
    {"sref", .run = directive_ignore},
    {0},
};

static const struct directive xas99_directives[] = {
    {"xorg", directive_ti_xorg, .flags = LABELLED},
    {"bank", directive_ti_bank, .flags = LABELLED},
    {"save", .run = directive_ti_save},
    {"stri", directive_ti_text, .detail = true},
    {"floa", .run = directive_ti_float},
    {"bcopy", directive_ti_copy, .detail = true},
    {"auto", .run = directive_ti_auto, .flags = BARE},
    {"wequ", directive_ti_equate, EQUATE_WEAK, .flags = LABELLED},
    {"requ", directive_ti_equate, EQUATE_REGISTER, .flags = LABELLED},
    {".ifdef", directive_ti_if, TEST_DEFINED, .flags = CONDITIONAL},
    {".ifndef", directive_ti_if, TEST_NOT_DEFINED, .flags = CONDITIONAL},
    {".ifeq", directive_ti_if, TEST_EQUAL, .flags = CONDITIONAL},
    {".ifne", directive_ti_if, TEST_NOT_EQUAL, .flags = CONDITIONAL},
    {".ifgt", directive_ti_if, TEST_GREATER, .flags = CONDITIONAL},
    {".ifge", directive_ti_if, TEST_GREATER_EQUAL, .flags = CONDITIONAL},
    {".iflt", directive_ti_if, TEST_LESS, .flags = CONDITIONAL},
    {".ifle", directive_ti_if, TEST_LESS_EQUAL, .flags = CONDITIONAL},
    {".else", directive_else, .flags = CONDITIONAL | BARE},
    {".endif", directive_endif, .flags = CONDITIONAL | CLOSES},
    {".defm", directive_ti_macro, .opens = BLOCK_MACRO},
    {".endm", directive_block_end, .closes = BLOCK_MACRO, .flags = CLOSES},
    {".rept", directive_repeat, .opens = BLOCK_REPEAT},
    {".endr", directive_block_end, .closes = BLOCK_REPEAT, .flags = CLOSES},
    {".print", .run = directive_ti_print},
    {".error", directive_message, .detail = MESSAGE_ERROR},
    {".vers", .run = directive_ti_version, .flags = BARE},
    {0},
};

/* All operators go from left to right; only a sign before a value binds tighter. */
static const struct operator_rule editor_assembler_operators[SIGN_COUNT] = {
    [SIGN_PLUS] = {1, OP_ADD, 2},
    [SIGN_MINUS] = {1, OP_SUBTRACT, 2},
    [SIGN_STAR] = {1, OP_MULTIPLY, 0},
    [SIGN_SLASH] = {1, OP_DIVIDE, 0},
};

static const struct operator_rule xas99_operators[SIGN_COUNT] = {
    [SIGN_PLUS] = {1, OP_ADD, 2},
    [SIGN_MINUS] = {1, OP_SUBTRACT, 2},
    [SIGN_STAR] = {1, OP_MULTIPLY, 0},
    [SIGN_SLASH] = {1, OP_DIVIDE, 0},
    [SIGN_PERCENT] = {1, OP_REMAINDER_OF_MAGNITUDES, 0},
    [SIGN_STAR_STAR] = {1, OP_POWER, 0},
    [SIGN_SLASH_SLASH] = {1, OP_DIVIDE_UNSIGNED, 0},
    [SIGN_PERCENT_PERCENT] = {1, OP_REMAINDER_UNSIGNED, 0},
    [SIGN_SHIFT_LEFT] = {1, OP_SHIFT_LEFT, 0},
    [SIGN_SHIFT_RIGHT] = {1, OP_SHIFT_RIGHT_UNSIGNED, 0},
    [SIGN_AMPERSAND] = {1, OP_AND, 0},
    [SIGN_BAR] = {1, OP_OR, 0},
    [SIGN_CARET] = {1, OP_XOR, 0},
    [SIGN_TILDE] = {.prefix_precedence = 2},
};

static void apply_setting(struct assembler *as, const struct setting *setting) {
    struct ti_state *state = ti_state(as);
    const char *name = setting->name, *value = setting->value;
    if (strcmp(name, "comments") == 0)
        state->quirks.comments = strcmp(value, "one-blank") == 0    ? COMMENT_AFTER_ONE_BLANK
                                 : strcmp(value, "two-blanks") == 0 ? COMMENT_AFTER_TWO_BLANKS
                                                                    : COMMENT_NEEDS_SEMICOLON;
    else if (strcmp(name, "instructions") == 0)
        as->layout.rules.choices |= strcmp(value, "f18a") == 0   ? CHOOSE_F18A
                                    : strcmp(value, "9995") == 0 ? CHOOSE_TMS9995
                                                                 : CHOOSE_TMS99105;
    else if (strcmp(name, "short-names") == 0)
        state->quirks.significant_characters = 6;
    else if (strcmp(name, "no-register-names") == 0)
        state->free_registers = 0;
    else if (strcmp(name, "check-banks") == 0)
        state->checks_banks = true;
}

static void begin(struct assembler *as) {
    struct ti_state *state = ti_state(as);
    const struct settings *settings = as->request->settings;
    state->quirks = *(const struct ti_quirks *)as->dialect->quirks;
    state->free_registers = UINT16_MAX;
    for (size_t i = 0; settings && i < settings->count; i++)
        apply_setting(as, &settings->items[i]);
    /* RET is a common label, which must not be suspected of being an unindented mnemonic. */
    if (!(as->layout.rules.choices & CHOOSE_F18A))
        lexeme_intern(&as->symbols, slice_of("RET"))->keyword = NULL;
    ti_begin_names(as);
    ti_open_origin(as);
    state->origins.is_relocatable = true;
}

static void finish(struct assembler *as) {
    struct ti_state *state = ti_state(as);
    if (!as->report.failed_fatally) {
        ti_finish_names(as);
        ti_finish_constants(as);
        ti_close_origin(as);
        ti_finish_conditions(as);
        ti_finish_linkage(as);
    }
    free(state->boundaries.items);
    free(state->constants.items);
    free(state->linked.items);
    free(state->weak.items);
    free(state->sizes.items);
    free(state->assumed_zero.items);
    free(state->bank_uses.items);
    free(state->wrapped_locals.items);
}

/* ti_split has done it. */
static struct slice strip_comment(const struct assembler *as, struct slice operands) {
    (void)as;
    return operands;
}

static const struct directive *const directives[] = {editor_assembler_directives, xas99_directives,
                                                     NULL};

#define SHARED_FIELDS                                                                              \
    .scanner = &ti_scanner, .lexis = &ti_lexis, .directives = directives, .warnings = ti_warnings, \
    .state_size = sizeof(struct ti_state),                                                         \
    .symbols = {.ignores_case = true,                                                              \
                .redefinition = REDEFINITION_NEEDS_SAME_VALUE,                                     \
                .import_directive = "REF"},                                                        \
    .layout = {ORG_STARTS_PIECE, .aligns_instructions = true, .aligns_words = true,                \
               .aligns_where_stored = true},                                                       \
    .parameters = {'#', .escape = ti_escape}, .split = ti_split, .strip_comment = strip_comment,   \
    .begin = begin, .finish = finish, .predefine = ti_predefine, .substitute = ti_substitute,      \
    .define_label = ti_define_label
#define SHARED_VALUES                                                                              \
    .word_bits = 16, .truth = 1, .here_advances = true, .awaits_forward_names = true

static const struct ti_quirks quirks_of_ea = {
    .comments = COMMENT_AFTER_ONE_BLANK,
    .significant_characters = 6,
    .takes_index_zero = true,
};

static const struct dialect_cpu cpus_of_ea[] = {
    {"tms9900", ti_classify_extended, .choices = CHOOSE_WRAPPED_VALUES | CHOOSE_COMPUTED_REGISTERS},
    {0},
};

const struct dialect dialect_ea = {
    .name = "ea",
    SHARED_FIELDS,
    .cpus = cpus_of_ea,
    .quirks = &quirks_of_ea,
    .input = {.includes_beside_first = true},
    .values = {SHARED_VALUES, .operators = editor_assembler_operators},
};

static const struct ti_quirks quirks_of_xas99 = {
    .comments = COMMENT_AFTER_TWO_BLANKS,
    .has_brackets = true,
    .has_modifiers = true,
    .resolves_port_names = true,
    .has_xas99_layout = true,
};

static const struct dialect_cpu cpus_of_xas99[] = {
    {"tms9900", ti_classify_extended, .choices = CHOOSE_WRAPPED_VALUES},
    {0},
};

static bool scouting_applies(const struct assembler *as) {
    return !ti_state(as)->waiting_label.length && !ti_state(as)->quirks.significant_characters;
}

const struct dialect dialect_xas99 = {
    .name = "xas99",
    SHARED_FIELDS,
    .cpus = cpus_of_xas99,
    .quirks = &quirks_of_xas99,
    .scouting = &(const struct scouting){offsetof(struct ti_state, taken_registers),
                                         .applies = scouting_applies},
    .input = {.includes_beside_first = true, .includes_options_first = true},
    .values = {SHARED_VALUES, .operators = xas99_operators},
};
