/* SPDX-License-Identifier: MIT */
/* The passes over one source. */
#include "asm/parse/evaluate.h"
#include "asm/passes.h"
#include "asm/report/lint.h"
#include "asm/report/listing.h"
#include "asm/report/stray.h"
#include "asm/scout/scout.h"

static void predefine(struct assembler *as, const char *definition) {
    /* A scanner's text must be followed by a newline. */
    const char *text =
        arena_printf(as->arena, "%s%s\n", definition, strchr(definition, '=') ? "" : "=1");
    const char *equals = strchr(text, '=');
    const struct slice name = slice_between(text, equals),
                       written = {equals + 1, strlen(equals) - 2};
    if (as->dialect->predefine) {
        as->dialect->predefine(as, name, written);
        return;
    }
    struct node *node = NULL;
    struct value value = {0};
    int64_t number = 0;
    const unsigned errors = as->report.diagnostics->errors;
    if (parse_number(arena_copy(as->arena, written.start, written.length), &number) &&
        number >= INT32_MIN && number <= UINT32_MAX)
        value = value_number(as->values.word_bits == 64 ? number : (int32_t)number);
    else if (parse_list(as, written, &node) && node)
        evaluate_any(as, node, &value);
    symbol_define(&as->symbols, lexeme_intern(&as->symbols, name), value, DEFINE_CONSTANT, 0);
    if (as->report.diagnostics->errors > errors)
        diag_note(as->report.diagnostics, NOWHERE, "in the option -D %s", definition);
}

static void begin_pass(struct assembler *as, const struct dialect *dialect,
                       struct analysis *analysis) {
    const struct assembly_request *request = as->request;
    const char *case_rule = request->settings ? settings_text(request->settings, "case") : NULL;
    as->object = object_new(request->path, request->machine);
    as->arena = as->report.arena = as->report.evaluation.arena = &as->object->arena;
    as->input = (struct input){.report = &as->report,
                               .host = as,
                               .sources = &as->passes->sources,
                               .note_line = as->listing ? listing_add_line : NULL};
    as->layout = (struct layout){.report = &as->report,
                                 .object = as->object,
                                 .history = &as->passes->history,
                                 .follows_another = request->follows_another,
                                 .may_follow_another = request->may_follow_another,
                                 .bank = BANK_NONE};
    symbols_open(&as->symbols, &as->report, as->object,
                 dialect->memory_size ? &as->passes->names : NULL);
    as->symbols.bundled = &as->passes->bundled;
    symbols_set_case_rule(&as->symbols, case_rule ? strcmp(case_rule, "blind") == 0
                                                  : dialect->symbols.ignores_case);
    if (analysis) {
        as->symbols.mentions = &analysis->mentions;
        analysis->mentions.count = 0;
    }
    parser_open(&as->parser, as);
    as->state = arena_alloc(as->arena, dialect->state_size);
    as->host = (struct resting_dialect){dialect, as->state};
    assembler_use_dialect(as, dialect, request->machine->cpu);
    section_enter_named(&as->layout, slice_of(".text"), false);
    as->layout.first_section = as->layout.section;
    if (as->listing)
        listing_begin(as);
    if (dialect->begin)
        dialect->begin(as);
    if (request->machine->predefined)
        predefine(as, request->machine->predefined);
    for (size_t i = 0; i < request->definitions.count; i++)
        predefine(as, request->definitions.items[i]);
}

static void finish_dialect(struct assembler *as, struct resting_dialect resting) {
    as->dialect = resting.dialect;
    as->state = resting.state;
    if (resting.dialect && resting.dialect->finish)
        resting.dialect->finish(as);
}

static void end_pass(struct assembler *as) {
    if (as->symbols.mentions)
        symbols_finish_mentions(&as->symbols);
    parser_close(&as->parser);
    symbols_close(&as->symbols);
    layout_close(&as->layout);
    bytes_free(&as->rewritten);
    bytes_free(&as->earlier_level);
    free(as->doubted_labels.items);
}

/* True if this pass was the last. */
static bool run_pass(struct assembler *as, const struct dialect *dialect,
                     struct analysis *analysis) {
    struct source_line *no_line = as->report.line;
    begin_pass(as, dialect, analysis);
    ahead_begin_pass(as->passes->sources.ahead, scout_begin(as));
    if (source_include(&as->input, as->request->path, 0)) {
        as->layout.first_section->at = (struct location){as->input.frame->body.passage, 1, 1};
        statements_run(as);
    }
    reader_close(&as->input);
    ahead_end_pass(as->passes->sources.ahead);
    scout_end(as);
    as->report.line = no_line;
    finish_dialect(as, as->guest);
    finish_dialect(as, as->host);
    free(as->input.conditions.items);
    free(as->input.include_folders.items);
    const bool is_settled = !as->report.failed_fatally && passes_settle(as);
    bool is_last =
        is_settled || as->report.failed_fatally || as->passes->history.pass == PASSES_MAX;
    if (is_last && !as->report.failed_fatally) {
        finish_object(as);
        stray_check_labels(as);
        is_last = as->report.diagnostics->errors || flags_settle(&as->layout);
    }
    if (is_last && !as->report.diagnostics->errors)
        lint_object(as);
    end_pass(as);
    return is_last;
}

/* For an analysis, the object is returned even after errors. */
static struct object *run_passes(const struct assembly_request *request,
                                 struct analysis *analysis) {
    const char *syntax = request->syntax ? request->syntax : request->machine->syntax;
    if (!syntax_serves(syntax, request->machine->cpu)) {
        diag_error(request->diagnostics, NOWHERE, "the target %s has no syntax '%s'",
                   request->machine->name, syntax);
        return NULL;
    }
    struct listing *listing = analysis ? &analysis->listing : request->listing;
    struct passes passes = {
        .sources = {.request = request, .arena = &passes.arena},
        .bundled = {.folders = request->include_folders.count
                                   ? request->include_folders.items + request->own_folder_count
                                   : NULL,
                    .folder_count = request->include_folders.count - request->own_folder_count,
                    .arena = &passes.arena},
        .names = {.arena = &passes.arena, .memory_size = dialect_named(syntax)->memory_size},
        .history.origin = machine_origin(request->machine, NULL, 0)};
    passes.sources.ahead = ahead_new(path_folder(request->path, &passes.arena));
    for (;;) {
        passes.sources.pass = ++passes.history.pass;
        passes.printed.size = 0;
        /* What a pass says counts only if it is the last. */
        struct diagnostics held = diag_hold(request->diagnostics);
        struct source_line no_line = {0};
        struct assembler as = {.report = {.diagnostics = &held, .line = &no_line},
                               .request = request,
                               .passes = &passes,
                               .listing = listing};
        const bool is_last = run_pass(&as, dialect_named(syntax), analysis);
        struct object *object = as.object;
        if (is_last)
            ahead_free(passes.sources.ahead, &passes.arena);
        if (is_last && (!held.errors || analysis)) {
            arena_absorb(&object->arena, &passes.arena);
        } else {
            if (listing)
                listing_drop_last(listing);
            object_free(object);
            object = NULL;
        }
        if (is_last) {
            if (request->was_cut_short)
                *request->was_cut_short = as.report.failed_fatally;
            if (passes.printed.size && !analysis && !request->prints_nothing)
                fwrite(passes.printed.data, 1, passes.printed.size,
                       request->printed ? request->printed : stdout);
            diag_release(request->diagnostics, &held);
            passes_free(&passes);
            return object;
        }
        diag_free(&held);
    }
}

struct object *assemble(const struct assembly_request *request) {
    return run_passes(request, NULL);
}

void assemble_for_analysis(const struct assembly_request *request, struct analysis *analysis) {
    analysis->object = run_passes(request, analysis);
}

void analysis_free(struct analysis *analysis) {
    listing_free(&analysis->listing);
    free(analysis->mentions.items);
    object_free(analysis->object);
    *analysis = (struct analysis){0};
}
