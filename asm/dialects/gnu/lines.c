/* SPDX-License-Identifier: MIT */
/* The shape of a line: statements with ; between them, each with any labels, and three kinds of
 * comment. */
#include "asm/dialects/gnu/gnu.h"
#include "asm/input/sources.h"

/* A character is written 'a, '\n or 'a'. */
static const char *skip_quoted(const char *quote, const char *end) {
    if (*quote == '"')
        return skip_escaped_quotation(quote, end);
    const char *after = quote + (quote[1] == '\\' ? 3 : 2);
    return after >= end ? end : after + (*after == '\'');
}

const struct lexis gnu_lexis = {
    .classes = {CLASS_LETTERS(BYTE_OF_NAME), CLASS_DIGITS(BYTE_IN_NAME),
                CLASS_HIGH_BYTES(BYTE_OF_NAME), ['_'] = BYTE_OF_NAME, ['.'] = BYTE_OF_NAME,
                ['$'] = BYTE_OF_NAME, ['('] = BYTE_OPENS, [')'] = BYTE_CLOSES,
                ['"'] = BYTE_IS_QUOTE, ['\''] = BYTE_IS_QUOTE},
    .skip_quoted = skip_quoted,
};

static bool opens_comment_line(char c) {
    return c == '#' || c == '*' || c == '|';
}

/* The first opening of a C comment from `at` on in its line, or NULL. */
static const char *find_comment(const struct gnu_state *state, const char *at, const char *end) {
    if (opens_comment_line(*skip_blanks(at)))
        return NULL;
    for (; at < end && (*at != '|' || state->bar_is_or); at = skip_token(&gnu_lexis, at, end))
        if (at[0] == '/' && at[1] == '*')
            return at;
    return NULL;
}

static const char *find_pair(const char *at, const char *end, const char *pair) {
    while ((at = memchr(at, pair[0], (size_t)(end - at))) && at[1] != pair[1])
        at++;
    return at;
}

struct slice gnu_prepare_file(struct assembler *as, struct slice text) {
    struct gnu_state *state = gnu_of(as);
    const char *end = slice_end(text), *line_end = text.start;
    /* gcc starts its output so, and a variable of C may well be called a0. */
    if (!as->input.frame && text.length > 7 && memcmp(text.start, "#NO_APP", 7) == 0)
        state->needs_prefix |= !gnu_setting(as, "register-prefix");
    char *copy = NULL;
    for (const char *at = text.start, *pair; at < end && (pair = find_pair(at, end, "/*"));) {
        if (pair >= line_end) {
            line_end = memchr(pair, '\n', (size_t)(end - pair));
            const char *line = pair;
            while (line > at && line[-1] != '\n')
                line--;
            at = line;
        }
        const char *opening = find_comment(state, at, line_end);
        const char *closing = opening ? find_pair(opening + 2, end, "*/") : NULL;
        at = closing ? closing + 2 : line_end;
        /* One that is never closed stays, and is refused where it stands. */
        if (opening && !closing)
            break;
        if (closing && !copy && reader_count_expansion(&as->input, text.length))
            copy = arena_copy(as->arena, text.start, text.length);
        for (const char *byte = opening; copy && closing && byte < at; byte++)
            copy[byte - text.start] = *byte == '\n' ? '\n' : ' ';
    }
    return copy ? (struct slice){copy, text.length} : text;
}

FORCED_INLINE const char *statement_end(const struct assembler *as, const char *at,
                                        const char *end) {
    for (;;) {
        at += strcspn(at, "\n;|\"'");
        if (at >= end)
            return end;
        if (is_quote(*at))
            at = skip_quoted(at, end);
        else if (!*at || (*at == '|' && gnu_of(as)->bar_is_or))
            at++;
        else
            return at;
    }
}

FORCED_INLINE void take_operands(const struct assembler *as, struct statement *statement,
                                 const char *at) {
    const char *stop = statement_end(as, at, slice_end(statement->line));
    statement->operands = slice_between(at, stop);
    if (*stop == ';')
        statement->rest = stop;
}

/* A name in the body of a macro may still hold parameters. */
static const char *skip_raw_name(const char *at) {
    at = skip_class(&gnu_lexis, at, BYTE_IN_NAME);
    return *at == '\\' ? at + strcspn(at, " \t:;\n") : at;
}

static void learn_dotless_directive(struct assembler *as, struct lexeme *lexeme) {
    char dotted[16];
    snprintf(dotted, sizeof dotted, ".%s", lexeme->name.text);
    const struct keyword *keyword = names_find(&as->symbols.keywords, dotted, strlen(dotted));
    if (keyword && !lexeme->keyword)
        lexeme->keyword = keyword;
}

static inline bool is_known_operation(const struct lexeme *lexeme) {
    const struct keyword *keyword = lexeme->keyword;
    return lexeme->macro || (keyword && (keyword->mnemonic ? keyword->mnemonic->encode == gnu_encode
                                                           : keyword->directive != NULL));
}

static void find_operation(struct assembler *as, struct statement *statement) {
    struct lexeme *lexeme = statement->lexeme = lexeme_intern(&as->symbols, statement->operation);
    if (is_known_operation(lexeme))
        return;
    /* It may define a label that this syntax does not hear of. */
    gnu_of(as)->is_pinned |= lexeme->keyword && lexeme->keyword->machine_directive;
    struct lexeme *lower = gnu_lower_case_lexeme(as, statement->operation);
    if (lower->macro)
        statement->lexeme = lower;
    else if (strncmp(lower->name.text, ".cfi_", strlen(".cfi_")) == 0)
        statement->lexeme = lexeme_intern(&as->symbols, slice_of(".cfi"));
    else if (!gnu_learn_spelling(as, lexeme) && gnu_of(as)->is_tigccs)
        learn_dotless_directive(as, lexeme);
}

/* What the C preprocessor writes to tell a line's origin: # 12 "main.S" */
static void split_line_marker(struct assembler *as, struct statement *statement) {
    const char *mark = statement->line.start, *number = skip_blanks(mark + 1);
    if (*mark != '#' || !is_digit(*number) ||
        *skip_blanks(number + strspn(number, "0123456789")) != '"')
        return;
    statement->operation = (struct slice){mark, 1};
    statement->lexeme = lexeme_intern(&as->symbols, statement->operation);
    statement->operands = slice_between(number, slice_end(statement->line));
}

__attribute__((noinline)) static void split_any(struct assembler *as, struct statement *statement) {
    const char *at = statement->line.start, *name_end, *next;
    for (;; at = next + 1) {
        at = skip_blanks(at);
        name_end = skip_raw_name(at);
        next = skip_blanks(name_end);
        if (name_end == at && *at == ';')
            continue;
        if (name_end == at || (*next != ':' && *next != '='))
            break;
        if (statement->label.length) {
            statement->rest = at;
            return;
        }
        statement->label = slice_between(at, name_end);
        statement->label_has_colon = true;
        if (*next == '=') {
            at = next;
            next = name_end = at + (at[1] == '=' ? 2 : 1);
            break;
        }
    }
    if (name_end == at) {
        if (*at == '\n' || opens_comment_line(*at)) {
            split_line_marker(as, statement);
            return;
        }
        next = name_end = at + strcspn(at + 1, " \t\n") + 1;
    }
    statement->operation = slice_between(at, name_end);
    find_operation(as, statement);
    take_operands(as, statement, next);
}

/* Most lines are an operation that has been seen before, with its operands. */
void gnu_split(struct assembler *as, struct statement *statement) {
    const char *start = skip_blanks(statement->line.start),
               *end = skip_class(&gnu_lexis, start, BYTE_IN_NAME), *next = skip_blanks(end);
    struct lexeme *lexeme = next > end && *next != ':' && *next != '='
                                ? lexeme_intern(&as->symbols, slice_between(start, end))
                                : NULL;
    if (!lexeme || !is_known_operation(lexeme)) {
        split_any(as, statement);
        return;
    }
    statement->lexeme = lexeme;
    statement->operation = slice_between(start, end);
    take_operands(as, statement, next);
}

void gnu_check_bar(struct assembler *as) {
    const struct slice text = as->parser.text;
    const char *bar = slice_end(text);
    if (*bar != '|' || is_blank(bar[-1]))
        return;
    const struct slice next = slice_between(bar + 1, skip_class(&gnu_lexis, bar + 1, BYTE_IN_NAME));
    const struct lexeme *lexeme = next.length ? lexeme_find(&as->symbols, next) : NULL;
    if (is_digit(bar[1]) || bar[1] == '(' ||
        (lexeme_is_defined(lexeme) && !lexeme->symbol->value.base))
        warn_at(as, WARNING_CUT_OPERAND, column_of(as, bar),
                "this '|' starts a comment; with --bitwise-or it is an operator");
}

DIRECTIVE(gnu_line_marker) {
    struct frame *frame = as->input.frame;
    const unsigned long number = strtoul(statement->operands.start, NULL, 10);
    const char *quote = memchr(statement->operands.start, '"', statement->operands.length);
    const struct slice path =
        text_unquoted(slice_between(quote, skip_quoted(quote, slice_end(statement->operands))));
    if (!number || number > INT32_MAX)
        return;
    frame->last_line = (uint32_t)number - 1;
    if (slice_is(path, frame->line.passage->path))
        return;
    /* With no text, since a message may not quote just any file that a source names. */
    struct passage *passage = ARENA_NEW(as->arena, struct passage);
    *passage = (struct passage){.path = slice_keep(as->arena, path).start,
                                .macro = frame->line.passage->macro,
                                .caller = frame->line.passage->caller};
    frame->body.passage = frame->line.passage = frame->line.shown = passage;
}
