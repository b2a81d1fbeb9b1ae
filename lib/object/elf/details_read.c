/* SPDX-License-Identifier: MIT */
#include "lib/object/elf/details.h"
#include "lib/object/elf/layout.h"

static uint32_t fail(struct details_reader *reader) {
    reader->failed = true;
    reader->next = reader->end;
    return 0;
}

static uint32_t get_number(struct details_reader *reader, bool is_signed) {
    uint32_t number = 0;
    for (unsigned shift = 0; shift < 32 && reader->next < reader->end && !reader->failed;
         shift += 7) {
        const uint8_t byte = *reader->next++;
        number |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return is_signed && shift + 7 < 32 ? (uint32_t)sign_extend(number, shift + 7) : number;
    }
    return fail(reader);
}

uint8_t get_byte(struct details_reader *reader) {
    return reader->next < reader->end ? *reader->next++ : (uint8_t)fail(reader);
}

uint32_t get_unsigned(struct details_reader *reader) {
    return get_number(reader, false);
}

int32_t get_signed(struct details_reader *reader) {
    return (int32_t)get_number(reader, true);
}

uint32_t get_up_to(struct details_reader *reader, size_t highest) {
    const uint32_t number = get_unsigned(reader);
    return number <= highest ? number : fail(reader);
}

static int32_t get_between(struct details_reader *reader, int32_t low, int32_t high) {
    const int32_t number = get_signed(reader);
    return number >= low && number <= high ? number : (int32_t)fail(reader);
}

int16_t get_bank(struct details_reader *reader) {
    return (int16_t)get_between(reader, BANK_ALL, INT16_MAX);
}

uint32_t get_count(struct details_reader *reader) {
    return get_up_to(reader, (size_t)(reader->end - reader->next));
}

const char *get_text(struct details_reader *reader) {
    return reader->texts.items[get_up_to(reader, reader->texts.count - 1)];
}

static const struct passage *get_passage(struct details_reader *reader) {
    return reader->passages.items[get_up_to(reader, reader->passages.count - 1)];
}

const struct field *get_field(struct details_reader *reader) {
    const struct field *field = reader->fields.items[get_up_to(reader, reader->fields.count - 1)];
    reader->failed |= !field;
    return field;
}

const struct cpu *get_cpu(struct details_reader *reader) {
    const uint32_t number = get_unsigned(reader);
    const struct cpu *const *cpu = reader->registry->cpus;
    while (*cpu && (*cpu)->elf_machine != number)
        cpu++;
    reader->failed |= number && !*cpu;
    return *cpu;
}

struct location get_location(struct details_reader *reader) {
    struct location at = {.passage = get_passage(reader)};
    at.line = reader->last_line += (uint32_t)get_signed(reader);
    at.column = get_unsigned(reader);
    return at;
}

struct location get_quoted_location(struct details_reader *reader) {
    struct location at = get_location(reader);
    const char *line = get_text(reader);
    if (line && at.passage) {
        struct passage *quoting = ARENA_NEW(reader->arena, struct passage);
        *quoting = *at.passage;
        quoting->expanded = line;
        at.passage = quoting;
    }
    return at;
}

static void read_text(struct details_reader *reader) {
    const size_t left = (size_t)(reader->end - reader->next);
    const size_t length = strnlen((const char *)reader->next, left);
    if (length == left) {
        fail(reader);
        return;
    }
    ARRAY_PUSH(&reader->texts, arena_copy(reader->arena, reader->next, length));
    reader->next += length + 1;
}

/* A caller stands before those that it calls, so a chain cannot be a circle. */
static void read_origin(struct details_reader *reader) {
    struct passage *passage = ARENA_NEW(reader->arena, struct passage);
    passage->path = get_text(reader);
    passage->macro = get_text(reader);
    passage->caller.passage = get_passage(reader);
    passage->caller.line = get_unsigned(reader);
    passage->caller.column = get_unsigned(reader);
    reader->failed |= !passage->path;
    ARRAY_PUSH(&reader->passages, passage);
}

static void read_field(struct details_reader *reader) {
    struct field *field = ARENA_NEW(reader->arena, struct field);
    field->what = get_text(reader);
    field->low = get_signed(reader);
    field->high = get_signed(reader);
    field->wrap_low = get_signed(reader);
    field->wrap_high = get_signed(reader);
    field->size = (uint8_t)get_between(reader, 1, 4);
    field->bits = (uint8_t)get_between(reader, 1, 8 * field->size);
    field->shift = (uint8_t)get_between(reader, 0, 8 * field->size - field->bits);
    field->scale = (uint8_t)get_between(reader, 0, 30);
    field->modulo_bits = (uint8_t)get_between(reader, 0, 31);
    field->pc_offset = (int8_t)get_between(reader, INT8_MIN, INT8_MAX);
    const int32_t flags = get_signed(reader);
    field->big_endian = flags & FIELD_BIG_ENDIAN;
    field->rejects_zero = flags & FIELD_REJECTS_ZERO;
    field->wants_even = flags & FIELD_WANTS_EVEN;
    field->pc_relative = flags & FIELD_PC_RELATIVE;
    reader->failed |= !field->what;
    ARRAY_PUSH(&reader->fields, field);
}

static void read_table(struct details_reader *reader, void (*read_entry)(struct details_reader *)) {
    for (uint32_t count = get_count(reader); count && !reader->failed; count--)
        read_entry(reader);
}

void details_open(struct details_reader *reader, const struct elf_input *input,
                  struct arena *arena) {
    const struct input_section *section = input->details;
    *reader = (struct details_reader){
        .registry = input->registry,
        .arena = arena,
        .next = section->data,
        .end = section->data + section->header.sh_size - CHECKSUM_SIZE,
    };
    ARRAY_PUSH(&reader->texts, NULL);
    ARRAY_PUSH(&reader->passages, NULL);
    ARRAY_PUSH(&reader->fields, NULL);
    read_table(reader, read_text);
    read_table(reader, read_origin);
    read_table(reader, read_field);
}

bool details_close(struct details_reader *reader, const struct elf_input *input) {
    free(reader->texts.items);
    free(reader->passages.items);
    free(reader->fields.items);
    return (!reader->failed && reader->next == reader->end) ||
           input_damaged(input, "the section " DETAILS_SECTION " does not agree with the rest");
}
