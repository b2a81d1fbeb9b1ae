/* SPDX-License-Identifier: MIT */
/* The shape of a line: [label[:]] [operation[.size] [operands]] [comment]. A comment needs no mark
 * after the operands, so the hard part is to tell where those end. */
#include "asm/dialects/motorola/motorola.h"
#include "asm/report/stray.h"

/* A dot starts a size after an operation, but belongs to any other name. */
enum { BYTE_OF_OPERATION = BYTE_OF_DIALECT, LETTER = BYTE_OF_NAME | BYTE_OF_OPERATION };

const struct lexis motorola_lexis = {
    {CLASS_LETTERS(LETTER), CLASS_HIGH_BYTES(LETTER),
     CLASS_DIGITS(BYTE_IN_NAME | BYTE_OF_OPERATION), CLASS_PUNCTUATION, ['_'] = LETTER,
     ['@'] = LETTER, ['?'] = LETTER, ['.'] = BYTE_OF_NAME, ['$'] = BYTE_LEADS_NUMBER},
    .skip_quoted = skip_plain_quotation,
};

static bool ends_line(char c) {
    return c == '\n' || c == ';';
}

/* A raw line may have parameters in its label. */
static const char *skip_label(const char *text) {
    while (*(text = skip_class(&motorola_lexis, text, BYTE_IN_NAME | BYTE_LEADS_NUMBER)) == '\\')
        text += text[1] != '\n' && !is_blank(text[1]) ? 2 : 1;
    return text;
}

static const uint8_t sizes[256] = {
    ['b'] = SIZE_BYTE, ['w'] = SIZE_WORD, ['l'] = SIZE_LONG, ['s'] = SIZE_SHORT};

static enum size_suffix size_of(struct slice suffix) {
    return suffix.length == 1 ? sizes[(uint8_t)*suffix.start | 0x20] : SIZE_NONE;
}

/* Returns the start of the operation. */
static const char *split_label(struct statement *statement) {
    const char *line = statement->line.start, *start = skip_blanks(line);
    const char *end = skip_label(start);
    if (end == start || (start > line && *end != ':'))
        return start;
    statement->label = slice_between(start, end);
    statement->label_has_colon = *end == ':';
    while (*end == ':')
        end++;
    return skip_blanks(end);
}

/* Returns the end of the operation and its suffix. */
static const char *split_operation(struct statement *statement, const char *start) {
    const char *end =
        *start == '=' ? start + 1 : skip_class(&motorola_lexis, start + 1, BYTE_OF_OPERATION);
    statement->operation = slice_between(start, end);
    if (*end != '.' || *start == '=')
        return end;
    const char *suffix = ++end;
    while (!is_blank(*end) && !ends_line(*end) && *end != '#' && !is_quote(*end))
        end++;
    statement->suffix = slice_between(suffix, end);
    statement->size = size_of(statement->suffix);
    return end;
}

/* A macro's own name may hold dots, before any size. */
static void find_dotted_macro(struct assembler *as, struct statement *statement) {
    const char *start = statement->operation.start, *end = slice_end(statement->suffix);
    for (const char *dot = end; dot >= statement->suffix.start; dot--) {
        struct lexeme *lexeme =
            dot == end || *dot == '.' ? lexeme_find(&as->symbols, slice_between(start, dot)) : 0;
        if (!lexeme || !lexeme->macro)
            continue;
        statement->lexeme = lexeme;
        statement->operation = slice_between(start, dot);
        statement->suffix = slice_between(dot + (dot < end), end);
        statement->size = size_of(statement->suffix);
        return;
    }
}

/* axm68k is asm68k with other names for the mnemonics that the Z80 also has, so that macros can
 * take the usual ones. Returns the usual name, or NULL. */
static const char *usual_mnemonic(struct slice name) {
    static const char *const pairs[][2] = {
        {"axd", "add"},   {"axda", "adda"}, {"axdi", "addi"}, {"axdq", "addq"}, {"axdx", "addx"},
        {"sxb", "sub"},   {"sxba", "suba"}, {"sxbi", "subi"}, {"sxbq", "subq"}, {"sxbx", "subx"},
        {"anx", "and"},   {"anxi", "andi"}, {"ox", "or"},     {"oxi", "ori"},   {"nxg", "neg"},
        {"nxgx", "negx"}, {"nxp", "nop"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (slice_is(name, pairs[i][0]))
            return pairs[i][1];
    return NULL;
}

DIRECTIVE(renamed_mnemonic) {
    struct statement usual = *statement;
    usual.lexeme = &(struct lexeme){
        .keyword =
            lexeme_intern(&as->symbols, slice_of(usual_mnemonic(statement->operation)))->keyword};
    statement_run(as, &usual);
}

static void find_other_meaning(struct assembler *as, struct statement *statement) {
    struct lexeme *renamed = usual_mnemonic(statement->operation)
                                 ? lexeme_intern(&as->symbols, slice_of(RENAMED_MNEMONIC))
                                 : NULL;
    if (renamed && renamed->keyword)
        statement->lexeme = renamed;
    else if (statement->suffix.length)
        find_dotted_macro(as, statement);
}

bool motorola_is_continued(const struct assembler *as, struct slice operands) {
    if (!memchr(operands.start, '&', operands.length) ||
        !motorola_of(as)->quirks.ampersand_continues_line)
        return false;
    operands = motorola_strip_comment(as, operands);
    return operands.length && slice_end(operands)[-1] == '&';
}

/* Finding the next one once serves all the lines up to it. */
static inline bool may_hold_ampersand(const struct assembler *as, struct slice text) {
    struct slice *clear = &motorola_of(as)->without_ampersand;
    const struct frame *frame = as->input.frame;
    if ((uintptr_t)text.start - (uintptr_t)clear->start > clear->length) {
        if (!frame || slice_end(text) + 1 != frame->cursor || frame->is_expansion)
            return true;
        const char *found = memchr(text.start, '&', (size_t)(frame->end - text.start));
        *clear = slice_between(text.start, found ? found : frame->end - 1);
    }
    return slice_end(text) > slice_end(*clear);
}

/* Most lines are an indented mnemonic or directive, with one letter for its size or none. */
static inline bool split_plain(struct assembler *as, struct statement *statement) {
    const char *start = skip_blanks(statement->line.start);
    if (start == statement->line.start || !is_letter(*start))
        return ends_line(*start);
    const char *end = skip_class(&motorola_lexis, start + 1, BYTE_OF_OPERATION);
    const bool has_size = *end == '.';
    /* No branch: whether there is a size cannot be predicted. */
    const struct slice suffix = {end + has_size, has_size};
    const enum size_suffix size = sizes[(uint8_t)*suffix.start | 0x20];
    const char *after = end + 2 * (size != SIZE_NONE);
    if (!is_blank(*after) || as->symbols.rules.local_prefix == *start)
        return false;
    struct lexeme *lexeme = lexeme_intern(&as->symbols, slice_between(start, end));
    const struct slice operands = slice_between(skip_blanks(after + 1), slice_end(statement->line));
    if (!lexeme->keyword ||
        (lexeme->keyword->mnemonic && lexeme->keyword->mnemonic->takes_no_operands) ||
        may_hold_ampersand(as, operands))
        return false;
    statement->operation = slice_between(start, end);
    statement->suffix = suffix;
    statement->size = size;
    statement->lexeme = lexeme;
    statement->operands = operands;
    return true;
}

__attribute__((noinline)) static void split_any(struct assembler *as, struct statement *statement) {
    const char *start = split_label(statement);
    if (ends_line(*start) || *start == '*')
        return;
    const char *end = split_operation(statement, start);
    statement->operands = slice_between(skip_blanks(end), slice_end(statement->line));
    if (*start == '=' && !statement->label.length) {
        statement->lexeme = lexeme_intern(&as->symbols, slice_of("=?")); /* a branch of a case */
        return;
    }
    statement->lexeme = lexeme_for_symbol(&as->symbols, statement->operation);
    if (!statement->lexeme->keyword && !statement->lexeme->macro)
        find_other_meaning(as, statement);
    const struct keyword *keyword = statement->lexeme->keyword;
    if (keyword && keyword->mnemonic && keyword->mnemonic->takes_no_operands &&
        !statement->lexeme->macro) {
        if (!ends_line(*statement->operands.start))
            statement->lexeme = lexeme_intern(&as->symbols, slice_of(COMMENTED_MNEMONIC));
        return;
    }
    if (!motorola_is_continued(as, statement->operands))
        return;
    const struct directive *directive = statement_directive(statement);
    if (directive && directive->flags & DIRECTIVE_CONDITIONAL)
        statement->lexeme = lexeme_intern(&as->symbols, slice_of(CONTINUED_CONDITION));
    else if (!directive || !directive->opens)
        statement->lexeme = lexeme_intern(&as->symbols, slice_of("&"));
}

void motorola_split(struct assembler *as, struct statement *statement) {
    if (!split_plain(as, statement))
        split_any(as, statement);
}

/* A letter of any script. */
static bool is_text_byte(char c) {
    return is_letter(c) || (uint8_t)c >= 0x80;
}

/* Nothing at all, or two words in a row. */
static bool is_prose(const char *text) {
    const char *end = skip_motorola_name(skip_blanks(text));
    return ends_line(*skip_blanks(text)) || (is_blank(*end) && is_word_byte(*skip_blanks(end)));
}

/* After a star: "* 4" and "* size" are factors, but "* the size" is a comment. */
static bool is_factor(const struct assembler *as, const char *text) {
    text = skip_blanks(text);
    const char *end = skip_motorola_name(text + (*text == '$' || *text == '%'));
    if (end == text)
        return *text == '(' || *text == '~' || *text == '-' || is_quote(*text);
    if (is_prose(text))
        return false;
    if (!is_text_byte(*text) || *end == '(')
        return true;
    const struct lexeme *lexeme = lexeme_find(&as->symbols, slice_between(text, end));
    return lexeme && (lexeme->symbol || lexeme->definition);
}

static bool starts_with_operator(const struct assembler *as, const char *text) {
    if (*text == '*')
        return is_factor(as, text + 1);
    return *text && strchr("+-/%&|!^<>=,()", *text) && strncmp(text, "//", 2) != 0;
}

bool motorola_operands_go_on(const struct assembler *as, const char *next) {
    switch (motorola_of(as)->quirks.blanks) {
    case BLANK_ENDS_OPERANDS: return false;
    case BLANK_ENDS_UNLESS_OPERATOR_FOLLOWS: return starts_with_operator(as, next);
    default: return *next == '*' ? !is_prose(next + 1) : !is_word_byte(*next);
    }
}

/* One word with nothing after it, which is a number, a register or a symbol, or follows a star. */
static bool is_lone_term(const struct assembler *as, const char *text) {
    const bool starred = *text == '*';
    const char *start = skip_blanks(text + starred);
    const char *end = skip_motorola_name(start + (*start == '$' || *start == '#'));
    const char after = *skip_blanks(end);
    if (end == start || (!ends_line(after) && after != ','))
        return false;
    const struct lexeme *lexeme = lexeme_find(&as->symbols, slice_between(start, end));
    const struct keyword *keyword = names_find(&as->symbols.keywords, start, (size_t)(end - start));
    return (starred && start > text + 1) || !is_text_byte(*start) || (lexeme && lexeme->symbol) ||
           (keyword && keyword->reg);
}

/* Old sources keep a column of comments that start with a star. */
static bool is_starred_remark(const char *text) {
    return *text == '*' && (text[-1] == '\t' || is_blank(text[-2])) &&
           is_text_byte(*skip_blanks(text + 1));
}

/* Other assemblers have operators that are words. "and B=2" is one, but not "and 2 more". */
static bool starts_with_word_operator(const struct assembler *as, const char *text) {
    static const char *const words[] = {"and", "or", "xor", "eor", "mod", "shl", "shr",
                                        "eq",  "ne", "lt",  "le",  "gt",  "ge"};
    const struct slice word = slice_between(text, skip_motorola_name(text));
    const char *start = skip_blanks(slice_end(word));
    bool is_operator = false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        is_operator |= slice_is(word, words[i]);
    if (!is_operator || ends_line(*start))
        return false;
    const char *end = skip_motorola_name(start + (*start == '$' || *start == '%'));
    const char *after = skip_blanks(end);
    const struct lexeme *name = lexeme_find(&as->symbols, slice_between(start, end));
    if (after > end && is_word_byte(*after))
        return name && name->symbol &&
               (slice_is(slice_between(after, skip_motorola_name(after)), "and") ||
                slice_is(slice_between(after, skip_motorola_name(after)), "or"));
    return !is_text_byte(*start) || (name && name->symbol) || *after == '=' || *after == '(' ||
           (ends_line(*after) && text[-1] == ' ' && !is_blank(text[-2]));
}

/* A column of comments may show a byte as 'A', or hold an instruction that was replaced. */
static bool is_more_code(struct assembler *as, const char *next) {
    const bool is_near = next[-1] == ' ' && !is_blank(next[-2]);
    const char *last = next - 1;
    while (is_blank(*last))
        last--;
    if (stray_is_values(next))
        return is_near || is_quote(*last) || !is_quote(*next);
    return is_near && ((is_quote(*next) && is_quote(*last)) || stray_is_statement(as, next));
}

void motorola_check_rest(struct assembler *as, struct slice operands) {
    const char *next = skip_blanks(slice_end(motorola_strip_comment(as, operands)));
    if (!ends_line(*next) && next > operands.start)
        motorola_check_cut(as, next, column_of(as, next));
}

/* Whether the line's directive takes names that need not be symbols. */
static bool takes_any_name(struct assembler *as) {
    struct statement statement = {.line = as->report.line->text};
    if (statement.line.length)
        motorola_split(as, &statement);
    const struct directive *directive = statement_directive(&statement);
    return directive && directive->run != directive_include &&
           (directive->run == directive_linkage || directive->run == directive_if_macro ||
            directive->run == directive_vasm_section || directive->flags & DIRECTIVE_TAKES_NAMES);
}

void motorola_check_cut(struct assembler *as, const char *next, unsigned column) {
    if (is_starred_remark(next))
        return;
    const bool is_word = stray_is_near_word(as, next);
    if (starts_with_operator(as, next) || is_lone_term(as, next) ||
        (is_word && takes_any_name(as)) || starts_with_word_operator(as, next) ||
        is_more_code(as, next) ||
        (motorola_of(as)->quirks.blanks == BLANK_IS_IGNORED && *next != '*'))
        warn_at(as, WARNING_CUT_OPERAND, column,
                "the blank before this ends the operands, so it is a comment; "
                "remove the blank, or start the comment with ';'");
    else if (is_word)
        stray_note_word(as, next);
}

/* What follows an instruction without operands is a comment, even in the widely copied "nop 0,8".
 * A register or an immediate value is left for the encoder to refuse. */
DIRECTIVE(commented_mnemonic) {
    const char *text = statement->operands.start;
    const struct lexeme *first =
        lexeme_intern(&as->symbols, slice_between(text, skip_motorola_name(text)));
    const bool is_term = is_lone_term(as, text) && *text != '*';
    struct statement plain = *statement;
    plain.lexeme = lexeme_intern(&as->symbols, statement->operation);
    if (!is_term || (*text != '#' && !(first->keyword && first->keyword->reg)))
        plain.operands.length = 0;
    if (!plain.operands.length &&
        (is_term || (text[-1] == ' ' && !is_blank(text[-2]) && stray_is_statement(as, text))))
        warn_at(as, WARNING_CUT_OPERAND, column_of(as, text),
                "%s takes no operands, so this is a comment",
                plain.lexeme->keyword->mnemonic->name);
    statement_run(as, &plain);
}

struct slice motorola_strip_comment(const struct assembler *as, struct slice operands) {
    const char *group = motorola_of(as)->quirks.argument_group;
    const char *at = operands.start, *end = slice_end(operands);
    const bool keeps_words = motorola_of(as)->quirks.blanks == BLANK_IS_IGNORED;
    char previous = ',';
    int depth = 0;
    while (at < end && *at != ';') {
        const char *next = skip_token(as->dialect->lexis, at, end);
        if (is_blank(*at)) {
            next = skip_blanks(at);
            if (ends_line(*next) ||
                (depth <= 0 && !keeps_words && !strchr(",+-/%&|!^<=", previous) &&
                 !motorola_operands_go_on(as, next)))
                break;
            at = next;
            continue;
        }
        if (*at == group[0] && previous == ',') {
            const char *closing = memchr(at, group[1], (size_t)(end - at));
            next = closing ? closing + 1 : next;
        }
        depth += (*at == '(') - (*at == ')');
        previous = next[-1];
        at = next;
    }
    return slice_trim(slice_between(operands.start, at < end ? at : end));
}

struct lexeme *motorola_lexeme(struct assembler *as, struct slice name) {
    if (name.length && slice_end(name)[-1] == '$')
        return lexeme_local(&as->symbols, name);
    return lexeme_for_symbol(&as->symbols, name);
}

struct lexeme *motorola_label_lexeme(struct assembler *as, const struct statement *statement) {
    if (statement->label.length)
        return motorola_lexeme(as, statement->label);
    error_in(as, statement, "needs a name before it");
    return NULL;
}

char *motorola_path(struct assembler *as, struct slice written) {
    char *path = arena_copy(as->arena, written.start, written.length);
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

void motorola_items(const struct assembler *as, const struct statement *statement,
                    struct slices *items) {
    text_split(as->dialect->lexis, motorola_strip_comment(as, statement->operands),
               motorola_of(as)->quirks.argument_group, items);
}

/* Appends the lines that `part` and its like continue, with a newline. */
static bool join_lines(struct assembler *as, struct slice part, struct bytes *joined) {
    struct bytes substituted = {0};
    bool has_end = true;
    while (has_end && motorola_is_continued(as, part)) {
        part = motorola_strip_comment(as, part);
        bytes_append(joined, part.start, part.length - 1);
        has_end = joined->size < LINE_LENGTH_MAX && reader_take_line(&as->input, &part);
        substituted.size = 0;
        if (has_end && (!as->input.skipping || condition_is_undecided(&as->input)) &&
            motorola_substitute(as, part, &substituted)) {
            bytes_add(&substituted, '\n');
            part = (struct slice){(const char *)substituted.data, substituted.size - 1};
        }
        if (has_end)
            part = slice_between(skip_blanks(part.start), slice_end(part));
    }
    if (has_end)
        bytes_append(joined, part.start, part.length + 1);
    bytes_free(&substituted);
    return has_end;
}

DIRECTIVE(continuation) {
    const bool follows_label = *statement->operation.start == '&';
    const char *start = follows_label ? statement->operation.start : statement->operands.start;
    struct bytes joined = {0};
    struct statement whole = {0};
    struct bytes expanded = {0};
    bytes_append(&joined, statement->line.start, (size_t)(start - statement->line.start));
    if (join_lines(as, slice_between(start, slice_end(statement->line)), &joined)) {
        whole = statement_expand(as, slice_inner(slice_of_bytes(&joined), 0, 1), &expanded);
        /* A macro call keeps pointing into it. */
        whole = statement_split(
            as, (struct slice){arena_copy(as->arena, whole.line.start, whole.line.length + 1),
                               whole.line.length});
    }
    bytes_free(&expanded);
    bytes_free(&joined);
    if (!whole.line.start)
        error_at(as, 0, "the line that '&' continues has no end");
    else if (statement_directive(&whole) &&
             statement_directive(&whole)->run == directive_continuation)
        error_at(as, column_of(as, start), "an '&' is out of place in this line");
    else
        statement_run(as, &whole);
}
