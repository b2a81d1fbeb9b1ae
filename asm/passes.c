/* SPDX-License-Identifier: MIT */
#include "asm/passes.h"

struct value passes_guess(struct assembler *as, struct value value, unsigned column) {
    struct passes *passes = as->passes;
    struct guess guess = {value, place_of(as, column), value_number(0)};
    const size_t index = passes->guesses.count;
    if (index < passes->earlier_guesses.count &&
        passes->earlier_guesses.items[index].at.line == guess.at.line)
        guess.constant = passes->earlier_guesses.items[index].constant;
    ARRAY_PUSH(&passes->guesses, guess);
    return guess.constant;
}

/* A float or a string must outlive its pass. */
static struct value kept_constant(struct arena *arena, struct value value) {
    if (value_is_string(value))
        return value_string(arena, value.base->text, value.base->length);
    return value.base ? value_float(arena, value.base->real) : value;
}

/* Returns the first guess that was wrong, as it was made. */
static struct guess settle_guesses(struct assembler *as, bool *held) {
    struct guess first = {0};
    for (size_t i = 0; i < as->passes->guesses.count; i++) {
        struct guess *guess = &as->passes->guesses.items[i];
        if (!value_is_known_at_origin(&as->layout, &guess->value)) {
            value_report_unknown(&as->symbols, guess->value, guess->at);
        } else if (!value_is_same(guess->value, guess->constant)) {
            first = *held ? *guess : first;
            guess->constant = kept_constant(&as->passes->arena, guess->value);
            *held = false;
        }
    }
    return first;
}

/* A machine may tell the origin only from the program's first bytes, such as a shell's header. */
static bool settle_origin(struct assembler *as) {
    struct passes *passes = as->passes;
    const struct bytes *first = &as->layout.first_section->contents;
    if (!passes->history.origin_is_assumed)
        return true;
    const uint32_t assumed = passes->history.origin;
    passes->history.origin = machine_origin(as->request->machine, first->data, first->size);
    if (assumed != passes->history.origin && passes->history.pass == PASSES_MAX)
        diag_error(as->report.diagnostics, as->layout.first_section->at,
                   "the program's header and its origin depend on each other; give it an origin");
    return assumed == passes->history.origin;
}

/* A long source gets fewer passes, so that one that never settles is refused as soon. An
 * instruction takes about twice the time of another line. The limit is lower where one line is the
 * first to change in five passes running, since a sound source seldom needs that many. */
static void count_work(struct assembler *as, uint32_t restless_line) {
    enum { BYTES_IN_LINE = 32, WORK_MAX = 2 * EXPANDED_LINES_MAX };
    struct passes *passes = as->passes;
    const uint64_t work =
        (as->input.line_count > as->input.expanded_lines ? as->input.line_count
                                                         : as->input.expanded_lines) +
        as->layout.instruction_count +
        (as->input.expanded_bytes + passes->sources.bytes_read + as->layout.output_size) /
            BYTES_IN_LINE;
    passes->work += work;
    passes->stalls =
        restless_line && restless_line == passes->restless_line ? passes->stalls + 1 : 0;
    passes->restless_line = restless_line;
    passes->gives_up = passes->history.pass == PASSES_MAX ||
                       (passes->history.pass > 1 &&
                        passes->work + work > (passes->stalls < 4 ? WORK_MAX : WORK_MAX / 4));
}

bool passes_settle(struct assembler *as) {
    struct passes *passes = as->passes;
    bool held = true;
    const struct guess wrong = settle_guesses(as, &held);
    count_work(as, held && passes->unsettled ? passes->unsettled->at.line : wrong.at.line);
    if (!held && passes->gives_up)
        diag_error(
            as->report.diagnostics, wrong.at,
            "this value depends on itself: after %u passes it still changes, from %lld to %lld",
            passes->history.pass, (long long)wrong.constant.offset, (long long)wrong.value.offset);
    held &= !passes->unsettled;
    if (passes->unsettled && passes->gives_up)
        diag_error(as->report.diagnostics, passes->unsettled->at,
                   "the value of '%s' depends on itself: after %u passes it still changes",
                   passes->unsettled->name, passes->history.pass);
    as->report.failed_fatally |= !held && passes->gives_up;
    held &= relax_settle(&as->layout);
    held &= settle_origin(as);
    held &= passes->bundled.settled == passes->bundled.taken.count;
    passes->bundled.settled = passes->bundled.taken.count;

    free(passes->earlier_guesses.items);
    free(passes->history.earlier_sites.items);
    passes->earlier_guesses = passes->guesses;
    passes->history.earlier_sites = passes->history.sites;
    passes->guesses = (struct guesses){0};
    passes->history.sites = (struct sites){0};
    passes->history.next_earlier_site = 0;
    passes->history.origin_is_assumed = false;
    return held;
}

void passes_free(struct passes *passes) {
    free(passes->bundled.taken.items);
    free(passes->guesses.items);
    free(passes->earlier_guesses.items);
    free(passes->history.sites.items);
    free(passes->history.earlier_sites.items);
    free(passes->history.exact_forms.items);
    bytes_free(&passes->printed);
    names_free(&passes->sources.files);
    names_free(&passes->names.lexemes);
    names_free(&passes->names.keywords);
    names_free(&passes->formulas);
    arena_free(&passes->arena);
}
