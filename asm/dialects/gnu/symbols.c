/* SPDX-License-Identifier: MIT */
/* Labels, equates and common symbols. */
#include "asm/dialects/gnu/gnu.h"

enum { FORMULA_NODES_MAX = 256 };

static struct gnu_name *name_of(struct assembler *as, struct lexeme *lexeme) {
    if (!lexeme->definition)
        lexeme->definition = ARENA_NEW(as->arena, struct gnu_name);
    return lexeme->definition;
}

/* A source that has a symbol called sp must mean %sp for the register. */
static struct lexeme *lexeme_to_define(struct assembler *as, struct slice name) {
    struct lexeme *lexeme = lexeme_intern(&as->symbols, name);
    if (lexeme_is_register(lexeme) ||
        (name.length == 2 && (slice_is(name, "fp") || slice_is(name, "cc"))))
        if (!gnu_of(as)->needs_prefix)
            gnu_demand_prefix(as);
    return lexeme;
}

/* The uses above a variable's first value keep that one, so the name moves on to a new symbol. */
static void leave_early_uses(struct assembler *as, struct lexeme *lexeme, unsigned column) {
    struct symbol *early = lexeme->symbol;
    if (!lexeme->is_variable || !lexeme->is_used_early)
        return;
    lexeme->symbol = NULL;
    lexeme_symbol(&as->symbols, lexeme, column)->binding = early->binding;
    early->binding = BINDING_LOCAL;
}

static void define_here(struct assembler *as, struct lexeme *lexeme, unsigned column) {
    struct gnu_section *section = gnu_of(as)->at.current;
    if (!symbol_define_here(as, lexeme, column, false))
        return;
    struct gnu_name *name = name_of(as, lexeme);
    name->section = section;
    name->stretches_before = (uint32_t)section->stretches.count;
    if (section->stretches.count)
        ARRAY_PUSH(&section->labels, (struct moving_label){lexeme->symbol, name->stretches_before});
}

void gnu_define_label(struct assembler *as, const struct statement *statement) {
    struct slice label = statement->label;
    const unsigned column = column_of(as, label.start);
    if (!is_digit(*label.start) && !memchr(label.start, '\\', label.length)) {
        define_here(as, lexeme_to_define(as, label), column);
    } else if (strspn(label.start, "0123456789") == label.length) {
        while (label.length > 1 && *label.start == '0')
            label = slice_inner(label, 1, 0);
        define_here(as, lexeme_next_anonymous(&as->symbols, label), column);
    } else {
        error_at(as, column, "'%.*s' is neither a name nor a number", SLICE_ARGS(label));
    }
}

/* A copy of an expression that outlives its statement. NULL if it is too large. */
static struct node *lasting_copy(struct assembler *as, const struct node *node, unsigned *room) {
    if (!*room)
        return NULL;
    --*room;
    struct node *copy = ARENA_NEW(as->arena, struct node);
    *copy = *node;
    copy->next = NULL;
    if (node->kind == NODE_STRING)
        copy->text = slice_keep(as->arena, node->text);
    if (node->kind >= NODE_PREFIX && !(copy->left = lasting_copy(as, node->left, room)))
        return NULL;
    if (node->kind == NODE_INFIX && !(copy->right = lasting_copy(as, node->right, room)))
        return NULL;
    return copy;
}

/* Each use of the name is to evaluate the expression afresh. */
static void keep_formula(struct assembler *as, struct lexeme *lexeme, struct node *formula) {
    unsigned room = FORMULA_NODES_MAX;
    if (formula->kind == NODE_VALUE)
        return;
    gnu_of(as)->is_pinned = true;
    lexeme->alias = lasting_copy(as, &(struct node){.kind = NODE_BRACKETS, .left = formula}, &room);
    if (!lexeme->alias)
        error_at(as, formula->column, "such an expression may have at most %d parts",
                 FORMULA_NODES_MAX);
}

static bool names_registers(const struct node *node) {
    while (node->kind == NODE_INFIX)
        node = node->left;
    return node->kind == NODE_REGISTER || node->kind == NODE_REGISTER_LIST;
}

static void assign(struct assembler *as, const struct statement *statement, struct slice name,
                   struct slice text) {
    const enum assignment kind = (enum assignment)statement->directive->detail;
    struct node *node = parse_value(as, text);
    struct value value = {0};
    if (*slice_end(text) == '|' && node)
        gnu_check_bar(as);
    if (slice_is(name, ".")) {
        if (node)
            gnu_move_to(as, node, NULL);
        return;
    }
    struct lexeme *lexeme = lexeme_to_define(as, name);
    if (node && names_registers(node)) {
        lexeme->alias = motorola_register_alias(as, node);
        return;
    }
    const bool is_valid = node && evaluate_any(as, node, &value);
    struct statement equate = *statement;
    equate.label = name;
    leave_early_uses(as, lexeme, column_of(as, name.start));
    label_equate(as, &equate, is_valid ? value : value_number(0),
                 kind == ASSIGN_VARIABLE ? DEFINE_VARIABLE : DEFINE_CONSTANT);
    lexeme->alias = NULL;
    struct gnu_name place = gnu_operand_names(as, 0).place;
    place.is_late |= value.base && value.base->op != OP_SECTION;
    if (place.section || place.is_late || lexeme->definition) {
        *name_of(as, lexeme) = place;
        name_of(as, lexeme)->section = value.base ? place.section : NULL;
    }
    if (is_valid && kind == ASSIGN_FORMULA)
        keep_formula(as, lexeme, node);
}

DIRECTIVE(gnu_assign) {
    assign(as, statement, statement->label, statement->operands);
}

static bool take_first_name(struct assembler *as, const struct statement *statement,
                            bool needs_comma, struct slice *name, struct slice *rest) {
    *rest = statement->operands;
    *name = gnu_take_name(rest);
    return (name->length && (gnu_take_mark(rest, ',') || (!needs_comma && rest->length))) ||
           error_in(as, statement, "needs a name, a comma and a value");
}

DIRECTIVE(gnu_set) {
    struct slice name, rest;
    if (take_first_name(as, statement, true, &name, &rest))
        assign(as, statement, name, rest);
}

static void declare(struct assembler *as, struct slice text, enum binding binding) {
    do {
        const struct slice name = gnu_take_name(&text);
        if (!name.length)
            break;
        struct lexeme *lexeme = lexeme_to_define(as, name);
        lexeme_mention(&as->symbols, lexeme, MENTION_USES, column_of(as, name.start));
        if (binding == BINDING_LOCAL)
            name_of(as, lexeme)->is_declared_local = true;
        else
            symbol_bind(as, lexeme, binding, column_of(as, name.start));
    } while (gnu_take_mark(&text, ','));
    if (text.length)
        error_at(as, column_of(as, text.start), "expected names with commas between them");
}

DIRECTIVE(gnu_binding) {
    declare(as, statement->operands, (enum binding)statement->directive->detail);
}

/* With no alignment given, that of the largest power of two that the size holds, up to a limit. */
static uint32_t natural_alignment(uint32_t size, bool is_local) {
    uint32_t alignment = 1;
    while (alignment < (is_local ? 8U : 16U) &&
           (is_local ? alignment * 2 <= size : alignment < size))
        alignment *= 2;
    return alignment;
}

DIRECTIVE(gnu_common) {
    struct statement rest = *statement;
    struct slice name;
    struct node *operands[2] = {0};
    int32_t size = 0, alignment = 0;
    if (!take_first_name(as, statement, false, &name, &rest.operands) ||
        !parse_operands(as, &rest, 1, 2, operands) ||
        !evaluate_range(as, operands[0], "size", 0, SECTION_SIZE_MAX, &size) ||
        (operands[1] && !evaluate_range(as, operands[1], "alignment", 0, 1 << 16, &alignment)))
        return;
    if (alignment & (alignment - 1)) {
        error_at(as, operands[1]->column, "the alignment %d is no power of two", alignment);
        return;
    }
    struct lexeme *lexeme = lexeme_to_define(as, name);
    name_of(as, lexeme)->is_common = true;
    name_of(as, lexeme)->is_declared_local |= statement->directive->detail;
    if (!alignment)
        alignment =
            (int32_t)natural_alignment((uint32_t)size, name_of(as, lexeme)->is_declared_local);
    as->report.other_memory += sizeof(struct common);
    ARRAY_PUSH(&gnu_of(as)->commons,
               (struct common){lexeme, (uint32_t)size, (uint32_t)alignment,
                               place_of(as, column_of(as, name.start)), false});
    if (gnu_is_in_local_commons(as))
        gnu_place_local_commons(as);
}

/* A local one goes into the current section. The linker merges the others by their section's name.
 */
static void place_common(struct assembler *as, const struct common *common) {
    const bool is_local = name_of(as, common->lexeme)->is_declared_local;
    struct symbol *symbol = common->lexeme->symbol;
    if (!is_local && symbol && symbol->section && symbol->section->is_common) {
        if (symbol->section->size != common->size)
            warn_at(as, WARNING_REDEFINED, common->at.column, "'%s' keeps its first size of %u",
                    symbol->name, (unsigned)symbol->section->size);
        return;
    }
    if (!is_local) {
        struct section *section = object_add_section(as->object, "COMMON");
        section->is_common = section->zeroed = section->is_writable = section->holds_no_code = true;
        section->bank = BANK_NONE;
        section->at = common->at;
        section_enter(&as->layout, section);
    }
    if (is_local && gnu_of(as)->at.current->part)
        gnu_begin_alignment(as, common->alignment, UINT32_MAX, false);
    section_align(&as->layout, common->alignment, 0, 0);
    if (symbol_define_here(as, common->lexeme, common->at.column, false) && !is_local) {
        common->lexeme->symbol->binding = BINDING_GLOBAL;
        common->lexeme->symbol->may_yield = true;
    }
    emit_reserved(&as->layout, common->size);
}

static void place_commons(struct assembler *as, size_t first, bool are_local) {
    struct gnu_state *state = gnu_of(as);
    struct source_line *line = as->report.line;
    for (size_t i = first; i < state->commons.count && !as->report.failed_fatally; i++) {
        struct common *common = &state->commons.items[i];
        if (common->is_placed || (are_local && !name_of(as, common->lexeme)->is_declared_local))
            continue;
        struct source_line declaration = source_line_at(common->at, slice_of(""));
        as->report.line = &declaration;
        place_common(as, common);
        common->is_placed = true;
        as->report.line = line;
    }
}

void gnu_place_local_commons(struct assembler *as) {
    place_commons(as, gnu_of(as)->commons_passed, true);
    gnu_of(as)->commons_passed = gnu_of(as)->commons.count;
}

static bool is_temporary_label(const struct symbol *symbol) {
    return symbol_has_value(symbol) && symbol->binding == BINDING_LOCAL &&
           (!symbol->value.base || symbol->value.base->op == OP_SECTION) &&
           ((symbol->name[0] == '.' && symbol->name[1] == 'L') || symbol_is_anonymous(symbol));
}

/* A linker may part a merged string from its neighbours. An address just outside one must move with
 * the string that it was counted from, so it keeps that name. */
static void keep_names_of_merged(const struct section *section) {
    for (size_t i = 0; i < section->fixups.count; i++) {
        const struct fixup *fixup = &section->fixups.items[i];
        const struct expression *base = fixup->value.base;
        if ((fixup->value.offset || fixup->field->pc_offset) && base && base->op == OP_SYMBOL &&
            base->symbol->section && base->symbol->section->merged_unit)
            base->symbol->may_yield = true;
    }
}

void gnu_finish_symbols(struct assembler *as) {
    struct gnu_state *state = gnu_of(as);
    const struct gnu_section *bss = names_find(&state->sections, ".bss", strlen(".bss"));
    gnu_enter_section(as, slice_of(".bss"), bss->part != NULL, true);
    place_commons(as, 0, true);
    place_commons(as, 0, false);
    free(state->commons.items);
    for (size_t i = 0; i < as->object->sections.count; i++)
        keep_names_of_merged(as->object->sections.items[i]);
    /* A compiler's own labels and numbered ones would hide the names of functions in a debugger or
     * a profile. */
    size_t kept = 0;
    for (size_t i = 0; i < as->object->symbols.count; i++)
        if (!is_temporary_label(as->object->symbols.items[i]))
            as->object->symbols.items[kept++] = as->object->symbols.items[i];
    as->object->symbols.count = kept;
}
