/* SPDX-License-Identifier: MIT */
#include "asm/parse/evaluate.h"

#include "asm/passes.h"
#include "lib/object/arithmetic.h"

static bool string_number(struct assembler *as, struct slice text, unsigned column,
                          struct value *value) {
    const size_t most = as->values.word_bits / 8U;
    uint64_t number = 0;
    if (text.length > most)
        return error_at(as, column,
                        "a string used as a number may have at most %zu characters, not %zu", most,
                        text.length);
    for (size_t i = 0; i < text.length; i++) {
        const uint8_t byte = (uint8_t)text.start[i];
        number = number << 8 | (as->values.charset ? as->values.charset[byte] : byte);
    }
    *value = value_number(most == 8 ? (int64_t)number : (int32_t)number);
    return true;
}

static bool drop_string(struct assembler *as, struct value *value, unsigned column) {
    return !value_is_string(*value) ||
           string_number(as, (struct slice){value->base->text, value->base->length}, column, value);
}

bool value_narrow(struct assembler *as, struct value *value, unsigned column) {
    if (value_is_float(*value))
        return error_at(as, column, "expected an integer, not the floating-point number %g",
                        value->base->real);
    if (!drop_string(as, value, column))
        return false;
    if (value->base)
        return true;
    if (!number_fits_32_bits(value->offset) &&
        !(as->values.narrows_complements && number_fits_32_bits(~value->offset)))
        return error_at(as, column, "the value %lld does not fit in 32 bits",
                        (long long)value->offset);
    value->offset = (int32_t)value->offset;
    return true;
}

static bool combine(struct assembler *as, enum operator_kind op, uint8_t bits, struct value left,
                    struct value right, unsigned column, struct value *result) {
    /* A name further down may turn out to be a string. */
    const bool may_keep_strings = (op == OP_ADD || op >= OP_EQUAL) && left.base && right.base &&
                                  !value_is_float(left) && !value_is_float(right);
    const struct expression *string = value_is_string(left)    ? left.base
                                      : value_is_string(right) ? right.base
                                                               : NULL;
    if (as->values.has_strings && !may_keep_strings &&
        (!drop_string(as, &left, column) || !drop_string(as, &right, column)))
        return false;
    *result = value_apply(report_evaluation(&as->report, column), op, bits, left, right);
    if (op == OP_ADD && string && !result->base && as->values.finish_string_sum)
        as->values.finish_string_sum(as, string->length, result);
    return !as->report.evaluation.failed;
}

bool value_combine(struct assembler *as, enum operator_kind op, struct value left,
                   struct value right, unsigned column, struct value *result) {
    return combine(as, op, as->values.word_bits, left, right, column, result);
}

void value_check_width(struct assembler *as, int64_t number, unsigned column) {
    if (as->values.word_bits == 16)
        value_check_16_bits(report_evaluation(&as->report, column), number);
}

/* Without the bits that the dialect does not see. */
static int64_t in_width(const struct assembler *as, int64_t number) {
    return as->values.word_bits == 16 ? (int16_t)number : number;
}

static bool is_settled(struct value value) {
    return value_is_constant(value) ||
           (value.base->op == OP_SECTION && !value.base->section->placed);
}

struct value lexeme_value_in_general(struct assembler *as, struct lexeme *lexeme, unsigned column) {
    struct symbol *symbol = lexeme_symbol(&as->symbols, lexeme, column);
    symbol->used = true;
    if (!symbol_has_value(symbol))
        return symbol_value(symbol);
    if (is_settled(symbol->value))
        return symbol->value;
    const struct value value = report_resolved(&as->report, symbol_value(symbol));
    /* A constant that still waits stays a name, so that its own line takes the blame for it. */
    return is_settled(value) || lexeme->is_variable ? value : symbol_value(symbol);
}

/* From 0 or 1 to the dialect's truth. */
static bool truth_of(struct assembler *as, unsigned column, struct value *value) {
    return as->values.truth == 1 ||
           value_combine(as, OP_NEGATE, *value, value_number(0), column, value);
}

__attribute__((noinline)) static bool prefix_value(struct assembler *as, const struct node *node,
                                                   struct value *value) {
    const struct value none = value_number(0);
    const unsigned column = node->column;
    if (!evaluate_any(as, node->left, value))
        return false;
    switch (node->sign) {
    case SIGN_MINUS: return value_combine(as, OP_NEGATE, *value, none, column, value);
    case SIGN_TILDE: return value_combine(as, OP_COMPLEMENT, *value, none, column, value);
    case SIGN_BANG:
        return value_combine(as, OP_LOGICAL_NOT, *value, none, column, value) &&
               truth_of(as, column, value);
    case SIGN_HIGH:
        return value_combine(as, OP_SHIFT_RIGHT_UNSIGNED, *value, value_number(8), column, value) &&
               value_combine(as, OP_AND, *value, value_number(0xFF), column, value);
    case SIGN_LOW: return value_combine(as, OP_AND, *value, value_number(0xFF), column, value);
    default: return true;
    }
}

/* With a condition that is not known yet, a ? b : c is c + (b - c) * (a != 0). */
static bool choice_value(struct assembler *as, const struct node *node, struct value *value) {
    struct value condition, first, second;
    if (!evaluate_any(as, node->left, &condition))
        return false;
    if (value_is_known(as, &condition)) {
        value_check_width(as, condition.offset, node->column);
        return evaluate_any(
            as, in_width(as, condition.offset) ? node->right->left : node->right->right, value);
    }
    return evaluate_any(as, node->right->left, &first) &&
           evaluate_any(as, node->right->right, &second) &&
           value_combine(as, OP_NOT_EQUAL, condition, value_number(0), node->column, &condition) &&
           value_combine(as, OP_SUBTRACT, first, second, node->column, &first) &&
           value_combine(as, OP_MULTIPLY, first, condition, node->column, &first) &&
           value_combine(as, OP_ADD, first, second, node->column, value);
}

/* Whether the result is wrong if an operand that seems negative is in truth 2^31 or more. */
static bool mistakes_sign(const struct assembler *as, enum operator_kind op, int64_t left,
                          int64_t right) {
    if ((left >= 0 && right >= 0) || as->values.word_bits != 32)
        return false;
    if (op == OP_ADD || op == OP_MULTIPLY)
        return !as->report.evaluation.is_masked &&
               (op == OP_ADD ? number_sum(left, right, 64) >= 0 : left > 1 || right > 1);
    return op == OP_DIVIDE || op == OP_REMAINDER || op == OP_SHIFT_RIGHT ||
           (op >= OP_LESS && op <= OP_GREATER_EQUAL);
}

/* A module has no address to wrap around at, so `if $ > start+256` compares its offsets. */
static void compare_in_module(struct assembler *as, enum operator_kind op, struct value *left,
                              struct value *right) {
    if (op <= OP_NOT_EQUAL || !left->base || left->base != right->base ||
        left->base->op != OP_SECTION || !(as->layout.is_module || as->request->follows_another))
        return;
    const int64_t a = left->offset, b = right->offset;
    *left = value_number(a > b);
    *right = value_number(b > a);
}

FORCED_INLINE bool evaluate_term(struct assembler *as, const struct node *node,
                                 struct value *value) {
    if (node->kind == NODE_VALUE)
        *value = node->value;
    else if (node->kind == NODE_NAME)
        *value = lexeme_value(as, node->lexeme, node->column);
    else
        return evaluate_any(as, node, value);
    return true;
}

static bool operand_values(struct assembler *as, const struct node *node, enum operator_kind op,
                           struct value *left, struct value *right) {
    if (!evaluate_term(as, node->left, left))
        return false;
    /* So that a guard such as def(x) && x > 1 works. */
    *right = *left;
    return ((op == OP_LOGICAL_AND || op == OP_LOGICAL_OR) && !left->base &&
            !in_width(as, left->offset) == (op == OP_LOGICAL_AND)) ||
           evaluate_term(as, node->right, right);
}

/* Whether a chain of operators starts from a number of more than 32 bits, as in $100000000/60*1000.
 */
static bool starts_wide(const struct node *node) {
    while (node->kind == NODE_INFIX || node->kind == NODE_BRACKETS)
        node = node->left;
    const struct value *value = node->kind == NODE_VALUE ? &node->value
                                : node->kind == NODE_NAME && lexeme_is_defined(node->lexeme)
                                    ? &node->lexeme->symbol->value
                                    : NULL;
    return value && !value->base && !number_fits_32_bits(value->offset);
}

__attribute__((noinline)) static bool infix_value(struct assembler *as, const struct node *node,
                                                  struct value *value) {
    if (node->sign == SIGN_QUESTION)
        return choice_value(as, node, value);
    const enum operator_kind op = as->values.operators[node->sign].op;
    if ((op == OP_EQUAL || op == OP_NOT_EQUAL) && node->left->kind == NODE_STRING &&
        node->right->kind == NODE_STRING) {
        const struct slice a = node->left->text, b = node->right->text;
        const bool same =
            a.length == b.length && (!a.length || memcmp(a.start, b.start, a.length) == 0);
        *value = value_number(same == (op == OP_EQUAL) ? as->values.truth : 0);
        return true;
    }
    struct value left, right;
    struct evaluation *evaluation = &as->report.evaluation;
    const bool was_masked = evaluation->is_masked, had_passed_sign = evaluation->passed_sign;
    evaluation->is_masked = operator_masks(op, was_masked);
    evaluation->passed_sign = node->left->mark == LARGE_MARK || node->right->mark == LARGE_MARK;
    const bool ok = operand_values(as, node, op, &left, &right);
    evaluation->is_masked = was_masked;
    if (!ok)
        return false;
    if (evaluation->passed_sign && mistakes_sign(as, op, left.offset, right.offset))
        warn_at(as, WARNING_WRAP, node->column,
                "a value here has grown past 2147483647, and counts as negative");
    evaluation->passed_sign |= had_passed_sign;
    /* Most operands are small, and leave nothing to warn of. */
    if (!right.base && (uint64_t)(left.offset | right.offset) <= UINT16_MAX &&
        (left.base ? op == OP_ADD && !left.base->has_constant
                   : op == OP_ADD || op == OP_SUBTRACT || op >= OP_AND ||
                         (op >= OP_SHIFT_LEFT && right.offset < 16))) {
        *value = (struct value){
            left.base, arithmetic_compute(op, as->values.word_bits, left.offset, right.offset) *
                           (op < OP_LOGICAL_AND ? 1 : as->values.truth)};
        return true;
    }
    compare_in_module(as, op, &left, &right);
    const bool is_wide = as->values.takes_wide_numbers && starts_wide(node);
    return combine(as, op, is_wide ? 64 : as->values.word_bits, left, right, node->column, value) &&
           (op < OP_LOGICAL_AND || truth_of(as, node->column, value));
}

bool evaluate_any(struct assembler *as, const struct node *node, struct value *value) {
    switch (node->kind) {
    case NODE_VALUE: *value = node->value; return true;
    case NODE_REGISTER:
        if (!node->lexeme || as->values.registers_are_reserved)
            return error_at(as, node->column, "expected a value, not a register");
        /* fall through */
    case NODE_NAME: *value = lexeme_value(as, node->lexeme, node->column); return true;
    case NODE_STRING:
        if (!as->values.has_strings)
            return string_number(as, node->text, node->column, value);
        *value = value_string(as->arena, node->text.start, node->text.length);
        return true;
    case NODE_HERE: *value = section_statement_address(&as->layout); return true;
    case NODE_PREFIX:
    case NODE_INFIX:
        if (node->sign >= SIGN_OF_DIALECT)
            return as->values.own_operator(as, node, value);
        return node->kind == NODE_PREFIX ? prefix_value(as, node, value)
                                         : infix_value(as, node, value);
    case NODE_CALL: return node->function->evaluate(as, node, value);
    case NODE_BRACKETS:
        if (node->left->next || node->left->size != SIZE_NONE)
            break;
        return evaluate_any(as, node->left, value);
    case NODE_EMPTY: return error_at(as, node->column, "a value is missing here");
    case NODE_TRAILED:
        return error_at(as, node->column,
                        "a value is missing after the last operator of this expression");
    case NODE_MARKED:
        return error_at(as, node->column, "expected a value, without '%c'", node->mark);
    case NODE_DISPLACED:
        if (node->left->kind == NODE_NAME)
            return error_at(as, node->column, "'%s' is not a function or a macro",
                            node->left->lexeme->name.text);
        break;
    case NODE_REGISTER_LIST: break;
    }
    return error_at(as, node->column, "expected a value, not an addressing mode");
}

bool value_now(struct assembler *as, struct value *value, unsigned column, bool awaits) {
    if (value_is_known_at_origin(&as->layout, value))
        return true;
    if (awaits && value_awaited_symbol(*value)) {
        *value = passes_guess(as, *value, column);
        return true;
    }
    value_report_unknown(&as->symbols, *value, place_of(as, column));
    if (value_awaited_symbol(*value))
        diag_note(as->report.diagnostics, NOWHERE,
                  "its value is needed at once, so it must be defined above that line");
    return false;
}

bool evaluate_now(struct assembler *as, const struct node *node, struct value *value) {
    return evaluate_any(as, node, value) &&
           value_now(as, value, node->column, as->values.awaits_forward_names);
}

bool value_number_now(struct assembler *as, struct value value, unsigned column, bool awaits,
                      int32_t *number) {
    if (!value_now(as, &value, column, awaits) || !value_narrow(as, &value, column))
        return false;
    *number = (int32_t)value.offset;
    return true;
}

bool evaluate_number(struct assembler *as, const struct node *node, int32_t *number) {
    struct value value;
    return evaluate_any(as, node, &value) &&
           value_number_now(as, value, node->column, as->values.awaits_forward_names, number);
}

bool evaluate_range(struct assembler *as, const struct node *node, const char *what, int32_t low,
                    int32_t high, int32_t *number) {
    return evaluate_number(as, node, number) &&
           ((*number >= low && *number <= high) ||
            error_at(as, node->column, "%s %d is out of range %d to %d", what, *number, low, high));
}

bool evaluate_condition(struct assembler *as, const struct node *node, int32_t *number) {
    const enum forward_rule rule = as->values.forward_conditions;
    struct value value;
    if (!evaluate_any(as, node, &value))
        return false;
    const struct symbol *awaited = value_is_known(as, &value) ? NULL : value_awaited_symbol(value);
    if (awaited && rule != FORWARD_IS_ERROR)
        warn_at(as, WARNING_FORWARD_CONDITION, node->column,
                "this condition depends on '%s', which is not defined above it%s", awaited->name,
                rule == FORWARD_IS_FALSE ? ", and is taken as false" : "");
    if (awaited && rule == FORWARD_IS_FALSE)
        value = value_number(0);
    if (!value_now(as, &value, node->column, rule == FORWARD_IS_AWAITED))
        return false;
    /* Of a wide number, only the sign counts. */
    if (!value.base && number_is_wide(value.offset))
        value.offset = value.offset < 0 ? INT32_MIN : INT32_MAX;
    if (!value_narrow(as, &value, node->column))
        return false;
    value_check_width(as, value.offset, node->column);
    *number = (int32_t)in_width(as, value.offset);
    return true;
}

bool function_arguments(struct assembler *as, const struct node *call, size_t least, size_t most,
                        const struct node **arguments) {
    size_t count = 0;
    for (const struct node *node = call->left; node; node = node->next, count++)
        if (count < most)
            arguments[count] = node;
    if (count >= least && count <= most)
        return true;
    const size_t bound = count < least ? least : most;
    const char *kind = count < least ? "at least " : "at most ";
    error_at(as, call->column, "'%s' takes %s%zu argument%s, not %zu", call->function->name,
             least == most ? "" : kind, bound, bound == 1 ? "" : "s", count);
    return false;
}
