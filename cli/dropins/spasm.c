/* SPDX-License-Identifier: MIT */
/* The command line of spasm: spasm [OPTION...] SOURCE [OUTPUT], with options anywhere. */
#include <getopt.h>

#include "cli/build_options.h"
#include "cli/dropins/dropin.h"
#include "cli/dropins/spasm_files.h"
#include "driver/warnings.h"
#include "lib/object/formats/formats.h"
#include "lib/target/cpu.h"

struct job {
    struct build build;
    struct machine machine;
    struct file line; /* of -V */
    const char *source, *output;
    bool keeps_case, omits_output, lists, lists_labels, counts_cycles, counts_sizes, shows_help;
};

static const char help[] =
    "Usage: spasm [OPTION...] SOURCE [OUTPUT]\n"
    "Trias in the place of spasm. See trias-spasm(1).\n\n"
    "  -A             Letter case matters in names\n"
    "  -C             Print the size of the code and its least and most cycles\n"
    "  -D NAME[=TEXT] Define NAME, by default as 1\n"
    "  -H             Print this help\n"
    "  -I FOLDERS     Also look there for included files; ',' or ';' separates several\n"
    "  -L             Write the labels to a .lab file beside the output\n"
    "  -N             Use no colours, as always\n"
    "  -O             Write no output\n"
    "  -S             Print the number of labels and the sizes of code and data\n"
    "  -T             Write a listing to a .lst file beside the output\n"
    "  -V LINE        Assemble LINE in place of a source\n"
    "  -W WARNING     Turn a warning on or off, as for trias build\n";

static void take_folders(struct build *build, const char *list) {
    char *rest = arena_printf(&build->arena, "%s", list);
    for (char *slash = rest; (slash = strchr(slash, '\\'));)
        *slash = '/';
    for (const char *folder; (folder = strsep(&rest, ",;"));)
        if (*folder)
            ARRAY_PUSH(&build->include_folders, folder);
}

static bool take_file(struct job *job, const char *path) {
    const char **file = job->source ? &job->output : &job->source;
    if (*file)
        return diag_error(job->build.diagnostics, NOWHERE,
                          "'%s' is one file more than a source and an output", path);
    *file = path;
    return true;
}

static bool take_option(struct job *job, int letter) {
    struct diagnostics *diagnostics = job->build.diagnostics;
    switch (letter) {
    case 1: return take_file(job, optarg);
    case 'A': job->keeps_case = true; break;
    case 'C': job->counts_cycles = true; break;
    case 'D': ARRAY_PUSH(&job->build.definitions, optarg); break;
    case 'E': return diag_error(diagnostics, NOWHERE, "-E is not supported: Trias has no eZ80");
    case 'H':
    case 'h': job->shows_help = true; break;
    case 'I': take_folders(&job->build, optarg); break;
    case 'L': job->lists_labels = true; break;
    case 'N': break;
    case 'O': job->omits_output = true; break;
    case 'S': job->counts_sizes = true; break;
    case 'T': job->lists = true; break;
    case 'V':
        job->line = (struct file){"-V", (const uint8_t *)optarg, strlen(optarg)};
        job->build.inline_source = &job->line;
        job->output = job->output ? job->output : job->source;
        job->source = job->line.path;
        break;
    case 'W':
        return warning_choose_known(diagnostics, optarg, &(struct suggestion){0}) ||
               diag_error(diagnostics, NOWHERE, "there is no warning '%s'", optarg);
    case ':': return diag_error(diagnostics, NOWHERE, "-%c needs a value after it", optopt);
    default:
        return diag_error(diagnostics, NOWHERE,
                          "-%c is not supported; spasm -H lists the options that are",
                          optopt ? optopt : '-');
    }
    return true;
}

static const char *with_extension(struct job *job, const char *path, const char *extension) {
    struct arena *arena = &job->build.arena;
    return arena_printf(arena, "%s%s.%s", path_folder(path, arena), path_stem(path, arena),
                        extension);
}

static bool take_words(struct job *job, int argc, char **argv) {
    static const struct option long_options[] = {{"help", no_argument, NULL, 'H'}, {0}};
    for (int letter;
         (letter = getopt_long(argc, argv, "-:ACD:EHhI:LNOSTV:W:", long_options, NULL)) != -1;)
        if (!take_option(job, letter))
            return false;
    for (int i = optind; i < argc; i++)
        if (!take_file(job, argv[i]))
            return false;
    job->shows_help |= argc == 1;
    if (job->shows_help)
        return true;
    if (!job->source)
        return diag_error(job->build.diagnostics, NOWHERE,
                          "no source is named; spasm -H shows how");
    if (!job->output)
        job->output = with_extension(job, job->line.path ? "-v" : job->source, "bin");
    return spasm_writer_for(job->output) ||
           diag_file_error(job->build.diagnostics, job->output,
                           "this calculator's files are not supported; write a .bin file and wrap "
                           "it with another tool");
}

static void print_counts(const struct job *job, const struct image *image, size_t size) {
    const struct object *object = image->objects.items[0];
    size_t code = 0, least = 0, most = 0;
    for (size_t i = 0; i < object->sections.count; i++) {
        const struct section *section = object->sections.items[i];
        for (struct line_walk walk = lines_walk(&section->lines); lines_next(&walk);) {
            const struct line_record *line = &walk.line;
            struct instruction instruction;
            if (!line->is_instruction)
                continue;
            image->machine->cpu->disassemble(section->contents.data + line->offset, line->size, 0,
                                             NULL, &instruction);
            code += line->size;
            least += instruction.cycles_least;
            most += instruction.cycles_most;
        }
    }
    if (job->counts_cycles)
        printf("Size: %zu\nMin. execution time: %zu\nMax. execution time: %zu\n", code, least,
               most);
    if (job->counts_sizes)
        printf("Number of labels: %zu\nCode size: %zu\nData size: %zu\nTotal size: %zu\n",
               image->symbols.count, code, size > code ? size - code : 0, size);
}

/* The calculator whose bundled includes serve. Ion's sources name it by a define. */
static const struct machine *calculator_of(const struct job *job) {
    bool is_plain = strcasecmp(path_extension(job->output), "83p") == 0;
    for (size_t i = 0; i < job->build.definitions.count; i++)
        is_plain |= strcasecmp(job->build.definitions.items[i], "TI83") == 0;
    return machine_named(is_plain ? "ti83" : "ti83plus");
}

static bool assemble_job(struct job *job) {
    job->machine.runtime_folders = calculator_of(job)->runtime_folders;
    job->machine.predefined = calculator_of(job)->predefined;
    struct build *build = &job->build;
    struct outputs outputs = {0};
    struct image image = {0};
    struct spasm_output output = {.path = job->output, .diagnostics = build->diagnostics};
    ARRAY_PUSH(&build->inputs, job->source);
    if (job->keeps_case)
        ARRAY_PUSH(&build->syntax_settings, (struct setting){"case", "sensitive"});
    build->wants_debug_information = job->lists_labels || job->counts_cycles || job->counts_sizes;
    if (job->lists)
        build->listing = outputs_add(&outputs, with_extension(job, job->output, "lst"));
    bool ok = build_image(build, &format_bin, &image);
    if (ok) {
        image_flatten(&image, BANK_NONE, &output.program);
        print_counts(job, &image, output.program.size);
    }
    if (ok && job->lists_labels)
        spasm_write_labels(&image, job->keeps_case,
                           outputs_add(&outputs, with_extension(job, job->output, "lab")));
    if (ok && !job->omits_output) {
        output.out = outputs_add(&outputs, job->output);
        ok = spasm_writer_for(job->output)(&output);
    }
    ok = ok && !build->diagnostics->errors && build_commit(build, &outputs, build->diagnostics);
    bytes_free(&output.program);
    image_free(&image);
    outputs_free(&outputs);
    return ok;
}

enum exit_status dropin_spasm(int argc, char **argv) {
    struct diagnostics diagnostics = {.stream = stderr};
    struct job job = {
        .build = {.machine = &job.machine, .syntax = "spasm", .diagnostics = &diagnostics},
        .machine = dropin_unbounded_z80()};
    const bool is_understood = take_words(&job, argc, argv);
    const bool is_built = is_understood && !job.shows_help && assemble_job(&job);
    return dropin_end(&job.build, is_understood, job.shows_help ? help : NULL, is_built);
}
