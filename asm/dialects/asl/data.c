/* SPDX-License-Identifier: MIT */
/* Data, reserved space, included files and character sets. */
#include <math.h>

#include "asm/dialects/asl/asl.h"
#include "asm/input/sources.h"

enum { CHARSET_SIZE = 256 };

struct unit {
    uint8_t size;
    bool takes_integers, takes_floats;
};

/* A size of 0 after an error. */
static struct unit unit_of(struct assembler *as, const struct statement *statement) {
    static const char letters[] = "bwlqcsdx";
    static const uint8_t sizes[] = {1, 2, 4, 8, 2, 4, 8, 12};
    const uint8_t size = (uint8_t)statement->directive->detail;
    if (size)
        return (struct unit){size, size <= 8, size > 1};
    if (statement->size && statement->size <= SIZE_LONG)
        return (struct unit){sizes[statement->size - SIZE_BYTE], true, false};
    const char letter = (char)(statement->suffix.length ? *statement->suffix.start | 0x20 : 'w');
    const char *known = statement->suffix.length > 1 ? NULL : strchr(letters, letter);
    if (known)
        return (struct unit){sizes[known - letters], known < letters + 4, known >= letters + 4};
    error_at(as, column_of(as, statement->suffix.start),
             "the size of data is .b, .w, .l or .q, or for floats .c, .s, .d or .x");
    return (struct unit){0};
}

static void emit_integer(struct assembler *as, struct value value, unsigned size, unsigned column) {
    if (size == 8) {
        emit_list(as, &(struct node){NODE_VALUE, .column = (uint16_t)column, .value = value}, 8);
        return;
    }
    if (emit_if_plain(&as->layout, data_field(&as->layout, size), value))
        return;
    const bool ok = value_is_narrow(value) || value_narrow(as, &value, column);
    emit_value(&as->layout, ok ? value : value_number(0), size, 1, column);
}

static void emit_half(struct assembler *as, double real, unsigned column) {
    int exponent = 0;
    frexp(real, &exponent);
    exponent = real == 0 || exponent < -13 ? -13 : exponent;
    const double bits = (exponent + 13) * 1024.0 + rint(ldexp(fabs(real), 11 - exponent));
    const bool fits =
        bits < 0x7C00 || error_at(as, column, "%g is too large for half precision", real);
    if (real != 0 && bits == 0)
        warn_at(as, WARNING_WRAP, column, "%g is too small for half precision, and becomes 0",
                real);
    emit_integer(as, value_number(fits ? (int)bits | (signbit(real) ? 0x8000 : 0) : 0), 2, column);
}

static void emit_real(struct assembler *as, double real, unsigned size, unsigned column) {
    if (size == 2) {
        emit_half(as, real, column);
        return;
    }
    const uint64_t before = as->layout.output_size;
    emit_float(as, real, size, column);
    /* Intel's extended format is Motorola's without the two bytes of zeros. */
    struct section *section = as->layout.section;
    if (size == 10 && as->layout.output_size == before + 12) {
        section->size -= 2;
        section->contents.size -= 2;
        memcpy(section->contents.data + section->size - 2, section->contents.data + section->size,
               2);
    }
}

static void emit_number(struct assembler *as, struct value value, struct unit unit,
                        unsigned column) {
    if (unit.takes_floats && value_is_float(value))
        emit_real(as, value.base->real, unit.size, column);
    else if (unit.takes_integers)
        emit_integer(as, value, unit.size, column);
    else
        emit_real(as, asl_require(as, &value, column) ? asl_real_of(value) : 0, unit.size, column);
}

/* Each character takes a unit, unless they are in single quotes and all fit into one. */
static void emit_characters(struct assembler *as, struct slice text, struct unit unit,
                            unsigned column) {
    uint8_t *space = unit.size == 1 ? emit_space(&as->layout, text.length) : NULL;
    for (size_t i = 0; i < text.length && !as->report.stopped; i++) {
        const uint8_t byte = as->values.charset[(uint8_t)text.start[i]];
        if (space)
            space[i] = byte;
        else if (unit.size > 1)
            emit_number(as, value_number(byte), unit, column);
    }
}

/* For a sum that asl_finish_string_sum has left a number. */
static size_t added_string_length(const struct node *node) {
    if (node->kind == NODE_INFIX) {
        const size_t left = node->sign == SIGN_PLUS ? added_string_length(node->left) : 0;
        return left || node->sign != SIGN_PLUS ? left : added_string_length(node->right);
    }
    const struct value *value = node->kind == NODE_VALUE ? &node->value
                                : node->kind == NODE_NAME && lexeme_is_defined(node->lexeme)
                                    ? &node->lexeme->symbol->value
                                    : NULL;
    return node->kind == NODE_STRING          ? node->text.length
           : value && value_is_string(*value) ? value->base->length
                                              : 0;
}

static void emit_sum(struct assembler *as, const struct node *node, struct value value,
                     struct unit unit) {
    const size_t length = value.base ? 0 : added_string_length(node);
    if (length && length < 8 && value.offset >> 8 * length)
        warn_at(as, WARNING_AS_FAULT, node->column,
                "this sum outgrows its string, and AS itself makes a unit of each of its bytes; "
                "join the parts with '|'");
    for (size_t left = length < 8 ? length : 8; left > 1; left--)
        emit_number(as, value_number(value.offset >> 8 * (left - 1) & 0xFF), unit, node->column);
    emit_number(as, length > 1 ? value_number(value.offset & 0xFF) : value, unit, node->column);
}

static void emit_item(struct assembler *as, const struct node *node, struct unit unit);

static bool only_reserves(const struct node *node) {
    while (node->kind == NODE_BRACKETS ? !node->left->next
                                       : node->kind == NODE_INFIX && node->sign == ASL_SIGN_REPEAT)
        node = node->kind == NODE_BRACKETS ? node->left : node->right;
    return node->kind == NODE_EMPTY && node->mark == '?';
}

/* The item is evaluated once, and its bytes are copied. */
static void emit_repeated(struct assembler *as, const struct node *node, struct unit unit) {
    int64_t count = 0;
    if (!asl_range(as, node->left, "repeat count", 0, SECTION_SIZE_MAX, &count) || !count)
        return;
    const struct section *section = as->layout.section;
    const int64_t start = asl_here(as);
    const size_t reserved = section->reserved.count, fixups = section->fixups.count;
    const struct node *items = node->right->kind == NODE_BRACKETS ? node->right->left : node->right;
    for (const struct node *item = items; item; item = item->next)
        emit_item(as, item, unit);
    const size_t size = (size_t)(asl_here(as) - start), more = size * (size_t)(count - 1);
    if (only_reserves(items) || section->reserved.count > reserved ||
        asl_state(as)->structs.count) {
        asl_reserve(as, (int64_t)(more < UINT32_MAX ? more : UINT32_MAX));
        return;
    }
    /* A value that waits for a register's name gets no further pass that would fill the copies. */
    if (section->fixups.count > fixups && !asl_state(as)->assumed.count)
        error_at(as, node->column, "a repeated value must be defined above this line");
    uint8_t *copies = emit_space(&as->layout, more);
    for (size_t i = 0; copies && i < more; i++)
        copies[i] = (copies - size)[i];
}

static void emit_item(struct assembler *as, const struct node *node, struct unit unit) {
    struct value value = node->value;
    if (node->kind == NODE_STRING) {
        emit_characters(as, node->text, unit, node->column);
    } else if (node->kind == NODE_INFIX && node->sign == ASL_SIGN_REPEAT) {
        emit_repeated(as, node, unit);
    } else if (node->kind == NODE_EMPTY && node->mark == '?') {
        asl_reserve(as, unit.size);
    } else if (node->kind != NODE_VALUE && !evaluate_any(as, node, &value)) {
        emit_number(as, value_number(0), unit, node->column);
    } else if (!value_is_string(value)) {
        emit_sum(as, node, value, unit);
    } else if (value.base->bits != ASL_CHARACTERS || value.base->length > unit.size) {
        emit_characters(as, asl_text_of(value), unit, node->column);
    } else if (asl_to_integer(as, &value, node->column)) {
        emit_number(as, value, unit, node->column);
    }
}

/* Pads for a word if that is on, and defines the label. The size is 0 after an error. */
static struct unit begin_data(struct assembler *as, const struct statement *statement,
                              bool reserves) {
    const struct unit unit = unit_of(as, statement);
    struct asl_state *state = asl_state(as);
    const bool pads = unit.size > 1 && as->layout.rules.aligns_words && asl_here(as) & 1;
    if (pads && state->structs.count) {
        /* AS leaves the field's own symbol behind, and moves only those of the instances. */
        statement_label(as, statement);
        if (statement->label.length && state->fields.count) {
            ARRAY_LAST(&state->fields).offset++;
            warn_at(as, WARNING_ODD_LABEL, column_of(as, statement->label.start),
                    "'%.*s' stays at an odd offset, but its words move to the next even one",
                    SLICE_ARGS(statement->label));
        }
        asl_reserve(as, 1);
        return unit;
    }
    if (pads) {
        const struct slice items = statement_text(as, statement);
        section_align_data(&as->layout, statement->label.length);
        if ((reserves || (items.length && slice_end(items)[-1] == '?')) &&
            as->layout.section->contents.size) {
            as->layout.section->size--;
            as->layout.section->contents.size--;
            asl_reserve(as, 1);
        }
    }
    if (statement->label.length)
        statement_label(as, statement);
    return unit;
}

DIRECTIVE(asl_data) {
    const struct unit unit = begin_data(as, statement, false);
    struct asl_state *state = asl_state(as);
    state->list_address = asl_here(as);
    state->is_in_list = true;
    const struct field *field =
        unit.takes_integers && unit.size <= 4 ? data_field(&as->layout, unit.size) : NULL;
    for (const struct node *node = unit.size ? asl_parse_items(as, statement) : NULL;
         node && !as->report.stopped; node = node->next)
        if (!field || node->kind != NODE_VALUE || !emit_if_plain(&as->layout, field, node->value))
            emit_item(as, node, unit);
    state->is_in_list = false;
    /* In a union, the next line starts afresh. */
    if (state->structs.count)
        asl_reserve(as, 0);
}

/* A count of 0 aligns to the unit. */
DIRECTIVE(asl_reserve) {
    const struct unit unit = begin_data(as, statement, true);
    int64_t count = 0;
    if (unit.size && asl_operand(as, statement, "count", INT32_MIN, UINT32_MAX, &count)) {
        if (count < 0)
            asl_org(as, asl_here(as) + count * unit.size, column_of(as, statement->operands.start));
        else
            asl_reserve(as, count ? count * unit.size : asl_padding(as, unit.size));
    }
}

DIRECTIVE(asl_nibbles) {
    for (const struct node *node = parse_items(as, statement, "value"); node;) {
        int64_t pair[2] = {0};
        for (size_t i = 0; i < COUNT_OF(pair) && node; i++, node = node->next)
            asl_range(as, node, "nibble", -8, 15, &pair[i]);
        emit_integer(as, value_number((pair[0] & 15) | (pair[1] & 15) << 4), 1, 0);
    }
}

static DIRECTIVE(include_source) {
    struct slice rest = statement->operands, name = {0};
    if (!take_file_name(as, statement, &rest, &name))
        return;
    const unsigned column = column_of(as, name.start);
    const char *written = arena_copy(as->arena, name.start, name.length), *path = NULL;
    if (!*path_extension(written))
        path = source_find(&as->input, slice_of(arena_printf(as->arena, "%s.inc", written)), column,
                           false);
    if (path)
        source_include(&as->input, path, column);
    else
        directive_include(as, statement);
}

static void use_code_page(struct assembler *as, uint8_t *page) {
    as->values.charset = asl_state(as)->setup.code_page = page;
}

static void reset_charset(uint8_t *page) {
    for (unsigned i = 0; i < CHARSET_SIZE; i++)
        page[i] = (uint8_t)i;
}

static uint8_t **code_page_named(struct assembler *as, struct slice name) {
    return &asl_meaning(as, lexeme_intern(&as->symbols, name))->code_page;
}

void asl_begin_code_pages(struct assembler *as) {
    uint8_t *page = arena_alloc(as->arena, CHARSET_SIZE);
    reset_charset(page);
    *code_page_named(as, slice_of("STANDARD")) = page;
    use_code_page(as, page);
}

static DIRECTIVE(code_page) {
    const struct slices *items = asl_items(as, statement);
    if (items->count < 1 || items->count > 2) {
        error_in(as, statement, "takes a name, and perhaps that of a page to copy");
        return;
    }
    asl_check_name(as, items->items[0]);
    const uint8_t *model =
        items->count == 2 ? *code_page_named(as, items->items[1]) : as->values.charset;
    if (!model) {
        error_at(as, column_of(as, items->items[1].start), "there is no code page of this name");
        return;
    }
    uint8_t **page = code_page_named(as, items->items[0]);
    if (!*page)
        *page = (uint8_t *)arena_copy(as->arena, model, CHARSET_SIZE);
    use_code_page(as, *page);
}

static void read_charset(struct assembler *as, const struct node *operand, uint8_t *page) {
    struct value name;
    if (!asl_constant(as, operand, &name) ||
        (!value_is_string(name) && !error_at(as, operand->column, "expected the name of a file")))
        return;
    const char *path = source_find(&as->input, asl_text_of(name), operand->column, true);
    const struct file *file = path ? source_read(&as->input, path, operand->column) : NULL;
    if (file && file->size < CHARSET_SIZE)
        error_at(as, operand->column, "a character set needs a file of 256 bytes");
    else if (file)
        memcpy(page, file->data, CHARSET_SIZE);
}

/* Nothing, FILE, CHARACTER,CODE, CHARACTER,STRING or FIRST,LAST,CODE. */
static DIRECTIVE(charset) {
    uint8_t *page = asl_state(as)->setup.code_page;
    struct node *operands[3] = {0};
    int64_t first = 0, last = 0, code = 0;
    struct value second;
    if (!parse_operands(as, statement, 0, 3, operands))
        return;
    if (!operands[0]) {
        reset_charset(page);
        return;
    }
    if (!operands[1]) {
        read_charset(as, operands[0], page);
        return;
    }
    if (!asl_range(as, operands[0], "character", 0, UINT8_MAX, &first) ||
        !asl_constant(as, operands[1], &second))
        return;
    if (!operands[2] && value_is_string(second)) {
        if (second.base->length > (size_t)(CHARSET_SIZE - first))
            error_at(as, operands[1]->column, "this string runs past character 255");
        else
            memcpy(page + first, second.base->text, second.base->length);
        return;
    }
    last = first;
    if ((!operands[2] || asl_range(as, operands[1], "last character", first, UINT8_MAX, &last)) &&
        asl_range(as, operands[operands[2] ? 2 : 1], "code", INT8_MIN, UINT8_MAX, &code))
        for (int64_t i = first; i <= last; i++)
            page[i] = (uint8_t)(code + i - first);
}

const struct directive asl_data_directives[] = {
    {"include", directive_include_source, 0, 0, 0, 0},
    {"binclude", directive_include_binary, 0, 0, 0, 0},
    {"charset", directive_charset, 0, 0, 0, 0},
    {"codepage", directive_code_page, 0, 0, 0, 0},
    {0},
};
