/* SPDX-License-Identifier: MIT */
/* The input: a stack of files, macro calls and loops, and the conditions that skip parts of them.
 * A body is a slice of the text that it stands in, so nothing is copied to repeat or expand it. */
#ifndef TRIAS_ASM_INPUT_READER_H
#define TRIAS_ASM_INPUT_READER_H

#include "asm/base/reporter.h"
#include "lib/base/fuzzing.h"

/* The input only hands it on to the functions that it is given. */
struct assembler;

enum {
    NESTING_MAX = 1000,
    EXPANDED_LINES_MAX = WORK_LIMIT(8000000),
    EXPANDED_BYTES_MAX = WORK_LIMIT(256 << 20),
    ARENA_SIZE_MAX = 160 << 20, /* for the names, places and expressions of one source */
};
/* What a step as slow as hundreds of lines counts as, so that a loop of them ends soon. */
enum { SLOW_STEP_BYTES = 32 << 10 };

struct input_rules {
    char substitution_mark;           /* a file that holds it has its lines substituted */
    bool block_end_closes_conditions; /* that are still open in a macro or a loop */
    bool includes_beside_first;       /* else the current folder and the main source's come first */
    bool includes_beside_caller;      /* in a macro; else beside the macro's definition */
    bool includes_options_first;      /* the folders of -I come before all those */
    /* Gives the text to read in place of a file's, with the same lines. May be NULL. */
    struct slice (*prepare_file)(struct assembler *as, struct slice text);
};

/* Whole lines, each with its newline. */
struct body {
    struct slice text;
    const struct passage *passage;
    uint32_t first_line;
    struct slice closing; /* the raw line that ended it */
};

struct macro {
    const char *name;
    struct body body;
    const struct slice *parameters;
    size_t parameter_count;
    bool takes_label;   /* the caller's label is an argument, and is not defined */
    const void *detail; /* the dialect's own */
};

/* The slices point into the calling line, which stays until the call ends. */
struct macro_call {
    const struct macro *macro;
    struct slices arguments;
    struct slice label, suffix, operands;
    struct slices locals; /* names that the dialect makes unique to this call */
    size_t shifted;
    uint32_t serial; /* counts all calls, from 1 */
};

enum frame_kind { FRAME_FILE, FRAME_MACRO, FRAME_LOOP };

struct frame {
    const char *cursor, *end;
    struct slice rest;  /* statements still to come from the current line */
    uint32_t last_line; /* the last one taken, which may be past the current statement's */
    bool substitutes;   /* its lines may hold parameters */
    bool is_expansion;  /* its lines count towards the limits */
    struct source_line line;
    struct frame *parent;
    enum frame_kind kind;
    struct body body;
    struct portions *portions; /* of a file that the second thread takes notes on; else NULL */
    struct bytes substituted;
    size_t listing_entry;
    size_t condition_depth;  /* on entry */
    struct macro_call *call; /* whose parameters apply, or NULL; a loop has its parent's */
    struct macro_call own_call;
    /* In a loop over items, the name that stands for one of `own_call.arguments` in each round. */
    struct slice variable;

    /* Asked at the end of a loop's body, with `iteration` already raised: true runs it again. */
    bool (*again)(struct assembler *as, struct frame *frame);
    /* Told when the frame ends, to restore a scope or the like. May be NULL. */
    void (*leave)(struct assembler *as, struct frame *frame);
    uint32_t iteration, count;
    struct slice detail; /* for `again` and `leave`; the opening line stays valid */
};

struct condition {
    struct location at;
    bool active, decided, has_else;
};

struct input {
    struct reporter *report;
    struct assembler *host;
    struct input_rules rules;
    struct sources *sources;
    struct strings include_folders; /* that the source names; they come after -I */
    /* Told of each line that is taken; it returns the line's entry in the listing. May be NULL. */
    size_t (*note_line)(struct assembler *as, const struct frame *frame, struct slice text);
    size_t last_noted;

    struct frame *frame, *spare_frames;
    struct frame *line_frame;  /* the one that the current line came from */
    struct frame *plain_frame; /* the same, or NULL once a frame has ended */
    unsigned depth;
    uint32_t macro_calls;
    uint64_t line_count, expanded_lines, expanded_bytes;
    bool expands; /* the source has text macros, so the dialect's `expand` is called */

    ARRAY(struct condition) conditions;
    bool skipping;
};

/* Starts on a text. NULL after a fatal error, when nesting is too deep. */
struct frame *reader_push(struct input *input, enum frame_kind kind, const struct body *body);
/* Runs a body while `again` says so; the first time without asking. */
struct frame *loop_begin(struct input *input, const struct body *body,
                         bool (*again)(struct assembler *as, struct frame *frame));
/* The `again` of a loop of `frame->count` rounds. */
bool loop_has_rounds_left(struct assembler *as, struct frame *frame);

bool reader_refuse_expansion(struct input *input);

/* Counts one more expansion of that size towards the limits. False after a fatal error. */
static inline bool reader_count_expansion(struct input *input, size_t bytes) {
    input->expanded_bytes += bytes;
    return (++input->expanded_lines <= EXPANDED_LINES_MAX &&
            input->expanded_bytes <= EXPANDED_BYTES_MAX &&
            input->report->arena->total + input->report->other_memory <= ARENA_SIZE_MAX) ||
           reader_refuse_expansion(input);
}

struct slice reader_next_in_general(struct input *input);

static inline void reader_move_on(struct input *input, struct frame *frame, struct slice line) {
    frame->cursor += line.length + 1;
    frame->line.text = line;
    frame->line.number = ++frame->last_line;
    frame->line.shown = frame->line.passage;
    if (input->note_line)
        frame->listing_entry = input->note_line(input->host, frame, line);
}

/* For one who knows the next line of a file: makes it the current one. False if it is not to be
 * read. */
static inline bool reader_take(struct input *input, struct slice line) {
    struct frame *frame = input->frame;
    if (input->report->stopped)
        return false;
    input->line_frame = input->plain_frame = frame;
    input->report->line = &frame->line;
    input->line_count++;
    reader_move_on(input, frame, line);
    return true;
}

/* The next statement's text, which has a NULL start at the end of the source. It is raw if it
 * starts the current line. Most lines just follow another of their frame. */
static inline struct slice reader_next(struct input *input) {
    struct frame *frame = input->frame;
    if (frame != input->plain_frame || !frame || frame->cursor == frame->end || frame->rest.start ||
        input->report->stopped)
        return reader_next_in_general(input);
    const struct slice line = slice_between(
        frame->cursor, memchr(frame->cursor, '\n', (size_t)(frame->end - frame->cursor)));
    if (line.length > LINE_LENGTH_MAX)
        return reader_next_in_general(input);
    reader_move_on(input, frame, line);
    if (frame->is_expansion && !reader_count_expansion(input, line.length))
        return (struct slice){0};
    return line;
}

/* Puts a text in place of the current line from `statement` on; messages then quote that and count
 * columns in it. Returns the text in its new place, or an empty one after a fatal error. */
struct slice reader_replace(struct input *input, struct slice statement, struct slice text);
/* Passes over lines of a macro unread. They count towards the limits all the same. */
static inline void reader_pass_lines(struct input *input, uint32_t count, size_t size) {
    input->frame->cursor += size;
    input->frame->last_line += count;
    input->line_count += count;
    input->expanded_lines += count;
    input->expanded_bytes += size - count;
}

/* Takes the next raw line of the current frame, as for a continuation. False at its end. */
bool reader_take_line(struct input *input, struct slice *line);
/* Leaves the innermost frame of one of the kinds (a set of 1 << kind), with its open conditions.
 * False if there is none. */
bool reader_leave(struct input *input, unsigned kinds);
/* Ends all frames. */
void reader_close(struct input *input);

/* Conditional assembly, for directives with DIRECTIVE_CONDITIONAL. While skipping, the operands
 * must not be looked at: test `skipping` before `open`, and `condition_is_undecided` before
 * `branch`. `directive` is the name in the line. */
void condition_open(struct input *input, bool holds);
bool condition_is_undecided(const struct input *input);
/* False inside a condition that lies wholly in skipped text. */
bool condition_is_looked_at(const struct input *input);
void condition_branch(struct input *input, struct slice directive, bool holds);
void condition_last_branch(struct input *input, struct slice directive);
void condition_close(struct input *input, struct slice directive);

#endif
