/* SPDX-License-Identifier: MIT */
/* What GNU as adds to Motorola's operands: MIT's spelling a0@(4,d0:w), the parts in brackets in any
 * order, and an index that is long unless it says otherwise. */
#include <assert.h>

#include "asm/dialects/gnu/gnu.h"

static bool is_register(const struct node *node) {
    return node->kind == NODE_REGISTER;
}

static bool is_mit_base(const struct node *node) {
    return is_register(node) && node->mark == GNU_MIT_MARK;
}

static bool holds_register(const struct node *list) {
    while (list && !is_register(list))
        list = list->next;
    return list;
}

/* `outer` is what stands before the brackets, or NULL. */
static bool based(struct assembler *as, const struct node *outer, const struct node *list,
                  struct operand *operand) {
    const struct node *base = outer && is_register(outer) ? outer : NULL, *index = NULL,
                      *displacement = base ? NULL : outer;
    assert(base || list);
    for (const struct node *item = list; item; item = item->next) {
        const struct node **part = &displacement;
        if (is_register(item))
            part = base || item->reg < M68000_A0 || item->size ? &index : &base;
        if (*part)
            return error_at(as, item->column,
                            "the 68000 takes one base, one index and one displacement");
        *part = item;
    }
    if (!base)
        return error_at(as, list->column, "the base must be an address register or pc");
    operand->reg = base->reg;
    operand->kind = displacement ? OPERAND_DISPLACED : OPERAND_INDIRECT;
    if (index) {
        operand->kind = OPERAND_INDEXED;
        operand->index = index->reg;
        operand->index_size = index->size ? index->size : SIZE_LONG;
    }
    if (!displacement)
        return true;
    operand->has_value = true;
    operand->size = displacement->size;
    return evaluate(as, displacement, &operand->value);
}

static void pin_section(const struct gnu_name *name) {
    if (name && name->section)
        name->section->is_pinned = true;
}

static bool classify(struct assembler *as, const struct node *node, struct operand *operand) {
    if (is_mit_base(node))
        return based(as, node, NULL, operand);
    if (node->kind == NODE_TRAILED && is_mit_base(node->left) && node->sign <= SIGN_MINUS) {
        operand->kind = node->sign == SIGN_PLUS ? OPERAND_POSTINCREMENT : OPERAND_PREDECREMENT;
        operand->reg = node->left->reg;
        return true;
    }
    if (node->kind == NODE_DISPLACED && (is_mit_base(node->left) || holds_register(node->right)) &&
        is_mit_base(node->left) == is_register(node->left))
        return based(as, node->left, node->right, operand);
    if (node->kind == NODE_BRACKETS && holds_register(node->left))
        return based(as, NULL, node->left, operand);
    if (node->kind == NODE_MARKED)
        gnu_of(as)->operands[node->position].immediate = node->left;
    return motorola_classify(as, node, operand);
}

/* A label with a number added becomes a name again, which lets its section grow in place. */
bool gnu_classify(struct assembler *as, const struct node *node, struct operand *operand) {
    const bool ok = classify(as, node, operand);
    const struct lexeme *label = gnu_operand_names(as, node->position).label;
    if (!label)
        return ok;
    const struct value place = label->symbol->value;
    if (operand->value.base == place.base)
        operand->value =
            value_plus(symbol_value(label->symbol), operand->value.offset - place.offset);
    else
        pin_section(label->definition);
    return ok;
}

void gnu_note_name(struct assembler *as, const struct lexeme *lexeme, bool waits) {
    struct gnu_state *state = gnu_of(as);
    const struct gnu_name here = {state->at.current, (uint32_t)state->at.current->stretches.count,
                                  .is_late = false};
    const struct gnu_name *name = lexeme ? lexeme->definition : &here;
    state->is_pinned |= name && name->is_late;
    const bool may_wait = as->parser.count < as->parser.room && lexeme && gnu_is_label(lexeme);
    if (!waits && !may_wait)
        pin_section(name);
    if (as->parser.count >= OPERANDS_MAX)
        return;
    if (state->noted_statement != as->input.line_count)
        for (size_t i = 0; i < OPERANDS_MAX; i++)
            state->operands[i] = (struct operand_names){0};
    state->noted_statement = as->input.line_count;
    struct operand_names *names = &state->operands[as->parser.count];
    if (!names->first && (!lexeme || !lexeme_is_defined(lexeme) || lexeme->symbol->value.base))
        names->first = lexeme;
    if (!name)
        return;
    if (name->section && names->place.section && as->parser.room) {
        pin_section(&names->place);
        pin_section(name);
        names->label = NULL;
    } else if (name->section && may_wait && !waits) {
        names->label = lexeme;
    }
    names->place.is_late |=
        name->is_late || (name->section && names->place.section &&
                          name->section->whole == names->place.section->whole &&
                          (name->section != names->place.section ||
                           name->stretches_before != names->place.stretches_before));
    if (name->section && !names->place.section) {
        names->place.section = name->section;
        names->place.stretches_before = name->stretches_before;
    }
}

void gnu_adapt_name(struct assembler *as, const struct lexeme *lexeme, struct value *value) {
    if (gnu_is_label(lexeme))
        *value = symbol_value(lexeme->symbol);
    if (value->base || lexeme->definition)
        gnu_note_name(as, lexeme, gnu_is_label(lexeme));
}

struct operand_names gnu_operand_names(const struct assembler *as, unsigned position) {
    const struct gnu_state *state = gnu_of(as);
    return state->noted_statement == as->input.line_count ? state->operands[position]
                                                          : (struct operand_names){0};
}

bool gnu_operator(struct assembler *as, const struct node *node, struct value *value) {
    const struct value none = value_number(0);
    const unsigned column = node->column;
    struct value right;
    if (!evaluate_any(as, node->left, value))
        return false;
    if (node->kind == NODE_PREFIX)
        return value_combine(as, OP_LOGICAL_NOT, *value, none, column, value);
    return evaluate_any(as, node->right, &right) &&
           (node->sign != GNU_SIGN_NOT ||
            value_combine(as, OP_COMPLEMENT, right, none, column, &right)) &&
           value_combine(as, as->values.operators[node->sign].op, *value, right, column, value);
}
