/* SPDX-License-Identifier: MIT */
#include "lib/object/elf/output.h"

#include <libelf.h>
#include <zlib.h>

#include "lib/base/files.h"
#include "lib/object/elf/layout.h"

static uint32_t add_string(struct elf_output *output, const char *text) {
    const size_t offset = output->strings.size;
    if (offset && !*text)
        return 0;
    bytes_append(&output->strings, text, strlen(text) + 1);
    return (uint32_t)offset;
}

void output_start(struct elf_output *output, const struct machine *machine, bool is_program) {
    *output = (struct elf_output){.machine = machine, .is_program = is_program};
    output_add_symbol(output, "", BINDING_LOCAL, STT_NOTYPE, SHN_UNDEF, 0);
}

struct output_section *output_add_section(struct elf_output *output, const char *name,
                                          uint32_t type, uint32_t flags) {
    struct output_section *section = ARENA_NEW(&output->arena, struct output_section);
    section->header = (Elf32_Shdr){
        .sh_name = add_string(output, name), .sh_type = type, .sh_flags = flags, .sh_addralign = 1};
    ARRAY_PUSH(&output->sections, section);
    section->number = (uint16_t)output->sections.count;
    return section;
}

void output_add_details(struct elf_output *output) {
    output->details = output_add_section(output, DETAILS_SECTION, SHT_PROGBITS,
                                         output->is_program ? 0 : (uint32_t)SHF_EXCLUDE);
}

uint32_t output_add_symbol(struct elf_output *output, const char *name, enum binding binding,
                           uint8_t type, uint16_t section, uint32_t value) {
    static const uint8_t bindings[] = {
        [BINDING_LOCAL] = STB_LOCAL, [BINDING_GLOBAL] = STB_GLOBAL, [BINDING_WEAK] = STB_WEAK};
    ARRAY_PUSH(&output->symbols,
               (Elf32_Sym){.st_name = add_string(output, name),
                           .st_value = value,
                           .st_info = (uint8_t)ELF32_ST_INFO(bindings[binding], type),
                           .st_shndx = section});
    return (uint32_t)output->symbols.count - 1;
}

void output_add_section_symbol(struct elf_output *output, struct output_section *section) {
    section->symbol = output_add_symbol(output, "", BINDING_LOCAL, STT_SECTION, section->number, 0);
}

void output_add_number(const struct elf_output *output, struct bytes *out, unsigned size,
                       uint32_t number) {
    (output->machine->cpu->big_endian ? bytes_add_be : bytes_add_le)(out, size, number);
}

static void add_padded(struct bytes *out, const char *text) {
    bytes_append(out, text, strlen(text));
    bytes_fill(out, 0, 4 - out->size % 4);
}

static void add_note(struct elf_output *output) {
    struct output_section *note = output_add_section(output, NOTE_SECTION, SHT_NOTE, 0);
    const char *target = output->machine->name;
    note->header.sh_addralign = 4;
    output_add_number(output, &note->data, 4, sizeof NOTE_OWNER);
    output_add_number(output, &note->data, 4, 4 + (uint32_t)strlen(target) + 1);
    output_add_number(output, &note->data, 4, NOTE_TYPE_TARGET);
    add_padded(&note->data, NOTE_OWNER);
    output_add_number(output, &note->data, 4, FORMAT_VERSION);
    add_padded(&note->data, target);
}

static struct output_section *add_table(struct elf_output *output, const char *name, uint32_t type,
                                        const void *entries, size_t count, uint32_t entry_size) {
    struct output_section *table = output_add_section(output, name, type, 0);
    table->lent = entries;
    table->header.sh_size = (uint32_t)(count * entry_size);
    table->header.sh_entsize = entry_size;
    table->header.sh_addralign = 4;
    return table;
}

/* Returns the number of the string table, which serves symbols and sections alike. */
static uint16_t add_tables(struct elf_output *output) {
    const size_t count = output->sections.count;
    struct output_section *strings = output_add_section(output, ".strtab", SHT_STRTAB, 0);
    struct output_section *symbols = add_table(output, ".symtab", SHT_SYMTAB, output->symbols.items,
                                               output->symbols.count, sizeof(Elf32_Sym));
    symbols->header.sh_link = strings->number;
    for (size_t i = 0; i < output->symbols.count; i++)
        symbols->header.sh_info += ELF32_ST_BIND(output->symbols.items[i].st_info) == STB_LOCAL;
    for (size_t i = 0; i < count; i++) {
        const struct output_section *section = output->sections.items[i];
        if (!section->relocations.count)
            continue;
        const char *name = arena_printf(&output->arena, ".rela%s",
                                        (char *)output->strings.data + section->header.sh_name);
        struct output_section *table = add_table(output, name, SHT_RELA, section->relocations.items,
                                                 section->relocations.count, sizeof(Elf32_Rela));
        table->header.sh_flags = SHF_INFO_LINK;
        table->header.sh_link = symbols->number;
        table->header.sh_info = section->number;
    }
    strings->lent = output->strings.data;
    strings->header.sh_size = (uint32_t)output->strings.size;
    return strings->number;
}

/* Copies records of a type into the file, in its byte order. */
static void store(const struct elf_output *output, uint8_t *to, Elf_Type type, const void *from,
                  size_t size) {
    const Elf_Data source = {(void *)from, type, EV_CURRENT, .d_size = size};
    Elf_Data target = {to, type, EV_CURRENT, .d_size = size};
    if (size)
        elf32_xlatetof(&target, &source,
                       output->machine->cpu->big_endian ? ELFDATA2MSB : ELFDATA2LSB);
}

static uint64_t aligned(uint64_t offset, uint32_t alignment) {
    return alignment ? (offset + alignment - 1) / alignment * alignment : offset;
}

/* Gives each section its offset, and returns that of the table of sections. */
static uint64_t lay_out(struct elf_output *output, uint64_t offset) {
    for (size_t i = 0; i < output->sections.count; i++) {
        struct output_section *section = output->sections.items[i];
        if (section->data.size) {
            section->lent = section->data.data;
            section->header.sh_size = (uint32_t)section->data.size;
        }
        offset = aligned(offset, section->header.sh_addralign);
        section->header.sh_offset = (uint32_t)offset;
        offset += section->header.sh_type == SHT_NOBITS ? 0 : section->header.sh_size;
    }
    return aligned(offset, 4);
}

static void store_sections(const struct elf_output *output, const Elf32_Ehdr *file, uint8_t *to) {
    /* A count that the file's header cannot hold stands in the first section's. */
    const Elf32_Shdr first = {.sh_size = file->e_shnum ? 0 : (uint32_t)output->sections.count + 1};
    store(output, to + file->e_shoff, ELF_T_SHDR, &first, sizeof first);
    for (size_t i = 0; i < output->sections.count; i++) {
        const Elf32_Shdr *header = &output->sections.items[i]->header;
        const Elf32_Phdr segment = {
            PT_LOAD,         header->sh_offset, header->sh_addr,    header->sh_addr,
            header->sh_size, header->sh_size,   PF_R | PF_W | PF_X, 1};
        store(output, to + file->e_shoff + (i + 1) * sizeof *header, ELF_T_SHDR, header,
              sizeof *header);
        if (i < file->e_phnum)
            store(output, to + file->e_phoff + i * sizeof segment, ELF_T_PHDR, &segment,
                  sizeof segment);
        if (header->sh_type != SHT_NOBITS)
            store(output, to + header->sh_offset,
                  header->sh_type == SHT_SYMTAB ? ELF_T_SYM
                  : header->sh_type == SHT_RELA ? ELF_T_RELA
                                                : ELF_T_BYTE,
                  output->sections.items[i]->lent, header->sh_size);
    }
}

/* False if the file would be too large. libelf's elf_update writes only to a descriptor, and the
 * checksum needs the bytes; reading them back makes `trias as` a tenth slower on a large source. */
static bool write_file(struct elf_output *output, struct bytes *file) {
    const struct cpu *cpu = output->machine->cpu;
    uint16_t segments = 0;
    while (output->is_program && output->sections.items[segments]->header.sh_flags & SHF_ALLOC)
        segments++;
    const uint16_t strings = add_tables(output);
    const size_t count = output->sections.count + 1;
    const uint64_t table = lay_out(output, sizeof(Elf32_Ehdr) + segments * sizeof(Elf32_Phdr)),
                   size = table + count * sizeof(Elf32_Shdr);
    const Elf32_Ehdr header = {.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32,
                                           cpu->big_endian ? ELFDATA2MSB : ELFDATA2LSB, EV_CURRENT},
                               .e_type = output->is_program ? ET_EXEC : ET_REL,
                               .e_machine = cpu->elf_machine,
                               .e_version = EV_CURRENT,
                               .e_entry = output->entry,
                               .e_phoff = segments ? sizeof header : 0,
                               .e_shoff = (uint32_t)table,
                               .e_flags = cpu->elf_flags,
                               .e_ehsize = sizeof header,
                               .e_phentsize = segments ? sizeof(Elf32_Phdr) : 0,
                               .e_phnum = segments,
                               .e_shentsize = sizeof(Elf32_Shdr),
                               .e_shnum = count < SHN_LORESERVE ? (uint16_t)count : 0,
                               .e_shstrndx = strings};
    if (size > FILE_SIZE_MAX)
        return false;
    elf_version(EV_CURRENT);
    *file = (struct bytes){memory_dense(size + 1), size, size + 1};
    store(output, file->data, ELF_T_EHDR, &header, sizeof header);
    store_sections(output, &header, file->data);
    const Elf32_Shdr *details = &output->details->header;
    store_be(file->data + details->sh_offset + details->sh_size - CHECKSUM_SIZE, CHECKSUM_SIZE,
             (uint32_t)crc32_z(0, file->data, file->size));
    return true;
}

bool output_finish(struct elf_output *output, struct bytes *file, struct diagnostics *diagnostics) {
    add_note(output);
    bytes_fill(&output->details->data, 0, CHECKSUM_SIZE);
    bytes_free(file);
    const bool fits = write_file(output, file);
    for (size_t i = 0; i < output->sections.count; i++) {
        bytes_free(&output->sections.items[i]->data);
        free(output->sections.items[i]->relocations.items);
    }
    free(output->sections.items);
    free(output->symbols.items);
    bytes_free(&output->strings);
    arena_free(&output->arena);
    return fits ||
           diag_error(diagnostics, NOWHERE, "the ELF file is larger than the limit of %d MiB",
                      FILE_SIZE_MAX >> 20);
}
