/* SPDX-License-Identifier: MIT */
/* GNU as joins the size to the mnemonic, with or without a dot, and has jumps that choose their own
 * size. Each spelling that a source uses becomes a mnemonic of its own, which adapts the operands
 * and then calls the CPU's encoder. */
#include "asm/dialects/gnu/gnu.h"

enum trait {
    READS_FIRST = 1,  /* the first operand may be relative to pc */
    READS_SECOND = 2, /* likewise */
    HAS_MASK = 4,     /* a word of the opcode comes before the operands' */
    STAYS_LONG = 8,   /* it is never made quick */
    IGNORES_SIZE = 16,
    JUMPS = 32,
    LOOPS = 64,
    MAY_GROW = 128,
};

struct spelling {
    struct mnemonic mnemonic;
    struct keyword keyword;
    const struct mnemonic *plain, *far; /* `far` is the jmp of jra, or the jsr of jbsr */
    enum size_suffix size;
    unsigned traits;
};

enum { QUICK_OPCODES = 5, BRANCH_OPCODES = 6 }; /* their first digit */

static const struct mnemonic *cpu_mnemonic(const struct assembler *as, const char *name) {
    const struct keyword *keyword = names_find(&as->symbols.keywords, name, strlen(name));
    return keyword ? keyword->mnemonic : NULL;
}

static unsigned traits_of(const char *name) {
    static const struct {
        const char *names;
        unsigned traits;
    } table[] = {
        {" move movea lea pea jmp jsr add adda sub suba cmp cmpa and or mulu muls divu divs chk "
         "movem ",
         READS_FIRST},
        {" btst ", READS_SECOND},
        {" movem ", HAS_MASK},
        {" addi subi adda suba ", STAYS_LONG},
        {" btst bset bclr bchg jmp jsr ", IGNORES_SIZE},
    };
    char spaced[16];
    unsigned traits = strncmp(name, "db", 2) == 0 ? LOOPS : 0;
    snprintf(spaced, sizeof spaced, " %s ", name);
    for (size_t i = 0; i < COUNT_OF(table); i++)
        traits |= strstr(table[i].names, spaced) ? table[i].traits : 0;
    return traits;
}

/* jra, jbra, jbsr, jeq, jbeq and so on. */
static bool spell_jump(const struct assembler *as, const char *name, struct spelling *spelling) {
    const char *condition = name + (name[1] == 'b' ? 2 : 1);
    if (*name != 'j' || strlen(condition) != 2)
        return false;
    spelling->plain = cpu_mnemonic(as, (const char[]){'b', condition[0], condition[1], 0});
    if (strcmp(condition, "sr") == 0 || strcmp(condition, "ra") == 0)
        spelling->far = cpu_mnemonic(as, *condition == 's' ? "jsr" : "jmp");
    spelling->traits = JUMPS;
    return spelling->plain;
}

static bool spell_sized(const struct assembler *as, const char *name, struct spelling *spelling) {
    static const char *const short_names[][2] = {{"mov", "move"},
                                                 {"mova", "movea"},
                                                 {"movm", "movem"},
                                                 {"movp", "movep"},
                                                 {"movq", "moveq"}};
    for (size_t i = 0; i < COUNT_OF(short_names); i++)
        if (strcmp(name, short_names[i][0]) == 0)
            name = short_names[i][1];
    spelling->plain = cpu_mnemonic(as, name);
    spelling->traits = spelling->plain ? traits_of(name) : 0;
    return spelling->plain;
}

static bool spell(const struct assembler *as, char *name, struct spelling *spelling) {
    static const char letters[] = "bwls";
    /* A dot may also part the last letter of a name, as in move.q. */
    char *dot = strstr(name, ".q");
    if (dot)
        memmove(dot, dot + 1, strlen(dot));
    const size_t length = strlen(name);
    if (spell_sized(as, name, spelling) || spell_jump(as, name, spelling))
        return true;
    const char *letter = length > 2 ? strchr(letters, name[length - 1]) : NULL;
    if (!letter)
        return false;
    spelling->size = (enum size_suffix)(SIZE_BYTE + (letter - letters));
    name[length - (name[length - 2] == '.' ? 2 : 1)] = '\0';
    return spell_sized(as, name, spelling);
}

bool gnu_learn_spelling(struct assembler *as, struct lexeme *lexeme) {
    char name[12] = {0};
    struct spelling found = {0};
    if (lexeme->name.length >= sizeof name || !is_letter(*lexeme->name.text))
        return false;
    for (size_t i = 0; i < lexeme->name.length; i++)
        name[i] = (char)(lexeme->name.text[i] | (is_letter(lexeme->name.text[i]) ? 0x20 : 0));
    if (!spell(as, name, &found))
        return false;
    if (gnu_of(as)->is_tigccs && found.plain->opcode >> 12 == BRANCH_OPCODES &&
        (found.size == SIZE_SHORT || found.size == SIZE_BYTE))
        found.traits |= MAY_GROW;
    struct spelling *spelling = ARENA_NEW(as->arena, struct spelling);
    *spelling = found;
    spelling->mnemonic = *found.plain;
    spelling->mnemonic.encode = gnu_encode;
    spelling->keyword = (struct keyword){.name = lexeme->name, .mnemonic = &spelling->mnemonic};
    lexeme->keyword = &spelling->keyword;
    return true;
}

static bool encode_plainly(struct encoding *encoding, const struct mnemonic *mnemonic) {
    return mnemonic->encode(encoding, mnemonic);
}

/* Encodes the shortest form, whose one patch is the target, and lengthens that. */
static bool encode_jump(struct assembler *as, const struct spelling *spelling,
                        enum stretch_kind kind) {
    struct encoding *encoding = &as->encoding;
    struct patch *target = encoding->patches;
    if (kind != STRETCH_LOOP) {
        encoding->size = SIZE_SHORT;
        encoding->operands[0].size = SIZE_LONG;
    }
    if (!encode_plainly(encoding, spelling->plain))
        return false;
    const struct stretch stretch = gnu_choose_reach(as, kind, 2, kind == STRETCH_LOOP);
    if (stretch.reach == REACH_BYTE)
        return true;
    memset(encoding->bytes + stretch.lead, 0, stretch.size);
    target->field = gnu_lengthen(&stretch, stretch.reach, encoding->bytes + stretch.lead, true,
                                 &target->offset);
    target->offset += stretch.lead;
    encoding->length = (uint8_t)(stretch.lead + stretch.size);
    return true;
}

/* TIGCC checks a short branch only if a program uses its file, so libraries have some that do not
 * reach. */
static void grow_if_needed(struct assembler *as) {
    if (gnu_choose_reach(as, STRETCH_SHORT, 2, 0).reach != REACH_WORD)
        return;
    warn_at(as, WARNING_LONGER_BRANCH, as->encoding.operands[0].column,
            "a short branch cannot reach this, so it takes a word");
    as->encoding.size = SIZE_WORD;
}

static bool is_difference(struct value value) {
    return value.base && value.base->op == OP_SUBTRACT && value.base->terms->right.base;
}

/* A number before (pc) is the displacement itself, and not an address to reach. */
static bool has_own_displacement(const struct operand *operand) {
    return operand->reg == M68000_PC && operand->has_value &&
           (!operand->value.base || is_difference(operand->value));
}

static void keep_long(struct encoding *encoding, struct operand *operand) {
    if (operand->kind == OPERAND_IMMEDIATE)
        encoding->choices &=
            ~(uint32_t)(CHOOSE_ADD_QUICK | CHOOSE_SUBTRACT_QUICK | CHOOSE_MOVE_QUICK);
    else if (operand->size == SIZE_NONE && operand->kind == OPERAND_DISPLACED)
        operand->size = SIZE_WORD;
    else if (operand->size == SIZE_NONE && operand->kind == OPERAND_VALUE)
        operand->size = SIZE_LONG;
}

static void try_relative(struct assembler *as, unsigned traits, unsigned position) {
    struct operand *operand = &as->encoding.operands[position];
    if (operand->kind != OPERAND_VALUE || operand->size != SIZE_NONE || !operand->value.base ||
        is_difference(operand->value))
        return;
    const bool follows_word =
        traits & HAS_MASK || (position && as->encoding.operands[0].kind == OPERAND_IMMEDIATE);
    if (gnu_choose_reach(as, STRETCH_ADDRESS, follows_word ? 4 : 2, position).reach ==
        REACH_ABSOLUTE)
        return;
    operand->kind = OPERAND_DISPLACED;
    operand->reg = M68000_PC;
}

static void extend_short_address(struct assembler *as, struct operand *operand) {
    const int64_t address = operand->value.offset;
    if (operand->kind != OPERAND_VALUE || operand->value.base || address <= INT16_MAX ||
        address > UINT16_MAX)
        return;
    warn_at(as, WARNING_WRAP, operand->column, "as a short address, $%X reaches $FFFF%X",
            (unsigned)address, (unsigned)address);
    operand->value.offset = (int16_t)address;
}

/* The number that is added to the names in the immediate operand, as in #count-1. */
static int64_t written_addend(const struct assembler *as) {
    const struct node *sum = gnu_operand_names(as, 0).immediate;
    if (!sum || sum->kind != NODE_INFIX || sum->sign > SIGN_MINUS || sum->right->kind != NODE_VALUE)
        return 0;
    return sum->sign == SIGN_MINUS ? -sum->right->value.offset : sum->right->value.offset;
}

/* The CPU reads only the low byte of such a word. GNU as puts the sign in the high one, or the
 * addend's sign if it does not know the value yet. */
static void extend_immediate_byte(struct assembler *as, bool is_bit_number) {
    struct encoding *encoding = &as->encoding;
    const struct operand *first = encoding->operands, *second = first + 1;
    const bool is_ccr = second->kind == OPERAND_REGISTER && second->reg == M68000_CCR;
    if (encoding->length < 4 || (encoding->size != SIZE_BYTE && !is_ccr && !is_bit_number) ||
        encoding->bytes[0] >> 4 == QUICK_OPCODES)
        return;
    const bool is_late = !first->value.base && gnu_operand_names(as, 0).place.is_late;
    const int64_t number = is_late ? written_addend(as) : first->value.offset;
    if (number < 0 && number >= -256)
        encoding->bytes[2] = 0xFF;
}

__attribute__((noinline)) static bool
encode_with_care(struct assembler *as, const struct spelling *spelling, bool may_be_relative) {
    struct encoding *encoding = &as->encoding;
    const unsigned traits = spelling->traits, count = encoding->operand_count;
    if (assembler_is_scout(as) &&
        (traits & (JUMPS | LOOPS | MAY_GROW) || *slice_end(as->parser.text) == '|'))
        return false;
    if (traits & JUMPS && count == 1 && encoding->operands[0].kind == OPERAND_VALUE)
        return encode_jump(as, spelling, spelling->far ? STRETCH_JUMP : STRETCH_BRANCH);
    if (traits & LOOPS)
        return encode_jump(as, spelling, STRETCH_LOOP);
    if (traits & MAY_GROW && count == 1)
        grow_if_needed(as);
    const struct operand *displaced = NULL;
    for (unsigned i = 0; i < count && i < 2; i++) {
        struct operand *operand = &encoding->operands[i];
        if (!operand->has_value)
            continue;
        if (operand->size == SIZE_WORD)
            extend_short_address(as, operand);
        if (i + 1 == count && *slice_end(as->parser.text) == '|')
            gnu_check_bar(as);
        if (has_own_displacement(operand))
            displaced = operand;
        if ((traits & STAYS_LONG && operand->kind == OPERAND_IMMEDIATE) ||
            (!operand->value.base && gnu_operand_names(as, i).place.is_late))
            keep_long(encoding, operand);
        else if (may_be_relative && traits & (i ? READS_SECOND : READS_FIRST))
            try_relative(as, traits, i);
    }
    if (!encode_plainly(encoding, spelling->far ? spelling->far : spelling->plain))
        return false;
    if (displaced && displaced->value.base)
        gnu_of(as)->at.current->is_pinned = true;
    if (displaced)
        motorola_keep_displacement(as, displaced);
    if (count == 2 && encoding->operands[0].kind == OPERAND_IMMEDIATE)
        extend_immediate_byte(as, traits & IGNORES_SIZE);
    return true;
}

bool gnu_encode(struct encoding *encoding, const struct mnemonic *mnemonic) {
    const struct spelling *spelling = (const struct spelling *)mnemonic;
    struct assembler *as = encoding->host;
    const bool may_be_relative = encoding->choices & CHOOSE_PC_RELATIVE;
    encoding->choices &= ~(uint32_t)CHOOSE_PC_RELATIVE;
    encoding->size = spelling->traits & IGNORES_SIZE ? SIZE_NONE : spelling->size;
    if (as->layout.section->alignment < 2)
        as->layout.section->alignment = 2;
    if (spelling->traits & (JUMPS | LOOPS | MAY_GROW) ||
        (encoding->operand_count && *slice_end(as->parser.text) == '|') ||
        gnu_of(as)->noted_statement == as->input.line_count)
        return encode_with_care(as, spelling, may_be_relative);
    /* Most have no name, and no number but a displacement from an address register. */
    for (unsigned i = 0; i < encoding->operand_count; i++) {
        const struct operand *operand = &encoding->operands[i];
        if (operand->has_value & ((unsigned)(operand->reg - M68000_A0) >= 8))
            return encode_with_care(as, spelling, may_be_relative);
    }
    return encode_plainly(encoding, spelling->plain);
}
