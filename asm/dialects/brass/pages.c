/* SPDX-License-Identifier: MIT */
/* Where Brass puts its bytes. .org, .block and .align only move the counter; what they pass over is
 * filled at the end, if it lies between other bytes or in a page. */
#include "asm/dialects/brass/brass.h"

enum { MEMORY_SIZE = 0x10000 };

static struct page *current_page(const struct assembler *as) {
    const struct brass_state *state = brass_state(as);
    return state->pages.count ? &state->pages.items[state->page] : NULL;
}

int32_t brass_page_number(const struct assembler *as) {
    return current_page(as) ? current_page(as)->number : 0;
}

/* Without the shift of .relocate. */
static int32_t counter(struct assembler *as) {
    int32_t here = 0;
    value_number_now(as, section_here(&as->layout), 0, false, &here);
    return here - brass_state(as)->relocation;
}

static int32_t stored_address(const struct assembler *as, int32_t address) {
    const struct page *page = current_page(as);
    return page ? address - page->origin + page->stored_at : address;
}

static void check_piece(struct assembler *as) {
    const struct page *page = current_page(as);
    const struct section *piece = as->layout.section;
    if (!page || !piece->size)
        return;
    const int64_t start = (int64_t)piece->address - page->stored_at;
    if (start < 0)
        diag_error(as->report.diagnostics, piece->at, "the bytes from here lie before page %d",
                   page->number);
    else if (start + piece->size > page->size)
        diag_error(as->report.diagnostics, piece->at,
                   "the bytes from here run %lld past the end of page %d",
                   (long long)(start + piece->size - page->size), page->number);
}

static void enter(struct assembler *as, int32_t address) {
    const int32_t stored = stored_address(as, address), run = address + brass_state(as)->relocation;
    if (address < 0 || address > MEMORY_SIZE) {
        error_at(as, 0, "the address %d is out of range 0 to %d", address, MEMORY_SIZE);
        return;
    }
    section_org(&as->layout, (uint32_t)(stored < 0 ? 0 : stored));
    if (run != stored)
        section_begin_phase(&as->layout, (uint32_t)run);
}

static void move_to(struct assembler *as, int32_t address) {
    check_piece(as);
    enter(as, address);
}

bool brass_operand(struct assembler *as, const struct statement *statement, const char *what,
                   int32_t low, int32_t high, int32_t *number) {
    struct node *operand = NULL;
    return parse_operands(as, statement, 1, 1, &operand) &&
           brass_range(as, operand, what, low, high, number);
}

DIRECTIVE(brass_org) {
    int32_t address = 0;
    if (brass_operand(as, statement, "address", 0, MEMORY_SIZE, &address))
        move_to(as, address - brass_state(as)->relocation);
}

DIRECTIVE(brass_block) {
    int32_t count = 0;
    if (brass_operand(as, statement, "count", 0, MEMORY_SIZE, &count))
        move_to(as, counter(as) + count);
}

DIRECTIVE(brass_align) {
    int32_t unit = 0;
    if (!brass_operand(as, statement, "alignment", 1, MEMORY_SIZE, &unit))
        return;
    const int32_t shift = brass_state(as)->relocation;
    move_to(as, (counter(as) + shift + unit - 1) / unit * unit - shift);
}

DIRECTIVE(brass_relocate) {
    const int32_t address = counter(as);
    int32_t run = address;
    if (statement->directive->detail && brass_state(as)->relocation) {
        error_in(as, statement, "cannot be nested");
    } else if (!statement->directive->detail ||
               brass_operand(as, statement, "address", 0, MEMORY_SIZE, &run)) {
        brass_state(as)->relocation = run - address;
        move_to(as, address);
    }
}

static struct page *page_numbered(const struct assembler *as, int32_t number) {
    for (size_t i = 0; i < brass_state(as)->pages.count; i++)
        if (brass_state(as)->pages.items[i].number == number)
            return &brass_state(as)->pages.items[i];
    return NULL;
}

void brass_add_attribute(struct assembler *as, const char *name, const char *text, int32_t first,
                         int32_t second) {
    ARRAY_PUSH(
        &as->object->attributes,
        (struct attribute){name, text, {value_number(first), value_number(second)}, line_of(as)});
}

/* NUMBER,SIZE[,ORIGIN] */
DIRECTIVE(brass_define_page) {
    struct brass_state *state = brass_state(as);
    struct node *operands[3] = {0};
    struct page page = {0};
    if (!parse_operands(as, statement, 2, 3, operands) ||
        !brass_range(as, operands[0], "page", 0, PAGES_MAX - 1, &page.number) ||
        !brass_range(as, operands[1], "size", 1, MEMORY_SIZE, &page.size) ||
        (operands[2] &&
         !brass_range(as, operands[2], "origin", 0, MEMORY_SIZE - page.size, &page.origin)))
        return;
    const bool is_first = !state->pages.count;
    if (page_numbered(as, page.number) || (is_first && as->layout.output_size)) {
        error_in(as, statement, is_first ? "must come before any bytes" : "repeats a page");
        return;
    }
    page.counter = page.origin;
    const int32_t end =
        is_first ? 0 : ARRAY_LAST(&state->pages).stored_at + ARRAY_LAST(&state->pages).size;
    page.stored_at = page.origin > end ? page.origin : end;
    ARRAY_PUSH(&state->pages, page);
    brass_add_attribute(as, BRASS_PAGE, NULL, page.number << 16 | page.origin, page.stored_at);
    if (is_first)
        enter(as, page.origin);
}

DIRECTIVE(brass_page) {
    struct brass_state *state = brass_state(as);
    int32_t number = 0;
    if (!brass_operand(as, statement, "page", 0, PAGES_MAX - 1, &number) ||
        (!number && !state->pages.count))
        return;
    const struct page *page = page_numbered(as, number);
    if (!page) {
        error_in(as, statement, "names a page that no .defpage has made");
        return;
    }
    check_piece(as);
    current_page(as)->counter = counter(as);
    state->page = (size_t)(page - state->pages.items);
    enter(as, page->counter);
}

/* The label of an entry, which is the routine's name put into the rule. */
static struct slice entry_name(struct assembler *as, struct slice name) {
    const char *rule = brass_state(as)->branch_rule.start, *star = strstr(rule, "{*}");
    const char *last = slice_end(name);
    while (last > name.start && last[-1] != '.')
        last--;
    return slice_of(arena_printf(as->arena, "%.*s%.*s%.*s%s",
                                 SLICE_ARGS(slice_between(name.start, last)),
                                 SLICE_ARGS(slice_between(rule, star)),
                                 SLICE_ARGS(slice_between(last, slice_end(name))), star + 3));
}

/* Entries of an application's table for calls between pages: an address and a page. */
DIRECTIVE(brass_branch) {
    struct slices names = brass_items(as, statement, 1, SIZE_MAX, "needs a label");
    for (size_t i = 0; i < names.count && brass_check_name(as, names.items[i]); i++) {
        const unsigned column = column_of(as, names.items[i].start);
        struct lexeme *routine = brass_used_lexeme(as, names.items[i]);
        symbol_define(&as->symbols, lexeme_intern(&as->symbols, entry_name(as, names.items[i])),
                      value_number(counter(as) - (current_page(as) ? current_page(as)->origin : 0)),
                      DEFINE_CONSTANT, column);
        emit_value(&as->layout, lexeme_value(as, routine, column), 2, 1, column);
        emit_value(&as->layout, brass_page_of(as, routine, column), 1, 1, column);
    }
    free(names.items);
}

DIRECTIVE(brass_empty_fill) {
    int32_t byte = 0;
    if (brass_state(as)->fills.count == FILL_CHANGES_MAX)
        fatal_at(as, 0, "a source may change its fill at most %d times", FILL_CHANGES_MAX);
    else if (brass_operand(as, statement, "byte", INT8_MIN, UINT8_MAX, &byte))
        ARRAY_PUSH(&brass_state(as)->fills,
                   (struct fill_change){
                       as->layout.output_size ? (uint32_t)stored_address(as, counter(as)) : 0,
                       (uint8_t)byte});
}

DIRECTIVE(brass_squish) {
    const struct settings *settings = as->request->settings;
    if (settings && settings_text(settings, BRASS_WRITES_FILE))
        brass_add_attribute(as, BRASS_DIGITS, NULL, stored_address(as, counter(as)),
                            statement->directive->detail);
    else if (statement->directive->detail)
        error_in(as, statement, "shapes the output file, so build this with the brass command");
}

static void fill_gap(struct assembler *as, uint32_t from, uint32_t to) {
    if (from >= to)
        return;
    section_enter_at(&as->layout, from);
    as->layout.section->name = BRASS_GAP;
    uint8_t *gap = emit_space(&as->layout, to - from);
    if (gap)
        memset(gap, 0xFF, to - from);
    for (size_t i = 0; gap && i < brass_state(as)->fills.count; i++) {
        const struct fill_change *change = &brass_state(as)->fills.items[i];
        const uint32_t start = change->from > from ? change->from : from;
        if (start < to)
            memset(gap + (start - from), change->byte, to - start);
    }
}

static int compare_extents(const void *left, const void *right) {
    const struct extent *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

void brass_finish_output(struct assembler *as) {
    const struct brass_state *state = brass_state(as);
    ARRAY(struct extent) pieces = {0};
    check_piece(as);
    if (state->is_application)
        brass_emit_header(as);
    for (size_t i = 0; i < as->object->sections.count; i++) {
        const struct section *section = as->object->sections.items[i];
        if (section->placed && section->size)
            ARRAY_PUSH(&pieces, (struct extent){section->address, section->size});
    }
    for (size_t i = 0; i < state->pages.count; i++) {
        const struct page *page = &state->pages.items[i];
        ARRAY_PUSH(&pieces, (struct extent){(uint32_t)page->stored_at, 0});
    }
    /* Intel HEX leaves the rest of the last page out, where a signature may go. */
    if (state->pages.count && !state->is_hex)
        ARRAY_PUSH(&pieces, (struct extent){(uint32_t)(ARRAY_LAST(&state->pages).stored_at +
                                                       ARRAY_LAST(&state->pages).size),
                                            0});
    ARRAY_SORT(&pieces, compare_extents);
    uint32_t end = pieces.count ? pieces.items[0].offset : 0;
    for (size_t i = 0; i < pieces.count; i++) {
        fill_gap(as, end, pieces.items[i].offset);
        if (pieces.items[i].offset + pieces.items[i].size > end)
            end = pieces.items[i].offset + pieces.items[i].size;
    }
    free(pieces.items);
}
