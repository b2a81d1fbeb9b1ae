/* SPDX-License-Identifier: MIT */
/* The layout: where bytes go, and putting them there. */
#ifndef TRIAS_ASM_EMIT_LAYOUT_H
#define TRIAS_ASM_EMIT_LAYOUT_H

#include "asm/base/reporter.h"
#include "lib/base/names.h"
#include "lib/target/cpu.h"
#include "lib/target/machine.h"

enum org_rule {
    ORG_STARTS_PIECE,  /* a new section at that address; code before the first stays relocatable */
    ORG_PADS,          /* the same, but code before the first lies at the machine's origin */
    ORG_MOVES_COUNTER, /* after the first bytes, it changes addresses and the output just goes on */
};

struct layout_rules {
    enum org_rule org;
    bool aligns_instructions;    /* else one at an odd address gets a warning */
    bool aligns_words;           /* in data and reserved space */
    bool doubts_odd_words;       /* else a source that turns that off wants them packed */
    bool aligns_where_stored;    /* else where the bytes run, if that is another address */
    bool reserved_space_is_data; /* else a format may leave it out, and a piece with nothing else is
                                    not output */
    bool
        directives_fix_labels; /* so that padding after any but a loop's start leaves them behind */
    bool relaxes;              /* optimisations see forward references too */
    /* What a byte and a word of data may hold; NULL for either sign. */
    const struct field *byte_field, *word_field;
    /* These two come from the dialect's entry for the CPU. */
    uint32_t choices, optimisations;
};

/* An operand that has a shorter form if its value fits. */
struct site {
    const struct field *field;
    struct value value;
    const struct section *section;
    uint32_t offset;      /* of the field's unit */
    uint32_t instruction; /* its number in the source */
    uint16_t column;
    uint8_t saving;
    bool is_short;
    bool stays_long; /* it was tried short and did not fit */
    bool is_forward; /* else the pass decides it exactly */
};

struct sites {
    struct site *items;
    size_t count, capacity;
};

enum { LAST_SHORT_PASS = 16 };

/* What the layout has learnt in earlier passes. */
struct history {
    unsigned pass; /* from 1 */
    struct sites sites, earlier_sites;
    size_t next_earlier_site;
    ARRAY(uint32_t) exact_forms; /* sorted: the instructions whose flags must stay as written */
    uint32_t origin;
    bool origin_is_assumed, sites_want_origin;
};

/* A label that nothing follows yet, which alignment may leave behind. */
struct open_label {
    struct symbol *symbol;
    bool floats;
};

/* An optimised instruction that leaves other flags than the written one. */
struct flag_change {
    const struct section *section;
    uint32_t offset;      /* of the next instruction */
    uint32_t instruction; /* its number in the source */
    uint64_t flags, results;
};

struct layout {
    struct reporter *report;
    struct object *object;
    struct history *history;
    struct layout_rules rules;
    const struct cpu *cpu;
    bool follows_another, may_follow_another; /* as in the request */
    bool is_module; /* it imports, exports or names a section, so it expects a linker */

    struct section *section, *first_section;
    struct section *dummy_section; /* for DORG and offset: it gives addresses and is never output */
    bool section_is_used;          /* a label or the location counter has referred to it */
    bool phased;
    uint32_t phase_shift;      /* run address minus offset */
    uint32_t statement_offset; /* where the location counter points */
    uint32_t high_water; /* if the source has gone back in the section, its size before; else 0 */
    bool statement_is_instruction;
    int16_t bank;
    struct names section_names;
    bool warned_of_odd_code; /* once for a run of instructions */
    ARRAY(struct open_label) open_labels;
    uint32_t open_labels_offset;
    uint64_t output_size, fixup_count;
    uint32_t instruction_count;
    ARRAY(struct flag_change) flag_changes;
};

void layout_close(struct layout *layout);

/* The address of the next byte, and what the location counter reads. */
struct value section_here(struct layout *layout);
struct value section_statement_address(struct layout *layout);

/* Continues a relocatable section, or starts it. A `zeroed` one can only reserve space. */
void section_enter_named(struct layout *layout, struct slice name, bool zeroed);
/* Continues a section that was current before. */
void section_enter(struct layout *layout, struct section *section);
/* Starts a piece at a fixed address, in `layout->bank`. */
void section_enter_at(struct layout *layout, uint32_t address);
/* Counts addresses from there and outputs nothing, until another section is entered. */
void section_enter_dummy(struct layout *layout, uint32_t address);
/* Does what the rule `org` says. */
void section_org(struct layout *layout, uint32_t address);

/* The bytes stay in place but run at another address, until the phase or the section ends. */
void section_begin_phase(struct layout *layout, uint32_t run_address);
void section_end_phase(struct layout *layout);
/* Notes that `layout->cpu` has changed. */
void section_mark_span(struct layout *layout);

/* Fixes the first section at the machine's origin, if this unit may start the program. */
bool section_fix_first(struct layout *layout);

/* Pads until the address is `remainder` past a multiple of `alignment`. */
void section_align(struct layout *layout, uint32_t alignment, uint32_t remainder, uint8_t fill);
/* The bytes that this would add. */
uint32_t section_padding(struct layout *layout, uint32_t alignment, uint32_t remainder);
/* Aligns for a word as the rules say, before the line's own label is defined. */
void section_align_odd_word(struct layout *layout, bool for_instruction);

static inline bool section_may_be_odd(const struct layout *layout) {
    const struct section *section = layout->section;
    return layout->cpu->alignment > 1 &&
           (section->size | section->address | layout->phase_shift) & 1;
}

static inline void section_align_word(struct layout *layout, bool for_instruction) {
    if (section_may_be_odd(layout))
        section_align_odd_word(layout, for_instruction);
}

/* The same for words of data, with a warning if their label is left at an odd address. */
void section_align_data(struct layout *layout, bool has_label);

/* Adds `size` bytes for the caller to fill. NULL after an error, or with nothing to fill. */
uint8_t *emit_space(struct layout *layout, uint64_t size);

void emit_bytes(struct layout *layout, const void *bytes, size_t size);
/* ds, BSS: zeros that the program does not rely on. */
void emit_reserved(struct layout *layout, uint64_t size);
/* Stores a value into bytes already emitted, now or once it is known. */
void emit_patch(struct layout *layout, uint32_t offset, const struct field *field,
                struct value value, unsigned column);
/* `count` copies of a value of 1 to 4 bytes, in the CPU's byte order. */
void emit_value(struct layout *layout, struct value value, unsigned size, uint32_t count,
                unsigned column);
/* The field of an item of data, of 1 to 4 bytes. */
const struct field *data_field(const struct layout *layout, unsigned size);
/* Adds a unit that is one field, and stores a value in it. */
void emit_field(struct layout *layout, const struct field *field, struct value value,
                unsigned column);

/* Where up to `size` bytes can be written, for emit_advance to add some of them. NULL if that takes
 * more care, which emit_space has, or if the others would be written over earlier bytes. */
static inline uint8_t *emit_room(const struct layout *layout, size_t size) {
    const struct bytes *contents = &layout->section->contents;
    return contents->capacity - contents->size > size && !layout->high_water &&
                   layout->output_size + size <= SECTION_SIZE_MAX
               ? contents->data + contents->size
               : NULL;
}

static inline void emit_advance(struct layout *layout, uint32_t size) {
    layout->section->contents.size += size;
    layout->section->size += size;
    layout->output_size += size;
}

/* Does what emit_field does, if the value is known and fits. Else it does nothing. */
static inline bool emit_if_plain(struct layout *layout, const struct field *field,
                                 struct value value) {
    uint8_t *room = emit_room(layout, FIELD_SIZE_MAX);
    if (!room || value.base || field->pc_relative || !field_takes(field, value.offset))
        return false;
    field_fill(field, room, field_bits(field, value.offset));
    emit_advance(layout, field->size);
    return true;
}

static inline void emit_instruction(struct layout *layout, const struct encoding *encoding) {
    const uint32_t offset = layout->section->size;
    uint8_t *room = emit_room(layout, ENCODING_SIZE_MAX);
    /* A copy of one fixed size serves every length. */
    if (room) {
        memcpy(room, encoding->bytes, ENCODING_SIZE_MAX);
        emit_advance(layout, encoding->length);
    } else {
        emit_bytes(layout, encoding->bytes, encoding->length);
    }
    for (const struct patch *patch = encoding->patches;
         patch < encoding->patches + encoding->patch_count; patch++)
        emit_patch(layout, offset + patch->offset, patch->field, patch->value, patch->column);
}

/* Notes a label that has just been defined as `section_here`. One that floats moves on with any
 * alignment that follows. */
void section_note_label(struct layout *layout, struct symbol *symbol, bool floats);

/* True if the value is a constant by now, which it then becomes. An address in the first section
 * fixes that section at the machine's origin. */
bool value_is_known_at_origin(struct layout *layout, struct value *value);

/* An encoding's `fits`. */
bool relax_fits(struct layout *layout, const struct patch *patch, uint8_t saving);
/* True if every site had the right size. Else `is_short` is what the next pass should try. */
bool relax_settle(struct layout *layout);

/* An encoding's `may_change`. */
bool flags_may_change(struct layout *layout, uint8_t size, uint64_t flags, uint64_t results);
/* For a finished object: true if no changed flag is read. Else the next pass is prepared. */
bool flags_settle(struct layout *layout);

#endif
