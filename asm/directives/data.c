/* SPDX-License-Identifier: MIT */
/* Data, and reserved space. */
#include <math.h>

#include "asm/directives/directives.h"

static void emit_text(struct assembler *as, struct slice text) {
    uint8_t *space = emit_space(&as->layout, text.length);
    if (space)
        memcpy(space, text.start, text.length);
    for (size_t i = 0; space && as->values.charset && i < text.length; i++)
        space[i] = as->values.charset[space[i]];
}

/* False if the string is to be taken as a number. */
static bool emit_string(struct assembler *as, struct slice text, unsigned size, unsigned column) {
    const enum wide_string_rule rule = as->values.wide_strings;
    if (size == 1 || (rule == WIDE_STRING_IS_BYTES && text.length > 1)) {
        emit_text(as, text);
    } else if (rule == WIDE_STRING_IS_PADDED && text.length > size) {
        emit_text(as, text);
        emit_value(&as->layout, value_number(0), 1, (uint32_t)((size - text.length % size) % size),
                   column);
    } else if (rule == WIDE_STRING_IS_UNITS) {
        const bool is_last = as->layout.cpu->big_endian;
        for (size_t i = 0; i < text.length; i++) {
            emit_value(&as->layout, value_number(0), 1, is_last ? size - 1 : 0, column);
            emit_text(as, (struct slice){text.start + i, 1});
            emit_value(&as->layout, value_number(0), 1, is_last ? 0 : size - 1, column);
        }
    } else {
        return false;
    }
    return true;
}

/* The longs of a wider unit, given from the highest down. */
static void emit_longs(struct assembler *as, const uint32_t *longs, unsigned count,
                       unsigned column) {
    for (unsigned i = 0; i < count; i++)
        emit_value(&as->layout,
                   value_number((int32_t)longs[as->layout.cpu->big_endian ? i : count - 1 - i]), 4,
                   1, column);
}

static void emit_64_bits(struct assembler *as, uint64_t bits, unsigned column) {
    emit_longs(as, (const uint32_t[]){(uint32_t)(bits >> 32), (uint32_t)bits}, 2, column);
}

/* A faulty item still takes its room, so that no further errors follow from it. */
static void emit_item(struct assembler *as, const struct node *node, unsigned size) {
    struct value value = node->value;
    if (node->kind == NODE_STRING && emit_string(as, node->text, size, node->column))
        return;
    bool ok = node->kind == NODE_VALUE || evaluate_any(as, node, &value);
    if (ok && value_is_string(value) &&
        emit_string(as, (struct slice){value.base->text, value.base->length}, size, node->column))
        return;
    if (size == 8) {
        ok = ok && value_now(as, &value, node->column, true) &&
             (!value.base || value_narrow(as, &value, node->column));
        emit_64_bits(as, ok ? (uint64_t)value.offset : 0, node->column);
        return;
    }
    ok = ok && (value_is_narrow(value) || value_narrow(as, &value, node->column));
    emit_value(&as->layout, ok ? value : value_number(0), size, 1, node->column);
}

void emit_list(struct assembler *as, const struct node *list, unsigned size) {
    const uint32_t start = as->layout.statement_offset;
    const struct field *field = size <= FIELD_SIZE_MAX ? data_field(&as->layout, size) : NULL;
    for (const struct node *node = list; node && !as->report.stopped; node = node->next) {
        if (node->kind == NODE_VALUE && field && emit_if_plain(&as->layout, field, node->value))
            continue;
        if (as->values.here_advances)
            as->layout.statement_offset = as->layout.section->size;
        emit_item(as, node, size);
    }
    as->layout.statement_offset = start;
}

/* Motorola's extended format: a sign, an exponent of 15 bits, 16 zeros, and 64 bits with their
 * leading 1. */
static void emit_extended(struct assembler *as, double real, unsigned column) {
    int exponent = 0;
    const uint64_t mantissa = (uint64_t)ldexp(frexp(fabs(real), &exponent), 64);
    const uint32_t head =
        (signbit(real) ? 0x8000U : 0) | (mantissa ? (uint32_t)(exponent + 16382) : 0);
    emit_longs(as, (const uint32_t[]){head << 16, (uint32_t)(mantissa >> 32), (uint32_t)mantissa},
               3, column);
}

static void emit_single(struct assembler *as, double real, unsigned column) {
    const bool fits = fabs(real) < 0x1.ffffffp127 ||
                      error_at(as, column, "%g is too large for single precision", real);
    const union {
        float real;
        uint32_t bits;
    } single = {fits ? (float)real : 0};
    if (fits && real != 0 && single.real == 0)
        warn_at(as, WARNING_WRAP, column, "%g is too small for single precision, and becomes 0",
                real);
    emit_longs(as, &single.bits, 1, column);
}

void emit_float(struct assembler *as, double real, unsigned size, unsigned column) {
    const union {
        double real;
        uint64_t bits;
    } number = {real};
    if (size == 4)
        emit_single(as, real, column);
    else if (size == 8)
        emit_64_bits(as, number.bits, column);
    else
        emit_extended(as, real, column);
}

unsigned data_unit(const struct statement *statement) {
    static const uint8_t units[] = {
        [SIZE_NONE] = 2, [SIZE_BYTE] = 1, [SIZE_WORD] = 2, [SIZE_LONG] = 4, [SIZE_SHORT] = 0};
    const unsigned unit = (unsigned)statement->directive->detail;
    return unit || (statement->size == SIZE_NONE && statement->suffix.length)
               ? unit
               : units[statement->size];
}

unsigned data_begin(struct assembler *as, const struct statement *statement) {
    const unsigned unit = data_unit(statement);
    if (!unit)
        error_at(as, column_of(as, statement->suffix.start), "the size of data is .b, .w or .l");
    if (unit > 1)
        section_align_data(&as->layout, statement->label.length);
    statement_label(as, statement);
    return unit;
}

DIRECTIVE(data) {
    const unsigned unit = data_begin(as, statement);
    if (unit)
        emit_list(as, parse_items(as, statement, "value"), unit);
}

static void emit_block(struct assembler *as, const struct statement *statement, bool reserves) {
    const unsigned unit = data_begin(as, statement);
    struct node *operands[2] = {0};
    struct value fill = {0};
    int32_t count = 0;
    if (!unit || !parse_operands(as, statement, 1, 2, operands) ||
        !evaluate_range(as, operands[0], "count", 0, SECTION_SIZE_MAX, &count) ||
        (operands[1] && !evaluate(as, operands[1], &fill)))
        return;
    if (reserves && !operands[1])
        emit_reserved(&as->layout, (uint64_t)count * unit);
    else
        emit_value(&as->layout, fill, unit, (uint32_t)count, operands[operands[1] != NULL]->column);
}

DIRECTIVE(reserve) {
    emit_block(as, statement, true);
}

DIRECTIVE(fill) {
    emit_block(as, statement, false);
}
