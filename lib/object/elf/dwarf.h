/* SPDX-License-Identifier: MIT */
/* DWARF line tables: written for other people's tools, and read from their files. */
#ifndef TRIAS_LIB_OBJECT_ELF_DWARF_H
#define TRIAS_LIB_OBJECT_ELF_DWARF_H

#include <elfutils/libdw.h>

#include "lib/base/names.h"
#include "lib/object/elf/input.h"
#include "lib/object/elf/output.h"

struct dwarf_writer {
    struct elf_output *output;
    struct output_section *info, *abbreviations, *ranges, *lines;
    struct names files;
    struct bytes file_names;

    const struct output_section *base; /* from which addresses count; NULL if they are absolute */
    bool in_sequence, is_instruction;
    uint32_t start, address, end, file, line;
    const char *path;
};

/* Adds the sections and their symbols, so it comes before the first global symbol. */
void dwarf_start(struct dwarf_writer *writer, struct elf_output *output);
/* Lines that follow one another in memory should come in that order. */
void dwarf_add_line(struct dwarf_writer *writer, const struct output_section *base,
                    uint32_t address, const struct line_record *line);
/* All the lines of an object's section. */
void dwarf_add_lines(struct dwarf_writer *writer, const struct output_section *base,
                     const struct line_table *table);
void dwarf_finish(struct dwarf_writer *writer, const char *source);

struct image_lines {
    struct image_line *items;
    size_t count, capacity;
};

/* Whether the file has debugging sections. */
bool dwarf_is_present(const struct elf_input *input);
/* Opens them for libdw, once for each input. An object is relocated by `addresses`, which has one
 * for each section, and by the symbols of `image`, which may be NULL. Gives NULL if that fails. */
Dwarf *dwarf_open(const struct elf_input *input, const uint32_t *addresses,
                  const struct image *image);

/* Appends the file's lines by address, with their origins in `arena`. For an object, `addresses`
 * gives each section one; else it is NULL. Tables that cannot be read give no lines. */
void dwarf_read_lines(const struct elf_input *input, const uint32_t *addresses, struct arena *arena,
                      struct image_lines *lines);

#endif
