/* SPDX-License-Identifier: MIT */
/* Where a comment needs no mark, only its shape tells it from code. The tests here let prose pass:
 * `else if DEBUG` and `endif dc.b 2` are reported, but not `endif end of the test`. */
#include "asm/report/stray.h"

static bool ends_text(const char *text) {
    return *text == '\n' || *text == ';';
}

/* Up to the next blank outside quotes. */
static struct slice field_at(const char *text) {
    const char *end = text;
    while (!is_blank(*end) && !ends_text(end))
        end = is_quote(*end) ? skip_plain_quotation(end, end + strcspn(end, "\n")) : end + 1;
    return slice_between(text, end);
}

static bool holds_any(struct slice text, const char *bytes) {
    for (size_t i = 0; i < text.length; i++)
        if (text.start[i] && strchr(bytes, text.start[i]))
            return true;
    return false;
}

static bool is_literal(struct slice field) {
    if (field.length > 1 && (*field.start == '-' || *field.start == '+'))
        field = slice_inner(field, 1, 0);
    const char first = *field.start;
    if (first == '"' || first == '\'')
        return memchr(field.start + 1, first, field.length - 1);
    const char *digits = field.start + (first == '$' || first == '>' || first == '%');
    const size_t count =
        strspn(digits, digits > field.start ? "0123456789abcdefABCDEF" : "0123456789");
    return count && (digits + count == slice_end(field) || digits[count] == ',');
}

bool stray_is_values(const char *text) {
    if (ends_text(text))
        return false;
    for (; !ends_text(text); text = skip_blanks(slice_end(field_at(text))))
        if (!is_literal(field_at(text)))
            return false;
    return true;
}

static const struct keyword *keyword_of(const struct assembler *as, struct slice name) {
    return name.length ? names_find(&as->symbols.keywords, name.start, name.length) : NULL;
}

static bool is_symbol(const struct assembler *as, struct slice name) {
    return lexeme_is_defined(lexeme_find(&as->symbols, name));
}

/* With one more word, such a mnemonic is likely to be prose: "and return", "a word". */
static bool is_english(struct slice name) {
    static const char *const words[] = {"a",    "abs", "add", "and",  "dec",  "inc", "link",
                                        "move", "not", "or",  "stop", "swap", "trap"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (slice_is(name, words[i]))
            return true;
    return name.length == 1;
}

bool stray_is_statement(struct assembler *as, const char *text) {
    const struct slice first = field_at(text), second = field_at(skip_blanks(slice_end(first)));
    const bool has_size = first.length > 2 && slice_end(first)[-2] == '.';
    const struct slice name = {first.start, first.length - (has_size ? 2 : 0)};
    const struct keyword *keyword = keyword_of(as, name);
    const struct lexeme *lexeme = lexeme_find(&as->symbols, name);
    const struct mnemonic *mnemonic = keyword ? keyword->mnemonic : NULL;
    const struct directive *directive = keyword ? keyword->directive : NULL;
    const bool is_macro = lexeme && lexeme->macro;
    if (!mnemonic && !directive && !is_macro)
        return false;
    if (has_size || (*text == '.' && directive))
        return true;
    if (!second.length)
        return is_macro ||
               (mnemonic ? mnemonic->takes_no_operands : directive->flags & DIRECTIVE_IS_BARE);
    if (!ends_text(skip_blanks(slice_end(second))))
        return holds_any((struct slice){second.start, second.length - 1}, ",#@");
    const struct keyword *operand = keyword_of(as, second);
    return is_symbol(as, second) || (operand && operand->reg) ||
           holds_any(second, ",@*>'\"0123456789") || (mnemonic && !is_english(name));
}

/* The end of a block often repeats what its start has said: `endif DEBUG`, `endc if DEBUG`. */
static bool names_block(const struct assembler *as, const char *text) {
    const struct slice first = field_at(text);
    const struct keyword *keyword = keyword_of(as, first);
    if (keyword && !keyword->reg)
        return keyword->directive && keyword->directive->flags & DIRECTIVE_CONDITIONAL &&
               !(keyword->directive->flags & DIRECTIVE_IS_BARE);
    return *text != ',' && !is_literal(first) && ends_text(skip_blanks(slice_end(first)));
}

static bool is_remark(struct assembler *as, const struct statement *statement, const char *text) {
    const struct directive *directive = statement_directive(statement);
    if (!is_blank(text[-1]) && *text != '*')
        return false;
    if (directive && directive->flags & DIRECTIVE_ENDS_BLOCK && names_block(as, text))
        return true;
    if (as->dialect->stray_text != STRAY_TEXT_IS_COMMENT)
        return false;
    const struct slice first = field_at(text);
    const struct keyword *keyword = keyword_of(as, first);
    const bool is_condition = directive && directive->flags & DIRECTIVE_CONDITIONAL && keyword &&
                              keyword->directive &&
                              keyword->directive->flags & DIRECTIVE_CONDITIONAL;
    const bool is_operand =
        ends_text(skip_blanks(slice_end(first))) &&
        (is_symbol(as, first) || (is_letter(*text) && holds_any(first, "=<>&|")));
    return *text != ',' && !is_condition && !is_operand && !stray_is_values(text) &&
           !stray_is_statement(as, text);
}

void stray_check_rest(struct assembler *as, const struct statement *statement, const char *text) {
    text = skip_blanks(text);
    if (ends_text(text) || (statement->rest && text >= statement->rest))
        return;
    const unsigned column = column_of(as, text);
    const struct directive *directive = statement_directive(statement);
    if (as->dialect->stray_text == STRAY_TEXT_IS_ERROR &&
        !(directive && (directive->flags & DIRECTIVE_CLOSES) == DIRECTIVE_ENDS_BLOCK))
        error_at(as, column, "'%.*s' takes nothing more; a comment starts with ';'",
                 SLICE_ARGS(statement->operation));
    else if (!is_remark(as, statement, text))
        warn_at(as, WARNING_STRAY_TEXT, column,
                "'%.*s' takes nothing more, so this is ignored; give it a line of its own, "
                "or start a comment with ';'",
                SLICE_ARGS(statement->operation));
}

bool stray_is_else(struct slice name) {
    while (name.length && !is_letter(*name.start) && !is_digit(*name.start) && *name.start != '_' &&
           *name.start != '@' && *name.start != '!')
        name = slice_between(name.start + 1, slice_end(name));
    return name.length >= 4 && (*name.start | 0x20) == 'e' &&
           (slice_is(name, "else") || slice_is(name, "elif") || slice_is(name, "elseif") ||
            slice_is(name, "elsif"));
}

static void doubt(struct assembler *as, struct doubted_label label) {
    as->report.other_memory += sizeof label;
    ARRAY_PUSH(&as->doubted_labels, label);
}

/* Without a size such as .w */
static struct slice unsized(struct slice name) {
    const bool has_size = name.length > 2 && slice_end(name)[-2] == '.' &&
                          is_letter(slice_end(name)[-1]) &&
                          strchr("bwls", slice_end(name)[-1] | 0x20);
    return slice_inner(name, 0, has_size ? 2 : 0);
}

void stray_note_label(struct assembler *as, const struct statement *statement) {
    const struct lexeme *lexeme = lexeme_intern(&as->symbols, statement->label);
    const struct lexeme *meant = lexeme_intern(&as->symbols, unsized(statement->label));
    const struct directive *directive = lexeme->keyword ? lexeme->keyword->directive : NULL;
    const bool splits_condition = as->input.conditions.count && stray_is_else(statement->label);
    const bool is_end = directive && slice_is(statement->label, "end");
    if (lexeme->symbol &&
        (splits_condition || is_end || (meant != lexeme && lexeme_is_operation(meant)) ||
         (directive && directive->flags & DIRECTIVE_CLOSES)))
        doubt(as, (struct doubted_label){lexeme, splits_condition ? DOUBT_ELSE : DOUBT_DIRECTIVE,
                                         lexeme->symbol->at, as->layout.output_size + is_end});
}

bool stray_is_near_word(const struct assembler *as, const char *text) {
    const char *end = skip_name(as->dialect->lexis, text);
    return end > text && text[-1] == ' ' && !is_blank(text[-2]) &&
           (ends_text(skip_blanks(end)) || (*end == ',' && !is_blank(end[1])));
}

void stray_note_word(struct assembler *as, const char *text) {
    const struct slice name = slice_between(text, skip_name(as->dialect->lexis, text));
    doubt(as, (struct doubted_label){lexeme_for_symbol(&as->symbols, name), DOUBT_OPERAND,
                                     place_of(as, column_of(as, text)), 0});
}

static bool is_among(struct slice name, const char *const *names) {
    name = slice_inner(name, name.length && *name.start == '.', 0);
    while (*names && !slice_is(name, *names))
        names++;
    return *names;
}

static bool aligns(const struct statement *statement) {
    static const char *const names[] = {"even", "align", "cnop", "balign", "p2align", NULL};
    return is_among(statement->operation, names);
}

/* Whether the next thing that takes room is an instruction or words, and has no label. */
static bool precedes_bare_words(struct assembler *as, const struct statement *statement) {
    static const char *const wide[] = {"dc",   "dc.w",  "dc.l", "dw",  "dl", "data",
                                       "word", "short", "long", "int", NULL};
    enum { STATEMENTS_MAX = 8 };
    const struct frame *frame = as->input.frame;
    struct statement next = *statement;
    const char *cursor = frame->cursor;
    for (int i = 0; i < STATEMENTS_MAX && (next.rest || cursor < frame->end); i++) {
        struct slice text = statement_rest(&next);
        if (!next.rest) {
            text = slice_between(cursor, memchr(cursor, '\n', (size_t)(frame->end - cursor)));
            cursor = slice_end(text) + 1;
        }
        next = statement_split(as, text);
        if (next.label.length || !reader_count_expansion(&as->input, text.length))
            return false;
        if (next.lexeme && !aligns(&next))
            return lexeme_is_mnemonic(next.lexeme) ||
                   (is_among(next.operation, wide) && next.size != SIZE_BYTE);
    }
    return false;
}

const struct lexeme *stray_label_before(struct assembler *as, const struct statement *statement) {
    const struct layout *layout = &as->layout;
    if (statement->label.length && statement->directive->flags & DIRECTIVE_TAKES_LABEL) {
        const char *value = statement->operands.length ? statement->operands.start : "\n";
        const bool is_here =
            *value && strchr("*$.", *value) && statement_text(as, statement).length == 1;
        return is_here ? lexeme_for_symbol(&as->symbols, statement->label) : NULL;
    }
    return layout->open_labels.count && layout->open_labels_offset == layout->section->size &&
                   aligns(statement)
               ? lexeme_intern(&as->symbols,
                               slice_of(ARRAY_LAST(&layout->open_labels).symbol->name))
               : NULL;
}

void stray_check_odd_label(struct assembler *as, const struct statement *statement,
                           const struct lexeme *label) {
    if (lexeme_is_defined(label) && !label->is_variable && !as->layout.section->zeroed &&
        precedes_bare_words(as, statement))
        doubt(as, (struct doubted_label){label, DOUBT_ODD, label->symbol->at, 0});
}

static void check_label(struct assembler *as, const struct doubted_label *label) {
    struct diagnostics *diagnostics = as->report.diagnostics;
    const struct symbol *symbol = label->lexeme->symbol;
    if (!symbol || !symbol->defined || as->layout.output_size < label->least_output)
        return;
    const bool is_used = symbol->used || symbol->binding != BINDING_LOCAL;
    if (label->doubt == DOUBT_OPERAND)
        diag_warning(
            diagnostics, WARNING_CUT_OPERAND, label->at,
            "the blank before '%s' ends the operands, so it is a comment; write a comma, or "
            "start the comment with ';'",
            symbol->name);
    else if (label->doubt == DOUBT_ODD && is_used && symbol->value.offset & 1)
        diag_warning(diagnostics, WARNING_ODD_LABEL, label->at,
                     "'%s' is an odd address, but what follows it needs an even one; align before "
                     "this line",
                     symbol->name);
    else if (label->doubt == DOUBT_ELSE && !is_used)
        diag_error(diagnostics, label->at,
                   "'%s' is taken as a label, so the condition has no second branch; write the "
                   "directive, indented",
                   symbol->name);
    else if (label->doubt == DOUBT_DIRECTIVE && !is_used)
        diag_warning(
            diagnostics, WARNING_MNEMONIC_LABEL, label->at,
            "'%s' is in the first column, so it is a label and does nothing; indent it, or "
            "add a colon",
            symbol->name);
}

void stray_check_labels(struct assembler *as) {
    for (size_t i = 0; i < as->doubted_labels.count; i++)
        check_label(as, &as->doubted_labels.items[i]);
}

void stray_check_skipped(struct assembler *as, const struct statement *statement) {
    const bool in_label = !statement->label_has_colon && stray_is_else(statement->label);
    const struct slice name = in_label ? statement->label : statement->operation;
    if (!in_label && !stray_is_else(name))
        return;
    const struct lexeme *lexeme = lexeme_find(&as->symbols, name);
    if (!(lexeme && lexeme->symbol) && condition_is_looked_at(&as->input))
        warn_at(as, WARNING_STRAY_TEXT, column_of(as, name.start),
                "'%.*s' is %s, so it starts no branch and the lines after it are skipped too",
                SLICE_ARGS(name), in_label ? "a label here" : "no directive of this syntax");
}

/* Whether a frame has yet to give an operation other than `end`. */
static bool has_more(struct assembler *as, const struct frame *frame, const struct lexeme *end) {
    for (const char *at = frame->cursor; at < slice_end(frame->body.text);) {
        struct statement next = {
            .line =
                slice_between(at, memchr(at, '\n', (size_t)(slice_end(frame->body.text) - at)))};
        as->dialect->split(as, &next);
        const struct directive *directive = statement_directive(&next);
        if (next.lexeme && !(directive && directive->flags & DIRECTIVE_CONDITIONAL))
            return next.lexeme->keyword != end->keyword;
        at = slice_end(next.line) + 1;
    }
    return false;
}

void stray_end_source(struct assembler *as, const struct statement *statement) {
    const struct frame *file = as->input.frame;
    while (file->kind != FRAME_FILE)
        file = file->parent;
    as->report.stopped = true;
    for (const struct frame *outer = file->parent; outer; outer = outer->parent)
        if (has_more(as, outer, statement->lexeme)) {
            warn_at(as, WARNING_STRAY_TEXT, operation_column(as, statement),
                    "'%.*s' in an included file ends the whole source, so the lines after "
                    "the include are ignored",
                    SLICE_ARGS(statement->operation));
            return;
        }
}
