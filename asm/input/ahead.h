/* SPDX-License-Identifier: MIT */
/* A second thread works ahead of the first: it reads the files that a source seems to include,
 * has a scout take notes on their lines, and prepares the heap. That is only for speed. The first
 * thread never waits for it, and does by itself whatever is not ready. */
#ifndef TRIAS_ASM_INPUT_AHEAD_H
#define TRIAS_ASM_INPUT_AHEAD_H

#include "asm/base/slice.h"
#include "lib/base/files.h"

/* A portion of a text is the lines that start within so many bytes. */
enum { PORTION_SIZE = 8 << 10 };

struct portion {
    void *notes;
    bool is_reached;
};

/* A text in one pass. */
struct portions {
    struct slice text;
    struct portions *next;
    /* For the first thread, as it follows the notes. */
    const char *start, *end; /* of the portion that it is in */
    void *notes;             /* of that portion; NULL for none */
    const void *next_note;
    struct portion items[];
};

/* Called by the second thread for the lines of the portion that starts at `start`. It returns a
 * block from malloc, or NULL. */
struct note_taker {
    void *(*take)(void *context, const char *start, struct slice lines);
    void *context;
};

/* `folder` is that of the main source, and is empty or ends in a slash. */
struct ahead *ahead_new(const char *folder);
/* The arena takes over the files. */
void ahead_free(struct ahead *ahead, struct arena *arena);

/* The taker's `take` is NULL for a syntax that has no scout. */
void ahead_begin_pass(struct ahead *ahead, struct note_taker taker);
/* Ends the thread, and frees all portions. */
void ahead_end_pass(struct ahead *ahead);

/* Gives a file's bytes if they are ready, and its text if it has been made one. */
bool ahead_take_file(struct ahead *ahead, struct slice path, struct file *bytes, struct file *text);
/* Tells that the first thread starts on a file's text. NULL if there will be no notes on it. */
struct portions *ahead_enter_text(struct ahead *ahead, const char *path, struct slice text);
/* Goes on to the portion of the line at `line`, and takes its notes if they are ready. */
void ahead_enter_portion(struct ahead *ahead, struct portions *portions, const char *line);

#endif
