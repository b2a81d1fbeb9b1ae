/* SPDX-License-Identifier: MIT */
/* Fills in the fields. For a program that its loader moves, it first works out how each value
 * changes when the program moves by one byte: not at all, by one, or as no loader can follow. */
#include "link/linker.h"

/* Clears `linear` if the value is not a constant plus a multiple of the load address. */
static uint32_t motion_of(struct value value, bool *linear) {
    const struct expression *node = value.base;
    if (!node)
        return 0;
    if (node->op == OP_SECTION || node->op == OP_SYMBOL)
        return node->op == OP_SECTION;
    const uint32_t left = motion_of(node->terms->left, linear),
                   right = motion_of(node->terms->right, linear);
    if (node->op == OP_ADD)
        return left + right;
    if (node->op == OP_SUBTRACT)
        return left - right;
    if (node->op == OP_NEGATE || node->op == OP_COMPLEMENT)
        return -left;
    if (node->op == OP_MULTIPLY && (!node->terms->left.base || !node->terms->right.base))
        return node->terms->left.base ? left * (uint32_t)node->terms->right.offset
                                      : right * (uint32_t)node->terms->left.offset;
    if (node->op >= OP_EQUAL ? left != right : left || right)
        *linear = false;
    return 0;
}

static void classify(struct linker *linker, struct section *section, const struct fixup *fixup) {
    struct evaluation evaluation = evaluation_at(linker, fixup->at);
    bool linear = true;
    const uint32_t motion = motion_of(fixup_resolve(&evaluation, section, fixup), &linear);
    if (!linear || motion > 1)
        diag_error(linker->diagnostics, located(fixup->at, section->object),
                   "this %s depends on where the program is loaded, and the loader cannot "
                   "relocate it: it can only add the load address",
                   fixup->field->what);
    else if (motion && fixup->field->bits < linker->machine->cpu->address_bits)
        diag_error(linker->diagnostics, located(fixup->at, section->object),
                   "the loader cannot relocate this %s: the program may lie anywhere, and %u bits "
                   "do not hold an address in it",
                   fixup->field->what, fixup->field->bits);
    else if (motion)
        ARRAY_PUSH(&linker->loader_fields, (struct loader_field){section, fixup});
}

void find_loader_fields(struct linker *linker) {
    for (size_t i = 0; i < linker->pieces.count; i++) {
        struct section *section = linker->pieces.items[i].section;
        for (size_t k = 0; k < section->fixups.count; k++)
            classify(linker, section, &section->fixups.items[k]);
    }
}

struct use {
    struct linker *linker;
    struct location at;
};

/* It is reported once, and then given an address. */
static void report_left_out(void *context, const struct expression *leaf) {
    const struct use *use = context;
    struct section *section = leaf->op == OP_SECTION ? leaf->section : NULL;
    if (!section || section->placed)
        return;
    section->placed = true;
    diag_error(use->linker->diagnostics, use->at,
               "this refers to section %s of %s, which the linker script leaves out of the program",
               section->name, section->object->path);
    if (section->is_unallocated)
        diag_note(use->linker->diagnostics, NOWHERE, "that section lacks the flag \"a\"");
}

static void apply(struct linker *linker, struct section *section, const struct fixup *fixup) {
    struct evaluation evaluation = evaluation_at(linker, fixup->at);
    const struct value value = fixup_resolve(&evaluation, section, fixup);
    if (linker->script && value.base)
        value_visit_leaves(value, report_left_out,
                           &(struct use){linker, located(fixup->at, section->object)});
    /* What is still unknown has been reported. */
    if (!evaluation.failed && !value.base)
        field_store(fixup->field, section->contents.data + fixup->offset, value.offset,
                    linker->diagnostics, located(fixup->at, section->object));
}

static int compare_relocations(const void *left, const void *right) {
    const struct image_relocation *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

void apply_fixups(struct linker *linker) {
    /* A field that has been refused would only be found out of range as well. */
    if (linker->relocatable && linker->diagnostics->errors)
        return;
    for (size_t i = 0; i < linker->pieces.count; i++) {
        struct section *section = linker->pieces.items[i].section;
        for (size_t k = 0; k < section->fixups.count; k++)
            apply(linker, section, &section->fixups.items[k]);
    }
    for (size_t i = 0; i < linker->loader_fields.count; i++) {
        const struct loader_field *field = &linker->loader_fields.items[i];
        ARRAY_PUSH(&linker->image->relocations,
                   (struct image_relocation){field->section->address + field->fixup->offset,
                                             field->fixup->field,
                                             located(field->fixup->at, field->section->object)});
    }
    ARRAY_SORT(&linker->image->relocations, compare_relocations);
}
