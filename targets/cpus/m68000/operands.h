/* SPDX-License-Identifier: MIT */
/* The steps that all of the 68000's encoders are made of: check the form, then emit operands. */
#ifndef TRIAS_TARGETS_CPUS_M68000_OPERANDS_H
#define TRIAS_TARGETS_CPUS_M68000_OPERANDS_H

#include "targets/cpus/m68000/m68000.h"

/* Sets of size suffixes. */
enum {
    SIZES_NONE = 0,
    SIZES_B = 1 << SIZE_BYTE,
    SIZES_W = 1 << SIZE_WORD,
    SIZES_L = 1 << SIZE_LONG,
    SIZES_S = 1 << SIZE_SHORT,
    SIZES_WL = SIZES_W | SIZES_L,
    SIZES_BWL = SIZES_B | SIZES_WL,
};

enum {
    OPCODE_OR = 0x8000,
    OPCODE_SUB = 0x9000,
    OPCODE_CMP = 0xB000,
    OPCODE_EOR = 0xB100,
    OPCODE_AND = 0xC000,
    OPCODE_ADD = 0xD000,
    OPCODE_ORI = 0x0000,
    OPCODE_ANDI = 0x0200,
    OPCODE_SUBI = 0x0400,
    OPCODE_ADDI = 0x0600,
    OPCODE_EORI = 0x0A00,
    OPCODE_CMPI = 0x0C00,
    OPCODE_ADDQ = 0x5000,
    OPCODE_SUBQ = 0x5100,
    OPCODE_CMPM = 0xB108,
    OPCODE_BTST = 0x0000,
    OPCODE_MOVEQ = 0x7000,
    OPCODE_CLR = 0x4200,
    OPCODE_SWAP = 0x4840,
    OPCODE_ASL = 0xE100,
    OPCODE_LEA = 0x41C0,
    OPCODE_NOP = 0x4E71,
    OPCODE_JSR = 0x4E80,
    OPCODE_JMP = 0x4EC0,
    OPCODE_DBCC = 0x50C8,
    OPCODE_BRA = 0x6000,
    OPCODE_BSR = 0x6100,
};

/* An instruction on its way to bytes. */
struct form {
    struct encoding *encoding;
    const char *name;
    enum size_suffix size; /* word where none is written */
    enum mode modes[2];
    bool wants_even; /* its addresses are those of code or of words */
};

extern const uint8_t modes_of_kinds[][M68000_USP + 1];
extern const uint16_t modes_without_size[];

/* Tables, because a branch on the kind could not be predicted. */
static inline enum mode mode_of(const struct operand *operand) {
    const enum mode mode = modes_of_kinds[operand->kind][operand->reg];
    const bool is_short =
        (mode == MODE_LONG_ADDRESS) & (1 << SIZE_WORD | 1 << SIZE_SHORT) >> operand->size;
    const bool has_bad_index = (operand->index > M68000_SP) |
                               ((1 << SIZE_BYTE | 1 << SIZE_SHORT) >> operand->index_size & 1);
    return (mode_in(mode, modes_without_size[operand->size]) | has_bad_index) ? MODE_NONE
                                                                              : mode - is_short;
}

bool form_refuse_operands(const struct form *form, unsigned operand_count);

/* Checks the number of operands and finds their modes. The opcode's word is reserved. */
FORCED_INLINE bool form_open(struct form *form, struct encoding *encoding,
                             const struct mnemonic *mnemonic, unsigned operand_count) {
    const bool is_counted = encoding->operand_count == operand_count;
    const enum mode first =
        is_counted && operand_count ? mode_of(&encoding->operands[0]) : MODE_NONE;
    const enum mode second =
        is_counted && operand_count > 1 ? mode_of(&encoding->operands[1]) : MODE_NONE;
    *form = (struct form){encoding,
                          mnemonic->name,
                          encoding->size == SIZE_NONE ? SIZE_WORD : encoding->size,
                          {first, second},
                          encoding->size != SIZE_BYTE};
    if (!is_counted || (operand_count && first == MODE_NONE) ||
        (operand_count > 1 && second == MODE_NONE))
        return form_refuse_operands(form, operand_count);
    encoding->bytes[0] = encoding->bytes[1] = 0;
    encoding->length = 2;
    return true;
}

bool form_refuse_size(const struct form *form, unsigned sizes);
bool form_refuse_mode(const struct form *form, unsigned operand, unsigned modes);

static inline bool form_check_size(const struct form *form, unsigned sizes) {
    return (sizes | 1 << SIZE_NONE) >> form->encoding->size & 1 || form_refuse_size(form, sizes);
}

static inline bool form_check_mode(const struct form *form, unsigned operand, unsigned modes) {
    if (form->size == SIZE_BYTE)
        modes &= ~(unsigned)MODES_AN;
    return mode_in(form->modes[operand], modes) || form_refuse_mode(form, operand, modes);
}

/* The low three bits of an operand's register. */
static inline unsigned form_register(const struct form *form, unsigned operand) {
    return form->encoding->operands[operand].reg & 7U;
}

/* The size as most opcodes have it, in bits 6 and 7. */
static inline unsigned form_size_bits(const struct form *form) {
    return (unsigned)(form->size - SIZE_BYTE) << 6;
}

/* Adds bits to the opcode's word. Returns true, to end a chain of checks. */
static inline bool form_opcode(const struct form *form, unsigned bits) {
    form->encoding->bytes[0] |= (uint8_t)(bits >> 8);
    form->encoding->bytes[1] |= (uint8_t)bits;
    return true;
}

bool form_fits(const struct form *form, unsigned operand, const struct field *field,
               unsigned offset, uint8_t saving);

/* Whether `choice` is made and the operand's value fits a field at `offset`. */
static inline bool form_shortens(const struct form *form, unsigned operand,
                                 enum m68000_choice choice, const struct field *field,
                                 unsigned offset, uint8_t saving) {
    const struct value *value = &form->encoding->operands[operand].value;
    return form->encoding->choices & choice &&
           (value->base || field->pc_relative ? form_fits(form, operand, field, offset, saving)
                                              : field_fits(field, value->offset));
}

/* Appends an operand's extension words and returns its six bits of mode and register. `modes` are
 * those that an optimisation may choose from. */
unsigned form_add_extension(const struct form *form, unsigned operand, unsigned modes);

static inline unsigned form_extend(const struct form *form, unsigned operand, unsigned modes) {
    const enum mode mode = form->modes[operand];
    return mode < MODE_DISPLACED ? mode << 3 | form_register(form, operand)
                                 : form_add_extension(form, operand, modes);
}

/* Checks an operand, extends it, and puts it in the low bits of the opcode. */
static inline bool form_address(const struct form *form, unsigned operand, unsigned modes) {
    return form_check_mode(form, operand, modes) &&
           form_opcode(form, form_extend(form, operand, modes));
}

/* Appends a word whose low byte is a field. */
void form_append_byte(const struct form *form, unsigned operand, const struct field *field);

#define M68000_FIELD(name, least, most, bytes, ...)                                                \
    { .what = name, .low = least, .high = most, .size = bytes, .big_endian = true, __VA_ARGS__ }

extern const struct field m68000_displacement, m68000_distances[2], m68000_short_distance,
    m68000_long_addresses[2];

#endif
