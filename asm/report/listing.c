/* SPDX-License-Identifier: MIT */
#include "asm/report/listing.h"

#include "asm/report/entries.h"

enum { ENTRIES_MAX = 1500000 };

static struct listed_source *current_source(const struct assembler *as) {
    return ARRAY_LAST(as->listing);
}

static struct entry *current_entry(const struct assembler *as) {
    return entry_at(current_source(as), as->input.line_frame->listing_entry);
}

void listing_begin(struct assembler *as) {
    struct listed_source *source = memory_zeroed(sizeof *source);
    source->object = as->object;
    ARRAY_PUSH(as->listing, source);
}

void listing_drop_last(struct listing *listing) {
    struct listed_source *source = listing->items[--listing->count];
    for (size_t i = 0; i < source->blocks.count; i++)
        free(source->blocks.items[i]);
    free(source->blocks.items);
    free(source);
}

void listing_free(struct listing *listing) {
    while (listing->count)
        listing_drop_last(listing);
    free(listing->items);
    *listing = (struct listing){0};
}

/* An editor wants every line. */
static enum listed_lines_rule rule_of(const struct assembler *as) {
    return as->symbols.mentions ? LIST_ALL : as->listed;
}

__attribute__((noinline)) static void add_block(struct assembler *as,
                                                struct listed_source *source) {
    const size_t size = BLOCK_ENTRIES * sizeof(struct entry);
    ARRAY_PUSH(&source->blocks, source->count ? memory_dense(size) : memory_resize(NULL, size));
    if (source->count >= ENTRIES_MAX)
        fatal_at(as, 0, "a listing may have at most %d lines", ENTRIES_MAX);
}

static inline struct entry *add_entry(struct assembler *as, struct listed_source *source) {
    if (source->count == source->blocks.count * BLOCK_ENTRIES)
        add_block(as, source);
    return source->last = entry_at(source, source->count++);
}

size_t listing_add_line(struct assembler *as, const struct frame *frame, struct slice text) {
    struct listed_source *source = current_source(as);
    const enum listed_lines_rule rule = rule_of(as);
    *(source->last && source->last->is_hidden ? source->last : add_entry(as, source)) =
        (struct entry){.passage = frame->body.passage,
                       .text = text.start,
                       .length = (uint32_t)text.length,
                       .line = frame->last_line,
                       .is_expansion = frame->kind != FRAME_FILE,
                       .is_hidden = rule == LIST_NONE || (rule != LIST_ALL && as->input.skipping)};
    return source->count - 1;
}

bool listing_wants_skipped_lines(const struct assembler *as) {
    return rule_of(as) == LIST_ALL;
}

void listing_replace_text(struct assembler *as, struct slice text) {
    struct entry *entry = current_entry(as);
    /* A line of a file stays as its author wrote it. */
    if (entry->is_expansion && !entry->is_hidden) {
        entry->text = arena_copy(as->arena, text.start, text.length);
        entry->length = (uint32_t)text.length;
    }
}

void listing_note_value(struct assembler *as, struct value value) {
    struct entry *entry = as->input.line_frame ? current_entry(as) : NULL;
    if (entry && !entry->size && !(value.base && value.base->has_constant)) {
        entry->value = value;
        entry->kind = ENTRY_EQUATE;
    }
}

/* In several syntaxes a comment needs no mark, so only the assembler can tell an editor of it. */
static uint16_t comment_size(const struct assembler *as, const struct statement *statement) {
    const char *end = statement->line.start, *line_end = slice_end(statement->line);
    if (statement->operation.length) {
        const struct lexeme *lexeme = lexeme_find(&as->symbols, statement->operation);
        const bool is_bare = as->layout.statement_is_instruction && lexeme &&
                             lexeme_is_mnemonic(lexeme) &&
                             lexeme->keyword->mnemonic->takes_no_operands;
        end = is_bare ? statement->operands.start : slice_end(statement_text(as, statement));
    } else if (statement->label.length) {
        end = slice_end(statement->label);
    }
    if (statement->rest || end < statement->line.start || end >= line_end)
        return 0;
    end = skip_blanks(end + strspn(end, ":"));
    return end < line_end && line_end - end <= UINT16_MAX ? (uint16_t)(line_end - end) : 0;
}

void listing_note_statement(struct assembler *as, const struct statement *statement) {
    struct listed_source *source = current_source(as);
    struct entry *entry = current_entry(as);
    const uint32_t size = as->layout.section->size - as->layout.statement_offset;
    if (rule_of(as) >= LIST_UNSKIPPED && statement->directive && !statement->directive->opens &&
        statement->directive->flags & DIRECTIVE_CONDITIONAL)
        entry->is_hidden = rule_of(as) == LIST_UNCONDITIONAL || !condition_is_looked_at(&as->input);
    if (as->symbols.mentions)
        entry->comment_size = comment_size(as, statement);
    if (!size && (entry->kind != ENTRY_TEXT || !statement->label.length ||
                  (statement->directive && statement->directive->opens & BLOCK_MACRO)))
        return;
    /* A further statement of one line gets a row of its own. */
    if (entry->size) {
        const struct entry further = {
            .passage = entry->passage,
            .line = entry->line,
            .is_expansion = true,
            .text = arena_copy(as->arena, statement->line.start, statement->line.length),
            .length = (uint32_t)(statement->rest ? (size_t)(statement->rest - statement->line.start)
                                                 : statement->line.length)};
        entry = add_entry(as, source);
        *entry = further;
    }
    entry->section = as->layout.section;
    entry->offset = as->layout.statement_offset;
    entry->size = size;
    const struct value address = section_run_address(entry->section, entry->offset);
    entry->address = (int32_t)address.offset;
    entry->kind = address.base ? ENTRY_OFFSET : ENTRY_ADDRESS;
    entry->is_instruction = as->layout.statement_is_instruction;
}

void entries_fill_in_fixups(const struct listed_source *source, struct evaluation *evaluation) {
    for (size_t k = 0; k < source->object->sections.count; k++) {
        const struct section *section = source->object->sections.items[k];
        for (size_t i = 0; i < section->fixups.count; i++) {
            const struct fixup *fixup = &section->fixups.items[i];
            const struct value value = fixup_resolve(evaluation, section, fixup);
            if (!value.base && fixup->offset + fixup->field->size <= section->contents.size)
                field_store(fixup->field, section->contents.data + fixup->offset, value.offset,
                            evaluation->diagnostics, NOWHERE);
        }
    }
}

static const char *no_name(const void *context, uint32_t address) {
    (void)context, (void)address;
    return NULL;
}

struct timing entry_timing(const struct entry *entry, const struct cpu *cpu) {
    struct instruction instruction;
    if (!entry->is_instruction || !entry_bytes(entry) || entry->size < cpu->alignment)
        return (struct timing){0};
    cpu->disassemble(entry_bytes(entry), entry->size, 0,
                     &(struct address_namer){no_name, .wants_no_text = true}, &instruction);
    return (struct timing){instruction.cycles_least, instruction.cycles_most, instruction.valid,
                           instruction.conditional, instruction.taken_is_least};
}

static bool is_reserved(const struct entry *entry) {
    const struct extent *extents = entry->section->reserved.items;
    size_t low = 0, high = entry->section->reserved.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (extents[middle].offset + extents[middle].size <= entry->offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < entry->section->reserved.count && extents[low].offset <= entry->offset;
}

void listing_list_lines(const struct listing *listing, struct listed_lines *lines) {
    struct diagnostics already_reported = {0};
    for (size_t i = 0; i < listing->count; i++) {
        struct object *object = listing->items[i]->object;
        struct evaluation evaluation = {.arena = &object->arena, .diagnostics = &already_reported};
        entries_fill_in_fixups(listing->items[i], &evaluation);
        for (size_t k = 0; k < listing->items[i]->count; k++) {
            const struct entry *entry = entry_at(listing->items[i], k);
            ARRAY_PUSH(lines,
                       (struct listed_line){
                           entry->passage, entry->text,
                           entry_bytes(entry) && !is_reserved(entry) ? entry_bytes(entry) : NULL,
                           entry->length, entry->line, entry->size,
                           (uint32_t)value_resolve(&evaluation, entry_value(entry)).offset,
                           entry_timing(entry, entry_cpu(entry, object)).most, entry->comment_size,
                           entry->is_instruction ? entry_cpu(entry, object) : NULL,
                           entry->is_expansion, entry->kind == ENTRY_EQUATE});
        }
    }
    diag_free(&already_reported);
}
