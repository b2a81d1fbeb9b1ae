/* SPDX-License-Identifier: MIT */
/* The lines of a listing as they are gathered. */
#ifndef TRIAS_ASM_REPORT_ENTRIES_H
#define TRIAS_ASM_REPORT_ENTRIES_H

#include "asm/assembler.h"

enum __attribute__((packed)) entry_kind {
    ENTRY_TEXT,
    ENTRY_ADDRESS,
    ENTRY_OFFSET, /* in a section that is not placed yet */
    ENTRY_EQUATE,
};

struct entry {
    const struct passage *passage;
    const char *text;
    union {
        struct value value; /* of an equate */
        struct {
            const struct section *section;
            uint32_t offset;
            int32_t address;
        };
    };
    uint32_t length, line, size;
    uint16_t comment_size;
    enum entry_kind kind;
    bool is_expansion : 1, is_instruction : 1;
    bool is_hidden : 1; /* so the next line takes its place */
};

enum { BLOCK_ENTRIES = 2000 };

struct listed_source {
    struct object *object;
    ARRAY(struct entry *) blocks;
    size_t count;
    struct entry *last;
};

static inline struct entry *entry_at(const struct listed_source *source, size_t index) {
    return &source->blocks.items[index / BLOCK_ENTRIES][index % BLOCK_ENTRIES];
}

/* The line's address, or an equate's value. */
static inline struct value entry_value(const struct entry *entry) {
    return entry->kind == ENTRY_EQUATE
               ? entry->value
               : (struct value){entry->kind == ENTRY_OFFSET ? &entry->section->leaf : NULL,
                                entry->address};
}

/* NULL if it gives none. */
static inline const uint8_t *entry_bytes(const struct entry *entry) {
    const bool has_bytes =
        entry->size && entry->offset + entry->size <= entry->section->contents.size;
    return has_bytes ? entry->section->contents.data + entry->offset : NULL;
}

static inline const struct cpu *entry_cpu(const struct entry *entry, const struct object *object) {
    const struct span *span = entry->size ? section_span(entry->section, entry->offset) : NULL;
    return span ? span->cpu : object->machine->cpu;
}

struct timing {
    uint16_t least, most;
    bool is_known, is_conditional, taken_is_least;
};

struct timing entry_timing(const struct entry *entry, const struct cpu *cpu);
/* The linker works on a copy, so the listing fills in the sections' own bytes. */
void entries_fill_in_fixups(const struct listed_source *source, struct evaluation *evaluation);

#endif
