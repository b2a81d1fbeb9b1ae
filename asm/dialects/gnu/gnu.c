/* SPDX-License-Identifier: MIT */
/* The `gnu` syntax: its directives and its rules. */
#include "asm/dialects/gnu/gnu.h"

WARNINGS_DEFINE(gnu_warnings, GNU_WARNINGS);

enum text_test { IS_BLANK, IS_SAME_TEXT, IS_SAME_STRING, IS_DEFINED, NEGATED = 4 };

static bool are_equal(struct slice one, struct slice other) {
    return one.length == other.length &&
           (!one.length || memcmp(one.start, other.start, one.length) == 0);
}

static bool text_test_holds(struct assembler *as, const struct statement *statement,
                            enum text_test test) {
    struct slice text = slice_trim(statement->operands);
    if (test == IS_BLANK)
        return !text.length;
    if (test == IS_DEFINED) {
        const struct slice name = gnu_take_name(&text);
        if (!name.length || text.length)
            return error_in(as, statement, "needs one name");
        const struct lexeme *lexeme = lexeme_find(&as->symbols, name);
        const struct gnu_name *known = lexeme ? lexeme->definition : NULL;
        return lexeme_is_defined(lexeme) || (known && known->is_common);
    }
    if (test == IS_SAME_STRING) {
        struct node *strings[2] = {0};
        if (!parse_operands(as, statement, 2, 2, strings))
            return false;
        if (strings[0]->kind != NODE_STRING || strings[1]->kind != NODE_STRING)
            return error_in(as, statement, "needs two strings in double quotes");
        return are_equal(strings[0]->text, strings[1]->text);
    }
    const char *comma = text.length ? memchr(text.start, ',', text.length) : NULL;
    if (!comma)
        return error_in(as, statement, "needs two texts with a comma between them");
    return are_equal(gnu_squeezed(as, slice_between(text.start, comma)),
                     gnu_squeezed(as, slice_between(comma + 1, slice_end(text))));
}

static DIRECTIVE(if_text) {
    const int detail = statement->directive->detail;
    condition_open(&as->input,
                   !as->input.skipping &&
                       text_test_holds(as, statement, (enum text_test)(detail & ~NEGATED)) ==
                           !(detail & NEGATED));
}

static DIRECTIVE(identify) {
    as->object->is_compiled |= strncmp(statement->operands.start, "\"GCC:", 5) == 0;
}

static DIRECTIVE(cpu) {
    struct slice name = slice_trim(statement->operands);
    gnu_take_mark(&name, 'm');
    if (!slice_is(name, "68000"))
        error_in(as, statement, "can only name the 68000");
}

static DIRECTIVE(unsupported) {
    error_in(as, statement, "is not supported");
}

/* clang-format off */
#define ROW(name, function, detail) {name, directive_##function, detail, 0, 0, 0}
#define BARE(name, function, detail) {name, directive_##function, detail, DIRECTIVE_IS_BARE, 0, 0}
#define TEST(name, function, detail) {name, directive_##function, detail, DIRECTIVE_CONDITIONAL, 0, 0}
#define SIZED(name, function) \
    ROW(name, function, 2), ROW(name ".b", function, 1), ROW(name ".w", function, 2), ROW(name ".l", function, 4)
#define IGNORED(name) ROW(name, ignore, 0)
#define PAGING(name, takes_title) ROW(name, ignore_paging, takes_title)

static const struct directive directives[] = {
    ROW(".byte", gnu_data, 1), ROW(".word", gnu_data, 2), ROW(".short", gnu_data, 2),
    ROW(".hword", gnu_data, 2), ROW(".2byte", gnu_data, 2), ROW(".long", gnu_data, 4),
    ROW(".int", gnu_data, 4), ROW(".4byte", gnu_data, 4), ROW(".dc.a", gnu_data, 4),
    ROW(".quad", gnu_data, 8), ROW(".8byte", gnu_data, 8),
    SIZED(".dc", gnu_data), SIZED("dc", gnu_data),
    SIZED(".ds", gnu_space), SIZED("ds", gnu_space), SIZED(".dcb", gnu_space),
    ROW(".space", gnu_space, 1), ROW(".skip", gnu_space, 1), ROW(".zero", gnu_space, 1),
    ROW(".fill", gnu_fill, 0), ROW(".nop", gnu_nop, 0),
    ROW(".ascii", gnu_string, -1), ROW(".asciz", gnu_string, 1), ROW(".string", gnu_string, 1),
    ROW(".string8", gnu_string, 1), ROW(".string16", gnu_string, 2), ROW(".string32", gnu_string, 4),
    ROW(".float", gnu_float, 4), ROW(".single", gnu_float, 4), ROW(".dc.s", gnu_float, 4),
    ROW(".double", gnu_float, 8), ROW(".dc.d", gnu_float, 8),
    ROW(".uleb128", gnu_leb128, 0), ROW(".sleb128", gnu_leb128, 1),
    ROW("dcb", gnu_data, 1), ROW("dcw", gnu_data, 2), ROW("dcl", gnu_data, 4),
    ROW("dsb", gnu_space, 1), ROW("dsw", gnu_space, 2), ROW("dsl", gnu_space, 4),
    ROW("align", gnu_align, 1), ROW("section", gnu_section, 0), ROW("xdef", gnu_binding, BINDING_GLOBAL),
    ROW(".include", include, 0), ROW(".incbin", include_binary, 0),

    ROW(".text", gnu_main_section, 0), ROW(".data", gnu_main_section, 0), ROW(".bss", gnu_main_section, 0),
    ROW(".section", gnu_section, 0), ROW(".sect", gnu_section, 0), ROW(".pushsection", gnu_section, 1),
    ROW(".subsection", gnu_subsection, 0),
    BARE(".popsection", gnu_pop_section, 0), BARE(".previous", gnu_previous, 0),
    ROW(".struct", gnu_struct, 0), ROW(".offset", gnu_struct, 0),
    ROW(".org", gnu_org, 0), BARE(".even", gnu_even, 0), ROW(".align", gnu_align, 1),
    ROW(".balign", gnu_align, 1), ROW(".balignw", gnu_align, 2), ROW(".balignl", gnu_align, 4),
    ROW(".p2align", gnu_align, -1), ROW(".p2alignw", gnu_align, -2), ROW(".p2alignl", gnu_align, -4),

    {"=", directive_gnu_assign, ASSIGN_VARIABLE, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"==", directive_gnu_assign, ASSIGN_FORMULA, DIRECTIVE_TAKES_LABEL, 0, 0},
    ROW(".set", gnu_set, ASSIGN_VARIABLE), ROW(".equ", gnu_set, ASSIGN_VARIABLE),
    ROW(".equiv", gnu_set, ASSIGN_ONCE), ROW(".eqv", gnu_set, ASSIGN_FORMULA),
    ROW(".globl", gnu_binding, BINDING_GLOBAL), ROW(".global", gnu_binding, BINDING_GLOBAL),
    ROW(".xdef", gnu_binding, BINDING_GLOBAL), ROW(".weak", gnu_binding, BINDING_WEAK),
    ROW(".local", gnu_binding, BINDING_LOCAL), ROW(".comm", gnu_common, 0), ROW(".lcomm", gnu_common, 1),

    TEST(".if", if, TEST_NOT_EQUAL), TEST(".ifne", if, TEST_NOT_EQUAL), TEST(".ifeq", if, TEST_EQUAL),
    TEST(".ifgt", if, TEST_GREATER), TEST(".ifge", if, TEST_GREATER_EQUAL),
    TEST(".iflt", if, TEST_LESS), TEST(".ifle", if, TEST_LESS_EQUAL),
    TEST(".ifdef", if_text, IS_DEFINED), TEST(".ifndef", if_text, IS_DEFINED | NEGATED),
    TEST(".ifnotdef", if_text, IS_DEFINED | NEGATED),
    TEST(".ifb", if_text, IS_BLANK), TEST(".ifnb", if_text, IS_BLANK | NEGATED),
    TEST(".ifc", if_text, IS_SAME_TEXT), TEST(".ifnc", if_text, IS_SAME_TEXT | NEGATED),
    TEST(".ifeqs", if_text, IS_SAME_STRING), TEST(".ifnes", if_text, IS_SAME_STRING | NEGATED),
    TEST(".elseif", elseif, TEST_NOT_EQUAL),
    {".else", directive_else, 0, DIRECTIVE_CONDITIONAL | DIRECTIVE_IS_BARE, 0, 0},
    {".elsec", directive_else, 0, DIRECTIVE_CONDITIONAL | DIRECTIVE_IS_BARE, 0, 0},
    {".endif", directive_endif, 0, DIRECTIVE_CONDITIONAL | DIRECTIVE_IS_BARE, 0, 0},
    {".endc", directive_endif, 0, DIRECTIVE_CONDITIONAL | DIRECTIVE_IS_BARE, 0, 0},
    TEST("#", gnu_line_marker, 0),

    {".macro", directive_gnu_macro, 0, DIRECTIVE_TAKES_LABEL, BLOCK_MACRO, 0},
    {".endm", directive_block_end, 0, 0, 0, BLOCK_MACRO},
    {".rept", directive_gnu_repeat, 0, 0, BLOCK_REPEAT, 0},
    {".irp", directive_gnu_items, 0, 0, BLOCK_REPEAT, 0},
    {".irpc", directive_gnu_items, 1, 0, BLOCK_REPEAT, 0},
    {".rep", directive_gnu_repeat, 0, 0, BLOCK_REPEAT, 0},
    {".irep", directive_gnu_items, 0, 0, BLOCK_REPEAT, 0},
    {".irepc", directive_gnu_items, 1, 0, BLOCK_REPEAT, 0},
    {".endr", directive_block_end, 0, 0, 0, BLOCK_REPEAT},
    BARE(".exitm", exit, 1 << FRAME_MACRO), BARE(".mexit", exit, 1 << FRAME_MACRO),
    ROW(".purgem", gnu_purge, 0),
    BARE(".altmacro", gnu_alternate, true), BARE(".noaltmacro", gnu_alternate, false),

    ROW(".print", message, MESSAGE_PRINT), ROW(".warning", message, MESSAGE_WARNING),
    ROW(".error", message, MESSAGE_ERROR), ROW(".err", message, MESSAGE_ERROR),
    ROW(".abort", message, MESSAGE_ERROR), ROW(".end", end, 0),
    ROW(".ident", identify, 0), ROW(".cpu", cpu, 0), ROW(".arch", cpu, 0), ROW(".chip", cpu, 0),
    ROW(".mri", unsupported, 0),

    IGNORED(".extern"), IGNORED(".xref"), IGNORED(".type"), IGNORED(".size"), IGNORED(".hidden"),
    IGNORED(".internal"), IGNORED(".protected"), IGNORED(".file"), IGNORED(".loc"), IGNORED(".line"),
    IGNORED(".ln"), IGNORED(".cfi"), IGNORED(".stabs"), IGNORED(".stabn"), IGNORED(".stabd"),
    IGNORED(".func"), IGNORED(".endfunc"), IGNORED(".proc"), IGNORED(".swbeg"), IGNORED(".version"),
    IGNORED(".gnu_attribute"), BARE(".list", ignore, 0), BARE(".nolist", ignore, 0),
    IGNORED(".xstabs"), IGNORED(".loc_mark_labels"),
    PAGING(".title", true), PAGING(".sbttl", true), PAGING(".ttl", true), PAGING(".psize", false),
    PAGING(".spc", false), PAGING(".plen", false), PAGING(".llen", false), PAGING(".lflags", false),
    BARE(".eject", ignore, 0), BARE(".page", ignore, 0), BARE(".nopage", ignore, 0),
    {0},
};
/* clang-format on */

enum { EITHER = 1, BOTH, RELATION, SUM, BITS, PRODUCT, PREFIX };

static const struct operator_rule operators[SIGN_COUNT] = {
    [GNU_SIGN_OR] = {EITHER, OP_LOGICAL_OR, 0},
    [GNU_SIGN_AND] = {BOTH, OP_LOGICAL_AND, 0},
    [SIGN_LESS] = {RELATION, OP_LESS, 0},
    [SIGN_GREATER] = {RELATION, OP_GREATER, 0},
    [SIGN_EQUAL] = {RELATION, OP_EQUAL, 0},
    [SIGN_LESS_EQUAL] = {RELATION, OP_LESS_EQUAL, 0},
    [SIGN_GREATER_EQUAL] = {RELATION, OP_GREATER_EQUAL, 0},
    [SIGN_NOT_EQUAL] = {RELATION, OP_NOT_EQUAL, 0},
    [SIGN_MINUS] = {SUM, OP_SUBTRACT, PREFIX},
    [SIGN_PLUS] = {SUM, OP_ADD, PREFIX},
    [GNU_SIGN_NOT] = {BITS, OP_OR, PREFIX},
    [SIGN_AMPERSAND] = {BITS, OP_AND, 0},
    [SIGN_BAR] = {BITS, OP_OR, 0},
    [SIGN_CARET] = {BITS, OP_XOR, 0},
    [SIGN_SHIFT_LEFT] = {PRODUCT, OP_SHIFT_LEFT, 0},
    [SIGN_SHIFT_RIGHT] = {PRODUCT, OP_SHIFT_RIGHT_UNSIGNED, 0},
    [SIGN_STAR] = {PRODUCT, OP_MULTIPLY, 0},
    [SIGN_SLASH] = {PRODUCT, OP_DIVIDE, 0},
    [SIGN_PERCENT] = {PRODUCT, OP_REMAINDER, 0},
    [SIGN_TILDE] = {0, OP_ADD, PREFIX},
};

static void begin(struct assembler *as) {
    struct gnu_state *state = gnu_of(as);
    state->bar_is_or = gnu_setting(as, "bitwise-or");
    state->is_tigccs = gnu_setting(as, "tigcc");
    state->relaxes_globals = state->is_tigccs || gnu_setting(as, "near-globals");
    const char *prefix = gnu_setting(as, "register-prefix");
    state->needs_prefix = (prefix && strcmp(prefix, "needed") == 0) || gnu_prefix_was_demanded(as);
    state->is_pinned = as->listing;
    as->layout.is_module = true;
    gnu_begin_sections(as);
}

static void finish(struct assembler *as) {
    gnu_finish_symbols(as);
    gnu_settle(as);
    gnu_finish_sections(as);
}

enum {
    OPTIMISATIONS = CHOOSE_PC_RELATIVE | CHOOSE_SHORT_ADDRESS | CHOOSE_NO_ZERO_DISPLACEMENT |
                    CHOOSE_ADD_QUICK | CHOOSE_SUBTRACT_QUICK | CHOOSE_MOVE_QUICK
};

static const struct dialect_cpu dialect_cpus[] = {
    {"68000", gnu_classify,
     .choices = (uint32_t)OPTIMISATIONS | CHOOSE_IMMEDIATE_OPCODES | CHOOSE_WRAPPED_COMPLEMENTS |
                CHOOSE_WRAPPED_VALUES,
     .optimisations = OPTIMISATIONS},
    {0},
};

/* The first instruction of a section raises its alignment. */
static bool scouting_applies(const struct assembler *as) {
    return as->layout.section->alignment >= 2;
}

const struct dialect dialect_gnu = {
    .name = "gnu",
    .cpus = dialect_cpus,
    .scanner = &gnu_scanner,
    .lexis = &gnu_lexis,
    .directives = (const struct directive *const[]){directives, NULL},
    .warnings = gnu_warnings,
    .state_size = sizeof(struct gnu_state),
    .scouting =
        &(const struct scouting){offsetof(struct gnu_state, sections), .table = gnu_take_table,
                                 .applies = scouting_applies, .adapt_name = gnu_adapt_name},
    .input = {.prepare_file = gnu_prepare_file},
    .symbols = {.imports_undefined_names = true},
    .layout = {.doubts_odd_words = true, .reserved_space_is_data = true},
    .values = {.operators = operators,
               .own_operator = gnu_operator,
               .word_bits = 64,
               .truth = -1,
               .narrows_complements = true,
               .here_advances = true,
               .registers_are_reserved = true,
               .awaits_forward_names = true,
               .wide_strings = WIDE_STRING_IS_UNITS},
    .stray_text = STRAY_TEXT_IS_ERROR,
    .parameters = {'\\', .marks_in_strings = true, .escape = gnu_replace_escape},
    .split = gnu_split,
    .begin = begin,
    .finish = finish,
    .substitute = macro_substitute,
    .define_label = gnu_define_label,
    .call_macro = gnu_call_macro,
};
