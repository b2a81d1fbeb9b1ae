/* SPDX-License-Identifier: MIT */
/* The `zilog` syntax: pasmo's language, with sections and linkage added. Columns mean nothing in
 * it. The first word of a line is a label unless it is an instruction, a directive or a macro. */
#include "asm/dialects/pasmo/pasmo.h"

enum {
    /* pasmo does not reserve the word, so its sources may use it as a label. */
    ADDED = DIRECTIVE_OF_DIALECT,
    NEEDS_OPERANDS = DIRECTIVE_OF_DIALECT << 1,
    ADDED_WITH_OPERANDS = ADDED | NEEDS_OPERANDS,
};

WARNINGS_DEFINE(pasmo_warnings, PASMO_WARNINGS);

const struct lexis pasmo_lexis = {
    {CLASS_LETTERS(BYTE_OF_NAME), CLASS_DIGITS(BYTE_IN_NAME), CLASS_PUNCTUATION,
     ['_'] = BYTE_OF_NAME, ['.'] = BYTE_OF_NAME, ['?'] = BYTE_OF_NAME, ['@'] = BYTE_OF_NAME,
     ['$'] = BYTE_IN_NAME, ['#'] = BYTE_LEADS_NUMBER, ['&'] = BYTE_LEADS_NUMBER},
    .skip_quoted = skip_escaped_quotation,
    .has_primed_register = true,
};

struct slice pasmo_without_dollars(struct assembler *as, struct slice text) {
    if (!memchr(text.start, '$', text.length))
        return text;
    struct bytes *bare = &pasmo_state(as)->bare_name;
    bare->size = 0;
    for (size_t i = 0; i < text.length; i++)
        if (text.start[i] != '$')
            bytes_add(bare, (uint8_t)text.start[i]);
    return slice_of_bytes(bare);
}

struct lexeme *pasmo_symbol_lexeme(struct assembler *as, struct slice name) {
    struct lexeme *lexeme = lexeme_for_symbol(&as->symbols, pasmo_without_dollars(as, name));
    return lexeme->alias && lexeme->alias->kind == NODE_NAME ? lexeme->alias->lexeme : lexeme;
}

/* A word of the line, taken as an operation. */
struct field_word {
    struct slice text;
    struct lexeme *lexeme; /* NULL if there is no name here */
    const char *next;      /* after the blanks that follow */
    bool is_added;
};

static inline struct field_word read_word(struct assembler *as, const char *at) {
    struct field_word field = {.text = {at, 0}, .next = at};
    if (!byte_is(&pasmo_lexis, *at, BYTE_STARTS_NAME))
        return field;
    field.text = slice_between(at, skip_class(&pasmo_lexis, at, BYTE_IN_NAME));
    field.next = skip_blanks(slice_end(field.text));
    if (*field.next == ':')
        return field;
    field.lexeme = lexeme_intern(&as->symbols, field.text);
    if (*at == '.' && !lexeme_is_operation(field.lexeme)) {
        struct lexeme *bare =
            lexeme_intern(&as->symbols, slice_between(at + 1, slice_end(field.text)));
        if (bare->keyword && bare->keyword->directive && !bare->macro) {
            field.lexeme = bare;
            field.is_added = true;
        }
    }
    return field;
}

static const struct directive *directive_of(const struct lexeme *lexeme) {
    return lexeme && !lexeme->macro && lexeme->keyword ? lexeme->keyword->directive : NULL;
}

static bool ends_line(const char *at) {
    return *at == '\n' || *at == ';';
}

/* For a word that can be an operation but that pasmo lets be a label too. */
static bool is_label_after_all(struct assembler *as, const struct field_word *first) {
    const struct directive *own = directive_of(first->lexeme);
    if (!first->lexeme->macro && !first->is_added && (!own || !(own->flags & ADDED)))
        return false;
    if (ends_line(first->next)) {
        const struct lexeme *spelt = lexeme_intern(&as->symbols, first->text);
        return own && (own->flags & NEEDS_OPERANDS || spelt->symbol);
    }
    const struct field_word second = read_word(as, first->next);
    const struct directive *following = directive_of(second.lexeme);
    if (first->lexeme->macro)
        return following && following->opens & BLOCK_MACRO &&
               following->run == directive_pasmo_macro;
    return second.lexeme && !second.is_added && lexeme_is_operation(second.lexeme) &&
           !(following && following->flags & ADDED) && !first->is_added;
}

static void set_operation(struct statement *statement, const struct field_word *field) {
    const char *end = slice_end(statement->line);
    statement->lexeme = field->lexeme;
    statement->operation = field->text;
    if (!field->text.length && *field->next == '=') {
        statement->operation.length = 1;
    } else if (!field->text.length && !ends_line(field->next)) {
        const char *after = field->next;
        while (after < end && !is_blank(*after))
            after++;
        statement->operation = slice_between(field->next, after);
    }
    const char *operands = skip_blanks(slice_end(statement->operation));
    statement->operands = slice_between(operands, ends_line(operands) ? operands : end);
}

static const char *skip_line_number(const char *text) {
    const char *after = text;
    while (is_digit(*after))
        after++;
    return skip_blanks(is_blank(*after) || ends_line(after) ? after : text);
}

__attribute__((noinline)) static void split_any(struct assembler *as, struct statement *statement) {
    const struct field_word first = read_word(as, skip_line_number(statement->line.start));
    if (!first.text.length ||
        (first.lexeme && lexeme_is_operation(first.lexeme) && !is_label_after_all(as, &first))) {
        set_operation(statement, &first);
        return;
    }
    const bool has_colon = !first.lexeme;
    struct field_word second = read_word(as, has_colon ? skip_blanks(first.next + 1) : first.next);
    if (*second.text.start == '=')
        second.lexeme = lexeme_intern(&as->symbols, slice_of("="));
    /* In ` lda 5` the fault is in the first word. */
    if (!has_colon && is_blank(*statement->line.start) && !ends_line(first.next) &&
        !(second.lexeme && lexeme_is_operation(second.lexeme))) {
        set_operation(statement, &first);
        return;
    }
    statement->label = first.text;
    statement->label_has_colon = has_colon;
    set_operation(statement, &second);
}

/* Most lines are blank, a comment or an instruction. */
static void split(struct assembler *as, struct statement *statement) {
    const char *start = skip_blanks(statement->line.start),
               *end = skip_class(&pasmo_lexis, start, BYTE_IN_NAME);
    const char *next = skip_blanks(end);
    struct lexeme *lexeme = *next == ':' || !is_letter(*start)
                                ? NULL
                                : lexeme_intern(&as->symbols, slice_between(start, end));
    if (lexeme && !lexeme->macro && lexeme_is_mnemonic(lexeme)) {
        statement->lexeme = lexeme;
        statement->operation = slice_between(start, end);
        statement->operands =
            slice_between(next, ends_line(next) ? next : slice_end(statement->line));
    } else if (!ends_line(start)) {
        split_any(as, statement);
    }
}

static void define_label(struct assembler *as, const struct statement *statement) {
    if (!statement->label_has_colon && !statement->operation.length &&
        is_blank(*statement->line.start))
        warn_at(as, WARNING_LONE_LABEL, column_of(as, statement->label.start),
                "'%.*s' is no instruction or macro, so it is a label; if that is meant, add a "
                "colon",
                SLICE_ARGS(statement->label));
    label_define(as, statement);
}

static bool classify(struct assembler *as, const struct node *node, struct operand *operand) {
    if (node->kind != NODE_BRACKETS || node->mark != '(' ||
        !pasmo_state(as)->only_square_brackets_address)
        return zilog_classify_with(as, node, ZILOG_MINUS_COVERS_DISPLACEMENT, operand);
    operand->has_value = true;
    return evaluate(as, node, &operand->value);
}

static void begin(struct assembler *as) {
    const struct settings *settings = as->request->settings;
    if (settings && settings_text(settings, "alocal"))
        as->symbols.rules.local_prefix = '_';
    pasmo_state(as)->only_square_brackets_address = settings && settings_text(settings, "bracket");
}

static void finish(struct assembler *as) {
    struct pasmo_state *state = pasmo_state(as);
    pasmo_report_open_procs(as);
    free(state->hidden.items);
    free(state->scopes.items);
    free(state->loops.items);
    bytes_free(&state->bare_name);
    bytes_free(&state->line);
}

/* Ends a stretch of Z80 code in another CPU's source. */
static DIRECTIVE(cpu) {
    const struct slice name = statement_text(as, statement);
    const struct cpu *main_cpu = as->request->machine->cpu;
    if (slice_is(name, main_cpu->name) && as->layout.cpu != main_cpu)
        assembler_end_guest(as);
    else if (!slice_is(name, as->layout.cpu->name))
        error_at(as, column_of(as, name.start), "the target %s has no CPU '%.*s'",
                 as->request->machine->name, SLICE_ARGS(name));
}

/* One ENDM closes all three kinds of block, so they are all BLOCK_MACRO. */
static const struct directive directives[] = {
    {"db", directive_data, 1, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"defb", directive_data, 1, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"defm", directive_data, 1, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"dw", directive_data, 2, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"defw", directive_data, 2, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"ds", directive_reserve, 1, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"defs", directive_reserve, 1, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"equ", directive_equate, DEFINE_CONSTANT, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"defl", directive_equate, DEFINE_VARIABLE, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"org", directive_org, 0, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"end", directive_end, 0, 0, 0, 0},
    {"include", directive_include, 0, 0, 0, 0},
    {"incbin", directive_include_binary, 0, 0, 0, 0},
    {"if", directive_if, TEST_NOT_EQUAL, DIRECTIVE_CONDITIONAL, 0, 0},
    {"else", directive_else, 0, DIRECTIVE_CONDITIONAL | DIRECTIVE_IS_BARE, 0, 0},
    {"endif", directive_endif, 0, DIRECTIVE_CONDITIONAL | DIRECTIVE_CLOSES, 0, 0},
    {"macro", directive_pasmo_macro, 0, DIRECTIVE_TAKES_LABEL, BLOCK_MACRO, 0},
    {"rept", directive_pasmo_repeat, 0, 0, BLOCK_MACRO, 0},
    {"irp", directive_pasmo_irp, 0, 0, BLOCK_MACRO, 0},
    {"endm", directive_block_end, 0, DIRECTIVE_CLOSES, 0, BLOCK_MACRO},
    {"exitm", directive_exit, 1 << FRAME_MACRO | 1 << FRAME_LOOP, DIRECTIVE_IS_BARE, 0, 0},
    {".shift", directive_pasmo_shift, 0, DIRECTIVE_IS_BARE, 0, 0},
    {"local", directive_pasmo_local, 0, 0, 0, 0},
    {"proc", directive_pasmo_proc, 0, 0, 0, 0},
    {"endp", directive_pasmo_endp, 0, DIRECTIVE_ENDS_BLOCK, 0, 0},
    {"public", directive_linkage, LINKAGE_EXPORT, 0, 0, 0},
    {".error", directive_message, MESSAGE_ERROR, 0, 0, 0},
    {".warning", directive_message, MESSAGE_WARNING, 0, 0, 0},

    {"=", directive_equate, DEFINE_VARIABLE, DIRECTIVE_TAKES_LABEL, 0, 0},
    {".byte", directive_data, 1, DIRECTIVE_TAKES_LABEL | ADDED_WITH_OPERANDS, 0, 0},
    {".word", directive_data, 2, DIRECTIVE_TAKES_LABEL | ADDED_WITH_OPERANDS, 0, 0},
    {".echo", directive_message, MESSAGE_PRINT, ADDED_WITH_OPERANDS, 0, 0},
    {"ifdef", directive_if, TEST_DEFINED, DIRECTIVE_CONDITIONAL | ADDED_WITH_OPERANDS, 0, 0},
    {"ifndef", directive_if, TEST_NOT_DEFINED, DIRECTIVE_CONDITIONAL | ADDED_WITH_OPERANDS, 0, 0},
    {"elseif", directive_elseif, TEST_NOT_EQUAL, DIRECTIVE_CONDITIONAL | ADDED_WITH_OPERANDS, 0, 0},
    {"endr", directive_block_end, 0, ADDED | DIRECTIVE_CLOSES, 0, BLOCK_MACRO},
    {"align", directive_align, 0, DIRECTIVE_TAKES_LABEL | ADDED_WITH_OPERANDS, 0, 0},
    {"phase", directive_phase, 0, ADDED_WITH_OPERANDS, 0, 0},
    {"dephase", directive_dephase, 0, ADDED | DIRECTIVE_IS_BARE, 0, 0},
    {"obj", directive_phase, 0, ADDED_WITH_OPERANDS, 0, 0},
    {"objend", directive_dephase, 0, ADDED | DIRECTIVE_IS_BARE, 0, 0},
    {"section", directive_section, 0, ADDED_WITH_OPERANDS, 0, 0},
    {"extern", directive_linkage, LINKAGE_IMPORT, ADDED_WITH_OPERANDS, 0, 0},
    {"global", directive_linkage, LINKAGE_EITHER, ADDED_WITH_OPERANDS, 0, 0},
    {"weak", directive_linkage, LINKAGE_WEAK, ADDED_WITH_OPERANDS, 0, 0},
    {"cpu", directive_cpu, 0, ADDED_WITH_OPERANDS, 0, 0},
    {0},
};

enum { CHOICE = 1, BYTE_OF, EITHER, BOTH, OR, AND, PREFIX, RELATION, SUM, PRODUCT };

static const struct operator_rule operators[SIGN_COUNT] = {
    [SIGN_QUESTION] = {CHOICE, OP_ADD, 0},
    [SIGN_HIGH] = {0, OP_ADD, BYTE_OF},
    [SIGN_LOW] = {0, OP_ADD, BYTE_OF},
    [SIGN_BAR_BAR] = {EITHER, OP_LOGICAL_OR, 0},
    [SIGN_AND_AND] = {BOTH, OP_LOGICAL_AND, 0},
    [SIGN_BAR] = {OR, OP_OR, 0},
    [SIGN_CARET] = {OR, OP_XOR, 0},
    [SIGN_AMPERSAND] = {AND, OP_AND, 0},
    [SIGN_TILDE] = {0, OP_ADD, PREFIX},
    [SIGN_BANG] = {0, OP_ADD, PREFIX},
    [SIGN_EQUAL] = {RELATION, OP_EQUAL, 0},
    [SIGN_NOT_EQUAL] = {RELATION, OP_NOT_EQUAL, 0},
    [SIGN_LESS] = {RELATION, OP_BELOW, 0},
    [SIGN_LESS_EQUAL] = {RELATION, OP_BELOW_EQUAL, 0},
    [SIGN_GREATER] = {RELATION, OP_ABOVE, 0},
    [SIGN_GREATER_EQUAL] = {RELATION, OP_ABOVE_EQUAL, 0},
    [SIGN_PLUS] = {SUM, OP_ADD, PREFIX},
    [SIGN_MINUS] = {SUM, OP_SUBTRACT, PREFIX},
    [SIGN_STAR] = {PRODUCT, OP_MULTIPLY, 0},
    [SIGN_SLASH] = {PRODUCT, OP_DIVIDE_UNSIGNED, 0},
    [SIGN_PERCENT] = {PRODUCT, OP_REMAINDER_UNSIGNED, 0},
    [SIGN_SHIFT_LEFT] = {PRODUCT, OP_SHIFT_LEFT, 0},
    [SIGN_SHIFT_RIGHT] = {PRODUCT, OP_SHIFT_RIGHT_UNSIGNED, 0},
};

static const struct dialect_cpu dialect_cpus[] = {
    {"z80", classify, .choices = CHOOSE_WRAPPED_VALUES | CHOOSE_WRAPPED_DISPLACEMENTS},
    {0},
};

const struct dialect dialect_zilog = {
    .name = "zilog",
    .cpus = dialect_cpus,
    .scanner = &pasmo_scanner,
    .lexis = &pasmo_lexis,
    .directives = (const struct directive *const[]){directives, NULL},
    .warnings = pasmo_warnings,
    .state_size = sizeof(struct pasmo_state),
    .scouting = &(const struct scouting){sizeof(bool), .data = directive_data},
    .input = {.block_end_closes_conditions = true},
    .symbols = {.equates_end_scope = true, .refuses_early_variables = true},
    .layout = {.org = ORG_PADS, .reserved_space_is_data = true},
    .values = {.operators = operators,
               .word_bits = 16,
               .truth = -1,
               .registers_are_reserved = true,
               .awaits_forward_names = true},
    .stray_text = STRAY_TEXT_IS_ERROR,
    .parameters = {'#', .escape = pasmo_keep_joint, .name = replace_bare_parameter},
    .nested_macros_keep_parameters = true,
    .split = split,
    .begin = begin,
    .finish = finish,
    .substitute = pasmo_substitute,
    .define_label = define_label,
    .label_lexeme = pasmo_symbol_lexeme,
    .call_macro = pasmo_call_macro,
};
