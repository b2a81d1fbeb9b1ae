/* SPDX-License-Identifier: MIT */
/* The macros of .altmacro, and parameters that are written &NAME&. A body is translated into the
 * usual form, in which a parameter has a backslash, so the mode counts only where a call or a loop
 * begins. */
#include "asm/dialects/gnu/gnu.h"

struct translation {
    struct assembler *as;
    struct slices parameters;
    struct names locals;
    struct bytes out;
};

static struct slice name_at(const char *at) {
    return slice_between(at, byte_is(&gnu_lexis, *at, BYTE_STARTS_NAME)
                                 ? skip_class(&gnu_lexis, at, BYTE_IN_NAME)
                                 : at);
}

/* LOCAL NAME,... Returns the place past the names. */
static const char *take_locals(struct translation *translation, const char *at) {
    for (;; at++) {
        const struct slice name = name_at(skip_blanks(at));
        if (name.length)
            names_intern(&translation->locals, name.start, name.length);
        at = skip_blanks(slice_end(name));
        if (*at != ',')
            return at;
    }
}

/* False, with nothing added, if the name is no parameter and no local name. */
static bool translate_name(struct translation *translation, struct slice name) {
    const struct slices *parameters = &translation->parameters;
    if (!name.length || !reader_count_expansion(&translation->as->input, parameters->count))
        return false;
    if (slices_find(&translation->as->symbols, parameters->items, parameters->count, name) >= 0)
        bytes_printf(&translation->out, "\\%.*s\\()", SLICE_ARGS(name));
    else if (names_find(&translation->locals, name.start, name.length))
        bytes_printf(&translation->out, ".LL\\@_%.*s", SLICE_ARGS(name));
    else
        return false;
    return true;
}

struct slice gnu_translate_body(struct assembler *as, struct slice body, struct slices parameters,
                                bool has_locals) {
    const bool is_alternate = gnu_of(as)->is_alternate;
    if (!is_alternate && (!body.length || !memchr(body.start, '&', body.length)))
        return body;
    struct translation translation = {
        as, parameters, .locals = {.arena = as->arena, .record_size = sizeof(struct name)}};
    for (const char *at = body.start; at < slice_end(body) && !as->report.stopped;) {
        const struct slice name = name_at(at + (*at == '&' || *at == '\\'));
        const char *end = slice_end(name);
        /* After .altmacro, an & that follows a name only joins it to the next text. */
        const char *after = end + (is_alternate && name.length && *end == '&');
        if (is_alternate && has_locals && name.start == at && slice_is(name, "local") &&
            is_blank(*end)) {
            at = take_locals(&translation, end);
        } else if ((is_alternate || *at == '&') && translate_name(&translation, name)) {
            at = after + (*after == (*at == '&' ? '&' : '\''));
        } else if (name.length && *at != '&') {
            bytes_add_slice(&translation.out, slice_between(at, end));
            at = after;
        } else {
            after = end + (end == at || (*at == '&' && *end == '&'));
            bytes_add_slice(&translation.out, slice_between(at, after));
            at = after;
        }
    }
    /* Most ampersands are operators, and leave nothing to keep. */
    const bool has_changed = is_alternate || translation.out.size != body.length;
    const struct slice text =
        has_changed && reader_count_expansion(&as->input, translation.out.size)
            ? slice_keep(as->arena, slice_of_bytes(&translation.out))
            : body;
    names_free(&translation.locals);
    bytes_free(&translation.out);
    return text;
}

struct slice gnu_take_angled(struct assembler *as, struct slice *text) {
    char *first = arena_alloc(as->arena, text->length + 1), *to = first;
    const char *at = text->start + 1, *end = slice_end(*text);
    for (size_t depth = 1; at < end; at++) {
        depth += *at == '<';
        if (*at == '>' && !--depth)
            break;
        at += *at == '!' && at + 1 < end;
        *to++ = *at;
    }
    if (at == end)
        error_at(as, column_of(as, text->start), "this '<' is never closed");
    reader_count_expansion(&as->input, text->length);
    *text = slice_between(at + (at < end), end);
    *to = '\n';
    return gnu_squeezed(as, slice_between(first, to));
}

struct slice gnu_digits_of(struct assembler *as, struct slice expression) {
    const struct node *node = parse_value(as, expression);
    struct value value = {0};
    if (node && evaluate_now(as, node, &value) && value.base)
        error_at(as, node->column, "after .altmacro, '%%' takes a number");
    return slice_of(arena_printf(as->arena, "%lld", (long long)value.offset));
}

DIRECTIVE(gnu_alternate) {
    gnu_of(as)->is_alternate = statement->directive->detail;
}
