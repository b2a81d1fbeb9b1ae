/* SPDX-License-Identifier: MIT */
/* TIGCC's commands: tigcc, tprbuilder for its project files, and ar-tigcc for its archives. */
#include <errno.h>

#include "cli/dropins/dropin.h"
#include "driver/c/compile.h"
#include "driver/c/project.h"
#include "lib/base/host/files.h"
#include "lib/base/host/folders.h"
#include "lib/base/host/process.h"
#include "targets/machines/ti89/formats/formats.h"

#define AR "m68k-linux-gnu-ar"

static const char help[] =
    "Usage: tigcc [OPTION...] FILE...\n"
    "       tprbuilder PROJECT.tpr\n"
    "       ar-tigcc -o ARCHIVE OBJECT...\n"
    "Build programs for the TI-89, TI-92 Plus and Voyage 200, with Trias in the place of TIGCC.\n\n"
    "  -o NAME     write NAME.89z, NAME.9xz and NAME.v2z, or those that the source is for\n"
    "  -n [FOLDER\\]NAME  the program's name on the calculator\n"
    "  -c          make an object of each source\n"
    "  -ar         make an archive\n"
    "  -mlong      make an int 32 bits\n"
    "  -D, -I, -O, -W, -f and -m options are as for gcc.\n\n"
    "See trias-tigcc(1).\n";

struct job {
    struct build build;
    struct project project;
    const char *output;
    bool makes_objects, shows_help;
    struct outputs outputs;
};

static bool take_word(struct job *job, char *const **next) {
    struct build *build = &job->build;
    const char *word = *(*next)++;
    const bool takes_value = strstr(" -o --output -n --varname -pack -I -D -include ",
                                    arena_printf(&build->arena, " %s ", word));
    const char *value = takes_value ? *(*next)++ : "";
    if (!value)
        return diag_error(build->diagnostics, NOWHERE, "%s needs a name after it", word);
    if (*word != '-') {
        ARRAY_PUSH(&build->inputs, word);
    } else if (strcmp(word, "--output") == 0 || strncmp(word, "-o", 2) == 0) {
        job->output = takes_value ? value : word + 2;
        return strcmp(word, "-outputbin") != 0 ||
               diag_error(build->diagnostics, NOWHERE, "the option %s is not supported", word);
    } else if (strcmp(word, "-n") == 0 || strcmp(word, "--varname") == 0) {
        tigcc_name_variable(build, value);
    } else if (strcmp(word, "-include") == 0) {
        ARRAY_PUSH(&build->compiler_options, word);
        ARRAY_PUSH(&build->compiler_options, value);
    } else if (strcmp(word, "-pack") == 0) {
        tigcc_decline_packing(build, NOWHERE);
    } else if (strcmp(word, "-c") == 0 || strcmp(word, "-ar") == 0) {
        *(word[1] == 'c' ? &job->makes_objects : &job->project.is_archive) = true;
    } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        job->shows_help = true;
    } else if (strcmp(word, "-q") != 0 && strcmp(word, "-v") != 0) {
        return tigcc_take_option(build, arena_printf(&build->arena, "%s%s", word, value)) ||
               diag_error(build->diagnostics, NOWHERE, "the option %s is not supported", word);
    }
    return true;
}

static bool make_objects(struct job *job) {
    struct build *build = &job->build;
    if (job->output && build->inputs.count > 1)
        return diag_error(build->diagnostics, NOWHERE, "with -c, -o takes a single source");
    bool ok = true;
    for (size_t i = 0; i < build->inputs.count; i++) {
        const char *path = build->inputs.items[i];
        const char *output =
            job->output ? job->output
                        : arena_printf(&build->arena, "%s%s.o", path_folder(path, &build->arena),
                                       path_stem(path, &build->arena));
        ok &= build_object_file(build, path, outputs_add(&job->outputs, output));
    }
    return ok;
}

/* Members are numbered, since two sources in different folders may share a name. */
static bool write_members(struct job *job, const char *folder, struct strings *words) {
    struct build *build = &job->build;
    struct outputs members = {0};
    bool ok = true;
    for (size_t i = 0; i < build->inputs.count; i++) {
        const char *path = build->inputs.items[i];
        ARRAY_PUSH(words, strcmp(path_extension(path), "o") == 0
                              ? arena_printf(&build->arena, "%s%s",
                                             host_is_absolute(path) ? "" : "./", path)
                              : arena_printf(&build->arena, "%s/%zu-%s.o", folder, i,
                                             path_stem(path, &build->arena)));
        if (strcmp(path_extension(path), "o") == 0)
            ok &= file_read(&(struct file){0}, path, &build->arena, build->diagnostics, NOWHERE);
        else
            ok &= build_object_file(build, path, outputs_add(&members, ARRAY_LAST(words)));
    }
    ok = ok && outputs_commit(&members, NULL, build->diagnostics);
    outputs_free(&members);
    return ok;
}

static bool make_archive(struct job *job, const char *stem) {
    struct build *build = &job->build;
    const char *folder = host_temporary_folder(NULL, &build->arena);
    if (!folder)
        return diag_error(build->diagnostics, NOWHERE, "cannot make a temporary folder: %s",
                          strerror(errno));
    const char *made = arena_printf(&build->arena, "%s/archive.a", folder);
    struct strings words = {0};
    c_add_words(&words, AR " qcsD", &build->arena);
    ARRAY_PUSH(&words, made);
    bool ok = write_members(job, folder, &words);
    ARRAY_PUSH(&words, NULL);
    struct file archive;
    ok = ok &&
         (host_run(words.items, NULL, NULL) == 0 ||
          diag_error(build->diagnostics, NOWHERE,
                     AR " has failed; it is in binutils-m68k-linux-gnu")) &&
         file_read(&archive, made, &build->arena, build->diagnostics, NOWHERE);
    if (ok)
        bytes_append(outputs_add(&job->outputs, arena_printf(&build->arena, "%s.a", stem)),
                     archive.data, archive.size);
    host_remove_tree(folder);
    free(words.items);
    return ok;
}

static bool make_programs(struct job *job, const char *stem) {
    static const struct format *const programs[] = {&format_89z, &format_9xz, &format_v2z},
                                      *const dlls[] = {&format_89y, &format_9xy, &format_v2y};
    struct build *build = &job->build;
    struct image image = {0};
    bool ok = build_image(build, programs[0], &image);
    const struct format *const *formats = ok && ti89_is_dll(&image) ? dlls : programs;
    const unsigned models = ok ? ti89_chosen_models(&image) : 0;
    const struct warning_choices chosen = build->diagnostics->chosen;
    for (size_t i = 0; ok && i < COUNT_OF(programs); i++) {
        const struct format_request request = {
            arena_printf(&build->arena, "%s.%s", stem, formats[i]->extension),
            &build->link_settings, &job->outputs, build->diagnostics};
        if (models && !(models & 1U << i))
            continue;
        ok = formats[i]->write(&image, &request);
        build->diagnostics->chosen.none = true; /* the next would only say the same */
    }
    build->diagnostics->chosen = chosen;
    image_free(&image);
    return ok;
}

/* The output's name, without an extension that is going to be added. */
static const char *choose_stem(struct job *job) {
    struct arena *arena = &job->build.arena;
    const char *path = job->output ? job->output : job->build.inputs.items[0];
    if (job->output &&
        !strstr(" 89z 9xz v2z 89y 9xy v2y a ", arena_printf(arena, " %s ", path_extension(path))))
        return path;
    return arena_printf(arena, "%s%s", path_folder(path, arena), path_stem(path, arena));
}

static bool do_job(struct job *job) {
    struct build *build = &job->build;
    const char *first = build->inputs.items[0], *stem = choose_stem(job);
    if (build->inputs.count == 1 && project_is_file(first)) {
        build->inputs.count = 0;
        if (!project_read(build, first, &job->project))
            return false;
        if (job->project.name && !job->project.is_archive)
            tigcc_name_variable(build, job->project.name);
    } else {
        tigcc_begin(build);
    }
    const bool ok = job->makes_objects        ? make_objects(job)
                    : job->project.is_archive ? make_archive(job, stem)
                                              : make_programs(job, stem);
    return ok && !build->diagnostics->errors &&
           build_commit(build, &job->outputs, build->diagnostics);
}

enum exit_status dropin_tigcc(int argc, char **argv) {
    (void)argc;
    struct diagnostics diagnostics = {.stream = stderr};
    struct job job = {.build = {.machine = machine_named("ti89"), .diagnostics = &diagnostics},
                      .project.is_archive = strncmp(path_last_component(argv[0]), "ar-", 3) == 0};
    /* Old programs wait for variables that are not volatile, as gcc's own default lets them. */
    ARRAY_PUSH(&job.build.compiler_options, "-O0");
    bool is_understood = true;
    for (char *const *next = argv + 1; is_understood && *next;)
        is_understood = take_word(&job, &next);
    if (is_understood && !job.shows_help && !job.build.inputs.count)
        is_understood = diag_error(&diagnostics, NOWHERE, "no input file is named");
    if (is_understood && job.shows_help)
        fputs(help, stdout);
    const enum exit_status status = !is_understood                   ? STATUS_USAGE
                                    : job.shows_help || do_job(&job) ? STATUS_DONE
                                                                     : STATUS_FAILED;
    outputs_free(&job.outputs);
    build_free(&job.build);
    return status;
}
