/* SPDX-License-Identifier: MIT */
/* The `zds` syntax: the part of Zilog's assembler that TI-83 Plus applications use. Each source is
 * a module, whose segments the linker joins. */
#include "asm/dialects/zds/zds.h"

#include <ctype.h>

#include "asm/dialects/operators.h"
#include "asm/directives/directives.h"
#include "asm/operands/zilog.h"

/* What `lexeme->definition` points to after a DEFINE. */
struct segment_kind {
    bool is_ram;
};

struct zds_state {
    bool exports_labels;
    uint32_t scopes;
};

static const struct lexis zds_lexis = {
    {CLASS_LETTERS(BYTE_OF_NAME), CLASS_DIGITS(BYTE_IN_NAME),
     CLASS_PUNCTUATION, ['_'] = BYTE_OF_NAME, ['.'] = BYTE_OF_NAME, ['?'] = BYTE_OF_NAME,
     ['$'] = BYTE_OF_NAME, ['%'] = BYTE_LEADS_NUMBER},
    .skip_quoted = skip_plain_quotation,
    .has_primed_register = true,
};

static struct zds_state *zds_state(const struct assembler *as) {
    return as->state;
}

static bool is_local(struct slice name) {
    return *name.start == '$' || *name.start == '?';
}

struct lexeme *zds_lexeme(struct assembler *as, struct slice name) {
    return is_local(name) ? lexeme_local(&as->symbols, name) : lexeme_intern(&as->symbols, name);
}

static struct lexeme *label_lexeme(struct assembler *as, struct slice name) {
    return slice_is(name, ZDS_NAMELESS) ? lexeme_next_anonymous(&as->symbols, name)
                                        : zds_lexeme(as, name);
}

static void define_label(struct assembler *as, const struct statement *statement) {
    struct lexeme *lexeme = label_lexeme(as, statement->label);
    const unsigned column = column_of(as, statement->label.start);
    const bool has_two_colons = statement->label_has_colon && slice_end(statement->label)[1] == ':';
    if (symbol_define_here(as, lexeme, column, false) && !is_local(statement->label) &&
        (has_two_colons || zds_state(as)->exports_labels))
        symbol_bind(as, lexeme, BINDING_GLOBAL, column);
}

static bool ends_line(const char *at) {
    return *at == '\n' || *at == ';';
}

static struct slice name_at(const char *at) {
    return slice_between(at, skip_name(&zds_lexis, at));
}

static bool is_name(struct slice text) {
    return text.length && name_at(text.start).length == text.length;
}

/* Any directive may be written with a dot. */
static struct lexeme *operation_lexeme(struct assembler *as, struct slice name) {
    return lexeme_intern(&as->symbols, slice_inner(name, name.length > 1 && *name.start == '.', 0));
}

static bool names_its_label(struct assembler *as, const char *at) {
    const struct slice name = name_at(at);
    const struct keyword *keyword = name.length ? operation_lexeme(as, name)->keyword : NULL;
    return keyword && keyword->directive && (keyword->directive->flags & DIRECTIVE_OF_DIALECT);
}

/* An instruction in the first column is still an instruction. */
static void split(struct assembler *as, struct statement *statement) {
    const char *at = skip_blanks(statement->line.start);
    const struct slice first = name_at(at);
    const char *after = slice_end(first);
    if (first.length &&
        (*after == ':' || names_its_label(as, skip_blanks(after)) ||
         (at == statement->line.start && !lexeme_is_operation(operation_lexeme(as, first))))) {
        statement->label = first;
        statement->label_has_colon = *after == ':';
        at = skip_blanks(after + (*after != ':' ? 0 : after[1] == ':' ? 2 : 1));
    }
    if (ends_line(at))
        return;
    statement->operation = name_at(at);
    statement->operation.length += !statement->operation.length;
    statement->lexeme = operation_lexeme(as, statement->operation);
    at = skip_blanks(slice_end(statement->operation));
    statement->operands = slice_between(at, ends_line(at) ? at : slice_end(statement->line));
}

/* &NAME is a parameter too, within a name or a string. */
static const char *join_parameter(struct rewriting *rewriting, const char *mark) {
    const struct slice name = name_at(mark + 1);
    struct slice argument;
    if (!rewriting_argument(rewriting, name, &argument))
        return NULL;
    const bool joins = rewriting->quote || (mark > rewriting->text.start &&
                                            byte_is(&zds_lexis, mark[-1], BYTE_IN_NAME));
    if (!joins)
        return NULL;
    bytes_add_slice(rewriting->out, argument);
    return slice_end(name);
}

static DIRECTIVE(macro) {
    struct slices parameters = {0};
    struct body body;
    text_split(&zds_lexis, statement_text(as, statement), NULL, &parameters);
    if (!statement->label.length)
        error_in(as, statement, "needs a name before it");
    for (size_t i = 0; i < parameters.count; i++)
        if (!is_name(parameters.items[i]))
            error_at(as, column_of(as, parameters.items[i].start),
                     "expected the name of a parameter");
    if (block_take(as, statement, BLOCK_MACRO, &body) && statement->label.length)
        macro_define(as, lexeme_intern(&as->symbols, statement->label),
                     column_of(as, statement->label.start), &body, &parameters);
    free(parameters.items);
}

static void call_macro(struct assembler *as, const struct statement *statement,
                       const struct macro *macro) {
    struct macro_call *call = macro_begin(as, statement, macro);
    if (!call)
        return;
    struct slices *arguments = &call->arguments;
    text_split(&zds_lexis, call->operands, NULL, arguments);
    if (arguments->count > macro->parameter_count)
        warn_at(as, WARNING_STRAY_TEXT,
                column_of(as, arguments->items[macro->parameter_count].start),
                "'%s' has no parameter for this argument", macro->name);
}

/* Letter case does not matter in a segment's name, so its lexeme is in lower case. */
static struct lexeme *segment_lexeme(struct assembler *as, struct slice name) {
    char *lowered = arena_printf(as->arena, "%.*s segment", SLICE_ARGS(name));
    for (char *at = lowered; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return lexeme_intern(&as->symbols, slice_of(lowered));
}

/* NAME[,SPACE=ROM|RAM] */
static DIRECTIVE(define) {
    struct slices items = {0};
    text_split(&zds_lexis, statement_text(as, statement), NULL, &items);
    if (!items.count || !is_name(items.items[0])) {
        error_in(as, statement, "needs one name");
        items.count = 0;
    }
    struct segment_kind *kind = ARENA_NEW(as->arena, struct segment_kind);
    for (size_t i = 1; i < items.count; i++) {
        const struct slice item = items.items[i], key = name_at(item.start);
        const char *equals = skip_blanks(slice_end(key));
        const struct slice space = *equals == '=' ? name_at(skip_blanks(equals + 1)) : key;
        if (slice_is(key, "space") && *equals == '=' && slice_end(space) == slice_end(item))
            kind->is_ram = !slice_is(space, "rom");
        else
            error_at(as, column_of(as, item.start),
                     "only SPACE= is supported here; write ORG or ALIGN within the segment");
    }
    if (items.count)
        lexeme_intern(&as->symbols, items.items[0])->definition =
            segment_lexeme(as, items.items[0])->definition = kind;
    free(items.items);
}

static DIRECTIVE(segment) {
    const struct slice name = statement_text(as, statement);
    const struct lexeme *lexeme = name.length ? segment_lexeme(as, name) : NULL;
    if (!lexeme || (!lexeme->definition && !slice_is(name, "code"))) {
        error_in(as, statement, "takes a name that DEFINE has made");
        return;
    }
    const struct segment_kind *kind = lexeme->definition;
    as->layout.is_module = true;
    section_enter_named(&as->layout,
                        kind ? (struct slice){lexeme->name.text, name.length} : slice_of(".text"),
                        kind && kind->is_ram);
}

static DIRECTIVE(if_named) {
    struct slice name;
    const struct lexeme *lexeme = !as->input.skipping && take_one_name(as, statement, &name)
                                      ? lexeme_find(&as->symbols, name)
                                      : NULL;
    const bool is_defined =
        lexeme && (lexeme->definition || lexeme->macro || lexeme_is_defined(lexeme));
    condition_open(&as->input, is_defined == (statement->directive->detail != 0));
}

/* Of two strings or two numbers. */
static DIRECTIVE(if_same) {
    struct node *operands[2] = {0};
    struct value left = {0}, right = {0};
    const bool ok = !as->input.skipping && parse_operands(as, statement, 2, 2, operands) &&
                    evaluate_now(as, operands[0], &left) && evaluate_now(as, operands[1], &right);
    condition_open(&as->input,
                   ok && value_is_same(left, right) == (statement->directive->detail != 0));
}

static DIRECTIVE(globals) {
    const struct slice state = statement_text(as, statement);
    zds_state(as)->exports_labels = slice_is(state, "on");
    if (!slice_is(state, "on") && !slice_is(state, "off"))
        error_in(as, statement, "takes ON or OFF");
}

static DIRECTIVE(scope) {
    (void)statement;
    as->symbols.scope = slice_of(arena_printf(as->arena, "%u", ++zds_state(as)->scopes));
}

/* COMMENT MARK: all is skipped up to the line that holds the mark again. */
static DIRECTIVE(comment) {
    struct slice line = statement->operands;
    if (!line.length) {
        error_in(as, statement, "needs a character that ends it");
        return;
    }
    const char mark = *line.start;
    for (line = slice_inner(line, 1, 0); !memchr(line.start, mark, line.length);)
        if (!reader_take_line(&as->input, &line)) {
            error_in(as, statement, "is never closed");
            return;
        }
}

static bool is_import(const struct assembler *as, const struct symbol *symbol) {
    for (size_t i = 0; i < as->symbols.exports.count; i++)
        if (as->symbols.exports.items[i] == symbol)
            return false;
    return symbol->binding != BINDING_LOCAL;
}

/* A label further down counts as near until a later pass knows better. */
static bool is_near(struct assembler *as, struct value target, unsigned column) {
    struct value distance = {0};
    if (!value_combine(as, OP_SUBTRACT, target, value_plus(section_here(&as->layout), 2), column,
                       &distance))
        return true;
    if (!value_is_known(as, &distance)) {
        const struct symbol *awaited = value_awaited_symbol(distance);
        if (!awaited || is_import(as, awaited) || !value_now(as, &distance, column, true))
            return false;
    }
    return distance.offset >= INT8_MIN && distance.offset <= INT8_MAX;
}

/* JR becomes JP where its target is far, or is known only to the linker. */
static DIRECTIVE(jump) {
    struct node *operands[2] = {0};
    struct value target = {0};
    if (!parse_operands(as, statement, 1, 2, operands))
        return;
    const struct node *last = operands[operands[1] != NULL];
    if (!evaluate(as, last, &target))
        return;
    const struct lexeme *lexeme =
        lexeme_intern(&as->symbols, slice_of(is_near(as, target, last->column) ? "jr" : "jp"));
    statement_instruction(as, statement, lexeme->keyword->mnemonic);
}

enum {
    LABEL = DIRECTIVE_TAKES_LABEL,
    NAMES = DIRECTIVE_TAKES_LABEL | DIRECTIVE_OF_DIALECT, /* its label may be indented */
    TEST = DIRECTIVE_CONDITIONAL,
};

static const struct directive directives[] = {
    {"db", directive_data, 1, LABEL, 0, 0},
    {"byte", directive_data, 1, LABEL, 0, 0},
    {"ascii", directive_data, 1, LABEL, 0, 0},
    {"dw", directive_data, 2, LABEL, 0, 0},
    {"word", directive_data, 2, LABEL, 0, 0},
    {"dl", directive_data, 4, LABEL, 0, 0},
    {"ds", directive_reserve, 1, LABEL, 0, 0},
    {"blkb", directive_fill, 1, LABEL, 0, 0},
    {"blkw", directive_fill, 2, LABEL, 0, 0},
    {"equ", directive_equate, DEFINE_CONSTANT, NAMES, 0, 0},
    {"var", directive_equate, DEFINE_VARIABLE, NAMES, 0, 0},
    {"jr", directive_jump, 0, 0, 0, 0},
    {"org", directive_org, 0, LABEL, 0, 0},
    {"align", directive_align, 0, LABEL, 0, 0},
    {"include", directive_include, 0, 0, 0, 0},
    {"end", directive_end, 0, 0, 0, 0},
    {"define", directive_define, 0, 0, 0, 0},
    {"segment", directive_segment, 0, 0, 0, 0},
    {"public", directive_linkage, LINKAGE_EXPORT, 0, 0, 0},
    {"xdef", directive_linkage, LINKAGE_EXPORT, 0, 0, 0},
    {"extern", directive_linkage, LINKAGE_IMPORT, 0, 0, 0},
    {"xref", directive_linkage, LINKAGE_IMPORT, 0, 0, 0},
    {"globals", directive_globals, 0, 0, 0, 0},
    {"scope", directive_scope, 0, DIRECTIVE_IS_BARE, 0, 0},
    {"comment", directive_comment, 0, 0, 0, 0},
    {"macro", directive_macro, 0, NAMES, BLOCK_MACRO, 0},
    {"endm", directive_block_end, 0, DIRECTIVE_CLOSES, 0, BLOCK_MACRO},
    {"endmac", directive_block_end, 0, DIRECTIVE_CLOSES, 0, BLOCK_MACRO},
    {"endmacro", directive_block_end, 0, DIRECTIVE_CLOSES, 0, BLOCK_MACRO},
    {"macexit", directive_exit, 1 << FRAME_MACRO, DIRECTIVE_IS_BARE, 0, 0},
    {"if", directive_if, TEST_NOT_EQUAL, TEST, 0, 0},
    {"ifdef", directive_if_named, true, TEST, 0, 0},
    {"ifndef", directive_if_named, false, TEST, 0, 0},
    {"ifeq", directive_if_same, true, TEST, 0, 0},
    {"ifneq", directive_if_same, false, TEST, 0, 0},
    {"elseif", directive_elseif, TEST_NOT_EQUAL, TEST, 0, 0},
    {"else", directive_else, 0, TEST | DIRECTIVE_IS_BARE, 0, 0},
    {"endif", directive_endif, 0, TEST | DIRECTIVE_CLOSES, 0, 0},
    {"error", directive_message, MESSAGE_ERROR, 0, 0, 0},
    {"warning", directive_message, MESSAGE_WARNING, 0, 0, 0},
    {"list", directive_ignore_paging, 0, 0, 0, 0},
    {"nolist", directive_ignore_paging, 0, 0, 0, 0},
    {"title", directive_ignore_paging, true, 0, 0, 0},
    {0},
};

enum { EITHER = 1, BOTH, RELATION, OR, XOR, AND, SHIFT, SUM, PRODUCT, PREFIX };

static const struct operator_rule operators[SIGN_COUNT] = {
    LOGIC_OPERATORS(EITHER, BOTH),      COMPARING_OPERATORS(RELATION, RELATION, RELATION),
    BIT_OPERATORS(OR, XOR, AND, SHIFT), ARITHMETIC_OPERATORS(SUM, PRODUCT, PREFIX),
    NEGATING_OPERATORS(PREFIX),         [SIGN_HIGH] = {0, OP_ADD, PREFIX},
    [SIGN_LOW] = {0, OP_ADD, PREFIX},
};

static const struct dialect_cpu dialect_cpus[] = {
    {"z80", zilog_classify, .choices = CHOOSE_WRAPPED_VALUES}, {0}};

const struct dialect dialect_zds = {
    .name = "zds",
    .cpus = dialect_cpus,
    .scanner = &zds_scanner,
    .lexis = &zds_lexis,
    .directives = (const struct directive *const[]){directives, NULL},
    .state_size = sizeof(struct zds_state),
    .input = {.includes_beside_first = true},
    .symbols = {.redefinition = REDEFINITION_NEEDS_SAME_VALUE, .import_directive = "EXTERN"},
    .layout = {.org = ORG_STARTS_PIECE},
    .values = {.operators = operators,
               .word_bits = 32,
               .truth = 1,
               .has_strings = true,
               .awaits_forward_names = true,
               .wide_strings = WIDE_STRING_IS_UNITS},
    .stray_text = STRAY_TEXT_WARNS,
    .parameters = {'&', true, .escape = join_parameter, .name = replace_bare_parameter},
    .split = split,
    .substitute = macro_substitute,
    .define_label = define_label,
    .label_lexeme = label_lexeme,
    .call_macro = call_macro,
};
