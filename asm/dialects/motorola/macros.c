/* SPDX-License-Identifier: MIT */
/* Defining and calling macros, and giving new names to what is built in. */
#include "asm/dialects/motorola/motorola.h"

/* Each word of a macro's lines is compared with these. */
enum { LOCAL_NAMES_MAX = 256 };

/* A one-line macro that stands for a conditional directive must also count in skipped text, so it
 * becomes such a directive. */
struct conditional_macro {
    struct directive directive;
    struct keyword keyword;
    const struct macro *macro;
};

void motorola_call_macro(struct assembler *as, const struct statement *statement,
                         const struct macro *macro) {
    /* A label ends the scope of local names even where the macro is to define it. */
    if (macro->takes_label && statement->label.length &&
        *statement->label.start != as->symbols.rules.local_prefix &&
        !motorola_of(as)->outer_scopes.count)
        as->symbols.scope = slice_of(lexeme_intern(&as->symbols, statement->label)->name.text);
    struct macro_call *call = macro_begin(as, statement, macro);
    if (!call || !call->operands.length)
        return;
    const struct motorola_quirks *quirks = &motorola_of(as)->quirks;
    text_split(quirks->argument_lexis ? quirks->argument_lexis : as->dialect->lexis, call->operands,
               quirks->argument_group, &call->arguments);
    if (quirks->ignores_last_comma && slice_end(call->operands)[-1] == ',' &&
        !ARRAY_LAST(&call->arguments).length)
        call->arguments.count--;
    const char *next = skip_blanks(slice_end(call->operands));
    if (*next != ';' && *next != '\n')
        motorola_check_cut(as, next, column_of(as, next));
}

/* A list may go on in the next line after a comma, with or without an &. */
static void take_parameters(struct assembler *as, const struct statement *statement,
                            struct slices *parameters) {
    struct statement part = *statement;
    for (;;) {
        motorola_items(as, &part, parameters);
        const bool is_continued = parameters->count && slice_is(ARRAY_LAST(parameters), "&");
        if (!is_continued && (!parameters->count || ARRAY_LAST(parameters).length))
            return;
        parameters->count--;
        const char *next = as->input.frame->cursor;
        if (next == slice_end(as->input.frame->body.text))
            return;
        struct statement following = {.line = {next, strcspn(next, "\n")}};
        motorola_split(as, &following);
        if (following.lexeme)
            following.lexeme = lexeme_intern(&as->symbols, following.operation);
        const bool has_names = is_continued || (following.lexeme && !following.lexeme->keyword &&
                                                !following.lexeme->macro);
        if (!has_names || !reader_take_line(&as->input, &part.operands))
            return;
    }
}

static struct lexeme *macro_lexeme(struct assembler *as, const struct statement *statement) {
    const struct slice name = motorola_strip_comment(as, statement->operands);
    if (statement->label.length || !name.length)
        return motorola_label_lexeme(as, statement);
    return motorola_lexeme(as, name);
}

static struct macro *define(struct assembler *as, const struct statement *statement,
                            const struct body *body, struct slices parameters) {
    struct lexeme *lexeme = macro_lexeme(as, statement);
    if (!lexeme)
        return NULL;
    if (lexeme->keyword && (lexeme->keyword->mnemonic || lexeme->keyword->directive) &&
        !motorola_of(as)->quirks.macros_replace_built_ins) {
        warn_at(as, WARNING_REDEFINED, 1, "'%s' is built in and stays so; this macro is never used",
                lexeme->name.text);
        return NULL;
    }
    if (lexeme->macro && lexeme->macro->body.text.start != body->text.start &&
        !as->input.frame->call) {
        warn_at(as, WARNING_REDEFINED, 1, "the macro '%s' is defined again", lexeme->name.text);
        diag_note(
            as->report.diagnostics,
            (struct location){lexeme->macro->body.passage, lexeme->macro->body.first_line - 1, 0},
            "the earlier definition is here");
    }
    const bool takes_label = parameters.count && slice_is(parameters.items[0], "*");
    if (takes_label)
        parameters = (struct slices){parameters.items + 1, parameters.count - 1, 0};
    const unsigned column =
        column_of(as, statement->label.length ? statement->label.start : statement->operands.start);
    struct macro *macro = macro_define(as, lexeme, column, body, &parameters);
    macro->takes_label = takes_label;
    return macro;
}

static bool has_parameters(const struct assembler *as, const struct statement *statement) {
    return statement->label.length && motorola_of(as)->quirks.has_named_parameters;
}

DIRECTIVE(motorola_macro) {
    struct slices parameters = {0};
    struct body body;
    if (has_parameters(as, statement))
        take_parameters(as, statement, &parameters);
    if (block_take(as, statement, BLOCK_MACRO, &body))
        define(as, statement, &body, parameters);
    free(parameters.items);
}

static void run_conditional_macro(struct assembler *as, const struct statement *statement) {
    const struct macro *macro = ((const struct conditional_macro *)statement->directive)->macro;
    const struct slice raw = slice_between(
        macro->body.text.start, memchr(macro->body.text.start, '\n', macro->body.text.length));
    const unsigned depth = as->input.depth;
    struct bytes line = {0};
    if (!as->input.skipping || condition_is_undecided(&as->input))
        motorola_call_macro(as, statement, macro);
    const bool is_called = as->input.depth > depth;
    struct statement inner =
        is_called ? statement_prepare(as, raw, &line) : statement_split(as, raw);
    if (is_called)
        reader_leave(&as->input, 1U << FRAME_MACRO);
    statement_run(as, &inner);
    bytes_free(&line);
}

static void make_conditional(struct assembler *as, struct lexeme *lexeme) {
    struct conditional_macro *made = ARENA_NEW(as->arena, struct conditional_macro);
    made->directive = (struct directive){.name = lexeme->name.text,
                                         .run = run_conditional_macro,
                                         .flags = DIRECTIVE_CONDITIONAL | DIRECTIVE_TAKES_NAMES};
    made->keyword.directive = &made->directive;
    made->macro = lexeme->macro;
    lexeme->keyword = &made->keyword;
    lexeme->macro = NULL;
}

DIRECTIVE(short_macro) {
    struct body body = {.passage = as->input.frame->body.passage};
    struct statement only = {0};
    while (!only.lexeme && !only.label.length) {
        only = (struct statement){0};
        if (!reader_take_line(&as->input, &only.line)) {
            error_in(as, statement, "needs a line after it");
            return;
        }
        motorola_split(as, &only);
    }
    body.first_line = as->input.frame->last_line;
    for (struct slice line = only.lexeme ? only.operands : slice_of("");
         motorola_is_continued(as, line) && reader_take_line(&as->input, &line);)
        line = slice_between(skip_blanks(line.start), slice_end(line));
    body.text = slice_between(only.line.start, as->input.frame->cursor);
    struct slices parameters = {0};
    if (has_parameters(as, statement))
        motorola_items(as, statement, &parameters);
    const struct directive *directive = statement_directive(&only);
    if (define(as, statement, &body, parameters) && directive &&
        directive->flags & DIRECTIVE_CONDITIONAL && directive->run != run_conditional_macro &&
        only.lexeme != macro_lexeme(as, statement))
        make_conditional(as, macro_lexeme(as, statement));
    free(parameters.items);
}

static struct macro_call *current_call(struct assembler *as, const struct statement *statement) {
    if (!as->input.frame->call)
        error_in(as, statement, "belongs in a macro");
    return as->input.frame->call;
}

DIRECTIVE(shift) {
    struct macro_call *call = current_call(as, statement);
    if (call)
        call->shifted++;
}

DIRECTIVE(local_names) {
    struct macro_call *call = current_call(as, statement);
    struct slices names = {0};
    if (call)
        motorola_items(as, statement, &names);
    motorola_check_rest(as, statement->operands);
    if (call && call->locals.count + names.count > LOCAL_NAMES_MAX)
        fatal_at(as, 0, "a macro's local names are more than the limit of %d", LOCAL_NAMES_MAX);
    for (size_t i = 0; i < names.count && !as->report.stopped; i++) {
        const struct slice name = names.items[i];
        /* In a loop, the names have been made unique by the second round. */
        if (name.length && !memchr(name.start, '?', name.length))
            ARRAY_PUSH(&call->locals,
                       (struct slice){lexeme_intern(&as->symbols, name)->name.text, name.length});
    }
    free(names.items);
}

static void forget(struct assembler *as, const struct statement *statement, bool built_in) {
    struct slices names = {0};
    motorola_items(as, statement, &names);
    for (size_t i = 0; i < names.count; i++) {
        struct lexeme *lexeme = motorola_lexeme(as, names.items[i]);
        const struct directive *directive = lexeme->keyword ? lexeme->keyword->directive : NULL;
        if (lexeme->macro)
            lexeme->macro = NULL;
        else if (built_in ? lexeme->keyword != NULL
                          : directive && directive->run == run_conditional_macro)
            lexeme->keyword = NULL;
        else
            error_at(as, column_of(as, names.items[i].start), "'%s' is not %s", lexeme->name.text,
                     built_in ? "a built-in name" : "a macro");
    }
    free(names.items);
}

DIRECTIVE(purge) {
    forget(as, statement, false);
}

DIRECTIVE(disable) {
    forget(as, statement, true);
}

DIRECTIVE(alias) {
    struct lexeme *lexeme = motorola_label_lexeme(as, statement);
    const struct lexeme *old =
        lexeme_intern(&as->symbols, motorola_strip_comment(as, statement->operands));
    motorola_check_rest(as, statement->operands);
    if (lexeme && !old->keyword && !old->macro) {
        error_in(as, statement, "takes a built-in name or a macro");
    } else if (lexeme) {
        lexeme->keyword = old->keyword;
        lexeme->macro = old->macro;
    }
}

FUNCTION(narg) {
    (void)call;
    const struct macro_call *current = as->input.line_frame ? as->input.line_frame->call : NULL;
    *value = value_number(current ? (int32_t)current->arguments.count : 0);
    return true;
}

FUNCTION(carg) {
    (void)call;
    const struct macro_call *current = as->input.line_frame ? as->input.line_frame->call : NULL;
    *value = value_number(current ? (int32_t)(current->shifted + 1) : 1);
    return true;
}
