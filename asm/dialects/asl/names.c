/* SPDX-License-Identifier: MIT */
/* From a name as it is written to its symbol. A label in a macro call or in a round of a loop is
 * kept as name@number, and a symbol in a section as name[path]. A use looks in the expansions that
 * are open, then in the sections, from the innermost out. */
#include "asm/dialects/asl/asl.h"

struct asl_meaning *asl_meaning(struct assembler *as, struct lexeme *lexeme) {
    if (!lexeme->definition)
        lexeme->definition = ARENA_NEW(as->arena, struct asl_meaning);
    return lexeme->definition;
}

struct lexeme *asl_lexeme_printf(struct assembler *as, const char *format, ...) {
    struct bytes *spelling = &asl_state(as)->spelling;
    va_list arguments;
    va_start(arguments, format);
    spelling->size = 0;
    bytes_vprintf(spelling, format, arguments);
    va_end(arguments);
    reader_count_expansion(&as->input, spelling->size);
    return lexeme_intern(&as->symbols, slice_of_bytes(spelling));
}

struct lexeme *asl_lexeme_in(struct assembler *as, struct lexeme *lexeme,
                             const struct asl_section *section) {
    return section ? asl_lexeme_printf(as, "%s[%.*s]", lexeme->name.text, SLICE_ARGS(section->path))
                   : lexeme;
}

static struct lexeme *lexeme_in_expansion(struct assembler *as, const struct lexeme *lexeme,
                                          uint32_t scope) {
    struct bytes *spelling = &asl_state(as)->spelling;
    char suffix[sizeof "@4294967295"], *first = suffix + sizeof suffix;
    for (; scope; scope /= 10)
        *--first = (char)('0' + scope % 10);
    *--first = '@';
    spelling->size = 0;
    bytes_add_slice(spelling, lexeme_text(lexeme));
    bytes_add_slice(spelling, slice_between(first, suffix + sizeof suffix));
    reader_count_expansion(&as->input, spelling->size);
    return lexeme_intern(&as->symbols, slice_of_bytes(spelling));
}

static bool exists(struct assembler *as, const struct lexeme *lexeme) {
    return lexeme_is_defined(lexeme) || lexeme->alias || asl_recall(as, lexeme);
}

struct lexeme *asl_visible_lexeme(struct assembler *as, struct lexeme *lexeme) {
    const struct asl_state *state = asl_state(as);
    if (!asl_memory(lexeme)->is_scoped)
        return lexeme;
    for (size_t i = state->depth; i-- > 0;) {
        const uint32_t scope = state->expansions.items[i]->scope;
        struct lexeme *own = scope ? lexeme_in_expansion(as, lexeme, scope) : NULL;
        if (own && exists(as, own))
            return own;
    }
    for (const struct asl_section *section = state->section; section; section = section->parent) {
        struct lexeme *own = asl_lexeme_in(as, lexeme, section);
        if (exists(as, own))
            return own;
    }
    return lexeme;
}

/* A name with its braces worked out, and the section that its brackets name. */
struct spelt_name {
    struct lexeme *lexeme;
    const struct asl_section *section;
    bool names_section, is_temporary;
};

static bool is_name(struct slice text) {
    const size_t marks = text.length > 2 && text.start[0] == '$' && text.start[1] == '$' ? 2 : 0;
    for (size_t i = marks; i < text.length; i++)
        if (!byte_is(&asl_lexis, text.start[i], BYTE_IN_NAME))
            return false;
    return text.length && !is_digit(*text.start);
}

static bool take_name(struct assembler *as, struct slice text, struct spelt_name *name) {
    name->lexeme = asl_plain_lexeme(as, text);
    name->is_temporary = *text.start == '.' || *text.start == '$';
    return true;
}

static bool spell_built(struct assembler *as, struct slice text, unsigned column,
                        struct spelt_name *name) {
    const char *bracket =
        text.length && slice_end(text)[-1] == ']' ? memchr(text.start, '[', text.length) : NULL;
    if (bracket) {
        name->names_section = true;
        if (!asl_section_named(as, slice_between(bracket + 1, slice_end(text) - 1), &name->section))
            return false;
        text = slice_between(text.start, bracket);
    }
    if (!is_name(text))
        return error_at(as, column, "'%.*s' is not a name",
                        text.length < 60 ? (int)text.length : 60, text.start);
    return take_name(as, text, name);
}

static bool spell(struct assembler *as, struct slice text, struct spelt_name *name) {
    const unsigned column = column_of(as, text.start);
    if (!text.length)
        return error_at(as, column, "a name is missing here");
    if (is_name(text))
        return take_name(as, text, name);
    if (!memchr(text.start, '{', text.length))
        return spell_built(as, text, column, name);
    struct bytes built = {0};
    const bool ok =
        asl_build_name(as, text, &built) && spell_built(as, slice_of_bytes(&built), column, name);
    bytes_free(&built);
    return ok && name->lexeme;
}

struct lexeme *asl_find(struct assembler *as, struct slice text) {
    struct spelt_name name = {0};
    if (!spell(as, text, &name))
        return NULL;
    return name.names_section ? asl_lexeme_in(as, name.lexeme, name.section)
                              : asl_visible_lexeme(as, name.lexeme);
}

struct lexeme *asl_find_nameless(struct assembler *as, struct slice signs) {
    const struct asl_state *state = asl_state(as);
    const struct slice sign = {signs.start, 1};
    if (*signs.start == '+')
        return asl_visible_lexeme(as, lexeme_anonymous(&as->symbols, sign, (int)signs.length));
    if (signs.length > state->labels_behind.count)
        return lexeme_anonymous(&as->symbols, sign, -(int)signs.length);
    return asl_visible_lexeme(
        as, state->labels_behind.items[state->labels_behind.count - signs.length]);
}

struct value asl_value_of(struct assembler *as, struct lexeme *lexeme, unsigned column) {
    const struct value value = lexeme_value(as, lexeme, column);
    if (lexeme_is_defined(lexeme))
        return value;
    struct asl_state *state = asl_state(as);
    if (asl_memory(lexeme)->assumed_in != asl_pass(as))
        ARRAY_PUSH(&state->assumed, lexeme);
    asl_memory(lexeme)->assumed_in = asl_pass(as);
    /* There will be another pass, so this one need not be listed. */
    if (as->listing && asl_pass(as) == 1) {
        as->listing = NULL;
        as->input.note_line = NULL;
    }
    const struct asl_memory *memory = asl_recall(as, lexeme);
    if (!memory)
        return value;
    state->met_label_after_bsr |= memory->pass_after_bsr == memory->pass;
    return memory->value;
}

/* Notes that `own` takes the place of `lexeme` in some scope. */
static struct lexeme *scoped(struct assembler *as, struct lexeme *lexeme, struct lexeme *own) {
    if (own == lexeme)
        return lexeme;
    asl_memory(lexeme)->is_scoped = true;
    if (!exists(as, own) && (asl_state(as)->section || (lexeme->symbol && lexeme->symbol->used)))
        asl_state(as)->newly_hidden = lexeme_symbol(&as->symbols, own, 0);
    return own;
}

static struct lexeme *nameless_lexeme(struct assembler *as, char sign) {
    struct lexeme *lexeme = lexeme_next_anonymous(&as->symbols, slice_of(sign == '-' ? "-" : "+"));
    if (sign != '+')
        ARRAY_PUSH(&asl_state(as)->labels_behind, lexeme);
    return lexeme;
}

struct lexeme *asl_lexeme_to_define(struct assembler *as, struct slice text,
                                    enum asl_definition kind) {
    const struct asl_state *state = asl_state(as);
    struct spelt_name name = {0};
    if (text.length == 1 && (*text.start == '+' || *text.start == '-' || *text.start == '/'))
        name.lexeme = nameless_lexeme(as, *text.start);
    else if (!spell(as, text, &name))
        return NULL;
    else if (!name.is_temporary)
        as->symbols.scope = lexeme_text(name.lexeme);
    if (name.names_section)
        return scoped(as, name.lexeme, asl_lexeme_in(as, name.lexeme, name.section));
    for (size_t i = kind == ASL_LABEL ? state->depth : 0; i-- > 0;)
        if (state->expansions.items[i]->scope)
            return scoped(as, name.lexeme,
                          lexeme_in_expansion(as, name.lexeme, state->expansions.items[i]->scope));
    struct lexeme *own = asl_lexeme_in(as, name.lexeme, state->section);
    const struct asl_meaning *meaning = own->definition;
    return scoped(as, name.lexeme, meaning && meaning->exported_as ? meaning->exported_as : own);
}

/* AS's first pass leaves out an equate whose value waits, so the local names after it stay in the
 * scope before it, and keep those names too. `scope` is the one before the definition. */
static void follow_first_scope(struct assembler *as, struct lexeme *lexeme, struct slice name,
                               struct slice scope, bool waits) {
    struct slice *in_as = &asl_state(as)->scope_in_as;
    if (*name.start != '.') {
        if (!waits && as->symbols.scope.start != scope.start)
            *in_as = (struct slice){0};
        else if (waits && !in_as->start)
            *in_as = scope.start ? scope : slice_of("");
    } else if (in_as->start && !lexeme_is_defined(lexeme) && is_name(name) &&
               lexeme->name.length == scope.length + name.length) {
        asl_remember_twin(as, lexeme,
                          asl_lexeme_printf(as, "%.*s%.*s", SLICE_ARGS(*in_as), SLICE_ARGS(name)));
    }
}

struct lexeme *asl_define(struct assembler *as, struct slice name, struct value value,
                          enum asl_definition kind) {
    const struct asl_state *state = asl_state(as);
    const struct slice scope = as->symbols.scope;
    struct lexeme *lexeme = asl_lexeme_to_define(as, name, kind);
    const unsigned column = column_of(as, name.start);
    const enum definition_kind how = kind == ASL_VARIABLE ? DEFINE_VARIABLE : DEFINE_CONSTANT;
    if (!lexeme)
        return NULL;
    if (asl_pass(as) == 1)
        follow_first_scope(as, lexeme, name, scope, !value_is_constant(value));
    /* The first pass goes on with a variable's old value, as conditions may need it. */
    if (kind == ASL_VARIABLE && lexeme->is_variable && !value_is_constant(value) &&
        asl_pass(as) == 1)
        return lexeme;
    if (!symbol_define(&as->symbols, lexeme, value, how, column))
        return NULL;
    /* Sources read a variable's last value above its first on purpose. */
    lexeme->is_used_early = false;
    asl_memory(lexeme)->is_equate = kind != ASL_LABEL;
    asl_memory(lexeme)->is_of_one_pass =
        state->pass_condition && state->pass_condition <= as->input.conditions.count;
    const struct asl_meaning *meaning = lexeme->definition;
    if (meaning && meaning->copied_to)
        symbol_define(&as->symbols, meaning->copied_to, value, how, column);
    return lexeme;
}

void asl_define_label(struct assembler *as, const struct statement *statement) {
    struct asl_state *state = asl_state(as);
    const int64_t here = asl_here(as);
    /* Padding moves only the last label, but it comes before that of its own line is defined. */
    if (state->last_label && statement->operation.length && here == state->last_label_address + 1)
        state->last_label->value.offset = state->last_label_address;
    as->layout.open_labels.count = 0;
    state->last_label = NULL;
    if (state->structs.count) {
        asl_define_field(as, statement->label, here);
        return;
    }
    struct lexeme *lexeme = asl_define(as, statement->label, value_number(here), ASL_LABEL);
    if (!lexeme)
        return;
    section_note_label(&as->layout, lexeme->symbol, true);
    state->last_label = lexeme->symbol;
    state->last_label_address = here;
    if (here == state->after_bsr)
        asl_memory(lexeme)->pass_after_bsr = asl_pass(as);
}
