/* SPDX-License-Identifier: MIT */
/* Chooses the sections that make the program. With --gc-sections these are the ones that can be
 * reached from the roots by following fields; each section is followed once. */
#include <strings.h>

#include "lib/base/host/folders.h"
#include "lib/object/elf/archive.h"
#include "link/script/script.h"

/* Looking for a near name reads every export, so only the first errors get one. */
enum { SUGGESTIONS_MAX = 20 };

struct collector {
    struct linker *linker;
    ARRAY(struct section *) waiting;
    struct names reported; /* undefined names */
    struct location at;    /* of the use that is being looked at */
    struct object *object;
};

static void need(void *context, struct section *section) {
    struct collector *collector = context;
    if (section && !section->needed && !(section->home && section->home->section->is_discarded)) {
        section->needed = true;
        ARRAY_PUSH(&collector->waiting, section);
    }
}

static const struct symbol *find_local(const struct image *image, const char *name) {
    for (size_t i = 0; i < image->objects.count; i++) {
        const struct object *object = image->objects.items[i];
        for (size_t k = 0; k < object->symbols.count; k++) {
            const struct symbol *symbol = object->symbols.items[k];
            if (symbol->defined && symbol->at.passage && strcmp(symbol->name, name) == 0)
                return symbol;
        }
    }
    return NULL;
}

static bool archive_exports(const struct linker *linker, const char *path, const char *name) {
    struct diagnostics unheard = {0};
    struct archive archive = {0};
    bool found = false;
    if (archive_open(&archive, linker->request->registry, path, &unheard))
        for (size_t i = 0; !found && i < archive.index.count; i++)
            found = strcasecmp(archive.index.items[i].name, name) == 0;
    archive_close(&archive);
    diag_free(&unheard);
    return found;
}

static const char *find_bundled_library(struct linker *linker, const char *name) {
    const struct strings *folders = linker->request->bundled_folders;
    const char *found = NULL;
    for (size_t i = 0; folders && !found && i < folders->count; i++) {
        struct strings paths = {0};
        host_glob(arena_printf(&linker->arena, "%s/lib*.a", folders->items[i]), &paths,
                  &linker->arena);
        for (size_t k = 0; !found && k < paths.count; k++)
            if (archive_exports(linker, paths.items[k], name))
                found = path_stem(paths.items[k], &linker->arena) + strlen("lib");
        free(paths.items);
    }
    return found;
}

static void report_undefined(struct collector *collector, const struct symbol *symbol) {
    struct linker *linker = collector->linker;
    const size_t count = collector->reported.count;
    names_intern(&collector->reported, symbol->name, strlen(symbol->name));
    if (collector->reported.count == count)
        return;
    const struct location at =
        located(collector->at.passage ? collector->at : symbol->at, collector->object);
    const struct symbol *local = NULL;
    struct suggestion suggestion = {.wanted = symbol->name};
    if (count < SUGGESTIONS_MAX && !(local = find_local(linker->image, symbol->name)))
        suggest_export(linker, &suggestion);
    const char *library = count < SUGGESTIONS_MAX && !local && !suggestion.best
                              ? find_bundled_library(linker, symbol->name)
                              : NULL;
    if (library)
        diag_error(linker->diagnostics, at, "undefined symbol '%s'; link with -l%s", symbol->name,
                   library);
    else if (suggestion.best)
        diag_error(linker->diagnostics, at, "undefined symbol '%s'; did you mean '%s'?",
                   symbol->name, suggestion.best);
    else
        diag_error(linker->diagnostics, at, "undefined symbol '%s'", symbol->name);
    if (local)
        diag_note(linker->diagnostics, local->at, "'%s' is defined here, but not exported",
                  local->name);
}

static void follow_leaf(void *context, const struct expression *leaf) {
    struct collector *collector = context;
    if (leaf->op == OP_SECTION)
        need(collector, leaf->section);
    else if (!collector->linker->keeps_imports)
        report_undefined(collector, leaf->symbol);
}

/* A label in a phased span is a plain number, so its section is found through its name. */
static void follow_label(void *context, const struct expression *leaf) {
    if (leaf->op != OP_SYMBOL)
        return;
    const struct symbol *symbol = leaf->symbol;
    if (symbol->imported)
        symbol = find_export(((struct collector *)context)->linker, symbol->name);
    if (symbol)
        need(context, symbol->section);
}

static void follow(struct collector *collector, struct value *value, struct location at) {
    struct evaluation evaluation = evaluation_at(collector->linker, at);
    collector->at = at;
    if (collector->linker->request->gc_sections)
        value_visit_leaves(*value, follow_label, collector);
    const struct value resolved = value_resolve(&evaluation, *value);
    value_visit_leaves(resolved, follow_leaf, collector);
    /* Merging strings must still tell a label plus a number from a place in its section. */
    if (!collector->linker->script)
        *value = resolved;
}

static void follow_symbol(struct collector *collector, const struct symbol *symbol) {
    if (!symbol)
        return;
    struct value value = symbol_value(symbol);
    follow(collector, &value, symbol->at);
}

static void follow_object(struct collector *collector, struct object *object, bool is_named) {
    const struct linker *linker = collector->linker;
    collector->object = object;
    for (size_t i = 0; i < object->sections.count; i++) {
        struct section *section = object->sections.items[i];
        /* An empty section costs nothing, and may hold a label that marks the program's end. */
        const bool is_free =
            !section->size && (!linker->script || object == linker->script->object);
        if (section->is_unallocated && !section->home && (linker->script || object->is_foreign))
            continue;
        if (!(linker->request->gc_sections || section->is_optional) || section->placed || is_free)
            need(collector, section);
    }
    if (object->has_entry)
        follow(collector, &object->entry, NOWHERE);
    for (size_t i = 0; i < object->attributes.count; i++) {
        struct attribute *attribute = &object->attributes.items[i];
        /* A bare place in a section describes it: that stays as it is, and keeps nothing alive. */
        for (size_t k = 0; k < COUNT_OF(attribute->values); k++)
            if (attribute->values[k].base && attribute->values[k].base->op != OP_SECTION)
                follow(collector, &attribute->values[k], attribute->at);
    }
    /* The loader may hand these names to another program. */
    for (size_t i = 0; is_named && linker->keeps_imports && i < object->symbols.count; i++)
        if (object->symbols.items[i]->binding != BINDING_LOCAL)
            follow_symbol(collector, object->symbols.items[i]);
}

static struct section *first_code(const struct image *image) {
    for (size_t i = 0; i < image->objects.count; i++) {
        const struct object *object = image->objects.items[i];
        for (size_t k = 0; k < object->sections.count; k++)
            if (object->sections.items[k]->contents.size)
                return object->sections.items[k];
    }
    return NULL;
}

static void follow_script(struct collector *collector) {
    const struct linker *linker = collector->linker;
    const struct ld_script *script = linker->script;
    for (size_t i = 0; i < script->roots.count; i++)
        follow_symbol(collector, find_export(linker, script->roots.items[i]));
    if (!script->entry)
        follow_symbol(collector, find_export(linker, "start"));
}

/* GNU ld takes a section without flags or fields for a note on its object, and keeps both or none.
 */
static void keep_notes(const struct object *object) {
    bool is_kept = false;
    for (size_t i = 0; i < object->sections.count; i++)
        is_kept |= object->sections.items[i]->needed && !object->sections.items[i]->is_unallocated;
    for (size_t i = 0; is_kept && i < object->sections.count; i++) {
        struct section *section = object->sections.items[i];
        section->needed |= section->is_unallocated && !section->fixups.count && section->home &&
                           !section->home->section->is_discarded;
    }
}

static void follow_roots(struct collector *collector) {
    const struct linker *linker = collector->linker;
    for (size_t i = 0; i < linker->image->objects.count; i++)
        follow_object(collector, linker->image->objects.items[i], i < linker->named_objects);
    if (linker->script)
        follow_script(collector);
    else
        need(collector, first_code(linker->image));
    if (linker->variable_table) {
        follow_symbol(collector, find_export(linker, linker->machine->variables_starter));
        follow_symbol(collector, find_export(linker, MAIN_SYMBOL));
    }
    follow_symbol(collector, find_export(linker, START_SYMBOL));
    for (const char *const *name = linker->machine->kept_symbols; name && *name; name++)
        follow_symbol(collector, find_export(linker, *name));
    for (const struct machine_directive *directive = linker->machine->directives;
         directive && directive->name; directive++)
        if (directive->exports)
            follow_symbol(collector, find_export(linker, directive->exports));
}

static void list_pieces(struct linker *linker) {
    for (size_t i = 0; i < linker->image->objects.count; i++) {
        const struct object *object = linker->image->objects.items[i];
        for (size_t k = 0; k < object->sections.count; k++) {
            struct section *section = object->sections.items[k];
            if (!section->needed)
                continue;
            ARRAY_PUSH(&linker->pieces,
                       (struct piece){.section = section, .order = (uint32_t)linker->pieces.count});
            if (section->bank >= linker->bank_count)
                linker->bank_count = section->bank + 1;
        }
    }
}

void collect_pieces(struct linker *linker) {
    struct collector collector = {
        .linker = linker,
        .reported = {.arena = &linker->arena, .record_size = sizeof(struct name)},
    };
    if (linker->script)
        ld_match(linker->script, need, &collector);
    follow_roots(&collector);
    for (size_t i = 0; i < collector.waiting.count; i++) {
        struct section *section = collector.waiting.items[i];
        collector.object = section->object;
        for (size_t k = 0; k < section->fixups.count; k++)
            follow(&collector, &section->fixups.items[k].value, section->fixups.items[k].at);
    }
    for (size_t i = 0; i < linker->in_order.count; i++)
        keep_notes(linker->in_order.items[i]);
    list_pieces(linker);
    names_free(&collector.reported);
    free(collector.waiting.items);
}
