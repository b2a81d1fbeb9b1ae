/* SPDX-License-Identifier: MIT */
/* DWARF 3: one compilation unit, with a range and a sequence for each unbroken run of lines. */
#include <dwarf.h>

#include "lib/object/elf/details.h"
#include "lib/object/elf/dwarf.h"

enum { DWARF_VERSION = 3, ADDRESS_SIZE = 4 };
enum { LINE_BASE = 0, LINE_RANGE = STEP_LINES, OPCODE_BASE = 13 };

static struct output_section *add_debug_section(struct elf_output *output, const char *name) {
    struct output_section *section = output_add_section(output, name, SHT_PROGBITS, 0);
    if (!output->is_program)
        output_add_section_symbol(output, section);
    return section;
}

void dwarf_start(struct dwarf_writer *writer, struct elf_output *output) {
    *writer = (struct dwarf_writer){
        .output = output,
        .files = {.arena = &output->arena, .record_size = sizeof(struct numbered)},
    };
    writer->info = add_debug_section(output, ".debug_info");
    writer->abbreviations = add_debug_section(output, ".debug_abbrev");
    writer->ranges = add_debug_section(output, ".debug_ranges");
    writer->lines = add_debug_section(output, ".debug_line");
}

/* The TMS9900 has no 32-bit relocation; no other linker takes its objects, so none is missed. */
static void add_address(const struct elf_output *output, struct output_section *section,
                        const struct output_section *base, uint32_t offset) {
    const struct standard_relocation *kind = output->machine->cpu->relocations;
    while (kind->type && (kind->field.size != ADDRESS_SIZE || kind->field.pc_relative))
        kind++;
    if (base && base->symbol && kind->type)
        ARRAY_PUSH(&section->relocations,
                   (Elf32_Rela){(uint32_t)section->data.size,
                                ELF32_R_INFO(base->symbol, kind->type), (int32_t)offset});
    output_add_number(output, &section->data, ADDRESS_SIZE,
                      (base ? base->header.sh_addr : 0) + offset);
}

static void end_sequence(struct dwarf_writer *writer) {
    if (!writer->in_sequence)
        return;
    struct bytes *out = &writer->lines->data;
    bytes_add(out, DW_LNS_advance_pc);
    add_unsigned(out, writer->end - writer->address);
    bytes_append(out, (const uint8_t[]){0, 1, DW_LNE_end_sequence}, 3);
    add_address(writer->output, writer->ranges, writer->base, writer->start);
    add_address(writer->output, writer->ranges, writer->base, writer->end);
}

static void start_sequence(struct dwarf_writer *writer, const struct output_section *base,
                           uint32_t address) {
    bytes_append(&writer->lines->data, (const uint8_t[]){0, 1 + ADDRESS_SIZE, DW_LNE_set_address},
                 3);
    add_address(writer->output, writer->lines, base, address);
    writer->base = base;
    writer->start = writer->address = address;
    writer->file = writer->line = 1;
    writer->path = NULL;
    writer->in_sequence = writer->is_instruction = true;
}

static void set_file(struct dwarf_writer *writer, const char *path) {
    struct numbered *file = names_intern(&writer->files, path, strlen(path));
    if (!file->number) {
        file->number = (uint32_t)writer->files.count;
        bytes_append(&writer->file_names, path, strlen(path));
        bytes_fill(&writer->file_names, 0, 4); /* its end; no folder, time or size */
    }
    if (file->number != writer->file) {
        bytes_add(&writer->lines->data, DW_LNS_set_file);
        add_unsigned(&writer->lines->data, file->number);
    }
    writer->file = file->number;
    writer->path = path;
}

static void add_row(struct bytes *out, uint32_t advance, int32_t lines) {
    if (lines < LINE_BASE || lines >= LINE_BASE + LINE_RANGE) {
        bytes_add(out, DW_LNS_advance_line);
        add_signed(out, lines);
        lines = 0;
    }
    if (advance >= (UINT8_MAX - OPCODE_BASE) / LINE_RANGE) {
        bytes_add(out, DW_LNS_advance_pc);
        add_unsigned(out, advance);
        advance = 0;
    }
    bytes_add(out, (uint8_t)(OPCODE_BASE + LINE_RANGE * advance + (uint32_t)(lines - LINE_BASE)));
}

void dwarf_add_line(struct dwarf_writer *writer, const struct output_section *base,
                    uint32_t address, const struct line_record *line) {
    struct location at = line->at;
    while (at.passage && at.passage->macro && at.passage->caller.passage)
        at = at.passage->caller;
    if (!at.passage || !line->size)
        return;
    if (!writer->in_sequence || base != writer->base || address != writer->end) {
        end_sequence(writer);
        start_sequence(writer, base, address);
    }
    if (at.passage->path != writer->path)
        set_file(writer, at.passage->path);
    if (line->is_instruction != writer->is_instruction)
        bytes_add(&writer->lines->data, DW_LNS_negate_stmt);
    add_row(&writer->lines->data, address - writer->address, (int32_t)(at.line - writer->line));
    writer->is_instruction = line->is_instruction;
    writer->address = address;
    writer->end = address + line->size;
    writer->line = at.line;
}

/* A row has the size of the line before it, and the distance of its own line. `last` is the step
 * of the last row. */
static void add_steps(struct dwarf_writer *writer, const uint8_t *last, size_t count) {
    uint8_t *rows = bytes_extend(&writer->lines->data, count);
    uint32_t size = 0, lines = 0;
    for (size_t i = 0; i < count; i++) {
        rows[i] =
            (uint8_t)(OPCODE_BASE + last[i] / STEP_LINES * LINE_RANGE + last[i + 1] % STEP_LINES);
        size += last[i] / STEP_LINES;
        lines += last[i + 1] % STEP_LINES;
    }
    writer->address += size;
    writer->end = writer->address + last[count] / STEP_LINES;
    writer->line += lines;
}

void dwarf_add_lines(struct dwarf_writer *writer, const struct output_section *base,
                     const struct line_table *table) {
    for (size_t i = 0; i < table->runs.count; i++) {
        struct line_record line = line_of_run(&table->runs.items[i]);
        const size_t end = lines_run_end(table, i);
        dwarf_add_line(writer, base, line.offset, &line);
        for (size_t step = table->runs.items[i].first_step; step < end; step++) {
            line_take_step(&line, table->steps.data[step]);
            dwarf_add_line(writer, base, line.offset, &line);
            if (line.at.passage && !line.at.passage->macro) {
                add_steps(writer, table->steps.data + step, end - step - 1);
                break;
            }
        }
    }
}

/* The header lists the files, so it is made last and put in front. */
static void add_line_header(struct dwarf_writer *writer) {
    /* Instruction size, is_stmt, the special opcodes, the operands of the others, no folders. */
    static const uint8_t settings[] = {
        1, 1, (uint8_t)LINE_BASE, LINE_RANGE, OPCODE_BASE, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, 0};
    struct output_section *section = writer->lines;
    struct bytes program = section->data, *out = &section->data;
    const size_t header_size = sizeof settings + writer->file_names.size + 1;
    *out = (struct bytes){0};
    output_add_number(writer->output, out, 4, (uint32_t)(2 + 4 + header_size + program.size));
    output_add_number(writer->output, out, 2, DWARF_VERSION);
    output_add_number(writer->output, out, 4, (uint32_t)header_size);
    bytes_append(out, settings, sizeof settings);
    bytes_append(out, writer->file_names.data, writer->file_names.size);
    bytes_add(out, 0);
    for (size_t i = 0; i < section->relocations.count; i++)
        section->relocations.items[i].r_offset += (uint32_t)out->size;
    bytes_append(out, program.data, program.size);
    bytes_free(&program);
}

/* It names no folder, so that the same sources give the same file wherever they are built. */
static void add_unit(struct dwarf_writer *writer, const char *source) {
    static const uint8_t abbreviation[] = {1,
                                           DW_TAG_compile_unit,
                                           DW_CHILDREN_no,
                                           DW_AT_stmt_list,
                                           DW_FORM_data4,
                                           DW_AT_low_pc,
                                           DW_FORM_addr,
                                           DW_AT_ranges,
                                           DW_FORM_data4,
                                           DW_AT_language,
                                           DW_FORM_data2,
                                           DW_AT_name,
                                           DW_FORM_string,
                                           0,
                                           0,
                                           0};
    enum { SIZE_BEFORE_NAME = 2 + 4 + 1 + 1 + 3 * 4 + 2 };
    const struct elf_output *output = writer->output;
    struct bytes *out = &writer->info->data;
    bytes_append(&writer->abbreviations->data, abbreviation, sizeof abbreviation);
    output_add_number(output, out, 4, (uint32_t)(SIZE_BEFORE_NAME + strlen(source) + 1));
    output_add_number(output, out, 2, DWARF_VERSION);
    add_address(output, writer->info, writer->abbreviations, 0);
    bytes_append(out, (const uint8_t[]){ADDRESS_SIZE, 1}, 2);
    add_address(output, writer->info, writer->lines, 0);
    add_address(output, writer->info, NULL, 0);
    add_address(output, writer->info, writer->ranges, 0);
    output_add_number(output, out, 2, DW_LANG_Mips_Assembler);
    bytes_append(out, source, strlen(source) + 1);
}

void dwarf_finish(struct dwarf_writer *writer, const char *source) {
    end_sequence(writer);
    bytes_fill(&writer->ranges->data, 0, 2 * (size_t)ADDRESS_SIZE);
    add_line_header(writer);
    add_unit(writer, source);
    names_free(&writer->files);
    bytes_free(&writer->file_names);
}
