/* SPDX-License-Identifier: MIT */
#include "asm/input/sources.h"

#include <errno.h>

#include "asm/input/ahead.h"
#include "lib/base/host/files.h"
#include "lib/base/host/folders.h"
#include "lib/base/text_file.h"

enum { SOURCES_SIZE_MAX = 128 << 20 };

struct known_file {
    struct name path;
    struct file bytes, text; /* each has a path once it has been asked for */
    const char *found;       /* for a search, the path that it led to */
    unsigned last_included;  /* in which pass */
    bool is_missing;         /* in any letter case */
};

static struct known_file *known_file(struct input *input, const char *path, size_t length) {
    struct sources *sources = input->sources;
    sources->files.arena = sources->arena;
    sources->files.record_size = sizeof(struct known_file);
    return names_intern(&sources->files, path, length);
}

static const struct file *provided(const struct input *input, const char *path) {
    const struct file_provider *provider = &input->sources->request->provider;
    return provider->find ? provider->find(provider->context, path) : NULL;
}

static bool exists(const struct input *input, const char *path) {
    return provided(input, path) || host_exists(path);
}

/* Reading a file is the quickest way to learn that it is there, since it is about to be read. One
 * that cannot be read is left for read_once to report. */
static bool is_there(struct input *input, struct bytes *path) {
    struct known_file *file = known_file(input, bytes_text(path), path->size);
    struct bytes contents = {0};
    if (file->bytes.data || provided(input, file->path.text))
        return true;
    if (ahead_take_file(input->sources->ahead, slice_of_bytes(path), &file->bytes, &file->text)) {
        file->bytes.path = NULL;
        return true;
    }
    if (!host_read(file->path.text, FILE_SIZE_MAX, &contents)) {
        const bool is_missing = errno == ENOENT;
        bytes_free(&contents);
        return !is_missing && host_exists(file->path.text);
    }
    bytes_text(&contents);
    file->bytes =
        (struct file){NULL, arena_adopt(input->sources->arena, contents.data), contents.size};
    return true;
}

enum search { SEARCH_MISSED, SEARCH_FOUND, SEARCH_AMBIGUOUS };

/* The first two entries of a folder, in the order of their bytes, that are a name but for its case.
 */
struct near_entries {
    struct slice name;
    struct arena *arena;
    const char *found[2];
};

static bool note_entry(void *context, const char *entry) {
    struct near_entries *near = context;
    if (!slice_is(near->name, entry))
        return true;
    const bool is_first = !near->found[0] || strcmp(entry, near->found[0]) < 0;
    if (is_first)
        near->found[1] = near->found[0];
    if (is_first || !near->found[1] || strcmp(entry, near->found[1]) < 0)
        near->found[!is_first] = slice_keep(near->arena, slice_of(entry)).start;
    return true;
}

/* To a folder, empty or with its slash, appends the entry that is `name` but for its case. */
static enum search append_entry(struct input *input, struct bytes *path, struct slice name,
                                unsigned column) {
    struct near_entries near = {name, input->report->arena, {0}};
    const size_t folder_length = path->size;
    bytes_add_slice(path, name);
    struct known_file *entry = known_file(input, bytes_text(path), path->size);
    if (entry->is_missing)
        return SEARCH_MISSED;
    if (exists(input, entry->path.text))
        return SEARCH_FOUND;
    path->size = folder_length;
    const char *folder = bytes_text(path);
    host_list(folder, note_entry, &near);
    if (near.found[1]) {
        report_error(input->report, column,
                     "'%.*s' could be '%s%s' or '%s%s', which differ only in letter case",
                     SLICE_ARGS(name), folder, near.found[0], folder, near.found[1]);
        return SEARCH_AMBIGUOUS;
    }
    entry->is_missing = !near.found[0];
    if (entry->is_missing)
        return SEARCH_MISSED;
    bytes_add_slice(path, slice_of(near.found[0]));
    return SEARCH_FOUND;
}

static enum search search_folder(struct input *input, const char *folder, const char *name,
                                 unsigned column, struct bytes *path) {
    path->size = 0;
    bytes_add_slice(path, slice_of(folder));
    if (path->size && path->data[path->size - 1] != '/')
        bytes_add(path, '/');
    const size_t folder_length = path->size;
    bytes_add_slice(path, slice_of(name));
    if (is_there(input, path))
        return SEARCH_FOUND;
    path->size = folder_length;
    for (;;) {
        const size_t length = strcspn(name, "/");
        const enum search result =
            length ? append_entry(input, path, (struct slice){name, length}, column) : SEARCH_FOUND;
        if (result != SEARCH_FOUND || !name[length])
            return result;
        bytes_add(path, '/');
        name += length + 1;
    }
}

static enum search search_folders(struct input *input, const char *beside, const char *name,
                                  unsigned column, struct bytes *path) {
    if (host_is_absolute(name))
        return search_folder(input, "", name, column, path);
    const char *main = path_folder(input->sources->request->path, input->report->arena);
    const bool beside_first = input->rules.includes_beside_first;
    const char *const own[] = {beside_first ? beside : "", main, beside_first ? "" : beside};
    const struct strings *named = &input->sources->request->include_folders;
    const size_t early =
        input->rules.includes_options_first ? input->sources->request->own_folder_count : 0;
    enum search result = SEARCH_MISSED;
    for (size_t i = 0; i < early && result == SEARCH_MISSED; i++)
        result = search_folder(input, named->items[i], name, column, path);
    for (size_t i = 0; i < COUNT_OF(own) && result == SEARCH_MISSED; i++)
        if (!i || strcmp(own[i], own[i - 1]) != 0)
            result = search_folder(input, own[i], name, column, path);
    for (size_t i = early; i < named->count && result == SEARCH_MISSED; i++)
        result = search_folder(input, named->items[i], name, column, path);
    for (size_t i = 0; i < input->include_folders.count && result == SEARCH_MISSED; i++)
        result = search_folder(input, input->include_folders.items[i], name, column, path);
    return result;
}

struct near_file {
    struct suggestion suggestion;
    struct arena *arena;
};

static bool offer_entry(void *context, const char *entry) {
    struct near_file *near = context;
    /* Of two that are equally near, the folder's order must not choose. */
    struct suggestion own = {.wanted = near->suggestion.wanted};
    suggestion_offer(&own, entry);
    const struct suggestion *best = &near->suggestion;
    if (own.best && (!best->best || own.distance < best->distance ||
                     (own.distance == best->distance && strcmp(entry, best->best) < 0))) {
        own.best = arena_printf(near->arena, "%s", entry);
        near->suggestion = own;
    }
    return true;
}

static void report_missing(struct input *input, const char *beside, const char *wanted,
                           struct slice name, unsigned column) {
    const struct assembly_request *request = input->sources->request;
    struct arena arena = {0};
    struct near_file near = {{.wanted = path_last_component(wanted)}, &arena};
    const char *way = path_folder(wanted, &arena);
    const char *const own[] = {beside, path_folder(request->path, &arena), ""};
    const size_t count = input->report->diagnostics->errors < DIAGNOSTICS_SHOWN_MAX
                             ? COUNT_OF(own) + request->include_folders.count
                             : 0;
    for (size_t i = 0; i < count; i++) {
        const char *folder =
            i < COUNT_OF(own) ? own[i] : request->include_folders.items[i - COUNT_OF(own)];
        host_list(arena_printf(&arena, "%s/%s", *folder ? folder : ".", way), offer_entry, &near);
    }
    if (near.suggestion.best && near.suggestion.distance)
        report_error(input->report, column, "cannot find the file '%.*s'; did you mean '%s%s'?",
                     SLICE_ARGS(name), way, near.suggestion.best);
    else
        report_error(input->report, column, "cannot find the file '%.*s'", SLICE_ARGS(name));
    arena_free(&arena);
}

const char *source_find(struct input *input, struct slice name, unsigned column, bool required) {
    if (!name.length || name.length >= HOST_PATH_MAX || memchr(name.start, 0, name.length)) {
        report_error(input->report, column, "this is not a file name");
        return NULL;
    }
    char *wanted = arena_copy(input->report->arena, name.start, name.length);
    for (char *slash = wanted; (slash = strchr(slash, '\\'));)
        *slash = '/';
    const struct passage *passage = input->report->line->passage;
    while (input->rules.includes_beside_caller && passage && passage->macro)
        passage = passage->caller.passage;
    const char *beside = path_folder(passage ? passage->path : "", input->report->arena);
    /* No path holds a NUL, so a search cannot be taken for one. */
    struct bytes path = {0};
    bytes_append(&path, beside, strlen(beside) + 1);
    bytes_append(&path, wanted, name.length);
    struct known_file *search = known_file(input, bytes_text(&path), path.size);
    if (!search->found) {
        const enum search result = search_folders(input, beside, wanted, column, &path);
        if (result == SEARCH_FOUND)
            search->found = known_file(input, bytes_text(&path), path.size)->path.text;
        else if (result == SEARCH_MISSED && required)
            report_missing(input, beside, wanted, name, column);
        if (result != SEARCH_FOUND)
            reader_count_expansion(input, SLOW_STEP_BYTES);
    }
    bytes_free(&path);
    return search->found;
}

static struct known_file *read_once(struct input *input, const char *path, unsigned column) {
    const struct assembly_request *request = input->sources->request;
    struct sources *sources = input->sources;
    struct known_file *file = known_file(input, path, strlen(path));
    if (file->bytes.path)
        return file;
    const struct file *unsaved = provided(input, path);
    if (unsaved) {
        file->bytes = (struct file){
            file->path.text, (uint8_t *)arena_copy(sources->arena, unsaved->data, unsaved->size),
            unsaved->size};
        return file;
    }
    if (file->bytes.data)
        file->bytes.path = file->path.text;
    else if (!file_read(&file->bytes, file->path.text, sources->arena, input->report->diagnostics,
                        report_place(input->report, column)))
        return NULL;
    if (request->dependencies)
        ARRAY_PUSH(request->dependencies,
                   arena_copy(request->dependency_arena, path, strlen(path)));
    if (request->dependencies && request->measured)
        ARRAY_PUSH(request->measured,
                   (struct file){ARRAY_LAST(request->dependencies), NULL, file->bytes.size});
    sources->bytes_read += file->bytes.size;
    if (sources->bytes_read > SOURCES_SIZE_MAX) {
        report_fatal(input->report, column,
                     "this source's files are larger than the limit of %d MiB in all",
                     SOURCES_SIZE_MAX >> 20);
        return NULL;
    }
    return file;
}

const struct file *source_read(struct input *input, const char *path, unsigned column) {
    const struct known_file *file = read_once(input, path, column);
    return file ? &file->bytes : NULL;
}

bool source_include(struct input *input, const char *path, unsigned column) {
    struct known_file *file = read_once(input, path, column);
    if (!file ||
        (!file->text.path &&
         !text_file_clean(&file->bytes, &file->text, input->sources->arena,
                          input->report->diagnostics, report_place(input->report, column))))
        return false;
    struct passage *passage = ARENA_NEW(input->report->arena, struct passage);
    *passage = (struct passage){.path = file->path.text,
                                .text = (const char *)file->text.data,
                                .size = file->text.size,
                                .caller = report_place(input->report, column)};
    struct body body = {
        .text = {passage->text, passage->size}, .passage = passage, .first_line = 1};
    if (input->rules.prepare_file)
        body.text = input->rules.prepare_file(input->host, body.text);
    struct frame *frame = reader_push(input, FRAME_FILE, &body);
    /* Files that include each other twice over grow like macros do, and so share their limits. */
    if (frame && file->last_included == input->sources->pass)
        frame->is_expansion = true;
    if (frame && !frame->is_expansion)
        frame->portions = ahead_enter_text(input->sources->ahead, passage->path, body.text);
    file->last_included = input->sources->pass;
    return frame;
}
