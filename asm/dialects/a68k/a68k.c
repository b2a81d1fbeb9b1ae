/* SPDX-License-Identifier: MIT */
/* A68k, the assembler of TIGCC: a Motorola syntax with local labels such as \loop, and names such
 * as library::routine. */
#include "asm/dialects/a68k/a68k.h"
#include "targets/cpus/m68000/operands.h"

struct lexeme *a68k_lexeme(struct assembler *as, struct slice name) {
    if (is_digit(*name.start))
        return lexeme_local(&as->symbols, name);
    if (!memchr(name.start, ':', name.length))
        return lexeme_for_symbol(&as->symbols, name);
    char *joined = parser_alloc(&as->parser, name.length);
    for (size_t i = 0; i < name.length; i++)
        joined[i] = name.start[i] == ':' ? '_' : name.start[i];
    return lexeme_for_symbol(&as->symbols, (struct slice){joined, name.length});
}

static bool is_joint(const char *text) {
    return text[0] == ':' && text[1] == ':' && is_name_byte(text[2]);
}

/* In the first column such a name is a label, and elsewhere a macro. */
static void split(struct assembler *as, struct statement *statement) {
    const struct slice line = statement->line;
    const char *start = skip_blanks(line.start), *joint = skip_motorola_name(start);
    const bool is_joined = joint > start && is_joint(joint);
    if (is_joined && start == line.start) {
        statement->line = slice_between(joint + 2, slice_end(line));
        motorola_split(as, statement);
        statement->line = line;
        statement->label = slice_between(line.start, slice_end(statement->label));
    } else if (is_joined) {
        statement->operation = slice_between(start, joint);
    } else {
        motorola_split(as, statement);
    }
    if (!statement->operation.length || !is_joint(slice_end(statement->operation)))
        return;
    const char *end = skip_motorola_name(slice_end(statement->operation) + 2);
    statement->operation = slice_between(statement->operation.start, end);
    statement->lexeme = lexeme_for_symbol(&as->symbols, statement->operation);
    statement->operands = slice_between(skip_blanks(end), slice_end(line));
}

static void define_label(struct assembler *as, const struct statement *statement) {
    const struct slice label = statement->label;
    const unsigned column = column_of(as, label.start);
    if (!is_digit(*label.start))
        label_define(as, statement);
    else if (slice_end(label)[-1] == '$')
        symbol_define_here(as, a68k_lexeme(as, label), column, false);
    else
        error_at(as, column, "'%.*s' is not a name", SLICE_ARGS(label));
}

/* The size is a capital. Any other backslash starts a local label. */
static const char *replace_escape(struct rewriting *rewriting, const char *backslash) {
    if (backslash[1] == '0' && rewriting->call) {
        const struct slice size = rewriting->call->suffix;
        bytes_add(rewriting->out, size.length ? (uint8_t)(*size.start & ~0x20) : 'W');
        return backslash + 2;
    }
    return is_digit(backslash[1]) || backslash[1] == '@' ? vasm_escape(rewriting, backslash) : NULL;
}

/* These only tell the linker what to make, so no source need define them. */
static bool is_marker(const struct lexeme *lexeme) {
    static const char *const markers[] = {"_nostub",   "_ti89", "_ti89ti",
                                          "_ti92plus", "_v200", "_tigcc_native"};
    for (size_t i = 0; i < COUNT_OF(markers); i++)
        if (strcmp(lexeme->name.text, markers[i]) == 0)
            return true;
    return strncmp(lexeme->name.text, "__ld_", 5) == 0 ||
           strncmp(lexeme->name.text, "__ref_all_", 10) == 0;
}

static DIRECTIVE(export) {
    const size_t first = as->symbols.exports.count;
    size_t kept = first;
    directive_linkage(as, statement);
    for (size_t i = first; i < as->symbols.exports.count; i++) {
        struct symbol *symbol = as->symbols.exports.items[i];
        if (!is_marker(lexeme_intern(&as->symbols, slice_of(symbol->name))))
            as->symbols.exports.items[kept++] = symbol;
    }
    as->symbols.exports.count = kept;
}

/* The label comes before the padding, which can be run. */
static DIRECTIVE(pad_with_nop) {
    struct node *operands[2] = {0};
    int32_t offset = 0, alignment = 0;
    section_align(&as->layout, 2, 0, 0);
    statement_label(as, statement);
    if (!parse_operands(as, statement, 2, 2, operands) ||
        !evaluate_range(as, operands[1], "alignment", 2, SECTION_SIZE_MAX, &alignment) ||
        !evaluate_range(as, operands[0], "offset", 0, alignment - 1, &offset))
        return;
    const uint32_t size =
        (section_padding(&as->layout, (uint32_t)alignment, 0) + (uint32_t)offset) %
        (uint32_t)alignment;
    if ((offset | alignment) & 1)
        error_in(as, statement, "takes even numbers");
    emit_value(&as->layout, value_number(as->layout.section->zeroed ? 0 : OPCODE_NOP), 2, size / 2,
               0);
}

static const struct directive directives[] = {
    {"xdef", directive_export, .detail = LINKAGE_EXPORT},
    {"public", directive_linkage, .detail = LINKAGE_EITHER},
    {"=", directive_equate, DEFINE_CONSTANT, LABEL},
    {"section", directive_vasm_section, LABEL},
    {"bss", directive_short_section, .detail = AREA_OF_SPACE, BARE},
    {"code", directive_short_section, .detail = AREA_OF_CODE, BARE},
    {"data", directive_short_section, .detail = AREA_OF_DATA, BARE},
    {"cseg", directive_short_section, .detail = AREA_OF_CODE, BARE},
    {"dseg", directive_short_section, .detail = AREA_OF_DATA, BARE},
    {"rorg", directive_rorg, LABEL},
    {"cnop", directive_pad_with_nop, LABEL},
    {"even", directive_align, 2, LABEL_AND_BARE},
    {"far", directive_ignore, .detail = 0},
    {"idnt", directive_ignore_paging, .detail = true},
    {"nol", directive_ignore_paging, .detail = 0},
    {"page", directive_ignore_paging, .detail = 0},
    {"spc", directive_ignore_paging, .detail = 0},
    {"title", directive_ignore_paging, .detail = true},
    {"ttl", directive_ignore_paging, .detail = true},
    {0},
};

static bool complement_all(struct assembler *as, const struct node *node, struct value *value) {
    return evaluate_any(as, node->left, value) &&
           value_combine(as, OP_COMPLEMENT, *value, value_number(0), node->column, value);
}

enum { WHOLE = 1, SUM, PRODUCT, BITS, SHIFT, PREFIX };

static const struct operator_rule operators[SIGN_COUNT] = {
    [A68K_SIGN_COMPLEMENT_ALL] = {0, OP_ADD, WHOLE},
    [SIGN_TILDE] = {0, OP_ADD, PREFIX},
    [SIGN_SHIFT_RIGHT] = {SHIFT, OP_SHIFT_RIGHT, 0},
    [SIGN_SHIFT_LEFT] = {SHIFT, OP_SHIFT_LEFT, 0},
    [SIGN_BAR] = {BITS, OP_OR, 0},
    [SIGN_AMPERSAND] = {BITS, OP_AND, 0},
    [SIGN_SLASH] = {PRODUCT, OP_DIVIDE, 0},
    [SIGN_STAR] = {PRODUCT, OP_MULTIPLY, 0},
    [SIGN_MINUS] = {SUM, OP_SUBTRACT, PREFIX},
    [SIGN_PLUS] = {SUM, OP_ADD, PREFIX},
};

static bool refuse_option(struct assembler *as, struct slice option) {
    (void)as;
    (void)option;
    return false;
}

/* Brackets do not keep an argument together. */
static const struct lexis argument_lexis = {
    .classes = {['"'] = BYTE_IS_QUOTE, ['\''] = BYTE_IS_QUOTE},
    .skip_quoted = skip_plain_quotation};

static const struct motorola_quirks quirks = {
    .blanks = BLANK_ENDS_OPERANDS,
    .modules_import_undefined_names = true,
    .ignores_last_comma = true,
    .argument_group = "<>",
    .argument_lexis = &argument_lexis,
    .structure_counter = "__RS",
    .own_symbol = ".A68K",
    .option = refuse_option,
};

static void begin(struct assembler *as) {
    motorola_begin(as);
    a68k_install_optimiser(as);
    as->layout.is_module = true;
}

static const struct dialect_cpu dialect_cpus[] = {
    {"68000", motorola_classify,
     .choices = (uint32_t)MOTOROLA_OPTIMISATIONS | CHOOSE_IMMEDIATE_OPCODES | CHOOSE_ANY_BIT_SIZE |
                CHOOSE_WRAPPED_COMPLEMENTS,
     .optimisations = MOTOROLA_OPTIMISATIONS & ~CHOOSE_SHORT_ADDRESS},
    {0},
};

const struct dialect dialect_a68k = {
    .name = "a68k",
    .cpus = dialect_cpus,
    .scanner = &a68k_scanner,
    .lexis = &motorola_lexis,
    .directives = (const struct directive *const[]){motorola_directives, directives, NULL},
    .functions = (const struct function[]){{"narg", function_narg, true, 0}, {0}},
    .warnings = motorola_warnings,
    .quirks = &quirks,
    .state_size = sizeof(struct motorola),
    .symbols = {.local_prefix = '\\'},
    .layout = {.org = ORG_PADS,
               .aligns_instructions = true,
               .aligns_words = true,
               .reserved_space_is_data = true},
    .values = {MOTOROLA_VALUES, .operators = operators, .own_operator = complement_all,
               .wide_strings = WIDE_STRING_IS_PADDED},
    .parameters = {'\\', .marks_in_strings = true, .escape = replace_escape},
    .split = split,
    .strip_comment = motorola_strip_comment,
    .begin = begin,
    .finish = motorola_finish,
    .substitute = motorola_substitute,
    .define_label = define_label,
    .label_lexeme = a68k_lexeme,
    .call_macro = motorola_call_macro,
};
