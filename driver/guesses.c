/* SPDX-License-Identifier: MIT */
#include "driver/guesses.h"

#include <time.h>

#include "asm/base/slice.h"
#include "lib/base/host/files.h"
#include "targets/registry.h"

/* The name that a line includes, or an empty one. */
static struct slice included_name(const char *line) {
    const char *at = line + strspn(line, " \t.#\xEF\xBB\xBF");
    const struct slice directive = {at, strcspn(at, " \t\"'<\r\n")};
    if (!slice_is(directive, "include") && !slice_is(directive, "copy"))
        return slice_of("");
    at = slice_end(directive) + strspn(slice_end(directive), " \t\"'<");
    return (struct slice){at, strcspn(at, " \t\"'>;\r\n")};
}

const struct machine *guess_machine_in(const char *text) {
    static const char *const telling[][2] = {
        {"genesis.inc", "genesis"},   {"ti89.inc", "ti89"},       {"ti99.inc", "ti99"},
        {"ti83plus.inc", "ti83plus"}, {"mirage.inc", "ti83plus"}, {"dcs7.inc", "ti83plus"},
        {"app.inc", "ti83plus"},      {"ti83asm.inc", "ti83"}};
    const struct machine *found = NULL;
    bool is_clear = true;
    for (const char *line = text; is_clear && *line;) {
        const struct slice name = included_name(line);
        for (size_t i = 0; name.length && i < COUNT_OF(telling); i++) {
            if (!slice_is(name, telling[i][0]))
                continue;
            is_clear = !found || found == machine_named(telling[i][1]);
            found = machine_named(telling[i][1]);
        }
        line += strcspn(line, "\r\n");
        line += *line != '\0';
    }
    return is_clear ? found : NULL;
}

const struct machine *guess_machine(const char *path) {
    struct bytes text = {0};
    const bool is_read =
        host_status(path).kind == HOST_FILE && host_read(path, FILE_SIZE_MAX, &text);
    const struct machine *found = is_read ? guess_machine_in(bytes_text(&text)) : NULL;
    bytes_free(&text);
    return found;
}

/* A syntax that only makes warnings of the errors is no better. */
static bool takes(const struct assembly_request *failed, const char *syntax, const char *option,
                  unsigned errors) {
    struct diagnostics unheard = {0};
    struct assembly_request request = *failed;
    struct settings settings = {0};
    if (failed->settings)
        ARRAY_APPEND(&settings, failed->settings);
    if (option)
        ARRAY_PUSH(&settings, (struct setting){option, ""});
    request.settings = &settings;
    request.syntax = syntax;
    request.listing = NULL;
    request.dependencies = NULL;
    request.diagnostics = &unheard;
    request.prints_nothing = true;
    object_free(assemble(&request));
    const bool is_taken = !unheard.errors && unheard.warnings < errors;
    diag_free(&unheard);
    free(settings.items);
    return is_taken;
}

/* The switch that many projects give to a syntax's tool, or NULL. */
static const char *usual_option(const char *syntax) {
    static const char *const usual[][2] = {
        {"zilog", "alocal"}, {"gnu", "bitwise-or"}, {"vasm", "spaces"}};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (strcmp(syntax, usual[i][0]) == 0)
            return usual[i][1];
    return NULL;
}

/* A pipe gives its text only once, and opening it again would wait for ever. */
static bool can_be_read_again(const struct assembly_request *request) {
    for (size_t i = 0; request->dependencies && i < request->dependencies->count; i++)
        if (host_status(request->dependencies->items[i]).kind == HOST_DEVICE)
            return false;
    return host_status(request->path).kind == HOST_FILE;
}

struct object *assemble_or_guess_syntax(const struct assembly_request *request) {
    /* No further syntax is tried after this much work, so that a refusal stays quick. */
    const clock_t deadline = clock() + CLOCKS_PER_SEC / 2;
    const unsigned earlier = request->diagnostics->errors;
    bool was_cut_short = false;
    struct assembly_request first = *request;
    first.was_cut_short = &was_cut_short;
    struct object *object = assemble(&first);
    if (object || was_cut_short || !can_be_read_again(request))
        return object;
    const char *own = request->syntax ? request->syntax : request->machine->syntax, *syntax;
    struct bytes options = {0};
    const unsigned errors = request->diagnostics->errors - earlier;
    for (size_t i = 0; (syntax = syntax_name(i)) && clock() < deadline; i++) {
        const char *option = usual_option(syntax), *joint = options.size ? " or " : "";
        if (!syntax_serves(syntax, request->machine->cpu))
            continue;
        if (strcmp(syntax, own) != 0 && takes(request, syntax, NULL, errors))
            bytes_printf(&options, "%s--syntax %s", joint, syntax);
        else if (option && clock() < deadline && takes(request, syntax, option, errors))
            bytes_printf(&options, "%s--syntax %s --%s", joint, syntax, option);
    }
    if (options.size) {
        /* It is about all the errors, of which the last may be one too many to show. */
        request->diagnostics->last_was_hidden = false;
        diag_note(request->diagnostics, NOWHERE, "this source was read as %s; it assembles with %s",
                  own, bytes_text(&options));
    }
    bytes_free(&options);
    return NULL;
}
