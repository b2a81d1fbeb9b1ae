/* SPDX-License-Identifier: MIT */
/* The 68000's instructions, one function for each shape. A general mnemonic stands for its special
 * forms, so `add` also gives adda, addi and, as an optimisation, addq. */
#include "targets/cpus/m68000/rewrite.h"

static const struct field quick_value = M68000_FIELD("quick value", 1, 8, 1, .bits = 3, .shift = 1);
static const struct field shift_count = M68000_FIELD("shift count", 1, 8, 1, .bits = 3, .shift = 1);
static const struct field trap_number = M68000_FIELD("trap number", 0, 15, 1, .bits = 4);
static const struct field moveq_value =
    M68000_FIELD("moveq value", -128, 127, 1, .bits = 8, .wrap_low = -128, .wrap_high = 255);
/* The CPU ignores the high bits of a bit number, and real sources rely on that. The second of each
 * takes negative ones too. */
#define BIT_FIELDS(most)                                                                           \
    {                                                                                              \
        M68000_FIELD("bit number", 0, most, 1, .bits = 8, .wrap_high = 255),                       \
            M68000_FIELD("bit number", 0, most, 1, .bits = 8, .wrap_low = -255, .wrap_high = 255)  \
    }
static const struct field register_bits[] = BIT_FIELDS(31), memory_bits[] = BIT_FIELDS(7);
/* A zero here would announce a word branch. */
const struct field m68000_short_distance =
    M68000_FIELD("short branch distance", -128, 127, 1, .bits = 8, .rejects_zero = true,
                 .wants_even = true, .pc_relative = true, .pc_offset = 1);
static const struct field register_mask = M68000_FIELD("register mask", 0, 65535, 2, .bits = 16);

/* Checks an operand that is a register, and puts it in bits 9 to 11. */
static inline bool high_register(const struct form *form, unsigned operand, unsigned modes) {
    return form_check_mode(form, operand, modes) &&
           form_opcode(form, form_register(form, operand) << 9);
}

static bool low_register(const struct form *form, unsigned operand, unsigned modes) {
    return form_check_mode(form, operand, modes) && form_opcode(form, form_register(form, operand));
}

/* Checks that the first operand is immediate, and puts it in a byte of the opcode. */
static bool embedded_value(const struct form *form, unsigned offset, const struct field *field) {
    encoding_patch(form->encoding, offset, field, &form->encoding->operands[0]);
    return form_check_mode(form, 0, MODES_IMMEDIATE);
}

static bool immediate(const struct form *form, unsigned operand) {
    return form_check_mode(form, operand, MODES_IMMEDIATE) && form_extend(form, operand, 0);
}

static bool encode_plain(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    return form_open(&form, encoding, mnemonic, 0) && form_check_size(&form, SIZES_NONE) &&
           form_opcode(&form, mnemonic->opcode);
}

static bool move_special(struct form *form) {
    if (form->modes[0] == MODE_USP || form->modes[1] == MODE_USP) {
        const bool from_usp = form->modes[0] == MODE_USP;
        return form_check_size(form, SIZES_L) && low_register(form, from_usp, MODES_AN) &&
               form_opcode(form, from_usp ? 0x4E68 : 0x4E60);
    }
    if (form->modes[0] == MODE_SR)
        return form_check_size(form, SIZES_W) && form_address(form, 1, MODES_DATA_ALTERABLE) &&
               form_opcode(form, 0x40C0);
    if (form->modes[0] == MODE_CCR)
        return diag_error(form->encoding->diagnostics, form->encoding->at,
                          "the 68000 cannot move from ccr; move from sr instead");
    const bool to_ccr = form->modes[1] == MODE_CCR;
    form->wants_even = true;
    return form_check_size(form, to_ccr ? SIZES_B | SIZES_W : SIZES_W) &&
           form_address(form, 0, MODES_DATA) && form_opcode(form, to_ccr ? 0x44C0 : 0x46C0);
}

static bool move_quick(const struct form *form) {
    return embedded_value(form, 1, &moveq_value) && high_register(form, 1, MODES_DN) &&
           form_opcode(form, OPCODE_MOVEQ);
}

/* `detail` has the modes of the destination. */
static bool encode_move(struct encoding *encoding, const struct mnemonic *mnemonic) {
    static const uint16_t opcodes[] = {
        [SIZE_BYTE] = 0x1000, [SIZE_WORD] = 0x3000, [SIZE_LONG] = 0x2000};
    enum { SPECIAL = 1 << MODE_SR | 1 << MODE_CCR };
    struct form form;
    if (!form_open(&form, encoding, mnemonic, 2))
        return false;
    if (form.modes[0] == MODE_USP || form.modes[1] == MODE_USP ||
        (mnemonic->detail != MODES_AN &&
         (mode_in(form.modes[0], SPECIAL) || mode_in(form.modes[1], SPECIAL))))
        return move_special(&form);
    if (!form_check_size(&form, mnemonic->detail == MODES_AN ? SIZES_WL : SIZES_BWL) ||
        !form_check_mode(&form, 1, mnemonic->detail))
        return false;
    if (form.size == SIZE_LONG && form.modes[0] == MODE_IMMEDIATE &&
        form.modes[1] == MODE_DATA_REGISTER &&
        form_shortens(&form, 0, CHOOSE_MOVE_QUICK, &moveq_value, 1, 4))
        return move_quick(&form);
    if (form_rewrites(&form) && rewrite_move(&form))
        return true;
    if (!form_address(&form, 0, MODES_ALL))
        return false;
    const unsigned to = form_extend(&form, 1, MODES_ALTERABLE);
    return form_opcode(&form, opcodes[form.size] | (to & 7) << 9 | (to & 070) << 3);
}

/* For an instruction whose meaning no size could change. */
static unsigned sole_size(const struct encoding *encoding, unsigned size) {
    return encoding->choices & CHOOSE_ANY_BIT_SIZE ? SIZES_S | SIZES_BWL : size;
}

static bool encode_moveq(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    return form_open(&form, encoding, mnemonic, 2) &&
           form_check_size(&form, sole_size(encoding, SIZES_L)) && move_quick(&form);
}

static bool encode_movem(struct encoding *encoding, const struct mnemonic *mnemonic) {
    enum { LISTS = 1 << MODE_LIST | MODES_DN | MODES_AN | MODES_IMMEDIATE };
    struct form form;
    if (!form_open(&form, encoding, mnemonic, 2) || !form_check_size(&form, SIZES_WL))
        return false;
    if (form_rewrites(&form) && rewrite_movem(&form))
        return true;
    const bool loads = !mode_in(form.modes[0], LISTS);
    if (!form_check_mode(&form, loads, LISTS))
        return false;
    const struct operand *list = &encoding->operands[loads];
    if (list->kind == OPERAND_IMMEDIATE) {
        encoding_append(encoding, &register_mask, list);
    } else {
        const unsigned mask =
            list->kind == OPERAND_REGISTER ? 1U << list->reg : list->register_mask;
        encoding_word_be(encoding, form.modes[1] == MODE_PREDECREMENT ? reversed_mask(mask) : mask);
    }
    return form_address(&form, !loads,
                        loads ? MODES_CONTROL | MODES_POSTINCREMENT
                              : MODES_CONTROL_ALTERABLE | MODES_PREDECREMENT) &&
           form_opcode(&form, (loads ? 0x4C80 : 0x4880) | (form.size == SIZE_LONG ? 0x40U : 0));
}

static bool encode_movep(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    if (!form_open(&form, encoding, mnemonic, 2) || !form_check_size(&form, SIZES_WL))
        return false;
    const bool stores = form.modes[0] == MODE_DATA_REGISTER;
    if (!low_register(&form, stores, 1 << MODE_DISPLACED | 1 << MODE_INDIRECT) ||
        !high_register(&form, !stores, MODES_DN))
        return false;
    if (form.modes[stores] == MODE_DISPLACED)
        encoding_append(encoding, &m68000_displacement, &encoding->operands[stores]);
    else
        encoding_word_be(encoding, 0);
    return form_opcode(&form, (stores ? 0x0188 : 0x0108) | (form.size == SIZE_LONG ? 0x40U : 0));
}

static bool quick(const struct form *form, unsigned opcode) {
    return form_check_size(form, SIZES_BWL) && embedded_value(form, 0, &quick_value) &&
           form_address(form, 1, MODES_ALTERABLE) &&
           form_opcode(form, opcode | form_size_bits(form));
}

static bool encode_quick(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    return form_open(&form, encoding, mnemonic, 2) && quick(&form, mnemonic->opcode);
}

/* Whether an addition or subtraction, known by its immediate form's opcode, is to be quick. */
static bool becomes_quick(const struct form *form, unsigned immediate_opcode) {
    if (form->modes[0] != MODE_IMMEDIATE ||
        (immediate_opcode != OPCODE_ADDI && immediate_opcode != OPCODE_SUBI))
        return false;
    return form_shortens(form, 0,
                         immediate_opcode == OPCODE_ADDI ? CHOOSE_ADD_QUICK : CHOOSE_SUBTRACT_QUICK,
                         &quick_value, 0, form->size == SIZE_LONG ? 4 : 2);
}

static bool as_quick(const struct form *form, unsigned immediate_opcode) {
    return quick(form, immediate_opcode == OPCODE_ADDI ? OPCODE_ADDQ : OPCODE_SUBQ);
}

static bool is_logical(unsigned immediate_opcode) {
    return immediate_opcode == OPCODE_ORI || immediate_opcode == OPCODE_ANDI ||
           immediate_opcode == OPCODE_EORI;
}

static bool immediate_form(struct form *form, unsigned opcode) {
    if (is_logical(opcode) && mode_in(form->modes[1], 1 << MODE_SR | 1 << MODE_CCR)) {
        form->size = form->modes[1] == MODE_SR ? SIZE_WORD : SIZE_BYTE;
        return form_check_size(form, 1U << form->size) && immediate(form, 0) &&
               form_opcode(form, opcode | form_size_bits(form) | 074);
    }
    return form_check_size(form, SIZES_BWL) && immediate(form, 0) &&
           form_address(form, 1, MODES_DATA_ALTERABLE) &&
           form_opcode(form, opcode | form_size_bits(form));
}

static bool address_form(struct form *form, unsigned opcode) {
    if (!form_check_size(form, SIZES_WL))
        return false;
    if (form_rewrites(form) && rewrite_to_address(form, opcode))
        return true;
    return form_address(form, 0, MODES_ALL) && high_register(form, 1, MODES_AN) &&
           form_opcode(form, opcode | (form->size == SIZE_LONG ? 0x1C0 : 0xC0));
}

/* `detail` is the opcode of the general form, if that can have an address register. */
static bool encode_immediate(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    if (!form_open(&form, encoding, mnemonic, 2))
        return false;
    const bool to_address = form.modes[1] == MODE_ADDRESS_REGISTER;
    if (to_address && (!mnemonic->detail || !(encoding->choices & CHOOSE_IMMEDIATE_OPCODES)))
        return form_check_mode(&form, 1, MODES_DATA_ALTERABLE);
    if (becomes_quick(&form, mnemonic->opcode))
        return as_quick(&form, mnemonic->opcode);
    if (to_address)
        return form_check_mode(&form, 0, MODES_IMMEDIATE) && address_form(&form, mnemonic->detail);
    return (form_rewrites(&form) && rewrite_immediate(&form, mnemonic->opcode)) ||
           immediate_form(&form, mnemonic->opcode);
}

/* `detail` is the opcode of the immediate form. */
static bool encode_to_address(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    if (!form_open(&form, encoding, mnemonic, 2))
        return false;
    if (form.modes[1] == MODE_ADDRESS_REGISTER && becomes_quick(&form, mnemonic->detail))
        return as_quick(&form, mnemonic->detail);
    return address_form(&form, mnemonic->opcode);
}

static bool compare_memory(const struct form *form) {
    return form_check_size(form, SIZES_BWL) && low_register(form, 0, MODES_POSTINCREMENT) &&
           high_register(form, 1, MODES_POSTINCREMENT) &&
           form_opcode(form, OPCODE_CMPM | form_size_bits(form));
}

static bool encode_cmpm(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    return form_open(&form, encoding, mnemonic, 2) && compare_memory(&form);
}

/* add, sub, cmp, and, or, eor. `detail` is the opcode of the immediate form. */
static bool encode_arithmetic(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    if (!form_open(&form, encoding, mnemonic, 2) || !form_check_size(&form, SIZES_BWL))
        return false;
    const unsigned opcode = mnemonic->opcode;
    const bool logical = is_logical(mnemonic->detail);
    const bool to_register = form.modes[1] == MODE_DATA_REGISTER && opcode != OPCODE_EOR;
    if (becomes_quick(&form, mnemonic->detail))
        return as_quick(&form, mnemonic->detail);
    if (form.modes[1] == MODE_ADDRESS_REGISTER && !logical)
        return address_form(&form, opcode);
    if (form_rewrites(&form) && rewrite_immediate(&form, mnemonic->detail))
        return true;
    if (form.modes[0] == MODE_IMMEDIATE &&
        (!to_register || encoding->choices & CHOOSE_IMMEDIATE_OPCODES))
        return immediate_form(&form, mnemonic->detail);
    if (opcode == OPCODE_CMP && form.modes[0] == MODE_POSTINCREMENT &&
        form.modes[1] == MODE_POSTINCREMENT)
        return compare_memory(&form);
    form_opcode(&form, opcode | form_size_bits(&form));
    if (to_register)
        return form_address(&form, 0, logical ? MODES_DATA : MODES_ALL) &&
               high_register(&form, 1, MODES_DN);
    if (opcode == OPCODE_CMP)
        return form_check_mode(&form, 1, MODES_DN | MODES_AN);
    return high_register(&form, 0, MODES_DN | MODES_IMMEDIATE) &&
           form_address(&form, 1, MODES_DATA_ALTERABLE) && form_opcode(&form, 0x100);
}

/* addx, subx, abcd, sbcd. `detail` has the sizes. */
static bool encode_extended(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    return form_open(&form, encoding, mnemonic, 2) && form_check_size(&form, mnemonic->detail) &&
           low_register(&form, 0, MODES_DN | MODES_PREDECREMENT) &&
           high_register(&form, 1, 1U << form.modes[0]) &&
           form_opcode(&form, mnemonic->opcode | (form.modes[0] == MODE_PREDECREMENT ? 8U : 0) |
                                  (mnemonic->detail == SIZES_B ? 0 : form_size_bits(&form)));
}

/* One operand that is data. `detail` has the sizes. */
static bool encode_single(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    if (!form_open(&form, encoding, mnemonic, 1) || !form_check_size(&form, mnemonic->detail))
        return false;
    form.wants_even &= mnemonic->detail != SIZES_B;
    if (mnemonic->opcode == OPCODE_CLR && form_rewrites(&form) && rewrite_clear(&form))
        return true;
    return form_address(&form, 0, MODES_DATA_ALTERABLE) &&
           form_opcode(&form, mnemonic->opcode |
                                  (mnemonic->detail == SIZES_B ? 0 : form_size_bits(&form)));
}

/* Multiplication, division and chk. */
static bool encode_word_source(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    return form_open(&form, encoding, mnemonic, 2) && form_check_size(&form, SIZES_W) &&
           form_address(&form, 0, MODES_DATA) && high_register(&form, 1, MODES_DN) &&
           form_opcode(&form, mnemonic->opcode);
}

static bool shift_memory(const struct form *form, unsigned opcode) {
    struct encoding *encoding = form->encoding;
    if (encoding->operand_count == 2) {
        int32_t count = 0;
        if (form->modes[0] == MODE_IMMEDIATE &&
            !encoding->require(encoding->host, &encoding->operands[0], &count))
            return false;
        if (count != 1)
            return diag_error(encoding->diagnostics, encoding_place(encoding, encoding->operands),
                              "memory can only be shifted by one bit");
    }
    return form_check_size(form, SIZES_W) &&
           form_address(form, encoding->operand_count - 1U, MODES_MEMORY_ALTERABLE) &&
           form_opcode(form, 0xE0C0 | (opcode & 0x100) | (opcode & 0x18) << 6);
}

static bool encode_shift(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    const unsigned last = encoding->operand_count != 1;
    if (!form_open(&form, encoding, mnemonic, last + 1) ||
        !form_check_mode(&form, last, MODES_DATA_ALTERABLE))
        return false;
    if (form.modes[last] != MODE_DATA_REGISTER)
        return shift_memory(&form, mnemonic->opcode);
    if (!form_check_size(&form, SIZES_BWL))
        return false;
    if (mnemonic->opcode == OPCODE_ASL && form_rewrites(&form) && rewrite_double(&form))
        return true;
    form_opcode(&form, mnemonic->opcode | form_size_bits(&form) | form_register(&form, last));
    if (!last)
        return form_opcode(&form, 1 << 9);
    if (form.modes[0] == MODE_IMMEDIATE)
        return embedded_value(&form, 0, &shift_count);
    return high_register(&form, 0, MODES_DN | MODES_IMMEDIATE) && form_opcode(&form, 0x20);
}

static bool encode_bit(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    if (!form_open(&form, encoding, mnemonic, 2))
        return false;
    const bool in_register = form.modes[1] == MODE_DATA_REGISTER;
    unsigned modes = mnemonic->opcode == OPCODE_BTST ? MODES_DATA : MODES_DATA_ALTERABLE;
    if (!form_check_size(&form, sole_size(encoding, in_register ? SIZES_L : SIZES_B)))
        return false;
    form.size = SIZE_BYTE;
    form.wants_even = false;
    if (form.modes[0] != MODE_IMMEDIATE)
        return high_register(&form, 0, MODES_DN | MODES_IMMEDIATE) &&
               form_address(&form, 1, modes) && form_opcode(&form, mnemonic->opcode | 0x100U);
    modes &= ~(unsigned)MODES_IMMEDIATE;
    const bool wraps = encoding->choices & CHOOSE_WRAPPED_VALUES;
    form_append_byte(&form, 0, in_register ? &register_bits[wraps] : &memory_bits[wraps]);
    return form_address(&form, 1, modes) && form_opcode(&form, mnemonic->opcode | 0x800U);
}

static bool word_distance(const struct form *form, unsigned operand) {
    encoding_append(form->encoding, &m68000_distances[true], &form->encoding->operands[operand]);
    return true;
}

static bool encode_branch(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    if (!form_open(&form, encoding, mnemonic, 1) ||
        !form_check_size(&form, SIZES_S | SIZES_B | SIZES_W) ||
        !form_check_mode(&form, 0, MODES_ADDRESS))
        return false;
    const bool shrinks = encoding->size == SIZE_NONE &&
                         form_shortens(&form, 0, CHOOSE_SHORT_BRANCH, &m68000_short_distance, 1, 2);
    if (!shrinks && form_rewrites(&form) && rewrite_branch(&form, mnemonic->opcode))
        return true;
    form_opcode(&form, mnemonic->opcode);
    if (!shrinks && form.size == SIZE_WORD)
        return word_distance(&form, 0);
    encoding_patch(encoding, 1, &m68000_short_distance, encoding->operands);
    return true;
}

static bool encode_loop(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    return form_open(&form, encoding, mnemonic, 2) &&
           form_check_size(&form, sole_size(encoding, SIZES_W)) &&
           low_register(&form, 0, MODES_DN) && form_check_mode(&form, 1, MODES_ADDRESS) &&
           word_distance(&form, 1) && form_opcode(&form, mnemonic->opcode);
}

/* jmp, jsr, pea. `detail` has the sizes. */
static bool encode_control(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    if (!form_open(&form, encoding, mnemonic, 1) ||
        !form_check_size(&form, sole_size(encoding, mnemonic->detail)))
        return false;
    form.wants_even = mnemonic->detail == SIZES_NONE;
    if (mnemonic->detail == SIZES_NONE && form_rewrites(&form) &&
        rewrite_jump(&form, mnemonic->opcode))
        return true;
    return form_address(&form, 0, MODES_CONTROL) && form_opcode(&form, mnemonic->opcode);
}

static bool encode_lea(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    if (!form_open(&form, encoding, mnemonic, 2) || !form_check_size(&form, SIZES_L))
        return false;
    form.wants_even = false;
    if (form_rewrites(&form) && rewrite_lea(&form))
        return true;
    return form_address(&form, 0, MODES_CONTROL) && high_register(&form, 1, MODES_AN) &&
           form_opcode(&form, mnemonic->opcode);
}

static bool encode_exg(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    if (!form_open(&form, encoding, mnemonic, 2) || !form_check_size(&form, SIZES_L) ||
        !form_check_mode(&form, 0, MODES_DN | MODES_AN) ||
        !form_check_mode(&form, 1, MODES_DN | MODES_AN))
        return false;
    /* A data register always comes before an address register. */
    const bool sorts = form.modes[0] != form.modes[1] ||
                       (encoding->choices & CHOOSE_SORTED_EXCHANGE && encoding->size == SIZE_LONG);
    const bool swapped = sorts && encoding->operands[0].reg > encoding->operands[1].reg;
    const unsigned alike = form.modes[0] == MODE_DATA_REGISTER ? 0xC140 : 0xC148;
    return form_opcode(&form, (form.modes[0] == form.modes[1] ? alike : 0xC188) |
                                  form_register(&form, swapped) << 9 |
                                  form_register(&form, !swapped));
}

/* ext and swap. `detail` has the sizes. */
static bool encode_data_register(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    return form_open(&form, encoding, mnemonic, 1) && form_check_size(&form, mnemonic->detail) &&
           low_register(&form, 0, MODES_DN) &&
           form_opcode(&form, mnemonic->opcode | (form.size == SIZE_LONG ? 0x40U : 0));
}

static bool encode_link(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    return form_open(&form, encoding, mnemonic, 2) && form_check_size(&form, SIZES_W) &&
           low_register(&form, 0, MODES_AN) && immediate(&form, 1) &&
           form_opcode(&form, mnemonic->opcode);
}

static bool encode_unlk(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    return form_open(&form, encoding, mnemonic, 1) && form_check_size(&form, SIZES_NONE) &&
           low_register(&form, 0, MODES_AN) && form_opcode(&form, mnemonic->opcode);
}

static bool encode_trap(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    return form_open(&form, encoding, mnemonic, 1) && form_check_size(&form, SIZES_NONE) &&
           embedded_value(&form, 1, &trap_number) && form_opcode(&form, mnemonic->opcode);
}

static bool encode_stop(struct encoding *encoding, const struct mnemonic *mnemonic) {
    struct form form;
    return form_open(&form, encoding, mnemonic, 1) && form_check_size(&form, SIZES_NONE) &&
           immediate(&form, 0) && form_opcode(&form, mnemonic->opcode);
}

/* clang-format off */
#define ROW(name, shape, opcode, detail) {name, encode_##shape, opcode, detail, false}
#define PLAIN(name, opcode) {name, encode_plain, opcode, 0, true}
#define TESTS(name, code) \
    ROW("db" name, loop, OPCODE_DBCC | (code) << 8, 0), ROW("s" name, single, 0x50C0 | (code) << 8, SIZES_B)
#define CONDITION(name, code) ROW("b" name, branch, 0x6000 | (code) << 8, 0), TESTS(name, code)

const struct mnemonic m68000_mnemonics[] = {
    ROW("move", move, 0, MODES_ALTERABLE), ROW("movea", move, 0, MODES_AN),
    ROW("moveq", moveq, 0, 0), ROW("movem", movem, 0, 0), ROW("movep", movep, 0, 0),
    ROW("lea", lea, OPCODE_LEA, 0), ROW("pea", control, 0x4840, SIZES_L), ROW("exg", exg, 0, 0),
    ROW("swap", data_register, OPCODE_SWAP, SIZES_W), ROW("ext", data_register, 0x4880, SIZES_WL),
    ROW("link", link, 0x4E50, 0), ROW("unlk", unlk, 0x4E58, 0),

    ROW("add", arithmetic, OPCODE_ADD, OPCODE_ADDI), ROW("addi", immediate, OPCODE_ADDI, OPCODE_ADD),
    ROW("sub", arithmetic, OPCODE_SUB, OPCODE_SUBI), ROW("subi", immediate, OPCODE_SUBI, OPCODE_SUB),
    ROW("cmp", arithmetic, OPCODE_CMP, OPCODE_CMPI), ROW("cmpi", immediate, OPCODE_CMPI, OPCODE_CMP),
    ROW("and", arithmetic, OPCODE_AND, OPCODE_ANDI), ROW("andi", immediate, OPCODE_ANDI, 0),
    ROW("or", arithmetic, OPCODE_OR, OPCODE_ORI), ROW("ori", immediate, OPCODE_ORI, 0),
    ROW("eor", arithmetic, OPCODE_EOR, OPCODE_EORI), ROW("eori", immediate, OPCODE_EORI, 0),
    ROW("adda", to_address, OPCODE_ADD, OPCODE_ADDI), ROW("addq", quick, OPCODE_ADDQ, 0),
    ROW("suba", to_address, OPCODE_SUB, OPCODE_SUBI), ROW("subq", quick, OPCODE_SUBQ, 0),
    ROW("cmpa", to_address, OPCODE_CMP, OPCODE_CMPI), ROW("cmpm", cmpm, 0, 0),
    ROW("addx", extended, 0xD100, SIZES_BWL), ROW("abcd", extended, 0xC100, SIZES_B),
    ROW("subx", extended, 0x9100, SIZES_BWL), ROW("sbcd", extended, 0x8100, SIZES_B),
    ROW("mulu", word_source, 0xC0C0, 0), ROW("muls", word_source, 0xC1C0, 0),
    ROW("divu", word_source, 0x80C0, 0), ROW("divs", word_source, 0x81C0, 0),
    ROW("chk", word_source, 0x4180, 0),

    ROW("negx", single, 0x4000, SIZES_BWL), ROW("clr", single, OPCODE_CLR, SIZES_BWL),
    ROW("neg", single, 0x4400, SIZES_BWL), ROW("not", single, 0x4600, SIZES_BWL),
    ROW("tst", single, 0x4A00, SIZES_BWL), ROW("nbcd", single, 0x4800, SIZES_B),
    ROW("tas", single, 0x4AC0, SIZES_B),

    ROW("asr", shift, 0xE000, 0), ROW("asl", shift, OPCODE_ASL, 0),
    ROW("lsr", shift, 0xE008, 0), ROW("lsl", shift, 0xE108, 0),
    ROW("roxr", shift, 0xE010, 0), ROW("roxl", shift, 0xE110, 0),
    ROW("ror", shift, 0xE018, 0), ROW("rol", shift, 0xE118, 0),
    ROW("btst", bit, OPCODE_BTST, 0), ROW("bchg", bit, 0x40, 0),
    ROW("bclr", bit, 0x80, 0), ROW("bset", bit, 0xC0, 0),

    ROW("bra", branch, OPCODE_BRA, 0), ROW("bsr", branch, OPCODE_BSR, 0), ROW("dbra", loop, 0x51C8, 0),
    TESTS("t", 0), TESTS("f", 1), CONDITION("hi", 2), CONDITION("ls", 3),
    CONDITION("cc", 4), CONDITION("hs", 4), CONDITION("cs", 5), CONDITION("lo", 5),
    CONDITION("ne", 6), CONDITION("eq", 7), CONDITION("vc", 8), CONDITION("vs", 9),
    CONDITION("pl", 10), CONDITION("mi", 11), CONDITION("ge", 12), CONDITION("lt", 13),
    CONDITION("gt", 14), CONDITION("le", 15),
    ROW("jmp", control, OPCODE_JMP, SIZES_NONE), ROW("jsr", control, OPCODE_JSR, SIZES_NONE),

    ROW("trap", trap, 0x4E40, 0), ROW("stop", stop, 0x4E72, 0),
    PLAIN("illegal", 0x4AFC), PLAIN("reset", 0x4E70), PLAIN("nop", OPCODE_NOP), PLAIN("rte", 0x4E73),
    PLAIN("rts", 0x4E75), PLAIN("trapv", 0x4E76), PLAIN("rtr", 0x4E77),
    {0},
};
/* clang-format on */
