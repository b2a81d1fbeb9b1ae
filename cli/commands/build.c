/* SPDX-License-Identifier: MIT */
/* `trias build`, `trias as` and `trias ld`: one command with either half left out. */

#include "asm/assemble.h"
#include "cli/build_options.h"
#include "cli/reports.h"
#include "driver/dependencies.h"
#include "lib/object/formats/formats.h"

enum { KEY_LISTING = 0x200, KEY_GC_SECTIONS, KEY_BASE, KEY_SYMBOLS, CHILDREN_MAX = 8 };

struct job {
    bool assembles, links;
    struct build build;
    struct setting_group syntax_settings, link_settings;
    const char *output, *format_name, *listing, *map, *symbols, *dependency_file;
    const struct format *format;
    struct strings dependency_targets;
    bool writes_dependencies, phony_dependencies;
    size_t file_count;
    uint32_t base;

    struct argp_child children[CHILDREN_MAX + 1];
    void *child_inputs[CHILDREN_MAX];
    size_t child_count;
};

/* The rest of the word, or else the next word. */
static error_t take_value(const char *option, const char *rest, const char **value,
                          struct argp_state *state) {
    if (!*rest && state->next >= state->argc)
        return usage_error(state, "%s needs a name after it", option);
    *value = *rest ? rest : state->argv[state->next++];
    return 0;
}

/* cc and ld spell these with one dash, so argp sees them as arguments of -M. */
static error_t parse_m_option(struct job *job, const char *word, struct argp_state *state) {
    if (job->links && (strcmp(word, "ap") == 0 || strncmp(word, "ap=", 3) == 0))
        return take_value("-Map", word + (word[2] ? 3 : 2), &job->map, state);
    if (*word == 'F')
        return take_value("-MF", word + 1, &job->dependency_file, state);
    if (*word == 'T') {
        ARRAY_PUSH(&job->dependency_targets, NULL);
        return take_value("-MT", word + 1, &ARRAY_LAST(&job->dependency_targets), state);
    }
    if (strcmp(word, "D") == 0 || strcmp(word, "MD") == 0)
        job->writes_dependencies = true;
    else if (strcmp(word, "P") == 0)
        job->phony_dependencies = true;
    else
        return usage_error(state, "there is no option -M%s", word);
    return 0;
}

static error_t parse_base(struct job *job, const char *text, const struct argp_state *state) {
    int64_t address = 0;
    if (!parse_number(text, &address) || address < 0 || address > UINT32_MAX)
        return usage_error(state, "--base takes an address, not '%s'", text);
    job->base = (uint32_t)address;
    job->build.base = &job->base;
    return 0;
}

static error_t choose_format(struct job *job, const struct argp_state *state) {
    const struct machine *machine = job->build.machine;
    if (!job->format_name) {
        job->format = format_of_extension(machine, job->output);
        if (!job->format)
            job->format = machine_format(machine, 0);
        return 0;
    }
    job->format = format_named(machine, job->format_name);
    if (job->format)
        return 0;
    const char *list = machine_format(machine, 0)->name;
    for (size_t i = 1; machine_format(machine, i); i++)
        list = arena_printf(&job->build.arena, "%s, %s", list, machine_format(machine, i)->name);
    return usage_error(state, "the target %s has no format '%s'; its formats are %s", machine->name,
                       job->format_name, list);
}

static const struct machine *machine_of_format(const char *name) {
    const struct machine *found = NULL;
    for (const struct machine *const *machine = machines; *machine; machine++) {
        if (!format_named(*machine, name))
            continue;
        if (found)
            return NULL;
        found = *machine;
    }
    return found;
}

static error_t check_job(struct job *job, const struct argp_state *state) {
    struct build *build = &job->build;
    if (!job->file_count)
        return usage_error(state, "no input file is named");
    if (!job->links && job->file_count > 1)
        return usage_error(state, "one object is made from one source; %zu are named",
                           job->file_count);
    if (!job->output || !*job->output)
        return usage_error(state, "no output is named; give it with -o");
    if (job->writes_dependencies && !job->dependency_file && output_is_stream(job->output))
        return usage_error(
            state, "-MD names its file after the output, and '%s' is no plain file; give -MF",
            job->output);
    if (!build->machine && job->format_name)
        build->machine = machine_of_format(job->format_name);
    error_t error = build_check(build, job->output, state);
    if (!error)
        error = build_take_syntax_options(build, &job->syntax_settings, state);
    if (!error)
        error = setting_group_check(&job->link_settings, build->machine->link_settings,
                                    build->machine, state);
    return error || !job->links ? error : choose_format(job, state);
}

static error_t parse_job_option(int key, char *argument, struct argp_state *state) {
    struct job *job = state->input;
    switch (key) {
    case 'o': job->output = output_path(argument); return 0;
    case 'f': job->format_name = argument; return 0;
    case 'M': return parse_m_option(job, argument, state);
    case KEY_BASE: return parse_base(job, argument, state);
    case KEY_SYMBOLS: job->symbols = output_path(argument); return 0;
    case KEY_LISTING: job->listing = output_path(argument); return 0;
    case KEY_GC_SECTIONS: job->build.gc_sections = true; return 0;
    default: return ARGP_ERR_UNKNOWN;
    }
}

static error_t parse_job(int key, char *argument, struct argp_state *state) {
    struct job *job = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        memcpy(state->child_inputs, job->child_inputs, job->child_count * sizeof(void *));
        return 0;
    case ARGP_KEY_ARG:
        job->file_count++;
        ARRAY_PUSH(&job->build.inputs,
                   *argument == '-' ? arena_printf(&job->build.arena, "./%s", argument) : argument);
        return 0;
    case ARGP_KEY_END: return check_job(job, state);
    default: return parse_job_option(key, argument, state);
    }
}

#define SHOWN_AS(text, help)                                                                       \
    { text, 0, NULL, OPTION_DOC | OPTION_NO_USAGE, help, 0 }

static const struct argp_option job_options[] = {
    {"output", 'o', "FILE", 0, "Write the result to FILE", 0},
    {NULL, 'M', "WORD", OPTION_HIDDEN, NULL, 0},
    SHOWN_AS("-MD", "Also write a rule for make that lists the files read"),
    SHOWN_AS("-MF FILE", "Write that rule to FILE, not to the output's name with .d"),
    SHOWN_AS("-MP", "Add an empty rule for each included file"),
    SHOWN_AS("-MT TARGET", "Make TARGET the target of that rule"),
    {0},
};

static const struct argp assembler_options = {
    .options =
        (const struct argp_option[]){
            {"listing", KEY_LISTING, "FILE", 0, "Write a listing with a symbol table", 0}, {0}},
    .parser = parse_job_option,
};

static const struct argp linker_options = {
    .options =
        (const struct argp_option[]){
            {"format", 'f', "FORMAT", 0, "One of the target's formats, or bin, hex or elf", 0},
            {"gc-sections", KEY_GC_SECTIONS, NULL, 0, "Leave out sections that nothing uses", 0},
            {"base", KEY_BASE, "ADDRESS", 0, "Where the sections that have no org start", 0},
            {"symbols", KEY_SYMBOLS, "FILE", 0, "Write the labels for an emulator's debugger", 0},
            SHOWN_AS("-Map FILE", "Write a map of regions, sections and symbols"),
            {0}},
    .parser = parse_job_option,
};

static void add_child(struct job *job, const struct argp *argp, void *input, const char *header) {
    job->children[job->child_count] =
        (struct argp_child){argp, 0, header, header ? (int)job->child_count : 0};
    job->child_inputs[job->child_count++] = input;
}

static const struct setting_description *link_settings(const struct machine *machine) {
    return machine->link_settings;
}

static void add_children(struct job *job) {
    add_child(job, &target_options, &job->build, NULL);
    if (job->assembles) {
        add_child(job, &source_options, &job->build, NULL);
        add_child(job, &assembler_options, job, NULL);
        const struct argp_child syntaxes = syntax_options(&job->syntax_settings, 0);
        add_child(job, syntaxes.argp, &job->syntax_settings, syntaxes.header);
    }
    if (job->links) {
        setting_group_add_machines(&job->link_settings, link_settings);
        add_child(job, &library_options, &job->build, NULL);
        add_child(job, &linker_options, job, NULL);
        add_child(job, &job->link_settings.argp, &job->link_settings, "");
    }
}

static void check_extension(const struct job *job) {
    const struct machine *target = job->build.machine,
                         *owner = machine_of_extension(&all_targets, job->output);
    if (!job->format_name && owner && !format_of_extension(target, job->output))
        diag_warning(job->build.diagnostics, WARNING_EXTENSION, NOWHERE,
                     "'%s' is named like a file for the target %s, but gets the format %s of the "
                     "target %s",
                     job->output, owner->name, job->format->name, target->name);
}

static bool make_program(struct job *job, struct outputs *outputs) {
    struct build *build = &job->build;
    check_extension(job);
    build->wants_debug_information = job->format->for_debugging || job->symbols;
    const struct format_request request = {job->output, &build->link_settings, outputs,
                                           build->diagnostics};
    struct image image = {0};
    const bool ok = build_image(build, job->format, &image) && job->format->write(&image, &request);
    if (ok && job->symbols)
        report_symbols(&image, job->symbols, outputs_add(outputs, job->symbols));
    image_free(&image);
    /* A run that is changing the old file must not put it back over the new one. */
    if (ok && job->format->is_medium)
        outputs_lock(outputs, job->output);
    return ok;
}

static bool add_dependencies(struct job *job, struct outputs *outputs) {
    struct build *build = &job->build;
    const char *path = job->dependency_file;
    if (!path)
        path = arena_printf(&build->arena, "%s%s.d", path_folder(job->output, &build->arena),
                            path_stem(job->output, &build->arena));
    for (size_t i = 0; i < outputs->inputs.count; i++)
        ARRAY_PUSH(&build->files_read, outputs->inputs.items[i]);
    const struct dependency_rule rule = {&job->dependency_targets, job->output, &build->files_read,
                                         &build->inputs, job->phony_dependencies};
    return dependencies_write(&rule, outputs_add(outputs, output_path(path)), build->diagnostics);
}

static bool do_job(struct job *job) {
    struct build *build = &job->build;
    struct outputs outputs = {0};
    ARRAY_APPEND(&build->link_settings, &job->link_settings.given);
    build->refuses_sources = !job->assembles;
    build->listing = job->listing ? outputs_add(&outputs, job->listing) : NULL;
    build->map = job->map ? outputs_add(&outputs, output_path(job->map)) : NULL;
    bool ok = job->links ? make_program(job, &outputs)
                         : build_object_file(build, build->inputs.items[0],
                                             outputs_add(&outputs, job->output));
    if (ok && (job->writes_dependencies || job->dependency_file))
        ok = add_dependencies(job, &outputs);
    ok = ok && !build->diagnostics->errors && build_commit(build, &outputs, build->diagnostics);
    outputs_free(&outputs);
    return ok;
}

static enum exit_status run_job(struct job job, const char *usage, const char *summary, int argc,
                                char **argv) {
    struct diagnostics diagnostics = {.stream = stderr};
    job.build.diagnostics = &diagnostics;
    add_children(&job);
    const struct argp argp = {job_options, parse_job, usage, summary, job.children, NULL, NULL};
    enum exit_status status = STATUS_DONE;
    if (command_parse(&argp, argc, argv, &job, &status) && !do_job(&job))
        status = STATUS_FAILED;
    report_json(&diagnostics.records, stderr);
    diag_free(&diagnostics);
    setting_group_free(&job.syntax_settings);
    setting_group_free(&job.link_settings);
    free(job.dependency_targets.items);
    build_free(&job.build);
    return status;
}

enum exit_status command_build(int argc, char **argv) {
    return run_job((struct job){.assembles = true, .links = true},
                   "-o OUT SOURCE|OBJECT|ARCHIVE...", "Assemble and link a program in one step.",
                   argc, argv);
}

enum exit_status command_as(int argc, char **argv) {
    return run_job((struct job){.assembles = true}, "-o OUT.o SOURCE",
                   "Assemble one source into an ELF object.", argc, argv);
}

enum exit_status command_ld(int argc, char **argv) {
    return run_job((struct job){.links = true}, "-o OUT OBJECT|ARCHIVE...",
                   "Link objects and libraries into a program.", argc, argv);
}
