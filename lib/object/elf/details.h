/* SPDX-License-Identifier: MIT */
/* The section that holds what plain ELF cannot say: a stream of LEB128 numbers. Texts, passages and
 * fields stand once, in tables at its start, and are then named by their numbers from 1. */
#ifndef TRIAS_LIB_OBJECT_ELF_DETAILS_H
#define TRIAS_LIB_OBJECT_ELF_DETAILS_H

#include "lib/base/names.h"
#include "lib/object/elf/input.h"
#include "lib/object/elf/output.h"

/* Gives each distinct run of bytes a number. */
struct numbered {
    struct name name;
    uint32_t number;
};

struct details_table {
    struct names known;
    struct bytes entries;
};

struct details_writer {
    struct arena *arena;
    struct details_table texts, passages, fields;
    struct names passages_met, fields_met, sources_met; /* by address */
    struct bytes body;
    struct source_index *last_source;
    const struct passage *last_passage;
    uint32_t last_passage_number, last_line;
};

void details_start(struct details_writer *writer, struct arena *arena);
void put_text(struct details_writer *writer, const char *text); /* may be NULL */
void put_cpu(struct details_writer *writer, const struct cpu *cpu);
void put_field(struct details_writer *writer, const struct field *field);
void put_location(struct details_writer *writer, struct location at);
/* Also keeps the text of the line, for the linker's messages. */
void put_quoted_location(struct details_writer *writer, struct location at, bool quotes);
/* Appends the whole stream, and frees the writer. */
void details_finish(struct details_writer *writer, struct bytes *out);

/* After a fault every `get` gives 0 or NULL, so `failed` need only be tested at the end. */
struct details_reader {
    struct arena *arena; /* of what is being read */
    const struct registry *registry;
    const uint8_t *next, *end;
    bool failed;
    ARRAY(const char *) texts;
    ARRAY(const struct passage *) passages;
    ARRAY(const struct field *) fields;
    uint32_t last_line;
};

void details_open(struct details_reader *reader, const struct elf_input *input,
                  struct arena *arena);
uint8_t get_byte(struct details_reader *reader);
uint32_t get_unsigned(struct details_reader *reader);
uint32_t get_up_to(struct details_reader *reader, size_t highest);
int32_t get_signed(struct details_reader *reader);
int16_t get_bank(struct details_reader *reader);
/* The length of a list, which cannot exceed the bytes that are left. */
uint32_t get_count(struct details_reader *reader);
const char *get_text(struct details_reader *reader);
const struct cpu *get_cpu(struct details_reader *reader);
const struct field *get_field(struct details_reader *reader);
struct location get_location(struct details_reader *reader);
struct location get_quoted_location(struct details_reader *reader);
/* Frees the reader. False, with an error, unless the stream was sound and is used up. */
bool details_close(struct details_reader *reader, const struct elf_input *input);

#endif
