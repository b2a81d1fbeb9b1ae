/* SPDX-License-Identifier: MIT */
/* The loops, conditions and scopes that only the Motorola syntaxes have. */
#include "asm/dialects/motorola/motorola.h"

static bool take_condition(struct assembler *as, const struct statement *statement,
                           int32_t *number) {
    struct node *operand = NULL;
    return parse_operands(as, statement, 1, 1, &operand) && evaluate_condition(as, operand, number);
}

/* The line is substituted anew for each round, since strings and arguments change. */
static bool line_tests(struct assembler *as, struct slice raw, bool wanted) {
    struct bytes text = {0};
    int32_t number = 0;
    parser_reset(&as->parser);
    const struct statement statement = statement_prepare(as, raw, &text);

    const bool holds =
        !as->report.stopped && take_condition(as, &statement, &number) && (number != 0) == wanted;
    bytes_free(&text);
    return holds;
}

static bool while_goes_on(struct assembler *as, struct frame *frame) {
    return line_tests(as, source_line_typed(&frame->parent->line), true);
}

static bool do_goes_on(struct assembler *as, struct frame *frame) {
    return line_tests(as, frame->body.closing, false);
}

DIRECTIVE(while) {
    int32_t number = 0;
    const bool starts = take_condition(as, statement, &number) && number;
    struct body body;
    if (block_take(as, statement, BLOCK_WHILE, &body) && starts)
        loop_begin(&as->input, &body, while_goes_on);
}

DIRECTIVE(do) {
    struct body body;
    if (block_take(as, statement, BLOCK_DO, &body))
        loop_begin(&as->input, &body, do_goes_on);
}

DIRECTIVE(case) {
    struct open_case opened = {.condition_depth = as->input.conditions.count + 1};
    if (!as->input.skipping)
        take_condition(as, statement, &opened.value);
    condition_open(&as->input, false);
    ARRAY_PUSH(&motorola_of(as)->cases, opened);
}

/* mexit may have left some. */
static const struct open_case *innermost_case(struct assembler *as,
                                              const struct statement *statement) {
    struct motorola *state = motorola_of(as);
    while (state->cases.count &&
           ARRAY_LAST(&state->cases).condition_depth > as->input.conditions.count)
        state->cases.count--;
    if (state->cases.count &&
        ARRAY_LAST(&state->cases).condition_depth == as->input.conditions.count)
        return &ARRAY_LAST(&state->cases);
    if (!as->input.skipping)
        error_in(as, statement,
                 *statement->operation.start == '=' ? "needs a name before it, or a case around it"
                                                    : "has no case to end");
    return NULL;
}

static bool lists_value(struct assembler *as, const struct statement *statement, int32_t value) {
    if (slice_is(motorola_strip_comment(as, statement->operands), "?"))
        return true;
    struct node *list = NULL;
    if (!parse_list(as, statement->operands, &list))
        return false;
    for (int32_t number = 0; list && evaluate_condition(as, list, &number); list = list->next)
        if (number == value)
            return true;
    return false;
}

DIRECTIVE(case_branch) {
    const struct open_case *open = innermost_case(as, statement);
    if (open)
        condition_branch(&as->input, statement->operation,
                         condition_is_undecided(&as->input) &&
                             lists_value(as, statement, open->value));
}

DIRECTIVE(endcase) {
    if (!innermost_case(as, statement))
        return;
    motorola_of(as)->cases.count--;
    directive_endif(as, statement);
}

static void open_if(struct assembler *as, const struct statement *statement, bool outcome) {
    condition_open(&as->input, outcome == (statement->directive->detail != 0));
}

DIRECTIVE(if_same) {
    struct slices items = {0};
    bool same = false;
    if (!as->input.skipping) {
        motorola_items(as, statement, &items);
        motorola_check_rest(as, statement->operands);
    }
    if (items.count == 2) {
        const struct slice a = text_unquoted(items.items[0]), b = text_unquoted(items.items[1]);
        same = a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
    } else if (!as->input.skipping) {
        error_in(as, statement, "takes two strings");
    }
    free(items.items);
    open_if(as, statement, same);
}

DIRECTIVE(if_blank) {
    open_if(as, statement, !motorola_strip_comment(as, statement->operands).length);
}

DIRECTIVE(if_macro) {
    struct statement bare = *statement;
    struct slice name = bare.operands = motorola_strip_comment(as, statement->operands);
    if (!as->input.skipping && take_one_name(as, &bare, &name))
        motorola_check_rest(as, statement->operands);
    open_if(as, statement, lexeme_intern(&as->symbols, name)->macro);
}

DIRECTIVE(if_always) {
    open_if(as, statement, true);
}

DIRECTIVE(iif) {
    struct statement test = *statement, inner = {0};
    test.operands = motorola_strip_comment(as, statement->operands);
    int32_t number = 0;
    if (take_condition(as, &test, &number) && number) {
        inner.line = slice_between(slice_end(test.operands), slice_end(statement->line));
        motorola_split(as, &inner);
    }
    if (statement_directive(&inner) == statement->directive) {
        error_in(as, statement, "cannot hold another; join the conditions with &&");
        return;
    }
    inner.label = statement->label;
    inner.label_has_colon = true;
    statement_run(as, &inner);
}

static bool counts_on(struct assembler *as, struct frame *frame) {
    return frame->iteration < frame->count &&
           symbol_define(&as->symbols, lexeme_intern(&as->symbols, frame->detail),
                         value_number((int32_t)frame->iteration), DEFINE_VARIABLE, 0);
}

DIRECTIVE(vasm_repeat) {
    struct node *operands[2] = {0};
    const bool ok = parse_operands(as, statement, 1, 2, operands) &&
                    (!operands[1] || operands[1]->kind == NODE_NAME ||
                     error_at(as, operands[1]->column, "expected a name for the counter"));
    struct lexeme *counter = ok && operands[1] ? operands[1]->lexeme : NULL;
    struct frame *frame = repeat_begin(as, statement, ok ? operands[0] : NULL);
    if (!frame || !counter ||
        !symbol_define(&as->symbols, counter, value_number(0), DEFINE_VARIABLE,
                       operands[1]->column))
        return;
    frame->detail = (struct slice){counter->name.text, counter->name.length};
    frame->again = counts_on;
}

DIRECTIVE(rem) {
    struct body body;
    block_take(as, statement, BLOCK_OTHER, &body);
}

DIRECTIVE(assert) {
    const struct slice operands = motorola_strip_comment(as, statement->operands);
    struct slices items = {0};
    text_split(as->dialect->lexis, operands, NULL, &items);
    motorola_check_rest(as, statement->operands);
    struct node *node = NULL;
    struct value value = {0};
    int32_t number = 0;
    if (!items.count || !items.items[0].length)
        error_in(as, statement, "takes a condition");
    else if (parse_list(as, items.items[0], &node) && node && evaluate(as, node, &value) &&
             value_number_now(as, value, node->column, true, &number) && !number)
        error_at(as, node->column, "assertion failed: %.*s",
                 SLICE_ARGS(text_unquoted(ARRAY_LAST(&items))));
    free(items.items);
}

DIRECTIVE(scope) {
    struct motorola *state = motorola_of(as);
    const int step = statement->directive->detail;
    if (step < 0 && !state->outer_scopes.count) {
        error_in(as, statement, "has no open scope to end");
    } else if (step < 0) {
        as->symbols.scope = state->outer_scopes.items[--state->outer_scopes.count];
    } else {
        if (step)
            ARRAY_PUSH(&state->outer_scopes, as->symbols.scope);
        as->symbols.scope = slice_of(arena_printf(as->arena, "?%u", ++state->scope_count));
    }
}

/* With no condition it is an else. */
DIRECTIVE(asm68k_elseif) {
    if (motorola_strip_comment(as, statement->operands).length)
        directive_elseif(as, statement);
    else
        directive_else(as, statement);
}

DIRECTIVE(vasm_elseif) {
    const struct slice condition = motorola_strip_comment(as, statement->operands);
    if (condition.length && *condition.start != '*')
        warn_at(as, WARNING_IGNORED_CONDITION, column_of(as, condition.start),
                "in vasm, elseif means else and this condition is ignored; write elif");
    condition_branch(&as->input, statement->operation, true);
}

DIRECTIVE(public) {
    const struct slice setting = motorola_strip_comment(as, statement->operands);
    motorola_check_rest(as, statement->operands);
    if (slice_is(setting, "on") || slice_is(setting, "off"))
        motorola_of(as)->exports_labels = slice_is(setting, "on");
    else
        error_in(as, statement, "takes on or off; xdef exports single names");
}
