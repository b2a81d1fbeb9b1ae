/* SPDX-License-Identifier: MIT */
/* Each file is written beside its place and renamed only when all have been written. Interrupts
 * wait meanwhile, so one leaves neither a temporary file nor half of a set. While a set is being
 * renamed, its old files have second names, by which they come back if a rename fails. */
#include "lib/base/files.h"

#include <errno.h>

#include "lib/base/handwritten.h"
#include "lib/base/host/files.h"
#include "lib/base/host/interrupts.h"
#include "lib/base/host/process.h"
#include "lib/base/terminal.h"

struct staged_file {
    struct output *output;
    const char *destination; /* NULL for a device or a pipe, which cannot be replaced */
    const char *backup;
    bool existed, has_changed;
};

struct commit {
    struct outputs *outputs;
    const struct strings *inputs;
    struct diagnostics *diagnostics;
};

struct bytes *outputs_add(struct outputs *outputs, const char *path) {
    struct output *output = ARENA_NEW(&outputs->arena, struct output);
    output->path = arena_copy(&outputs->arena, path, strlen(path));
    ARRAY_PUSH(&outputs->files, output);
    return &output->contents;
}

struct bytes *outputs_add_source(struct outputs *outputs, const char *path) {
    struct bytes *contents = outputs_add(outputs, path);
    ARRAY_LAST(&outputs->files)->role = OUTPUT_SOURCE;
    return contents;
}

void outputs_add_report(struct outputs *outputs, const char *path,
                        void (*print)(const void *context, FILE *stream), const void *context) {
    outputs_add(outputs, path);
    ARRAY_LAST(&outputs->files)->print = print;
    ARRAY_LAST(&outputs->files)->context = context;
}

void outputs_remove(struct outputs *outputs, const char *path) {
    outputs_add(outputs, path);
    ARRAY_LAST(&outputs->files)->role = OUTPUT_REMOVED;
}

void outputs_note_input(struct outputs *outputs, const char *path) {
    ARRAY_PUSH(&outputs->inputs, arena_copy(&outputs->arena, path, strlen(path)));
}

/* A file that is yet to be made cannot be locked, but its folder can. One command never holds two
 * locks on a file, which would wait for each other. */
void outputs_lock(struct outputs *outputs, const char *path) {
    if (!host_exists(path))
        path = arena_printf(&outputs->arena, "%s.", path_folder(path, &outputs->arena));
    for (size_t i = 0; i < outputs->locks.count; i++)
        if (host_is_same(host_status(outputs->locks.items[i].path), host_status(path)))
            return;
    struct host_lock *lock = host_lock(path);
    if (lock)
        ARRAY_PUSH(&outputs->locks,
                   (struct output_lock){arena_copy(&outputs->arena, path, strlen(path)), lock});
}

static bool is_unchanged(const char *path, const struct file *original) {
    struct bytes now = {0};
    const bool is_same =
        original->data ? host_read(path, original->size, &now) && now.size == original->size &&
                             memcmp(bytes_text(&now), original->data, now.size) == 0
                       : !host_exists(path);
    bytes_free(&now);
    return is_same;
}

static const char *free_name_beside(const char *path, struct arena *arena) {
    const char *extension = path_extension(path), *name;
    unsigned number = 2;
    do
        name = arena_printf(arena, "%s%s-%u%s%s", path_folder(path, arena), path_stem(path, arena),
                            number++, *extension ? "." : "", extension);
    while (host_entry_status(name).kind != HOST_MISSING);
    return name;
}

struct bytes *outputs_update(struct outputs *outputs, const struct file *original) {
    const char *path = original->path;
    outputs_lock(outputs, path);
    const bool conflicts = !is_unchanged(path, original);
    struct bytes *contents =
        outputs_add(outputs, conflicts ? free_name_beside(path, &outputs->arena) : path);
    struct output *output = ARRAY_LAST(&outputs->files);
    output->role = OUTPUT_SAVED;
    output->in_place_of = conflicts ? arena_copy(&outputs->arena, path, strlen(path)) : NULL;
    return contents;
}

static void discard_stream(struct output *output) {
    if (output->stream && output->stream != stdout && output->stream != stderr)
        fclose(output->stream);
    if (output->temporary)
        host_remove(output->temporary);
    output->stream = NULL;
    output->temporary = NULL;
}

void outputs_free(struct outputs *outputs) {
    for (size_t i = 0; i < outputs->files.count; i++) {
        discard_stream(outputs->files.items[i]);
        bytes_free(&outputs->files.items[i]->contents);
    }
    for (size_t i = 0; i < outputs->locks.count; i++)
        host_unlock(outputs->locks.items[i].lock);
    free(outputs->files.items);
    free(outputs->inputs.items);
    free(outputs->locks.items);
    arena_free(&outputs->arena);
    *outputs = (struct outputs){0};
}

static bool is_among(struct host_status file, const struct strings *paths) {
    for (size_t i = 0; paths && i < paths->count; i++)
        if (host_is_same(file, host_status(paths->items[i])))
            return true;
    return false;
}

bool output_is_stream(const char *path) {
    const enum host_kind kind = host_status(path).kind;
    return kind != HOST_MISSING && (kind != HOST_FILE || host_standard_stream(path));
}

static bool cannot_write(const struct commit *commit, const struct output *output) {
    return diag_error(commit->diagnostics, NOWHERE, "cannot write '%s': %s", output->path,
                      strerror(errno));
}

static bool may_replace(const struct commit *commit, const struct output *output,
                        struct host_status old) {
    const char *path = output->path;
    if (is_among(old, commit->inputs) || is_among(old, &commit->outputs->inputs))
        return diag_error(commit->diagnostics, NOWHERE, "the output '%s' is also an input", path);
    if (host_standard_stream(path))
        return true;
    if (output->role != OUTPUT_SOURCE && output->role != OUTPUT_SAVED &&
        would_replace_handwritten(path, &output->contents, output->is_binary_stream))
        return diag_error(commit->diagnostics, NOWHERE,
                          "the output '%s' would replace what looks like a source; name another "
                          "output, or delete that file first",
                          path);
    /* A rename would pass over the protection that the user has given the file. */
    return output->role == OUTPUT_REMOVED || host_can_write(path) || cannot_write(commit, output);
}

static bool plan_file(const struct commit *commit, struct staged_file *file) {
    const struct output *output = file->output;
    const struct host_status old = host_status(output->path);
    file->existed = old.kind != HOST_MISSING;
    if (old.kind == HOST_FILE && !may_replace(commit, output, old))
        return false;
    if (output->role == OUTPUT_REMOVED || (file->existed && output_is_stream(output->path)))
        return true;
    file->destination = host_destination(output->path, &commit->outputs->arena);
    return file->destination || cannot_write(commit, output);
}

static bool has_own_name(const struct commit *commit, const struct staged_file *files,
                         const struct staged_file *file) {
    for (const struct staged_file *other = files; file->destination && other < file; other++)
        if (other->destination && strcmp(other->destination, file->destination) == 0)
            return diag_error(commit->diagnostics, NOWHERE, "two outputs are both named '%s'",
                              file->output->path);
    return true;
}

/* The name may be taken: by another thread, or by a process of this number in another container. */
static const char *temporary_name(struct outputs *outputs, const struct staged_file *file) {
    return arena_printf(&outputs->arena, "%s.trias-%u-%u",
                        path_folder(file->destination, &outputs->arena), host_process_number(),
                        outputs->next_number++);
}

/* A standard stream is not opened anew, which would lose its position in a file. */
static bool open_stream(struct outputs *outputs, const struct staged_file *file) {
    struct output *output = file->output;
    if (!file->destination) {
        output->stream = host_standard_stream(output->path);
        if (!output->stream)
            output->stream = host_open(output->path, "w");
        return output->stream;
    }
    const char *name;
    do
        output->stream = host_create(name = temporary_name(outputs, file), file->destination);
    while (!output->stream && errno == EEXIST);
    output->temporary = output->stream ? name : NULL;
    return output->stream;
}

FILE *outputs_add_stream(struct outputs *outputs, const char *path, const struct strings *inputs,
                         struct diagnostics *diagnostics) {
    outputs_add(outputs, path);
    const struct commit commit = {outputs, inputs, diagnostics};
    struct staged_file file = {.output = ARRAY_LAST(&outputs->files)};
    file.output->is_binary_stream = true;
    if (plan_file(&commit, &file) &&
        (open_stream(outputs, &file) || cannot_write(&commit, file.output)))
        return file.output->stream;
    outputs->files.count--;
    return NULL;
}

bool output_is_possible(const char *path, const struct strings *inputs,
                        struct diagnostics *diagnostics) {
    if (!path)
        return true;
    struct outputs outputs = {0};
    const struct commit commit = {&outputs, inputs, diagnostics};
    outputs_add(&outputs, path);
    struct staged_file file = {.output = outputs.files.items[0]};
    const bool ok =
        plan_file(&commit, &file) &&
        (!file.destination || host_can_write(path_folder(file.destination, &outputs.arena)) ||
         cannot_write(&commit, file.output));
    outputs_free(&outputs);
    return ok;
}

/* For one large write Linux takes huge pages, which a virtual machine is slow to give. */
static void write_in_pieces(const struct bytes *contents, FILE *stream) {
    enum { PIECE = 64 << 10 };
    for (size_t done = 0; done < contents->size && !ferror(stream); done += PIECE)
        fwrite(contents->data + done, 1,
               contents->size - done < PIECE ? contents->size - done : PIECE, stream);
}

/* What a build made can be made again, so only saved data waits for the disk. */
static bool write_file(const struct commit *commit, const struct staged_file *file) {
    struct output *output = file->output;
    if (!output->stream && !open_stream(commit->outputs, file))
        return cannot_write(commit, output);
    FILE *stream = output->stream;
    if (output->print)
        output->print(output->context, stream);
    write_in_pieces(&output->contents, stream);
    if (stream == stdout) {
        output->stream = NULL;
        return stream_flush(stream) != STREAM_FAILED;
    }
    const bool is_flushed =
        output->role == OUTPUT_SAVED ? host_flush_to_disk(stream) : fflush(stream) == 0;
    if (!is_flushed || ferror(stream))
        return cannot_write(commit, output);
    output->stream = NULL;
    return stream == stderr || fclose(stream) == 0 || cannot_write(commit, output);
}

/* A rename onto a file makes Linux start to write the new one to the disk, so that a crash leaves
 * one of the two. For a report that is not worth its time, so the old one goes first. */
static bool put_in_place(const struct commit *commit, struct staged_file *file, bool is_last) {
    if (file->existed && (!is_last || file->output->print)) {
        const char *name = temporary_name(commit->outputs, file);
        file->backup = host_add_name(file->destination, name) ? name : NULL;
    }
    file->has_changed = file->backup && file->output->print && host_remove(file->destination);
    if (!host_replace(file->output->temporary, file->destination))
        return cannot_write(commit, file->output);
    file->has_changed = true;
    file->output->temporary = NULL;
    return true;
}

static void tidy_up(const struct staged_file *file, bool succeeded) {
    discard_stream(file->output);
    const bool goes_back = file->has_changed && !succeeded;
    if (goes_back && !file->existed)
        host_remove(file->destination);
    if (file->backup && goes_back)
        host_replace(file->backup, file->destination);
    else if (file->backup)
        host_remove(file->backup);
}

static bool replace_files(const struct commit *commit, struct staged_file *files) {
    const struct staged_file *const end = files + commit->outputs->files.count;
    struct host_hold *hold = host_hold_interrupts();
    bool ok = true;
    for (struct staged_file *file = files; ok && file < end; file++)
        ok = !file->destination || write_file(commit, file);
    for (struct staged_file *file = files; ok && file < end; file++)
        ok = !file->destination || put_in_place(commit, file, file + 1 == end);
    for (const struct staged_file *file = files; file < end; file++)
        tidy_up(file, ok);
    for (const struct staged_file *file = files; ok && file < end; file++)
        if (file->output->role == OUTPUT_REMOVED && !host_remove(file->output->path))
            ok = diag_error(commit->diagnostics, NOWHERE, "cannot delete '%s': %s",
                            file->output->path, strerror(errno));
    host_release_interrupts(hold);
    return ok;
}

static bool report_conflicts(const struct commit *commit) {
    bool ok = true;
    for (size_t i = 0; i < commit->outputs->files.count; i++) {
        const struct output *output = commit->outputs->files.items[i];
        if (output->in_place_of)
            ok = diag_file_error(commit->diagnostics, output->in_place_of,
                                 "another command changed this file during the run, so what the "
                                 "program wrote is saved as '%s'",
                                 output->path);
    }
    return ok;
}

bool outputs_commit(struct outputs *outputs, const struct strings *inputs,
                    struct diagnostics *diagnostics) {
    /* A command whose printing has failed must leave its files too; `main` tells the cause. */
    if (stream_flush(stdout) == STREAM_FAILED && !outputs->is_irreplaceable)
        return false;
    const struct commit commit = {outputs, inputs, diagnostics};
    const size_t count = outputs->files.count;
    struct staged_file *files = arena_alloc(&outputs->arena, count * sizeof *files);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        files[i].output = outputs->files.items[i];
        ok &= plan_file(&commit, &files[i]) && has_own_name(&commit, files, &files[i]);
    }
    /* Streams go first: they may block, and their failure must leave the files as they were. */
    for (size_t i = 0; ok && i < count; i++)
        ok = files[i].destination || files[i].output->role == OUTPUT_REMOVED ||
             write_file(&commit, &files[i]);
    return ok && replace_files(&commit, files) && report_conflicts(&commit);
}
