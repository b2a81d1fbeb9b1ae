/* SPDX-License-Identifier: MIT */
/* Conditional assembly. While a condition waits for a name, none of its branches is taken. */
#include "asm/dialects/asl/asl.h"
#include "asm/input/sources.h"

enum answer { NO, YES, UNKNOWN };
enum question { IS_TRUE, IS_DEFINED, IS_USED, EXISTS, IS_BLANK, NOT = 8 };

/* `depth` is that of the condition which asks. */
static enum answer is_true(struct assembler *as, const struct statement *statement, size_t depth) {
    struct asl_state *state = asl_state(as);
    const uint32_t readings = state->pass_readings;
    int64_t number = 0;
    if (!asl_operand(as, statement, "condition", INT64_MIN, INT64_MAX, &number))
        return UNKNOWN;
    if (state->pass_readings != readings && !state->pass_condition)
        state->pass_condition = depth;
    return number ? YES : NO;
}

static enum answer about_name(struct assembler *as, struct slice name, enum question question) {
    const struct lexeme *lexeme = asl_find(as, name);
    if (!lexeme)
        return UNKNOWN;
    const struct asl_meaning *meaning = lexeme->definition;
    if (question == IS_USED)
        return lexeme->symbol && lexeme->symbol->used ? YES : NO;
    return lexeme_is_defined(lexeme) || lexeme->alias || asl_has_macro(lexeme) ||
                   (meaning && meaning->function)
               ? YES
               : NO;
}

static enum answer file_exists(struct assembler *as, struct slice name) {
    const unsigned column = column_of(as, name.start);
    const char *path = arena_copy(as->arena, name.start, name.length);
    path = *path_extension(path) ? path : arena_printf(as->arena, "%s.inc", path);
    return source_find(&as->input, slice_of(path), column, false) ? YES : NO;
}

static enum answer ask(struct assembler *as, const struct statement *statement,
                       enum question question) {
    if (question == IS_TRUE)
        return is_true(as, statement, as->input.conditions.count + 1);
    const struct slice text = statement_text(as, statement);
    if (question == EXISTS)
        return file_exists(as, text_unquoted(text));
    if (question != IS_BLANK)
        return about_name(as, text, question);
    for (size_t i = 0; i < text.length; i++)
        if (text.start[i] != ',' && !is_blank(text.start[i]))
            return NO;
    return YES;
}

static void give_up_condition(struct assembler *as) {
    if (as->input.conditions.count)
        ARRAY_LAST(&as->input.conditions).decided = true;
}

/* The open switch, if that is the innermost condition. `exitm` may have closed some. */
static struct asl_switch *open_switch(struct assembler *as) {
    struct asl_state *state = asl_state(as);
    while (state->switches.count && ARRAY_LAST(&state->switches).depth > as->input.conditions.count)
        state->switches.count--;
    return state->switches.count && ARRAY_LAST(&state->switches).depth == as->input.conditions.count
               ? &ARRAY_LAST(&state->switches)
               : NULL;
}

/* To be called before a condition is opened. */
static void leave_closed_conditions(struct assembler *as) {
    open_switch(as);
    if (asl_state(as)->pass_condition > as->input.conditions.count)
        asl_state(as)->pass_condition = 0;
}

static DIRECTIVE(ask) {
    const int detail = statement->directive->detail;
    leave_closed_conditions(as);
    const enum answer answer =
        as->input.skipping ? UNKNOWN : ask(as, statement, (enum question)(detail & ~NOT));
    condition_open(&as->input, answer == (detail & NOT ? NO : YES));
    if (answer == UNKNOWN)
        give_up_condition(as);
    asl_pass_idle_lines(as);
}

static bool is_in_if(struct assembler *as, const struct statement *statement) {
    return !open_switch(as) ||
           error_in(as, statement, "belongs to an 'if', but a 'switch' is open");
}

static DIRECTIVE(otherwise) {
    if (!is_in_if(as, statement))
        return;
    if (!statement->operands.length) {
        condition_last_branch(&as->input, statement->operation);
        asl_pass_idle_lines(as);
        return;
    }
    const enum answer answer = condition_is_undecided(&as->input)
                                   ? is_true(as, statement, as->input.conditions.count)
                                   : NO;
    condition_branch(&as->input, statement->operation, answer == YES);
    if (answer == UNKNOWN)
        give_up_condition(as);
    asl_pass_idle_lines(as);
}

static DIRECTIVE(end_if) {
    if (is_in_if(as, statement))
        condition_close(&as->input, statement->operation);
    asl_pass_idle_lines(as);
}

/* What stands before the first case is assembled. */
static DIRECTIVE(switch) {
    struct asl_switch choice = {.depth = as->input.conditions.count + 1};
    struct node *operand = NULL;
    choice.is_unknown = as->input.skipping || !parse_operands(as, statement, 1, 1, &operand) ||
                        !asl_constant(as, operand, &choice.value);
    leave_closed_conditions(as);
    condition_open(&as->input, true);
    ARRAY_PUSH(&asl_state(as)->switches, choice);
    ARRAY_LAST(&as->input.conditions).decided = choice.is_unknown;
}

static struct asl_switch *needed_switch(struct assembler *as, const struct statement *statement) {
    struct asl_switch *choice = open_switch(as);
    if (!choice)
        error_in(as, statement, "has no 'switch' before it");
    return choice;
}

static DIRECTIVE(case) {
    const struct asl_switch *choice = needed_switch(as, statement);
    if (!choice)
        return;
    bool holds = false;
    for (const struct node *node =
             condition_is_undecided(&as->input) ? parse_items(as, statement, "value") : NULL;
         node && !holds; node = node->next) {
        struct value value;
        holds = asl_constant(as, node, &value) && value_is_same(value, choice->value);
    }
    condition_branch(&as->input, statement->operation, holds);
    asl_pass_idle_lines(as);
}

static DIRECTIVE(other_case) {
    if (needed_switch(as, statement))
        condition_last_branch(&as->input, statement->operation);
}

static DIRECTIVE(end_switch) {
    if (!needed_switch(as, statement))
        return;
    if (condition_is_undecided(&as->input))
        warn_at(as, WARNING_MISSING_CASE, operation_column(as, statement),
                "no case of this switch applies, and it has no 'elsecase'");
    condition_close(&as->input, statement->operation);
}

const struct directive asl_control_directives[] = {
    {"if", directive_ask, IS_TRUE, DIRECTIVE_CONDITIONAL, 0, 0},
    {"ifdef", directive_ask, IS_DEFINED, DIRECTIVE_CONDITIONAL, 0, 0},
    {"ifndef", directive_ask, NOT | IS_DEFINED, DIRECTIVE_CONDITIONAL, 0, 0},
    {"ifused", directive_ask, IS_USED, DIRECTIVE_CONDITIONAL, 0, 0},
    {"ifnused", directive_ask, NOT | IS_USED, DIRECTIVE_CONDITIONAL, 0, 0},
    {"ifexist", directive_ask, EXISTS, DIRECTIVE_CONDITIONAL, 0, 0},
    {"ifnexist", directive_ask, NOT | EXISTS, DIRECTIVE_CONDITIONAL, 0, 0},
    {"ifb", directive_ask, IS_BLANK, DIRECTIVE_CONDITIONAL, 0, 0},
    {"ifnb", directive_ask, NOT | IS_BLANK, DIRECTIVE_CONDITIONAL, 0, 0},
    {"elseif", directive_otherwise, 0, DIRECTIVE_CONDITIONAL, 0, 0},
    {"else", directive_otherwise, 0, DIRECTIVE_CONDITIONAL, 0, 0},
    {"endif", directive_end_if, 0, DIRECTIVE_CONDITIONAL | DIRECTIVE_IS_BARE, 0, 0},
    {"endc", directive_end_if, 0, DIRECTIVE_CONDITIONAL | DIRECTIVE_IS_BARE, 0, 0},
    {"switch", directive_switch, 0, DIRECTIVE_CONDITIONAL, 0, 0},
    {"case", directive_case, 0, DIRECTIVE_CONDITIONAL, 0, 0},
    {"elsecase", directive_other_case, 0, DIRECTIVE_CONDITIONAL | DIRECTIVE_IS_BARE, 0, 0},
    {"endcase", directive_end_switch, 0, DIRECTIVE_CONDITIONAL | DIRECTIVE_IS_BARE, 0, 0},
    {0},
};
