/* SPDX-License-Identifier: MIT */
/* Finding and reading the files that a source names, as DOS and Windows saved them too. */
#ifndef TRIAS_ASM_INPUT_SOURCES_H
#define TRIAS_ASM_INPUT_SOURCES_H

#include "asm/assemble.h"
#include "asm/input/reader.h"
#include "lib/base/names.h"

/* The files of an assembly, each read once for all its passes. */
struct sources {
    const struct assembly_request *request;
    struct arena *arena;
    struct ahead *ahead;
    struct names files; /* by path */
    size_t bytes_read;
    unsigned pass;
};

/* Searches the dialect's folders, taking backslashes and another letter case. Returns NULL if there
 * is no such file, which is reported only if `required`. */
const char *source_find(struct input *input, struct slice name, unsigned column, bool required);

/* A file's bytes as they are. NULL after an error. */
const struct file *source_read(struct input *input, const char *path, unsigned column);

/* Continues with a file's lines. */
bool source_include(struct input *input, const char *path, unsigned column);

#endif
