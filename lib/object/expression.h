/* SPDX-License-Identifier: MIT */
/* Values that may wait for link time, and the one arithmetic of assembler and linker. */
#ifndef TRIAS_LIB_OBJECT_EXPRESSION_H
#define TRIAS_LIB_OBJECT_EXPRESSION_H

#include "lib/base/diagnostics.h"

/* Objects store these numbers: append only. Comparisons and logical operators give 0 or 1. */
enum operator_kind {
    OP_SYMBOL,  /* a leaf: the symbol's value */
    OP_SECTION, /* a leaf: the address at which the section is placed */
    OP_NEGATE,
    OP_COMPLEMENT,
    OP_LOGICAL_NOT,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,               /* signed, towards zero */
    OP_REMAINDER_OF_MAGNITUDES, /* with the divisor's sign */
    OP_DIVIDE_UNSIGNED,
    OP_REMAINDER_UNSIGNED,
    OP_POWER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_SHIFT_RIGHT_UNSIGNED,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_LOGICAL_AND,
    OP_LOGICAL_OR,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_BELOW,
    OP_BELOW_EQUAL,
    OP_ABOVE,
    OP_ABOVE_EQUAL, /* unsigned */
    OP_COUNT,
    /* Leaves that only an assembly has: they are never in a finished object. */
    OP_FLOAT,
    OP_STRING,

};

static inline bool operator_is_unary(enum operator_kind op) {
    return op >= OP_NEGATE && op <= OP_LOGICAL_NOT;
}

/* Whether the high bits of the operands cannot matter, given whether those of the result do not. */
static inline bool operator_masks(enum operator_kind op, bool is_masked) {
    return op == OP_AND || (is_masked && (op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY ||
                                          op == OP_SHIFT_LEFT || op == OP_OR || op == OP_XOR));
}

/* base + offset. Without a base it is an integer known now. One that has no more than 32 bits is
 * kept as a signed one, unless a syntax counts in 64 bits. */
struct value {
    const struct expression *base;
    int64_t offset;
};

/* The most nodes in one expression, which bounds the depth of every walk over it. */
enum { EXPRESSION_WEIGHT_MAX = 4096 };

struct terms {
    struct value left, right; /* a unary operator has only `left` */
};

struct expression {
    enum operator_kind op : 8;
    /* 16, 32 or 64: division, right shifts and comparisons see only these low bits. With fewer
     * than 64 a result wraps at 32, unless an operand is wider than that. */
    uint8_t bits;
    bool has_constant : 1; /* a float or a string is in this tree */
    unsigned weight : 15;  /* the operations in this tree */
    union {
        uint32_t length; /* of a string */
        uint32_t number; /* of a symbol or a section, in the file that is being written */
    };
    union {
        struct symbol *symbol;
        struct section *section;
        double real;
        const char *text;
        const struct terms *terms; /* apart, since every symbol holds a leaf */
    };
};

static inline struct value value_number(int64_t number) {
    return (struct value){NULL, number};
}

struct value value_float(struct arena *arena, double real);
/* The text is copied. */
struct value value_string(struct arena *arena, const char *text, size_t length);

static inline bool value_is_float(struct value value) {
    return value.base && value.base->op == OP_FLOAT;
}

static inline bool value_is_string(struct value value) {
    return value.base && value.base->op == OP_STRING;
}

/* An integer, a float or a string: it waits for nothing. */
static inline bool value_is_constant(struct value value) {
    return !value.base || value.base->op >= OP_FLOAT;
}

static inline bool number_is_wide(int64_t number) {
    return number < INT32_MIN || number > INT32_MAX;
}

/* With a sign or without. */
static inline bool number_fits_32_bits(int64_t number) {
    return number >= INT32_MIN && number <= UINT32_MAX;
}

static inline int64_t number_sum(int64_t a, int64_t b, uint8_t bits) {
    const int64_t sum = (int64_t)((uint64_t)a + (uint64_t)b);
    return bits == 64 || number_is_wide(a) || number_is_wide(b) ? sum : (int32_t)sum;
}

/* Not for a float or a string. */
static inline struct value value_plus(struct value value, int64_t addend) {
    return (struct value){value.base, number_sum(value.offset, addend, 32)};
}

/* Where arithmetic keeps its nodes and reports its faults. */
struct evaluation {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct location at;
    bool failed;      /* set after an error; the result is then 0 */
    uint8_t bits;     /* of a sum that no operator encloses; 0 counts as 32 */
    bool is_masked;   /* an AND takes the result, so the loss of its high bits is meant */
    bool passed_sign; /* set when positive numbers have given one of 2^31 or more */
};

/* Applies an operator, folding what can be folded: constants, and differences within a section.
 * An integer beside a float becomes one. Two strings can be added and compared; elsewhere a string
 * is the number that its bytes make. */
struct value value_apply(struct evaluation *evaluation, enum operator_kind op, uint8_t bits,
                         struct value left, struct value right);

/* Warns of a number that is about to be cut to 16 bits, unless it fits with or without a sign. */
void value_check_16_bits(struct evaluation *evaluation, int64_t number);

/* Whether two resolved values are of one kind and equal. */
bool value_is_same(struct value one, struct value other);

/* Puts in the values of defined symbols and the addresses of placed sections, and folds again.
 * Symbols keep their own resolved values, so the work for each is done once. */
struct value value_resolve(struct evaluation *evaluation, struct value value);

/* The first undefined name in a resolved value, or NULL. */
const struct symbol *value_awaited_symbol(struct value value);

/* Calls `visit` for each OP_SYMBOL and OP_SECTION leaf, without looking into symbols' values. */
void value_visit_leaves(struct value value,
                        void (*visit)(void *context, const struct expression *leaf), void *context);

#endif
