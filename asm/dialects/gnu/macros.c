/* SPDX-License-Identifier: MIT */
/* Macros and loops. A block may start and end in the middle of a line, as the C preprocessor's
 * macros need it to. */
#include "asm/dialects/gnu/gnu.h"

enum { PARAMETERS_MAX = 1000 };

struct parameter {
    struct slice fallback;
    bool is_required, takes_rest;
};

/* A macro's `detail`. */
struct signature {
    struct macro *translated[2]; /* by the first call before .altmacro, and the first after it */
    struct parameter parameters[];
};

struct lexeme *gnu_lower_case_lexeme(struct assembler *as, struct slice name) {
    struct bytes *lower = &as->symbols.spelling;
    lower->size = 0;
    for (size_t i = 0; i < name.length; i++)
        bytes_add(lower, (uint8_t)(name.start[i] | (is_letter(name.start[i]) ? 0x20 : 0)));
    return lexeme_intern_in_general(&as->symbols, slice_of_bytes(lower));
}

/* Looks in a line for the statement that closes the block, which is `depth` deep before it. */
static bool find_closing(struct assembler *as, struct slice line, enum block block, size_t *depth,
                         struct statement *closing) {
    for (; line.start; line = statement_rest(closing)) {
        *closing = statement_split(as, line);
        const struct directive *directive = statement_directive(closing);
        if (!directive)
            continue;
        if (directive->run == directive_gnu_line_marker)
            directive_gnu_line_marker(as, closing);
        *depth += (directive->opens & block) != 0;
        if (directive->closes & block && !--*depth)
            return true;
    }
    return false;
}

/* The part of the opening line, the whole lines, and the part of the closing line. */
static struct slice joined_body(struct assembler *as, struct slice first, struct slice others) {
    if (!first.start && (!others.length || slice_end(others)[-1] == '\n'))
        return others;
    reader_count_expansion(&as->input, first.length + others.length);
    return slice_of(arena_printf(as->arena, "%.*s%s%.*s\n", SLICE_ARGS(first),
                                 first.start && others.length ? "\n" : "", SLICE_ARGS(others)));
}

static bool take_block(struct assembler *as, const struct statement *statement, enum block block,
                       struct body *body) {
    struct frame *frame = as->input.frame;
    const struct slice first = statement_rest(statement);
    const char *start = frame->cursor;
    const struct location opening = place_of(as, operation_column(as, statement));
    struct statement closing;
    size_t depth = 1;
    *body = (struct body){.passage = frame->body.passage,
                          .first_line = frame->last_line + !first.start};
    frame->rest = (struct slice){0};
    if (find_closing(as, first, block, &depth, &closing)) {
        body->text =
            joined_body(as, slice_between(first.start, closing.operation.start), (struct slice){0});
        frame->rest = statement_rest(&closing);
        return true;
    }
    for (struct slice line; reader_take_line(&as->input, &line);) {
        if (!find_closing(as, line, block, &depth, &closing))
            continue;
        const struct slice junk = slice_trim(closing.operands);
        if (junk.length && slice_end(junk) != skip_name(&gnu_lexis, junk.start))
            diag_warning(as->report.diagnostics, WARNING_STRAY_TEXT,
                         (struct location){frame->body.passage, frame->last_line,
                                           (uint32_t)(junk.start - line.start + 1)},
                         "'%.*s' takes nothing more, so this is ignored",
                         SLICE_ARGS(closing.operation));
        const bool starts_line = skip_blanks(line.start) == closing.operation.start;
        body->text = joined_body(
            as, first, slice_between(start, starts_line ? line.start : closing.operation.start));
        /* What follows is read as a line of its own, with the same number. */
        if (closing.rest) {
            frame->cursor = closing.rest;
            frame->last_line--;
        }
        return true;
    }
    if (!as->report.stopped)
        diag_error(as->report.diagnostics, opening, "this '%.*s' is never closed",
                   SLICE_ARGS(statement->operation));
    return false;
}

/* NAME, NAME:req, NAME:vararg, any of them with =DEFAULT. */
static bool take_parameter(struct assembler *as, struct slice *text, struct slice *name,
                           struct parameter *parameter) {
    *name = gnu_take_name(text);
    if (!name->length)
        return error_at(as, column_of(as, text->start), "expected the name of a parameter");
    if (gnu_take_mark(text, ':')) {
        const struct slice quality = gnu_take_name(text);
        parameter->is_required = slice_is(quality, "req");
        parameter->takes_rest = slice_is(quality, "vararg");
        if (!parameter->is_required && !parameter->takes_rest)
            return error_at(as, column_of(as, quality.start), "expected req or vararg");
    }
    if (gnu_take_mark(text, '='))
        parameter->fallback = slice_keep(as->arena, gnu_take_argument(as, text));
    else
        gnu_take_mark(text, ',');
    return true;
}

DIRECTIVE(gnu_macro) {
    struct slice text = statement->operands;
    const struct slice name = statement->label.length ? statement->label : gnu_take_name(&text);
    struct slices names = {0};
    ARRAY(struct parameter) parameters = {0};
    struct body body;
    bool ok = name.length || error_in(as, statement, "needs a name");
    gnu_take_mark(&text, ',');
    while (ok && text.length) {
        struct slice parameter = {0};
        ARRAY_PUSH(&parameters, (struct parameter){0});
        ok = take_parameter(as, &text, &parameter, &ARRAY_LAST(&parameters));
        if (ok && slices_find(&as->symbols, names.items, names.count, parameter) >= 0)
            ok = error_at(as, column_of(as, parameter.start), "this parameter is named twice");
        if (ok && names.count == PARAMETERS_MAX)
            ok = error_at(as, column_of(as, parameter.start),
                          "a macro may have at most %d parameters", PARAMETERS_MAX);
        ARRAY_PUSH(&names, parameter);
    }
    struct lexeme *lexeme = gnu_lower_case_lexeme(as, name);
    if (ok && lexeme->macro)
        ok = error_at(as, column_of(as, name.start), "the macro '%.*s' is already defined",
                      SLICE_ARGS(name));
    if (take_block(as, statement, BLOCK_MACRO, &body) && ok) {
        struct signature *kept =
            arena_alloc(as->arena, sizeof *kept + parameters.count * sizeof *kept->parameters);
        for (size_t i = 0; i < parameters.count; i++)
            kept->parameters[i] = parameters.items[i];
        macro_define(as, lexeme, column_of(as, name.start), &body, &names)->detail = kept;
    }
    free(names.items);
    free(parameters.items);
}

DIRECTIVE(gnu_purge) {
    for (struct slice text = statement->operands; text.length;) {
        const struct slice name = gnu_take_argument(as, &text);
        struct lexeme *lexeme = gnu_lower_case_lexeme(as, name);
        if (!lexeme->macro)
            warn_at(as, WARNING_STRAY_TEXT, column_of(as, name.start), "'%.*s' is not a macro",
                    SLICE_ARGS(name));
        lexeme->macro = NULL;
    }
}

/* The parameter that the next argument is for: the one that it names, or else the next in order. */
static int choose_parameter(struct assembler *as, const struct macro *macro, struct slice *text,
                            size_t *next) {
    struct slice rest = *text;
    const struct slice name = gnu_take_name(&rest);
    const unsigned column = column_of(as, text->start);
    if (name.length && gnu_take_mark(&rest, '=')) {
        const int index =
            slices_find(&as->symbols, macro->parameters, macro->parameter_count, name);
        *text = rest;
        if (index < 0)
            error_at(as, column, "'%s' has no parameter '%.*s'", macro->name, SLICE_ARGS(name));
        return index;
    }
    if (*next < macro->parameter_count)
        return (int)(*next)++;
    error_at(as, column, "'%s' takes at most %zu argument%s", macro->name, macro->parameter_count,
             macro->parameter_count == 1 ? "" : "s");
    return -1;
}

static bool bind_arguments(struct assembler *as, const struct statement *statement,
                           const struct macro *macro, struct slice *arguments) {
    const struct parameter *parameters = ((const struct signature *)macro->detail)->parameters;
    struct slice text = slice_trim(statement->operands);
    for (size_t next = 0; text.length;) {
        const int index = choose_parameter(as, macro, &text, &next);
        if (index < 0)
            return false;
        if (arguments[index].length)
            warn_at(as, WARNING_REDEFINED, column_of(as, text.start),
                    "this replaces an earlier argument for '%.*s'",
                    SLICE_ARGS(macro->parameters[index]));
        const bool takes_rest = parameters[index].takes_rest;
        arguments[index] = takes_rest ? gnu_squeezed(as, text) : gnu_take_argument(as, &text);
        text.length = takes_rest ? 0 : text.length;
    }
    for (size_t i = 0; i < macro->parameter_count; i++) {
        if (!arguments[i].length && parameters[i].is_required)
            return error_at(as, operation_column(as, statement), "'%s' needs a value for '%.*s'",
                            macro->name, SLICE_ARGS(macro->parameters[i]));
        if (!arguments[i].length && parameters[i].fallback.length)
            arguments[i] = parameters[i].fallback;
    }
    return true;
}

static const struct macro *translated(struct assembler *as, const struct macro *macro) {
    struct macro **made =
        &((struct signature *)macro->detail)->translated[gnu_of(as)->is_alternate];
    if (!*made) {
        *made = ARENA_NEW(as->arena, struct macro);
        **made = *macro;
        (*made)->body.text = gnu_translate_body(
            as, macro->body.text,
            (struct slices){(struct slice *)macro->parameters, macro->parameter_count, 0}, true);
    }
    return *made;
}

void gnu_call_macro(struct assembler *as, const struct statement *statement,
                    const struct macro *macro) {
    struct macro_call *call = macro_begin(as, statement, translated(as, macro));
    if (!call || !reader_count_expansion(&as->input, macro->parameter_count))
        return;
    for (size_t i = 0; i < macro->parameter_count; i++)
        ARRAY_PUSH(&call->arguments, slice_of(""));
    if (!bind_arguments(as, statement, macro, call->arguments.items))
        reader_leave(&as->input, 1U << FRAME_MACRO);
}

/* \NAME is an argument, \@ the number of calls before this one, and \() nothing. */
const char *gnu_replace_escape(struct rewriting *rewriting, const char *mark) {
    const struct macro_call *call = rewriting->call;
    struct slice name = slice_between(mark + 1, skip_class(&gnu_lexis, mark + 1, BYTE_IN_NAME));
    struct slice argument;
    if (!call && !rewriting->names.count)
        return NULL;
    if (mark[1] == '(' && mark[2] == ')')
        return mark + 3;
    if (mark[1] == '@') {
        bytes_printf(rewriting->out, "%u",
                     call ? call->serial - 1 : rewriting->as->input.macro_calls);
        return mark + 2;
    }
    if (!rewriting_argument(rewriting, name, &argument)) {
        /* In older versions, such as TIGCC's, a dot ends the name: \op.w */
        const char *dot = memchr(name.start, '.', name.length);
        name = slice_between(name.start, dot ? dot : name.start);
        if (!rewriting_argument(rewriting, name, &argument))
            return NULL;
    }
    bytes_add_slice(rewriting->out, argument);
    return slice_end(name);
}

DIRECTIVE(gnu_repeat) {
    struct node *operand = NULL;
    struct body body;
    int32_t count = 0;
    if (!parse_operands(as, statement, 1, 1, &operand) ||
        !evaluate_range(as, operand, "repeat count", 0, EXPANDED_LINES_MAX, &count))
        count = 0;
    struct frame *frame = take_block(as, statement, BLOCK_REPEAT, &body) && count
                              ? loop_begin(&as->input, &body, loop_has_rounds_left)
                              : NULL;
    if (frame)
        frame->count = (uint32_t)count;
}

DIRECTIVE(gnu_items) {
    struct slice text = slice_trim(statement->operands);
    struct slice name = gnu_take_name(&text);
    struct slices items = {0};
    struct body body;
    gnu_take_mark(&text, ',');
    if (statement->directive->detail) {
        const bool is_quoted = text.length && *text.start == '"';
        for (text = is_quoted ? text_unquoted(text) : text; text.length;
             text = slice_inner(text, 1, 0))
            if (is_quoted || !is_blank(*text.start))
                ARRAY_PUSH(&items, (struct slice){text.start, 1});
    }
    while (text.length)
        ARRAY_PUSH(&items, gnu_take_argument(as, &text));
    if (!items.count)
        ARRAY_PUSH(&items, slice_of(""));
    if (take_block(as, statement, BLOCK_REPEAT, &body) &&
        (name.length || error_in(as, statement, "needs a name, and then its values"))) {
        body.text = gnu_translate_body(as, body.text, (struct slices){&name, 1, 0}, false);
        loop_over_items(as, &body, name, items);
    }
    free(items.items);
}
