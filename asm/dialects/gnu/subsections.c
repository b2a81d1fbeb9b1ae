/* SPDX-License-Identifier: MIT */
/* The subsections of a section follow each other in the order of their numbers. Each is assembled
 * at the offset that the last pass has found for it. Such offsets may overlap while they are wrong,
 * so each subsection keeps its bytes and lines apart until the pass ends. */
#include "asm/dialects/gnu/gnu.h"

static void set_aside(struct gnu_section *whole) {
    struct subsection *part = whole->active->part;
    const struct section *section = whole->section;
    const size_t kept = part->start + part->bytes.size;
    if (section->contents.size > kept)
        bytes_append(&part->bytes, section->contents.data + kept, section->contents.size - kept);
    part->end = section->size;
    part->lines = section->lines;
}

static void resize(struct section *section, uint32_t size) {
    section->size = size;
    section->contents.size = 0;
    if (!section->zeroed)
        bytes_extend(&section->contents, size);
}

void gnu_resume_subsection(struct gnu_section *entry) {
    struct gnu_section *whole = entry->whole;
    if (!entry->part || whole->active == entry)
        return;
    set_aside(whole);
    whole->active = entry;
    resize(entry->section, entry->part->end);
    entry->section->lines = entry->part->lines;
}

static void add_part(struct assembler *as, struct gnu_section *entry, uint32_t number) {
    struct subsection *part = entry->part = ARENA_NEW(as->arena, struct subsection);
    part->number = number;
    part->serial = gnu_of(as)->subsection_count++;
    part->start = part->end = number ? gnu_subsection_start(as, part->serial) : 0;
    ARRAY_PUSH(&entry->whole->parts, entry);
}

struct gnu_section *gnu_subsection(struct assembler *as, struct gnu_section *whole,
                                   uint32_t number) {
    if (!number || !whole->section)
        return whole;
    if (!whole->part) {
        add_part(as, whole, 0);
        whole->active = whole;
        whole->is_pinned = true;
    }
    /* No section's name holds a NUL. */
    struct bytes key = {0};
    bytes_printf(&key, "%s%c%u", whole->name.text, 0, (unsigned)number);
    struct gnu_section *entry = names_intern(&gnu_of(as)->sections, bytes_text(&key), key.size);
    bytes_free(&key);
    if (!entry->part) {
        entry->whole = whole;
        entry->section = whole->section;
        add_part(as, entry, number);
    }
    return entry;
}

static int compare_parts(const void *one, const void *other) {
    const struct gnu_section *const *a = one, *const *b = other;
    return (int)(*a)->part->number - (int)(*b)->part->number;
}

static int compare_fixups(const void *one, const void *other) {
    const struct fixup *a = one, *b = other;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static void append_lines(struct line_table *table, struct line_table *more) {
    for (size_t i = 0; i < more->runs.count; i++) {
        more->runs.items[i].first_step =
            (more->runs.items[i].first_step + table->steps.size) & INT32_MAX;
        ARRAY_PUSH(&table->runs, more->runs.items[i]);
    }
    bytes_append(&table->steps, more->steps.data, more->steps.size);
    lines_free(more);
}

/* The gap before a subsection counts as padding that ought to be empty. It may be negative. */
static void append_stretches(struct gnu_section *whole, struct gnu_section *entry, uint32_t end) {
    ARRAY_PUSH(&whole->stretches, (struct stretch){.offset = end,
                                                   .size = entry->part->start - end,
                                                   .kind = STRETCH_ALIGN,
                                                   .boundary = 1});
    entry->first_stretch = (uint32_t)whole->stretches.count;
    ARRAY_APPEND(&whole->stretches, &entry->stretches);
}

void gnu_join_subsections(struct gnu_section *whole) {
    struct section *section = whole->section;
    uint32_t size = 0;
    set_aside(whole);
    ARRAY_SORT(&whole->parts, compare_parts);
    ARRAY_SORT(&section->fixups, compare_fixups);
    for (size_t i = 0; i < whole->parts.count; i++)
        size = whole->parts.items[i]->part->end > size ? whole->parts.items[i]->part->end : size;
    resize(section, size);
    section->lines = (struct line_table){0};
    for (size_t i = 0; i < whole->parts.count; i++) {
        struct subsection *part = whole->parts.items[i]->part;
        if (part->bytes.size)
            memcpy(section->contents.data + part->start, part->bytes.data, part->bytes.size);
        bytes_free(&part->bytes);
        append_lines(&section->lines, &part->lines);
        if (i)
            append_stretches(whole, whole->parts.items[i], whole->parts.items[i - 1]->part->end);
    }
}
