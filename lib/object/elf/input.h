/* SPDX-License-Identifier: MIT */
/* An ELF file opened through libelf, with its header, sections and symbol table checked. */
#ifndef TRIAS_LIB_OBJECT_ELF_INPUT_H
#define TRIAS_LIB_OBJECT_ELF_INPUT_H

#include <libelf.h>

#include "lib/target/cpu.h"
#include "lib/target/machine.h"

struct input_section {
    const char *name;
    Elf32_Shdr header;
    Elf_Scn *scn;
    uint8_t *data; /* `header.sh_size` bytes, unless it is SHT_NOBITS; tables in the host's order */
};

struct elf_input {
    const char *path;
    struct diagnostics *diagnostics;
    struct arena arena;
    Elf *elf;
    Elf32_Ehdr header;
    const struct registry *registry;
    const struct machine *machine;
    ARRAY(struct input_section) sections; /* by their numbers in the file */
    const struct input_section *symbols;  /* may be NULL, like the next two */
    const struct input_section *large_section_numbers;
    const struct input_section *details;
    size_t symbol_count;
    uint32_t version; /* of the details */
};

struct input_symbol {
    const char *name;
    uint32_t value, size;
    enum binding binding;
    uint8_t type;
    uint16_t special; /* SHN_UNDEF, SHN_ABS or SHN_COMMON where `section` is 0 */
    uint32_t section;
};

/* The caller closes the input whether or not this succeeds. */
bool input_open(struct elf_input *input, const struct registry *registry, const struct file *file,
                struct diagnostics *diagnostics);
void input_close(struct elf_input *input);

/* Reports that the file is damaged, and returns false. */
bool input_damaged(const struct elf_input *input, const char *what);

/* `number` is below `symbol_count`. */
bool input_symbol(const struct elf_input *input, size_t number, struct input_symbol *symbol);

static inline size_t relocation_count(const struct input_section *table) {
    return table->header.sh_size / sizeof(Elf32_Rela);
}

static inline Elf32_Rela relocation_at(const struct input_section *table, size_t number) {
    Elf32_Rela entry;
    memcpy(&entry, table->data + number * sizeof entry, sizeof entry);
    return entry;
}

/* Whether the section is part of the program. Unwinding tables and notes serve only Linux. */
bool is_loaded(const struct input_section *section);

#endif
