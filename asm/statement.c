/* SPDX-License-Identifier: MIT */
/* The way of a line: the input gives it, the dialect substitutes and splits it, and a directive, a
 * macro or the CPU's encoder takes it. */
#include "asm/directives/directives.h"
#include "asm/macros.h"
#include "asm/parse/evaluate.h"
#include "asm/report/lint.h"
#include "asm/report/listing.h"
#include "asm/report/stray.h"
#include "asm/scout/scout.h"

static bool require_number(void *host, const struct operand *operand, int32_t *number) {
    return value_number_now(host, operand->value, operand->column, true, number);
}

static bool fits(void *host, const struct patch *patch, uint8_t saving) {
    return relax_fits(&((struct assembler *)host)->layout, patch, saving);
}

static bool may_change(void *host, uint8_t size, uint64_t flags, uint64_t results) {
    return flags_may_change(&((struct assembler *)host)->layout, size, flags, results);
}

/* The operands that the scanner has not filled in itself. */
static bool classify(struct assembler *as, const struct statement *statement,
                     const struct node *list) {
    bool ok = true;
    as->operands = list;
    for (const struct node *node = list; node; node = node->next) {
        if (node->position >= OPERANDS_MAX)
            return error_at(as, node->column, "'%.*s' has too many operands",
                            SLICE_ARGS(statement->operation));
        struct operand *operand = &as->encoding.operands[node->position];
        *operand = (struct operand){.column = node->column};
        ok &= as->language->classify(as, node, operand);
    }
    return ok;
}

FORCED_INLINE void run_instruction(struct assembler *as, const struct statement *statement,
                                   const struct mnemonic *mnemonic) {
    struct encoding *encoding = &as->encoding;
    struct node *list = NULL;
    if ((statement->size == SIZE_NONE) & (statement->suffix.length > 0)) {
        error_at(as, column_of(as, statement->suffix.start), "'.%.*s' is not a size",
                 SLICE_ARGS(statement->suffix));
        return;
    }
    as->layout.instruction_count++;
    as->mnemonic = mnemonic;
    const bool is_parsed = parse_text(&as->parser, statement->operands, OPERANDS_MAX, &list);
    encoding->operand_count = (uint8_t)as->parser.count;
    if (!is_parsed || (list && !classify(as, statement, list)))
        return;
    if (instruction_encode(as, mnemonic, statement->size, operation_column(as, statement)))
        instruction_emit(as);
}

void statement_instruction(struct assembler *as, const struct statement *statement,
                           const struct mnemonic *mnemonic) {
    run_instruction(as, statement, mnemonic);
}

__attribute__((noinline)) static void report_unknown(struct assembler *as,
                                                     const struct statement *statement) {
    const unsigned column = operation_column(as, statement);
    const struct slice operation = {statement->operation.start, statement->operation.length < 60
                                                                    ? statement->operation.length
                                                                    : 60};
    struct suggestion suggestion = {.wanted =
                                        statement->lexeme ? statement->lexeme->name.text : ""};
    for (size_t i = 0; i < as->symbols.keywords.slot_count &&
                       as->report.diagnostics->errors < DIAGNOSTICS_SHOWN_MAX;
         i++) {
        const struct keyword *keyword = (const struct keyword *)as->symbols.keywords.slots[i];
        if (keyword && (keyword->mnemonic || keyword->directive || keyword->machine_directive))
            suggestion_offer(&suggestion, keyword->name.text);
    }
    for (size_t i = 0; i < as->symbols.lexemes.slot_count &&
                       as->report.diagnostics->errors < DIAGNOSTICS_SHOWN_MAX;
         i++)
        if (as->symbols.lexemes.slots[i] &&
            ((const struct lexeme *)as->symbols.lexemes.slots[i])->macro)
            suggestion_offer(&suggestion, as->symbols.lexemes.slots[i]->text);
    const struct lexeme *label = statement->label.length && !statement->label_has_colon
                                     ? lexeme_intern(&as->symbols, statement->label)
                                     : NULL;
    const bool is_unindented = label && lexeme_is_operation(label);
    /* Its syntax may read the other lines in another way too, so no spelling is a fix. */
    const struct dialect *owner = dialect_owning(operation, as->layout.cpu->name);
    const bool is_foreign =
        owner && owner != as->dialect && syntax_serves(owner->name, as->request->machine->cpu);
    const bool is_os_call = slice_is(operation, "bcall") || slice_is(operation, "b_call") ||
                            slice_is(operation, "bjump");
    if (is_unindented)
        error_at(
            as, column,
            "unknown instruction '%.*s'; '%s' is in the first column and so a label: indent it",
            SLICE_ARGS(operation), label->name.text);
    else if (is_os_call)
        error_at(as, column,
                 "unknown instruction '%.*s'; it is a macro: #include \"ti83plus.inc\" or "
                 "\"ion.inc\" first",
                 SLICE_ARGS(operation));
    else if (is_foreign)
        error_at(as, column, "unknown instruction '%.*s'; it is a directive of --syntax %s",
                 SLICE_ARGS(operation), owner->name);
    else if (suggestion.best)
        error_at(as, column, "unknown instruction '%.*s'; did you mean '%s'?",
                 SLICE_ARGS(operation), suggestion.best);
    else
        error_at(as, column, "unknown instruction '%.*s'", SLICE_ARGS(operation));
    diag_refine(as->report.diagnostics, "unknown-instruction", report_shown(&as->report, column),
                statement->operation.length,
                is_unindented || is_foreign || is_os_call ? NULL : suggestion.best);
}

static void run_lone_label(struct assembler *as, const struct statement *statement) {
    statement_label(as, statement);
    if (statement->label_has_colon)
        return;
    const struct lexeme *lexeme = lexeme_intern(&as->symbols, statement->label);
    /* Where registers are plain numbers, mnemonics such as A and B are common labels. */
    if ((lexeme->macro || lexeme_is_mnemonic(lexeme)) &&
        (lexeme->macro || as->layout.cpu->registers ||
         lexeme->keyword->mnemonic->takes_no_operands))
        warn_at(as, WARNING_MNEMONIC_LABEL, column_of(as, statement->label.start),
                "'%.*s' is in the first column, so it is a label and gives no code; indent "
                "it, or add a colon",
                SLICE_ARGS(statement->label));
    else
        stray_note_label(as, statement);
}

static bool section_is_odd(const struct layout *layout) {
    return layout->cpu->alignment > 1 &&
           (layout->section->size +
            (layout->phased ? layout->phase_shift : layout->section->address)) &
               1;
}

static void run_directive(struct assembler *as, struct statement *statement,
                          const struct directive *directive) {
    statement->directive = directive;
    if (!(directive->flags & DIRECTIVE_TAKES_LABEL) && !as->input.skipping)
        statement_label(as, statement);
    if (directive->flags & DIRECTIVE_CLOSES && condition_is_looked_at(&as->input))
        stray_check_rest(
            as, statement,
            slice_end(statement->suffix.length ? statement->suffix : statement->operation));
    const struct lexeme *odd_label = section_is_odd(&as->layout) && !as->input.skipping
                                         ? stray_label_before(as, statement)
                                         : NULL;
    directive->run(as, statement);
    if (as->layout.rules.directives_fix_labels && as->layout.open_labels.count && !directive->opens)
        ARRAY_LAST(&as->layout.open_labels).floats = false;
    if (odd_label)
        stray_check_odd_label(as, statement, odd_label);
    if (!(directive->flags & DIRECTIVE_CONDITIONAL))
        as->layout.warned_of_odd_code = false;
}

FORCED_INLINE void run_statement(struct assembler *as, struct statement *statement) {
    const struct lexeme *lexeme = statement->lexeme;
    const struct keyword *keyword = lexeme ? lexeme->keyword : NULL;
    if (lexeme && lexeme->macro && !as->input.skipping) {
        macro_call(as, statement);
    } else if (keyword && keyword->directive) {
        run_directive(as, statement, keyword->directive);
    } else if (keyword && keyword->mnemonic) {
        section_align_word(&as->layout, true);
        if (statement->label.length)
            statement_label(as, statement);
        run_instruction(as, statement, keyword->mnemonic);
    } else if (keyword && keyword->machine_directive) {
        statement_machine_directive(as, statement, keyword->machine_directive);
    } else if (statement->operation.length) {
        statement_label(as, statement);
        report_unknown(as, statement);
    } else if (statement->label.length) {
        run_lone_label(as, statement);
    }
}

void statement_run(struct assembler *as, struct statement *statement) {
    run_statement(as, statement);
}

/* In skipped text only a conditional directive matters. */
static bool is_skipped(struct assembler *as, struct slice line) {
    const struct statement statement = statement_split(as, line);
    const struct directive *directive = statement_directive(&statement);
    if (directive && directive->flags & DIRECTIVE_CONDITIONAL)
        return false;
    stray_check_skipped(as, &statement);
    as->input.frame->rest = statement_rest(&statement);
    return true;
}

static struct slice replace_line(struct assembler *as, struct slice line) {
    line = reader_replace(&as->input, line, slice_of_bytes(&as->rewritten));
    if (as->listing)
        listing_replace_text(as, as->report.line->text);
    return line;
}

static struct slice substituted(struct assembler *as, struct slice line) {
    as->rewritten.size = 0;
    return as->dialect->substitute && as->dialect->substitute(as, line, &as->rewritten)
               ? replace_line(as, line)
               : line;
}

static void expand(struct assembler *as, struct statement *statement) {
    as->rewritten.size = 0;
    if (as->dialect->expand && as->dialect->expand(as, statement, &as->rewritten))
        *statement = statement_split(as, replace_line(as, statement->line));
}

void statements_run(struct assembler *as) {
    struct input *input = &as->input;
    as->wants_lines = as->request->wants_lines || lint_is_wanted(as->report.diagnostics);
    as->encoding = (struct encoding){.diagnostics = as->report.diagnostics,
                                     .host = as,
                                     .require = require_number,
                                     .fits = fits,
                                     .may_change = may_change};
    for (;;) {
        if (input->frame && input->frame->portions)
            scout_follow(as);
        struct slice line = reader_next(input);
        if (!line.start)
            break;
        struct frame *frame = input->frame;
        input->line_count++;
        if (input->skipping && is_skipped(as, line))
            continue;
        const bool is_read = !input->skipping || condition_is_undecided(input);
        parser_reset(&as->parser);
        statement_begin(as);
        struct statement statement = blank_statement;
        if (frame->substitutes && line.start == frame->line.text.start && is_read)
            line = substituted(as, line);
        statement.line = line;
        as->dialect->split(as, &statement);
        if (input->expands && is_read)
            expand(as, &statement);
        if (input->skipping && !statement_directive(&statement))
            continue;
        if (statement.rest)
            frame->rest = statement_rest(&statement);
        run_statement(as, &statement);
        statement_record(as);
        if (as->listing)
            listing_note_statement(as, &statement);
    }
    for (size_t i = 0; i < input->conditions.count && !as->report.stopped; i++)
        diag_error(as->report.diagnostics, input->conditions.items[i].at,
                   "this condition is never closed");
}
