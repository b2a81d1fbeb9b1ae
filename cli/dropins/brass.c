/* SPDX-License-Identifier: MIT */
/* The command line of Brass: brass SOURCE [OUTPUT [EXPORTS]], with options anywhere. The source,
 * and not the output's name, says what kind of file is written. */
#include <ctype.h>
#include <strings.h>

#include "asm/dialects/brass/output.h"
#include "cli/build_options.h"
#include "cli/dropins/dropin.h"
#include "lib/object/formats/formats.h"
#include "lib/object/formats/hex.h"
#include "targets/machines/ti83/formats/application.h"
#include "targets/machines/ti83/formats/formats.h"

enum { SOURCE, OUTPUT, EXPORTS, FILE_COUNT };

struct job {
    struct build build;
    struct machine machine;
    const char *files[FILE_COUNT], *listing;
    bool shows_help;
    const struct object *object;
    struct bytes program;
    uint32_t start; /* where the program is stored */
};

static const char help[] = "Usage: brass SOURCE [OUTPUT [EXPORTS]] [OPTION...]\n"
                           "Trias in the place of Brass. See trias-brass(1).\n\n"
                           "  -s       Letter case matters in names\n"
                           "  -l FILE  Write a listing, as text\n"
                           "The options -d, -e, -o, -p and -x are accepted, and have no effect.\n";

static bool take_words(struct job *job, int argc, char **argv) {
    struct diagnostics *diagnostics = job->build.diagnostics;
    size_t count = 0;
    job->shows_help = argc == 1;
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        const int letter = *word == '-' && strlen(word) == 2 ? tolower((unsigned char)word[1]) : 0;
        if (letter == 'h' || strcmp(word, "--help") == 0)
            job->shows_help = true;
        else if (letter == 's')
            ARRAY_PUSH(&job->build.syntax_settings, (struct setting){"case", "sensitive"});
        else if (letter == 'l' && i + 1 == argc)
            return diag_error(diagnostics, NOWHERE, "-l needs a file after it");
        else if (letter == 'l')
            job->listing = argv[++i];
        else if (*word != '-' && count == FILE_COUNT)
            return diag_error(diagnostics, NOWHERE, "'%s' is one file too many", word);
        else if (*word != '-')
            job->files[count++] = word;
        else if (!letter || !strchr("deopx", letter))
            return diag_error(diagnostics, NOWHERE,
                              "%s is not supported; brass -h lists the options that are", word);
    }
    return job->shows_help || count ||
           diag_error(diagnostics, NOWHERE, "no source is named; brass -h shows how");
}

/* The source's last word on a matter, or NULL. */
static const struct attribute *last_attribute(const struct job *job, const char *name) {
    for (size_t i = job->object->attributes.count; i-- > 0;)
        if (strcmp(job->object->attributes.items[i].name, name) == 0)
            return &job->object->attributes.items[i];
    return NULL;
}

/* A flag for each byte of the program. The caller frees it. */
static struct bytes flags_of(const struct job *job, bool flag) {
    struct bytes flags = {0};
    bytes_fill(&flags, flag, job->program.size + 1);
    return flags;
}

static void flag_from(const struct job *job, struct bytes *flags, int64_t from, int64_t to,
                      bool flag) {
    for (int64_t at = from > job->start ? from - job->start : 0;
         at < to - job->start && at < (int64_t)flags->size; at++)
        flags->data[at] = flag;
}

static bool write_raw(const struct job *job, struct bytes *out) {
    struct bytes is_digits = flags_of(job, false);
    for (size_t i = 0; i < job->object->attributes.count; i++) {
        const struct attribute *change = &job->object->attributes.items[i];
        if (strcmp(change->name, BRASS_DIGITS) == 0)
            flag_from(job, &is_digits, change->values[0].offset, UINT32_MAX,
                      change->values[1].offset);
    }
    for (size_t i = 0; i < job->program.size; i++)
        if (is_digits.data[i])
            bytes_add_hex(out, job->program.data + i, 1);
        else
            bytes_add(out, job->program.data[i]);
    bytes_free(&is_digits);
    return true;
}

static bool write_variable(const struct job *job, const struct ti83_model *model,
                           struct bytes *out) {
    enum { DATA_MAX = UINT16_MAX - 17 };
    const struct attribute *name = last_attribute(job, BRASS_NAME),
                           *type = last_attribute(job, BRASS_TYPE);
    struct arena arena = {0};
    struct bytes data = {0};
    bytes_fill(&data, 0, 2);
    write_raw(job, &data);
    store_le(data.data, 2, (uint32_t)data.size - 2);
    struct ti83_variable variable = {
        .type = (uint8_t)(type ? type->values[0].offset : TYPE_PROTECTED_PROGRAM),
        .archived = last_attribute(job, BRASS_ARCHIVED),
        .data = data.data,
        .size = (uint16_t)data.size};
    const char *text = name ? name->text : path_stem(job->files[SOURCE], &arena);
    for (size_t i = 0; i < TI83_NAME_MAX && text[i]; i++)
        variable.name[i] = (char)(name ? text[i] : toupper((unsigned char)text[i]));
    const bool fits = data.size <= DATA_MAX;
    if (fits)
        ti83_write_container(model, &variable, 1, out);
    else
        diag_file_error(job->build.diagnostics, job->files[OUTPUT],
                        "%zu bytes are more than the %d that this kind of file holds", data.size,
                        DATA_MAX);
    arena_free(&arena);
    bytes_free(&data);
    return fits;
}

static bool write_ti83(const struct job *job, struct bytes *out) {
    return write_variable(job, &ti83_model, out);
}

static bool write_ti83plus(const struct job *job, struct bytes *out) {
    return write_variable(job, &ti83plus_model, out);
}

/* The bytes from one offset to another, which run at `address`. */
static void write_records(const struct job *job, const struct bytes *is_written, size_t from,
                          size_t to, uint32_t address, struct bytes *out) {
    enum { RECORD_SIZE = 32 };
    for (size_t at = from; at < to;) {
        uint32_t size = 0;
        while (size < RECORD_SIZE && at + size < to && is_written->data[at + size])
            size++;
        if (size)
            hex_add_record(out, RECORD_DATA, address + (uint32_t)(at - from),
                           job->program.data + at, size, "\r\n");
        at += size ? size : 1;
    }
}

/* Gaps are left out, and each of several pages starts with its number. */
static bool write_hex(const struct job *job, struct bytes *out) {
    struct bytes is_written = flags_of(job, true);
    ARRAY(struct attribute) pages = {0};
    for (size_t i = 0; i < job->object->sections.count; i++) {
        const struct section *section = job->object->sections.items[i];
        if (strcmp(section->name, BRASS_GAP) == 0)
            flag_from(job, &is_written, section->address, section->address + section->size, false);
    }
    for (size_t i = 0; i < job->object->attributes.count; i++)
        if (strcmp(job->object->attributes.items[i].name, BRASS_PAGE) == 0)
            ARRAY_PUSH(&pages, job->object->attributes.items[i]);
    for (size_t i = 0; i < pages.count; i++) {
        const struct value *page = pages.items[i].values;
        const uint8_t number[] = {0, (uint8_t)(page[0].offset >> 16)};
        if (pages.count > 1)
            hex_add_record(out, RECORD_SEGMENT, 0, number, sizeof number, "\r\n");
        write_records(job, &is_written, (size_t)(page[1].offset - job->start),
                      i + 1 < pages.count
                          ? (size_t)(pages.items[i + 1].values[1].offset - job->start)
                          : job->program.size,
                      (uint16_t)page[0].offset, out);
    }
    if (!pages.count)
        write_records(job, &is_written, 0, job->program.size, job->start, out);
    hex_add_record(out, RECORD_END, 0, NULL, 0, "\r\n");
    free(pages.items);
    bytes_free(&is_written);
    return true;
}

static void write_label(const struct attribute *label, struct bytes *out) {
    const size_t length = strnlen(label->text, UINT8_MAX);
    bytes_add(out, (uint8_t)length);
    bytes_append(out, label->text, length);
    bytes_add_le(out, 2, (uint16_t)label->values[0].offset);
    bytes_add_le(out, 2, (uint16_t)label->values[1].offset);
}

static void write_exports(struct job *job, struct outputs *outputs) {
    enum { ASSEMBLY, FULL, BINARY, SYMBOLS, PATCH };
    static const char *const modes[][2] = {{"assembly", "inc"},
                                           {"fullassembly", "inc"},
                                           {"labelfile", "lbl"},
                                           {"no$gmb", "sym"},
                                           {"emukonpatch", "pat"}};
    const struct attribute *named = last_attribute(job, BRASS_EXPORT_MODE);
    size_t mode = ASSEMBLY;
    for (size_t i = 0; named && i < COUNT_OF(modes); i++)
        mode = strcmp(modes[i][0], named->text) == 0 ? i : mode;
    struct bytes *out = (mode <= FULL ? outputs_add_source : outputs_add)(
        outputs, job->files[EXPORTS] ? job->files[EXPORTS]
                                     : arena_printf(&job->build.arena, "%s.%s", job->files[OUTPUT],
                                                    modes[mode][1]));
    for (size_t i = 0; i < job->object->attributes.count; i++) {
        const struct attribute *label = &job->object->attributes.items[i];
        const unsigned value = (uint16_t)label->values[0].offset,
                       page = (uint16_t)label->values[1].offset;
        if (strcmp(label->name, BRASS_EXPORT) != 0)
            continue;
        switch (mode) {
        case ASSEMBLY: bytes_printf(out, "%s\t.equ\t$%04X\n", label->text, value); break;
        case FULL: bytes_printf(out, "%s\t.equ\t$%04X,%u\n", label->text, value, page); break;
        case SYMBOLS: bytes_printf(out, "%04X:%04X %s\n", page, value, label->text); break;
        case PATCH: bytes_printf(out, "Label $%04X, \"%s\"\n", value, label->text); break;
        default: write_label(label, out);
        }
    }
}

static bool write_files(struct job *job, struct outputs *outputs) {
    static const struct {
        const char *name, *extension;
        bool (*write)(const struct job *job, struct bytes *out);
    } modes[] = {{"raw", "bin", write_raw},
                 {"ti83", "83p", write_ti83},
                 {"ti8x", "8xp", write_ti83plus},
                 {"intel", "hex", write_hex},
                 {"ti8xapp", "hex", write_hex}};
    struct arena *arena = &job->build.arena;
    const struct attribute *named = last_attribute(job, BRASS_MODE);
    size_t mode = 0;
    for (size_t i = 0; named && i < COUNT_OF(modes); i++)
        mode = strcmp(modes[i].name, named->text) == 0 ? i : mode;
    if (!job->files[OUTPUT])
        job->files[OUTPUT] = arena_printf(arena, "%s.%s", path_stem(job->files[SOURCE], arena),
                                          modes[mode].extension);
    if (last_attribute(job, BRASS_EXPORT))
        write_exports(job, outputs);
    const char *path = job->files[OUTPUT];
    const bool is_application = strcmp(modes[mode].name, "ti8xapp") == 0;
    if (!(is_application && strcasecmp(path_extension(path), "8xk") == 0) &&
        !modes[mode].write(job, outputs_add(outputs, path)))
        return false;
    if (!is_application)
        return true;
    path = arena_printf(arena, "%s%s.8xk", path_folder(path, arena), path_stem(path, arena));
    return application_write(&job->program, path, outputs_add(outputs, path),
                             job->build.diagnostics);
}

static bool assemble_job(struct job *job) {
    struct build *build = &job->build;
    struct outputs outputs = {0};
    struct image image = {0};
    ARRAY_PUSH(&build->inputs, job->files[SOURCE]);
    ARRAY_PUSH(&build->syntax_settings, (struct setting){BRASS_WRITES_FILE, ""});
    if (job->listing)
        build->listing = outputs_add(&outputs, job->listing);
    bool ok =
        build_expect_source(build, job->files[SOURCE]) && build_image(build, &format_bin, &image);
    if (ok) {
        job->object = image.objects.items[0];
        job->start = image_flatten(&image, BANK_NONE, &job->program);
        ok = write_files(job, &outputs) && !build->diagnostics->errors &&
             build_commit(build, &outputs, build->diagnostics);
    }
    bytes_free(&job->program);
    image_free(&image);
    outputs_free(&outputs);
    return ok;
}

enum exit_status dropin_brass(int argc, char **argv) {
    struct diagnostics diagnostics = {.stream = stderr};
    struct job job = {
        .build = {.machine = &job.machine, .syntax = "brass", .diagnostics = &diagnostics},
        .machine = dropin_unbounded_z80()};
    const bool is_understood = take_words(&job, argc, argv);
    const bool is_built = is_understood && !job.shows_help && assemble_job(&job);
    return dropin_end(&job.build, is_understood, job.shows_help ? help : NULL, is_built);
}
