/* SPDX-License-Identifier: MIT */
/* Structures and unions. Inside one, the program counter is an offset from the start of the
 * innermost, and a label is a field, whose value counts from the outermost. The name of a finished
 * one reserves an instance. */
#include <inttypes.h>

#include "asm/dialects/asl/asl.h"

enum { STRUCT_DEPTH_MAX = 100, DIMENSIONS_MAX = 3 };

/* The name, its prefix and its separator. One without a name has those of the one around it. */
static struct slice full_name(struct assembler *as, const struct asl_struct *owner,
                              struct slice name) {
    return lexeme_text(asl_lexeme_printf(as, "%.*s%c%.*s", SLICE_ARGS(owner->prefix),
                                         owner->separator, SLICE_ARGS(name)));
}

void asl_define_field(struct assembler *as, struct slice name, int64_t offset) {
    struct asl_state *state = asl_state(as);
    const struct asl_struct *owner = &ARRAY_LAST(&state->structs);
    struct bytes built = {0};
    offset = number_sum(owner->start, offset, 64);
    if (asl_build_name(as, name, &built)) {
        const struct slice full = full_name(as, owner, slice_of_bytes(&built));
        ARRAY_PUSH(&state->fields, (struct asl_field){full, offset});
        /* Some versions of AS add the prefix even where they are told not to. */
        if (owner->keeps_names && !lexeme_is_defined(lexeme_find(&as->symbols, name)))
            asl_define(as, name, value_number(offset), ASL_CONSTANT);
        asl_define(as, full, value_number(offset), ASL_CONSTANT);
    }
    bytes_free(&built);
}

static void take_options(struct assembler *as, const struct statement *statement,
                         struct asl_struct *open) {
    const struct slices *items = asl_items(as, statement);
    for (size_t i = 0; i < items->count; i++) {
        const struct slice item = items->items[i];
        if (slice_is(item, "dots") || slice_is(item, "nodots"))
            open->separator = slice_is(item, "dots") ? '.' : '_';
        else if (slice_is(item, "extnames") || slice_is(item, "noextnames"))
            open->keeps_names = slice_is(item, "noextnames");
        else
            error_at(as, column_of(as, item.start),
                     "expected dots, nodots, extnames or noextnames");
    }
}

static DIRECTIVE(open_struct) {
    struct asl_state *state = asl_state(as);
    const struct asl_struct *outer = state->structs.count ? &ARRAY_LAST(&state->structs) : NULL;
    const unsigned column = operation_column(as, statement);
    struct bytes name = {0};
    if (state->structs.count == STRUCT_DEPTH_MAX) {
        fatal_at(as, column, "structures are nested more than %d deep", STRUCT_DEPTH_MAX);
        return;
    }
    asl_build_name(as, statement->label, &name);
    struct asl_struct open = {.label = slice_keep(as->arena, slice_of_bytes(&name)),
                              .at = place_of(as, column),
                              .output_size = as->layout.output_size,
                              .separator = state->has_dotted_structs ? '.' : '_',
                              .is_union = statement->directive->detail};
    bytes_free(&name);
    open.outer_offset = outer ? state->field_offset : 0;
    open.start = outer ? number_sum(outer->start, open.outer_offset, 64) : 0;
    state->field_offset = 0;
    take_options(as, statement, &open);
    if (!outer && !open.label.length)
        error_in(as, statement, "needs a name before it");
    open.prefix = !outer              ? open.label
                  : open.label.length ? full_name(as, outer, open.label)
                                      : outer->prefix;
    if (outer && open.label.length) {
        asl_define_field(as, open.label, open.outer_offset);
    } else if (outer) {
        open.separator = outer->separator;
        open.keeps_names = outer->keeps_names;
    }
    open.first_field = state->fields.count;
    ARRAY_PUSH(&state->structs, open);
}

static void name_struct(struct assembler *as, const struct asl_struct *open) {
    const struct asl_state *state = asl_state(as);
    const size_t count = state->fields.count - open->first_field;
    struct asl_field *fields = arena_alloc(as->arena, count * sizeof *fields);
    for (size_t i = 0; i < count; i++) {
        const struct asl_field field = state->fields.items[open->first_field + i];
        fields[i] = (struct asl_field){slice_inner(field.name, open->prefix.length, 0),
                                       number_sum(field.offset, -open->start, 64)};
    }
    struct asl_macro *layout = ARENA_NEW(as->arena, struct asl_macro);
    *layout = (struct asl_macro){
        .fields = fields, .field_count = count, .size = open->size, .is_struct = true};
    struct lexeme *lexeme = lexeme_intern(&as->symbols, open->prefix);
    struct macro *macro = ARENA_NEW(as->arena, struct macro);
    *macro = (struct macro){.name = lexeme->name.text, .takes_label = true, .detail = layout};
    asl_hide_macro(as, lexeme);
    lexeme->macro = macro;
}

/* An operand names the symbol for the length. */
static DIRECTIVE(close_struct) {
    struct asl_state *state = asl_state(as);
    if (!state->structs.count) {
        directive_block_end(as, statement);
        return;
    }
    struct asl_struct open = state->structs.items[--state->structs.count];
    const struct slice length_name = statement_text(as, statement);
    if (!open.is_union)
        open.size = state->field_offset;
    if (statement->label.length && !memchr(statement->label.start, '{', statement->label.length) &&
        slices_find(&as->symbols, &open.label, 1, statement->label) < 0)
        error_at(as, column_of(as, statement->label.start), "the structure to end is '%s'",
                 open.label.start);
    if (as->layout.output_size != open.output_size)
        diag_error(as->report.diagnostics, open.at,
                   "a structure only reserves space, but this one holds code or data");
    if (open.label.length || length_name.length)
        asl_define(as, length_name.length ? length_name : full_name(as, &open, slice_of("len")),
                   value_number(open.size), ASL_CONSTANT);
    if (open.label.length)
        name_struct(as, &open);
    state->field_offset = open.outer_offset;
    if (state->structs.count)
        asl_reserve(as, open.size);
    else
        state->fields.count = 0;
}

static void define_member(struct assembler *as, struct slice name, int64_t address) {
    if (asl_state(as)->structs.count)
        asl_define_field(as, name, address);
    else
        asl_define(as, name, value_number(address), ASL_LABEL);
}

/* `counts` ends with 0. Returns the address past the last element. */
static int64_t place(struct assembler *as, const struct asl_macro *layout, struct slice name,
                     const int64_t *counts, int64_t address) {
    for (int64_t i = 0; i < *counts && !as->report.stopped; i++) {
        const struct slice element =
            lexeme_text(asl_lexeme_printf(as, "%.*s_%" PRId64, SLICE_ARGS(name), i));
        if (!counts[1])
            define_member(as, element, address);
        address = place(as, layout, element, counts + 1, address);
    }
    if (*counts)
        return address;
    for (size_t i = 0; i < layout->field_count && !as->report.stopped; i++)
        define_member(as,
                      lexeme_text(asl_lexeme_printf(as, "%.*s%.*s", SLICE_ARGS(name),
                                                    SLICE_ARGS(layout->fields[i].name))),
                      number_sum(address, layout->fields[i].offset, 64));
    return number_sum(address, layout->size, 64);
}

void asl_place_struct(struct assembler *as, const struct statement *statement,
                      const struct asl_macro *layout) {
    const struct slices *items = asl_items(as, statement);
    int64_t counts[DIMENSIONS_MAX + 1] = {0};
    if (!statement->label.length || items->count > DIMENSIONS_MAX) {
        error_in(as, statement, "is a structure: it needs a label, and takes up to three [COUNT]s");
        return;
    }
    for (size_t i = 0; i < items->count; i++) {
        const struct slice item = items->items[i];
        if (item.length < 3 || *item.start != '[' || slice_end(item)[-1] != ']') {
            error_at(as, column_of(as, item.start), "expected a count in square brackets");
            return;
        }
        const struct node *node = parse_value(as, slice_inner(item, 1, 1));
        if (!node || !asl_range(as, node, "count", 1, UINT16_MAX, &counts[i]))
            return;
    }
    const int64_t start = asl_here(as);
    statement_label(as, statement);
    const struct slice scope = as->symbols.scope;
    asl_reserve(as, number_sum(place(as, layout, statement->label, counts, start), -start, 64));
    if (*statement->label.start == '.')
        as->symbols.scope = scope;
}

static DIRECTIVE(dotted_structs) {
    asl_state(as)->has_dotted_structs = asl_is_on(as, statement);
}

const struct directive asl_struct_directives[] = {
    {"struct", directive_open_struct, false, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"struc", directive_open_struct, false, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"union", directive_open_struct, true, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"endstruct", directive_close_struct, 0, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"endstruc", directive_close_struct, 0, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"ends", directive_close_struct, 0, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"endunion", directive_close_struct, 0, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"dottedstructs", directive_dotted_structs, 0, 0, 0, 0},
    {0},
};
