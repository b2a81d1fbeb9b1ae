/* SPDX-License-Identifier: MIT */
/* The format `elf`: a linked program with its symbols and lines. Programs that GNU ld has linked
 * are read too. */
#include "lib/object/elf/details.h"
#include "lib/object/elf/dwarf.h"
#include "lib/object/elf/elf.h"
#include "lib/object/elf/layout.h"
#include "lib/object/elf/program_debugging.h"
#include "lib/object/formats/formats.h"

/* A label belongs to the segment that holds it, so that debuggers name addresses by it. */
static uint16_t section_of(const struct image *image, const struct image_symbol *symbol) {
    size_t low = 0, high = image->segments.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const struct segment *segment = &image->segments.items[middle];
        if (segment->bank == image->segments.items[0].bank && segment->address <= symbol->value)
            low = middle + 1;
        else
            high = middle;
    }
    const struct segment *segment = low ? &image->segments.items[low - 1] : NULL;
    return symbol->cpu == image->machine->cpu && segment &&
                   symbol->value - segment->address <= segment->size
               ? (uint16_t)low
               : SHN_ABS;
}

static void put_symbols(const struct image *image, bool global, struct elf_output *output,
                        struct details_writer *details) {
    for (size_t i = 0; i < image->symbols.count; i++) {
        const struct image_symbol *symbol = &image->symbols.items[i];
        if (symbol->global != global)
            continue;
        output_add_symbol(output, symbol->name, global ? BINDING_GLOBAL : BINDING_LOCAL, STT_NOTYPE,
                          section_of(image, symbol), symbol->value);
        put_cpu(details, symbol->cpu);
    }
}

static void put_lines(const struct image *image, struct dwarf_writer *dwarf,
                      struct details_writer *details) {
    uint32_t address = 0;
    add_unsigned(&details->body, (uint32_t)image->lines.count);
    for (size_t i = 0; i < image->lines.count; i++) {
        const struct image_line *line = &image->lines.items[i];
        add_unsigned(&details->body, line->address - address);
        add_unsigned(&details->body, line->size * 2 + line->is_instruction);
        add_signed(&details->body, line->bank);
        put_cpu(details, line->cpu);
        put_location(details, line->at);
        address = line->address;
        if (line->cpu == image->machine->cpu && line->bank <= 0)
            dwarf_add_line(dwarf, NULL, address,
                           &(struct line_record){line->at, 0, line->size, line->is_instruction});
    }
}

static bool write_program(const struct image *image, const struct format_request *request) {
    if (image->segments.count > ELF_SECTIONS_MAX)
        return diag_error(request->diagnostics, NOWHERE,
                          "the format elf holds at most %d separate pieces; this program has %zu",
                          ELF_SECTIONS_MAX, image->segments.count);
    struct elf_output output;
    struct details_writer details;
    struct dwarf_writer dwarf;
    output_start(&output, image->machine, true);
    details_start(&details, &output.arena);
    output.entry = image->has_entry        ? image->entry
                   : image->segments.count ? image->segments.items[0].address
                                           : 0;
    add_unsigned(&details.body, image->has_entry);
    for (size_t i = 0; i < image->segments.count; i++) {
        const struct segment *segment = &image->segments.items[i];
        struct output_section *section =
            output_add_section(&output, i ? arena_printf(&output.arena, ".text.%zu", i) : ".text",
                               SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR);
        section->header.sh_addr = segment->address;
        section->header.sh_size = segment->size;
        section->lent = segment->data;
        add_signed(&details.body, segment->bank);
    }
    output_add_details(&output);
    dwarf_start(&dwarf, &output);
    put_symbols(image, false, &output, &details);
    put_symbols(image, true, &output, &details);
    put_lines(image, &dwarf, &details);
    add_unsigned(&details.body, (uint32_t)image->relocations.count);
    for (size_t i = 0; i < image->relocations.count; i++) {
        add_unsigned(&details.body, image->relocations.items[i].address);
        put_field(&details, image->relocations.items[i].field);
        put_location(&details, image->relocations.items[i].at);
    }
    dwarf_finish(&dwarf, image->lines.count ? image->lines.items[0].at.passage->path : "");
    debugging_write(image, &output);
    details_finish(&details, &output.details->data);
    return output_finish(&output, outputs_add(request->outputs, request->path),
                         request->diagnostics);
}

static bool recognises_program(const struct file *file) {
    enum { TYPE_AT = EI_NIDENT };
    return elf_recognises(file) && file->size >= TYPE_AT + 2 &&
           (file->data[EI_DATA] == ELFDATA2MSB ? load_be : load_le)(file->data + TYPE_AT, 2) ==
               ET_EXEC;
}

/* Initialised data may be stored at another address than the one at which it is used. */
static uint32_t load_address(const struct elf_input *input, const Elf32_Shdr *section) {
    size_t count = 0;
    const Elf32_Phdr *segments = input->details ? NULL : elf32_getphdr(input->elf);
    if (segments && elf_getphdrnum(input->elf, &count) == 0)
        for (size_t i = 0; i < count; i++)
            if (segments[i].p_type == PT_LOAD &&
                section->sh_offset - segments[i].p_offset < segments[i].p_filesz)
                return segments[i].p_paddr + (section->sh_offset - segments[i].p_offset);
    return section->sh_addr;
}

/* Here and below, `details` is NULL for another linker's program. */
static bool read_segments(const struct elf_input *input, struct details_reader *details,
                          struct image *image) {
    const uint64_t limit = UINT64_C(1) << input->machine->cpu->address_bits;
    for (size_t i = 1; i < input->sections.count; i++) {
        const struct input_section *section = &input->sections.items[i];
        if (!is_loaded(section) || !section->data)
            continue;
        const uint32_t address = load_address(input, &section->header);
        if ((uint64_t)address + section->header.sh_size > limit)
            return diag_file_error(input->diagnostics, input->path,
                                   "section %s at $%X lies beyond the addresses of the %s",
                                   section->name, address, input->machine->cpu->name);
        image_write(image, details ? get_bank(details) : BANK_NONE, address, section->data,
                    section->header.sh_size);
    }
    return true;
}

static bool read_symbols(const struct elf_input *input, struct details_reader *details,
                         struct image *image) {
    for (size_t i = 1; i < input->symbol_count; i++) {
        struct input_symbol from;
        if (!input_symbol(input, i, &from))
            return false;
        if (from.type == STT_SECTION || from.type == STT_FILE || !(from.section || from.special))
            continue;
        const struct cpu *cpu = details        ? get_cpu(details)
                                : from.section ? input->machine->cpu
                                               : NULL;
        ARRAY_PUSH(
            &image->symbols,
            (struct image_symbol){.name = arena_copy(&image->arena, from.name, strlen(from.name)),
                                  .value = from.value,
                                  .cpu = cpu,
                                  .global = from.binding != BINDING_LOCAL});
    }
    return true;
}

static void get_lines(struct details_reader *details, struct image *image) {
    uint32_t address = 0;
    for (uint32_t count = get_count(details); count && !details->failed; count--) {
        address += get_up_to(details, UINT32_MAX - address);
        const uint32_t both = get_up_to(details, 2 * (size_t)SECTION_SIZE_MAX + 1);
        struct image_line line = {.address = address, .size = both / 2, .is_instruction = both & 1};
        line.bank = get_bank(details);
        line.cpu = get_cpu(details);
        line.at = get_location(details);
        details->failed |= !line.cpu || !line.at.passage;
        ARRAY_PUSH(&image->lines, line);
    }
}

static void get_relocations(struct details_reader *details, struct image *image) {
    for (uint32_t count = get_count(details); count && !details->failed; count--) {
        struct image_relocation relocation = {.address = get_unsigned(details)};
        relocation.field = get_field(details);
        relocation.at = get_location(details);
        details->failed |= !relocation.field || !image_bytes(image, BANK_NONE, relocation.address,
                                                             relocation.field->size);
        ARRAY_PUSH(&image->relocations, relocation);
    }
}

static bool read_own(const struct elf_input *input, struct image *image) {
    struct details_reader details;
    details_open(&details, input, &image->arena);
    image->has_entry = get_up_to(&details, 1);
    const bool ok = read_segments(input, &details, image) && read_symbols(input, &details, image);
    get_lines(&details, image);
    get_relocations(&details, image);
    return details_close(&details, input) && ok && debugging_read(input, image);
}

static bool read_foreign(const struct elf_input *input, struct image *image) {
    if (!read_segments(input, NULL, image) || !read_symbols(input, NULL, image))
        return false;
    struct image_lines lines = {0};
    dwarf_read_lines(input, NULL, &image->arena, &lines);
    for (size_t i = 0; i < lines.count; i++)
        ARRAY_PUSH(&image->lines, lines.items[i]);
    free(lines.items);
    image->has_entry = image->entry || image_find_symbol(image, "_start");
    return true;
}

static bool read_program(const struct file *file, struct image *image,
                         struct diagnostics *diagnostics) {
    struct elf_input input;
    bool ok = input_open(&input, image->registry, file, diagnostics);
    if (ok && input.machine->cpu != image->machine->cpu)
        ok = diag_file_error(diagnostics, file->path, "this program is for the %s, not the %s",
                             input.machine->cpu->name, image->machine->cpu->name);
    image->entry = input.header.e_entry;
    ok = ok && (input.details ? read_own : read_foreign)(&input, image);
    if (ok && !input.details && dwarf_is_present(&input))
        ARRAY_PUSH(&image->descriptions,
                   (struct image_description){
                       .data = (const uint8_t *)arena_copy(&image->arena, file->data, file->size),
                       .size = file->size});
    input_close(&input);
    return ok;
}

const struct format format_elf = {
    .name = "elf",
    .extension = "elf",
    .title = "ELF program",
    .for_debugging = true,
    .write = write_program,
    .recognises = recognises_program,
    .read = read_program,
};
