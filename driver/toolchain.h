/* SPDX-License-Identifier: MIT */
/* From named files to a program, for every command that builds and for the editor servers. */
#ifndef TRIAS_DRIVER_TOOLCHAIN_H
#define TRIAS_DRIVER_TOOLCHAIN_H

#include "asm/assemble.h"
#include "targets/registry.h"

/* One program's inputs and options. All zeros is an empty one. Strings belong to the caller. */
struct build {
    const struct machine *machine; /* NULL until -t or an input tells */
    struct strings inputs;         /* sources, objects, archives and "-lNAME", in order */
    struct strings library_folders, include_folders, definitions;
    struct strings compiler_options; /* for gcc, a word each */
    const char *syntax;
    const char *script; /* -T, or NULL */
    struct settings syntax_settings, link_settings;
    bool no_optimisation, gc_sections;
    bool wants_debug_information;
    bool refuses_sources;
    bool suggests_syntax;        /* the command has --syntax, so a failure may name a better one */
    bool has_tigcc_extensions;   /* .s is in the syntax gnu, and .asm in a68k */
    bool makes_object;           /* for a later link, in which it may have any place */
    const uint32_t *base;        /* --base, or NULL */
    struct bytes *listing, *map; /* NULL for none */
    struct listing listed;       /* gathered for `listing` */
    /* Another tool's form of listing; NULL for our own. */
    void (*write_listing)(const struct listing *listing, struct bytes *out);
    const struct file *inline_source; /* the text of the input that is this very `path` */
    ARRAY(struct object *) assembled; /* of the first inputs, if the caller has them already */
    struct diagnostics *diagnostics;

    struct strings files_read; /* filled while building */
    struct files measured;     /* those of them whose sizes are known, in the same order */
    struct strings bundled_folders;
    struct arena arena;
};

/* Sets `machine` from the inputs' contents, or from `output` (may be NULL), if -t has not. False if
 * nothing tells, which is a wrong command line; nothing has been reported. */
bool build_choose_machine(struct build *build, const char *output);
/* NULL if all inputs can be read; else errno says why. */
const char *build_first_unreadable(const struct build *build);

/* The folders of the machine's includes and libraries. */
const struct strings *build_bundled_folders(struct build *build);

/* Assembles one source. NULL after errors. */
struct object *build_object(struct build *build, const char *path, bool starts_program);
/* Makes an ELF object of a source in assembly or C. */
bool build_object_file(struct build *build, const char *path, struct bytes *out);
/* Reports a file that `build_image` would not take for a source. */
bool build_expect_source(const struct build *build, const char *path);

/* Assembles and links for a format, or for the simulator if that is NULL. The caller frees the
 * image. */
bool build_image(struct build *build, const struct format *format, struct image *image);

bool build_is_library(const struct build *build, const char *input);
/* For the simulator: reads the input if it is one finished program, and else builds the inputs.
 * Such a program passes over libraries, which may be meant for another. */
bool build_or_load(struct build *build, struct image *image);

/* Whether some format of the machine would take a program that was built for the simulator. If
 * none would, it reports what the first says. */
bool build_is_writable(const struct build *build, const struct image *image);

/* Commits the outputs, which may not replace a file that the build has read. */
bool build_commit(const struct build *build, struct outputs *outputs,
                  struct diagnostics *diagnostics);

/* Frees every list in it, the settings too. */
void build_free(struct build *build);

#endif
