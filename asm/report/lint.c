/* SPDX-License-Identifier: MIT */
#include "asm/report/lint.h"

/* How far a result is followed. */
enum { LOOK_AHEAD = 24 };

struct step {
    struct line_record line;
    uint32_t address; /* where it runs; in a relocatable section, its offset */
    uint64_t reads, writes, overwrites;
    bool follows; /* the step before it lies just before it */
    bool goes_on, never_goes_on, is_call, has_side_effect;
};

struct addresses {
    uint32_t *items;
    size_t count, capacity;
};

/* What the source's symbols name, and where its equates stand; both sorted. */
struct marks {
    struct addresses named;
    ARRAY(struct location) equates;
};

struct code {
    ARRAY(struct step) steps;
    struct addresses targets;
    struct addresses accessed; /* by instructions that are no jumps */
};

bool lint_is_wanted(const struct diagnostics *diagnostics) {
    return diag_warns(diagnostics, WARNING_DEAD_RESULT) ||
           diag_warns(diagnostics, WARNING_UNREACHABLE) ||
           diag_warns(diagnostics, WARNING_UNUSED_LABEL);
}

static int compare_addresses(const void *a, const void *b) {
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static int compare_lines(const void *a, const void *b) {
    const struct location *left = a, *right = b;
    if (left->passage != right->passage)
        return (uintptr_t)left->passage < (uintptr_t)right->passage ? -1 : 1;
    return (left->line > right->line) - (left->line < right->line);
}

static bool holds(const struct addresses *sorted, uint32_t address) {
    return sorted->count &&
           bsearch(&address, sorted->items, sorted->count, sizeof address, compare_addresses);
}

static const char *note_address(const void *context, uint32_t address) {
    struct addresses *const *list = context;
    ARRAY_PUSH(*list, address);
    return NULL;
}

static void decode(const struct section *section, struct code *code) {
    struct addresses *list = &code->accessed;
    const struct address_namer namer = {.name = note_address, .context = &list};
    uint32_t end = UINT32_MAX;
    for (struct line_walk walk = lines_walk(&section->lines); lines_next(&walk);) {
        const struct line_record *line = &walk.line;
        const struct span *span = section_span(section, line->offset);
        const struct cpu *cpu = span ? span->cpu : section->object->machine->cpu;
        if (!line->is_instruction || line->size < cpu->alignment ||
            line->offset + line->size > section->contents.size)
            continue;
        const uint32_t address = (uint32_t)section_run_address(section, line->offset).offset;
        struct instruction instruction = {0};
        const size_t accessed = code->accessed.count;
        cpu->disassemble(section->contents.data + line->offset, line->size, address, &namer,
                         &instruction);
        if (instruction.has_target)
            code->accessed.count = accessed;
        if (!instruction.valid || instruction.size != line->size)
            continue;
        const bool leaves = instruction.flow == FLOW_JUMP || instruction.flow == FLOW_RETURN;
        ARRAY_PUSH(&code->steps,
                   (struct step){*line, address, instruction.reads, instruction.writes,
                                 instruction.overwrites, line->offset == end,
                                 instruction.flow == FLOW_NEXT, leaves && !instruction.conditional,
                                 instruction.flow == FLOW_CALL, instruction.has_side_effect});
        if (instruction.has_target)
            ARRAY_PUSH(&code->targets, instruction.target);
        end = line->offset + line->size;
    }
    ARRAY_SORT(&code->targets, compare_addresses);
    ARRAY_SORT(&code->accessed, compare_addresses);
}

/* A macro's author cannot know what its callers do next. */
static bool is_in_macro(struct location at) {
    return at.passage && at.passage->macro;
}

static void check_result(struct assembler *as, const struct code *code, size_t index) {
    const struct step *step = &code->steps.items[index], *overwriter = NULL;
    uint64_t alive = step->writes;
    if (!alive || step->has_side_effect || !step->goes_on || is_in_macro(step->line.at))
        return;
    for (size_t i = index + 1; alive; i++) {
        const struct step *next = &code->steps.items[i];
        if (i == code->steps.count || i > index + LOOK_AHEAD || !next->follows || !next->goes_on ||
            next->reads & alive)
            return;
        if (!overwriter && next->overwrites & alive)
            overwriter = next;
        alive &= ~next->overwrites;
    }
    diag_warning(as->report.diagnostics, WARNING_DEAD_RESULT, step->line.at,
                 "this instruction does nothing: its result and its flags are overwritten before "
                 "anything reads them");
    if (overwriter)
        diag_note(as->report.diagnostics, overwriter->line.at,
                  "the first to overwrite them is here");
}

/* Programs overwrite a jump or a return to go on behind it. The signs are an access to its bytes,
 * and a name for its operand. */
static bool may_be_patched(const struct code *code, const struct step *step,
                           const struct addresses *named) {
    for (uint32_t i = 0; i < step->line.size; i++)
        if (holds(&code->accessed, step->address + i) || (i && holds(named, step->address + i)))
            return true;
    return false;
}

/* Code that is copied before it runs has equates for its labels. */
static bool follows_equate(const struct step *step, const struct marks *marks) {
    if (!marks->equates.count || step[-1].line.at.passage != step->line.at.passage)
        return false;
    for (struct location at = step[-1].line.at; ++at.line < step->line.at.line;)
        if (bsearch(&at, marks->equates.items, marks->equates.count, sizeof at, compare_lines))
            return true;
    return false;
}

static void check_reach(struct assembler *as, const struct code *code, size_t index,
                        const struct marks *marks) {
    const struct step *step = &code->steps.items[index];
    if (!step->follows || !step[-1].never_goes_on || is_in_macro(step->line.at))
        return;
    /* Jumps and returns in a row are a table, padded by instructions that do nothing. */
    if (!step->goes_on || (!step->writes && !step->has_side_effect))
        return;
    /* A routine may tell its result by returning past the jump that follows the call. */
    if (step[-1].follows && step[-2].is_call)
        return;
    if (!holds(&marks->named, step->address) && !holds(&code->targets, step->address) &&
        !may_be_patched(code, step - 1, &marks->named) && !follows_equate(step, marks))
        diag_warning(as->report.diagnostics, WARNING_UNREACHABLE, step->line.at,
                     "this instruction cannot be reached: it has no label, and the one before it "
                     "never goes on");
}

static void check_code(struct assembler *as) {
    const struct object *object = as->object;
    struct marks marks = {0};
    for (size_t i = 0; i < object->symbols.count; i++) {
        const struct symbol *symbol = object->symbols.items[i];
        if (symbol->defined &&
            (symbol->section || symbol->value.base || object->sections.items[0]->placed))
            ARRAY_PUSH(&marks.named, (uint32_t)symbol->value.offset);
        if (symbol->defined && !symbol->section)
            ARRAY_PUSH(&marks.equates, symbol->at);
    }
    ARRAY_SORT(&marks.named, compare_addresses);
    ARRAY_SORT(&marks.equates, compare_lines);
    for (size_t i = 0; i < object->sections.count; i++) {
        struct code code = {0};
        decode(object->sections.items[i], &code);
        for (size_t k = 0; k < code.steps.count; k++) {
            check_reach(as, &code, k, &marks);
            check_result(as, &code, k);
        }
        free(code.steps.items);
        free(code.targets.items);
        free(code.accessed.items);
    }
    free(marks.named.items);
    free(marks.equates.items);
}

/* Editors of graphics and music give a label to each row of a table. */
static bool is_inside_data(const struct symbol *symbol) {
    const struct section *section = symbol->section;
    const uint32_t offset =
        (uint32_t)(symbol->value.offset - section_run_address(section, 0).offset);
    const struct line_record here = lines_at(&section->lines, offset),
                             before = lines_at(&section->lines, offset - 1);
    return here.size && before.size && !here.is_instruction && !before.is_instruction;
}

static void check_labels(struct assembler *as) {
    for (size_t i = 0; i < as->object->symbols.count; i++) {
        const struct symbol *symbol = as->object->symbols.items[i];
        const struct section *section = symbol->section;
        if (!section || symbol->used || symbol->binding != BINDING_LOCAL ||
            is_in_macro(symbol->at) || symbol_is_anonymous(symbol))
            continue;
        /* A label at the start names the program or the piece, which is entered from outside. */
        if (symbol->value.offset != section_run_address(section, 0).offset &&
            !is_inside_data(symbol))
            diag_warning(as->report.diagnostics, WARNING_UNUSED_LABEL, symbol->at,
                         "nothing uses the label '%s'", symbol->name);
    }
}

void lint_object(struct assembler *as) {
    if (lint_is_wanted(as->report.diagnostics))
        check_code(as);
    if (diag_warns(as->report.diagnostics, WARNING_UNUSED_LABEL))
        check_labels(as);
}
