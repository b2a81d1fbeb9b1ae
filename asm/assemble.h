/* SPDX-License-Identifier: MIT */
/* The assembler: one source in, one object out. */
#ifndef TRIAS_ASM_ASSEMBLE_H
#define TRIAS_ASM_ASSEMBLE_H

#include "asm/analysis.h"
#include "lib/target/machine.h"

/* Files that are not on the disk, or not as they are there: an editor's unsaved buffers. */
struct file_provider {
    /* NULL leaves the path to the disk. The contents are copied. */
    const struct file *(*find)(const void *context, const char *path);
    const void *context;
};

struct assembly_request {
    const char *path;
    struct file_provider provider; /* all zeros for the disk alone */
    const struct machine *machine;
    const char *syntax;              /* NULL for the machine's default */
    struct strings include_folders;  /* -I, then the bundled ones */
    size_t own_folder_count;         /* those of -I */
    struct strings definitions;      /* NAME or NAME=VALUE */
    const struct settings *settings; /* a syntax's own options; may be NULL */
    bool no_optimisation;
    /* Another unit comes before this one, so it may not assume that it starts the program. */
    bool follows_another;
    bool may_follow_another; /* it becomes an object, so only a need may assume that, no
                                optimisation */
    bool wants_lines;
    struct listing *listing; /* NULL for none */
    FILE *printed;           /* takes what the source prints; NULL for the standard output */
    bool prints_nothing;
    bool *was_cut_short; /* set if an error, such as a limit, ends it early; may be NULL */
    /* Gains the path of each file read, allocated in `dependency_arena`. May be NULL. */
    struct strings *dependencies;
    struct arena *dependency_arena;
    struct files *measured; /* gains the same paths, with sizes but no data; may be NULL */
    struct diagnostics *diagnostics;
};

/* NULL after errors have been reported. */
struct object *assemble(const struct assembly_request *request);

/* Assembles for an editor, and prints nothing. The request's `listing` is not used. */
void assemble_for_analysis(const struct assembly_request *request, struct analysis *analysis);
void analysis_free(struct analysis *analysis);

/* The objects must still be there. Once they are linked, addresses and bytes are the final ones. */
void listing_write(const struct listing *listing, struct bytes *out);
/* The same to a stream, as the `print` of outputs_add_report. */
void listing_print(const void *listing, FILE *stream);
void listing_free(struct listing *listing);

/* For an editor, or a command that writes a listing in another tool's columns. A line of a macro
 * comes after its call, with the text that substitution gave it. */
struct listed_line {
    const struct passage *passage;
    const char *text;
    const uint8_t *bytes; /* `size` of them; NULL if the line gives none, or only reserves them */
    uint32_t length, number, size;
    uint32_t value;        /* the line's address, or an equate's value */
    uint16_t cycles;       /* the most that an instruction takes */
    uint16_t comment_size; /* in an analysis: the bytes at the line's end that are no code */
    const struct cpu *cpu; /* of an instruction; else NULL */
    bool is_expansion, is_equate;
};

struct listed_lines {
    struct listed_line *items;
    size_t count, capacity;
};

void listing_list_lines(const struct listing *listing, struct listed_lines *lines);

/* The syntaxes, counted from 0; NULL after the last. */
const char *syntax_name(size_t index);
/* Those of a syntax that exists, beside the shared ones. The list ends with NULL, or is NULL. */
const struct warning *const *syntax_warnings(const char *name);
/* Whether a syntax of that name exists and is one for the CPU. */
bool syntax_serves(const char *name, const struct cpu *cpu);
/* The options of all syntaxes; ends with a NULL name. */
extern const struct setting_description syntax_settings[];

#endif
