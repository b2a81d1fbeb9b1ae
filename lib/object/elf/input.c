/* SPDX-License-Identifier: MIT */
#include "lib/object/elf/input.h"

#include <gelf.h>
#include <zlib.h>

#include "lib/object/elf/elf.h"
#include "lib/object/elf/layout.h"
#include "lib/object/formats/formats.h"

bool elf_recognises(const struct file *file) {
    return file->size >= SELFMAG && memcmp(file->data, ELFMAG, SELFMAG) == 0;
}

bool input_damaged(const struct elf_input *input, const char *what) {
    return diag_file_error(input->diagnostics, input->path,
                           "this ELF file is damaged or cut short: %s", what);
}

static bool read_header(struct elf_input *input, const struct file *file) {
    elf_version(EV_CURRENT);
    /* libelf converts in place, and debugging sections get relocated, so this is a copy. */
    input->elf = elf_memory(arena_copy(&input->arena, file->data, file->size), file->size);
    GElf_Ehdr header;
    if (!input->elf || !gelf_getehdr(input->elf, &header))
        return input_damaged(input, "its header cannot be read");
    for (const struct cpu *const *cpu = input->registry->cpus; *cpu; cpu++)
        if ((*cpu)->elf_machine == header.e_machine && header.e_ident[EI_CLASS] == ELFCLASS32 &&
            (*cpu)->big_endian == (header.e_ident[EI_DATA] == ELFDATA2MSB))
            input->machine = machine_bare(input->registry, *cpu);
    if (!input->machine)
        return diag_file_error(input->diagnostics, file->path,
                               "this ELF file is for another CPU (machine number %u)",
                               header.e_machine);
    input->header = *elf32_getehdr(input->elf);
    return true;
}

static bool read_section(struct elf_input *input, size_t number, size_t names) {
    struct input_section section = {.scn = elf_getscn(input->elf, number)};
    const Elf32_Shdr *header = elf32_getshdr(section.scn);
    if (!header)
        return false;
    section.header = *header;
    section.name = elf_strptr(input->elf, names, header->sh_name);
    if (header->sh_type != SHT_NOBITS && header->sh_size) {
        const bool is_table = header->sh_type == SHT_SYMTAB || header->sh_type == SHT_RELA ||
                              header->sh_type == SHT_SYMTAB_SHNDX;
        const Elf_Data *data = (is_table ? elf_getdata : elf_rawdata)(section.scn, NULL);
        if (!data || !data->d_buf || data->d_size != header->sh_size)
            return false;
        section.data = data->d_buf;
    }
    ARRAY_PUSH(&input->sections, section);
    return section.name;
}

static bool read_sections(struct elf_input *input, size_t file_size) {
    size_t count = 0, names = 0, total = 0;
    if (elf_getshdrnum(input->elf, &count) != 0 || !count ||
        elf_getshdrstrndx(input->elf, &names) != 0)
        return input_damaged(input, "its table of sections is missing");
    ARRAY_PUSH(&input->sections, (struct input_section){.name = ""});
    for (size_t i = 1; i < count; i++) {
        if (!read_section(input, i, names))
            return input_damaged(input, "a section lies outside the file");
        const struct input_section *section = &ARRAY_LAST(&input->sections);
        if (section->data && (total += section->header.sh_size) > file_size)
            return input_damaged(input, "its sections overlap");
    }
    return true;
}

static bool read_note(struct elf_input *input, const struct input_section *note) {
    enum { OWNER_AT = 12, VERSION_AT = 20, TARGET_AT = 24 };
    const struct cpu *cpu = input->machine->cpu;
    if (!note->data || note->header.sh_size <= TARGET_AT || note->data[note->header.sh_size - 1] ||
        memcmp(note->data + OWNER_AT, NOTE_OWNER, sizeof NOTE_OWNER) != 0)
        return input_damaged(input, "its note of the target cannot be read");
    const uint32_t version = (cpu->big_endian ? load_be : load_le)(note->data + VERSION_AT, 4);
    if (!version || version > FORMAT_VERSION)
        return diag_file_error(
            input->diagnostics, input->path,
            "this file has format version %u, and this Trias reads up to version %d", version,
            FORMAT_VERSION);
    const struct machine *machine =
        registry_machine(input->registry, (const char *)note->data + TARGET_AT);
    if (!machine || machine->cpu != cpu)
        return input_damaged(input, "it names an unknown target");
    input->machine = machine;
    input->version = version;
    return true;
}

static bool find_tables(struct elf_input *input) {
    for (size_t i = 1; i < input->sections.count; i++) {
        const struct input_section *section = &input->sections.items[i];
        if (section->header.sh_type == SHT_SYMTAB) {
            input->symbols = section;
            input->symbol_count = section->header.sh_size / sizeof(Elf32_Sym);
        } else if (section->header.sh_type == SHT_SYMTAB_SHNDX) {
            input->large_section_numbers = section;
        } else if (section->header.sh_flags & SHF_ALLOC) {
            continue;
        } else if (strcmp(section->name, DETAILS_SECTION) == 0) {
            input->details = section;
        } else if (strcmp(section->name, NOTE_SECTION) == 0 && !read_note(input, section)) {
            return false;
        }
    }
    return true;
}

/* The details count sections and symbols as they were written, so no change can be allowed. */
static bool check_unchanged(const struct elf_input *input, const struct file *file) {
    const Elf32_Shdr *header = &input->details->header;
    if (input->details->data && header->sh_size >= CHECKSUM_SIZE) {
        const size_t at = header->sh_offset + header->sh_size - CHECKSUM_SIZE;
        uLong sum = crc32_z(0, file->data, at);
        sum = crc32_z(sum, (const uint8_t[CHECKSUM_SIZE]){0}, CHECKSUM_SIZE);
        sum = crc32_z(sum, file->data + at + CHECKSUM_SIZE, file->size - at - CHECKSUM_SIZE);
        if (sum == load_be(file->data + at, CHECKSUM_SIZE))
            return true;
    }
    return diag_file_error(input->diagnostics, input->path,
                           "this file is damaged, or another tool has changed it: its checksum is "
                           "wrong");
}

static bool open_unchecked(struct elf_input *input, const struct registry *registry,
                           const struct file *file, struct diagnostics *diagnostics) {
    *input =
        (struct elf_input){.path = file->path, .diagnostics = diagnostics, .registry = registry};
    return read_header(input, file) && read_sections(input, file->size) && find_tables(input);
}

bool input_open(struct elf_input *input, const struct registry *registry, const struct file *file,
                struct diagnostics *diagnostics) {
    return open_unchecked(input, registry, file, diagnostics) &&
           (!input->details || check_unchanged(input, file));
}

void input_close(struct elf_input *input) {
    elf_end(input->elf);
    free(input->sections.items);
    arena_free(&input->arena);
}

const struct machine *elf_machine_of(const struct registry *registry, const struct file *file) {
    struct diagnostics unheard = {0};
    struct elf_input input;
    open_unchecked(&input, registry, file, &unheard);
    input_close(&input);
    diag_free(&unheard);
    return input.machine;
}

bool input_symbol(const struct elf_input *input, size_t number, struct input_symbol *symbol) {
    Elf32_Sym entry;
    memcpy(&entry, input->symbols->data + number * sizeof entry, sizeof entry);
    const unsigned binding = ELF32_ST_BIND(entry.st_info);
    *symbol = (struct input_symbol){
        .name = elf_strptr(input->elf, input->symbols->header.sh_link, entry.st_name),
        .value = entry.st_value,
        .size = entry.st_size,
        .binding = binding == STB_LOCAL  ? BINDING_LOCAL
                   : binding == STB_WEAK ? BINDING_WEAK
                                         : BINDING_GLOBAL,
        .type = ELF32_ST_TYPE(entry.st_info),
        .section = entry.st_shndx,
    };
    const struct input_section *large = input->large_section_numbers;
    if (entry.st_shndx == SHN_ABS || entry.st_shndx == SHN_COMMON) {
        symbol->special = entry.st_shndx;
        symbol->section = 0;
    } else if (entry.st_shndx == SHN_XINDEX && large && number < large->header.sh_size / 4) {
        memcpy(&symbol->section, large->data + number * 4, 4);
    }
    if (symbol->name && symbol->section < input->sections.count)
        return true;
    input_damaged(input, "a symbol has no name or no section");
    return false;
}

bool is_loaded(const struct input_section *section) {
    const uint32_t type = section->header.sh_type;
    return section->header.sh_flags & SHF_ALLOC && strcmp(section->name, ".eh_frame") != 0 &&
           (type == SHT_PROGBITS || type == SHT_NOBITS || type == SHT_INIT_ARRAY ||
            type == SHT_FINI_ARRAY);
}
