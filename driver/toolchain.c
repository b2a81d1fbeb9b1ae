/* SPDX-License-Identifier: MIT */
#include "driver/toolchain.h"

#include <strings.h>

#include "asm/assemble.h"
#include "driver/bundled.h"
#include "driver/c/compile.h"
#include "driver/c/project.h"
#include "driver/guesses.h"
#include "lib/base/host/files.h"
#include "lib/object/elf/elf.h"
#include "lib/object/formats/formats.h"
#include "link/link.h"

static bool is_library_option(const char *input) {
    return input[0] == '-' && input[1] == 'l';
}

static bool is_inline(const struct build *build, const char *input) {
    return build->inline_source && input == build->inline_source->path;
}

/* The assembler reads its own files, so a pipe or a large text is not read here as well. */
static bool is_surely_source(const char *path) {
    enum { LARGE = 256 << 10 };
    const struct host_status status = host_status(path);
    if (status.kind != HOST_FILE)
        return true;
    if (status.size < LARGE)
        return false;
    char head[1024] = {0};
    const size_t count = host_read_start(path, head, sizeof head - 1);
    const bool is_text = count == strlen(head);
    return is_text && head[0] != ':' && head[0] != '!';
}

/* A file that cannot be read counts as a source, and the assembler says why. */
static struct identity identify(const struct build *build, const char *path, struct file *file,
                                struct arena *arena) {
    struct diagnostics unheard = {0};
    struct identity identity = {0};
    if (is_library_option(path))
        identity.kind = FILE_ARCHIVE;
    else if (!is_inline(build, path) && !is_surely_source(path) &&
             file_read(file, path, arena, &unheard, NOWHERE))
        identity = file_identify(&all_targets, file, build->machine);
    diag_free(&unheard);
    return identity;
}

bool build_choose_machine(struct build *build, const char *output) {
    const struct machine *bare = NULL;
    bool has_elf = false;
    for (size_t i = 0; !build->machine && i < build->inputs.count; i++) {
        struct arena arena = {0};
        struct file file;
        const struct identity identity = identify(build, build->inputs.items[i], &file, &arena);
        const struct machine *machine = identity.machine;
        has_elf |= identity.is_elf;
        if (machine && machine != machine_bare(&all_targets, machine->cpu))
            build->machine = machine;
        else if (!bare)
            bare = machine;
        arena_free(&arena);
    }
    if (!build->machine && output)
        build->machine = machine_of_extension(&all_targets, output);
    for (size_t i = 0; !build->machine && i < build->inputs.count; i++)
        build->machine = project_is_file(build->inputs.items[i])
                             ? machine_named("ti89")
                             : c_guess_machine(build->inputs.items[i]);
    for (size_t i = 0; !build->machine && i < build->inputs.count; i++)
        build->machine = guess_machine(build->inputs.items[i]);
    if (!build->machine)
        build->machine = bare;
    /* An ELF file that tells none is damaged or foreign, as its reader says under any target. */
    if (!build->machine && has_elf)
        build->machine = machines[0];
    return build->machine;
}

const char *build_first_unreadable(const struct build *build) {
    for (size_t i = 0; i < build->inputs.count; i++) {
        const char *path = build->inputs.items[i];
        if (!is_library_option(path) && !is_inline(build, path) && !host_can_read(path))
            return path;
    }
    return NULL;
}

const struct strings *build_bundled_folders(struct build *build) {
    if (!build->bundled_folders.count)
        bundled_runtime(build->machine, &build->bundled_folders, &build->arena);
    return &build->bundled_folders;
}

/* The user's own folders, then the bundled ones. The caller frees `items`. */
static struct strings search_path(struct build *build, const struct strings *own) {
    const struct strings *bundled = build_bundled_folders(build);
    struct strings folders = {0};
    for (size_t i = 0; i < own->count; i++)
        ARRAY_PUSH(&folders, own->items[i]);
    for (size_t i = 0; i < bundled->count; i++)
        ARRAY_PUSH(&folders, bundled->items[i]);
    return folders;
}

static const char *find_library(struct build *build, const char *name) {
    struct strings folders = search_path(build, &build->library_folders);
    const char *found = NULL;
    for (size_t i = 0; !found && i < folders.count; i++) {
        const char *path = arena_printf(&build->arena, "%s/lib%s.a", folders.items[i], name);
        if (host_exists(path))
            found = path;
    }
    free(folders.items);
    return found;
}

static const struct file *find_inline_source(const void *context, const char *path) {
    const struct file *source = context;
    return source && strcmp(source->path, path) == 0 ? source : NULL;
}

static const char *syntax_of(const struct build *build, const char *path) {
    if (!build->has_tigcc_extensions)
        return build->syntax;
    return strcasecmp(path_extension(path), "s") == 0 ? "gnu" : "a68k";
}

struct object *build_object(struct build *build, const char *path, bool starts_program) {
    const char *syntax = syntax_of(build, path);
    const bool wants_cpp =
        syntax && strcmp(syntax, "gnu") == 0 && strcmp(path_extension(path), "S") == 0;
    struct file preprocessed;
    if (wants_cpp && !c_preprocess_assembly(build, path, &preprocessed))
        return NULL;
    const struct assembly_request request = {
        .path = path,
        .provider = {find_inline_source, wants_cpp ? &preprocessed : build->inline_source},
        .machine = build->machine,
        .syntax = syntax,
        .include_folders = search_path(build, &build->include_folders),
        .own_folder_count = build->include_folders.count,
        .definitions = wants_cpp ? (struct strings){0} : build->definitions,
        .settings = &build->syntax_settings,
        .no_optimisation = build->no_optimisation,
        .follows_another = !starts_program,
        .may_follow_another = build->makes_object,
        .wants_lines = build->wants_debug_information,
        .listing = build->listing ? &build->listed : NULL,
        .dependencies = &build->files_read,
        .dependency_arena = &build->arena,
        .measured = &build->measured,
        .diagnostics = build->diagnostics,
    };
    struct object *object =
        build->suggests_syntax ? assemble_or_guess_syntax(&request) : assemble(&request);
    free(request.include_folders.items);
    return object;
}

bool build_object_file(struct build *build, const char *path, struct bytes *out) {
    if (!build_expect_source(build, path))
        return false;
    build->wants_debug_information = build->makes_object = true;
    if (c_is_source(path)) {
        struct file compiled;
        if (!c_compile(build, path, &compiled, &build->arena))
            return false;
        bytes_append(out, compiled.data, compiled.size);
        return true;
    }
    struct object *object = build_object(build, path, !format_moves_program(build->machine, NULL));
    const bool ok = object && elf_write_object(object, out, build->diagnostics);
    if (ok && build->listing)
        listing_write(&build->listed, build->listing);
    object_free(object);
    return ok;
}

static const char *find_archive(struct build *build, const char *input) {
    const char *path = is_library_option(input) ? find_library(build, input + 2) : input;
    if (path)
        ARRAY_PUSH(&build->files_read, path);
    else
        diag_error(build->diagnostics, NOWHERE,
                   "cannot find %s: there is no lib%s.a in the -L folders or among the libraries "
                   "of the target %s",
                   input, input + 2, build->machine->name);
    return path;
}

/* Both fields are NULL after an error. */
static struct link_input take_input(struct build *build, const char *path, bool starts_program) {
    struct arena arena = {0};
    struct file file = {0};
    struct link_input input = {0};
    const struct identity identity = identify(build, path, &file, &arena);
    if (identity.kind == FILE_ARCHIVE) {
        input.archive = find_archive(build, path);
    } else if (identity.kind == FILE_PROGRAM) {
        diag_file_error(build->diagnostics, path,
                        "this is a finished program (%s), not a source, an object or an archive",
                        identity.format->title);
    } else if (identity.kind == FILE_OTHER && c_is_source(path) && !build->refuses_sources) {
        if (c_compile(build, path, &file, &arena))
            input.object = object_read(&all_targets, &file, build->diagnostics);
    } else if (identity.kind == FILE_OTHER && !build->refuses_sources) {
        /* The assembler reads the source itself, and can then reuse this memory. */
        arena_free(&arena);
        input.object = build_object(build, path, starts_program);
    } else if (file.data || file_read(&file, path, &arena, build->diagnostics, NOWHERE)) {
        ARRAY_PUSH(&build->files_read, path);
        input.object = object_read(&all_targets, &file, build->diagnostics);
    }
    arena_free(&arena);
    return input;
}

bool build_image(struct build *build, const struct format *format, struct image *image) {
    if (!project_expand_inputs(build))
        return false;
    struct link_request request = {
        .registry = &all_targets,
        .machine = build->machine,
        .format = format,
        .bundled_folders = build_bundled_folders(build),
        .settings = &build->link_settings,
        .base = build->base,
        .gc_sections = build->gc_sections,
        .wants_debug_information = build->wants_debug_information,
        .map = build->map,
        .diagnostics = build->diagnostics,
    };
    /* Where the loader chooses the address, no source may count on one. */
    bool ok = true, starts_program = !build->base && !build->script &&
                                     !format_moves_program(build->machine, format);
    struct file script = {0};
    if (build->script) {
        ARRAY_PUSH(&build->files_read, build->script);
        ok = file_read(&script, build->script, &build->arena, build->diagnostics, NOWHERE);
        request.script = &script;
    }
    for (size_t i = 0; i < build->inputs.count; i++) {
        const struct link_input input =
            i < build->assembled.count ? (struct link_input){.object = build->assembled.items[i]}
                                       : take_input(build, build->inputs.items[i], starts_program);
        ok &= input.object || input.archive;
        starts_program &= input.archive != NULL;
        ARRAY_PUSH(&request.inputs, input);
    }
    if (build->machine->implicit_library)
        request.implicit_libraries[0] = find_library(build, build->machine->implicit_library);
    request.implicit_libraries[1] = find_library(build, "c68000");
    ok = ok && c_check_callers(request.inputs.items, request.inputs.count, build->diagnostics);
    image->machine = build->machine;
    for (size_t i = 0; !ok && i < request.inputs.count; i++)
        if (request.inputs.items[i].object)
            ARRAY_PUSH(&image->objects, request.inputs.items[i].object);
    ok = ok && link_program(&request, image);
    if (ok && build->listing)
        (build->write_listing ? build->write_listing : listing_write)(&build->listed,
                                                                      build->listing);
    listing_free(&build->listed);
    free(request.inputs.items);
    return ok;
}

static bool load(struct build *build, const struct file *file, struct identity identity,
                 struct image *image) {
    const struct machine *own = identity.machine, *target = build->machine;
    if (own && own != target && own != machine_bare(&all_targets, target->cpu))
        return diag_file_error(build->diagnostics, file->path,
                               "this program is for the target %s, not %s", own->name,
                               target->name);
    if (!identity.format->read)
        return diag_file_error(build->diagnostics, file->path, "a %s cannot be loaded",
                               identity.format->title);
    ARRAY_PUSH(&build->files_read, file->path);
    image->machine = target;
    image->registry = &all_targets;
    image->path = arena_copy(&image->arena, file->path, strlen(file->path));
    image->format = identity.format;
    const bool ok = identity.format->read(file, image, build->diagnostics);
    for (size_t i = 0; i < image->inputs.count; i++)
        ARRAY_PUSH(&build->files_read, image->inputs.items[i]);
    return ok;
}

bool build_is_library(const struct build *build, const char *input) {
    struct arena arena = {0};
    struct file file;
    const bool is_library = identify(build, input, &file, &arena).kind == FILE_ARCHIVE;
    arena_free(&arena);
    return is_library;
}

bool build_expect_source(const struct build *build, const char *path) {
    struct arena arena = {0};
    struct file file;
    const enum file_kind kind = identify(build, path, &file, &arena).kind;
    arena_free(&arena);
    return kind == FILE_OTHER ||
           diag_file_error(build->diagnostics, path, "this is %s, not a source",
                           kind == FILE_ARCHIVE   ? "an archive"
                           : kind == FILE_PROGRAM ? "a finished program"
                                                  : "an object");
}

/* NULL unless there is exactly one input beside the libraries. */
static const char *sole_input(const struct build *build) {
    if (build->inputs.count == 1)
        return build->inputs.items[0];
    const char *found = NULL;
    for (size_t i = 0; i < build->inputs.count; i++) {
        if (build_is_library(build, build->inputs.items[i]))
            continue;
        if (found)
            return NULL;
        found = build->inputs.items[i];
    }
    return found;
}

static bool make_image(struct build *build, struct image *image) {
    const char *path = sole_input(build);
    if (path) {
        struct file file;
        const struct identity identity = identify(build, path, &file, &image->arena);
        if (identity.kind == FILE_PROGRAM)
            return load(build, &file, identity, image);
    }
    return build_image(build, NULL, image);
}

bool build_or_load(struct build *build, struct image *image) {
    if (!make_image(build, image))
        return false;
    bundled_find_sources(image);
    return true;
}

static bool takes(const struct build *build, const struct format *format, const struct image *image,
                  struct diagnostics *diagnostics) {
    /* These are linked in another way, and the console's loader is the judge. */
    if (format->relocatable || format->keeps_imports)
        return true;
    struct outputs outputs = {0};
    const struct format_request request = {"TEST", &build->link_settings, &outputs, diagnostics};
    const bool ok = format->write && !format->raw && format->write(image, &request);
    outputs_free(&outputs);
    return ok;
}

bool build_is_writable(const struct build *build, const struct image *image) {
    const struct format *const *formats = build->machine->formats;
    bool ok = image->format || !formats;
    for (size_t i = 0; !ok && formats[i]; i++) {
        struct diagnostics unheard = {0};
        ok = takes(build, formats[i], image, &unheard);
        diag_free(&unheard);
    }
    return ok || takes(build, formats[0], image, build->diagnostics);
}

/* Asking the host about each of a project's files takes a tenth of its build, and a file cannot be
 * an old output of another size. */
bool build_commit(const struct build *build, struct outputs *outputs,
                  struct diagnostics *diagnostics) {
    ARRAY(uint64_t) sizes = {0};
    for (size_t i = 0; i < outputs->files.count; i++)
        ARRAY_PUSH(&sizes, host_status(outputs->files.items[i]->path).size);
    struct strings suspects = {0};
    for (size_t i = 0, next = 0; i < build->files_read.count; i++) {
        const char *path = build->files_read.items[i];
        const bool is_measured =
            next < build->measured.count && build->measured.items[next].path == path;
        bool is_suspect = !is_measured;
        for (size_t k = 0; is_measured && k < sizes.count; k++)
            is_suspect |= sizes.items[k] == build->measured.items[next].size;
        next += is_measured;
        if (is_suspect)
            ARRAY_PUSH(&suspects, path);
    }
    const bool ok = outputs_commit(outputs, &suspects, diagnostics);
    free(sizes.items);
    free(suspects.items);
    return ok;
}

void build_free(struct build *build) {
    listing_free(&build->listed);
    free(build->inputs.items);
    free(build->assembled.items);
    free(build->library_folders.items);
    free(build->include_folders.items);
    free(build->definitions.items);
    free(build->compiler_options.items);
    free(build->syntax_settings.items);
    free(build->link_settings.items);
    free(build->files_read.items);
    free(build->measured.items);
    free(build->bundled_folders.items);
    arena_free(&build->arena);
}
