/* SPDX-License-Identifier: MIT */
/* The `tasm` and `spasm` syntaxes. spasm was written to take TASM's sources, so each has the
 * other's directives, and they differ only where the two programs give different bytes. */
#include "asm/dialects/tasm/tasm.h"
#include "asm/input/sources.h"
#include "asm/report/stray.h"

WARNINGS_DEFINE(tasm_warnings, TASM_WARNINGS);

static DIRECTIVE(tasm_include) {
    struct slice rest = statement->operands, name = {0};
    if (!take_file_name(as, statement, &rest, &name))
        return;
    const unsigned column = column_of(as, name.start);
    if (rest.length)
        stray_check_rest(as, statement, rest.start - 1);
    const char *path = source_find(&as->input, name, column, true);
    const struct file *file = path ? source_read(&as->input, path, column) : NULL;
    if (file && is_bitmap(file))
        bitmap_include(as, file, column);
    else if (file)
        source_include(&as->input, path, column);
}

/* A test that cannot be made counts as false. */
static bool holds(struct assembler *as, const struct statement *statement) {
    struct node *node = NULL;
    int32_t number = 0;
    return expand_and_parse(as, statement_text(as, statement), &node) &&
           evaluate_condition(as, node, &number) && number;
}

/* These two expand their own operands, because they also run inside expressions. */
static DIRECTIVE(tasm_if) {
    condition_open(&as->input, !as->input.skipping && holds(as, statement));
}

static DIRECTIVE(tasm_elif) {
    condition_branch(&as->input, statement->operation,
                     condition_is_undecided(&as->input) && holds(as, statement));
}

/* A comment's lines need not be statements, so only the closing word is looked for. */
static DIRECTIVE(comment) {
    static const char closing[] = "#endcomment";
    for (struct slice line; reader_take_line(&as->input, &line);)
        if (strncasecmp(skip_blanks(line.start), closing, sizeof closing - 1) == 0)
            return;
    if (!as->report.stopped)
        error_at(as, operation_column(as, statement), "this comment has no %s", closing);
}

static DIRECTIVE(module) {
    struct slice name = statement_text(as, statement);
    if (name.length >= 2 && *name.start == '"')
        name = (struct slice){name.start + 1, name.length - 2};
    if (!name.length)
        error_at(as, operation_column(as, statement), "a module needs a name");
    tasm_state(as)->module = slice_of(
        slice_is(name, "noname") ? "" : arena_printf(as->arena, "%.*s.", SLICE_ARGS(name)));
}

static DIRECTIVE(local_prefix) {
    const struct slice text = statement_text(as, statement);
    if (text.length == 3 && tasm_starts_name(text.start[1]) && text.start[1] != '.')
        tasm_state(as)->local_prefix = text.start[1];
    else
        error_at(as, column_of(as, text.start),
                 "expected \"_\", \"?\", \"@\" or a letter in quotes");
}

static DIRECTIVE(unsupported) {
    error_at(as, operation_column(as, statement), "'%.*s' is not supported",
             SLICE_ARGS(statement->operation));
}

enum {
    LABEL = DIRECTIVE_TAKES_LABEL,
    LIST = DIRECTIVE_LISTS_DATA,
    BARE = DIRECTIVE_IS_BARE,
    CLOSES = DIRECTIVE_CLOSES,
    RAW = DIRECTIVE_RAW,
    TEST = DIRECTIVE_CONDITIONAL | DIRECTIVE_RAW,
    PATH = DIRECTIVE_TAKES_PATH | DIRECTIVE_RAW,
};

static const struct directive directives[] = {
    {".db", directive_list, 1, LIST, 0, 0},
    {".byte", directive_list, 1, LIST, 0, 0},
    {".text", directive_list, 1, LIST, 0, 0},
    {".dw", directive_words, 2, LIST, 0, 0},
    {".word", directive_words, 2, LIST, 0, 0},
    {".dl", directive_list, 3, LIST, 0, 0},
    {".long", directive_list, 3, LIST, 0, 0},
    {".block", directive_tasm_fill, true, 0, 0, 0},
    {".ds", directive_tasm_fill, true, 0, 0, 0},
    {".fill", directive_tasm_fill, false, 0, 0, 0},
    {".lsfirst", directive_byte_order, false, BARE, 0, 0},
    {".msfirst", directive_byte_order, true, BARE, 0, 0},
    {".equ", directive_tasm_equate, 0, LABEL, 0, 0},
    {"=", directive_tasm_equate, 0, LABEL, 0, 0},
    {".set", directive_tasm_set, DEFINE_VARIABLE, LABEL, 0, 0},
    {".org", directive_tasm_org, 0, LABEL, 0, 0},
    {"*=", directive_tasm_org, 0, LABEL, 0, 0},
    {"$=", directive_tasm_org, 0, LABEL, 0, 0},
    {".seek", directive_seek, 0, 0, 0, 0},
    {".end", directive_entry, 0, 0, 0, 0}, /* neither program stops reading at it */
    {".include", directive_tasm_include, 0, PATH, 0, 0},
    {".import", directive_include_binary, 0, PATH, 0, 0},
    {".define", directive_define, 0, RAW, 0, 0},
    {".defcont", directive_define_continued, 0, RAW, 0, 0},
    {".undef", directive_undefine, 0, RAW, 0, 0},
    {".undefine", directive_undefine, 0, RAW, 0, 0},
    {".option", directive_option, 0, RAW, 0, 0},
    {".macro", directive_define_lines, 0, RAW, BLOCK_MACRO, 0},
    {".endmacro", directive_block_end, 0, CLOSES, 0, BLOCK_MACRO},
    {".if", directive_tasm_if, 0, TEST, 0, 0},
    {".ifdef", directive_if_defined, true, TEST, 0, 0},
    {".ifndef", directive_if_defined, false, TEST, 0, 0},
    {".elif", directive_tasm_elif, 0, TEST, 0, 0},
    {".else", directive_else, 0, TEST | BARE, 0, 0},
    {".endif", directive_endif, 0, TEST | CLOSES, 0, 0},
    {".comment", directive_comment, 0, RAW, 0, 0},
    {".endcomment", directive_block_end, 0, 0, 0, 0},
    {".addinstr", directive_add_instruction, 0, RAW, 0, 0},
    {".module", directive_module, 0, RAW, 0, 0},
    {".locallabelchar", directive_local_prefix, 0, RAW, 0, 0},
    {".export", directive_linkage, LINKAGE_EXPORT, 0, 0, 0},
    {".echo", directive_echo, 0, 0, 0, 0},
    {".show", directive_show, 0, RAW, 0, 0},
    {".error", directive_message, MESSAGE_ERROR, 0, 0, 0},
    {"buf", directive_buffer_select, 0, RAW, 0, 0},
    {"clr", directive_buffer_clear, 0, RAW, 0, 0},
    {"wr", directive_buffer_write, 0, RAW, 0, 0},
    {"run", directive_buffer_run, 0, RAW, 0, 0},
    {".list", directive_ignore, 0, RAW | BARE, 0, 0},
    {".nolist", directive_ignore, 0, RAW | BARE, 0, 0},
    {".assume", directive_unsupported, 0, RAW, 0, 0},
    {".chk", directive_unsupported, 0, RAW, 0, 0},
    {0},
};

/* They control a listing or a symbol file. */
#define IGNORED(name)                                                                              \
    { name, directive_ignore_paging, true, RAW, 0, 0 }
static const struct directive ignored[] = {
    IGNORED(".codes"), IGNORED(".nocodes"), IGNORED(".page"),   IGNORED(".nopage"),
    IGNORED(".eject"), IGNORED(".title"),   IGNORED(".region"), IGNORED(".endregion"),
    IGNORED(".sym"),   IGNORED(".avsym"),   IGNORED(".bseg"),   IGNORED(".cseg"),
    IGNORED(".dseg"),  IGNORED(".nseg"),    IGNORED(".xseg"),   {0},
};

/* Neither program has these. */
static const struct directive additions[] = {
    {"db", directive_list, 1, LIST, 0, 0},
    {"dw", directive_words, 2, LIST, 0, 0},
    {"equ", directive_tasm_equate, 0, LABEL, 0, 0},
    {"org", directive_tasm_org, 0, LABEL, 0, 0},
    {".incbin", directive_include_binary, 0, DIRECTIVE_TAKES_PATH, 0, 0},
    {".align", directive_align, 0, LABEL, 0, 0},
    {".phase", directive_phase, 0, 0, 0, 0},
    {".dephase", directive_dephase, 0, BARE, 0, 0},
    {".rept", directive_repeat, 0, 0, BLOCK_REPEAT, 0},
    {".endr", directive_block_end, 0, CLOSES, 0, BLOCK_REPEAT},
    {".endm", directive_block_end, 0, CLOSES, 0, BLOCK_MACRO},
    {".warning", directive_message, MESSAGE_WARNING, 0, 0, 0},
    {".section", directive_section, 0, RAW, 0, 0},
    {".public", directive_linkage, LINKAGE_EXPORT, 0, 0, 0},
    {".extern", directive_linkage, LINKAGE_IMPORT, 0, 0, 0},
    {".global", directive_linkage, LINKAGE_EITHER, 0, 0, 0},
    {".weak", directive_linkage, LINKAGE_WEAK, 0, 0, 0},
    {0},
};

static void predefine(struct assembler *as, struct slice name, struct slice text) {
    define_set(as, name, text);
}

static void begin(struct assembler *as) {
    static const char *const predefined[][2] = {{"SPASM", "1\n"},    {"SPASMVER", "2\n"},
                                                {"TRUE", "1\n"},     {"FALSE", "0\n"},
                                                {"__BM_SHD", "2\n"}, {"__BM_MSK_RGB", "$00FF00\n"}};
    const struct settings *settings = as->request->settings;
    const char *org_rule = settings ? settings_text(settings, "org") : NULL;
    if (org_rule)
        as->layout.rules.org = strcmp(org_rule, "pads") == 0 ? ORG_PADS : ORG_MOVES_COUNTER;
    tasm_state(as)->local_prefix = '_';
    as->input.expands = true;

    for (size_t i = 0; i < COUNT_OF(predefined) && tasm_quirks(as)->predefines_spasm; i++)
        define_set(as, slice_of(predefined[i][0]),
                   (struct slice){predefined[i][1], strlen(predefined[i][1]) - 1})
            ->may_yield = true;
}

static void finish(struct assembler *as) {
    struct tasm_state *state = tasm_state(as);
    if (!as->report.failed_fatally) {
        defines_resolve_forward(as);
        echoes_print(as);
        equates_report_early(as);
    }
    for (size_t i = 0; i < state->spare_texts.count; i++)
        bytes_free(state->spare_texts.items[i]);
    for (size_t i = 0; i < TEXT_BUFFERS; i++)
        bytes_free(&state->buffers[i]);
    free(state->spare_texts.items);
    free(state->bindings.items);
    free(state->added.items);
    free(state->early_equates.items);
    free(state->echoes.items);
}

/* There is no precedence, but that a prefix binds to the next value. */
static const struct operator_rule operators[SIGN_COUNT] = {
    [SIGN_PLUS] = {1, OP_ADD, 2},
    [SIGN_MINUS] = {1, OP_SUBTRACT, 2},
    [SIGN_TILDE] = {0, OP_ADD, 2},
    [SIGN_BANG] = {0, OP_ADD, 2},
    [SIGN_STAR] = {1, OP_MULTIPLY, 0},
    [SIGN_SLASH] = {1, OP_DIVIDE, 0},
    [SIGN_PERCENT] = {1, OP_REMAINDER, 0},
    [SIGN_SHIFT_LEFT] = {1, OP_SHIFT_LEFT, 0},
    [SIGN_SHIFT_RIGHT] = {1, OP_SHIFT_RIGHT, 0},
    [SIGN_AMPERSAND] = {1, OP_AND, 0},
    [SIGN_BAR] = {1, OP_OR, 0},
    [SIGN_CARET] = {1, OP_XOR, 0},
    [SIGN_AND_AND] = {1, OP_LOGICAL_AND, 0},
    [SIGN_BAR_BAR] = {1, OP_LOGICAL_OR, 0},
    [SIGN_EQUAL] = {1, OP_EQUAL, 0},
    [SIGN_NOT_EQUAL] = {1, OP_NOT_EQUAL, 0},
    [SIGN_LESS] = {1, OP_LESS, 0},
    [SIGN_LESS_EQUAL] = {1, OP_LESS_EQUAL, 0},
    [SIGN_GREATER] = {1, OP_GREATER, 0},
    [SIGN_GREATER_EQUAL] = {1, OP_GREATER_EQUAL, 0},
};

static const struct directive *const directive_lists[] = {directives, ignored, additions, NULL};

static const struct dialect_cpu dialect_cpus[] = {
    {"z80", tasm_classify, .choices = CHOOSE_WRAPPED_VALUES}, {0}};

#define SHARED_FIELDS                                                                              \
    .cpus = dialect_cpus, .scanner = &tasm_scanner, .lexis = &tasm_lexis,                          \
    .directives = directive_lists, .warnings = tasm_warnings,                                      \
    .state_size = sizeof(struct tasm_state), .stray_text = STRAY_TEXT_WARNS,                       \
    .parameters = {.name = replace_bare_parameter}, .split = tasm_split, .begin = begin,           \
    .finish = finish, .predefine = predefine, .expand = tasm_expand,                               \
    .label_lexeme = tasm_label_lexeme, .call_macro = tasm_call_macro
#define SHARED_VALUES                                                                              \
    .operators = operators, .word_bits = 32, .truth = 1, .awaits_forward_names = true,             \
    .wide_strings = WIDE_STRING_IS_BYTES
#define SHARED_ESCAPES "n\nN\nr\rR\rt\tT\t"

static const struct tasm_quirks quirks_of_tasm = {
    .operand_habits = ZILOG_GROUPING_NEEDS_OPERATOR,
    .escapes = SHARED_ESCAPES "b\bf\f",
    .defines_keep_case = true,
    .has_octal_escapes = true,
    .org_moves_label = true,
    .default_fill = 0xFF,
};

const struct dialect dialect_tasm = {
    .name = "tasm",
    SHARED_FIELDS,
    .quirks = &quirks_of_tasm,
    .symbols = {.ignores_case = true, .redefinition = REDEFINITION_NEEDS_SAME_VALUE},
    .layout = {.org = ORG_PADS},
    .values = {SHARED_VALUES, .forward_conditions = FORWARD_IS_AWAITED},
};

static const struct tasm_quirks quirks_of_spasm = {
    .escapes = SHARED_ESCAPES,
    .has_random_escape = true,
    .defines_are_values = true,
    .empty_define_is_one = true,
    .predefines_spasm = true,
    .getc_is_a_value = true,
    .separator_is_margin = true,
    .zero_escape_ends_text = true,
    .echo_ends_line = true,
    .ignores_later_names = true,
    .equate_takes_last_label = true,
    .drops_failed_items = true,
    .blank_detaches_arguments = true,
    .pages_addresses = true,
};

const struct dialect dialect_spasm = {
    .name = "spasm",
    SHARED_FIELDS,
    .quirks = &quirks_of_spasm,
    .symbols = {.ignores_case = true, .redefinition = REDEFINITION_WARNS},
    .layout = {.org = ORG_MOVES_COUNTER, .reserved_space_is_data = true},
    .values = {SHARED_VALUES, .here_advances = true, .forward_conditions = FORWARD_IS_FALSE},
};
