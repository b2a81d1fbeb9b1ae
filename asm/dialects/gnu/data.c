/* SPDX-License-Identifier: MIT */
/* Data. None of it is aligned. */
#include <errno.h>
#include <math.h>

#include "asm/dialects/gnu/gnu.h"
#include "targets/cpus/m68000/operands.h"

static bool is_passed_over(const struct assembler *as) {
    const struct gnu_state *state = gnu_of(as);
    return !state->at.current->section && state->at.current != &state->nowhere;
}

static bool is_zero(const struct node *list) {
    while (list && list->kind == NODE_VALUE && !list->value.offset)
        list = list->next;
    return !list;
}

DIRECTIVE(gnu_data) {
    const unsigned unit = (unsigned)statement->directive->detail;
    struct node *list = NULL;
    if (is_passed_over(as))
        return;
    const bool has_fields = unit <= FIELD_SIZE_MAX && !as->layout.section->zeroed;
    gnu_of(as)->is_making_data = has_fields;
    parse_list(as, statement->operands, &list);
    gnu_of(as)->is_making_data = false;
    if (!list)
        return;
    if (*slice_end(statement->operands) == '|')
        gnu_check_bar(as);
    if (gnu_of(as)->at.current == &gnu_of(as)->nowhere && !is_zero(list))
        error_at(as, list->column, "after .struct there are only offsets; name a section for data");
    /* Packed words are written .2byte, or come from a compiler. */
    if (unit > 1 && !is_digit(statement->directive->name[1]) && !gnu_of(as)->needs_prefix)
        section_align_data(&as->layout, false);
    emit_list(as, list, unit);
    if (has_fields && list->kind == NODE_VALUE && !list->value.base)
        gnu_take_table(as, statement);
}

DIRECTIVE(gnu_string) {
    const int detail = statement->directive->detail;
    const unsigned unit = (unsigned)abs(detail);
    struct node *list = NULL;
    if (is_passed_over(as) || !parse_list(as, statement->operands, &list))
        return;
    for (struct node *node = list, *next; node; node = next) {
        next = node->next;
        node->next = NULL;
        if (node->kind != NODE_STRING) {
            error_at(as, node->column, "expected a string in double quotes");
            return;
        }
        emit_list(as, node, unit);
        emit_value(&as->layout, value_number(0), unit, detail > 0, node->column);
    }
}

DIRECTIVE(gnu_space) {
    struct node *operands[2] = {0};
    struct value fill = {0};
    int32_t count = 0;
    const unsigned unit = (unsigned)statement->directive->detail;
    if (!parse_operands(as, statement, 1, 2, operands) ||
        !evaluate_range(as, operands[0], "count", 0, SECTION_SIZE_MAX, &count) ||
        (operands[1] && !evaluate(as, operands[1], &fill)))
        return;
    if (!fill.base && (unit == 1 || !fill.offset))
        gnu_note_filling(as, (uint64_t)count * unit);
    emit_value(&as->layout, fill, unit, (uint32_t)count, operands[operands[1] != NULL]->column);
}

/* COUNT, SIZE, VALUE. Of a unit wider than a long, the first four bytes hold the value. */
DIRECTIVE(gnu_fill) {
    struct node *operands[3] = {0};
    int32_t count = 0, size = 1, number = 0;
    if (!parse_operands(as, statement, 1, 3, operands) ||
        !evaluate_range(as, operands[0], "count", 0, SECTION_SIZE_MAX, &count) ||
        (operands[1] && !evaluate_range(as, operands[1], "size", 0, 8, &size)) ||
        (operands[2] && !evaluate_number(as, operands[2], &number)) || !size)
        return;
    const uint64_t total = (uint64_t)count * (uint64_t)size;
    gnu_note_filling(as, total);
    if (!number) {
        emit_reserved(&as->layout, total);
        return;
    }
    if (size <= 4) {
        emit_value(&as->layout, value_number(number), (unsigned)size, (uint32_t)count,
                   operands[2]->column);
        return;
    }
    uint8_t unit[8] = {0}, *space = emit_space(&as->layout, total);
    store_be(unit, 4, (uint32_t)number);
    for (uint64_t i = 0; space && i < total; i++)
        space[i] = unit[i % (uint64_t)size];
}

/* At least one nop, and at least so many bytes. */
DIRECTIVE(gnu_nop) {
    struct node *operand = NULL;
    int32_t size = 0;
    if (parse_operands(as, statement, 0, 1, &operand) &&
        (!operand || evaluate_range(as, operand, "size", 0, SECTION_SIZE_MAX, &size)))
        emit_value(&as->layout, value_number(OPCODE_NOP), 2, size ? ((uint32_t)size + 1) / 2 : 1,
                   0);
}

/* A number may start with 0 and a letter, as in 0r1.5. */
DIRECTIVE(gnu_float) {
    const unsigned unit = (unsigned)statement->directive->detail;
    struct slices items = {0};
    text_split(&gnu_lexis, statement->operands, NULL, &items);
    for (size_t i = 0; i < items.count; i++) {
        const struct slice item = items.items[i];
        const unsigned column = column_of(as, item.start);
        const bool is_marked = item.length > 2 && *item.start == '0' && is_letter(item.start[1]) &&
                               (item.start[1] | 0x20) != 'x';
        const char *digits = item.start + (is_marked ? 2 : 0);
        char *end = NULL;
        errno = 0;
        const double real = !item.length ? 0
                            : unit == 4  ? strtof(digits, &end)
                                         : strtod(digits, &end);
        if (!item.length || end != slice_end(item) || !isfinite(real) ||
            (real == 0 && errno == ERANGE) || memchr(item.start, 'x', item.length))
            error_at(as, column, "expected a floating-point number that fits, such as 1.5e3");
        else
            emit_float(as, real, unit, column);
    }
    free(items.items);
}

DIRECTIVE(gnu_leb128) {
    const bool is_signed = statement->directive->detail;
    if (is_passed_over(as))
        return;
    for (const struct node *node = parse_items(as, statement, "value"); node; node = node->next) {
        struct value value;
        if (!evaluate_now(as, node, &value))
            return;
        const uint64_t sign = is_signed && value.offset < 0 ? UINT64_MAX : 0;
        for (uint64_t rest = (uint64_t)value.offset, goes_on = 1; goes_on;) {
            const uint8_t low = rest & 0x7F;
            rest = rest >> 7 | sign << 57;
            goes_on = rest != sign || (is_signed && (low ^ sign) & 0x40);
            emit_value(&as->layout, value_number(low | (goes_on ? 0x80 : 0)), 1, 1, node->column);
        }
    }
}
