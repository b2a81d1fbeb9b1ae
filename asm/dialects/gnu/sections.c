/* SPDX-License-Identifier: MIT */
/* Sections as ELF has them, and the padding in them. */
#include "asm/dialects/gnu/gnu.h"

enum { MAIN_ALIGNMENT = 4, SUBSECTION_MAX = 8192 };

/* Whether it is that name, or starts with it and a dot. */
static bool is_of_family(struct slice name, const char *family) {
    const size_t length = strlen(family);
    return name.length >= length && memcmp(name.start, family, length) == 0 &&
           (name.length == length || name.start[length] == '.');
}

/* These are for other tools, and no part of the program. */
static bool is_passed_over(struct slice name) {
    const char *bar = memchr(name.start, '_', name.length);
    return is_of_family(bar ? slice_between(name.start, bar) : name, ".debug") ||
           is_of_family(name, ".note") || is_of_family(name, ".comment") ||
           is_of_family(name, ".stab");
}

enum section_flags {
    ALLOCATED = 1,
    WRITABLE = 2,
    EXECUTABLE = 4,
    ZEROED = 8,
    CODE = ALLOCATED | EXECUTABLE,
    DATA = ALLOCATED | WRITABLE,
    SPACE = DATA | ZEROED,
};

/* What GNU as says of a section by its name alone. */
static unsigned usual_flags(struct slice name) {
    static const struct {
        const char *family;
        enum section_flags flags;
    } table[] = {
        {".text", CODE},           {".init", CODE},
        {".fini", CODE},           {".rodata", ALLOCATED},
        {".rodata1", ALLOCATED},   {".data", DATA},
        {".data1", DATA},          {".bss", SPACE},
        {".noinit", SPACE},        {".persistent.bss", SPACE},
        {".persistent", DATA},     {".gnu.linkonce.b", SPACE},
        {".gnu.linkonce.p", DATA}, {".init_array", DATA},
        {".fini_array", DATA},     {".preinit_array", DATA},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (is_of_family(name, table[i].family))
            return table[i].flags;
    return 0;
}

static void set_flags(const struct assembler *as, struct section *section, unsigned flags) {
    /* TIGCC's objects are not ELF, and all their sections are part of the program. */
    if (gnu_of(as)->is_tigccs)
        flags |= flags ? ALLOCATED : section->zeroed ? DATA : CODE;
    section->is_unallocated = !(flags & ALLOCATED);
    section->is_writable = flags & WRITABLE;
    section->holds_no_code = !(flags & EXECUTABLE);
}

static void resume(struct assembler *as, struct section_pair pair) {
    gnu_of(as)->at = pair;
    gnu_resume_subsection(pair.current);
    if (pair.current->section)
        section_enter(&as->layout, pair.current->section);
    else
        section_enter_dummy(&as->layout, 0);
    if (gnu_is_in_local_commons(as))
        gnu_place_local_commons(as);
}

void gnu_enter_section(struct assembler *as, struct slice name, uint32_t subsection,
                       bool is_zeroed) {
    struct gnu_state *state = gnu_of(as);
    struct gnu_section *entry = names_intern(&state->sections, name.start, name.length);
    if (!entry->section && !is_passed_over(name)) {
        const unsigned flags = usual_flags(name);
        section_enter_named(&as->layout, name, is_zeroed || flags & ZEROED);
        struct section *section = entry->section = as->layout.section;
        section->alignment = 1;
        set_flags(as, section, flags);
    }
    entry->whole = entry;
    entry = gnu_subsection(as, entry, subsection);
    resume(as, (struct section_pair){entry, state->at.current ? state->at.current : entry});
}

void gnu_begin_sections(struct assembler *as) {
    static const char *const names[] = {".text", ".data", ".bss"};
    gnu_of(as)->sections =
        (struct names){.arena = as->arena, .record_size = sizeof(struct gnu_section)};
    /* Whether .DATA is .data does not follow the rule for symbols. */
    as->layout.section_names.ignores_case = false;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        gnu_enter_section(as, slice_of(names[i]), 0, false);
        as->layout.section->alignment = MAIN_ALIGNMENT;
    }
    gnu_of(as)->at.current = NULL;
    gnu_enter_section(as, slice_of(names[0]), 0, false);
}

void gnu_finish_sections(struct assembler *as) {
    for (size_t i = 0; i < as->object->sections.count; i++) {
        struct section *section = as->object->sections.items[i];
        section->has_variables = as->object->is_compiled && section->size && section->is_writable;
    }
    for (size_t i = 0; i < gnu_of(as)->sections.slot_count; i++) {
        struct gnu_section *section = (struct gnu_section *)gnu_of(as)->sections.slots[i];
        if (!section)
            continue;
        free(section->stretches.items);
        free(section->labels.items);
        free(section->parts.items);
    }
    names_free(&gnu_of(as)->sections);
    free(gnu_of(as)->section_stack.items);
}

static uint32_t subsection_number(struct assembler *as, const struct node *operand) {
    int32_t number = 0;
    return operand && evaluate_range(as, operand, "subsection", 0, SUBSECTION_MAX, &number)
               ? (uint32_t)number
               : 0;
}

DIRECTIVE(gnu_main_section) {
    struct node *operand = NULL;
    parse_operands(as, statement, 0, 1, &operand);
    gnu_enter_section(as, slice_of(statement->directive->name), subsection_number(as, operand),
                      false);
}

DIRECTIVE(gnu_subsection) {
    struct gnu_section *current = gnu_of(as)->at.current;
    struct node *operand = NULL;
    if (current == &gnu_of(as)->nowhere)
        error_in(as, statement, "needs a section, and after .struct there is none");
    else if (parse_operands(as, statement, 1, 1, &operand))
        resume(as,
               (struct section_pair){
                   gnu_subsection(as, current->whole, subsection_number(as, operand)), current});
}

static bool has_flag(struct slice flags, char flag) {
    return flags.length && memchr(flags.start, flag, flags.length);
}

/* As "aw", or as #alloc,#write. */
static unsigned written_flags(const struct slices *items) {
    static const struct {
        char letter;
        const char *word;
        enum section_flags flag;
    } table[] = {
        {'a', "#alloc", ALLOCATED},
        {'w', "#write", WRITABLE},
        {'x', "#execinstr", EXECUTABLE},
    };
    unsigned flags = 0;
    for (size_t i = 1; i < items->count; i++) {
        const struct slice item = items->items[i];
        const bool is_letters = i == 1 && *item.start == '"';
        for (size_t row = 0; row < COUNT_OF(table); row++)
            if (is_letters ? has_flag(item, table[row].letter) : slice_is(item, table[row].word))
                flags |= table[row].flag;
    }
    return flags;
}

static bool is_section_type(struct slice item) {
    static const char *const types[] = {"progbits",   "nobits",     "note",
                                        "init_array", "fini_array", "preinit_array"};
    const struct slice name = *item.start == '"' ? text_unquoted(item) : slice_inner(item, 1, 0);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (slice_is(name, types[i]))
            return true;
    return name.length && is_digit(*name.start);
}

static bool check_section_items(struct assembler *as, const struct slices *items) {
    for (size_t i = 0; i < items->count; i++) {
        const struct slice item = items->items[i], flags = items->items[i > 0];
        const unsigned column = column_of(as, item.start);
        const bool is_marked = item.length && strchr(i == 1 ? "\"#" : "@%\"#", *item.start);
        const bool has_more = has_flag(flags, 'M') || has_flag(flags, 'G') || has_flag(flags, 'o');
        if (text_find(&gnu_lexis, item, " \t") < slice_end(item))
            return error_at(as, column, "expected a comma within this");
        if (i == 1 && !is_marked)
            return error_at(as, column, "expected flags in quotes, as in \"ax\"");
        if (i == 2 && is_marked && *item.start != '#' && !is_section_type(item))
            return error_at(as, column, "expected a type such as @progbits or @nobits");
        if (i > 1 && !is_marked && !has_more && (i == 2 || !slice_is(items->items[3], "unique")))
            return error_at(as, column, "these flags take only a type, such as @progbits");
    }
    return true;
}

/* NAME, "FLAGS", @TYPE, SIZE OF AN ENTRY. TIGCC's flag b stands for @nobits. In .pushsection, the
 * number of a subsection may follow the name. */
DIRECTIVE(gnu_section) {
    struct gnu_state *state = gnu_of(as);
    struct slices items = {0};
    struct slice fields[4] = {0};
    text_split(&gnu_lexis, statement->operands, NULL, &items);
    uint32_t subsection = 0;
    if (statement->directive->detail && items.count > 1 && is_digit(*items.items[1].start)) {
        subsection = subsection_number(as, parse_value(as, items.items[1]));
        memmove(items.items + 1, items.items + 2, (--items.count - 1) * sizeof *items.items);
    }
    check_section_items(as, &items);
    for (size_t i = 0; i < items.count && i < COUNT_OF(fields); i++)
        fields[i] = text_unquoted(items.items[i]);
    const unsigned written = written_flags(&items);
    free(items.items);
    const struct slice name = fields[0], flags = fields[1];
    if (!name.length || memchr(name.start, 0, name.length)) {
        error_in(as, statement, "needs the name of a section");
        return;
    }
    if (statement->directive->detail)
        ARRAY_PUSH(&state->section_stack, state->at);
    const bool is_known = names_find(&state->sections, name.start, name.length);
    gnu_enter_section(as, name, subsection,
                      has_flag(flags, 'b') || slice_is(fields[2], "nobits") ||
                          (fields[2].length && slice_is(slice_inner(fields[2], 1, 0), "nobits")));
    struct section *section = state->at.current->section;
    if (!section || is_known)
        return;
    /* Flags that the name implies do not take its others away. */
    if (written & ~usual_flags(name))
        set_flags(as, section, written);
    section->merges_strings = has_flag(flags, 'S');
    if (has_flag(flags, 'M') && fields[3].length == 1 && is_digit(*fields[3].start))
        section->merged_unit = (uint8_t)(*fields[3].start - '0');
}

DIRECTIVE(gnu_previous) {
    (void)statement;
    resume(as, (struct section_pair){gnu_of(as)->at.previous, gnu_of(as)->at.current});
}

DIRECTIVE(gnu_pop_section) {
    struct gnu_state *state = gnu_of(as);
    if (state->section_stack.count)
        resume(as, state->section_stack.items[--state->section_stack.count]);
    else
        error_in(as, statement, "has no .pushsection before it");
}

DIRECTIVE(gnu_struct) {
    struct gnu_state *state = gnu_of(as);
    struct node *operand = NULL;
    int32_t start = 0;
    if (parse_operands(as, statement, 0, 1, &operand) && operand)
        evaluate_number(as, operand, &start);
    state->at = (struct section_pair){&state->nowhere, state->at.current};
    section_enter_dummy(&as->layout, (uint32_t)start);
}

static bool optional_number(struct assembler *as, const struct node *node, int32_t *number) {
    return !node || node->kind == NODE_EMPTY || evaluate_number(as, node, number);
}

static void pad(struct assembler *as, uint32_t size, int32_t fill, unsigned unit, unsigned column) {
    emit_value(&as->layout, value_number(0), 1, size % unit, column);
    emit_value(&as->layout, value_number(as->layout.section->zeroed ? 0 : fill), unit, size / unit,
               column);
}

void gnu_move_to(struct assembler *as, const struct node *place, const struct node *fill) {
    struct value value;
    int32_t offset = 0, filling = 0;
    if (!evaluate(as, place, &value) || !optional_number(as, fill, &filling))
        return;
    const bool is_place = value.base == &as->layout.section->leaf;
    if (!value_number_now(as, is_place ? value_number(value.offset) : value, place->column, true,
                          &offset))
        return;
    const uint32_t here = (uint32_t)section_here(&as->layout).offset;
    const uint32_t size = (uint32_t)offset > here ? (uint32_t)offset - here : 0;
    if (as->layout.section == as->layout.dummy_section) {
        section_enter_dummy(&as->layout, (uint32_t)offset);
        return;
    }
    if ((uint32_t)offset < here)
        error_at(as, place->column,
                 "the section is already $%X bytes long, and cannot go back to $%X", here,
                 (uint32_t)offset);
    gnu_of(as)->at.current->is_pinned = true;
    if (!is_place)
        gnu_note_padding(
            as, (struct stretch){.size = size, .kind = STRETCH_ORG, .boundary = (uint32_t)offset});
    pad(as, size, filling, 1, place->column);
}

DIRECTIVE(gnu_org) {
    struct node *operands[2] = {0};
    if (parse_operands(as, statement, 1, 2, operands))
        gnu_move_to(as, operands[0], operands[1]);
}

uint32_t gnu_begin_alignment(struct assembler *as, uint32_t boundary, uint32_t most,
                             bool is_special) {
    const uint32_t needed = section_padding(&as->layout, boundary, 0);
    const uint32_t size = needed <= most ? needed : 0;
    if (boundary > 1)
        gnu_note_padding(as, (struct stretch){.size = size,
                                              .kind = STRETCH_ALIGN,
                                              .is_special = is_special,
                                              .boundary = boundary,
                                              .most_skipped = most});
    return size;
}

DIRECTIVE(gnu_even) {
    pad(as, gnu_begin_alignment(as, 2, 1, false), 0, 1, operation_column(as, statement));
}

DIRECTIVE(gnu_align) {
    enum { POWER_MAX = 24 };
    const int detail = statement->directive->detail;
    struct node *operands[3] = {0};
    int32_t boundary = 0, fill = 0, most = 0;
    if (!parse_operands(as, statement, 0, 3, operands) || !operands[0] ||
        !evaluate_range(as, operands[0], "alignment", 0, detail < 0 ? POWER_MAX : 1 << POWER_MAX,
                        &boundary) ||
        !optional_number(as, operands[1], &fill) || !optional_number(as, operands[2], &most))
        return;
    boundary = detail < 0 ? 1 << boundary : boundary + !boundary;
    if (boundary & (boundary - 1))
        error_at(as, operands[0]->column, "the alignment %d is no power of two", boundary);
    else
        pad(as,
            gnu_begin_alignment(as, (uint32_t)boundary, most ? (uint32_t)most : UINT32_MAX,
                                fill || most),
            fill, (unsigned)abs(detail), operands[0]->column);
}
