/* SPDX-License-Identifier: MIT */
/* Operators, strings and the text in braces. */
#include <inttypes.h>
#include <math.h>

#include "asm/dialects/asl/asl.h"
#include "asm/dialects/operators.h"
#include "asm/parse/scanning.h"

enum {
    REPEAT = 1,
    RELATION,
    DIFFER,
    EITHER,
    BOTH,
    SUM,
    PRODUCT,
    POWER,
    XOR,
    OR,
    AND,
    MIRROR,
    SHIFT,
    PREFIX
};

const struct operator_rule asl_operators[SIGN_COUNT] = {
    [ASL_SIGN_REPEAT] = {REPEAT, OP_ADD, 0},
    COMPARING_OPERATORS(RELATION, RELATION, RELATION),
    [ASL_SIGN_DIFFER] = {DIFFER, OP_ADD, 0},
    LOGIC_OPERATORS(EITHER, BOTH),
    ARITHMETIC_OPERATORS(SUM, PRODUCT, SUM),
    [SIGN_STAR_STAR] = {POWER, OP_POWER, 0},
    BIT_OPERATORS(OR, XOR, AND, SHIFT),
    [ASL_SIGN_MIRROR] = {MIRROR, OP_ADD, 0},
    NEGATING_OPERATORS(PREFIX),
};

bool asl_own_operator(struct assembler *as, const struct node *node, struct value *value) {
    struct value right;
    if (node->sign == ASL_SIGN_REPEAT)
        return error_at(as, node->column, "only an item of data can have a repeat count");
    if (!evaluate_any(as, node->left, value) || !evaluate_any(as, node->right, &right))
        return false;
    if (!value_is_constant(right))
        *value = right;
    if (!value_is_constant(*value))
        return true;
    if (!asl_to_integer(as, value, node->column) || !asl_to_integer(as, &right, node->column))
        return false;
    if (node->sign == ASL_SIGN_DIFFER) {
        *value = value_number(!value->offset != !right.offset);
        return true;
    }
    if (right.offset < 1 || right.offset > 32)
        return error_at(as, node->right->column, "'><' mirrors 1 to 32 bits");
    uint64_t mirrored = (uint64_t)value->offset >> right.offset;
    for (int bit = 0; bit < right.offset; bit++)
        mirrored = mirrored << 1 | ((uint64_t)value->offset >> bit & 1);
    *value = value_number((int64_t)mirrored);
    return true;
}

/* AS loses bytes of a sum that has another length, or a code with no character. It stays a number.
 */
void asl_finish_string_sum(struct assembler *as, size_t length, struct value *sum) {
    char text[sizeof sum->offset];
    if (!length || length >= sizeof text || sum->offset >> 8 * length ||
        !(sum->offset >> 8 * (length - 1)))
        return;
    for (size_t i = 0; i < length; i++) {
        const uint8_t code = (uint8_t)(sum->offset >> 8 * (length - 1 - i)),
                      *character = memchr(as->values.charset, code, UINT8_MAX + 1);
        if (!character)
            return;
        text[i] = (char)(character - as->values.charset);
    }
    *sum = value_string(as->arena, text, length);
}

bool asl_require(struct assembler *as, struct value *value, unsigned column) {
    *value = report_resolved(&as->report, *value);
    /* After a first pass in which a name has waited, there is always another. */
    return value_is_constant(*value) ||
           ((asl_pass(as) > 1 || !asl_state(as)->assumed.count) &&
            value_report_unknown(&as->symbols, *value, place_of(as, column)));
}

bool asl_constant(struct assembler *as, const struct node *node, struct value *value) {
    return evaluate_any(as, node, value) && (!value->base || asl_require(as, value, node->column));
}

bool asl_to_integer(struct assembler *as, struct value *value, unsigned column) {
    if (!value_is_string(*value))
        return !value->base || value_narrow(as, value, column);
    return value_combine(as, OP_OR, *value, value_number(0), column, value);
}

bool asl_integer(struct assembler *as, const struct node *node, int64_t *number) {
    struct value value;
    if (!asl_constant(as, node, &value) || !asl_to_integer(as, &value, node->column))
        return false;
    *number = value.offset;
    return true;
}

bool asl_range(struct assembler *as, const struct node *node, const char *what, int64_t low,
               int64_t high, int64_t *number) {
    return asl_integer(as, node, number) &&
           ((*number >= low && *number <= high) ||
            error_at(as, node->column, "%s %" PRId64 " is out of range %" PRId64 " to %" PRId64,
                     what, *number, low, high));
}

bool asl_operand(struct assembler *as, const struct statement *statement, const char *what,
                 int64_t low, int64_t high, int64_t *number) {
    const struct node *operand = asl_parse_operand(as, statement);
    return operand && asl_range(as, operand, what, low, high, number);
}

bool asl_evaluate_text(struct assembler *as, struct asl_formula *formula, struct slice text,
                       struct value *value) {
    enum { DEPTH_MAX = 64 };
    struct asl_state *state = asl_state(as);
    if (state->evaluation_depth == DEPTH_MAX)
        return fatal_at(as, 0, "functions are nested more than %d deep; does one call itself?",
                        DEPTH_MAX);
    /* Parsing takes longer than reading a line does. */
    if (!reader_count_expansion(&as->input, 8 * text.length + 64))
        return false;
    const struct parser_mark mark = parser_mark(&as->parser);
    state->evaluation_depth++;
    struct node *node = NULL;
    const bool ok =
        asl_parse_formula(as, formula, text, &node) &&
        (node && !node->next ? evaluate_any(as, node, value)
                             : error_at(as, column_of(as, text.start), "expected one value"));
    state->evaluation_depth--;
    parser_release(&as->parser, mark);
    return ok;
}

/* Of 16 digits, AS keeps those that fit in 18 characters with an exponent. It then does without
 * the exponent if there is room. */
static void format_float(double real, struct bytes *out) {
    enum { ROOM = 18, DIGITS = 16 };
    char text[32], suffix[16] = "";
    snprintf(text, sizeof text, "%.*E", DIGITS - 1, fabs(real));
    const char *digits = text + 1, *letter = strchr(text, 'E');
    const int exponent = letter ? (int)strtol(letter + 1, NULL, 10) : 0, sign = signbit(real) != 0;
    text[1] = text[0];
    const int suffix_length = exponent ? snprintf(suffix, sizeof suffix, "E%d", exponent) : 0;
    int count = letter ? DIGITS : 1;
    while (count > 1 && digits[count - 1] == '0')
        count--;
    if (sign + count + 1 + suffix_length > ROOM)
        count = ROOM - sign - 1 - suffix_length;
    const bool is_fixed = sign + (exponent < 0 ? count + 1 - exponent : exponent + 1) <= ROOM;
    const int whole = is_fixed ? exponent + 1 : 1;
    bytes_fill(out, '-', (size_t)sign);
    for (int i = whole > 0 ? 0 : whole - 1; i < count || i < whole; i++) {
        bytes_fill(out, '.', i == whole);
        bytes_add(out, (uint8_t)(i >= 0 && i < count ? digits[i] : '0'));
    }
    bytes_printf(out, "%s", is_fixed ? "" : suffix);
}

void asl_format(struct assembler *as, struct value value, struct bytes *out) {
    if (value_is_string(value)) {
        bytes_add_slice(out, asl_text_of(value));
    } else if (value_is_float(value)) {
        format_float(value.base->real, out);
    } else {
        const unsigned radix = asl_state(as)->output_radix;
        char digits[64], *first = digits + sizeof digits;
        uint64_t rest = (uint64_t)value.offset;
        do
            *--first = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[rest % radix];
        while (rest /= radix);
        bytes_add_slice(out, slice_between(first, digits + sizeof digits));
    }
}

static bool fits_line(struct assembler *as, const struct bytes *text, const char *at) {
    return text->size <= LINE_LENGTH_MAX ||
           fatal_at(as, column_of(as, at), "this text grows past the limit of %d bytes",
                    LINE_LENGTH_MAX);
}

/* Evaluates what the brace at `*at` opens, and moves past it. */
static bool take_braces(struct assembler *as, const char **at, const char *end,
                        struct value *value) {
    const char *opening = *at, *closing = text_find(&asl_lexis, slice_between(opening, end), "}");
    if (closing == end)
        return error_at(as, column_of(as, opening), "this brace is not closed");
    *at = closing + 1;
    return asl_evaluate_text(as, NULL, slice_between(opening + 1, closing), value);
}

bool asl_check_name(struct assembler *as, struct slice name) {
    const char *stop = text_find(&asl_lexis, name, " \t{");
    return !name.length || stop == slice_end(name) || *stop == '{' ||
           error_at(as, column_of(as, skip_blanks(stop)), "expected a comma before this");
}

bool asl_build_name(struct assembler *as, struct slice name, struct bytes *out) {
    for (const char *at = name.start, *end = name.length ? slice_end(name) : at; at < end;) {
        const unsigned column = column_of(as, at);
        struct value value = {0};
        if (*at != '{') {
            bytes_add(out, (uint8_t)*at++);
            continue;
        }
        if (!take_braces(as, &at, end, &value) || !asl_require(as, &value, column))
            return false;
        if (value_is_string(value))
            bytes_add_slice(out, asl_text_of(value));
        else if (!value.base && value.offset >= 0)
            bytes_printf(out, "%lld", (long long)value.offset);
        else
            return error_at(as, column, "braces in a name take a string, or an integer from 0 up");
        if (!fits_line(as, out, at))
            return false;
    }
    return true;
}

/* `*at` is just after the backslash. A number is decimal, octal after 0, or hexadecimal after x. */
static bool take_escape(struct assembler *as, const char **at, const char *end, struct bytes *out) {
    static const char letters[] = "abehinrt", meanings[] = "\a\b\033'\"\n\r\t";
    const unsigned column = column_of(as, *at - 1);
    const char first = **at, *known = is_letter(first) ? strchr(letters, first | 0x20) : NULL;
    if (known || is_quote(first) || first == '\\') {
        bytes_add(out, (uint8_t)(known ? meanings[known - letters] : first));
        ++*at;
        return true;
    }
    const unsigned radix = (first | 0x20) == 'x' ? 16 : first == '0' ? 8 : 10;
    if (radix == 10 && !is_digit(first))
        return error_at(as, column, "'\\%c' is no escape; a backslash is written \\\\", first);
    unsigned number = 0;
    *at += radix != 10;
    for (int left = radix == 16 ? 2 : 3; left && *at < end && digit_value(**at) < radix; left--)
        number = number * radix + digit_value(*(*at)++);
    bytes_add(out, (uint8_t)number);
    return number <= UINT8_MAX || error_at(as, column, "this escape is above 255");
}

bool asl_decode_string(struct assembler *as, struct slice quoted, struct value *value) {
    struct bytes text = {0};
    bool ok = true;
    *value = value_number(0);
    for (const char *at = quoted.start + 1, *end = slice_end(quoted) - 1;
         ok && at < end && value_is_constant(*value);) {
        if (*at++ != '\\') {
            bytes_add(&text, (uint8_t)at[-1]);
        } else if (*at != '{') {
            ok = take_escape(as, &at, end, &text);
        } else {
            ok = take_braces(as, &at, end, value) && fits_line(as, &text, at);
            if (ok && value_is_constant(*value))
                asl_format(as, *value, &text);
        }
    }
    /* A string with a value that waits is no more known than that value. */
    if (ok && value_is_constant(*value)) {
        *value = value_string(as->arena, bytes_text(&text), text.size);
        ((struct expression *)value->base)->bits = *quoted.start == '\'' ? ASL_CHARACTERS : 0;
    }
    bytes_free(&text);
    return ok;
}
