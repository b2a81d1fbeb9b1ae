/* SPDX-License-Identifier: MIT */
/* An ELF file in the making. Sections gather here, and are laid out at the end. */
#ifndef TRIAS_LIB_OBJECT_ELF_OUTPUT_H
#define TRIAS_LIB_OBJECT_ELF_OUTPUT_H

#include <elf.h>

#include "lib/target/cpu.h"
#include "lib/target/machine.h"

struct output_section {
    Elf32_Shdr header;
    uint16_t number;
    uint32_t symbol;     /* that stands for its start, if it has one */
    struct bytes data;   /* in the file's byte order */
    const uint8_t *lent; /* in place of `data`: `header.sh_size` bytes of the caller's */
    ARRAY(Elf32_Rela) relocations;
};

struct elf_output {
    const struct machine *machine;
    bool is_program; /* each allocated section is then also a segment */
    uint32_t entry;
    struct arena arena;
    ARRAY(struct output_section *) sections;
    struct bytes strings;
    ARRAY(Elf32_Sym) symbols;
    struct output_section *details;
};

void output_start(struct elf_output *output, const struct machine *machine, bool is_program);
struct output_section *output_add_section(struct elf_output *output, const char *name,
                                          uint32_t type, uint32_t flags);
/* Adds the section for the details, after those that hold the program's bytes. */
void output_add_details(struct elf_output *output);

/* Returns the symbol's number. Local symbols must come first. */
uint32_t output_add_symbol(struct elf_output *output, const char *name, enum binding binding,
                           uint8_t type, uint16_t section, uint32_t value);
void output_add_section_symbol(struct elf_output *output, struct output_section *section);

void output_add_number(const struct elf_output *output, struct bytes *out, unsigned size,
                       uint32_t number);

/* These two write LEB128. */
static inline void add_unsigned(struct bytes *out, uint32_t number) {
    for (; number > 0x7F; number >>= 7)
        bytes_add(out, (uint8_t)(number | 0x80));
    bytes_add(out, (uint8_t)number);
}

static inline void add_signed(struct bytes *out, int32_t number) {
    for (; number < -0x40 || number >= 0x40; number >>= 7)
        bytes_add(out, (uint8_t)(number | 0x80));
    bytes_add(out, (uint8_t)(number & 0x7F));
}

/* Writes the file, and frees `output` in any case. */
bool output_finish(struct elf_output *output, struct bytes *file, struct diagnostics *diagnostics);

#endif
