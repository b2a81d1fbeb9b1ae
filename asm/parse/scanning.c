/* SPDX-License-Identifier: MIT */
/* The scanners' longer actions. */
#include "asm/parse/scanning.h"

#include <errno.h>
#include <math.h>

int scan_error(struct assembler *as, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!as->parser.failed)
        diag_verror(as->report.diagnostics, report_shown(&as->report, scan_column(as)), format,
                    arguments);
    va_end(arguments);
    as->parser.failed = true;
    return TOKEN_GRAMMAR_error;
}

int scan_misplaced_value(struct assembler *as, struct slice text) {
    const char *quote = is_letter(*text.start) ? "'" : "";
    return scan_error(as, "expected an operator or a comma before %s%.*s%s", quote,
                      SLICE_ARGS(text), quote);
}

int scan_unexpected(struct assembler *as) {
    const uint8_t byte = (uint8_t)*as->parser.token_text.start;
    if (byte == '"' || byte == '\'')
        return scan_error(as, "this quote is not closed");
    if (byte > ' ' && byte < 0x7F)
        return scan_error(as, "unexpected '%c'", byte);
    return scan_error(as, "unexpected byte $%02X outside a string or a comment", byte);
}

int scan_number(struct assembler *as, struct slice digits, unsigned base) {
    const bool has_64_bits = as->values.word_bits == 64;
    uint64_t number = 0;
    bool overflows = false;
    for (size_t i = 0; i < digits.length; i++) {
        const unsigned digit = digit_value(digits.start[i]);
        if (digit >= base)
            return scan_error(as, "'%c' is not a digit in base %u", digits.start[i], base);
        if (UNLIKELY(number > UINT32_MAX))
            overflows |= number > (UINT64_MAX - digit) / base;
        number = number * base + digit;
    }
    const bool may_be_wide = has_64_bits || as->values.takes_wide_numbers;
    if (overflows || (number > UINT32_MAX && !may_be_wide))
        return scan_error(as, "this number does not fit in %d bits", may_be_wide ? 64 : 32);
    const bool is_wide = has_64_bits || number > UINT32_MAX;
    scan_value(as, value_number(is_wide ? (int64_t)number : (int32_t)number));
    as->parser.token->mark = !is_wide && base == 10 && number > INT32_MAX ? LARGE_MARK : 0;
    return TOKEN_LEAF;
}

int scan_suffixed_number(struct assembler *as, struct slice text) {
    if (text.length > 2 && strncasecmp(text.start, "0x", 2) == 0)
        return scan_number(as, slice_inner(text, 2, 0), 16);
    switch (slice_end(text)[-1] | 0x20) {
    case 'h': return scan_number(as, slice_inner(text, 0, 1), 16);
    case 'd': return scan_number(as, slice_inner(text, 0, 1), 10);
    case 'o':
    case 'q': return scan_number(as, slice_inner(text, 0, 1), 8);
    case 'b': return scan_number(as, slice_inner(text, 0, 1), 2);
    default: return scan_number(as, text, 10);
    }
}

int scan_float(struct assembler *as, struct slice text) {
    char *digits = parser_alloc(&as->parser, text.length + 1);
    memcpy(digits, text.start, text.length);
    digits[text.length] = '\0';
    errno = 0;
    const double real = strtod(digits, NULL);
    if (real == 0 && errno == ERANGE)
        warn_at(as, WARNING_WRAP, scan_column(as),
                "this number is too small for floating point, and becomes 0");
    return isfinite(real) ? scan_value(as, value_float(as->arena, real))
                          : scan_error(as, "this number is too large for floating point");
}

int scan_lexeme(struct assembler *as, struct lexeme *lexeme, bool is_called) {
    const struct keyword *keyword = lexeme->keyword;
    struct node *node = scan_node(as, NODE_NAME);
    node->lexeme = lexeme;
    if (lexeme->alias) {
        const uint16_t column = node->column;
        *node = *lexeme->alias;
        node->column = column;
        node->next = NULL;
        lexeme_mention(&as->symbols, node->kind == NODE_NAME ? node->lexeme : lexeme, MENTION_USES,
                       column);
    } else if (keyword && keyword->reg) {
        node->kind = NODE_REGISTER;
        node->reg = keyword->reg->number;
    } else if (keyword && keyword->function && !lexeme_is_defined(lexeme) &&
               (is_called || keyword->function->is_variable)) {
        node->kind = NODE_CALL;
        node->left = NULL;
        node->function = keyword->function;
        return keyword->function->is_variable ? TOKEN_LEAF : TOKEN_FUNCTION;
    } else {
        lexeme_mention(&as->symbols, lexeme, MENTION_USES, node->column);
    }
    return TOKEN_LEAF;
}

/* Reads up to `most` digits of a base. */
static unsigned numeric_escape(const char **text, const char *end, unsigned base, unsigned most) {
    unsigned number = 0;
    for (; most && *text < end && digit_value(**text) < base; most--)
        number = number * base + digit_value(*(*text)++);
    return number;
}

/* `*text` is just after the backslash. An unknown letter stands for itself. */
static unsigned escape(const char **text, const char *end) {
    static const char letters[] = "nrtabfv", bytes[] = "\n\r\t\a\b\f\v";
    if (digit_value(**text) < 8)
        return numeric_escape(text, end, 8, 3);
    const char letter = *(*text)++;
    if ((letter | 0x20) == 'x' && *text < end && digit_value(**text) < 16)
        return numeric_escape(text, end, 16, 2);
    const char *known = memchr(letters, letter, sizeof letters - 1);
    return (uint8_t)(known ? bytes[known - letters] : letter);
}

char *scan_string_room(struct assembler *as, size_t size) {
    char *room = parser_alloc(&as->parser, size);
    scan_node(as, NODE_STRING)->text = (struct slice){room, size};
    return room;
}

int scan_string(struct assembler *as, struct slice text, unsigned form) {
    const char quote = *text.start, *from = text.start + 1, *end = slice_end(text) - 1;
    char *start = scan_string_room(as, text.length), *to = start;
    while (from < end) {
        unsigned byte = (uint8_t)*from++;
        if (byte == '\\' && form & STRING_HAS_ESCAPES && from < end)
            byte = escape(&from, end);
        else if (byte == (uint8_t)quote && form & STRING_DOUBLES_QUOTES)
            from++;
        if (byte > UINT8_MAX)
            return scan_error(as, "the escape \\%o is out of range \\0 to \\377", byte);
        *to++ = (char)byte;
    }
    as->parser.token->text = slice_between(start, to);
    return TOKEN_LEAF;
}
