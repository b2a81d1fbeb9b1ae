/* SPDX-License-Identifier: MIT */
/* Turns the placed pieces into an image. */
#include "link/script/script.h"

/* The banks from `first` up to `end` that hold a copy of a piece. */
struct banks {
    int first, end;
};

static struct banks banks_of(const struct linker *linker, const struct piece *piece) {
    const int bank = piece->section->bank;
    if (bank != BANK_ALL)
        return (struct banks){bank, bank + 1};
    return linker->bank_count ? (struct banks){0, linker->bank_count}
                              : (struct banks){BANK_NONE, BANK_NONE + 1};
}

static int compare_segments(const void *left, const void *right) {
    const struct segment *a = left, *b = right;
    return a->bank != b->bank ? a->bank - b->bank
                              : (a->address > b->address) - (a->address < b->address);
}

/* Makes zeroed segments for all pieces at once, which costs less than growing them one by one. */
static bool lay_out_segments(const struct linker *linker) {
    struct image *image = linker->image;
    uint64_t total = 0;
    for (size_t i = 0; i < linker->by_address.count; i++) {
        const struct piece *piece = &linker->by_address.items[i];
        const struct banks banks = banks_of(linker, piece);
        for (int bank = banks.first; piece->has_bytes && bank < banks.end; bank++) {
            ARRAY_PUSH(&image->segments,
                       (struct segment){piece->start, piece->section->size, (int16_t)bank, NULL});
            if (bank >= 0 && (total += piece->section->size) > SECTION_SIZE_MAX)
                return diag_error(linker->diagnostics, NOWHERE,
                                  "the banks together are larger than the limit of %d MiB",
                                  SECTION_SIZE_MAX >> 20);
        }
    }
    ARRAY_SORT(&image->segments, compare_segments);
    size_t count = 0;
    for (size_t i = 0; i < image->segments.count; i++) {
        const struct segment next = image->segments.items[i];
        struct segment *last = &image->segments.items[count ? count - 1 : 0];
        if (!count || last->bank != next.bank || next.address - last->address > last->size)
            image->segments.items[count++] = next;
        else if (next.address - last->address + next.size > last->size)
            last->size = next.address - last->address + next.size;
    }
    image->segments.count = count;
    for (size_t i = 0; i < count; i++)
        image->segments.items[i].data = memory_zeroed(image->segments.items[i].size);
    return true;
}

/* Reserved space does not wipe out what an earlier piece has put there. */
static void copy_bytes(const struct section *section, uint8_t *to) {
    uint32_t done = 0;
    for (size_t i = 0; i < section->reserved.count; i++) {
        const struct extent *extent = &section->reserved.items[i];
        if (extent->offset > done)
            memcpy(to + done, section->contents.data + done, extent->offset - done);
        done = extent->offset + extent->size;
    }
    if (section->size > done)
        memcpy(to + done, section->contents.data + done, section->size - done);
}

static void emit_bytes(const struct linker *linker, const struct piece *piece) {
    const struct banks banks = banks_of(linker, piece);
    for (int bank = banks.first; bank < banks.end; bank++)
        copy_bytes(piece->section,
                   image_bytes(linker->image, (int16_t)bank, piece->start, piece->section->size));
}

/* spasm's applications keep the page in the bits above an address. */
static bool is_among_banks(const struct machine *machine, uint32_t run_address) {
    const uint32_t seen = machine->cpu->address_bits == 16 ? run_address & UINT16_MAX : run_address;
    return seen - machine->banks_start < machine->banks_end - machine->banks_start;
}

static int16_t bank_at(const struct linker *linker, const struct section *section,
                       uint32_t offset) {
    if (section->bank != BANK_NONE)
        return section->bank;
    return linker->machine->bank_of_stored(linker->image, section->address + offset);
}

/* How many lines after a label the bytes at an offset were made, or UINT32_MAX if not after it. */
static uint32_t lines_after(const struct symbol *label, uint32_t offset) {
    struct line_record line = lines_from(&label->section->lines, offset);
    if (line.size && line.offset < offset)
        line = lines_from(&label->section->lines, line.offset + line.size);
    struct location at = line.at;
    while (at.passage && at.passage != label->at.passage)
        at = at.passage->caller;
    return at.passage && at.line >= label->at.line ? at.line - label->at.line : UINT32_MAX;
}

/* A label knows only the address at which it runs, and several spans of its section may run there.
 * It stands in the one whose bytes at that address come next in the source. */
static uint32_t offset_of_label(const struct symbol *label, uint32_t address) {
    const struct section *section = label->section;
    uint32_t best = address - section->address;
    uint64_t least = best < section->size && !section_span(section, best) ? lines_after(label, best)
                                                                          : UINT64_MAX;
    for (size_t i = 0; i < section->spans.count; i++) {
        const struct span *span = &section->spans.items[i];
        const uint32_t end = i + 1 < section->spans.count ? span[1].offset : section->size;
        const uint32_t offset =
            span->phased ? span->offset + address - span->run_address : address - section->address;
        if (offset - span->offset < end - span->offset && lines_after(label, offset) < least) {
            least = lines_after(label, offset);
            best = offset;
        }
    }
    return best;
}

static int16_t bank_of_label(const struct linker *linker, const struct symbol *label,
                             uint32_t address) {
    if (!label->section)
        return BANK_NONE;
    if (!is_among_banks(linker->machine, address))
        return label->section->bank;
    return bank_at(linker, label->section, offset_of_label(label, address));
}

static void emit_lines(const struct linker *linker, const struct section *section) {
    for (struct line_walk walk = lines_walk(&section->lines); lines_next(&walk);) {
        const struct line_record *line = &walk.line;
        const struct span *span = section_span(section, line->offset);
        const struct cpu *cpu = span && span->cpu ? span->cpu : linker->machine->cpu;
        const uint32_t address = (uint32_t)section_run_address(section, line->offset).offset;
        int16_t bank = section->bank;
        if (is_among_banks(linker->machine, address))
            bank = bank_at(linker, section, line->offset);
        ARRAY_PUSH(&linker->image->lines,
                   (struct image_line){bus_address(cpu, address), line->size, line->at, cpu, bank,
                                       line->is_instruction, section->object->is_member});
    }
}

static int compare_lines(const void *left, const void *right) {
    const struct image_line *a = left, *b = right;
    return a->address != b->address ? (a->address < b->address ? -1 : 1) : a->bank - b->bank;
}

bool symbol_number(const struct linker *linker, const struct symbol *symbol, uint32_t *number) {
    if (!symbol->defined || symbol->imported || (symbol->section && !symbol->section->needed))
        return false;
    struct evaluation evaluation = evaluation_at(linker, symbol->at);
    const struct value value = value_resolve(&evaluation, symbol_value(symbol));
    *number = (uint32_t)value.offset;
    return !value.base;
}

static void emit_symbols(const struct linker *linker, const struct object *object) {
    const struct machine *machine = linker->machine;
    if (object->stands_alone && !linker->request->wants_debug_information)
        return;
    for (size_t i = 0; i < object->symbols.count; i++) {
        const struct symbol *symbol = object->symbols.items[i];
        const bool global = symbol->binding != BINDING_LOCAL;
        uint32_t number = 0;
        if ((!global &&
             (!linker->request->wants_debug_information || symbol_is_anonymous(symbol))) ||
            !symbol_number(linker, symbol, &number))
            continue;
        const struct cpu *cpu = symbol->second_cpu ? machine->second_cpu : machine->cpu;
        const int16_t bank = bank_of_label(linker, symbol, number);
        ARRAY_PUSH(&linker->image->symbols,
                   (struct image_symbol){.name = symbol->name,
                                         .value = number,
                                         .cpu = symbol->section ? cpu : NULL,
                                         .global = global,
                                         .is_internal = object->is_member && !global,
                                         .is_banked = bank >= 0,
                                         .bank = bank});
    }
}

static void emit_entry(const struct linker *linker) {
    struct image *image = linker->image;
    struct object *first = NULL;
    for (size_t i = 0; i < linker->named_objects; i++) {
        struct object *object = image->objects.items[i];
        if (!object->has_entry)
            continue;
        struct evaluation evaluation = evaluation_at(linker, located(NOWHERE, object));
        const struct value entry = value_resolve(&evaluation, object->entry);
        if (entry.base) {
            diag_error(linker->diagnostics, evaluation.at, "the start address is not defined");
        } else if (!first) {
            first = object;
            image->entry = (uint32_t)entry.offset;
        } else if (image->entry != (uint32_t)entry.offset) {
            diag_warning(linker->diagnostics, WARNING_SECOND_ENTRY, evaluation.at,
                         "this start address is ignored, because %s has named one", first->path);
        }
    }
    const char *name = linker->script           ? linker->script->entry
                       : starts_at_main(linker) ? MAIN_SYMBOL
                                                : START_SYMBOL;
    const struct symbol *start = name ? find_export(linker, name) : NULL;
    image->has_entry = first || (start && symbol_number(linker, start, &image->entry));
    if (image->has_entry && image->entry % linker->machine->cpu->alignment)
        diag_warning(
            linker->diagnostics, WARNING_ODD_ADDRESS, first ? located(NOWHERE, first) : start->at,
            "the start address $%X is odd, but the CPU finds code only at even ones", image->entry);
}

/* Formats read the attributes as numbers. */
static void resolve_attributes(const struct linker *linker, const struct object *object) {
    for (size_t i = 0; i < object->attributes.count; i++) {
        struct attribute *attribute = &object->attributes.items[i];
        struct evaluation evaluation = evaluation_at(linker, attribute->at);
        for (size_t k = 0; k < COUNT_OF(attribute->values); k++)
            attribute->values[k] = value_resolve(&evaluation, attribute->values[k]);
    }
}

void emit_image(struct linker *linker) {
    if (!lay_out_segments(linker))
        return;
    for (size_t i = 0; i < linker->pieces.count; i++) {
        const struct piece *piece = &linker->pieces.items[i];
        if (piece->has_bytes && !piece->section->zeroed)
            emit_bytes(linker, piece);
        if (linker->request->wants_debug_information)
            emit_lines(linker, piece->section);
    }
    ARRAY_SORT(&linker->image->lines, compare_lines);
    for (size_t i = 0; i < linker->image->objects.count; i++) {
        emit_symbols(linker, linker->image->objects.items[i]);
        image_describe(linker->image, linker->image->objects.items[i]);
        resolve_attributes(linker, linker->image->objects.items[i]);
    }
    emit_entry(linker);
}
