/* SPDX-License-Identifier: MIT */
/* What a backslash starts, and the bare names of a macro's parameters and locals, are replaced
 * before a line is split; the bare names of string equates in operands after that. What either puts
 * in is not searched for backslashes again. */
#include "asm/dialects/motorola/motorola.h"

enum { STRING_ROUNDS_MAX = 16 };

/* Keeps a quote in the text from ending the string that it lands in. */
static void append_quoted(char quote, struct bytes *out, struct slice text) {

    for (const char *at; quote && (at = memchr(text.start, quote, text.length));) {
        bytes_add_slice(out, slice_between(text.start, at + 1));
        bytes_add(out, (uint8_t)quote);
        text = slice_between(at + 1, slice_end(text));
    }
    bytes_add_slice(out, text);
}

/* Letter case shows only where the argument lands in a string, so elsewhere it is kept for
 * messages. */
static void append_argument(const struct assembler *as, char around, struct bytes *out,
                            struct slice text) {
    if (text.length && *text.start == around) {
        append_quoted(around, out, text);
        return;
    }
    bytes_add_slice(out, text);
    if (!around || !motorola_of(as)->quirks.lowers_arguments || !as->symbols.lexemes.ignores_case)
        return;
    char quote = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (is_quote(text.start[i]) && (!quote || quote == text.start[i]))
            quote ^= text.start[i];
        else if (!quote && is_letter(text.start[i]))
            out->data[out->size - text.length + i] |= 0x20;
    }
}

static struct slice size_argument(const struct assembler *as, const struct macro_call *call) {
    return call->suffix.length ? call->suffix
                               : slice_of(motorola_of(as)->quirks.default_macro_size);
}

/* Appends the symbol's value in decimal or in hexadecimal. False if it is no symbol. */
static bool append_value(struct assembler *as, struct slice name, bool in_hex, struct bytes *out) {
    struct lexeme *lexeme = motorola_lexeme(as, name);
    const struct function *function = lexeme->keyword ? lexeme->keyword->function : NULL;
    struct node node = {.kind = NODE_NAME, .column = column_of(as, name.start), .lexeme = lexeme};
    if (!lexeme_is_defined(lexeme) && function && function->is_variable)
        node = (struct node){.kind = NODE_CALL, .column = node.column, .function = function};
    else if (!lexeme_is_defined(lexeme))
        return false;
    int32_t number = 0;
    lexeme_mention(&as->symbols, lexeme, MENTION_USES, node.column);
    evaluate_number(as, &node, &number);
    bytes_printf(out, in_hex ? "%X" : "%d", number);
    return true;
}

static bool append_parameter(struct assembler *as, char quote, struct slice name,
                             struct bytes *out) {
    const struct macro_call *call = as->input.frame->call;
    if (!call)
        return false;
    const int index =
        slices_find(&as->symbols, call->macro->parameters, call->macro->parameter_count, name);
    if (index >= 0)
        append_argument(as, quote, out, macro_argument(call, (size_t)index));
    return index >= 0;
}

static bool is_local_name(const struct assembler *as, struct slice name) {
    const struct macro_call *call = as->input.frame->call;
    return call && slices_find(&as->symbols, call->locals.items, call->locals.count, name) >= 0;
}

/* A local name gets the call's number. With the local prefix, it leaves the scope alone. */
static void append_local(struct assembler *as, struct slice name, struct bytes *out) {
    bytes_add_slice(out, name);
    bytes_printf(out, "?%u", as->input.frame->call->serial);
}

static struct lexeme *lexeme_of(struct assembler *as, struct slice name) {
    if (!is_local_name(as, name))
        return *name.start == as->symbols.rules.local_prefix ? lexeme_local(&as->symbols, name)
                                                             : lexeme_find(&as->symbols, name);
    struct bytes unique = {0};
    append_local(as, name, &unique);
    struct lexeme *lexeme =
        lexeme_for_symbol(&as->symbols, (struct slice){bytes_text(&unique), unique.size});
    bytes_free(&unique);
    return lexeme;
}

static void append_string(struct assembler *as, char quote, struct slice name, struct bytes *out) {
    const struct lexeme *lexeme = lexeme_of(as, name);
    lexeme_mention(&as->symbols, lexeme, MENTION_USES, column_of(as, name.start));
    append_quoted(quote, out, *motorola_string(lexeme));
}

static bool append_named(struct assembler *as, char quote, struct slice name, struct bytes *out) {
    if (append_parameter(as, quote, name, out))
        return true;
    const struct slice *string = motorola_string(lexeme_of(as, name));
    if (string)
        append_string(as, quote, name, out);
    else if (slice_is(name, "_filename"))
        bytes_add_slice(out, slice_of(path_stem(as->request->path, as->arena)));
    else
        return false;
    return true;
}

/* \#name and \$name. The name may itself be a parameter. */
static bool append_named_value(struct assembler *as, struct slice name, bool in_hex,
                               struct bytes *out) {
    struct bytes real = {0};
    if (is_local_name(as, name))
        append_local(as, name, &real);
    else if (!append_parameter(as, 0, name, &real))
        bytes_add_slice(&real, name);
    const struct slice text = {bytes_text(&real), real.size};
    int64_t number = 0;
    const bool is_number = parse_number(text.start, &number);
    if (is_number)
        bytes_printf(out, in_hex ? "%X" : "%d", (int32_t)number);
    const bool found = is_number || (text.length && append_value(as, text, in_hex, out));
    bytes_free(&real);
    return found;
}

/* A name may hold dots, but "\file.bin" is far more common, so the shorter reading goes first. */
static const char *named_escape(struct assembler *as, char quote, const char *mark,
                                struct bytes *out) {
    const bool is_value = *mark == '#' || *mark == '$';
    const char *start = mark + is_value;
    if (!is_name_byte(*start))
        return NULL;
    const char *word_end = start + 1;
    while (is_word_byte(*word_end))
        word_end++;
    const char *const ends[] = {word_end, skip_motorola_name(start + 1)};
    for (size_t i = 0; i < (ends[0] == ends[1] ? 1U : 2U); i++) {
        const struct slice name = slice_between(start, ends[i]);
        if (is_value ? append_named_value(as, name, *mark == '$', out)
                     : append_named(as, quote, name, out))
            return ends[i];
    }
    return NULL;
}

static const char *numbered_escape(struct assembler *as, char quote, const char *digits,
                                   struct bytes *out) {
    const struct macro_call *call = as->input.frame->call;
    size_t number = (size_t)(*digits++ - '0');
    if (number && is_digit(*digits))
        number = number * 10 + (size_t)(*digits++ - '0');
    append_argument(as, quote, out,
                    number ? macro_argument(call, number - 1) : size_argument(as, call));
    return digits;
}

/* The text of all arguments that have not been shifted away. */
static struct slice all_arguments(const struct macro_call *call) {
    if (!call->shifted)
        return call->operands;
    if (call->shifted >= call->arguments.count)
        return slice_of("");
    const char *start = call->arguments.items[call->shifted].start;
    return slice_between(start - (start[-1] == '{'), slice_end(call->operands));
}

static const char *replace_escape(struct assembler *as, char quote, const char *backslash,
                                  struct bytes *out) {
    const struct macro_call *call = as->input.frame->call;
    const char mark = backslash[1];
    const char *end =
        call && is_digit(mark) ? numbered_escape(as, quote, backslash + 1, out) : NULL;
    if (call && mark == '@') {
        bytes_printf(out, "_%u", call->serial);
        return backslash + 2;
    }
    if (call && mark == '\\') {
        bytes_add(out, '\\');
        return backslash + 2;
    }
    if (!end && !is_digit(mark))
        end = named_escape(as, quote, backslash + 1, out);
    if (end) /* a second backslash parts the name from what follows */
        return end + (*end == '\\');
    if (!call || (mark != '*' && mark != '_'))
        return NULL;
    append_argument(as, quote, out, mark == '*' ? call->label : all_arguments(call));
    return backslash + 2;
}

/* \@, and the forms with a stack that let one macro close what another has opened. */
static const char *unique_escape(struct assembler *as, const char *after, struct bytes *out) {
    struct motorola *state = motorola_of(as);
    uint32_t serial = as->input.frame->call->serial;
    if (*after == '@' || *after == '?') {
        if (!state->pushed_serials.count) {
            error_at(as, column_of(as, after), "no macro has pushed its number with \\@!");
            return after + 1;
        }
        const uint32_t top = state->pushed_serials.items[--state->pushed_serials.count];
        if (*after == '?') {
            ARRAY_PUSH(&state->pushed_serials, serial);
            ARRAY_PUSH(&state->pushed_serials, top);
        } else {
            serial = top;
        }
    } else if (*after == '!') {
        ARRAY_PUSH(&state->pushed_serials, serial);
    }
    bytes_printf(out, "_%06u", serial);
    return after + (*after == '@' || *after == '?' || *after == '!');
}

static const char *bracketed_escape(struct assembler *as, const char *after, struct bytes *out) {
    const char *start = after + (*after == '$'), *end = skip_motorola_name(start);
    if (*end != '>' || end == start)
        return NULL;
    const struct slice name = slice_between(start, end);
    if (!append_value(as, name, *after == '$', out))
        error_at(as, column_of(as, start), "'%.*s' has no value yet", SLICE_ARGS(name));
    return end + 1;
}

static struct slice nth_argument(const struct macro_call *call, size_t index) {
    return index < call->arguments.count ? call->arguments.items[index] : slice_of("");
}

/* Here `shifted` is CARG - 1, and does not move the numbered parameters. */
const char *vasm_escape(struct rewriting *rewriting, const char *backslash) {
    struct assembler *as = rewriting->as;
    struct bytes *out = rewriting->out;
    struct macro_call *call = as->input.frame->call;
    const char mark = backslash[1], *after = backslash + 2;
    if (!call)
        return NULL;
    switch (mark) {
    case '0': bytes_add_slice(out, size_argument(as, call)); return after;
    case '@': return unique_escape(as, after, out);
    case '<': return bracketed_escape(as, after, out);
    case '#': bytes_printf(out, "%zu", call->arguments.count); return after;
    case '\\': bytes_fill(out, '\\', motorola_has_escapes(as) ? 2 : 1); return after;
    case '.':
    case '+':
    case '-':
        bytes_add_slice(out, nth_argument(call, call->shifted));
        call->shifted += (size_t)((mark == '+') - (mark == '-'));
        return after;
    case '?':
        if (!is_digit(*after))
            return NULL;
        bytes_printf(out, "%zu", nth_argument(call, (size_t)(*after - '1')).length);
        return after + 1;
    default: break;
    }
    const size_t index = is_digit(mark) ? (size_t)(mark - '1') : (size_t)((mark | 0x20) - 'a' + 9);
    if (!is_digit(mark) && (!is_letter(mark) || call->arguments.count <= 9))
        return NULL;
    bytes_add_slice(out, nth_argument(call, index));
    return after;
}

/* Whether the token at `start` is the line's operation, and already means something there. */
static bool is_known_operation(struct assembler *as, struct slice line, const char *start) {
    struct statement statement = {.line = line};
    motorola_split(as, &statement);
    return statement.operation.start == start &&
           (statement.lexeme->keyword || statement.lexeme->macro);
}

static struct slice without_size(struct slice token) {
    const bool has_size = token.length > 2 && token.start[token.length - 2] == '.';
    return (struct slice){token.start, token.length - (has_size ? 2 : 0)};
}

static bool is_bare_name(struct assembler *as, struct slice line, struct slice name) {
    const struct macro *macro = as->input.frame->call->macro;
    return is_local_name(as, name) ||
           (slices_find(&as->symbols, macro->parameters, macro->parameter_count, name) >= 0 &&
            !is_known_operation(as, line, name.start));
}

/* Text that touches an escape, whose result starts at `mark`, forms one name with it. That name may
 * be a local one. Returns where the line goes on. */
static const char *finish_glued_name(struct assembler *as, const char *at, size_t mark,
                                     bool may_be_local, struct bytes *out) {
    const size_t escape_end = out->size;
    while (is_word_byte(*at))
        bytes_add(out, (uint8_t)*at++);
    if (!may_be_local || *at == '\\' || !as->input.frame->call ||
        !as->input.frame->call->locals.count)
        return at;
    size_t start = out->size;
    while (start && is_name_byte((char)out->data[start - 1]))
        start--;
    if ((start < mark || out->size > escape_end) &&
        is_local_name(as, (struct slice){(const char *)out->data + start, out->size - start}))
        bytes_printf(out, "?%u", as->input.frame->call->serial);
    return at;
}

const char *asm68k_escape(struct rewriting *rewriting, const char *backslash) {
    const size_t mark = rewriting->out->size;
    const char *next = replace_escape(rewriting->as, rewriting->quote, backslash, rewriting->out);
    return next ? finish_glued_name(rewriting->as, next, mark, !rewriting->quote, rewriting->out)
                : NULL;
}

const char *asm68k_bare_name(struct rewriting *rewriting, struct slice token) {
    struct assembler *as = rewriting->as;
    const struct slice name = without_size(token);
    if (*slice_end(token) == '\\' || !is_bare_name(as, rewriting->text, name))
        return NULL;
    struct bytes *out = rewriting_flush(rewriting, name.start);
    if (is_local_name(as, name))
        append_local(as, name, out);
    else
        append_parameter(as, 0, name, out);
    bytes_add_slice(out, slice_between(slice_end(name), slice_end(token)));
    return slice_end(token);
}

bool motorola_substitute(struct assembler *as, struct slice line, struct bytes *out) {
    return *skip_blanks(line.start) != '*' && macro_substitute(as, line, out);
}

/* Functions such as strlen and def look at names themselves, so `context` is the end of the last
 * call of one. */
static const char *replace_string(struct rewriting *rewriting, struct slice name) {
    struct assembler *as = rewriting->as;
    const char **call_end = rewriting->context;
    const struct lexeme *lexeme = name.start < *call_end ? NULL : lexeme_of(as, name);
    if (motorola_string(lexeme)) {
        append_string(as, 0, name, rewriting_flush(rewriting, name.start));
        return slice_end(name);
    }
    const struct keyword *keyword =
        *slice_end(name) == '(' ? names_find(&as->symbols.keywords, name.start, name.length) : NULL;
    if (keyword && keyword->function && name.start >= *call_end)
        *call_end =
            text_find(&motorola_lexis, slice_between(name.start, slice_end(rewriting->text)), ")");
    return NULL;
}

static bool replace_strings(struct assembler *as, struct slice operands, struct bytes *out) {
    const char *call_end = operands.start;
    return rewrite(&(struct rewriting){as, operands, out, .context = &call_end},
                   &(const struct replacer){.name = replace_string});
}

bool asm68k_expand(struct assembler *as, const struct statement *statement, struct bytes *out) {
    const struct directive *directive = statement_directive(statement);
    if (!statement->lexeme || statement->lexeme->macro ||
        (directive && directive->flags & DIRECTIVE_TAKES_NAMES))
        return false;
    const struct slice head = slice_between(statement->line.start, statement->operands.start);
    struct bytes *scratch = &motorola_of(as)->scratch;
    struct slice operands = statement->operands;
    unsigned round = 0;
    for (; round < STRING_ROUNDS_MAX; round++) {
        scratch->size = 0;
        if (!replace_strings(as, operands, scratch) ||
            (round && !reader_count_expansion(&as->input, scratch->size)))
            break;
        out->size = 0;
        bytes_add_slice(out, head);
        bytes_add_slice(out, slice_of_bytes(scratch));
        operands = slice_inner(line_of_bytes(out), head.length, 0);
    }
    return round;
}
