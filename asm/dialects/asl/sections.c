/* SPDX-License-Identifier: MIT */
/* Sections, which are scopes for names, and the ways for a name to get out of one. */
#include "asm/dialects/asl/asl.h"

enum { SECTION_DEPTH_MAX = 100 };

bool asl_section_named(struct assembler *as, struct slice name,
                       const struct asl_section **section) {
    const size_t parent = strlen("parent");
    *section = name.length ? asl_state(as)->section : NULL;
    if (!name.length)
        return true;
    if (name.length >= parent && slice_is((struct slice){name.start, parent}, "parent") &&
        (name.length == parent || (name.length == parent + 1 && is_digit(name.start[parent])))) {
        int levels = name.length == parent ? 1 : name.start[parent] - '0';
        for (; levels && *section; levels--)
            *section = (*section)->parent;
        if (!levels)
            return true;
    }
    for (; *section; *section = (*section)->parent)
        if (slices_find(&as->symbols, &(*section)->name, 1, name) == 0)
            return true;
    return error_at(as, column_of(as, name.start), "this line is in no section '%.*s'",
                    SLICE_ARGS(name));
}

static DIRECTIVE(open_section) {
    struct asl_state *state = asl_state(as);
    unsigned depth = 0;
    for (const struct asl_section *outer = state->section; outer; outer = outer->parent)
        depth++;
    struct bytes name = {0};
    struct slice written;
    if (depth == SECTION_DEPTH_MAX) {
        fatal_at(as, operation_column(as, statement), "sections are nested more than %d deep",
                 SECTION_DEPTH_MAX);
    } else if (take_one_name(as, statement, &written) && asl_build_name(as, written, &name) &&
               (name.size || error_in(as, statement, "needs a name"))) {
        struct asl_section *section = ARENA_NEW(as->arena, struct asl_section);
        *section = (struct asl_section){.parent = state->section,
                                        .name = slice_keep(as->arena, slice_of_bytes(&name)),
                                        .at = place_of(as, operation_column(as, statement)),
                                        .first_hidden_macro = state->hidden_macros.count};
        section->path =
            state->section
                ? lexeme_text(asl_lexeme_printf(as, "%.*s_%s", SLICE_ARGS(state->section->path),
                                                section->name.start))
                : section->name;
        state->section = section;
    }
    bytes_free(&name);
}

static DIRECTIVE(close_section) {
    struct asl_state *state = asl_state(as);
    if (!state->section) {
        directive_block_end(as, statement);
        return;
    }
    struct bytes name = {0};
    if (asl_build_name(as, statement_text(as, statement), &name) && name.size &&
        slices_find(&as->symbols, &state->section->name, 1, slice_of_bytes(&name)) < 0)
        error_at(as, column_of(as, statement->operands.start), "the section to end is '%s'",
                 state->section->name.start);
    bytes_free(&name);
    while (state->hidden_macros.count > state->section->first_hidden_macro) {
        const struct asl_hidden_macro hidden =
            state->hidden_macros.items[--state->hidden_macros.count];
        hidden.lexeme->macro = hidden.macro;
    }
    state->section = state->section->parent;
}

void asl_hide_macro(struct assembler *as, struct lexeme *lexeme) {
    struct asl_state *state = asl_state(as);
    if (state->section)
        ARRAY_PUSH(&state->hidden_macros, (struct asl_hidden_macro){lexeme, lexeme->macro});
}

/* `public` moves a symbol out to a section. `global` gives that section a copy, whose name starts
 * with those of the sections in between. */
static void export(struct assembler *as, struct slice item, bool copies) {
    const struct asl_section *section = asl_state(as)->section, *target = NULL;
    const char *colon = text_find(&asl_lexis, item, ":");
    struct bytes name = {0};
    if (asl_check_name(as, slice_trim(slice_between(item.start, colon))) &&
        (colon == slice_end(item) ||
         asl_section_named(as, slice_trim(slice_between(colon + 1, slice_end(item))), &target)) &&
        asl_build_name(as, slice_trim(slice_between(item.start, colon)), &name) && name.size &&
        target != section) {
        struct lexeme *lexeme = asl_plain_lexeme(as, slice_of_bytes(&name));
        struct asl_meaning *meaning = asl_meaning(as, asl_lexeme_in(as, lexeme, section));
        if (copies) {
            const struct slice way =
                slice_inner(section->path, target ? target->path.length + 1 : 0, 0);
            lexeme = asl_lexeme_printf(as, "%.*s_%s", SLICE_ARGS(way), lexeme->name.text);
            asl_memory(lexeme)->is_scoped = true;
        }
        *(copies ? &meaning->copied_to : &meaning->exported_as) = asl_lexeme_in(as, lexeme, target);
    }
    bytes_free(&name);
}

static DIRECTIVE(export) {
    const struct slices *items = asl_items(as, statement);
    if (!asl_state(as)->section)
        error_in(as, statement, "belongs inside a section");
    for (size_t i = 0; i < items->count && asl_state(as)->section; i++)
        export(as, items->items[i], statement->directive->detail);
}

const struct directive asl_section_directives[] = {
    {"section", directive_open_section, 0, 0, 0, 0},
    {"endsection", directive_close_section, 0, 0, 0, 0},
    {"public", directive_export, false, 0, 0, 0},
    {"global", directive_export, true, 0, 0, 0},
    /* A further pass finds a section's own symbol without it. */
    {"forward", directive_ignore, 0, 0, 0, 0},
    {0},
};
