/* SPDX-License-Identifier: MIT */
/* The command line of vasm for the 68000 in Motorola's syntax. */
#include "cli/dropins/asm68k_files.h"
#include "cli/dropins/dropin.h"
#include "driver/dependencies.h"
#include "driver/toolchain.h"
#include "lib/object/formats/formats.h"

static const char help[] =
    "Usage: vasmm68k_mot -FFORMAT [OPTION...] SOURCE\n"
    "Trias in the place of vasm. See trias-vasm(1).\n\n"
    "  -Fbin -Fsrec -Felf  Write a plain binary, S-records or an object\n"
    "  -o FILE             Write that file, and not a.out\n"
    "  -L FILE             Write a listing\n"
    "  -DNAME[=VALUE]      Define a symbol\n"
    "  -IFOLDER            Also look there for included files\n"
    "  -no-opt             Make no optimisations\n"
    "  -depend=make        Print a rule for make, or write it to -depfile FILE\n"
    "  -spaces -devpac -esc -nocase -align -localu -guess-ext -opt-OPTION -w -wfail\n"
    "                      As in vasm\n";

struct job {
    struct build build;
    const char *format, *output, *listing, *dependency_file;
    bool lists_dependencies, shows_help, fails_on_warnings, has_escapes;
};

/* An entry that ends in = or * also stands for all that starts so. */
static bool is_among(const char *option, const char *list) {
    for (; *list; list += strspn(list, " ")) {
        const size_t length = strcspn(list, " *");
        const bool is_start = list[length] == '*' || list[length - 1] == '=';
        if (strncmp(option, list, length) == 0 && (is_start || !option[length]))
            return true;
        list += strcspn(list, " ");
    }
    return false;
}

static bool take_switch(struct job *job, const char *word) {
    /* These change only what vasm says, or choose what Trias does anyway. */
    static const char without_effect[] =
        "-m68000 -m68008 -no-fpu -quiet -nosym -x -maxerrors= -maxmacrecurs= -maxpasses= -nowarn= "
        "-nomsg= -chklabels -warncomm -warnabs16 -showopt -showcrit -dwarf* -linedebug "
        "-keepempty -s37 -Lall -Llo -Lnf -Lni -Lns -Lbpl= -Lfmt= -warnabs32 -warnunaligned "
        "-rangewarnings -no-msrcdebug -ldots -allmp -regsymredef "
        /* These allow optimisations that are never made. */
        "-opt-allbra -opt-brajmp -opt-clr -opt-div -opt-fconst -opt-jbra -opt-lsl -opt-movem "
        "-opt-mul -opt-nmoveq -opt-pea -opt-size -opt-speed -opt-st";
    static const struct {
        const char *option;
        struct setting setting;
    } settings[] = {{"-spaces", {"spaces", ""}},
                    {"-devpac", {"devpac", ""}},
                    {"-nocase", {"case", "blind"}},
                    {"-align", {"align-data", ""}},
                    {"-localu", {"underscore-locals", ""}},
                    {"-guess-ext", {"any-size", ""}}};
    struct build *build = &job->build;
    if (is_among(word, "-esc -noesc -devpac"))
        job->has_escapes = strcmp(word, "-esc") == 0;
    if (is_among(word, "-esc -noesc") || is_among(word, without_effect))
        return true;
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (strcmp(word, settings[i].option) == 0) {
            ARRAY_PUSH(&build->syntax_settings, settings[i].setting);
            return true;
        }
    if (strcmp(word, "-no-opt") == 0)
        build->no_optimisation = true;
    else if (strcmp(word, "-w") == 0)
        build->diagnostics->chosen.none = true;
    else if (strcmp(word, "-wfail") == 0)
        job->fails_on_warnings = true;
    else if (is_among(word, "-h -help --help"))
        job->shows_help = true;
    else if (is_among(word, "-depend=make -dependall=make"))
        job->lists_dependencies = true;
    else if (is_among(word, "-opt-*"))
        ARRAY_PUSH(&build->syntax_settings, (struct setting){"opt", word + strlen("-opt-")});
    else
        return diag_error(build->diagnostics, NOWHERE,
                          "%s is not supported; -help lists the options that are", word);
    return true;
}

static const char *unix_path(struct job *job, const char *written) {
    char *path = arena_printf(&job->build.arena, "%s", written);
    for (size_t i = 0; path[i]; i++)
        path[i] = path[i] == '\\' ? '/' : path[i];
    return path;
}

static bool take_word(struct job *job, char *const **next) {
    struct build *build = &job->build;
    const char *word = *(*next)++;
    if (*word != '-') {
        ARRAY_PUSH(&build->inputs, unix_path(job, word));
        return true;
    }
    if (!is_among(word, "-o -L -depfile -D* -I* -F*"))
        return take_switch(job, word);
    const char *value = word[2] && word[1] != 'd' ? word + 2 : *(*next)++;
    if (!value)
        return diag_error(build->diagnostics, NOWHERE, "%s needs a value after it", word);
    switch (word[1]) {
    case 'o': job->output = unix_path(job, value); break;
    case 'L': job->listing = unix_path(job, value); break;
    case 'd': job->dependency_file = unix_path(job, value); break;
    case 'D': ARRAY_PUSH(&build->definitions, value); break;
    case 'I': ARRAY_PUSH(&build->include_folders, unix_path(job, value)); break;
    default: job->format = value; break;
    }
    return true;
}

static bool take_words(struct job *job, char *const *next) {
    while (*next)
        if (!take_word(job, &next))
            return false;
    if (job->shows_help)
        return true;
    if (job->has_escapes)
        ARRAY_PUSH(&job->build.syntax_settings, (struct setting){"escapes", ""});
    if (job->build.inputs.count != 1)
        return diag_error(job->build.diagnostics, NOWHERE, "name one source");
    return (job->format && is_among(job->format, "bin srec elf")) ||
           diag_error(job->build.diagnostics, NOWHERE, "choose -Fbin, -Fsrec or -Felf");
}

static bool add_dependencies(const struct job *job, struct outputs *outputs) {
    const struct build *build = &job->build;
    const struct dependency_rule rule = {&(struct strings){0}, job->output, &build->files_read,
                                         &build->inputs, false};
    const char *path = output_path(job->dependency_file ? job->dependency_file : "-");
    return dependencies_write(&rule, outputs_add(outputs, path), build->diagnostics);
}

static bool assemble_job(struct job *job) {
    struct build *build = &job->build;
    const char *source = build->inputs.items[0];
    struct outputs outputs = {0};
    struct image image = {0};
    if (job->listing)
        build->listing = outputs_add(&outputs, job->listing);
    struct bytes *out = outputs_add(&outputs, job->output);
    const bool makes_object = strcmp(job->format, "elf") == 0;
    bool ok = makes_object
                  ? build_object_file(build, source, out)
                  : build_expect_source(build, source) && build_image(build, &format_bin, &image);
    if (ok && !makes_object)
        asm68k_write_program(&image, *job->format == 'b' ? ASM68K_BINARY : ASM68K_S_RECORDS, out);
    /* Printed dependencies take the place of all other output. */
    if (job->lists_dependencies && !job->dependency_file)
        outputs_free(&outputs);
    ok = ok && (!job->lists_dependencies || add_dependencies(job, &outputs)) &&
         !build->diagnostics->errors && !(job->fails_on_warnings && build->diagnostics->warnings) &&
         build_commit(build, &outputs, build->diagnostics);
    outputs_free(&outputs);
    image_free(&image);
    return ok;
}

enum exit_status dropin_vasm(int argc, char **argv) {
    (void)argc;
    struct diagnostics diagnostics = {.stream = stderr};
    struct job job = {
        {.machine = machine_named("68000"), .syntax = "vasm", .diagnostics = &diagnostics},
        .output = "a.out"};
    const bool is_understood = take_words(&job, argv + 1);
    const bool is_built = is_understood && !job.shows_help && assemble_job(&job);
    return dropin_end(&job.build, is_understood, job.shows_help ? help : NULL, is_built);
}
