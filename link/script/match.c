/* SPDX-License-Identifier: MIT */
/* Gives each section to the first statement that names it. A statement takes its sections in the
 * order of the objects, and within an object in that object's order, whatever pattern they fit. */
#include <fnmatch.h>

#include "link/script/script.h"

/* A member's path is "archive(member)". */
struct file_name {
    const char *archive, *own;
};

static struct file_name file_name_of(const struct object *object, struct arena *arena) {
    const char *open = object->is_member ? strrchr(object->path, '(') : NULL;
    if (!open || strlen(open) < 2)
        return (struct file_name){NULL, object->path};
    return (struct file_name){arena_copy(arena, object->path, (size_t)(open - object->path)),
                              arena_copy(arena, open + 1, strlen(open) - 2)};
}

static bool fits(const char *pattern, const char *name) {
    return strcmp(pattern, "*") == 0 || fnmatch(pattern, name, 0) == 0;
}

/* "archive:member" may leave out either part. */
static bool file_fits(const char *pattern, struct file_name name) {
    const char *colon = strchr(pattern, ':');
    if (!colon)
        return fits(pattern, name.own) || (name.archive && strcmp(pattern, name.archive) == 0);
    struct bytes archive = {0};
    bytes_append(&archive, pattern, (size_t)(colon - pattern));
    const bool fit = (!colon[1] || fits(colon + 1, name.own)) &&
                     (name.archive ? fits(bytes_text(&archive), name.archive) : colon == pattern);
    bytes_free(&archive);
    return fit;
}

static bool is_excluded(const struct pattern *pattern, struct file_name name) {
    for (size_t i = 0; i < pattern->excluded_files.count; i++)
        if (file_fits(pattern->excluded_files.items[i], name) ||
            (name.archive && fits(pattern->excluded_files.items[i], name.archive)))
            return true;
    return false;
}

static bool section_fits(const struct ld_statement *statement, const struct section *section,
                         struct file_name name) {
    for (size_t i = 0; i < statement->patterns.count; i++)
        if (fits(statement->patterns.items[i].text, section->name) &&
            !is_excluded(&statement->patterns.items[i], name))
            return true;
    return false;
}

struct ranked {
    struct section *section;
    size_t rank;
};

static int compare_names(const void *left, const void *right) {
    const struct ranked *a = left, *b = right;
    const int order = strcmp(a->section->name, b->section->name);
    return order ? order : a->rank < b->rank ? -1 : 1;
}

static void sort_inputs(struct ld_script *script, struct ld_statement *statement) {
    if (!statement->patterns.count || !statement->patterns.items[0].is_sorted)
        return;
    struct ranked *all = arena_alloc(&script->linker->arena, statement->inputs.count * sizeof *all);
    for (size_t i = 0; i < statement->inputs.count; i++)
        all[i] = (struct ranked){statement->inputs.items[i], i};
    qsort(all, statement->inputs.count, sizeof *all, compare_names);
    for (size_t i = 0; i < statement->inputs.count; i++)
        statement->inputs.items[i] = all[i].section;
}

/* Its source needed its own address, and so has guessed one. */
static bool has_assumed_origin(const struct section *section) {
    const struct attribute *assumed = object_attribute(section->object, ASSUMED_ORIGIN);
    return assumed && section->address == (uint32_t)assumed->values[0].offset;
}

static void give(struct ld_statement *statement, struct section *section) {
    section->home = statement;
    section->placed = false;
    ARRAY_PUSH(&statement->inputs, section);
}

void ld_match(struct ld_script *script, void (*keep)(void *context, struct section *section),
              void *context) {
    struct linker *linker = script->linker;
    const size_t count = linker->in_order.count;
    struct file_name *names = arena_alloc(&linker->arena, count * sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = file_name_of(linker->in_order.items[i], &linker->arena);
    for (size_t n = 0; n < script->all.count; n++) {
        struct ld_statement *statement = script->all.items[n];
        bool has_file = statement->kind != INPUTS || strpbrk(statement->text, "*?[:");
        for (size_t i = 0; statement->kind == INPUTS && i < count; i++) {
            const struct object *object = linker->in_order.items[i];
            if (!file_fits(statement->text, names[i]))
                continue;
            has_file = true;
            for (size_t k = 0; k < object->sections.count; k++) {
                struct section *section = object->sections.items[k];
                if ((section->placed && !has_assumed_origin(section)) ||
                    (section->home && !statement->keeps) ||
                    !section_fits(statement, section, names[i]))
                    continue;
                if (!section->home)
                    give(statement, section);
                if (statement->keeps && !section->home->section->is_discarded)
                    keep(context, section);
            }
        }
        if (!has_file && strcmp(path_extension(statement->text), "a") != 0)
            diag_error(linker->diagnostics, statement->at, "'%s' is not among the inputs",
                       statement->text);
        sort_inputs(script, statement);
    }
}

static bool is_only_space(const struct section *section) {
    for (size_t i = 0; i < section->contents.size; i++)
        if (section->contents.data[i])
            return false;
    return !section->fixups.count;
}

/* A section without flags gives no bytes, but it may hold variables where the script places it. */
static enum contents contents_of(const struct section *section) {
    if (section->is_unallocated) {
        const struct output_section *home = section->home ? section->home->section : NULL;
        const bool is_placed = home && (home->address_term || home->region || home->is_not_loaded);
        return is_placed && is_only_space(section) ? HOLDS_ZEROS : HOLDS_NOTHING;
    }
    if (section->zeroed)
        return HOLDS_ZEROS;
    return section->holds_no_code ? section->is_writable ? HOLDS_VARIABLES : HOLDS_CONSTANTS
                                  : HOLDS_CODE;
}

static void add_contents(struct output_section *section, enum contents contents) {
    if (section->is_not_loaded && contents)
        contents = HOLDS_ZEROS;
    if (section->contents < contents && !section->is_discarded)
        section->contents = contents;
}

/* A section that gets nothing is left out, and takes no part in the layout. */
static void find_contents(const struct ld_script *script) {
    for (size_t n = 0; n < script->all.count; n++) {
        const struct ld_statement *statement = script->all.items[n];
        if (statement->kind == DATA)
            add_contents(statement->section, HOLDS_CONSTANTS);
        if (statement->kind == ASSIGN && statement->section && !statement->symbol)
            add_contents(statement->section, HOLDS_ZEROS);
        for (size_t i = 0; i < statement->inputs.count; i++)
            if (statement->inputs.items[i]->needed && statement->inputs.items[i]->size)
                add_contents(statement->section, contents_of(statement->inputs.items[i]));
    }
    /* In one that is kept, even an empty input decides whether its padding is stored. */
    for (size_t n = 0; n < script->all.count; n++) {
        const struct ld_statement *statement = script->all.items[n];
        for (size_t i = 0; i < statement->inputs.count; i++)
            if (statement->inputs.items[i]->needed && statement->section &&
                statement->section->contents == HOLDS_ZEROS)
                add_contents(statement->section, contents_of(statement->inputs.items[i]));
    }
}

/* The last section of the same kind, or else of the nearest kind that usually comes before it. */
static struct output_section *find_neighbour(const struct ld_script *script,
                                             enum contents contents) {
    static const enum contents order[] = {HOLDS_ZEROS, HOLDS_VARIABLES, HOLDS_CONSTANTS,
                                          HOLDS_CODE};
    struct output_section *found = NULL;
    bool has_begun = false;
    for (size_t i = 0; !found && i < COUNT_OF(order); i++) {
        has_begun |= order[i] == contents;
        for (struct ld_statement *at = script->statements; has_begun && at; at = at->next)
            if (at->kind == SECTION && at->section->contents == order[i])
                found = at->section;
    }
    return found;
}

/* It follows the symbols that are set after its neighbour, but not a move of the dot. */
static struct output_section *add_section(struct ld_script *script, const struct section *orphan) {
    struct output_section *section = ARENA_NEW(&script->linker->arena, struct output_section);
    const struct output_section *neighbour = find_neighbour(script, contents_of(orphan));
    struct ld_statement **link = neighbour ? &neighbour->opening->next : &script->statements;
    while (*link && (*link)->kind != SECTION && ((*link)->kind != ASSIGN || (*link)->symbol))
        link = &(*link)->next;
    section->name = orphan->name;
    section->region = neighbour ? neighbour->region : NULL;
    section->load_region = neighbour ? neighbour->load_region : NULL;
    section->opening = ld_new_statement(script, SECTION, located(orphan->at, orphan->object));
    section->opening->section = section;
    section->opening->next = *link;
    *link = section->opening;
    return section;
}

static void adopt(struct ld_script *script, struct section *orphan) {
    struct script_name *name =
        script_name(script, strcmp(orphan->name, "COMMON") == 0 ? ".bss" : orphan->name);
    if (!name->section)
        name->section = add_section(script, orphan);
    struct ld_statement **end = &name->section->body;
    while (*end && ((*end)->kind != INPUTS || (*end)->text))
        end = &(*end)->next;
    if (!*end) {
        *end = ld_new_statement(script, INPUTS, name->section->opening->at);
        (*end)->section = name->section;
    }
    give(*end, orphan);
    if (orphan->size)
        add_contents(name->section, contents_of(orphan));
}

void ld_adopt_orphans(struct ld_script *script) {
    const struct linker *linker = script->linker;
    find_contents(script);
    for (size_t i = 0; i < linker->in_order.count; i++) {
        const struct object *object = linker->in_order.items[i];
        for (size_t k = 0; k < object->sections.count; k++) {
            struct section *section = object->sections.items[k];
            if (section->needed && !section->placed && !section->home && !section->is_unallocated)
                adopt(script, section);
        }
    }
}
