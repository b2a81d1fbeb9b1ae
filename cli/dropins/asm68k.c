/* SPDX-License-Identifier: MIT */
/* The command line of SN Systems' assembler: asm68k /SWITCH... SOURCE,OUTPUT,SYMBOLS,LISTING.
 * Build lines come from DOS, so the list of files may be spread over several words. */

#include "asm/base/slice.h"
#include "cli/build_options.h"
#include "cli/dropins/asm68k_files.h"
#include "cli/dropins/dropin.h"
#include "lib/base/host/folders.h"
#include "lib/object/formats/formats.h"

enum { SOURCE, OUTPUT, SYMBOLS, LISTING, FILE_COUNT };

struct job {
    struct build build;
    struct bytes file_list;
    const char *files[FILE_COUNT]; /* NULL where none is named */
    enum asm68k_format format;
    bool lists_equates, shows_help;
};

static const char help[] =
    "Usage: asm68k [/SWITCH...] SOURCE[,OUTPUT[,SYMBOLS[,LISTING]]]\n"
    "Trias in the place of SN Systems' asm68k. See trias-asm68k(1).\n\n"
    "  /p           Write a plain binary, not a CPE file\n"
    "  /ps          Write Motorola S-records\n"
    "  /e NAME=N;.. Define symbols; with no value, as 0\n"
    "  /j FOLDER    Also look there for included files\n"
    "  /o OPTION,.. Set options as the opt directive does\n"
    "  /w           Put equates in the symbol file too\n"
    "  /c /m        Always so: the listing has skipped lines and expanded macros\n"
    "  /d /k        Always so: the program is not run, and ifeq and its like work\n"
    "  /dmax N      Passed over: ds and dcb may be as large as the output\n"
    "  /i /q        Always so: progress is shown only by messages\n";

static bool refuse(struct job *job, const char *format, ...) PRINTF_LIKE(2);

static bool refuse(struct job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diag_verror(job->build.diagnostics, NOWHERE, format, arguments);
    va_end(arguments);
    return false;
}

static char *unix_path(struct job *job, struct slice written) {
    char *path = arena_copy(&job->build.arena, written.start, written.length);
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

static void take_definitions(struct job *job, const char *list) {
    char *rest = arena_printf(&job->build.arena, "%s", list);
    for (const char *item; (item = strsep(&rest, ";"));) {
        const char *equals = strchr(item, '=');
        const char *zero = equals ? "0" : "=0";
        if (*item)
            ARRAY_PUSH(&job->build.definitions, arena_printf(&job->build.arena, "%s%s", item,
                                                             equals && equals[1] ? "" : zero));
    }
}

/* The common Windows build of asm68k wants a star after the folder. */
static void take_include_folder(struct job *job, const char *written) {
    ARRAY_PUSH(&job->build.include_folders,
               unix_path(job, (struct slice){written, strcspn(written, "*")}));
}

static bool take_switch_with_value(struct job *job, char letter, const char *value) {
    if (!value)
        return refuse(job, "/%c needs a value after it", letter);
    if (letter == 'e')
        take_definitions(job, value);
    else if (letter == 'j')
        take_include_folder(job, value);
    else
        ARRAY_PUSH(&job->build.syntax_settings, (struct setting){"opt", value});
    return true;
}

/* Advances `words` past a value that it takes. */
static bool take_switch(struct job *job, char ***words) {
    const char *word = **words;
    const struct slice name = slice_of(word + 1);
    const char letter = (char)(word[1] | 0x20);
    if (strchr("ejo", letter))
        return take_switch_with_value(job, letter, word[2] ? word + 2 : *++*words);
    if (slice_is(name, "dmax"))
        return *++*words || refuse(job, "%s needs a number after it", word);
    if (slice_is(name, "sdb"))
        return refuse(job, "%s is not supported: Trias does not write COFF files; use /p", word);
    if (slice_is(name, "p") || slice_is(name, "ps"))
        job->format = word[2] ? ASM68K_S_RECORDS : ASM68K_BINARY;
    else if (slice_is(name, "w"))
        job->lists_equates = true;
    else if (slice_is(name, "?") || slice_is(name, "-help"))
        job->shows_help = true;
    else if (slice_is(name, "l"))
        return refuse(job,
                      "%s is not supported: Trias does not write psylink's objects; "
                      "use trias as and trias ld",
                      word);
    else if (name.length != 1 || !strchr("cdikmq", letter))
        return refuse(job, "%s is not supported; asm68k /? lists the switches that are", word);
    return true;
}

/* An absolute path also starts with a slash, but has another one, a dot or a comma in it. */
static bool is_switch(const char *word) {
    if ((*word != '/' && *word != '-') || !word[1])
        return false;
    const bool has_options = (word[1] | 0x20) == 'o' && strchr("+-.", word[strlen(word) - 1]);
    return *word == '-' || !strpbrk(word + 1, has_options ? "/" : "/.,");
}

/* The one file that has this name but for letter case, or else the name as it is. */
static const char *find_source(struct job *job, const char *path) {
    struct bytes pattern = {0};
    for (const char *at = path; *at; at++) {
        if (is_letter(*at))
            bytes_printf(&pattern, "[%c%c]", *at, *at ^ 0x20);
        else
            bytes_printf(&pattern, *at == '/' || *at == '.' ? "%c" : "\\%c", *at);
    }
    struct strings found = {0};
    host_glob(bytes_text(&pattern), &found, &job->build.arena);
    const char *other = NULL;
    bool is_exact = !found.count;
    for (size_t i = 0; i < found.count; i++)
        is_exact |= strcmp(found.items[i], path) == 0;
    if (!is_exact && found.count == 1)
        other = found.items[0];
    else if (!is_exact)
        refuse(job, "'%s' could be '%s' or '%s', which differ only in letter case", path,
               found.items[0], found.items[1]);
    free(found.items);
    bytes_free(&pattern);
    return is_exact ? path : other;
}

/* SNASM68K's lines give the outputs one name, and leave their extensions to it. */
static void add_extensions(struct job *job) {
    const char *const extensions[][FILE_COUNT] = {
        {NULL, job->format == ASM68K_CPE ? "cpe" : "bin", "sym", "lst"},
        {NULL, job->format == ASM68K_CPE ? "CPE" : "BIN", "SYM", "LST"}};
    const char *output = job->files[OUTPUT];
    if (!output || *path_extension(output))
        return;
    const bool is_upper = !strpbrk(path_last_component(output), "abcdefghijklmnopqrstuvwxyz");
    for (size_t i = SYMBOLS; i < FILE_COUNT; i++) {
        if (!job->files[i] || strcmp(job->files[i], output) != 0)
            continue;
        job->files[i] = arena_printf(&job->build.arena, "%s.%s", output, extensions[is_upper][i]);
        job->files[OUTPUT] =
            arena_printf(&job->build.arena, "%s.%s", output, extensions[is_upper][OUTPUT]);
    }
}

static bool take_files(struct job *job) {
    char *rest = arena_printf(&job->build.arena, "%s", bytes_text(&job->file_list));
    for (size_t i = 0; rest; i++) {
        const struct slice name = slice_trim(slice_of(strsep(&rest, ",")));
        if (name.length && i >= FILE_COUNT)
            return refuse(job,
                          "there are more files than a source, an output, symbols and a listing");
        if (name.length)
            job->files[i] = unix_path(job, name);
    }
    add_extensions(job);
    return job->files[SOURCE] || refuse(job, "no source is named; asm68k /? shows how");
}

static bool take_words(struct job *job, char **words) {
    for (; *words; words++) {
        if (!is_switch(*words))
            bytes_printf(&job->file_list, " %s", *words);
        else if (!take_switch(job, &words))
            return false;
    }
    return job->shows_help || take_files(job);
}

static bool assemble_job(struct job *job) {
    struct build *build = &job->build;
    const char *source = find_source(job, job->files[SOURCE]);
    if (!source)
        return false;
    struct outputs outputs = {0};
    struct image image = {0};
    ARRAY_PUSH(&build->inputs, source);
    ARRAY_PUSH(&build->syntax_settings, (struct setting){"group-files", ""});
    build->wants_debug_information = job->files[SYMBOLS];
    if (job->files[LISTING])
        build->listing = outputs_add(&outputs, job->files[LISTING]);
    bool ok = build_image(build, &format_bin, &image);
    if (ok && job->files[OUTPUT]) {
        asm68k_write_program(&image, job->format, outputs_add(&outputs, job->files[OUTPUT]));
        asm68k_write_group_files(&image, &outputs);
    }
    if (ok && job->files[SYMBOLS])
        asm68k_write_symbols(&image, job->lists_equates,
                             outputs_add(&outputs, job->files[SYMBOLS]));
    ok = ok && !build->diagnostics->errors && build_commit(build, &outputs, build->diagnostics);
    image_free(&image);
    outputs_free(&outputs);
    return ok;
}

enum exit_status dropin_asm68k(int argc, char **argv) {
    (void)argc;
    struct diagnostics diagnostics = {.stream = stderr};
    struct job job = {.build = {.machine = machine_named("68000"),
                                .syntax = "asm68k",
                                .diagnostics = &diagnostics}};
    const bool is_understood = take_words(&job, argv + 1);
    const bool is_built = is_understood && !job.shows_help && assemble_job(&job);
    bytes_free(&job.file_list);
    return dropin_end(&job.build, is_understood, job.shows_help ? help : NULL, is_built);
}
