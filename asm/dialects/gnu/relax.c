/* SPDX-License-Identifier: MIT */
/* The sizes of jumps, chosen as GNU as does so that the bytes are the same. A pass notes each
 * stretch of a section whose size depends on addresses. At its end every instruction starts from
 * its shortest form, and sweeps over the section lengthen those that cannot reach, until nothing
 * moves. If the pass has used other forms, its section takes these in place, or where the source
 * has counted on an address, the source is read again with them. */
#include "asm/dialects/gnu/gnu.h"
#include "asm/passes.h"

/* After so many, instructions take their longest form, or never again a shorter one. */
enum { SWEEPS_MAX = 100, LAST_SHRINKING_PASS = 6 };
enum { STRETCHES_MAX = 2000000 };

static const uint8_t sizes[][REACH_ABSOLUTE + 1] = {[STRETCH_JUMP] = {0, 2, 4},
                                                    [STRETCH_BRANCH] = {0, 2, 6},
                                                    [STRETCH_SHORT] = {0, 2, 0},
                                                    [STRETCH_LOOP] = {2, 2, 10},
                                                    [STRETCH_ADDRESS] = {2, 2, 4}};

/* What is kept from pass to pass. */
struct memory {
    uint8_t *reaches; /* by the serial numbers of the stretches */
    size_t count, capacity;
    uint32_t *starts; /* likewise of the subsections */
    size_t start_count;
    bool needs_prefix;
};

static struct memory *memory_of(const struct assembler *as) {
    if (!as->passes->dialect_state)
        as->passes->dialect_state = ARENA_NEW(&as->passes->arena, struct memory);
    return as->passes->dialect_state;
}

static void ask_for_another_pass(struct assembler *as) {
    static const struct symbol location_counter = {.name = "."};
    as->passes->unsettled = &location_counter;
}

void gnu_demand_prefix(struct assembler *as) {
    memory_of(as)->needs_prefix = true;
}

bool gnu_prefix_was_demanded(const struct assembler *as) {
    return memory_of(as)->needs_prefix;
}

uint32_t gnu_subsection_start(const struct assembler *as, uint32_t serial) {
    return serial < memory_of(as)->start_count ? memory_of(as)->starts[serial] : 0;
}

static enum reach shortest(enum stretch_kind kind) {
    return kind <= STRETCH_SHORT ? REACH_BYTE : REACH_WORD;
}

static enum reach reach_for(enum reach least, int64_t distance) {
    if (distance < INT16_MIN || distance > INT16_MAX)
        return REACH_ABSOLUTE;
    return least == REACH_BYTE && (distance < INT8_MIN || distance > INT8_MAX) ? REACH_WORD : least;
}

static void add_stretch(struct assembler *as, const struct stretch *stretch) {
    struct gnu_section *section = gnu_of(as)->at.current;
    as->report.other_memory += sizeof *stretch;
    if (section->stretches.count == STRETCHES_MAX)
        fatal_at(as, 0, "a section may have at most %d jumps and alignments", STRETCHES_MAX);
    else if (section->section)
        ARRAY_PUSH(&section->stretches, *stretch);
}

static uint32_t next_row(const struct section *section) {
    return (uint32_t)(section->lines.runs.count + section->lines.steps.size);
}

void gnu_note_padding(struct assembler *as, struct stretch padding) {
    struct section *section = as->layout.section;
    padding.offset = section->size;
    padding.row = next_row(section);
    /* It may take any size, even if it has none yet. */
    if (as->wants_lines && !section->zeroed)
        lines_begin_run(&section->lines,
                        &(struct line_record){line_of(as), .offset = section->size});
    add_stretch(as, &padding);
}

void gnu_note_filling(struct assembler *as, uint64_t size) {
    const struct gnu_section *section = gnu_of(as)->at.current;
    struct stretch *last = section->stretches.count ? &ARRAY_LAST(&section->stretches) : NULL;
    if (last && last->offset + last->size + last->filled == as->layout.section->size)
        last->filled += (uint32_t)size;
}

/* Whether a value is a label, an import or a place, with or without a number added. */
static bool is_plain(struct value value) {
    return !value.base || value.base->op == OP_SECTION ||
           (value.base->op == OP_SYMBOL &&
            (!value.base->symbol->defined || value.base->symbol->section));
}

static enum reach first_guess(struct assembler *as, const struct stretch *stretch) {
    const struct value target =
        is_plain(stretch->target) ? report_resolved(&as->report, stretch->target) : stretch->target;
    if (target.base == &as->layout.section->leaf)
        return reach_for(stretch->reach, target.offset - stretch->offset);
    return !target.base || target.base->op == OP_SECTION ? REACH_ABSOLUTE : stretch->reach;
}

struct stretch gnu_choose_reach(struct assembler *as, enum stretch_kind kind, uint8_t lead,
                                unsigned position) {
    const struct memory *memory = memory_of(as);
    struct stretch stretch = {.offset = as->layout.section->size + lead,
                              .kind = kind,
                              .reach = shortest(kind),
                              .lead = lead,
                              .serial = gnu_of(as)->stretch_count++,
                              .row = next_row(as->layout.section),
                              .target = as->encoding.operands[position].value,
                              .name = gnu_operand_names(as, position).first};
    const bool is_noted = stretch.target.base || kind == STRETCH_LOOP;
    if (!is_noted || stretch.serial >= memory->count)
        stretch.reach = first_guess(as, &stretch);
    else if (memory->reaches[stretch.serial] > stretch.reach)
        stretch.reach = (enum reach)memory->reaches[stretch.serial];
    stretch.size = sizes[kind][stretch.reach];
    if (is_noted)
        add_stretch(as, &stretch);
    return stretch;
}

static uint32_t first_stretch_after(const struct gnu_section *section, int64_t offset) {
    size_t low = 0, high = section->stretches.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const struct stretch *stretch = &section->stretches.items[middle];
        if (stretch->offset + stretch->size <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)low;
}

/* Another object may replace a global symbol, so GNU as for Linux leaves it to the linker. */
static bool is_left_to_linker(const struct assembler *as, const struct lexeme *name) {
    const enum binding binding = name && name->symbol ? name->symbol->binding : BINDING_LOCAL;
    return binding == BINDING_WEAK || (binding == BINDING_GLOBAL && !gnu_of(as)->relaxes_globals);
}

static void aim(struct assembler *as, const struct gnu_section *section, struct trial *trials,
                size_t index) {
    const struct stretch *stretch = &section->stretches.items[index];
    struct trial *trial = &trials[index];
    const struct value target = report_resolved(&as->report, stretch->target);
    gnu_of(as)->is_pinned |= !is_plain(stretch->target);
    trial->reach = REACH_ABSOLUTE;
    if (target.base != &section->section->leaf || is_left_to_linker(as, stretch->name))
        return;
    const struct gnu_name *name = stretch->name ? stretch->name->definition : NULL;
    trial->target = target.offset;
    trial->next =
        name && name->section && name->section->whole == section && !stretch->name->is_variable
            ? name->section->first_stretch + name->stretches_before
            : first_stretch_after(section, target.offset);
    trial->reach =
        as->passes->history.pass > LAST_SHRINKING_PASS ? stretch->reach : shortest(stretch->kind);
    /* A distance of 0 has no short form. GNU as counts no padding or filling towards it. */
    if (trial->reach == REACH_BYTE && trial->next > index) {
        const struct stretch *last = &section->stretches.items[trial->next - 1];
        if (trials[trial->next - 1].fixed == trial->fixed &&
            target.offset <= last->offset + last->size + last->filled)
            trial->reach = REACH_WORD;
    }
}

static uint32_t size_at(const struct stretch *stretch, const struct trial *trial) {
    const int64_t address = stretch->offset + trial->shift;
    if (stretch->kind == STRETCH_ORG)
        return address < stretch->boundary ? (uint32_t)(stretch->boundary - address) : 0;
    if (stretch->kind != STRETCH_ALIGN)
        return sizes[stretch->kind][trial->reach];
    const uint32_t size = (uint32_t)-address & (stretch->boundary - 1);
    return size <= stretch->most_skipped ? size : 0;
}

/* What lies ahead has not been moved yet. It is taken to move by `growth`, unless padding on the
 * way may absorb that. */
static void lengthen(const struct stretch *stretch, struct trial *trials, size_t index,
                     int64_t growth) {
    struct trial *trial = &trials[index];
    const struct trial *next = &trials[trial->next];
    int64_t distance = trial->target + next->shift - (stretch->offset + trial->shift);
    if (growth && trial->next > index) {
        if (growth < 0 || next->paddings == trial->paddings)
            distance += growth;
        else if (distance < 0)
            return;
    }
    /* A distance of 0 takes a word, even if it only seems so until the target has been moved. */
    const bool is_next = !distance && stretch->kind < STRETCH_SHORT;
    trial->reach = is_next ? REACH_WORD : reach_for(trial->reach, distance);
}

/* Sweep 0 only lays the section out. True if a size has changed. */
static bool sweep(const struct gnu_section *section, struct trial *trials, unsigned number) {
    bool has_changed = !number;
    int64_t shift = 0;
    for (size_t i = 0; i < section->stretches.count; i++) {
        const struct stretch *stretch = &section->stretches.items[i];
        struct trial *trial = &trials[i];
        const int64_t growth = shift - trial->shift;
        trial->shift = shift;
        if (number == SWEEPS_MAX)
            trial->reach = REACH_ABSOLUTE;
        else if (number && trial->reach != REACH_ABSOLUTE)
            lengthen(stretch, trials, i, growth);
        const uint32_t size = size_at(stretch, trial);
        has_changed |= size != trial->size;
        trial->size = size;
        shift += (int64_t)size - (int32_t)stretch->size;
    }
    trials[section->stretches.count].shift = shift;
    return has_changed;
}

/* True if an instruction needs another form, or a subsection another place. */
static bool settle_section(struct assembler *as, const struct gnu_section *section) {
    const size_t count = section->stretches.count;
    const struct stretch *stretches = section->stretches.items;
    struct trial *trials = memory_zeroed((count + 1) * sizeof *trials);
    uint32_t stretched = 0;
    for (size_t i = 0; i < count; i++) {
        trials[i].reach = REACH_ABSOLUTE;
        trials[i].fixed = stretches[i].offset - stretched;
        stretched += stretches[i].size + stretches[i].filled;
        trials[i + 1].paddings = trials[i].paddings + (stretches[i].kind >= STRETCH_ALIGN);
    }
    for (size_t i = 0; i < count; i++)
        if (stretches[i].kind < STRETCH_ALIGN)
            aim(as, section, trials, i);
    for (unsigned number = 0; sweep(section, trials, number);)
        number++;
    bool has_changed = false;
    bool can_move = !section->is_pinned && !section->section->placed &&
                    !as->report.diagnostics->errors && as->passes->history.pass == 1 &&
                    (int64_t)as->layout.output_size + trials[count].shift <= SECTION_SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        can_move &= !stretches[i].is_special || trials[i].size == stretches[i].size;
        if (stretches[i].kind >= STRETCH_ALIGN)
            continue;
        memory_of(as)->reaches[stretches[i].serial] = (uint8_t)trials[i].reach;
        if (trials[i].reach == stretches[i].reach)
            continue;
        has_changed = true;
        can_move &= trials[i].reach > stretches[i].reach && stretches[i].kind != STRETCH_SHORT;
    }
    for (size_t i = 1; i < section->parts.count; i++) {
        const struct gnu_section *entry = section->parts.items[i];
        const int64_t shift = trials[entry->first_stretch].shift,
                      start = entry->part->start + shift;
        memory_of(as)->starts[entry->part->serial] =
            start < SECTION_SIZE_MAX ? (uint32_t)start : SECTION_SIZE_MAX;
        has_changed |= shift != 0;
    }
    if (has_changed && can_move && !gnu_of(as)->is_pinned) {
        gnu_lengthen_section(section, trials);
        as->layout.output_size = (uint64_t)((int64_t)as->layout.output_size + trials[count].shift);
    } else {
        gnu_of(as)->is_pinned |= has_changed;
    }
    free(trials);
    return has_changed;
}

void gnu_settle(struct assembler *as) {
    const struct names *sections = &gnu_of(as)->sections;
    struct memory *memory = memory_of(as);
    memory->count = gnu_of(as)->stretch_count;
    if (memory->count > memory->capacity) {
        memory->capacity = 2 * memory->count;
        memory->reaches = arena_alloc(&as->passes->arena, memory->capacity);
    }
    memory->start_count = gnu_of(as)->subsection_count;
    memory->starts = arena_alloc(&as->passes->arena, memory->start_count * sizeof *memory->starts);
    as->passes->unsettled = NULL;
    if (memory->needs_prefix && !gnu_of(as)->needs_prefix)
        ask_for_another_pass(as);
    bool has_changed = false;
    for (size_t i = 0; i < sections->slot_count; i++) {
        struct gnu_section *section = (struct gnu_section *)sections->slots[i];
        if (!section || section->whole != section)
            continue;
        if (section->part)
            gnu_join_subsections(section);
        if (section->stretches.count && !as->report.failed_fatally)
            has_changed |= settle_section(as, section);
    }
    if (has_changed && gnu_of(as)->is_pinned)
        ask_for_another_pass(as);
}
