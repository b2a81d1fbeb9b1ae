/* SPDX-License-Identifier: MIT */
#include "lib/object/elf/dwarf.h"
#include "lib/object/elf/elf.h"
#include "lib/object/elf/object_reader.h"

static char *own_copy(const struct object_reader *reader, const char *text) {
    return arena_copy(&reader->object->arena, text, strlen(text));
}

static struct section *add_section(struct object_reader *reader, const char *name, uint32_t size,
                                   uint32_t alignment) {
    if (size > SECTION_SIZE_MAX || alignment > SECTION_SIZE_MAX) {
        diag_file_error(reader->input.diagnostics, reader->input.path,
                        "section %s is larger than the limit of %d MiB", name,
                        SECTION_SIZE_MAX >> 20);
        return NULL;
    }
    struct section *section = object_add_section(reader->object, own_copy(reader, name));
    section->size = size;
    section->alignment = alignment ? alignment : 1;
    return section;
}

static bool is_compiled(const struct elf_input *input) {
    for (size_t i = 1; i < input->sections.count; i++) {
        const struct input_section *section = &input->sections.items[i];
        if (strcmp(section->name, ".comment") == 0 && section->data)
            return memmem(section->data, section->header.sh_size, "GCC:", 4);
    }
    return false;
}

/* GNU as gives no flags to a section whose name it does not know, and GNU ld places it all the same
 * if a script names it. SGDK keeps its resources in such sections. */
static bool is_data_without_flags(const struct input_section *section) {
    static const char *const notes[] = {".debug", ".zdebug", ".comment", ".stab", ".note", ".gnu."};
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        if (strncmp(section->name, notes[i], strlen(notes[i])) == 0)
            return false;
    return (section->header.sh_type == SHT_PROGBITS || section->header.sh_type == SHT_NOBITS) &&
           !(section->header.sh_flags & SHF_ALLOC);
}

static void read_flags(struct section *section, const Elf32_Shdr *header) {
    section->zeroed = header->sh_type == SHT_NOBITS;
    section->is_unallocated = !(header->sh_flags & SHF_ALLOC);
    section->is_writable = header->sh_flags & SHF_WRITE;
    section->holds_no_code = !(header->sh_flags & SHF_EXECINSTR);
    section->merges_strings = header->sh_flags & SHF_STRINGS;
    if (header->sh_flags & SHF_MERGE && header->sh_entsize <= UINT8_MAX)
        section->merged_unit = (uint8_t)header->sh_entsize;
    section->has_variables = section->object->is_compiled && section->size && section->is_writable;
}

static bool read_sections(struct object_reader *reader) {
    const struct elf_input *input = &reader->input;
    reader->object->is_compiled = is_compiled(input);
    reader->object->is_foreign = !input->details;
    for (size_t i = 1; i < input->sections.count; i++) {
        const struct input_section *from = &input->sections.items[i];
        if (input->details ? from >= input->details
                           : !is_loaded(from) && !is_data_without_flags(from))
            continue;
        struct section *section =
            add_section(reader, strcmp(from->name, COMMON_SECTION) == 0 ? "COMMON" : from->name,
                        from->header.sh_size, from->header.sh_addralign);
        if (!section)
            return false;
        read_flags(section, &from->header);
        section->is_optional = strncmp(from->name, ".text.__glue", strlen(".text.__glue")) == 0;
        section->address = from->header.sh_addr;
        section->fixed = section->placed = section->address != 0;
        if (!section->zeroed)
            bytes_append(&section->contents, from->data, section->size);
        reader->sections[i] = section;
    }
    return true;
}

static bool read_symbol(struct object_reader *reader, size_t number) {
    struct input_symbol from;
    if (!input_symbol(&reader->input, number, &from))
        return false;
    struct section *section = reader->sections[from.section];
    if (from.type == STT_SECTION && section)
        reader->leaves[number] = &section->leaf;
    if (from.type == STT_SECTION || from.type == STT_FILE ||
        (from.section && !section && !reader->input.details))
        return true;
    /* The linker knows a common block by its section's name, and merges those of one symbol. */
    if (from.special == SHN_COMMON && !reader->input.details) {
        section = add_section(reader, "COMMON", from.size, from.value);
        if (!section)
            return false;
        section->zeroed = true;
        section->has_variables = reader->object->is_compiled && from.size;
        from.value = 0;
    }
    struct symbol *symbol = object_add_symbol(reader->object, own_copy(reader, from.name));
    symbol->binding = from.binding;
    symbol->defined = from.section || from.special;
    symbol->section = section;
    symbol->value = (struct value){section ? &section->leaf : NULL, (int32_t)from.value};
    reader->leaves[number] = &symbol->leaf;
    return true;
}

bool take_step(struct object_reader *reader, enum step step, uint32_t symbol, int32_t addend) {
    if (step == STEP_PUSH) {
        if (symbol && (symbol >= reader->input.symbol_count || !reader->leaves[symbol]))
            return false;
        ARRAY_PUSH(&reader->stack, (struct value){symbol ? reader->leaves[symbol] : NULL, addend});
        return true;
    }
    const enum operator_kind op = (enum operator_kind)(addend & 0xFF);
    const int32_t bits = addend >> 8;
    const size_t operands = operator_is_unary(op) ? 1 : 2;
    if (op < OP_NEGATE || op >= OP_COUNT || (bits != 16 && bits != 32 && bits != 64) ||
        reader->stack.count < operands)
        return false;
    const struct value right =
        operands == 2 ? reader->stack.items[--reader->stack.count] : value_number(0);
    struct diagnostics unheard = {0};
    struct evaluation evaluation = {
        .arena = &reader->object->arena, .diagnostics = &unheard, .at = NOWHERE};
    ARRAY_LAST(&reader->stack) =
        value_apply(&evaluation, op, (uint8_t)bits, ARRAY_LAST(&reader->stack), right);
    diag_free(&unheard);
    return !evaluation.failed;
}

bool take_result(struct object_reader *reader, struct value *value) {
    if (reader->stack.count != 1)
        return false;
    *value = reader->stack.items[--reader->stack.count];
    return true;
}

/* The field of a run of steps stays NULL until the details name it. */
static bool read_relocation(struct object_reader *reader, struct section *section,
                            Elf32_Rela entry) {
    const struct elf_input *input = &reader->input;
    const uint32_t type = ELF32_R_TYPE(entry.r_info), symbol = ELF32_R_SYM(entry.r_info);
    const struct standard_relocation *kind = input->machine->cpu->relocations;
    while (kind->type && kind->type != type)
        kind++;
    if (!kind->type && !(input->details && type >= STEP_PUSH && type <= STEP_STORE))
        return diag_file_error(input->diagnostics, input->path,
                               "relocation type %u in section %s is not supported%s", type,
                               section->name, type < STEP_PUSH ? "; compile C with -fno-pic" : "");
    struct input_symbol target;
    if (kind->type && symbol && symbol < input->symbol_count && !reader->leaves[symbol] &&
        input_symbol(input, symbol, &target) && target.section)
        return diag_file_error(input->diagnostics, input->path,
                               "section %s refers to section %s, which is no part of a program",
                               section->name, input->sections.items[target.section].name);
    struct fixup fixup = {.field = kind->type ? &kind->field : NULL, .offset = entry.r_offset};
    const bool ends = kind->type || type == STEP_STORE;
    if ((type != STEP_STORE &&
         !take_step(reader, kind->type ? STEP_PUSH : (enum step)type, symbol, entry.r_addend)) ||
        (ends && !take_result(reader, &fixup.value)))
        return input_damaged(input, "a relocation has no value");
    if (ends)
        ARRAY_PUSH(&section->fixups, fixup);
    return true;
}

static bool read_relocations(struct object_reader *reader, const struct input_section *table) {
    const struct elf_input *input = &reader->input;
    if (table->header.sh_type == SHT_REL || table->header.sh_info >= input->sections.count)
        return input_damaged(input, "a table of relocations cannot be read");
    struct section *section = reader->sections[table->header.sh_info];
    for (size_t i = 0; section && i < relocation_count(table); i++) {
        const Elf32_Rela entry = relocation_at(table, i);
        if (ELF32_R_TYPE(entry.r_info) && !read_relocation(reader, section, entry))
            return false;
    }
    return !reader->stack.count || input_damaged(input, "an expression has no end");
}

/* The sections are imagined one after another, so that a line's address tells its section. */
static void read_foreign_lines(struct object_reader *reader) {
    struct elf_input *input = &reader->input;
    uint32_t *addresses = arena_alloc(&input->arena, input->sections.count * sizeof *addresses);
    uint32_t next = 1;
    for (size_t i = 1; i < input->sections.count; i++)
        if (reader->sections[i]) {
            addresses[i] = next;
            next += reader->sections[i]->size + 1;
        }
    struct image_lines lines = {0};
    dwarf_read_lines(input, addresses, &reader->object->arena, &lines);
    for (size_t i = 1, k = 0; i < input->sections.count; i++) {
        struct section *section = reader->sections[i];
        for (; section && k < lines.count && lines.items[k].address < addresses[i] + section->size;
             k++) {
            const struct image_line *line = &lines.items[k];
            const uint32_t offset = line->address - addresses[i];
            if (offset < section->size && line->size <= section->size - offset)
                lines_add(&section->lines, line->at, offset, line->size, true);
        }
        for (size_t n = 0; section && n < section->fixups.count; n++)
            section->fixups.items[n].at =
                lines_at(&section->lines, section->fixups.items[n].offset).at;
    }
    free(lines.items);
    for (size_t i = 0; i < reader->object->symbols.count; i++) {
        struct symbol *symbol = reader->object->symbols.items[i];
        if (symbol->section)
            symbol->at = lines_at(&symbol->section->lines, (uint32_t)symbol->value.offset).at;
    }
}

static bool check_fixups(const struct object_reader *reader) {
    for (size_t i = 0; i < reader->object->sections.count; i++) {
        const struct section *section = reader->object->sections.items[i];
        for (size_t k = 0; k < section->fixups.count; k++) {
            const struct fixup *fixup = &section->fixups.items[k];
            if ((uint64_t)fixup->offset + fixup->field->size > section->contents.size)
                return input_damaged(&reader->input, "a relocation lies outside its section");
        }
    }
    return true;
}

/* Assemblers, too, may name no model, but only a compiler chooses instructions by itself. */
static bool check_compiler_options(const struct elf_input *input, const struct object *object) {
    const struct cpu *cpu = input->machine->cpu;
    for (size_t i = 0; i < object->symbols.count; i++)
        if (strcmp(object->symbols.items[i]->name, "__gnu_lto_slim") == 0)
            return diag_file_error(input->diagnostics, input->path,
                                   "this object holds no code; compile it without -flto");
    /* GNU as notes the model only when it meets an instruction. */
    bool has_code = false;
    for (size_t i = 1; i < input->sections.count; i++)
        has_code |= input->sections.items[i].data &&
                    input->sections.items[i].header.sh_flags & SHF_EXECINSTR;
    if (has_code && input->header.e_flags != cpu->elf_flags)
        diag_warning(input->diagnostics, WARNING_CPU_MODEL,
                     (struct location){.passage = &(struct passage){.path = input->path}},
                     "this object is compiled for a later CPU than the %s; give gcc -m%s",
                     cpu->name, cpu->name);
    return true;
}

static bool read_object(struct object_reader *reader) {
    struct elf_input *input = &reader->input;
    if (input->header.e_type != ET_REL)
        return diag_file_error(input->diagnostics, input->path, "this ELF file is not an object");
    reader->object = object_new(input->path, input->machine);
    reader->sections = arena_alloc(&input->arena, input->sections.count * sizeof(void *));
    reader->leaves = arena_alloc(&input->arena, input->symbol_count * sizeof(void *));
    if (!read_sections(reader))
        return false;
    for (size_t i = 1; i < input->symbol_count; i++)
        if (!read_symbol(reader, i))
            return false;
    if (reader->object->is_compiled && !check_compiler_options(input, reader->object))
        return false;
    for (size_t i = 1; i < input->sections.count; i++) {
        const struct input_section *table = &input->sections.items[i];
        if ((table->header.sh_type == SHT_RELA || table->header.sh_type == SHT_REL) &&
            !read_relocations(reader, table))
            return false;
    }
    if (!input->details)
        read_foreign_lines(reader);
    return (!input->details || restore_details(reader)) && check_fixups(reader);
}

static void keep_description(const struct object_reader *reader, const struct file *file) {
    struct object *object = reader->object;
    const size_t count = reader->input.sections.count;
    if (!is_compiled(&reader->input) || !dwarf_is_present(&reader->input))
        return;
    object->described.data = (const uint8_t *)arena_copy(&object->arena, file->data, file->size);
    object->described.size = file->size;
    object->described.section_count = count;
    object->described.sections = arena_alloc(&object->arena, count * sizeof(void *));
    memcpy((void *)object->described.sections, (const void *)reader->sections,
           count * sizeof(void *));
}

struct object *elf_read_object(const struct registry *registry, const struct file *file,
                               struct diagnostics *diagnostics) {
    struct object_reader reader = {0};
    const bool ok = input_open(&reader.input, registry, file, diagnostics) && read_object(&reader);
    if (ok)
        keep_description(&reader, file);
    input_close(&reader.input);
    free(reader.stack.items);
    if (!ok)
        object_free(reader.object);
    return ok ? reader.object : NULL;
}
