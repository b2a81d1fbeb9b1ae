/* SPDX-License-Identifier: MIT */
/* A listing as text. A row starts as blanks, into which its fields are put; printf would take most
 * of the time. Each `put` returns where the next field starts. */
#include "asm/report/entries.h"

enum { LINE_WIDTH = 6, BYTES_WIDTH = 25, CYCLES_WIDTH = 7, NAME_WIDTH = 32, FIELDS_WIDTH_MAX = 96 };
enum { ROW_BYTES = 8, DATA_ROWS_MAX = 8, PIECE_SIZE = 64 << 10 };

struct writer {
    struct bytes *out;
    FILE *stream; /* that takes the text piece by piece, or NULL */
    struct evaluation evaluation;
    int digits;
};

static void pass_on(const struct writer *writer, size_t size) {
    struct bytes *out = writer->out;
    fwrite(out->data, 1, size, writer->stream);
    memmove(out->data, out->data + size, out->size - size);
    out->size -= size;
}

static inline char *begin_row(const struct writer *writer, size_t text_length) {
    struct bytes *out = writer->out;
    if (out->size >= PIECE_SIZE && writer->stream)
        pass_on(writer, PIECE_SIZE);
    char *row = (char *)bytes_extend(out, FIELDS_WIDTH_MAX + text_length);
    memset(row, ' ', FIELDS_WIDTH_MAX / 2);
    memset(row + FIELDS_WIDTH_MAX / 2, ' ', FIELDS_WIDTH_MAX / 2);
    return row;
}

static inline void end_row(const struct writer *writer, char *end) {
    while (memcmp(end - 4, "    ", 4) == 0)
        end -= 4;
    while (end[-1] == ' ')
        end--;
    *end = '\n';
    writer->out->size = (size_t)(end + 1 - (char *)writer->out->data);
}

static inline char *put_text(char *at, const char *text, size_t length) {
    return (char *)memcpy(at, text, length) + length;
}

/* It ends after `width` places, or after its digits if they are more. */
static inline char *put_decimal(char *at, uint32_t number, int width) {
    int count = 1;
    if (number < 100000 && width >= 5)
        count = width;
    else
        for (uint32_t rest = number; rest >= 10; rest /= 10)
            count++;
    char *const end = at + (count > width ? count : width);
    at = end;
    do
        *--at = (char)('0' + number % 10);
    while (number /= 10);
    return end;
}

static inline char *put_byte(char *at, uint8_t byte) {
    at[0] = "0123456789ABCDEF"[byte >> 4];
    at[1] = "0123456789ABCDEF"[byte & 15];
    return at + 2;
}

static inline char *put_hexadecimal(char *at, uint32_t number, int digits) {
    if (digits & 1)
        *at++ = "0123456789ABCDEF"[number >> 4 * --digits & 15];
    for (; digits; digits -= 2)
        at = put_byte(at, (uint8_t)(number >> 4 * (digits - 2)));
    return at;
}

/* Without a link, an address is an offset in its section, and is marked with an apostrophe. */
static inline char *put_value(struct writer *writer, char *at, struct value value, bool is_equate) {
    char *const end = at + writer->digits + 4;
    value = value.base ? value_resolve(&writer->evaluation, value) : value;
    if (value.base && value.base->op != OP_SECTION) {
        *at = '?';
        return end;
    }
    const bool is_short = writer->digits == 4 && value.offset >= INT16_MIN && value.offset < 0;
    const uint32_t number = (uint32_t)value.offset & (is_short ? UINT16_MAX : UINT32_MAX);
    int digits = writer->digits;
    while (digits < 8 && number >> 4 * digits)
        digits++;
    *at = '=';
    at = put_hexadecimal(at + is_equate, number, digits);
    if (value.base)
        *at++ = '\'';
    return at > end ? at : end;
}

static inline char *put_bytes(char *at, const uint8_t *bytes, uint32_t count, unsigned group) {
    char *const end = at + BYTES_WIDTH;
    for (uint32_t i = 0; i < count; i++)
        at = put_byte(at, bytes[i]) + !((i + 1) & (group - 1));
    return at < end ? end : at + 1;
}

/* A branch has "taken/not taken"; a time that depends on data has "least-most". */
static char *put_cycles(char *at, struct timing timing) {
    if (!timing.is_known)
        return at + CYCLES_WIDTH;
    if (timing.least == timing.most)
        return put_decimal(at, timing.least, CYCLES_WIDTH);
    const bool starts_least = !timing.is_conditional || timing.taken_is_least;
    char text[sizeof "65535/65535"],
        *end = put_decimal(text, starts_least ? timing.least : timing.most, 0);
    *end++ = timing.is_conditional ? '/' : '-';
    const size_t length =
        (size_t)(put_decimal(end, starts_least ? timing.most : timing.least, 0) - text);
    return put_text(at + (length < CYCLES_WIDTH ? CYCLES_WIDTH - length : 0), text, length);
}

static void write_further_bytes(struct writer *writer, const struct entry *entry, uint32_t done,
                                unsigned group) {
    for (unsigned row = 1; done < entry->size; row++, done += ROW_BYTES) {
        const uint32_t left = entry->size - done;
        char *at = put_value(writer, begin_row(writer, 0) + LINE_WIDTH + 2,
                             value_plus(entry_value(entry), (int32_t)done), false);
        if (row == DATA_ROWS_MAX) {
            end_row(writer, at + snprintf(at, FIELDS_WIDTH_MAX / 2, "(%u more bytes)", left));
            return;
        }
        end_row(writer, put_bytes(at, entry_bytes(entry) + done,
                                  left < ROW_BYTES ? left : ROW_BYTES, group));
    }
}

static void write_entry(struct writer *writer, const struct object *object,
                        const struct entry *entry) {
    const struct cpu *cpu = entry_cpu(entry, object);
    const uint8_t *bytes = entry_bytes(entry);
    const uint32_t size = bytes ? entry->size : 0;
    const uint32_t first = entry->is_instruction ? ENCODING_SIZE_MAX : ROW_BYTES;
    char *at = put_decimal(begin_row(writer, entry->length), entry->line, LINE_WIDTH);
    *at = entry->is_expansion ? '+' : ' ';
    at = entry->kind == ENTRY_TEXT
             ? at + 2 + writer->digits + 4
             : put_value(writer, at + 2, entry_value(entry), entry->kind == ENTRY_EQUATE);
    at = put_bytes(at, bytes, size < first ? size : first, cpu->alignment);
    at = entry->is_instruction ? put_cycles(at, entry_timing(entry, cpu)) : at + CYCLES_WIDTH;
    end_row(writer, put_text(at + 2, entry->text, entry->length));
    if (size > first)
        write_further_bytes(writer, entry, first, cpu->alignment);
}

/* The start of a name in small letters spares most comparisons a look at the name itself. */
struct sorted_symbol {
    uint64_t start[2];
    const struct symbol *symbol;
};

static struct sorted_symbol sorted_symbol(const struct symbol *symbol) {
    struct sorted_symbol sorted = {.symbol = symbol};
    for (unsigned i = 0; i < sizeof sorted.start && symbol->name[i]; i++) {
        const uint8_t byte = (uint8_t)symbol->name[i];
        sorted.start[i / 8] |= (uint64_t)(is_letter((char)byte) ? byte | 0x20 : byte)
                               << (56 - i % 8 * 8);
    }
    return sorted;
}

static int compare_names(const void *a, const void *b) {
    const struct sorted_symbol *left = a, *right = b;
    const unsigned part = left->start[0] == right->start[0];
    if (left->start[part] != right->start[part])
        return left->start[part] < right->start[part] ? -1 : 1;
    const int order = strcasecmp(left->symbol->name, right->symbol->name);
    return order ? order : strcmp(left->symbol->name, right->symbol->name);
}

static void write_symbol(struct writer *writer, const struct symbol *symbol) {
    const char *path = symbol->at.passage->path;
    const size_t length = strlen(symbol->name), path_length = strlen(path);
    char *at = begin_row(writer, length + path_length);
    memset(at + length, ' ', FIELDS_WIDTH_MAX);
    put_text(at + 2, symbol->name, length);
    at = put_value(writer, at + 2 + (length > NAME_WIDTH ? length : NAME_WIDTH) + 1,
                   symbol_value(symbol), false);
    if (symbol->binding != BINDING_LOCAL)
        put_text(at, "global", strlen("global"));
    at = put_text(at + strlen("global "), path, path_length);
    *at = ':';
    end_row(writer, put_decimal(at + 1, symbol->at.line, 0));
}

static void write_symbols(struct writer *writer, const struct object *object) {
    ARRAY(struct sorted_symbol) sorted = {0};
    for (size_t i = 0; i < object->symbols.count; i++) {
        const struct symbol *symbol = object->symbols.items[i];
        if (symbol->at.passage && !symbol_is_anonymous(symbol) &&
            (symbol->defined || symbol->binding != BINDING_LOCAL))
            ARRAY_PUSH(&sorted, sorted_symbol(symbol));
    }
    ARRAY_SORT(&sorted, compare_names);
    bytes_printf(writer->out, "\nSymbols of %s\n", object->path);
    for (size_t i = 0; i < sorted.count; i++)
        write_symbol(writer, sorted.items[i].symbol);
    free(sorted.items);
}

static void write_source(const struct listed_source *source, struct bytes *out, FILE *stream) {
    struct diagnostics already_reported = {0};
    struct object *object = source->object;
    struct writer writer = {out,
                            stream,
                            {.arena = &object->arena, .diagnostics = &already_reported},
                            object->machine->cpu->address_bits / 4};
    entries_fill_in_fixups(source, &writer.evaluation);
    bytes_printf(out, "%6s  %-*s%-25s%7s  %s\n", "Line", writer.digits + 4, "Address", "Bytes",
                 "Cycles", "Source");
    const char *path = NULL;
    for (size_t i = 0; i < source->count; i++) {
        const struct entry *entry = entry_at(source, i);
        if (entry->is_hidden)
            continue;
        if (!entry->is_expansion && entry->passage->path != path) {
            path = entry->passage->path;
            bytes_printf(out, "%s:\n", path);
        }
        write_entry(&writer, object, entry);
    }
    write_symbols(&writer, object);
    if (stream)
        pass_on(&writer, out->size);
    diag_free(&already_reported);
}

static void write_sources(const struct listing *listing, struct bytes *out, FILE *stream) {
    for (size_t i = 0; i < listing->count; i++) {
        if (i)
            bytes_add(out, '\n');
        write_source(listing->items[i], out, stream);
    }
}

void listing_write(const struct listing *listing, struct bytes *out) {
    write_sources(listing, out, NULL);
}

void listing_print(const void *listing, FILE *stream) {
    struct bytes piece = {0};
    write_sources(listing, &piece, stream);
    bytes_free(&piece);
}
