/* SPDX-License-Identifier: MIT */
#include "lib/object/formats/formats.h"

#include <strings.h>

#include "lib/object/elf/archive.h"
#include "lib/object/elf/elf.h"

const struct format *machine_format(const struct machine *machine, size_t number) {
    static const struct format *const common[] = {&format_bin, &format_hex, &format_elf};
    for (const struct format *const *own = machine->formats; own && *own; own++)
        if ((*own)->write && !number--)
            return *own;
    return number < COUNT_OF(common) ? common[number] : NULL;
}

const struct format *format_named(const struct machine *machine, const char *name) {
    const struct format *format = NULL;
    for (size_t i = 0; (format = machine_format(machine, i)); i++)
        if (strcmp(format->name, name) == 0)
            break;
    return format;
}

static bool has_extension(const struct format *format, const struct file *file) {
    return format->extension && strcasecmp(format->extension, path_extension(file->path)) == 0;
}

const struct format *format_of_extension(const struct machine *machine, const char *path) {
    const struct format *format = NULL;
    for (size_t i = 0; (format = machine_format(machine, i)); i++)
        if (has_extension(format, &(struct file){.path = path}))
            break;
    return format;
}

typedef bool format_test(const struct format *format, const struct file *file);

static struct identity try_machine(const struct machine *machine, size_t limit, format_test *test,
                                   const struct file *file) {
    for (size_t i = 0; machine && machine->formats && machine->formats[i] && i < limit; i++)
        if (test(machine->formats[i], file))
            return (struct identity){FILE_PROGRAM, machine, machine->formats[i], false};
    return (struct identity){0};
}

/* Where machines share a format, it belongs to the one whose default it is. */
static struct identity try_machines(const struct registry *registry,
                                    const struct machine *preferred, format_test *test,
                                    const struct file *file) {
    struct identity found = try_machine(preferred, SIZE_MAX, test, file);
    for (size_t i = 0; !found.format && registry->machines[i]; i++)
        found = try_machine(registry->machines[i], 1, test, file);
    for (size_t i = 0; !found.format && registry->machines[i]; i++)
        found = try_machine(registry->machines[i], SIZE_MAX, test, file);
    return found;
}

const struct machine *machine_of_extension(const struct registry *registry, const char *path) {
    return try_machines(registry, NULL, has_extension, &(struct file){.path = path}).machine;
}

bool format_moves_program(const struct machine *machine, const struct format *format) {
    return (format && !format->for_debugging ? format : machine_format(machine, 0))->relocatable;
}

const struct machine *machine_bare(const struct registry *registry, const struct cpu *cpu) {
    const struct machine *const *machine = registry->machines;
    while ((*machine)->cpu != cpu)
        machine++;
    return *machine;
}

static bool has_contents(const struct format *format, const struct file *file) {
    return format->recognises && format->recognises(file);
}

static bool is_object(const struct format *format, const struct file *file) {
    return format->read_object && format->recognises(file);
}

struct identity file_identify(const struct registry *registry, const struct file *file,
                              const struct machine *preferred) {
    if (archive_recognises(file))
        return (struct identity){.kind = FILE_ARCHIVE};
    if (format_elf.recognises(file))
        return (struct identity){FILE_PROGRAM, elf_machine_of(registry, file), &format_elf, true};
    if (elf_recognises(file))
        return (struct identity){FILE_OBJECT, elf_machine_of(registry, file), NULL, true};
    const struct machine *owner = try_machines(registry, NULL, is_object, file).machine;
    if (owner)
        return (struct identity){FILE_OBJECT, owner, NULL, false};
    if (format_hex.recognises(file))
        return (struct identity){FILE_PROGRAM, NULL, &format_hex, false};
    /* Text is no machine's program, even if it opens with a comment that reads as a signature. */
    struct identity found = memchr(file->data, 0, file->size)
                                ? try_machines(registry, preferred, has_contents, file)
                                : (struct identity){0};
    if (!found.format)
        found = try_machines(registry, preferred, has_extension, file);
    if (!found.format && strcasecmp(path_extension(file->path), format_bin.name) == 0)
        found = (struct identity){FILE_PROGRAM, NULL, &format_bin, false};
    return found;
}

struct object *object_read(const struct registry *registry, const struct file *file,
                           struct diagnostics *diagnostics) {
    if (elf_recognises(file))
        return elf_read_object(registry, file, diagnostics);
    const struct format *format = try_machines(registry, NULL, is_object, file).format;
    if (format)
        return format->read_object(file, diagnostics);
    diag_file_error(diagnostics, file->path, "this is not an object file");
    return NULL;
}
