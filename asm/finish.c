/* SPDX-License-Identifier: MIT */
/* The end of a pass: what the source has left open is filled in, or kept for the linker. */
#include "asm/parse/evaluate.h"
#include "asm/passes.h"

struct use {
    struct assembler *as;
    struct location at;
    const struct symbol *reported;
};

static void check_leaf(void *context, const struct expression *leaf) {
    struct use *use = context;
    if (leaf->op != OP_SYMBOL || leaf->symbol->defined || leaf->symbol->binding != BINDING_LOCAL ||
        leaf->symbol == use->reported)
        return;
    if (use->as->symbols.rules.imports_undefined_names && !symbol_is_anonymous(leaf->symbol)) {
        leaf->symbol->binding = BINDING_GLOBAL;
        return;
    }
    symbol_report_undefined(&use->as->symbols, leaf->symbol, use->at);
    use->reported = leaf->symbol;
}

static void check_names(struct assembler *as, struct value value, struct location at) {
    const struct expression *base = value.base;
    if (!base || base->op == OP_SECTION || (base->op == OP_SYMBOL && base->symbol->defined))
        return;
    struct use use = {as, at, NULL};
    value_visit_leaves(value, check_leaf, &use);
}

static struct value finished_value(struct assembler *as, struct value value, struct location at) {
    check_names(as, value, at);
    as->report.evaluation.at = at;
    value = value_resolve(&as->report.evaluation, value);
    if (value.base ? !value.base->has_constant : !number_is_wide(value.offset))
        return value;
    struct source_line elsewhere = source_line_at(at, (struct slice){0}), *line = as->report.line;
    as->report.line = &elsewhere;
    const bool ok = value_is_known_at_origin(&as->layout, &value)
                        ? value_narrow(as, &value, at.column)
                        : error_at(as, at.column, "a float or a string cannot wait for the linker");
    as->report.line = line;
    as->report.evaluation.failed = !ok;
    return ok ? value : value_number(0);
}

static void finish_symbols(struct assembler *as) {
    const struct object *object = as->object;
    /* All are checked first, as resolving passes a fault on to the names that use it. */
    for (size_t i = 0; as->symbols.has_waiting_symbols && i < object->symbols.count; i++)
        if (object->symbols.items[i]->value.base)
            check_names(as, object->symbols.items[i]->value, object->symbols.items[i]->at);
    for (size_t i = 0; i < object->symbols.count; i++) {
        struct symbol *symbol = object->symbols.items[i];
        if (symbol->value.base && symbol->value.base->op == OP_SECTION)
            symbol->value = value_resolve(&as->report.evaluation, symbol->value);
        else if (symbol->value.base)
            value_resolve(&as->report.evaluation, symbol_value(symbol));
    }
    for (size_t i = 0; i < as->symbols.exports.count; i++)
        if (!as->symbols.exports.items[i]->defined)
            diag_error(as->report.diagnostics, as->symbols.exports.items[i]->at,
                       "'%s' is exported, but this source does not define it",
                       as->symbols.exports.items[i]->name);
}

static void finish_fixups(struct assembler *as, struct section *section) {
    size_t kept = 0;
    for (size_t i = 0; i < section->fixups.count; i++) {
        struct fixup fixup = section->fixups.items[i];
        as->report.evaluation.failed = false;
        fixup.value = finished_value(as, fixup.value, fixup.at);
        const struct value number = fixup.field->pc_relative
                                        ? fixup_resolve(&as->report.evaluation, section, &fixup)
                                        : fixup.value;
        if (number.base)
            section->fixups.items[kept++] = fixup;
        else if (!as->report.evaluation.failed)
            field_store(fixup.field, section->contents.data + fixup.offset, number.offset,
                        as->report.diagnostics, fixup.at);
    }
    section->fixups.count = kept;
}

/* An org followed only by reserved space lays out variables, and adds nothing to the output. */
static void drop_reserved_contents(struct section *section) {
    if (!section->fixed || section->reserved.count != 1 ||
        section->reserved.items[0].size != section->size)
        return;
    section->zeroed = true;
    section->reserved.count = 0;
    bytes_free(&section->contents);
}

/* An object's symbols are addresses and numbers of 32 bits. The others have done their work. */
static void narrow_symbols(struct assembler *as) {
    struct object *object = as->object;
    size_t kept = 0;
    for (size_t i = 0; i < object->symbols.count; i++) {
        struct symbol *symbol = object->symbols.items[i];
        struct value *value = &symbol->value;
        if (value->base ? !value->base->has_constant : number_fits_32_bits(value->offset)) {
            value->offset = value->base ? value->offset : (int32_t)value->offset;
            object->symbols.items[kept++] = symbol;
        } else if (symbol->binding != BINDING_LOCAL) {
            diag_error(as->report.diagnostics, symbol->at,
                       "'%s' is no number of 32 bits, so it cannot be exported", symbol->name);
        }
    }
    object->symbols.count = kept;
}

void finish_object(struct assembler *as) {
    struct object *object = as->object;
    report_evaluation(&as->report, 0);
    finish_symbols(as);
    for (size_t i = 0; i < object->sections.count; i++) {
        finish_fixups(as, object->sections.items[i]);
        drop_reserved_contents(object->sections.items[i]);
    }
    for (size_t i = 0; i < object->attributes.count; i++) {
        struct attribute *attribute = &object->attributes.items[i];
        /* A place in a section stays one, since sections may share an address. */
        for (size_t k = 0; k < COUNT_OF(attribute->values); k++)
            if (attribute->values[k].base && attribute->values[k].base->op != OP_SECTION)
                attribute->values[k] = finished_value(as, attribute->values[k], attribute->at);
    }
    if (object->has_entry) {
        const struct symbol *name = value_awaited_symbol(object->entry);
        object->entry = finished_value(as, object->entry, name ? name->at : NOWHERE);
    }
    if (as->symbols.has_waiting_symbols)
        narrow_symbols(as);
    object->stands_alone = true;
    for (size_t i = 0; i < object->symbols.count; i++) {
        struct symbol *symbol = object->symbols.items[i];
        symbol->may_yield = false;
        object->stands_alone &= symbol->binding == BINDING_LOCAL;
    }
}
