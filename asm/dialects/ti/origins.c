/* SPDX-License-Identifier: MIT */
/* Where code goes. All relocatable code is one section, in which RORG moves about; each AORG or
 * BANK starts a section of its own. Beside them, the attributes of
 * targets/cpus/tms9900/source_layout.h note what stood in which order, because TI's file formats
 * show it. */
#include "asm/dialects/ti/ti.h"
#include "targets/cpus/tms9900/source_layout.h"

enum { MEMORY_SIZE = 0x10000, STEPS_BACK_MAX = 1000 };

static struct ti_origins *origins_of(const struct assembler *as) {
    return &ti_state(as)->origins;
}

static bool is_dummy(const struct assembler *as) {
    return as->layout.section == as->layout.dummy_section;
}

static void add_piece(struct assembler *as, const char *kind, uint32_t start, uint32_t end) {
    ti_add_attribute(as, kind, NULL, (struct value){&as->layout.section->leaf, (int32_t)start},
                     value_number((int32_t)(end - start)));
}

void ti_notice_padding(struct assembler *as) {
    struct ti_state *state = ti_state(as);
    struct ti_origins *origins = &state->origins;
    if (origins->odd_end == NO_OFFSET || origins->odd_end == as->layout.section->size)
        return;
    ARRAY_PUSH(&state->boundaries, (struct boundary){NULL, origins->odd_address});
    if (origins->run_start == origins->odd_end) {
        /* After reserved space, padding only moves on. */
        if (origins->odd_end < as->layout.high_water)
            as->layout.section->contents.data[origins->odd_end] = origins->byte_at_odd_end;
        origins->run_start++;
    }
    origins->last_padding = origins->odd_end;
    origins->odd_end = NO_OFFSET;
}

void ti_expect_padding(struct assembler *as) {
    struct ti_origins *origins = origins_of(as);
    const uint32_t size = as->layout.section->size;
    origins->odd_end = NO_OFFSET;
    if (!((size + as->layout.section->address) % 2))
        return;
    origins->odd_end = size;
    if (size < as->layout.high_water)
        origins->byte_at_odd_end = as->layout.section->contents.data[size];
    origins->odd_address = section_here(&as->layout);
    if (origins->dummy_base && !as->layout.phased)
        origins->odd_address.base = origins->dummy_base;
}

static void close_run(struct assembler *as) {
    const struct ti_origins *origins = origins_of(as);
    ti_notice_padding(as);
    const uint32_t size = as->layout.section->size;
    const uint32_t end = size && origins->last_padding == size - 1 ? size - 1 : size;
    if (end > origins->run_start && !is_dummy(as))
        add_piece(as, TI_BYTES, origins->run_start, end);
}

void ti_open_origin(struct assembler *as) {
    struct ti_origins *origins = origins_of(as);
    origins->start = origins->run_start = as->layout.section->size;
    origins->earlier_fixups = as->layout.section->fixups.count;
    origins->last_padding = NO_OFFSET;
    origins->attribute = as->object->attributes.count;
    add_piece(as, TI_ORIGIN, origins->start, origins->start);
    ti_expect_padding(as);
}

/* The bytes beyond a shortened section stay in its buffer. */
static void set_size(struct assembler *as, uint32_t size) {
    as->layout.section->contents.size = as->layout.section->size = as->layout.statement_offset =
        size;
    as->layout.open_labels.count = 0;
}

static bool is_bytes_within(const struct attribute *piece, const struct section *section,
                            uint32_t start, uint32_t end) {
    return strcmp(piece->name, TI_BYTES) == 0 && piece->values[0].base == &section->leaf &&
           (uint32_t)piece->values[0].offset < end &&
           (uint32_t)(piece->values[0].offset + piece->values[1].offset) > start;
}

/* After RORG has gone back, the later bytes win, so the earlier ones' fixups must go. */
static void forget_overwritten(struct assembler *as, uint32_t start, uint32_t end) {
    struct ti_origins *origins = origins_of(as);
    struct section *section = as->layout.section;
    size_t kept = 0;
    for (size_t i = 0; i < section->fixups.count; i++) {
        const struct fixup *fixup = &section->fixups.items[i];
        if (i >= origins->earlier_fixups || fixup->offset >= end ||
            fixup->offset + fixup->field->size <= start)
            section->fixups.items[kept++] = *fixup;
    }
    origins->earlier_fixups -= section->fixups.count - kept;
    section->fixups.count = kept;
    for (size_t i = 0; i < origins->attribute; i++)
        if (is_bytes_within(&as->object->attributes.items[i], section, start, end)) {
            diag_warning(as->report.diagnostics, WARNING_OVERLAP,
                         as->object->attributes.items[origins->attribute].at,
                         "the code after this RORG overwrites earlier code");
            break;
        }
}

static void end_run(struct assembler *as) {
    struct ti_origins *origins = origins_of(as);
    close_run(as);
    if (origins->run_start >= as->layout.high_water ||
        origins->run_start >= as->layout.section->size)
        return;
    if (++origins->steps_back > STEPS_BACK_MAX)
        fatal_at(as, 0, "RORG may go back over earlier code at most %d times", STEPS_BACK_MAX);
    forget_overwritten(as, origins->run_start, as->layout.section->size);
}

void ti_close_origin(struct assembler *as) {
    struct ti_origins *origins = origins_of(as);
    const struct section *section = as->layout.section;
    end_run(as);
    struct attribute *all = as->object->attributes.items, *own = &all[origins->attribute];
    own->values[1].offset = (int32_t)(section->size - origins->start);
    /* An empty section may be taken over by the next origin. */
    if (is_dummy(as) || !section->size)
        memmove(own, own + 1, (--as->object->attributes.count - origins->attribute) * sizeof *own);
    if (!is_dummy(as) && section->fixed)
        origins->absolute_next = section->address + section->size;
    if (!is_dummy(as) && (!section->fixed || origins->is_relocatable))
        origins->relocatable_next =
            section->size + (as->layout.bank == BANK_NONE ? 0 : section->address);
    if (section->size < as->layout.high_water)
        set_size(as, as->layout.high_water);
    as->layout.high_water = 0;
    origins->dummy_base = NULL;
    origins->is_relocatable = false;
    origins->odd_end = NO_OFFSET;
}

/* Space over earlier code leaves that code as it is. */
static void reserve(struct assembler *as, uint32_t size) {
    const uint32_t end = as->layout.section->size + size, high_water = as->layout.high_water;
    if (as->layout.section->size < high_water) {
        const uint32_t start = as->layout.statement_offset;
        set_size(as, end < high_water ? end : high_water);
        as->layout.statement_offset = start;
    }
    emit_reserved(&as->layout, end - as->layout.section->size);
}

static void enter_absolute(struct assembler *as, uint32_t address) {
    section_enter_at(&as->layout, address);
    ti_open_origin(as);
}

/* An origin's operand is optional, so a remark may stand in its place. */
static bool parse_origin(struct assembler *as, const struct statement *statement, size_t most,
                         struct node **operands) {
    return (statement->operands.length && *statement->operands.start == '*') ||
           parse_operands(as, statement, 0, most, operands);
}

static bool take_bank(struct assembler *as, struct node *node, int16_t *bank) {
    int32_t number = BANK_ALL;
    if (!(node->kind == NODE_NAME && slice_is(slice_of(node->lexeme->name.text), "all")) &&
        !evaluate_range(as, node, "bank", 0, TI_BANK_COUNT - 1, &number))
        return false;
    *bank = (int16_t)number;
    return true;
}

/* Older releases of xas99 took a bank as a second operand. */
DIRECTIVE(ti_aorg) {
    struct ti_origins *origins = origins_of(as);
    struct node *operands[2] = {0};
    uint16_t address = 0;
    int16_t bank = as->layout.bank;
    if (parse_origin(as, statement, 2, operands) &&
        (!operands[0] || ti_word_now(as, operands[0], &address)) &&
        (!operands[1] || take_bank(as, operands[1], &bank))) {
        ti_close_origin(as);
        as->layout.bank = bank;
        origins->last_absolute = operands[0] ? address : origins->absolute_next;
        enter_absolute(as, origins->last_absolute);
    }
    statement_label(as, statement);
}

static void move_to(struct assembler *as, const struct statement *statement, uint32_t offset) {
    struct section *section = as->layout.section;
    if (offset >= section->size) {
        emit_reserved(&as->layout, offset - section->size);
        as->layout.statement_offset = offset;
    } else if (section->spans.count) {
        error_at(as, operation_column(as, statement), "RORG cannot go back once there is an XORG");
    } else {
        /* The list of reserved extents has to stay sorted and free of bytes. */
        section->reserved.count = 0;
        as->layout.rules.reserved_space_is_data = true;
        as->layout.high_water = section->size;
        set_size(as, offset);
    }
}

DIRECTIVE(ti_rorg) {
    struct ti_origins *origins = origins_of(as);
    struct node *operand = NULL;
    uint16_t offset = 0;
    if (parse_origin(as, statement, 1, &operand) &&
        (!operand || ti_word_now(as, operand, &offset))) {
        ti_close_origin(as);
        const uint32_t start = operand ? offset : origins->relocatable_next;
        /* Banked code has its addresses from BANK, and nothing relocates it. */
        if (as->layout.bank == BANK_NONE) {
            section_enter_named(&as->layout, slice_of(".text"), false);
            move_to(as, statement, start);
        } else {
            section_enter_at(&as->layout, start);
        }
        ti_open_origin(as);
        origins->is_relocatable = true;
    }
    statement_label(as, statement);
}

DIRECTIVE(ti_dorg) {
    struct node *operand = NULL;
    struct value address;
    uint16_t offset = 0;
    if (parse_operands(as, statement, 1, 1, &operand) && ti_value_now(as, operand, &address) &&
        ti_word_now(as, operand, &offset)) {
        const bool is_relocatable = !value_is_known(as, &address) && address.base->op == OP_SECTION;
        ti_close_origin(as);
        section_enter_dummy(&as->layout, offset);
        origins_of(as)->dummy_base = is_relocatable ? address.base : NULL;
        ti_open_origin(as);
    }
    statement_label(as, statement);
}

/* Its label is where the bytes lie, which is what the code that copies them needs. */
DIRECTIVE(ti_xorg) {
    struct ti_origins *origins = origins_of(as);
    struct node *operand = NULL;
    uint16_t address = 0;
    const bool ok =
        parse_operands(as, statement, 1, 1, &operand) && ti_word_now(as, operand, &address);
    if (as->layout.high_water > as->layout.section->size) {
        error_at(as, operation_column(as, statement), "XORG cannot follow a RORG that goes back");
        return;
    }
    section_end_phase(&as->layout);
    statement_label(as, statement);
    const bool is_relocatable = origins->is_relocatable;
    const uint32_t stored_at = as->layout.section->address + as->layout.section->size;
    const bool ends_dummy = is_dummy(as) && !origins->dummy_base;
    ti_close_origin(as);
    if (ends_dummy)
        section_enter_at(&as->layout, stored_at);
    if (ok && (stored_at ^ address) & 1)
        warn_at(as, WARNING_ODD_ADDRESS, operand->column,
                "the bytes lie at an %s address and run at an %s one, so the labels of "
                "instructions and words will be odd",
                address & 1 ? "even" : "odd", address & 1 ? "odd" : "even");
    if (ok)
        section_begin_phase(&as->layout, address);
    ti_open_origin(as);
    origins->is_relocatable = is_relocatable;
}

/* A bank goes on where it stopped, but not below the end of the code that all banks share; that
 * goes on above all of them. */
static uint32_t resume_bank(struct assembler *as, int16_t bank) {
    struct ti_origins *origins = origins_of(as);
    uint32_t *next = origins->bank_next - BANK_ALL;
    next[as->layout.bank] = as->layout.section->address + as->layout.section->size;
    uint32_t address = next[bank] > next[BANK_ALL] ? next[bank] : next[BANK_ALL];
    for (int other = BANK_NONE; bank == BANK_ALL && other < TI_BANK_COUNT; other++)
        if (next[other] > address)
            address = next[other];
    /* Before BANK took a base, the last AORG gave it. */
    return address || origins->banks_have_base ? address : origins->last_absolute;
}

DIRECTIVE(ti_bank) {
    struct ti_origins *origins = origins_of(as);
    struct node *operands[2] = {0};
    int16_t bank = 0;
    uint16_t base = 0;
    if (parse_operands(as, statement, 1, 2, operands) && take_bank(as, operands[0], &bank) &&
        (!operands[1] || ti_word_now(as, operands[1], &base))) {
        const uint32_t address = operands[1] ? base : resume_bank(as, bank);
        for (size_t i = 0; operands[1] && i < COUNT_OF(origins->bank_next); i++)
            origins->bank_next[i] = base;
        origins->banks_have_base |= operands[1] != NULL;
        ti_close_origin(as);
        as->layout.bank = bank;
        origins->relocatable_next = address;
        enter_absolute(as, address);
    }
    statement_label(as, statement);
}

DIRECTIVE(ti_block) {
    const bool label_follows = statement->directive->detail;
    uint16_t size = 0;
    if (!label_follows)
        statement_label(as, statement);
    struct node *operand = ti_sole_operand(as, statement);
    if (operand && ti_word_now(as, operand, &size) && size) {
        const uint32_t start = as->layout.section->size,
                       address = as->layout.section->address + start;
        if (address + size > MEMORY_SIZE && !is_dummy(as) && sign_extend(size, 16) < 0) {
            error_at(as, operand->column, "a block cannot have %d bytes", sign_extend(size, 16));
        } else {
            end_run(as);
            reserve(as, size);
            if (!is_dummy(as))
                add_piece(as, TI_BLOCK, start, as->layout.section->size);
            origins_of(as)->run_start = as->layout.section->size;
            ti_expect_padding(as);
        }
    }
    if (label_follows)
        statement_label(as, statement);
}
