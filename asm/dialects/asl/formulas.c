/* SPDX-License-Identifier: MIT */
/* Macros, loops and functions give the same operands again and again, so the tree of such a text is
 * kept. Only its shape is trusted, which follows from the text and the notation of numbers. Every
 * term whose meaning could change is bound anew at each use, by the code that the scanner calls. */
#include "asm/dialects/asl/asl.h"

enum { LENGTH_MIN = 2, LENGTH_MAX = 400, FORMULAS_MAX = 100000, EVERY_PASS = UINT8_MAX };

/* The Z80's index registers have an upper half as well as a high one. */
static struct lexeme *z80_lexeme(struct assembler *as, struct lexeme *lexeme) {
    const struct slice text = lexeme_text(lexeme);
    if (lexeme->symbol || text.length != 3 || (!slice_is(text, "ixu") && !slice_is(text, "iyu")))
        return lexeme;
    return lexeme_intern(&as->symbols, slice_of(slice_is(text, "ixu") ? "ixh" : "iyh"));
}

static inline void bind_visible(struct assembler *as, struct node *node, struct lexeme *lexeme) {
    if (lexeme->alias || !lexeme_is_register(lexeme))
        lexeme_mention(&as->symbols, lexeme, MENTION_USES, node->column);
    if (lexeme->alias || lexeme_is_register(lexeme)) {
        node->kind = NODE_REGISTER;
        node->reg = lexeme->alias ? lexeme->alias->reg : lexeme->keyword->reg->number;
        node->lexeme = lexeme->alias ? NULL : lexeme;
    } else if (lexeme_is_defined(lexeme)) {
        node->kind = NODE_NAME;
        node->lexeme = lexeme;
    } else {
        node->kind = NODE_VALUE;
        node->value = asl_value_of(as, lexeme, node->column);
    }
}

static inline void bind_name(struct assembler *as, struct node *node, struct lexeme *lexeme) {
    const struct function *function = asl_function_named(lexeme);
    lexeme = asl_is_68000(as) ? lexeme : z80_lexeme(as, lexeme);
    lexeme = asl_memory(lexeme)->is_scoped ? asl_visible_lexeme(as, lexeme) : lexeme;
    if (function && function->is_variable && !lexeme_is_defined(lexeme) &&
        !asl_recall(as, lexeme)) {
        node->kind = NODE_CALL;
        node->left = NULL;
        node->function = function;
    } else {
        bind_visible(as, node, lexeme);
    }
}

/* `start` is that of the text which the term is a part of. */
static inline void bind(struct assembler *as, const struct asl_term *term, const char *start) {
    const struct asl_state *state = asl_state(as);
    struct node *node = term->node;
    const struct slice text = {start + term->offset, term->length};
    switch (term->kind) {
    case ASL_TERM_NAME: bind_name(as, node, term->lexeme); break;
    case ASL_TERM_LOCAL: bind_name(as, node, asl_plain_lexeme(as, text)); break;
    case ASL_TERM_NAMELESS: bind_visible(as, node, asl_find_nameless(as, text)); break;
    case ASL_TERM_FUNCTION: node->function = asl_function_named(term->lexeme); break;
    case ASL_TERM_TEXT: node->text = text; break;
    case ASL_TERM_HERE:
        node->value = value_number(state->is_in_list ? state->list_address : asl_here(as));
        break;
    }
}

void asl_bind(struct assembler *as, struct node *node, enum asl_term_kind kind, struct slice text,
              struct lexeme *lexeme) {
    struct asl_state *state = asl_state(as);
    const struct asl_term term = {node, lexeme, (uint32_t)(text.start - as->parser.text.start),
                                  (uint32_t)text.length, kind};
    bind(as, &term, as->parser.text.start);
    if (state->gathers_terms)
        ARRAY_PUSH(&state->terms, term);
}

/* All that the shape of a tree depends on beside its text. */
static uint32_t setting_of(const struct assembler *as, struct slice text) {
    const struct asl_state *state = asl_state(as);
    return (uint32_t)column_of(as, text.start) << 16 | state->radix << 8 | state->zero_radix << 1 |
           state->is_relaxed;
}

/* Whether a tree has only integers, once its terms are known to be none. */
static bool is_arithmetic(const struct node *node) {
    switch (node->kind) {
    case NODE_VALUE: return !node->value.base;
    case NODE_INFIX:
        return node->sign != ASL_SIGN_REPEAT && is_arithmetic(node->left) &&
               is_arithmetic(node->right);
    case NODE_PREFIX:
    case NODE_BRACKETS: return !node->left->next && is_arithmetic(node->left);
    default: return false;
    }
}

/* Turns each item into its number. False for one that is more, or that draws a message. */
static bool fold(struct assembler *as, struct node *list) {
    struct diagnostics *heard = as->report.diagnostics, unheard = diag_hold(heard);
    const struct evaluation outer = as->report.evaluation;
    as->report.diagnostics = &unheard;
    as->report.evaluation.is_masked = false;
    for (struct value value; list && is_arithmetic(list) && evaluate_any(as, list, &value) &&
                             !value.base && !unheard.errors && !unheard.warnings;
         list = list->next) {
        list->kind = NODE_VALUE;
        list->value = value;
    }
    as->report.diagnostics = heard;
    as->report.evaluation = outer;
    if (list)
        diag_free(&unheard);
    return !list;
}

/* Copies a list, and points the terms, which are in the order of the text, at the copies. */
static struct node *copy_list(struct arena *arena, const struct node *node, struct asl_term **term,
                              const struct asl_term *end) {
    struct node *first = NULL;
    for (struct node **link = &first; node; node = node->next, link = &(*link)->next) {
        struct node *copy = *link = memcpy(ARENA_NEW(arena, struct node), node, sizeof *node);
        if (*term < end && (*term)->node == node)
            (*term)++->node = copy;
        if (node->kind >= NODE_PREFIX)
            copy->left = copy_list(arena, node->left, term, end);
        if (node->kind == NODE_INFIX || node->kind == NODE_DISPLACED)
            copy->right = copy_list(arena, node->right, term, end);
    }
    return first;
}

/* Numbers alone are kept at once, for every pass. Another tree is kept when a pass meets its text
 * the second time, and lasts as long as the lexemes do. */
static void keep(struct assembler *as, struct asl_formula *formula, struct node *list,
                 uint32_t setting) {
    const struct asl_state *state = asl_state(as);
    const uint8_t pass = asl_pass(as);
    const size_t count = state->terms.count;
    const bool is_constant = !count && fold(as, list);
    if (!is_constant && formula->met_in != pass) {
        formula->met_in = pass;
        return;
    }
    struct arena *arena = is_constant ? &as->passes->arena : as->arena;
    struct asl_term *terms = formula->terms = arena_alloc(arena, count * sizeof *terms);
    for (size_t i = 0; i < count; i++)
        terms[i] = state->terms.items[i];
    formula->list = copy_list(arena, list, &terms, terms + count);
    formula->term_count = (uint16_t)count;
    formula->setting = setting;
    formula->kept_for = is_constant ? EVERY_PASS : pass;
}

bool asl_parse_formula(struct assembler *as, struct asl_formula *formula, struct slice text,
                       struct node **list) {
    struct asl_state *state = asl_state(as);
    const uint32_t setting = setting_of(as, text);
    const bool is_kept = formula && formula->kept_for >= asl_pass(as);
    if (is_kept && formula->setting == setting) {
        for (size_t i = 0; i < formula->term_count; i++)
            bind(as, &formula->terms[i], text.start);
        *list = formula->list;
        return true;
    }
    if (!formula || is_kept || text.length > LENGTH_MAX)
        return parse_list(as, text, list);
    state->terms.count = 0;
    state->gathers_terms = true;
    const bool ok = parse_list(as, text, list);
    /* The scanner clears it for a text whose shape may change. */
    const bool has_fixed_shape = state->gathers_terms;
    state->gathers_terms = false;
    if (ok && has_fixed_shape)
        keep(as, formula, *list, setting);
    return ok;
}

/* NULL for a text that is not worth keeping. */
static struct asl_formula *formula_of(struct assembler *as, struct slice text) {
    struct names *formulas = &as->passes->formulas;
    struct asl_line *line = asl_state(as)->line;
    if (line && line->split.operands.start == text.start &&
        line->split.operands.length == text.length && text.length)
        return &line->formula;
    if (!asl_state(as)->depth || text.length < LENGTH_MIN || text.length > LENGTH_MAX)
        return NULL;
    return formulas->count < FORMULAS_MAX ? names_intern(formulas, text.start, text.length)
                                          : names_find(formulas, text.start, text.length);
}

const struct node *asl_parse_items(struct assembler *as, const struct statement *statement) {
    struct node *list = NULL;
    if (asl_parse_formula(as, formula_of(as, statement->operands), statement->operands, &list) &&
        !list)
        error_in(as, statement, "needs at least one value");
    return list;
}

const struct node *asl_parse_operand(struct assembler *as, const struct statement *statement) {
    struct node *list = NULL;
    if (!asl_parse_formula(as, formula_of(as, statement->operands), statement->operands, &list))
        return NULL;
    if (list && !list->next)
        return list;
    error_at(as, list ? list->next->column : operation_column(as, statement),
             "'%.*s' takes 1 operand", SLICE_ARGS(statement->operation));
    return NULL;
}
