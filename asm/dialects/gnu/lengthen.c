/* SPDX-License-Identifier: MIT */
/* The longer forms of the instructions that choose their size. A finished section can take them in
 * place, which saves reading the source again, if it has used its labels only by name. That is so
 * of what a compiler writes. */
#include "asm/dialects/gnu/gnu.h"
#include "targets/cpus/m68000/operands.h"

enum { OPPOSITE_CONDITION = 0x0100, ADDRESS_MODE = 077, LONG_ADDRESS = 071, JMP_LONG_SIZE = 6 };

const struct field *gnu_lengthen(const struct stretch *stretch, enum reach reach, uint8_t *at,
                                 bool wants_even, uint8_t *offset) {
    uint8_t *opcode = at - stretch->lead;
    const unsigned old = load_be(opcode, 2);
    *offset = 0;
    if (reach == REACH_WORD)
        return &m68000_distances[wants_even];
    if (stretch->kind == STRETCH_ADDRESS) {
        store_be(opcode, 2, (old & ~(unsigned)ADDRESS_MODE) | LONG_ADDRESS);
    } else if (stretch->kind == STRETCH_JUMP) {
        store_be(opcode, 2, (old == OPCODE_BSR ? OPCODE_JSR : OPCODE_JMP) | LONG_ADDRESS);
    } else {
        if (stretch->kind == STRETCH_BRANCH) {
            store_be(opcode, 2, (old ^ OPPOSITE_CONDITION) | JMP_LONG_SIZE);
        } else {
            /* A loop goes on to the jmp, and its end branches over that. */
            store_be(at, 2, 4);
            store_be(at + 2, 2, OPCODE_BRA | JMP_LONG_SIZE);
            *offset = 4;
        }
        store_be(at + *offset, 2, OPCODE_JMP | LONG_ADDRESS);
        *offset += 2;
    }
    return &m68000_long_addresses[wants_even];
}

/* The first stretch that ends after an offset. The search starts at an index near it. */
static size_t seek(const struct gnu_section *section, size_t index, uint32_t offset) {
    const struct stretch *all = section->stretches.items;
    while (index < section->stretches.count && all[index].offset + all[index].size <= offset)
        index++;
    while (index && all[index - 1].offset + all[index - 1].size > offset)
        index--;
    return index;
}

static void move_bytes(const struct gnu_section *section, const struct trial *trials) {
    struct bytes *old = &section->section->contents, moved = {0};
    size_t done = 0;
    bytes_reserve(&moved, (size_t)((int64_t)old->size + trials[section->stretches.count].shift));
    for (size_t i = 0; i < section->stretches.count; i++) {
        const struct stretch *stretch = &section->stretches.items[i];
        if (trials[i].size == stretch->size)
            continue;
        bytes_append(&moved, old->data + done, stretch->offset - done);
        bytes_fill(&moved, 0, trials[i].size);
        done = stretch->offset + stretch->size;
    }
    bytes_append(&moved, old->data + done, old->size - done);
    bytes_free(old);
    *old = moved;
    section->section->size = (uint32_t)moved.size;
}

static void move_fixups(const struct gnu_section *section, const struct trial *trials) {
    for (size_t i = 0, index = 0; i < section->section->fixups.count; i++) {
        struct fixup *fixup = &section->section->fixups.items[i];
        index = seek(section, index, fixup->offset);
        const struct stretch *stretch = section->stretches.items + index;
        const bool grows = index < section->stretches.count && stretch->kind < STRETCH_ALIGN &&
                           trials[index].size != stretch->size &&
                           fixup->offset + (stretch->reach == REACH_BYTE) == stretch->offset;
        fixup->offset = (uint32_t)((grows ? stretch->offset : fixup->offset) + trials[index].shift);
        uint8_t further = 0;
        if (grows)
            fixup->field = gnu_lengthen(stretch, trials[index].reach,
                                        section->section->contents.data + fixup->offset,
                                        fixup->field->wants_even, &further);
        fixup->offset += further;
    }
}

static void move_lines(const struct gnu_section *section, const struct trial *trials) {
    struct line_table *table = &section->section->lines;
    const struct stretch *stretches = section->stretches.items;
    for (size_t i = 0, next = 0; i < table->runs.count; i++) {
        struct line_run *run = &table->runs.items[i];
        const size_t last_row = i + lines_run_end(table, i);
        run->offset = (uint32_t)(run->offset + trials[next].shift);
        for (; next < section->stretches.count && stretches[next].row <= last_row; next++) {
            const uint32_t growth = trials[next].size - stretches[next].size;
            if (stretches[next].row == i + run->first_step)
                run->size += growth;
            else
                table->steps.data[stretches[next].row - i - 1] += (uint8_t)(growth * STEP_LINES);
        }
    }
}

void gnu_lengthen_section(const struct gnu_section *section, const struct trial *trials) {
    move_bytes(section, trials);
    move_fixups(section, trials);
    move_lines(section, trials);
    for (size_t i = 0; i < section->labels.count; i++) {
        const struct moving_label *label = &section->labels.items[i];
        label->symbol->value.offset += trials[label->stretches_before].shift;
    }
}
