/* SPDX-License-Identifier: MIT */
/* The fields of a line: [label[:]] [!]operation[.attribute] [operands] [;comment]. A label that is
 * not in the first column needs its colon. */
#include "asm/dialects/asl/asl.h"
#include "asm/operands/motorola.h"
#include "asm/report/listing.h"
#include "asm/report/stray.h"

/* What stands in \{ } may have quotes of its own. */
static const char *skip_quotation(const char *quote, const char *end) {
    for (const char *at = quote + 1; at < end; at++) {
        if (*at == *quote)
            return at + 1;
        if (*at != '\\' || ++at == end || *at != '{')
            continue;
        at = memchr(at, '}', (size_t)(end - at));
        if (!at)
            break;
    }
    return end;
}

enum { BYTE_ENDS_FIELD = BYTE_OF_DIALECT };

const struct lexis asl_lexis = {
    {CLASS_LETTERS(BYTE_OF_NAME), CLASS_DIGITS(BYTE_IN_NAME), CLASS_HIGH_BYTES(BYTE_OF_NAME),
     CLASS_PUNCTUATION, ['_'] = BYTE_OF_NAME, ['.'] = BYTE_OF_NAME, ['$'] = BYTE_LEADS_NUMBER,
     ['['] = BYTE_OPENS, [']'] = BYTE_CLOSES, [' '] = BYTE_ENDS_FIELD, ['\t'] = BYTE_ENDS_FIELD,
     ['\f'] = BYTE_ENDS_FIELD, ['\v'] = BYTE_ENDS_FIELD, ['\n'] = BYTE_ENDS_FIELD,
     [':'] = BYTE_ENDS_FIELD, ['='] = BYTE_ENDS_FIELD},
    .skip_quoted = skip_quotation,
    .has_primed_register = true,
};

static inline const char *skip_field(const char *at) {
    while (!byte_is(&asl_lexis, *at, BYTE_ENDS_FIELD | BYTE_ENDS_CODE))
        at++;
    return at;
}

/* Takes the label that ends at `end`, and returns where the operation starts. */
static const char *take_label(struct statement *statement, const char *start, const char *end) {
    statement->label = slice_between(start, end);
    statement->label_has_colon = *end == ':' && end[1] != '=';
    return skip_blanks(end + statement->label_has_colon);
}

/* The lexeme of !name is the instruction or the directive, whatever macro has that name. */
static struct lexeme *operation_lexeme(struct assembler *as, struct slice name) {
    struct lexeme *lexeme = lexeme_intern(&as->symbols, name);
    if (*name.start == '!' && name.length > 1)
        lexeme->keyword = lexeme_intern(&as->symbols, slice_inner(name, 1, 0))->keyword;
    return lexeme;
}

/* Of an instruction or of data, AS reads only the first letter of the attribute. */
static bool has_long_size(const struct statement *statement) {
    const struct directive *directive = statement_directive(statement);
    return statement->suffix.length > 1 &&
           motorola_size((struct slice){statement->suffix.start, 1}) && !statement->lexeme->macro &&
           statement->lexeme->keyword &&
           !(directive &&
             (directive->flags & DIRECTIVE_CONDITIONAL || directive->opens || directive->closes));
}

/* Only the 68000 has attributes, and there a dot before the operation means nothing. */
static void take_operation(struct assembler *as, struct statement *statement, struct slice field) {
    const char *end = slice_end(field), *dot = end;
    if (asl_is_68000(as)) {
        field = slice_inner(field, *field.start == '.' && field.length > 1, 0);
        for (dot = field.start + 1; dot < end && *dot != '.';)
            dot++;
    }
    statement->operation = slice_between(field.start, dot);
    statement->lexeme = operation_lexeme(as, statement->operation);
    if (dot < end) {
        statement->suffix = slice_between(dot + 1, end);
        statement->size = motorola_size(statement->suffix);
    }
    if (!lexeme_is_operation(statement->lexeme) && memchr(field.start, '{', field.length)) {
        statement->operation = field;
        statement->lexeme = lexeme_intern(&as->symbols, slice_of("{ }"));
    } else if (has_long_size(statement)) {
        statement->lexeme = lexeme_intern(&as->symbols, slice_of("{ .}"));
    }
}

__attribute__((noinline)) static void split_any(struct assembler *as, struct statement *statement) {
    const char *at = statement->line.start;
    at = is_blank(*at) ? skip_blanks(at) : take_label(statement, at, skip_field(at));
    const char *end = skip_field(at);
    if (*end == ':' && end > at && !statement->label.length) {
        at = take_label(statement, at, end);
        end = skip_field(at);
    }
    if (end == at && (*at == '\n' || *at == ';'))
        return;
    if (end == at)
        end += *at == ':' && at[1] == '=' ? 2 : 1;
    take_operation(as, statement, slice_between(at, end));
    at = skip_blanks(end);
    statement->operands =
        slice_between(at, *at == '\n' || *at == ';' ? at : slice_end(statement->line));
}

/* In skipped text only conditions and blocks matter, and their initials are few. */
static inline bool may_matter_if_skipped(char initial) {
    static const bool initials[32] = {['c' & 31] = true, ['e' & 31] = true, ['i' & 31] = true,
                                      ['m' & 31] = true, ['r' & 31] = true, ['s' & 31] = true,
                                      ['w' & 31] = true};
    return initials[initial & 31];
}

/* Most lines are a comment, or an indented operation with one letter for its size or none. */
FORCED_INLINE void split(struct assembler *as, struct statement *statement, bool is_skipped) {
    static const bool letters[256] = {CLASS_LETTERS(true), CLASS_DIGITS(true), ['_'] = true};
    const char *start = skip_blanks(statement->line.start), *end = start;
    if (*start == ';' || *start == '\n')
        return;
    while (letters[(uint8_t)*end])
        end++;
    const bool has_dot = *end == '.';
    const enum size_suffix size = motorola_size((struct slice){end + has_dot, has_dot});
    const char *after = end + 2 * (size != SIZE_NONE), *next = skip_blanks(after);
    if (start == statement->line.start || !is_letter(*start) || (next == after && *next != '\n') ||
        (has_dot & !asl_is_68000(as))) {
        split_any(as, statement);
        return;
    }
    if (is_skipped && !may_matter_if_skipped(*start))
        return;
    statement->operation = slice_between(start, end);
    statement->suffix = (struct slice){end + has_dot, has_dot};
    statement->size = size;
    statement->lexeme = lexeme_intern(&as->symbols, statement->operation);
    statement->operands =
        slice_between(next, *next == '\n' || *next == ';' ? next : slice_end(statement->line));
}

void asl_split(struct assembler *as, struct statement *statement) {
    const struct asl_line *known = asl_state(as)->line;
    if (known && known->split.line.start == statement->line.start && known->cpu == as->layout.cpu)
        *statement = known->split;
    else
        split(as, statement, as->input.skipping);
}

void asl_split_lastingly(struct assembler *as, struct asl_line *line, struct slice text) {
    struct statement statement = {.line = text};
    split(as, &statement, false);
    if (statement.suffix.length <= 1 && !memchr(text.start, '{', text.length))
        line->split = statement;
}

/* A name like `else` draws a warning if it is no directive. */
static bool is_idle(struct assembler *as, struct slice text) {
    const struct statement statement = statement_split(as, text);
    const struct directive *directive = statement_directive(&statement);
    return !(directive && directive->flags & DIRECTIVE_CONDITIONAL) &&
           text.length <= LINE_LENGTH_MAX && !stray_is_else(statement.label) &&
           !stray_is_else(statement.operation);
}

static void find_idle_lines(struct assembler *as, const struct frame *frame,
                            struct asl_line *line) {
    line->knows_idle_lines = true;
    for (const char *at = frame->cursor; at < frame->end; line->idle_lines++) {
        const struct slice text = slice_between(at, memchr(at, '\n', (size_t)(frame->end - at)));
        if (!is_idle(as, text)) {
            line->next_branch = asl_line_of(as, frame, frame->last_line + line->idle_lines + 1);
            if (line->next_branch)
                asl_split_lastingly(as, line->next_branch, text);
            return;
        }
        at += text.length + 1;
        line->idle_size = (uint32_t)(at - frame->cursor);
    }
}

void asl_pass_idle_lines(struct assembler *as) {
    struct frame *frame = as->input.frame;
    struct asl_line *line = as->input.skipping ? asl_line_of(as, frame, frame->last_line) : NULL;
    if (!line || (as->listing && listing_wants_skipped_lines(as)))
        return;
    if (!line->knows_idle_lines)
        find_idle_lines(as, frame, line);
    reader_pass_lines(&as->input, line->idle_lines, line->idle_size);
    asl_state(as)->line = line->next_branch;
}

DIRECTIVE(asl_built_operation) {
    struct bytes name = {0};
    struct statement built = *statement;
    built.suffix = (struct slice){0};
    built.size = SIZE_NONE;
    if (asl_build_name(as, statement->operation, &name) &&
        (!memchr(bytes_text(&name), '{', name.size) || error_in(as, statement, "is no name")) &&
        (name.size || error_in(as, statement, "gives an empty name"))) {
        take_operation(as, &built, slice_keep(as->arena, slice_of_bytes(&name)));
        statement_run(as, &built);
    }
    bytes_free(&name);
}

DIRECTIVE(asl_long_attribute) {
    struct statement cut = *statement;
    cut.suffix.length = 1;
    cut.size = motorola_size(cut.suffix);
    cut.lexeme = operation_lexeme(as, cut.operation);
    warn_at(as, WARNING_STRAY_TEXT, column_of(as, slice_end(cut.suffix)),
            "the size is '.%c', and the rest of '.%.*s' is ignored", *cut.suffix.start,
            SLICE_ARGS(statement->suffix));
    statement_run(as, &cut);
}

const struct slices *asl_items(struct assembler *as, const struct statement *statement) {
    struct slices *items = &asl_state(as)->items;
    items->count = 0;
    text_split(&asl_lexis, statement_text(as, statement), NULL, items);
    return items;
}

bool asl_is_on(struct assembler *as, const struct statement *statement) {
    const struct slice text = statement_text(as, statement);
    if (!slice_is(text, "on") && !slice_is(text, "off"))
        error_in(as, statement, "takes 'on' or 'off'");
    return slice_is(text, "on");
}
