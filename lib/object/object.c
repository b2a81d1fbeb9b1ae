/* SPDX-License-Identifier: MIT */
#include "lib/object/object.h"

struct object *object_new(const char *path, const struct machine *machine) {
    struct arena arena = {0};
    struct object *object = ARENA_NEW(&arena, struct object);
    object->path = arena_copy(&arena, path, strlen(path));
    object->machine = machine;
    object->arena = arena;
    return object;
}

void object_free(struct object *object) {
    if (!object)
        return;
    for (size_t i = 0; i < object->sections.count; i++) {
        struct section *section = object->sections.items[i];
        bytes_free(&section->contents);
        free(section->fixups.items);
        free(section->spans.items);
        free(section->reserved.items);
        lines_free(&section->lines);
    }
    free(object->sections.items);
    free(object->symbols.items);
    free(object->attributes.items);
    struct arena arena = object->arena;
    arena_free(&arena);
}

struct section *object_add_section(struct object *object, const char *name) {
    struct section *section = ARENA_NEW(&object->arena, struct section);
    section->name = name;
    section->object = object;
    section->bank = BANK_NONE;
    section->alignment = 1;
    section->leaf = (struct expression){.op = OP_SECTION, .section = section};
    ARRAY_PUSH(&object->sections, section);
    return section;
}

struct symbol *object_add_symbol(struct object *object, const char *name) {
    struct symbol *symbol = ARENA_NEW(&object->arena, struct symbol);
    symbol->name = name;
    symbol->leaf = (struct expression){.op = OP_SYMBOL, .symbol = symbol};
    ARRAY_PUSH(&object->symbols, symbol);
    return symbol;
}

const struct attribute *object_attribute(const struct object *object, const char *name) {
    for (size_t i = 0; i < object->attributes.count; i++)
        if (strcmp(object->attributes.items[i].name, name) == 0)
            return &object->attributes.items[i];
    return NULL;
}

const struct span *section_span(const struct section *section, uint32_t offset) {
    size_t low = 0, high = section->spans.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (section->spans.items[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &section->spans.items[low - 1] : NULL;
}

struct value section_run_address(const struct section *section, uint32_t offset) {
    const struct span *span = section_span(section, offset);
    if (span && span->phased)
        return value_number((int32_t)(span->run_address + (offset - span->offset)));
    if (section->placed)
        return value_number((int32_t)(section->address + offset));
    return (struct value){&section->leaf, (int32_t)offset};
}

struct value fixup_resolve(struct evaluation *evaluation, const struct section *section,
                           const struct fixup *fixup) {
    evaluation->at = fixup->at;
    const struct value value = value_resolve(evaluation, fixup->value);
    if (!fixup->field->pc_relative)
        return value;
    const struct value pc =
        value_plus(section_run_address(section, fixup->offset), fixup->field->pc_offset);
    return value_apply(evaluation, OP_SUBTRACT, 32, value, pc);
}
