/* SPDX-License-Identifier: MIT */
/* The command line of the Macro Assembler AS. A switch is a word or a run of letters after - or /,
 * and + takes it back. Nothing is linked: the code file holds the pieces as the source gave them.
 */

#include "asm/base/slice.h"
#include "cli/dropins/asl_files.h"
#include "cli/dropins/dropin.h"
#include "driver/toolchain.h"

enum { EXIT_HELP = 1, EXIT_ERRORS = 2, EXIT_PARAMETERS = 4 };

enum effect {
    NOTHING,
    REFUSED,
    HELP,
    LIST_TO_FILE,
    LIST_TO_SCREEN,
    LISTING_NAME,
    CODE_NAME,
    SHARE_NAME,
    SHARE,
    LOG,
    INCLUDE_FOLDERS,
    DEFINE,
    CASE,
    SETTING,
    NO_WARNINGS,
    WARNINGS_FAIL,
};

enum argument { NONE, NEEDED, OPTIONAL, OPTIONAL_NUMBER };

/* A name of one letter has its case. */
static const struct switch_rule {
    const char *name;
    enum effect effect;
    enum argument argument;
} options[] = {
    {"L", LIST_TO_FILE, NONE},
    {"l", LIST_TO_SCREEN, NONE},
    {"olist", LISTING_NAME, NEEDED},
    {"o", CODE_NAME, NEEDED},
    {"shareout", SHARE_NAME, NEEDED},
    {"c", SHARE, NONE},
    {"p", SHARE, NONE},
    {"a", SHARE, NONE},
    {"E", LOG, OPTIONAL},
    {"i", INCLUDE_FOLDERS, NEEDED},
    {"D", DEFINE, NEEDED},
    {"U", CASE, NONE},
    {"cpu", SETTING, NEEDED},
    {"relaxed", SETTING, NONE},
    {"w", NO_WARNINGS, NONE},
    {"werror", WARNINGS_FAIL, NONE},
    {"help", HELP, NONE},
    {"-help", HELP, NONE},
    {"?", HELP, NONE},
    /* These only shape AS's messages and its listing. */
    {"q", NOTHING, NONE},
    {"quiet", NOTHING, NONE},
    {"x", NOTHING, NONE},
    {"n", NOTHING, NONE},
    {"A", NOTHING, NONE},
    {"u", NOTHING, NONE},
    {"C", NOTHING, NONE},
    {"s", NOTHING, NONE},
    {"I", NOTHING, NONE},
    {"Y", NOTHING, NONE},
    {"t", NOTHING, NEEDED},
    {"r", NOTHING, OPTIONAL_NUMBER},
    {"listradix", NOTHING, NEEDED},
    {"maxerrors", NOTHING, OPTIONAL_NUMBER},
    {"maxinclevel", NOTHING, OPTIONAL_NUMBER},
    {"gnuerrors", NOTHING, NONE},
    {"supmode", NOTHING, NONE},
    {"compmode", NOTHING, NONE},
    {"warnranges", NOTHING, NONE},
    {"g", REFUSED, NONE},
    {"G", REFUSED, NONE},
    {"h", REFUSED, NONE},
    {"M", REFUSED, NONE},
    {"P", REFUSED, NONE},
    {"alias", REFUSED, NONE},
    {"noicemask", REFUSED, NONE},
    {"splitbyte", REFUSED, NONE},
};

static const char help[] =
    "Usage: asl [SWITCH...] SOURCE...\n"
    "Trias in the place of the Macro Assembler AS, for the 68000 and the Z80. See trias-asl(1).\n\n"
    "  -o FILE         Name the code file; the default is SOURCE.p\n"
    "  -L  -l          Write a listing to SOURCE.lst, or to the standard output\n"
    "  -olist FILE     Name the listing\n"
    "  -c  -p  -a      Write the shared symbols for C, Pascal or an assembler\n"
    "  -shareout FILE  Name that file\n"
    "  -E [FILE]       Write errors and warnings to a file; the default is SOURCE.log\n"
    "  -i FOLDER:...   Also look there for included files\n"
    "  -D NAME[=N],... Define symbols\n"
    "  -U              Let letter case matter\n"
    "  -cpu NAME       Start with that CPU\n"
    "  -relaxed        Start as after 'relaxed on'\n"
    "  -w  -Werror     Give no warnings, or take them for errors\n";

struct job {
    struct build build; /* what all the sources share */
    struct strings words, sources, code_names, share_names, listing_names;
    size_t next_word;
    enum effect listing;
    const char *share, *log; /* NULL for none; an empty `log` is named after the source */
    bool shows_help, is_case_sensitive;
};

static const struct switch_rule *option_named(struct slice name) {
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (slice_is(name, options[i].name) && (name.length > 1 || *name.start == *options[i].name))
            return &options[i];
    return NULL;
}

/* An absolute path also starts with a slash, but has another one or a dot in it. */
static bool is_switch(const char *word) {
    return word[0] && word[1] &&
           (*word == '-' || *word == '+' || (*word == '/' && !strpbrk(word + 1, "/.")));
}

static void add_each(struct job *job, const char *list, const char *separators,
                     struct strings *items) {
    for (const char *start = list, *at = list; *start; at++) {
        const char *closing = *at == '"' ? strchr(at + 1, '"') : NULL;
        at = closing ? closing : at;
        if (!strchr(separators, *at))
            continue;
        if (at > start)
            ARRAY_PUSH(items, arena_copy(&job->build.arena, start, (size_t)(at - start)));
        start = at + (*at != '\0');
    }
}

static void apply(struct job *job, const struct switch_rule *option, const char *value,
                  bool is_on) {
    struct build *build = &job->build;
    switch (option->effect) {
    case HELP: job->shows_help = true; break;
    case LIST_TO_FILE:
    case LIST_TO_SCREEN: job->listing = is_on ? option->effect : NOTHING; break;
    case LISTING_NAME: ARRAY_PUSH(&job->listing_names, value); break;
    case CODE_NAME: ARRAY_PUSH(&job->code_names, value); break;
    case SHARE_NAME: ARRAY_PUSH(&job->share_names, value); break;
    case SHARE: job->share = is_on ? option->name : NULL; break;
    case LOG: job->log = is_on ? value : NULL; break;
    case INCLUDE_FOLDERS: add_each(job, value, ":;", &build->include_folders); break;
    case DEFINE: add_each(job, value, ",", &build->definitions); break;
    case CASE: job->is_case_sensitive = is_on; break;
    case SETTING: ARRAY_PUSH(&build->syntax_settings, (struct setting){option->name, value}); break;
    case NO_WARNINGS: build->diagnostics->chosen.none = is_on; break;
    case WARNINGS_FAIL: build->diagnostics->chosen.are_errors = is_on; break;
    default: break;
    }
}

static bool take_option(struct job *job, const struct switch_rule *option, bool is_on) {
    const char *next = job->next_word < job->words.count ? job->words.items[job->next_word] : NULL;
    if (option->effect == REFUSED ||
        (!is_on && (option->argument == NEEDED || option->effect == SETTING)))
        return diag_error(job->build.diagnostics, NOWHERE,
                          "%c%s is not supported; asl -help lists the switches that are",
                          is_on ? '-' : '+', option->name);
    const bool has_value =
        next && !is_switch(next) && option->argument != NONE && is_on &&
        (option->argument != OPTIONAL_NUMBER || !next[strspn(next, "0123456789")]);
    if (option->argument == NEEDED && !has_value)
        return diag_error(job->build.diagnostics, NOWHERE, "-%s needs a value after it",
                          option->name);
    job->next_word += has_value;
    apply(job, option, has_value ? next : "", is_on);
    return true;
}

static bool take_switch(struct job *job, const char *word) {
    const struct switch_rule *whole = option_named(slice_of(word + 1));
    if (whole)
        return take_option(job, whole, *word != '+');
    for (const char *letter = word + 1; *letter; letter++)
        if (!option_named((struct slice){letter, 1}))
            return diag_error(job->build.diagnostics, NOWHERE,
                              "there is no switch %s; asl -help lists them", word);
    bool ok = true;
    for (const char *letter = word + 1; ok && *letter; letter++)
        ok = take_option(job, option_named((struct slice){letter, 1}), *word != '+');
    return ok;
}

static bool take_words(struct job *job, char **argv) {
    struct build *build = &job->build;
    if (!asl_gather_words("ASCMD", argv, &job->words, &build->files_read, &build->arena,
                          build->diagnostics))
        return false;
    while (job->next_word < job->words.count) {
        const char *word = job->words.items[job->next_word++];
        if (!is_switch(word))
            ARRAY_PUSH(&job->sources, asl_path_with(word, "asm", true, &build->arena));
        else if (!take_switch(job, word))
            return false;
    }
    if (job->is_case_sensitive)
        ARRAY_PUSH(&build->syntax_settings, (struct setting){"case", "sensitive"});
    if (job->share)
        ARRAY_PUSH(&build->syntax_settings, (struct setting){"share", job->share});
    return true;
}

static const char *name_for(struct job *job, size_t source, const struct strings *given,
                            const char *extension) {
    return source < given->count
               ? given->items[source]
               : asl_path_with(job->sources.items[source], extension, false, &job->build.arena);
}

static void write_share_file(const struct job *job, const struct object *object,
                             struct bytes *out) {
    const char *heading = "Symbols that the assembler shares";
    if (*job->share == 'a')
        bytes_printf(out, "; %s\n", heading);
    else
        bytes_printf(out, *job->share == 'c' ? "/* %s */\n" : "(* %s *)\n", heading);
    for (size_t i = 0; i < object->attributes.count; i++)
        if (strcmp(object->attributes.items[i].name, "shared") == 0)
            bytes_printf(out, "%s\n", object->attributes.items[i].text);
}

static bool read_old(struct job *job, const char *path, struct file *old) {
    struct diagnostics unheard = {0};
    const bool exists =
        !output_is_stream(path) && file_read(old, path, &job->build.arena, &unheard, NOWHERE);
    diag_free(&unheard);
    return exists;
}

/* Scripts take a code file for success, so an old one goes when a build fails. */
static void remove_old_code(struct job *job, const char *path, struct outputs *outputs) {
    struct file old;
    if (read_old(job, path, &old) && is_code_file(&old))
        outputs_remove(outputs, path);
}

/* Scripts take a log for a sign that something was said, so there is never an empty one. */
static void write_log(struct job *job, size_t source, const struct bytes *said,
                      struct outputs *outputs) {
    if (!job->log || *job->log == '!') {
        fwrite(said->data ? said->data : (const uint8_t *)"", 1, said->size,
               job->log && strcmp(job->log, "!1") == 0 ? stdout : stderr);
        return;
    }
    const char *path = *job->log ? job->log : name_for(job, source, &(struct strings){0}, "log");
    struct file old;
    if (said->size)
        bytes_append(outputs_add(outputs, path), said->data, said->size);
    else if (read_old(job, path, &old))
        outputs_remove(outputs, path);
}

static bool assemble_source(struct job *job, size_t source, struct bytes *said) {
    struct build *build = &job->build;
    struct diagnostics *shown = build->diagnostics, held = diag_hold(shown);
    struct outputs outputs = {0};
    struct bytes listing = {0};
    const char *code_path = name_for(job, source, &job->code_names, "p");
    build->diagnostics = &held;
    build->listing = job->listing ? &listing : NULL;
    struct object *object = build_object(build, job->sources.items[source], true);
    build->diagnostics = shown;
    const bool is_built = object && !held.errors;
    if (is_built) {
        code_file_write(object, outputs_add(&outputs, code_path));
        if (job->share)
            write_share_file(
                job, object,
                outputs_add_source(&outputs, name_for(job, source, &job->share_names,
                                                      *job->share == 'c' ? "h" : "inc")));
        if (job->listing)
            outputs_add_report(&outputs,
                               job->listing == LIST_TO_SCREEN
                                   ? output_path("-")
                                   : name_for(job, source, &job->listing_names, "lst"),
                               listing_print, &build->listed);
    } else {
        remove_old_code(job, code_path, &outputs);
    }
    /* One log that is named takes what all the sources have to say. */
    said->size = job->log && *job->log && *job->log != '!' ? said->size : 0;
    bytes_append(said, held.held.data, held.held.size);
    write_log(job, source, said, &outputs);
    const bool ok = build_commit(build, &outputs, shown) && is_built;
    listing_free(&build->listed);
    build->listing = NULL;
    object_free(object);
    outputs_free(&outputs);
    diag_free(&held);
    return ok;
}

static int run(struct job *job, char **argv) {
    if (!take_words(job, argv))
        return EXIT_PARAMETERS;
    if (job->shows_help || !job->sources.count) {
        fputs(help, stdout);
        return job->shows_help ? STATUS_DONE : EXIT_HELP;
    }
    struct bytes said = {0};
    bool ok = true;
    for (size_t i = 0; i < job->sources.count; i++)
        ok &= assemble_source(job, i, &said);
    bytes_free(&said);
    return ok ? STATUS_DONE : EXIT_ERRORS;
}

enum exit_status dropin_asl(int argc, char **argv) {
    (void)argc;
    struct diagnostics diagnostics = {.stream = stderr};
    /* The one machine that has both CPUs. */
    struct job job = {.build = {.machine = machine_named("genesis"),
                                .syntax = "asl",
                                .diagnostics = &diagnostics}};
    const int status = run(&job, argv);
    struct strings *const lists[] = {&job.words, &job.sources, &job.code_names, &job.share_names,
                                     &job.listing_names};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]->items);
    build_free(&job.build);
    return (enum exit_status)status;
}
