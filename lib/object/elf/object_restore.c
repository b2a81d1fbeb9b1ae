/* SPDX-License-Identifier: MIT */
/* Reads an object's details, in the order in which object_write.c puts them. */
#include "lib/object/elf/details.h"
#include "lib/object/elf/object_reader.h"

static struct value get_value(struct object_reader *reader, struct details_reader *details) {
    for (uint32_t count = get_count(details); count && !details->failed; count--) {
        const uint32_t pushed = get_unsigned(details);
        const int32_t addend = get_signed(details);
        details->failed |=
            !take_step(reader, pushed ? STEP_PUSH : STEP_OPERATE, pushed - 1, addend);
    }
    struct value value = {0};
    details->failed |= !take_result(reader, &value);
    return value;
}

static void get_layout(struct details_reader *details, struct section *section) {
    uint32_t reached = 0;
    for (uint32_t count = get_count(details); count && !details->failed; count--) {
        struct span span = {.offset = get_up_to(details, section->size)};
        span.phased = get_up_to(details, 1);
        span.run_address = get_unsigned(details);
        span.cpu = get_cpu(details);
        details->failed |= span.offset < reached;
        reached = span.offset;
        ARRAY_PUSH(&section->spans, span);
    }
    reached = 0;
    for (uint32_t count = get_count(details); count && !details->failed; count--) {
        struct extent extent = {.offset = get_up_to(details, section->size)};
        extent.size = get_up_to(details, section->size - extent.offset);
        details->failed |= extent.offset < reached;
        reached = extent.offset + extent.size;
        ARRAY_PUSH(&section->reserved, extent);
    }
}

static void get_lines(struct details_reader *details, struct section *section, bool has_steps) {
    uint32_t end = 0;
    for (uint32_t count = get_count(details); count && !details->failed; count--) {
        const uint32_t offset = end + (uint32_t)get_signed(details), both = get_unsigned(details);
        const struct location at = get_location(details);
        const uint32_t steps = has_steps ? get_up_to(details, RUN_STEPS_MAX) : 0;
        uint64_t size = both / 2;
        lines_begin_run(&section->lines, &(struct line_record){at, offset, both / 2, both & 1});
        for (uint32_t i = 0; i < steps; i++) {
            const uint8_t step = get_byte(details);
            details->failed |= step < STEP_LINES || step / STEP_LINES > STEP_SIZE_MAX;
            bytes_add(&section->lines.steps, step);
            size += step / STEP_LINES;
        }
        details->failed |= !at.passage || offset + size > section->size;
        end = offset + both / 2;
    }
}

static struct value distance_from(struct details_reader *details, const struct section *section,
                                  const struct fixup *fixup) {
    struct diagnostics unheard = {0};
    struct evaluation evaluation = {.arena = details->arena, .diagnostics = &unheard};
    const struct value distance = value_apply(&evaluation, OP_SUBTRACT, 32, fixup->value,
                                              (struct value){&section->leaf, fixup->offset});
    diag_free(&unheard);
    return distance;
}

static void get_section(struct details_reader *details, struct section *section, uint32_t version) {
    const uint32_t flags = get_unsigned(details);
    section->fixed = flags & SECTION_FIXED;
    section->placed = flags & SECTION_PLACED;
    section->address = get_unsigned(details);
    section->alignment = get_up_to(details, SECTION_SIZE_MAX);
    section->bank = get_bank(details);
    section->at = get_quoted_location(details);
    get_layout(details, section);
    get_lines(details, section, version > 1);
    for (size_t i = 0; i < section->fixups.count; i++) {
        struct fixup *fixup = &section->fixups.items[i];
        const struct field *field = get_field(details);
        if (!field)
            return;
        /* A standard relocation counts from the field itself. */
        if (fixup->field && field->pc_relative)
            fixup->value = value_plus(fixup->value, field->pc_offset);
        else if (fixup->field && fixup->field->pc_relative)
            fixup->value = distance_from(details, section, fixup);
        fixup->field = field;
        fixup->at = get_quoted_location(details);
    }
}

/* ELF wants the local symbols first; this brings back the source's order. */
static void get_symbols(struct object_reader *reader, struct details_reader *details) {
    struct elf_input *input = &reader->input;
    bool *seen = arena_alloc(&input->arena, input->symbol_count * sizeof *seen);
    for (size_t i = 0; i < reader->object->symbols.count && !details->failed; i++) {
        const uint32_t number = get_up_to(details, input->symbol_count - 1);
        const struct expression *leaf = reader->leaves[number];
        if (!leaf || leaf->op != OP_SYMBOL || seen[number]) {
            details->failed = true;
            return;
        }
        seen[number] = true;
        struct symbol *symbol = reader->object->symbols.items[i] = leaf->symbol;
        const uint32_t flags = get_unsigned(details);
        symbol->used = flags & SYMBOL_USED;
        symbol->ignores_case = flags & SYMBOL_IGNORES_CASE;
        symbol->second_cpu = flags & SYMBOL_SECOND_CPU;
        symbol->section = reader->sections[get_up_to(details, input->sections.count - 1)];
        symbol->value = get_value(reader, details);
        symbol->at = get_quoted_location(details);
    }
}

static void get_attributes(struct object_reader *reader, struct details_reader *details) {
    for (uint32_t count = get_count(details); count && !details->failed; count--) {
        struct attribute attribute = {.name = get_text(details)};
        attribute.text = get_text(details);
        for (size_t i = 0; i < COUNT_OF(attribute.values); i++)
            attribute.values[i] = get_value(reader, details);
        attribute.at = get_quoted_location(details);
        details->failed |= !attribute.name;
        ARRAY_PUSH(&reader->object->attributes, attribute);
    }
}

bool restore_details(struct object_reader *reader) {
    struct object *object = reader->object;
    struct details_reader details;
    details_open(&details, &reader->input, &object->arena);
    for (size_t i = 0; i < object->sections.count; i++)
        get_section(&details, object->sections.items[i], reader->input.version);
    get_symbols(reader, &details);
    get_attributes(reader, &details);
    object->has_entry = get_up_to(&details, 1);
    if (object->has_entry)
        object->entry = get_value(reader, &details);
    return details_close(&details, &reader->input);
}
