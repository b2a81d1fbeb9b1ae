/* SPDX-License-Identifier: MIT */
/* An object as source: its tables in comments, then its sections as they would be with no other. */
#include "dump/dump.h"

static void describe_section(const struct section *section, struct bytes *text) {
    bytes_printf(text, "section %s: %u bytes%s, ", section->name, section->size,
                 section->zeroed ? " of zeroed space" : "");
    if (section->fixed)
        bytes_printf(text, "at $%X", section->address);
    else
        bytes_printf(text, "relocatable, aligned to %u", section->alignment);
    if (section->bank >= 0)
        bytes_printf(text, ", bank %d", section->bank);
    bytes_printf(text, ", %zu fixups\n", section->fixups.count);
}

static void describe_object(const struct object *object, struct bytes *out) {
    struct bytes text = {0};
    for (size_t i = 0; i < object->sections.count; i++)
        describe_section(object->sections.items[i], &text);
    for (size_t i = 0; i < object->symbols.count; i++) {
        const struct symbol *symbol = object->symbols.items[i];
        if (symbol->binding != BINDING_LOCAL)
            bytes_printf(&text, "%s%s: %s\n", symbol->binding == BINDING_WEAK ? "weak " : "",
                         symbol->defined ? "export" : "import", symbol->name);
    }
    dump_comment(out, bytes_text(&text), text.size);
    bytes_free(&text);
}

/* Relocatable sections go where they overlap no fixed one: after the last. */
static void place_sections(struct object *object) {
    uint64_t next = 0;
    for (size_t i = 0; i < object->sections.count; i++) {
        const struct section *section = object->sections.items[i];
        if (section->fixed && !section->zeroed && (uint64_t)section->address + section->size > next)
            next = (uint64_t)section->address + section->size;
    }
    for (size_t i = 0; i < object->sections.count; i++) {
        struct section *section = object->sections.items[i];
        const uint32_t alignment = section->alignment ? section->alignment : 1;
        if (!section->fixed) {
            section->address = (uint32_t)((next + alignment - 1) / alignment * alignment);
            next = (uint64_t)section->address + section->size;
        }
        section->placed = true;
    }
}

struct import_search {
    struct bytes names;
    const struct symbol *last;
};

static void note_import(void *context, const struct expression *leaf) {
    struct import_search *search = context;
    if (leaf->op != OP_SYMBOL || leaf->symbol == search->last)
        return;
    bytes_printf(&search->names, "%s%s", search->last ? ", " : "needs ", leaf->symbol->name);
    search->last = leaf->symbol;
}

/* A field that waits for an import keeps its zeros, and gets a remark. */
static void add_section(struct image *image, struct section *section, struct evaluation *evaluation,
                        struct remarks *remarks) {
    for (size_t i = 0; i < section->fixups.count; i++) {
        const struct fixup *fixup = &section->fixups.items[i];
        const struct value value = fixup_resolve(evaluation, section, fixup);
        struct import_search search = {0};
        value_visit_leaves(value, note_import, &search);
        if (search.last)
            ARRAY_PUSH(remarks, (struct remark){section->address + fixup->offset, section->bank,
                                                arena_copy(&image->arena, search.names.data,
                                                           search.names.size)});
        else
            field_store(fixup->field, section->contents.data + fixup->offset, value.offset,
                        evaluation->diagnostics, NOWHERE);
        bytes_free(&search.names);
    }
    image_write(image, section->bank, section->address, section->contents.data,
                (uint32_t)section->contents.size);
    for (struct line_walk walk = lines_walk(&section->lines); lines_next(&walk);) {
        const struct line_record *line = &walk.line;
        const struct span *span = section_span(section, line->offset);
        const bool is_code = line->is_instruction && (!span || span->cpu == image->machine->cpu);
        ARRAY_PUSH(&image->lines,
                   (struct image_line){section->address + line->offset, line->size, line->at,
                                       image->machine->cpu, section->bank, is_code, false});
    }
}

static int compare_lines(const void *a, const void *b) {
    const struct image_line *left = a, *right = b;
    return (left->address > right->address) - (left->address < right->address);
}

void dump_object(struct object *object, const struct dump_options *options, struct bytes *out) {
    describe_object(object, out);
    if (options->header_only)
        return;
    /* These addresses are only for show, so a value that does not fit at them is no fault. */
    struct diagnostics unheard = {0};
    struct evaluation evaluation = {.arena = &object->arena, .diagnostics = &unheard};
    struct image image = {.machine = object->machine};
    struct remarks remarks = {0};
    place_sections(object);
    for (size_t i = 0; i < object->sections.count; i++)
        add_section(&image, object->sections.items[i], &evaluation, &remarks);
    ARRAY_SORT(&image.lines, compare_lines);
    for (size_t i = 0; i < object->symbols.count; i++) {
        const struct symbol *symbol = object->symbols.items[i];
        const struct value value = value_resolve(&evaluation, symbol_value(symbol));
        if (symbol->section && !symbol->second_cpu && !value.base)
            ARRAY_PUSH(&image.symbols,
                       (struct image_symbol){.name = symbol->name,
                                             .value = (uint32_t)value.offset,
                                             .cpu = object->machine->cpu,
                                             .global = symbol->binding != BINDING_LOCAL});
    }
    dump_image(&image, &remarks, options, out);
    free(remarks.items);
    image_free(&image);
    diag_free(&unheard);
}
