/* SPDX-License-Identifier: MIT */
#include "lib/object/elf/details.h"
#include "lib/object/elf/layout.h"

enum { BLOCK_SIZE = 64, LINES_PER_MARK = 8 };

/* A block of a text, and the number of newlines before it. */
struct line_mark {
    uint32_t block, newlines;
};

/* Where the lines of one source file are: for each LINES_PER_MARK of them, a block not past them.
 */
struct source_index {
    struct name name;
    const char *text;
    ARRAY(struct line_mark) marks;
};

void details_start(struct details_writer *writer, struct arena *arena) {
    const struct names numbers = {.arena = arena, .record_size = sizeof(struct numbered)};
    *writer = (struct details_writer){
        .arena = arena,
        .texts.known = numbers,
        .passages.known = numbers,
        .fields.known = numbers,
        .passages_met = numbers,
        .fields_met = numbers,
        .sources_met = {.arena = arena, .record_size = sizeof(struct source_index)},
    };
}

static uint32_t entry_number(struct details_table *table, const void *entry, size_t size) {
    struct numbered *known = names_intern(&table->known, entry, size);
    if (!known->number) {
        known->number = (uint32_t)table->known.count;
        bytes_append(&table->entries, entry, size);
    }
    return known->number;
}

/* Frees the entry. */
static uint32_t built_entry_number(struct details_table *table, struct bytes *entry) {
    const uint32_t number = entry_number(table, entry->data, entry->size);
    bytes_free(entry);
    return number;
}

static uint32_t text_entry_number(struct details_writer *writer, const char *text, size_t length) {
    const size_t known = writer->texts.known.count;
    const uint32_t number = entry_number(&writer->texts, text, length);
    if (number > known)
        bytes_add(&writer->texts.entries, 0);
    return number;
}

static uint32_t text_number(struct details_writer *writer, const char *text) {
    return text ? text_entry_number(writer, text, strlen(text)) : 0;
}

void put_text(struct details_writer *writer, const char *text) {
    add_unsigned(&writer->body, text_number(writer, text));
}

void put_cpu(struct details_writer *writer, const struct cpu *cpu) {
    add_unsigned(&writer->body, cpu ? cpu->elf_machine : 0);
}

static uint32_t field_number(struct details_writer *writer, const struct field *field) {
    const int32_t numbers[] = {
        field->low,
        field->high,
        field->wrap_low,
        field->wrap_high,
        field->size,
        field->bits,
        field->shift,
        field->scale,
        field->modulo_bits,
        field->pc_offset,
        field->big_endian * FIELD_BIG_ENDIAN | field->rejects_zero * FIELD_REJECTS_ZERO |
            field->pc_relative * FIELD_PC_RELATIVE | field->wants_even * FIELD_WANTS_EVEN,
    };
    struct bytes entry = {0};
    add_unsigned(&entry, text_number(writer, field->what));
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        add_signed(&entry, numbers[i]);
    return built_entry_number(&writer->fields, &entry);
}

void put_field(struct details_writer *writer, const struct field *field) {
    struct numbered *met = names_intern(&writer->fields_met, (const char *)&field, sizeof field);
    if (!met->number)
        met->number = field_number(writer, field);
    add_unsigned(&writer->body, met->number);
}

static uint32_t passage_number(struct details_writer *writer, const struct passage *passage) {
    if (!passage)
        return 0;
    struct numbered *met =
        names_intern(&writer->passages_met, (const char *)&passage, sizeof passage);
    if (!met->number) {
        struct bytes entry = {0};
        add_unsigned(&entry, text_number(writer, passage->path));
        add_unsigned(&entry, text_number(writer, passage->macro));
        add_unsigned(&entry, passage_number(writer, passage->caller.passage));
        add_unsigned(&entry, passage->caller.line);
        add_unsigned(&entry, passage->caller.column);
        met->number = built_entry_number(&writer->passages, &entry);
    }
    return met->number;
}

void put_location(struct details_writer *writer, struct location at) {
    if (at.passage != writer->last_passage)
        writer->last_passage_number = passage_number(writer, at.passage);
    writer->last_passage = at.passage;
    add_unsigned(&writer->body, writer->last_passage_number);
    add_signed(&writer->body, (int32_t)(at.line - writer->last_line));
    add_unsigned(&writer->body, at.column);
    writer->last_line = at.line;
}

/* A fixed length lets the compiler use vector instructions. */
static uint32_t count_newlines(const char *block) {
    uint8_t count = 0;
    for (size_t i = 0; i < BLOCK_SIZE; i++)
        count = (uint8_t)(count + (block[i] == '\n'));
    return count;
}

static const struct source_index *index_of(struct details_writer *writer,
                                           const struct passage *passage) {
    const char *text = passage->text;
    if (writer->last_source && writer->last_source->text == text)
        return writer->last_source;
    struct source_index *index = writer->last_source =
        names_intern(&writer->sources_met, (const char *)&text, sizeof text);
    if (index->text)
        return index;
    index->text = text;
    for (struct line_mark mark = {0}; mark.block <= passage->size; mark.block += BLOCK_SIZE) {
        const uint32_t newlines = mark.newlines + (passage->size - mark.block < BLOCK_SIZE
                                                       ? BLOCK_SIZE
                                                       : count_newlines(text + mark.block));
        while (index->marks.count * LINES_PER_MARK <= newlines)
            ARRAY_PUSH(&index->marks, mark);
        mark.newlines = newlines;
    }
    arena_adopt(writer->arena, index->marks.items);
    return index;
}

/* NULL if the text has no such line. */
static const char *find_line(struct details_writer *writer, struct location at) {
    const struct source_index *index = index_of(writer, at.passage);
    const char *end = index->text + at.passage->size;
    if ((at.line - 1) / LINES_PER_MARK >= index->marks.count)
        return NULL;
    const struct line_mark mark = index->marks.items[(at.line - 1) / LINES_PER_MARK];
    const char *line = index->text + mark.block;
    for (uint32_t left = at.line - 1 - mark.newlines; left; left--, line++)
        if (!(line = memchr(line, '\n', (size_t)(end - line))))
            return NULL;
    return line;
}

static uint32_t quotation_number(struct details_writer *writer, struct location at) {
    enum { LENGTH_MAX = 1024 };
    if (!at.passage || at.passage->expanded || !at.passage->text)
        return at.passage ? text_number(writer, at.passage->expanded) : 0;
    const char *line = find_line(writer, at);
    if (!line)
        return 0;
    const size_t left = at.passage->size - (size_t)(line - at.passage->text);
    const size_t most = left < LENGTH_MAX ? left : LENGTH_MAX;
    const char *end = memchr(line, '\n', most);
    return text_entry_number(writer, line, strnlen(line, end ? (size_t)(end - line) : most));
}

void put_quoted_location(struct details_writer *writer, struct location at, bool quotes) {
    put_location(writer, at);
    add_unsigned(&writer->body, quotes ? quotation_number(writer, at) : 0);
}

static void finish_table(struct details_table *table, struct bytes *out) {
    add_unsigned(out, (uint32_t)table->known.count);
    bytes_append(out, table->entries.data, table->entries.size);
    bytes_free(&table->entries);
    names_free(&table->known);
}

void details_finish(struct details_writer *writer, struct bytes *out) {
    finish_table(&writer->texts, out);
    finish_table(&writer->passages, out);
    finish_table(&writer->fields, out);
    bytes_append(out, writer->body.data, writer->body.size);
    bytes_free(&writer->body);
    names_free(&writer->passages_met);
    names_free(&writer->fields_met);
    names_free(&writer->sources_met);
}
