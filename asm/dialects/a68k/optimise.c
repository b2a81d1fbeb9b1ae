/* SPDX-License-Identifier: MIT */
/* A68k's optimiser. Only a branch is shortened for a name further down. Beside the usual shorter
 * forms, it turns three instructions into others. */
#include "asm/dialects/a68k/a68k.h"

enum role { PLAIN, BTST, BRANCH, ADD, SUBTRACT, LEA, MOVEM };

struct optimised {
    struct mnemonic mnemonic;
    const struct mnemonic *plain;
    enum role role;
    bool is_explicit; /* addi and adda are not made quick */
};

enum { QUICK = CHOOSE_ADD_QUICK | CHOOSE_SUBTRACT_QUICK | CHOOSE_MOVE_QUICK };

static bool encode_as(struct encoding *encoding, const char *name) {
    const struct assembler *as = encoding->host;
    const struct keyword *keyword = names_find(&as->symbols.keywords, name, strlen(name));
    const struct mnemonic *plain = ((const struct optimised *)keyword->mnemonic)->plain;
    return plain->encode(encoding, plain);
}

static bool is_address_register(const struct operand *operand) {
    return operand->kind == OPERAND_REGISTER && operand->reg >= M68000_A0 &&
           operand->reg <= M68000_SP;
}

static bool is_number_within(const struct operand *operand, int32_t low, int32_t high) {
    return !operand->value.base && operand->value.offset >= low && operand->value.offset <= high;
}

/* Changes the operands, and returns the instruction that they are then for; or NULL. */
static const char *substitute(struct encoding *encoding, const struct optimised *optimised) {
    struct operand *from = encoding->operands, *to = from + 1;
    if (optimised->role == MOVEM)
        return from->kind == OPERAND_REGISTER || to->kind == OPERAND_REGISTER ? "move" : NULL;
    if (!is_address_register(to) || encoding->size == SIZE_BYTE)
        return NULL;
    const int64_t number = from->value.offset;
    if (optimised->role == LEA) {
        if (from->kind != OPERAND_DISPLACED || from->reg != to->reg || !number ||
            !is_number_within(from, -8, 8))
            return NULL;
        *from = (struct operand){OPERAND_IMMEDIATE, .has_value = true, .column = from->column,
                                 .value = value_number(number < 0 ? -number : number)};
        encoding->size = SIZE_WORD;
        return number < 0 ? "subq" : "addq";
    }
    if (from->kind != OPERAND_IMMEDIATE || !is_number_within(from, -INT16_MAX, INT16_MAX) ||
        is_number_within(from, -8, 8))
        return NULL;
    *from = (struct operand){
        OPERAND_DISPLACED,      SIZE_WORD,
        .reg = to->reg,         .has_value = true,
        .column = from->column, .value = value_number(optimised->role == ADD ? number : -number)};
    encoding->size = SIZE_NONE;
    return "lea";
}

/* The line's own label stays long. */
static void choose_address(struct assembler *as, struct operand *operand, bool is_tested_bit) {
    enum { BTST_REACH = 0x8000 - 4 };
    const struct value here = section_here(&as->layout), value = operand->value;
    if (operand->kind != OPERAND_VALUE || operand->size != SIZE_NONE)
        return;
    if (value.base && value_is_same(value, here)) {
        operand->size = SIZE_LONG;
    } else if (is_tested_bit && value.base && value.base == here.base &&
               value.offset < here.offset && value.offset >= here.offset - BTST_REACH) {
        operand->kind = OPERAND_DISPLACED;
        operand->reg = M68000_PC;
    }
}

static bool encode(struct encoding *encoding, const struct mnemonic *mnemonic) {
    const struct optimised *optimised = (const struct optimised *)mnemonic;
    struct assembler *as = encoding->host;
    const bool optimises = encoding->choices & CHOOSE_MOVE_QUICK;
    as->layout.rules.relaxes = optimised->role == BRANCH;
    const char *other = optimises && optimised->role > BRANCH && encoding->operand_count == 2
                            ? substitute(encoding, optimised)
                            : NULL;
    if (optimised->is_explicit)
        encoding->choices &= ~(uint32_t)QUICK;
    for (size_t i = 0; optimised->role != BRANCH && i < encoding->operand_count && i < 2; i++)
        choose_address(as, &encoding->operands[i], optimises && optimised->role == BTST);
    if (!(other ? encode_as(encoding, other)
                : optimised->plain->encode(encoding, optimised->plain)))
        return false;
    for (size_t i = 0; i < encoding->operand_count; i++)
        if (encoding->operands[i].reg == M68000_PC && !encoding->operands[i].value.base)
            motorola_keep_displacement(as, &encoding->operands[i]);
    return true;
}

void a68k_install_optimiser(struct assembler *as) {
    static const struct {
        const char *name;
        enum role role;
        bool is_explicit;
    } roles[] = {{"add", ADD, false},      {"adda", PLAIN, true}, {"addi", PLAIN, true},
                 {"sub", SUBTRACT, false}, {"suba", PLAIN, true}, {"subi", PLAIN, true},
                 {"lea", LEA, false},      {"btst", BTST, false}, {"movem", MOVEM, false}};
    enum { BRANCHES = 6 }; /* the first digit of their opcodes */
    for (const struct mnemonic *plain = as->layout.cpu->mnemonics; plain->name; plain++) {
        struct optimised *optimised = ARENA_NEW(as->arena, struct optimised);
        *optimised = (struct optimised){*plain, plain,
                                        .role = plain->opcode >> 12 == BRANCHES ? BRANCH : PLAIN};
        optimised->mnemonic.encode = encode;
        for (size_t i = 0; i < COUNT_OF(roles); i++)
            if (strcmp(plain->name, roles[i].name) == 0) {
                optimised->role = roles[i].role;
                optimised->is_explicit = roles[i].is_explicit;
            }
        keyword_named(&as->symbols, plain->name)->mnemonic = &optimised->mnemonic;
    }
    keyword_add(&as->symbols, slice_of("rolx"))->mnemonic =
        keyword_named(&as->symbols, "roxl")->mnemonic;
    keyword_add(&as->symbols, slice_of("rorx"))->mnemonic =
        keyword_named(&as->symbols, "roxr")->mnemonic;
}
