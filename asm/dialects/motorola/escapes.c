/* SPDX-License-Identifier: MIT */
/* vasm's option -esc, with which a backslash in a string starts an escape much like those of C. */
#include "asm/dialects/motorola/motorola.h"
#include "asm/parse/scanning.h"

/* A quote that is never closed is no quote. */
static const char *skip_quotation(const char *quote, const char *end) {
    for (const char *at = quote + 1; at < end; at += 1 + (*at == '\\' && at + 1 < end))
        if (*at == *quote)
            return at + 1;
    return quote + 1;
}

/* Whatever walks over a line asks the dialect where a string ends. */
void motorola_use_escapes(struct assembler *as) {
    struct dialect *dialect = ARENA_NEW(as->arena, struct dialect);
    struct lexis *lexis = ARENA_NEW(as->arena, struct lexis);
    *lexis = motorola_lexis;
    lexis->skip_quoted = skip_quotation;
    *dialect = *as->dialect;
    dialect->lexis = lexis;
    as->dialect = dialect;
}

DIRECTIVE(plain_message) {
    const struct dialect *dialect = as->dialect;
    as->dialect = as->host.dialect;
    directive_message(as, statement);
    as->dialect = dialect;
}

/* `*at` is just after the backslash. Above 255 for what is no byte. */
static unsigned take_escape(const char **at) {
    static const char marks[] = "befnrt\\\"'", bytes[] = "\b\033\f\n\r\t\\\"'";
    const char *known = memchr(marks, **at, sizeof marks - 1);
    const unsigned radix = (**at | 0x20) == 'x' ? 16 : 8;
    *at += known || radix == 16;
    if (known)
        return (uint8_t)bytes[known - marks];
    const char *start = *at;
    unsigned number = 0;
    /* vasm would take an 8 or a 9 for an octal digit. */
    for (; *at < start + (radix == 16 ? 2 : 3) && digit_value(**at) < (radix == 16 ? 16U : 10U);
         ++*at)
        number = digit_value(**at) < radix ? number * radix + digit_value(**at) : UINT16_MAX;
    return *at > start ? number : UINT16_MAX;
}

int motorola_scan_escaped(struct assembler *as, struct slice text) {
    char *start = scan_string_room(as, text.length), *to = start;
    for (const char *at = text.start + 1, *end = slice_end(text) - 1; at < end;) {
        const char *first = at++;
        const unsigned byte = *first == '\\' ? take_escape(&at) : (uint8_t)*first;
        at += *first == *text.start;
        if (byte > UINT8_MAX) {
            as->parser.token_text.start = first;
            return scan_error(as, "'%.*s' is no escape of a byte; a backslash is written \\\\",
                              at - first > 2 ? (int)(at - first) : 2, first);
        }
        *to++ = (char)byte;
    }
    as->parser.token->text = slice_between(start, to);
    return TOKEN_LEAF;
}
