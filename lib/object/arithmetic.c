/* SPDX-License-Identifier: MIT */
/* Arithmetic on integers is defined for every input but a division by zero. It warns where a result
 * loses bits that the source has not masked off. */
#include "lib/object/arithmetic.h"

#include <math.h>

enum { STRING_LENGTH_MAX = 1 << 20 };

struct value value_float(struct arena *arena, double real) {
    struct expression *leaf = ARENA_NEW(arena, struct expression);
    *leaf = (struct expression){.op = OP_FLOAT, .has_constant = true, .real = real};
    return (struct value){leaf, 0};
}

/* The text lies right after the leaf. */
static struct value joined_string(struct arena *arena, const char *text, size_t length,
                                  const char *more, size_t more_length) {
    struct expression *leaf = arena_alloc(arena, sizeof *leaf + length + more_length + 1);
    char *copy = (char *)(leaf + 1);
    memcpy(copy, length ? text : "", length);
    memcpy(copy + length, more, more_length);
    *leaf = (struct expression){.op = OP_STRING,
                                .has_constant = true,
                                .text = copy,
                                .length = (uint32_t)(length + more_length)};
    return (struct value){leaf, 0};
}

struct value value_string(struct arena *arena, const char *text, size_t length) {
    return joined_string(arena, text, length, "", 0);
}

static uint64_t power(uint64_t base, uint64_t exponent) {
    uint64_t result = 1;
    for (; exponent; exponent >>= 1, base *= base)
        if (exponent & 1)
            result *= base;
    return result;
}

static uint64_t compute(enum operator_kind op, uint8_t bits, uint64_t left, uint64_t right) {
    const unsigned unused = 64U - bits;
    const uint64_t a = left << unused >> unused, b = right << unused >> unused;
    const int64_t x = (int64_t)(left << unused) >> unused, y = (int64_t)(right << unused) >> unused;
    /* The processor would trap on the lowest number divided by -1. */
    const bool has_remainder = y && y != -1;
    switch (op) {
    case OP_NEGATE: return -left;
    case OP_COMPLEMENT: return ~left;
    case OP_LOGICAL_NOT: return !a;
    case OP_ADD: return left + right;
    case OP_SUBTRACT: return left - right;
    case OP_MULTIPLY: return left * right;
    case OP_DIVIDE: return has_remainder ? (uint64_t)(x / y) : (uint64_t)x * (uint64_t)y;
    case OP_REMAINDER: return has_remainder ? (uint64_t)(x % y) : 0;
    case OP_REMAINDER_OF_MAGNITUDES:
        return has_remainder ? (uint64_t)((x < 0) == (y < 0) ? x % y : -(x % y)) : 0;
    case OP_DIVIDE_UNSIGNED: return b ? a / b : 0;
    case OP_REMAINDER_UNSIGNED: return b ? a % b : 0;
    case OP_POWER: return power(left, b);
    case OP_SHIFT_LEFT: return b < 64 ? left << b : 0;
    case OP_SHIFT_RIGHT: return (uint64_t)(x >> (b < 64 ? b : 63));
    case OP_SHIFT_RIGHT_UNSIGNED: return b < 64 ? a >> b : 0;
    case OP_AND: return left & right;
    case OP_OR: return left | right;
    case OP_XOR: return left ^ right;
    case OP_LOGICAL_AND: return a && b;
    case OP_LOGICAL_OR: return a || b;
    case OP_EQUAL: return a == b;
    case OP_NOT_EQUAL: return a != b;
    case OP_LESS: return x < y;
    case OP_LESS_EQUAL: return x <= y;
    case OP_GREATER: return x > y;
    case OP_GREATER_EQUAL: return x >= y;
    case OP_BELOW: return a < b;
    case OP_BELOW_EQUAL: return a <= b;
    case OP_ABOVE: return a > b;
    case OP_ABOVE_EQUAL: return a >= b;
    default: return 0;
    }
}

static uint8_t width_of(uint8_t bits, int64_t left, int64_t right) {
    return number_is_wide(left) || number_is_wide(right) ? 64 : bits;
}

int64_t arithmetic_compute(enum operator_kind op, uint8_t bits, int64_t left, int64_t right) {
    bits = width_of(bits, left, right);
    const uint64_t result = compute(op, bits, (uint64_t)left, (uint64_t)right);
    return bits == 64 ? (int64_t)result : (int32_t)result;
}

/* The result with no bits lost, or any number that is too wide if it is. An operand of 2^31 or more
 * cannot be told from a negative one, and counts as that. */
static int64_t exact_result(enum operator_kind op, int64_t x, int64_t y) {
    enum { FAR = 1 << 30 };
    int64_t result = 1;
    switch (op) {
    case OP_ADD: return (x < 0) == (y < 0) && (x >= 0 || (x <= -FAR && y <= -FAR)) ? x + y : 0;
    case OP_MULTIPLY: return x * y;
    case OP_SHIFT_LEFT: return (uint64_t)y < 32 ? x * (INT64_C(1) << y) : x ? INT64_MAX : 0;
    case OP_POWER:
        for (; y > 0 && (x > 1 || x < -1) && number_fits_32_bits(result); y--)
            result *= x;
        return result;
    default: return 0;
    }
}

void value_check_16_bits(struct evaluation *evaluation, int64_t number) {
    if (number < -0x10000 || number > UINT16_MAX)
        diag_warning(evaluation->diagnostics, WARNING_WRAP, evaluation->at,
                     "the value %lld does not fit in 16 bits; taken as %d", (long long)number,
                     (int)(number & UINT16_MAX));
}

static void check_width(struct evaluation *evaluation, enum operator_kind op, uint8_t bits,
                        int32_t left, int32_t right) {
    const bool shifts_right = op == OP_SHIFT_RIGHT || op == OP_SHIFT_RIGHT_UNSIGNED;
    if (bits == 16 && (op == OP_LOGICAL_NOT || shifts_right || op >= OP_LOGICAL_AND ||
                       (op >= OP_DIVIDE && op <= OP_REMAINDER_UNSIGNED))) {
        value_check_16_bits(evaluation, left);
        value_check_16_bits(evaluation, right);
    }
    const int64_t exact = exact_result(op, left, right);
    evaluation->passed_sign |= exact > INT32_MAX && op != OP_SHIFT_LEFT;
    if (!number_fits_32_bits(exact) && !evaluation->is_masked)
        diag_warning(evaluation->diagnostics, WARNING_WRAP, evaluation->at,
                     "this result does not fit in 32 bits, and its high bits are lost");
}

static void check_64_bits(struct evaluation *evaluation, enum operator_kind op, int64_t left,
                          int64_t right) {
    int64_t product = 0;
    /* A result may fill all 64 bits as a number without a sign. */
    const bool overflows =
        op == OP_MULTIPLY
            ? __builtin_mul_overflow(left, right, &product) &&
                  (left < 0 || right < 0 || (uint64_t)left > UINT64_MAX / (uint64_t)right)
            : op == OP_SHIFT_LEFT && left && right &&
                  ((uint64_t)right >= 64 ||
                   (left < 0 ? ~left >> (63 - right) : left >> 1 >> (63 - right)));
    if (overflows && !evaluation->is_masked)
        diag_warning(evaluation->diagnostics, WARNING_WRAP, evaluation->at,
                     "this result does not fit in 64 bits, and its high bits are lost");
}

static struct value refuse(struct evaluation *evaluation, const char *message) {
    if (!evaluation->failed)
        diag_error(evaluation->diagnostics, evaluation->at, "%s", message);
    evaluation->failed = true;
    return value_number(0);
}

bool arithmetic_divides_by_zero(struct evaluation *evaluation, enum operator_kind op, uint8_t bits,
                                int64_t divisor) {
    if (op < OP_DIVIDE || op > OP_REMAINDER_UNSIGNED ||
        !arithmetic_compute(OP_LOGICAL_NOT, bits, divisor, 0))
        return false;
    refuse(evaluation, "division by zero");
    return true;
}

/* Other assemblers leave such a count to their CPU, which looks only at its low bits. */
static bool check_shift(struct evaluation *evaluation, enum operator_kind op, bool is_wide,
                        int64_t left, int64_t right) {
    const int64_t count = is_wide ? right : (int32_t)right;
    if (op < OP_SHIFT_LEFT || op > OP_SHIFT_RIGHT_UNSIGNED || !left ||
        (count >= 0 && (op == OP_SHIFT_LEFT || count < (is_wide ? 64 : 32))))
        return true;
    diag_warning(evaluation->diagnostics, WARNING_WRAP, evaluation->at,
                 "the shift count %lld is %s, and shifts all bits out", (long long)count,
                 count < 0 ? "negative" : "too large");
    return false;
}

static struct value on_integers(struct evaluation *evaluation, enum operator_kind op, uint8_t bits,
                                int64_t left, int64_t right) {
    const bool is_wide = width_of(bits, left, right) == 64;
    const bool is_sound = check_shift(evaluation, op, is_wide, left, right);
    /* Numbers of 15 bits cannot overflow in a sum or a product. */
    if (is_sound && is_wide)
        check_64_bits(evaluation, op, left, right);
    else if (is_sound && ((uint32_t)(left | right) >> 15 || op > OP_MULTIPLY))
        check_width(evaluation, op, bits, (int32_t)left, (int32_t)right);
    if (arithmetic_divides_by_zero(evaluation, op, bits, right))
        return value_number(0);
    return value_number(arithmetic_compute(op, bits, left, right));
}

static bool is_comparison(enum operator_kind op) {
    return op >= OP_EQUAL && op <= OP_ABOVE_EQUAL;
}

/* `order` is negative, 0 or positive. */
static struct value compared(enum operator_kind op, int order) {
    return value_number(arithmetic_compute(op, 32, 1 + (order > 0) - (order < 0), 1));
}

static struct value on_floats(struct evaluation *evaluation, enum operator_kind op, double left,
                              double right) {
    double result = 0;
    if (is_comparison(op))
        return compared(op, (left > right) - (left < right));
    switch (op) {
    case OP_NEGATE: result = -left; break;
    case OP_ADD: result = left + right; break;
    case OP_SUBTRACT: result = left - right; break;
    case OP_MULTIPLY: result = left * right; break;
    case OP_POWER: result = pow(left, right); break;
    case OP_DIVIDE:
        if (right == 0)
            return refuse(evaluation, "division by zero");
        result = left / right;
        break;
    default: return refuse(evaluation, "this operator takes integers, not floating-point numbers");
    }
    return isfinite(result) ? value_float(evaluation->arena, result)
                            : refuse(evaluation, "this result is no finite number");
}

static int order_of_strings(const struct expression *left, const struct expression *right) {
    const int order = memcmp(left->text, right->text,
                             left->length < right->length ? left->length : right->length);
    return order ? order : (left->length > right->length) - (left->length < right->length);
}

static struct value as_number(struct evaluation *evaluation, struct value value) {
    if (!value_is_string(value))
        return value;
    if (value.base->length > 4)
        return refuse(evaluation, "a string used as a number may have at most 4 characters");
    return value_number(load_be((const uint8_t *)value.base->text, (unsigned)value.base->length));
}

struct value arithmetic_apply(struct evaluation *evaluation, enum operator_kind op, uint8_t bits,
                              struct value left, struct value right) {
    if (value_is_string(left) && value_is_string(right)) {
        const struct expression *a = left.base, *b = right.base;
        if (is_comparison(op))
            return compared(op, order_of_strings(a, b));
        if (op == OP_ADD && a->length + b->length > STRING_LENGTH_MAX)
            return refuse(evaluation, "this string is longer than the limit of 1 MiB");
        if (op == OP_ADD)
            return joined_string(evaluation->arena, a->text, a->length, b->text, b->length);
    }
    left = as_number(evaluation, left);
    right = as_number(evaluation, right);
    if (!left.base && !right.base)
        return on_integers(evaluation, op, bits, left.offset, right.offset);
    return on_floats(evaluation, op, left.base ? left.base->real : (double)left.offset,
                     right.base ? right.base->real : (double)right.offset);
}

bool value_is_same(struct value one, struct value other) {
    if (value_is_float(one) && value_is_float(other))
        return one.base->real == other.base->real;
    if (value_is_string(one) && value_is_string(other))
        return order_of_strings(one.base, other.base) == 0;
    return one.base == other.base && one.offset == other.offset;
}
