/* SPDX-License-Identifier: MIT */
/* Structure counters, alignment, and the rarer kinds of data. */
#include "asm/dialects/motorola/motorola.h"
#include "asm/report/stray.h"
#include "targets/cpus/m68000/operands.h"

enum { DATA_SIZE_MAX = 256 };

/* A counter is an ordinary variable, so a source may also set it. */
static struct lexeme *counter_lexeme(struct assembler *as, int counter) {
    return lexeme_intern(
        &as->symbols,
        slice_of(counter == COUNTER_FO ? "__FO" : motorola_of(as)->quirks.structure_counter));
}

static struct value counter_value(struct assembler *as, int counter) {
    const struct lexeme *lexeme = counter_lexeme(as, counter);
    return lexeme_is_defined(lexeme) ? lexeme->symbol->value : value_number(0);
}

static void set_counter(struct assembler *as, const struct statement *statement,
                        struct value value) {
    symbol_define(&as->symbols, counter_lexeme(as, statement->directive->detail), value,
                  DEFINE_VARIABLE, 0);
}

static struct value made_even(struct assembler *as, struct value value) {
    value_combine(as, OP_AND, value_plus(value, 1), value_number(~1), 0, &value);
    return value;
}

static unsigned unit_of(struct assembler *as, const struct statement *statement) {
    if (statement->size == SIZE_SHORT || (!statement->size && statement->suffix.length))
        error_at(as, column_of(as, statement->suffix.start), "the size of a field is .b, .w or .l");
    return statement->size == SIZE_BYTE ? 1 : statement->size == SIZE_LONG ? 4 : 2;
}

DIRECTIVE(rs) {
    const bool descends = statement->directive->detail == COUNTER_FO;
    const unsigned unit = unit_of(as, statement);
    struct value start = counter_value(as, statement->directive->detail), size = {0}, end = {0};
    struct node *count = NULL;
    if (parse_operands(as, statement, 0, 1, &count) && count && evaluate(as, count, &size))
        value_combine(as, OP_MULTIPLY, size, value_number((int32_t)unit), count->column, &size);
    if (unit > 1 && as->layout.rules.aligns_words)
        start = made_even(as, value_plus(start, -descends));
    value_combine(as, descends ? OP_SUBTRACT : OP_ADD, start, size, 0, &end);
    if (statement->label.length)
        label_equate(as, statement, descends ? end : start, DEFINE_CONSTANT);
    set_counter(as, statement, end);
}

DIRECTIVE(rsset) {
    struct node *operand = NULL;
    struct value value = {0};
    if (parse_operands(as, statement, 1, 1, &operand) && evaluate(as, operand, &value))
        set_counter(as, statement, value);
}

DIRECTIVE(rsreset) {
    set_counter(as, statement, value_number(0));
}

/* Unlike vasm's, it takes a number. */
DIRECTIVE(asm68k_rsreset) {
    const char first = statement->operands.length ? *statement->operands.start : ';';
    if (first == '$' || is_digit(first)) {
        directive_rsset(as, statement);
        return;
    }
    stray_check_rest(as, statement, statement->operands.start);
    directive_rsreset(as, statement);
}

DIRECTIVE(rseven) {
    set_counter(as, statement, made_even(as, counter_value(as, COUNTER_RS)));
}

FUNCTION(counter) {
    *value = counter_value(as, call->function->detail);
    return true;
}

DIRECTIVE(cargs) {
    struct node *node = NULL;
    struct value offset = value_number(4);
    if (!parse_list(as, statement->operands, &node))
        return;
    if (node && node->kind == NODE_MARKED && evaluate(as, node->left, &offset))
        node = node->next;
    for (; node && node->kind == NODE_NAME; node = node->next) {
        symbol_define(&as->symbols, node->lexeme, offset, DEFINE_CONSTANT, node->column);
        offset = value_plus(offset, node->size == SIZE_LONG ? 4 : 2);
    }
    if (node)
        error_at(as, node->column, "expected a name");
}

/* The bytes of a size that only data has, or 0. All but .q are floats. */
static unsigned wide_unit(const struct statement *statement) {
    switch (statement->suffix.length == 1 ? *statement->suffix.start | 0x20 : 0) {
    case 's': return 4;
    case 'd':
    case 'q': return 8;
    case 'x': return 12;
    default: return 0;
    }
}

/* An integer gives the bits themselves. */
static void emit_floats(struct assembler *as, const struct node *list, unsigned unit) {
    for (const struct node *node = list; node && !as->report.stopped; node = node->next) {
        struct node bits = {.kind = NODE_VALUE, .column = node->column};
        if (!evaluate_now(as, node, &bits.value)) {
            bits.value = value_number(0);
        } else if (value_is_float(bits.value)) {
            emit_float(as, bits.value.base->real, unit, node->column);
            continue;
        }
        if (unit == 12)
            emit_value(&as->layout, value_number(bits.value.offset < 0 ? -1 : 0), 4, 1,
                       node->column);
        emit_list(as, &bits, unit == 12 ? 8 : unit);
    }
}

DIRECTIVE(vasm_data) {
    const unsigned unit = wide_unit(statement);
    if (!unit) {
        directive_data(as, statement);
        return;
    }
    section_align_data(&as->layout, statement->label.length);
    statement_label(as, statement);
    const bool is_float = !slice_is(statement->suffix, "q");
    as->values.word_bits = 64;
    motorola_of(as)->decimals_are_floats = is_float;
    const struct node *list = parse_items(as, statement, "value");
    motorola_of(as)->decimals_are_floats = false;
    if (is_float)
        emit_floats(as, list, unit);
    else
        emit_list(as, list, unit);
    as->values.word_bits = as->dialect->values.word_bits;
}

DIRECTIVE(vasm_reserve) {
    const struct directive sized = {.detail = (int)wide_unit(statement)};
    struct statement counted = *statement;
    struct slices items = {0};
    motorola_items(as, statement, &items);
    if (items.count > 1) {
        warn_at(as, WARNING_STRAY_TEXT, column_of(as, items.items[1].start),
                "'%.*s' takes only a count, so this is ignored; dcb fills with a value",
                SLICE_ARGS(statement->operation));
        counted.operands = items.items[0];
    }
    free(items.items);
    counted.directive = &sized;
    directive_reserve(as, &counted);
}

/* A zero makes up for an odd size: before the nops on the way to a boundary, else after them. A
 * label on the line gets to the boundary by itself, with zeros. */
static void pad(struct assembler *as, const struct statement *statement, uint32_t to_boundary,
                uint32_t beyond, bool with_nop) {
    const struct value word = value_number(
        with_nop && !as->layout.section->zeroed && !motorola_is_in_data(as) ? OPCODE_NOP : 0);
    emit_value(&as->layout, value_number(0), 1, to_boundary % 2, 0);
    emit_value(&as->layout, statement->label.length ? value_number(0) : word, 2, to_boundary / 2,
               0);
    if (statement->directive->flags & DIRECTIVE_TAKES_LABEL)
        statement_label(as, statement);
    emit_value(&as->layout, word, 2, beyond / 2, 0);
    emit_value(&as->layout, value_number(0), 1, beyond % 2, 0);
}

DIRECTIVE(even) {
    (void)statement;
    section_align(&as->layout, 2, 0, 0);
}

DIRECTIVE(cnop) {
    const struct motorola_quirks *quirks = &motorola_of(as)->quirks;
    struct node *operands[2] = {0};
    int32_t offset = 0, alignment = 0;
    if (parse_operands(as, statement, 2, 2, operands) &&
        evaluate_range(as, operands[0], "offset", -SECTION_SIZE_MAX, SECTION_SIZE_MAX, &offset) &&
        evaluate_range(as, operands[1], "alignment", 1, SECTION_SIZE_MAX, &alignment)) {
        int32_t size = (int32_t)section_padding(&as->layout, (uint32_t)alignment, 0) + offset;
        if (size < 0 || !quirks->cnop_offset_follows_boundary)
            size = (size % alignment + alignment) % alignment;
        const int32_t beyond = offset > 0 && offset <= size ? offset : 0;
        pad(as, statement, (uint32_t)(size - beyond), (uint32_t)beyond,
            quirks->cnop_pads_with_nop && alignment > 3);
    } else if (statement->directive->flags & DIRECTIVE_TAKES_LABEL) {
        statement_label(as, statement);
    }
}

DIRECTIVE(odd) {
    pad(as, statement, section_padding(&as->layout, 2, 0), 1, false);
}

DIRECTIVE(align_bits) {
    struct node *operand = NULL;
    int32_t bits = 0;
    if (parse_operands(as, statement, 1, 1, &operand) &&
        evaluate_range(as, operand, "number of low bits to clear", 0, 24, &bits))
        section_align(&as->layout, UINT32_C(1) << bits, 0, 0);
    statement_label(as, statement);
}

DIRECTIVE(rorg) {
    struct node *operands[2] = {0};
    struct value fill = {0};
    int32_t offset = 0;
    if (parse_operands(as, statement, 1, 2, operands) &&
        evaluate_range(as, operands[0], "offset in the section", (int32_t)as->layout.section->size,
                       SECTION_SIZE_MAX, &offset) &&
        (!operands[1] || evaluate(as, operands[1], &fill)))
        emit_value(&as->layout, fill, 1, (uint32_t)offset - as->layout.section->size,
                   operands[0]->column);
    if (statement->directive->flags & DIRECTIVE_TAKES_LABEL)
        statement_label(as, statement);
}

DIRECTIVE(relative_data) {
    const unsigned unit = data_begin(as, statement);
    struct node *list = NULL;
    if (!unit || !parse_list(as, statement->operands, &list))
        return;
    for (struct value value; list && evaluate(as, list, &value); list = list->next)
        if (value_combine(as, OP_SUBTRACT, value, section_here(&as->layout), list->column, &value))
            emit_value(&as->layout, value, unit, 1, list->column);
}

DIRECTIVE(hex) {
    const char *at = statement->operands.start;
    for (; *at != '\n' && *at != ';'; at++) {
        if (is_blank(*at) || *at == ',')
            continue;
        char pair[3] = {at[0], at[1], 0};
        if (strspn(pair, "0123456789abcdefABCDEF") != 2) {
            error_at(as, column_of(as, at), "expected two hexadecimal digits for each byte");
            return;
        }
        emit_bytes(&as->layout, &(uint8_t){(uint8_t)strtoul(pair, NULL, 16)}, 1);
        at++;
    }
}

DIRECTIVE(datasize) {
    struct node *operand = NULL;
    int32_t size = 0;
    if (parse_operands(as, statement, 1, 1, &operand) &&
        evaluate_range(as, operand, "size of data", 1, DATA_SIZE_MAX, &size))
        motorola_of(as)->data_size = (unsigned)size;
}

/* A number of any length, in decimal or after $, into zeroed big-endian bytes. */
static bool store_long_number(struct slice text, uint8_t *bytes, unsigned size) {
    const bool is_hex = text.length > 1 && *text.start == '$';
    for (size_t i = is_hex; i < text.length; i++) {
        const char digit[2] = {text.start[i], 0};
        char *end = NULL;
        unsigned long carry = strtoul(digit, &end, is_hex ? 16 : 10);
        for (unsigned k = size; k-- > 0; carry >>= 8) {
            carry += bytes[k] * (is_hex ? 16UL : 10UL);
            bytes[k] = (uint8_t)carry;
        }
        if (carry || end == digit)
            return false;
    }
    return text.length;
}

DIRECTIVE(sized_data) {
    const unsigned size = motorola_of(as)->data_size;
    struct slices items = {0};
    motorola_items(as, statement, &items);
    if (!size)
        error_in(as, statement, "needs a datasize before it");
    for (size_t i = 0; size && i < items.count; i++) {
        uint8_t bytes[DATA_SIZE_MAX] = {0};
        if (!store_long_number(items.items[i], bytes, size))
            error_at(as, column_of(as, items.items[i].start),
                     "expected a decimal or hexadecimal number that fits in %u bytes", size);
        emit_bytes(&as->layout, bytes, size);
    }
    free(items.items);
}
