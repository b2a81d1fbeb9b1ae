/* SPDX-License-Identifier: MIT */
/* Reading files whole, and writing a set of files whole or not at all. */
#ifndef TRIAS_LIB_BASE_FILES_H
#define TRIAS_LIB_BASE_FILES_H

#include "lib/base/diagnostics.h"

enum { FILE_SIZE_MAX = 64 << 20 };

/* A file's contents. A NUL follows them, outside `size`. */
struct file {
    const char *path;
    const uint8_t *data;
    size_t size;
};

struct files {
    struct file *items;
    size_t count, capacity;
};

/* Reads into the arena. A failure is reported at `at`, which may be NOWHERE. */
bool file_read(struct file *file, const char *path, struct arena *arena,
               struct diagnostics *diagnostics, struct location at);

/* What follows the last dot of the last component, or "". */
const char *path_extension(const char *path);
/* The host layer defines this one, since it knows what parts a path. */
const char *path_last_component(const char *path);
/* Up to and including the last slash, or "". */
const char *path_folder(const char *path, struct arena *arena);
/* The last component without its extension. */
const char *path_stem(const char *path, struct arena *arena);

enum output_role {
    OUTPUT_MADE,
    OUTPUT_SOURCE,  /* see outputs_add_source */
    OUTPUT_SAVED,   /* see outputs_update */
    OUTPUT_REMOVED, /* the file is to be deleted, once the others are in place */
};

struct output {
    const char *path;
    struct bytes contents;
    enum output_role role;
    const char *in_place_of; /* the file that it would have updated, had another not changed it */
    FILE *stream;            /* while it is being written */
    const char *temporary;   /* the stream's file */
    bool is_binary_stream;
    void (*print)(const void *context, FILE *stream); /* see outputs_add_report */
    const void *context;
};

struct output_lock {
    const char *path;
    struct host_lock *lock;
};

/* The files that one command will write. All zeros is an empty set. */
struct outputs {
    ARRAY(struct output *) files;
    struct strings inputs; /* those that outputs_note_input was given */
    ARRAY(struct output_lock) locks;
    bool is_irreplaceable; /* so they are written even if the command's printing has failed */
    unsigned next_number;  /* for temporary names */
    struct arena arena;
};

/* Adds an empty file for the caller to fill. The pointer stays valid. */
struct bytes *outputs_add(struct outputs *outputs, const char *path);
/* Likewise, for a source that each build generates anew, which may so replace a source. */
struct bytes *outputs_add_source(struct outputs *outputs, const char *path);
/* Likewise, for the new state of a disk or save file, which `original` holds as it was read; its
 * `data` is NULL if there was none. If another command has changed the file since, the new state
 * gets a name of its own, and the commit reports that as an error. */
struct bytes *outputs_update(struct outputs *outputs, const struct file *original);
/* Adds a binary file that is too large to hold, and is written as it comes. It too takes its place
 * only at the commit, which closes the stream. NULL after an error. */
FILE *outputs_add_stream(struct outputs *outputs, const char *path, const struct strings *inputs,
                         struct diagnostics *diagnostics);
/* Adds a long text for people to read, which `print` writes during the commit, so that it is never
 * held as a whole. */
void outputs_add_report(struct outputs *outputs, const char *path,
                        void (*print)(const void *context, FILE *stream), const void *context);
/* Adds a file that is to be deleted. */
void outputs_remove(struct outputs *outputs, const char *path);
/* Adds a file that was read on the way, and so must not be replaced. */
void outputs_note_input(struct outputs *outputs, const char *path);
/* Waits until no other command is changing a file, and keeps them out until outputs_free. */
void outputs_lock(struct outputs *outputs, const char *path);
/* Whether a path is a device, a pipe or a standard stream, which is written and not replaced. */
bool output_is_stream(const char *path);
/* Whether a commit could write a file, asked before the work for it is done. `path` may be NULL. */
bool output_is_possible(const char *path, const struct strings *inputs,
                        struct diagnostics *diagnostics);
/* Writes all or none. Refuses to replace a source, a noted input, or one of `inputs`, which may be
 * NULL. */
bool outputs_commit(struct outputs *outputs, const struct strings *inputs,
                    struct diagnostics *diagnostics);
void outputs_free(struct outputs *outputs);

#endif
