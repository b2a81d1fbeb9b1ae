/* SPDX-License-Identifier: MIT */
/* Where AS writes or sizes instructions in a way of its own. A size for a name that still waits is
 * the one that the current address would get, as in AS, so that both settle on the same sizes. */
#include "asm/dialects/asl/asl.h"
#include "asm/operands/motorola.h"
#include "asm/operands/zilog.h"
#include "targets/cpus/m68000/operands.h"

enum { DBCC_MASK = 0xF0F8 };

/* The bus has 24 bits, and that of the 68008 has 20, so $FF8000 is a short address too. */
void asl_size_address(struct assembler *as, struct operand *operand) {
    const uint32_t address = (uint32_t)(operand->value.base ? asl_here(as) : operand->value.offset);
    const unsigned opcode = as->mnemonic->opcode;
    /* The count of addq and subq needs no #. */
    if (operand == as->encoding.operands && (opcode == OPCODE_ADDQ || opcode == OPCODE_SUBQ)) {
        operand->kind = OPERAND_IMMEDIATE;
        return;
    }
    if (operand->size || !(as->layout.rules.choices & CHOOSE_SHORT_ADDRESS) ||
        (opcode & DBCC_MASK) == OPCODE_DBCC)
        return;
    const unsigned bits = asl_cpu_number(as) == 0x68008 ? 20 : 24;
    if (sign_extend(address, bits) != (int16_t)address)
        return;
    operand->size = SIZE_WORD;
    if (!operand->value.base)
        operand->value.offset = (int16_t)address;
}

/* The parts in brackets may come in any order: (d0.w,a0,4) is (4,a0,d0.w). */
static int rank_of(const struct node *part) {
    return part->kind != NODE_REGISTER ? 0 : part->reg >= M68000_A0 && !part->size ? 1 : 2;
}

static void sort_parts(struct node **list) {
    for (int round = 0; round < 2; round++)
        for (struct node **link = list; *link && (*link)->next; link = &(*link)->next) {
            struct node *first = *link, *second = first->next;
            if (rank_of(first) <= rank_of(second))
                continue;
            first->next = second->next;
            second->next = first;
            *link = second;
        }
}

bool asl_classify_68000(struct assembler *as, const struct node *node, struct operand *operand) {
    if (node->kind == NODE_BRACKETS || node->kind == NODE_DISPLACED)
        sort_parts((struct node **)(node->kind == NODE_BRACKETS ? &node->left : &node->right));
    if (!motorola_classify(as, node, operand))
        return false;
    if (operand->kind == OPERAND_VALUE)
        asl_size_address(as, operand);
    /* What is missing before (pc) is the address 0, and not a distance of 0. */
    if (operand->reg == M68000_PC && operand->kind == OPERAND_INDIRECT)
        operand->kind = OPERAND_DISPLACED;
    operand->has_value |= operand->reg == M68000_PC && operand->kind >= OPERAND_DISPLACED;
    return true;
}

static enum size_suffix branch_size(struct assembler *as, const struct statement *statement,
                                    int64_t distance, bool is_call) {
    if (statement->size)
        return statement->size == SIZE_LONG ? SIZE_WORD : statement->size;
    /* A call of the next instruction has no short form, and must stay long once it has grown. */
    if (is_call && (!distance || (distance == 2 && asl_state(as)->met_label_after_bsr)))
        return SIZE_WORD;
    return as->layout.rules.choices & CHOOSE_SHORT_BRANCH && distance == (int8_t)distance
               ? SIZE_SHORT
               : SIZE_WORD;
}

static DIRECTIVE(branch) {
    struct asl_state *state = asl_state(as);
    const struct mnemonic *mnemonic = statement->lexeme->keyword->mnemonic;
    struct encoding *encoding = &as->encoding;
    struct node *target = NULL;
    struct value address;
    section_align_word(&as->layout, true);
    if (statement->label.length)
        statement_label(as, statement);
    if (statement->suffix.length && !statement->size) {
        statement_instruction(as, statement, mnemonic);
        return;
    }
    state->met_label_after_bsr = false;
    if (!parse_operands(as, statement, 1, 1, &target) || !evaluate(as, target, &address))
        return;
    const bool is_call = mnemonic->opcode == OPCODE_BSR;
    const int64_t distance = address.base ? -2 : (int32_t)(address.offset - asl_here(as) - 2);
    encoding->size = branch_size(as, statement, distance, is_call);
    encoding->operands[0] = (struct operand){OPERAND_VALUE, .has_value = true,
                                             .column = target->column, .value = address};
    encoding->operand_count = 1;
    encoding->length = encoding->patch_count = 0;
    encoding->choices = as->layout.rules.choices;
    encoding->at = report_shown(&as->report, operation_column(as, statement));
    if (!distance && !is_call && encoding->size != SIZE_WORD) {
        if (statement->size)
            warn_at(as, WARNING_EMPTY_BRANCH, target->column,
                    "a short branch cannot go to the next instruction, so this is a nop");
        encoding_word_be(encoding, OPCODE_NOP);
    } else if (!mnemonic->encode(encoding, mnemonic)) {
        return;
    }
    as->mnemonic = mnemonic;
    as->layout.instruction_count++;
    instruction_emit(as);
    if (is_call)
        state->after_bsr = asl_here(as);
}

static void run_instruction(struct assembler *as, const struct statement *statement) {
    section_align_word(&as->layout, true);
    statement_label(as, statement);
    statement_instruction(as, statement, statement->lexeme->keyword->mnemonic);
}

/* Runs the instruction with other operands, of which the empty ones are left out. */
static void run_with(struct assembler *as, const struct statement *statement, struct slice first,
                     struct slice second, struct slice third) {
    struct statement other = *statement;
    const char *text =
        arena_printf(as->arena, "%.*s%s%.*s%s%.*s\n", SLICE_ARGS(first), second.length ? "," : "",
                     SLICE_ARGS(second), third.length ? "," : "", SLICE_ARGS(third));
    other.operands = (struct slice){text, strlen(text) - 1};
    run_instruction(as, &other);
}

static const struct slice nothing = {0};

/* A data register alone is shifted by 1. */
static DIRECTIVE(shift_bits) {
    const struct slice text = statement->operands;
    if (text.length >= 2 && (*text.start | 0x20) == 'd' && is_digit(text.start[1]) &&
        statement_text(as, statement).length == 2)
        run_with(as, statement, slice_of("#1"), statement_text(as, statement), nothing);
    else
        run_instruction(as, statement);
}

/* addi to an address register is adda, and from a data register add, though add is never addi. */
static DIRECTIVE(immediate) {
    struct statement usual = *statement;
    if (statement->operands.length && (*statement->operands.start | 0x20) == 'd')
        usual.lexeme =
            lexeme_intern(&as->symbols, slice_inner(slice_of(statement->directive->name), 0, 1));
    as->layout.rules.choices |= CHOOSE_IMMEDIATE_OPCODES;
    run_instruction(as, &usual);
    as->layout.rules.choices &= ~(uint32_t)CHOOSE_IMMEDIATE_OPCODES;
}

static DIRECTIVE(swap) {
    struct statement usual = *statement;
    usual.size = usual.size == SIZE_LONG ? SIZE_WORD : usual.size;
    run_instruction(as, &usual);
}

#define OWN(name, function)                                                                        \
    { name, directive_##function, 0, DIRECTIVE_TAKES_LABEL, 0, 0 }
#define BRANCH(name) OWN(name, branch)
#define SHIFT(name) OWN(name, shift_bits)
#define DATA(name, size)                                                                           \
    { name, directive_asl_data, size, DIRECTIVE_TAKES_LABEL, 0, 0 }

/* clang-format off */
const struct directive asl_68000_directives[] = {
    BRANCH("bra"), BRANCH("bsr"), BRANCH("bhi"), BRANCH("bls"), BRANCH("bcc"), BRANCH("bhs"),
    BRANCH("bcs"), BRANCH("blo"), BRANCH("bne"), BRANCH("beq"), BRANCH("bvc"), BRANCH("bvs"),
    BRANCH("bpl"), BRANCH("bmi"), BRANCH("bge"), BRANCH("blt"), BRANCH("bgt"), BRANCH("ble"),
    SHIFT("asl"), SHIFT("asr"), SHIFT("lsl"), SHIFT("lsr"),
    SHIFT("rol"), SHIFT("ror"), SHIFT("roxl"), SHIFT("roxr"),
    OWN("addi", immediate), OWN("subi", immediate), OWN("cmpi", immediate),
    OWN("andi", immediate), OWN("ori", immediate), OWN("eori", immediate), OWN("swap", swap),
    DATA("dc", 0),
    {"ds", directive_asl_reserve, 0, DIRECTIVE_TAKES_LABEL, 0, 0},
    {0},
};
/* clang-format on */

/* A condition is one only as the first operand of a jump, a call or a return. */
static bool is_symbol_after_all(const struct assembler *as, const struct node *node) {
    static const char *const conditions[] = {"z", "nz", "nc", "p", "m", "po", "pe", "f"};
    const char *name = as->mnemonic->name;
    const bool may_test = *name == 'j' || strcmp(name, "call") == 0 ? node->next != NULL
                          : strcmp(name, "ret") == 0                ? true
                                                                    : strcmp(name, "in") == 0;
    for (size_t i = 0; !may_test && node->lexeme && i < COUNT_OF(conditions); i++)
        if (slice_is(lexeme_text(node->lexeme), conditions[i]))
            return true;
    return false;
}

bool asl_classify_z80(struct assembler *as, const struct node *node, struct operand *operand) {
    struct node *inner = node->kind == NODE_BRACKETS ? node->left : (struct node *)node;
    if (inner->kind == NODE_REGISTER && is_symbol_after_all(as, inner)) {
        const struct value value =
            asl_value_of(as, asl_visible_lexeme(as, inner->lexeme), inner->column);
        inner->kind = NODE_VALUE;
        inner->value = value;
    }
    if (!zilog_classify(as, node, operand))
        return false;
    /* The port of `in a,5` and `out 5,a` needs no brackets. */
    if (operand->kind == OPERAND_VALUE &&
        strcmp(as->mnemonic->name, node->position ? "in" : "out") == 0)
        operand->kind = OPERAND_MEMORY;
    return true;
}

/* The register that gets a copy of the result comes first: rlc b,(ix+1) or res b,7,(ix+1). */
static DIRECTIVE(with_copy) {
    const struct slices *items = asl_items(as, statement);
    const size_t count = statement->lexeme->keyword->mnemonic->name[1] == 'e' ? 3 : 2;
    if (items->count == count && ARRAY_LAST(items).length && *ARRAY_LAST(items).start == '(')
        run_with(as, statement, items->items[1], items->items[2 % count],
                 count == 3 ? items->items[0] : nothing);
    else
        run_instruction(as, statement);
}

/* With two operands or more, of which the second is no segment, it is the instruction. */
static DIRECTIVE(set) {
    const struct slices *items = asl_items(as, statement);
    if (items->count < 2 || slice_is(items->items[1], "code") || slice_is(items->items[1], "io"))
        directive_asl_equate(as, statement);
    else
        directive_with_copy(as, statement);
}

static DIRECTIVE(exchange) {
    const struct slices *items = asl_items(as, statement);
    if (items->count == 2 &&
        (slice_is(items->items[1], "de") || slice_is(items->items[1], "(sp)") ||
         slice_is(items->items[0], "af'")))
        run_with(as, statement, items->items[1], items->items[0], nothing);
    else
        run_instruction(as, statement);
}

/* The conditions have names for the overflow and the sign too. */
static DIRECTIVE(jump) {
    static const char *const names[][2] = {{"v", "pe"}, {"nv", "po"}, {"s", "m"}, {"ns", "p"}};
    const struct slices *items = asl_items(as, statement);
    const size_t count = *statement->lexeme->keyword->mnemonic->name == 'r' ? 1 : 2;
    for (size_t i = 0; items->count == count && i < COUNT_OF(names); i++)
        if (slice_is(items->items[0], names[i][0])) {
            run_with(as, statement, slice_of(names[i][1]), count == 2 ? items->items[1] : nothing,
                     nothing);
            return;
        }
    run_instruction(as, statement);
}

static DIRECTIVE(on_accumulator) {
    struct statement bare = *statement;
    if (slice_is(statement_text(as, statement), "a"))
        bare.operands.length = 0;
    run_instruction(as, &bare);
}

/* tsti is in (c), and slia and sls are sll. */
static DIRECTIVE(other_name) {
    const bool is_input = *statement->directive->name == 't';
    struct statement usual = *statement;
    usual.lexeme = lexeme_intern(&as->symbols, slice_of(is_input ? "in" : "sll"));
    if (is_input)
        run_with(as, &usual, slice_of("(c)"), statement_text(as, statement), nothing);
    else
        directive_with_copy(as, &usual);
}

/* clang-format off */
const struct directive asl_z80_directives[] = {
    OWN("rlc", with_copy), OWN("rrc", with_copy), OWN("rl", with_copy), OWN("rr", with_copy),
    OWN("sla", with_copy), OWN("sra", with_copy), OWN("sll", with_copy), OWN("srl", with_copy),
    OWN("sli", with_copy), OWN("sl1", with_copy), OWN("res", with_copy), OWN("ex", exchange),
    OWN("jp", jump), OWN("call", jump), OWN("ret", jump),
    OWN("cpl", on_accumulator), OWN("neg", on_accumulator),
    OWN("tsti", other_name), OWN("slia", other_name), OWN("sls", other_name),
    DATA("db", 1), DATA("defb", 1), DATA("dw", 2), DATA("defw", 2),
    DATA("dd", 4), DATA("dq", 8), DATA("dt", 10),
    {"dn", directive_asl_nibbles, 0, 0, 0, 0},
    {"ds", directive_asl_reserve, 1, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"set", directive_set, ASL_VARIABLE, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"port", directive_asl_equate, ASL_CONSTANT, DIRECTIVE_TAKES_LABEL, 0, 0},
    {0},
};
/* clang-format on */
