/* SPDX-License-Identifier: MIT */
/* An object becomes plain ELF as far as that goes, and the details say the rest. */
#include "lib/object/elf/details.h"
#include "lib/object/elf/dwarf.h"
#include "lib/object/elf/elf.h"
#include "lib/object/elf/layout.h"

struct object_writer {
    const struct object *object;
    struct elf_output output;
    struct details_writer details;
    ARRAY(Elf32_Rela) steps;
};

static uint16_t section_number(struct object_writer *writer, const struct section *section) {
    return writer->output.symbols.items[section->leaf.number].st_shndx;
}

static bool is_leaf(struct value value) {
    return !value.base || value.base->op == OP_SYMBOL || value.base->op == OP_SECTION;
}

static uint32_t flags_of(const struct section *section) {
    /* Other linkers make the block from its symbol. */
    if (section->is_common)
        return SHF_ALLOC | SHF_WRITE | (uint32_t)SHF_EXCLUDE;
    if (section->is_writable || section->holds_no_code || section->is_unallocated)
        return !section->is_unallocated * SHF_ALLOC | section->is_writable * SHF_WRITE |
               !section->holds_no_code * SHF_EXECINSTR | (section->merged_unit != 0) * SHF_MERGE |
               section->merges_strings * SHF_STRINGS;
    if (section->zeroed || strncmp(section->name, ".data", 5) == 0)
        return SHF_ALLOC | SHF_WRITE;
    return strncmp(section->name, ".rodata", 7) == 0 ? SHF_ALLOC : SHF_ALLOC | SHF_EXECINSTR;
}

static void add_section(struct object_writer *writer, struct section *section) {
    struct output_section *out =
        output_add_section(&writer->output, section->is_common ? COMMON_SECTION : section->name,
                           section->zeroed ? SHT_NOBITS : SHT_PROGBITS, flags_of(section));
    out->header.sh_addr = section->placed ? section->address : 0;
    out->header.sh_size = section->size;
    out->header.sh_entsize = section->merged_unit;
    out->header.sh_addralign = section->alignment & (0 - section->alignment);
    out->lent = section->contents.data;
    output_add_section_symbol(&writer->output, out);
    section->leaf.number = out->symbol;
}

static bool is_listed(const struct symbol *symbol) {
    return symbol->defined || symbol->binding != BINDING_LOCAL;
}

/* A value that ELF cannot state is put in the details' section. GNU ld discards that section, and
 * so refuses a use of the symbol. */
static void add_symbol(struct object_writer *writer, struct symbol *symbol) {
    const struct expression *base = symbol->value.base;
    const struct section *home = symbol->section;
    uint32_t value = (uint32_t)symbol->value.offset;
    uint16_t section = SHN_ABS;
    if (!symbol->defined) {
        section = SHN_UNDEF;
        value = 0;
    } else if (home && home->is_common) {
        section = SHN_COMMON;
        value = home->alignment;
    } else if (base && base->op == OP_SECTION) {
        section = section_number(writer, base->section);
    } else if (base) {
        section = writer->output.details->number;
        value = 0;
    } else if (home && home->placed && value - home->address <= home->size) {
        section = section_number(writer, home);
        value -= home->address;
    }
    symbol->leaf.number = output_add_symbol(&writer->output, symbol->name, symbol->binding,
                                            STT_NOTYPE, section, value);
    if (home && home->is_common)
        ARRAY_LAST(&writer->output.symbols).st_size = home->size;
}

static void add_symbols(struct object_writer *writer, bool local) {
    for (size_t i = 0; i < writer->object->symbols.count; i++) {
        struct symbol *symbol = writer->object->symbols.items[i];
        if (is_listed(symbol) && (symbol->binding == BINDING_LOCAL) == local)
            add_symbol(writer, symbol);
    }
}

static void add_step(struct object_writer *writer, enum step step, uint32_t symbol,
                     int32_t addend) {
    ARRAY_PUSH(&writer->steps, (Elf32_Rela){0, ELF32_R_INFO(symbol, step), addend});
}

/* An addend has 32 bits, so a wider number is written as high * 2^32 + low. */
static void add_number(struct object_writer *writer, int64_t number) {
    add_step(writer, STEP_PUSH, 0, (int32_t)number);
    if (!number_is_wide(number))
        return;
    add_step(writer, STEP_PUSH, 0,
             (int32_t)((int64_t)((uint64_t)number - (uint64_t)(int32_t)number) >> 32));
    add_step(writer, STEP_PUSH, 0, 32);
    add_step(writer, STEP_OPERATE, 0, OP_SHIFT_LEFT + 256 * 64);
    add_step(writer, STEP_OPERATE, 0, OP_ADD + 256 * 64);
}

static void add_steps(struct object_writer *writer, struct value value) {
    const struct expression *node = value.base;
    const bool is_wide = number_is_wide(value.offset);
    if (is_leaf(value)) {
        add_step(writer, STEP_PUSH, node ? node->number : 0, is_wide ? 0 : (int32_t)value.offset);
    } else {
        add_steps(writer, node->terms->left);
        if (!operator_is_unary(node->op))
            add_steps(writer, node->terms->right);
        add_step(writer, STEP_OPERATE, 0, (int32_t)node->op + 256 * node->bits);
    }
    if (is_wide || (value.offset && !is_leaf(value))) {
        add_number(writer, value.offset);
        add_step(writer, STEP_OPERATE, 0, OP_ADD + 256 * (is_wide ? 64 : 32));
    }
}

static void list_steps(struct object_writer *writer, struct value value) {
    writer->steps.count = 0;
    add_steps(writer, value);
}

/* The type that stores the same bits, and if possible checks the same range; 0 if there is none. */
static uint8_t standard_type(const struct cpu *cpu, const struct field *field) {
    uint8_t found = 0;
    for (const struct standard_relocation *kind = cpu->relocations; kind->type; kind++) {
        const struct field *own = &kind->field;
        if (own->size != field->size || own->bits != field->bits || own->shift != field->shift ||
            own->scale != field->scale || own->pc_relative != field->pc_relative ||
            (own->size > 1 && own->big_endian != field->big_endian))
            continue;
        if (!found || (own->low == field->low && own->high == field->high))
            found = kind->type;
    }
    return found;
}

/* A name less a place in the field's own section is a distance from the field. */
static bool add_distance(const struct cpu *cpu, const struct section *section,
                         const struct fixup *fixup, struct output_section *out) {
    const struct expression *node = fixup->value.base;
    if (!node || node->op != OP_SUBTRACT || node->bits < 32 || fixup->field->pc_relative)
        return false;
    struct field field = *fixup->field;
    field.pc_relative = true;
    const struct value name = node->terms->left, place = node->terms->right;
    const uint8_t type = standard_type(cpu, &field);
    if (!type || place.base != &section->leaf || !name.base || !is_leaf(name) ||
        number_is_wide(fixup->value.offset) || number_is_wide(name.offset) ||
        number_is_wide(place.offset))
        return false;
    const int64_t addend = fixup->value.offset + name.offset - place.offset + fixup->offset;
    ARRAY_PUSH(&out->relocations,
               (Elf32_Rela){fixup->offset, ELF32_R_INFO(name.base->number, type), (int32_t)addend});
    return true;
}

static void add_relocation(struct object_writer *writer, const struct section *section,
                           const struct fixup *fixup, struct output_section *out) {
    const struct field *field = fixup->field;
    const struct span *span = section_span(section, fixup->offset);
    const uint8_t type = standard_type(writer->object->machine->cpu, field);
    if (add_distance(writer->object->machine->cpu, section, fixup, out))
        return;
    list_steps(writer, fixup->value);
    if (type && writer->steps.count == 1 && !(field->pc_relative && span && span->phased)) {
        Elf32_Rela *only = writer->steps.items;
        only->r_info = ELF32_R_INFO(ELF32_R_SYM(only->r_info), type);
        only->r_addend =
            (int32_t)value_plus(fixup->value, field->pc_relative ? -field->pc_offset : 0).offset;
    } else {
        add_step(writer, STEP_STORE, 0, 0);
    }
    for (size_t i = 0; i < writer->steps.count; i++) {
        writer->steps.items[i].r_offset = fixup->offset;
        ARRAY_PUSH(&out->relocations, writer->steps.items[i]);
    }
}

static void put_value(struct object_writer *writer, struct value value) {
    struct bytes *out = &writer->details.body;
    list_steps(writer, value);
    add_unsigned(out, (uint32_t)writer->steps.count);
    for (size_t i = 0; i < writer->steps.count; i++) {
        const Elf32_Rela *step = &writer->steps.items[i];
        add_unsigned(out,
                     ELF32_R_TYPE(step->r_info) == STEP_PUSH ? ELF32_R_SYM(step->r_info) + 1 : 0);
        add_signed(out, step->r_addend);
    }
}

static void put_layout(struct details_writer *details, const struct section *section) {
    struct bytes *out = &details->body;
    add_unsigned(out, (uint32_t)section->spans.count);
    for (size_t i = 0; i < section->spans.count; i++) {
        const struct span *span = &section->spans.items[i];
        add_unsigned(out, span->offset);
        add_unsigned(out, span->phased);
        add_unsigned(out, span->run_address);
        put_cpu(details, span->cpu);
    }
    add_unsigned(out, (uint32_t)section->reserved.count);
    for (size_t i = 0; i < section->reserved.count; i++) {
        add_unsigned(out, section->reserved.items[i].offset);
        add_unsigned(out, section->reserved.items[i].size);
    }
}

static void put_lines(struct details_writer *details, const struct line_table *table) {
    uint32_t end = 0;
    add_unsigned(&details->body, (uint32_t)table->runs.count);
    for (size_t i = 0; i < table->runs.count; i++) {
        const struct line_run *run = &table->runs.items[i];
        const size_t count = lines_run_end(table, i) - run->first_step;
        add_signed(&details->body, (int32_t)(run->offset - end));
        add_unsigned(&details->body, run->size * 2 + run->is_instruction);
        put_location(details, line_of_run(run).at);
        add_unsigned(&details->body, (uint32_t)count);
        end = run->offset + run->size;
        if (count)
            bytes_append(&details->body, table->steps.data + run->first_step, count);
    }
}

static void put_section(struct details_writer *details, const struct section *section) {
    struct bytes *out = &details->body;
    add_unsigned(out,
                 (section->fixed ? SECTION_FIXED : 0U) | (section->placed ? SECTION_PLACED : 0U));
    add_unsigned(out, section->address);
    add_unsigned(out, section->alignment);
    add_signed(out, section->bank);
    put_quoted_location(details, section->at, true);
    put_layout(details, section);
    put_lines(details, &section->lines);
    for (size_t i = 0; i < section->fixups.count; i++) {
        put_field(details, section->fixups.items[i].field);
        put_quoted_location(details, section->fixups.items[i].at, true);
    }
}

static void put_symbol(struct object_writer *writer, const struct symbol *symbol) {
    struct bytes *out = &writer->details.body;
    add_unsigned(out, symbol->leaf.number);
    add_unsigned(out, (symbol->used ? SYMBOL_USED : 0U) |
                          (symbol->ignores_case ? SYMBOL_IGNORES_CASE : 0U) |
                          (symbol->second_cpu ? SYMBOL_SECOND_CPU : 0U));
    add_unsigned(out, symbol->section ? section_number(writer, symbol->section) : 0);
    put_value(writer, symbol->defined ? symbol->value : value_number(0));
    /* Includes define plain numbers by the thousand, and the linker has nothing to say of them. */
    put_quoted_location(&writer->details, symbol->at,
                        symbol->binding != BINDING_LOCAL || symbol->section || symbol->value.base);
}

static void put_details(struct object_writer *writer) {
    const struct object *object = writer->object;
    struct details_writer *details = &writer->details;
    details_start(details, &writer->output.arena);
    for (size_t i = 0; i < object->sections.count; i++)
        put_section(details, object->sections.items[i]);
    for (size_t i = 0; i < object->symbols.count; i++)
        if (is_listed(object->symbols.items[i]))
            put_symbol(writer, object->symbols.items[i]);
    add_unsigned(&details->body, (uint32_t)object->attributes.count);
    for (size_t i = 0; i < object->attributes.count; i++) {
        const struct attribute *attribute = &object->attributes.items[i];
        put_text(details, attribute->name);
        put_text(details, attribute->text);
        for (size_t k = 0; k < COUNT_OF(attribute->values); k++)
            put_value(writer, attribute->values[k]);
        put_quoted_location(details, attribute->at, true);
    }
    add_unsigned(&details->body, object->has_entry);
    if (object->has_entry)
        put_value(writer, object->entry);
    details_finish(details, &writer->output.details->data);
}

bool elf_write_object(const struct object *object, struct bytes *out,
                      struct diagnostics *diagnostics) {
    if (object->sections.count > ELF_SECTIONS_MAX)
        return diag_file_error(diagnostics, object->path,
                               "an object holds at most %d sections; this source has %zu",
                               ELF_SECTIONS_MAX, object->sections.count);
    struct object_writer writer = {.object = object};
    struct elf_output *output = &writer.output;
    struct dwarf_writer dwarf;
    output_start(output, object->machine, false);
    output_add_symbol(output, object->path, BINDING_LOCAL, STT_FILE, SHN_ABS, 0);
    for (size_t i = 0; i < object->sections.count; i++)
        add_section(&writer, object->sections.items[i]);
    output_add_details(output);
    dwarf_start(&dwarf, output);
    add_symbols(&writer, true);
    add_symbols(&writer, false);
    for (size_t i = 0; i < object->sections.count; i++) {
        const struct section *section = object->sections.items[i];
        for (size_t k = 0; k < section->fixups.count; k++)
            add_relocation(&writer, section, &section->fixups.items[k], output->sections.items[i]);
        dwarf_add_lines(&dwarf, output->sections.items[i], &section->lines);
    }
    dwarf_finish(&dwarf, object->path);
    put_details(&writer);
    free(writer.steps.items);
    return output_finish(output, out, diagnostics);
}
