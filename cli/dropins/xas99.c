/* SPDX-License-Identifier: MIT */
/* The command line of xas99. Its -I, -D and -l take all words up to the next option or a ';'. */
#include "cli/dropins/xas99.h"

#include "cli/build_options.h"
#include "cli/dropins/dropin.h"
#include "driver/bundled.h"
#include "lib/base/host/files.h"
#include "targets/machines/ti99/formats/formats.h"

enum {
    KEY_F18A = 0x100,
    KEY_99105,
    KEY_LINK_RESOLVE,
    KEY_EMBED,
    KEY_COLOR,
    KEY_QUIET_USAGE,
    KEY_QUIET_OTHER,
    KEY_QUIET_OPTIMISATIONS,
    KEY_QUIET_ARITHMETIC,
};

static const struct argp_option options[] = {
    {"binary", 'b', .doc = "Write raw bytes: a file for each bank and each SAVE"},
    {"single-binary", 'B', .doc = "Write raw bytes: all banks in one file"},
    {"image", 'i', .doc = "Write memory images"},
    {"cart", 'c', .doc = "Write a cartridge for MAME"},
    {"text", 't', "FORMAT", .doc = "Write bytes as text: a, b or c, then 2 or 4, then r to swap"},
    {"link", 'l', "FILE...", .doc = "Link these objects too"},
    {"link-resolve", KEY_LINK_RESOLVE, "FILE...", .doc = "The same; also written -ll"},
    {"9995", '5', .doc = "Allow the TMS9995's instructions"},
    {"f18a", KEY_F18A, .doc = "Allow the F18A's instructions; also written -18"},
    {"99105", KEY_99105, .doc = "Allow the TMS99105's instructions; also written -105"},
    {"strict", 's', .doc = "One blank ends the operands, and six characters of a name count"},
    {"relaxed", 'r', .doc = "Only ';' ends the operands"},
    {"name", 'n', "NAME", .doc = "The cartridge's name in the menu"},
    {"base", 'a', "ADDRESS", .doc = "Where relocatable code starts"},
    {"register-symbols", 'R', .doc = "Predefine R0 to R15"},
    {"compress", 'C', .doc = "Write a compressed object"},
    {"listing-file", 'L', "FILE", .doc = "Write a listing"},
    {"symbol-table", 'S', .doc = "End the listing with the symbols"},
    {"include", 'I', "FOLDER...", .doc = "Search these folders for COPY and BCOPY"},
    {"define-symbol", 'D', "NAME[=VALUE]...", .doc = "Define names, by default as 1"},
    {"symbol-equs", 'E', "FILE", .doc = "Write the symbols as EQUs"},
    {"minimized-binary", 'M', .doc = "Leave out the unused ends of raw files"},
    {"cross-checks", 'X', .doc = "Refuse a label of another bank that is not marked with x#"},
    {NULL, 'q', .doc = "Give no warnings"},
    {NULL, 'w', .doc = "As in old releases: no warnings, and the F18A's instructions"},
    {"quiet-usage", KEY_QUIET_USAGE, .doc = "Do not warn of a register's name as a value"},
    {"quiet-unused-syms", KEY_QUIET_OTHER, .doc = "Do not warn of unused names, as is the rule"},
    {"quiet-opts", KEY_QUIET_OPTIMISATIONS, .doc = "Nor of branches that could be jumps"},
    {"quiet-arith", KEY_QUIET_ARITHMETIC, .doc = "Nor of operators that go from left to right"},
    {"color", KEY_COLOR, "on|off", .doc = "Passed over: messages have no colour"},
    {"embed-xb", KEY_EMBED, .flags = OPTION_HIDDEN},
    {"output", 'o', "FILE", .doc = "The output's name, or its folder"},
    {0},
};

struct job {
    struct build build;
    struct xas99_request request;
    struct strings objects;
    struct strings *open_list; /* which takes further words */
    const char *listing, *equates;
    uint32_t base;
    bool has_register_names, lists_symbols, quiet;
    size_t source_count;
};

static void add_setting(struct settings *settings, const char *name, const char *value) {
    ARRAY_PUSH(settings, (struct setting){name, value});
}

static void add_to_list(struct job *job, struct strings *list, const char *word) {
    char *copy = arena_copy(&job->build.arena, word, strlen(word));
    const size_t length = strlen(copy);
    const bool is_last = length && copy[length - 1] == ';';
    copy[length - is_last] = '\0';
    job->open_list = is_last ? NULL : list;
    for (char *item; (item = strsep(&copy, list == &job->objects ? "" : ","));)
        if (*item)
            ARRAY_PUSH(list, item);
}

static error_t choose_product(struct job *job, enum xas99_product product,
                              const struct argp_state *state) {
    if (job->request.product != XAS99_OBJECT && job->request.product != product)
        return usage_error(state, "only one of -b, -B, -i, -c and -t may be given");
    job->request.product = product;
    return 0;
}

static error_t choose_text(struct job *job, const char *format, const struct argp_state *state) {
    if (!strpbrk(format, "abcABC") || format[strspn(format, "abcrABCR24")])
        return usage_error(state, "-t takes a, b or c, then 2 or 4, then perhaps r; not '%s'",
                           format);
    job->request.text_format = format;
    return choose_product(job, XAS99_TEXT, state);
}

static error_t choose_base(struct job *job, const char *text, const struct argp_state *state) {
    int64_t address = 0;
    if (!parse_number(text, &address) || address < 0 || address > UINT16_MAX)
        return usage_error(state, "-a takes an address, not '%s'", text);
    job->base = (uint32_t)address;
    job->build.base = &job->base;
    return 0;
}

static error_t check_job(struct job *job, const struct argp_state *state) {
    struct strings *inputs = &job->build.inputs, *list = job->open_list;
    /* Older releases took one word after -I, and so left the source alone. */
    if (!inputs->count && !job->objects.count && list && list->count > 1 &&
        host_can_read(ARRAY_LAST(list)))
        ARRAY_PUSH(inputs, list->items[--list->count]);
    job->source_count = inputs->count;
    if (!inputs->count && !job->objects.count)
        return usage_error(state, "no source is named, and no object after -l");
    if (!inputs->count && (job->listing || job->equates))
        return usage_error(state, "-L and -E need a source");
    if (job->build.base && job->base && job->request.product == XAS99_OBJECT)
        return usage_error(state,
                           "-a is not supported for a tagged object, which its loader places");
    return 0;
}

static error_t parse_switch(struct job *job, int key) {
    struct settings *syntax = &job->build.syntax_settings;
    switch (key) {
    case '5': add_setting(syntax, "instructions", "9995"); break;
    case KEY_F18A: add_setting(syntax, "instructions", "f18a"); break;
    case KEY_99105: add_setting(syntax, "instructions", "99105"); break;
    case 'r': add_setting(syntax, "comments", "semicolon"); break;
    case 'X': add_setting(syntax, "check-banks", ""); break;
    case 'C': add_setting(&job->build.link_settings, "compress", ""); break;
    case 's': job->request.strict = true; break;
    case 'M': job->request.minimised = true; break;
    case 'R': job->has_register_names = true; break;
    case 'S': job->lists_symbols = true; break;
    case 'w':
        add_setting(syntax, "instructions", "f18a");
        job->quiet = true;
        break;
    case 'q': job->quiet = true; break;
    case KEY_QUIET_USAGE:
        warnings_choose(&job->build.diagnostics->chosen, "no-register-value");
        break;
    case KEY_QUIET_OTHER:
    case KEY_QUIET_OPTIMISATIONS:
    case KEY_QUIET_ARITHMETIC: break;
    default: return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    struct job *job = state->input;
    if (key == ARGP_KEY_END)
        return check_job(job, state);
    if (key == ARGP_KEY_ARG && job->open_list)
        add_to_list(job, job->open_list, argument);
    else if (key == ARGP_KEY_ARG)
        ARRAY_PUSH(&job->build.inputs, strcmp(argument, "-") == 0 ? "/dev/stdin" : argument);
    else if (key <= KEY_QUIET_ARITHMETIC)
        job->open_list = NULL;
    switch (key) {
    case ARGP_KEY_ARG: return 0;
    case 'b': return choose_product(job, XAS99_BINARIES, state);
    case 'B': return choose_product(job, XAS99_JOINED_BINARY, state);
    case 'i': return choose_product(job, XAS99_IMAGE, state);
    case 'c': return choose_product(job, XAS99_CARTRIDGE, state);
    case 't': return choose_text(job, argument, state);
    case 'a': return choose_base(job, argument, state);
    case 'l':
    case KEY_LINK_RESOLVE: add_to_list(job, &job->objects, argument); return 0;
    case 'I': add_to_list(job, &job->build.include_folders, argument); return 0;
    case 'D': add_to_list(job, &job->build.definitions, argument); return 0;
    case 'n': add_setting(&job->build.link_settings, "name", argument); return 0;
    case 'L': job->listing = argument; return 0;
    case 'E': job->equates = argument; return 0;
    case 'o': job->request.output = argument; return 0;
    case KEY_COLOR:
        return strcmp(argument, "on") == 0 || strcmp(argument, "off") == 0
                   ? 0
                   : usage_error(state, "--color takes on or off");
    case KEY_EMBED: return usage_error(state, "--embed-xb is not supported");
    default: return parse_switch(job, key);
    }
}

/* The program's name, the words of XAS99_CONFIG, then the arguments, in argp's spelling. */
static struct strings gather_words(struct arena *arena, int argc, char **argv) {
    static const char *const spellings[][2] = {
        {"-18", "--f18a"}, {"-105", "--99105"}, {"-ll", "--link-resolve"}, {"-h", "--help"}};
    struct strings words = {0};
    ARRAY_PUSH(&words, argv[0]);
    const char *configuration = getenv("XAS99_CONFIG");
    char *rest = configuration ? arena_copy(arena, configuration, strlen(configuration)) : NULL;
    for (const char *word; (word = strsep(&rest, " \t\n"));)
        if (*word)
            ARRAY_PUSH(&words, word);
    for (int i = 1; i < argc; i++)
        ARRAY_PUSH(&words, argv[i]);
    for (size_t i = 1; i < words.count; i++)
        for (size_t k = 0; k < COUNT_OF(spellings); k++)
            if (strcmp(words.items[i], spellings[k][0]) == 0)
                words.items[i] = spellings[k][1];
    ARRAY_PUSH(&words, NULL);
    return words;
}

/* A further source may be named as if it were in the current folder, and lie in the library. */
static void find_library_sources(struct job *job) {
    struct build *build = &job->build;
    for (size_t i = 1; i < job->source_count; i++) {
        const char **path = &build->inputs.items[i];
        if (host_exists(*path) || strchr(*path, '/'))
            continue;
        struct strings folders = {0};
        bundled_runtime(build->machine, &folders, &build->arena);
        for (size_t k = 0; k < folders.count; k++) {
            const char *other = arena_printf(&build->arena, "%s/%s", folders.items[k], *path);
            *path = host_exists(other) ? other : *path;
        }
        free(folders.items);
    }
}

static void prepare(struct job *job) {
    static const char *const products[] = {
        [XAS99_OBJECT] = "_XAS99_OBJ",        [XAS99_BINARIES] = "_XAS99_BIN",
        [XAS99_JOINED_BINARY] = "_XAS99_OBJ", [XAS99_IMAGE] = "_XAS99_IMAGE",
        [XAS99_CARTRIDGE] = "_XAS99_CART",    [XAS99_TEXT] = "_XAS99_TEXT"};
    struct build *build = &job->build;
    const enum xas99_product product = job->request.product;
    job->request.stem = job->source_count ? path_stem(build->inputs.items[0], &build->arena) : "a";
    find_library_sources(job);
    for (size_t i = 0; i < job->objects.count; i++)
        ARRAY_PUSH(&build->inputs, job->objects.items[i]);
    /* xas99 takes any text as a value, though it can do nothing with one that is no number. */
    for (size_t i = 0; i < build->definitions.count; i++) {
        const char *definition = build->definitions.items[i], *equals = strchr(definition, '=');
        int64_t number = 0;
        if (equals && !parse_number(equals + 1, &number))
            build->definitions.items[i] =
                arena_copy(&build->arena, definition, (size_t)(equals + 1 - definition));
    }
    ARRAY_PUSH(&build->definitions, products[product]);
    if (!job->has_register_names)
        add_setting(&build->syntax_settings, "no-register-names", "");
    if (job->request.strict) {
        add_setting(&build->syntax_settings, "comments", "one-blank");
        add_setting(&build->syntax_settings, "short-names", "");
    }
    add_setting(&build->link_settings, "layout", "xas99");
    build->diagnostics->chosen.none = job->quiet;
    if (!build->base && product != XAS99_CARTRIDGE && product != XAS99_OBJECT) {
        job->base = product == XAS99_IMAGE ? TI_HIGH_MEMORY : 0;
        build->base = &job->base;
    }
    build->write_listing = xas99_write_listing;
    if (job->listing)
        build->listing =
            outputs_add(job->request.outputs, xas99_path(&job->request, job->listing, "", "lst"));
}

static bool run(struct job *job) {
    /* xas99 knows no memory map. */
    static const struct region memory[] = {{"memory", 0, TI_MEMORY_SIZE, true, true}, {0}};
    static const struct format flat = {.name = "flat", .raw = true, .regions = memory};
    const struct xas99_request *request = &job->request;
    const struct format *format = request->product == XAS99_OBJECT      ? &format_ti99_ea3
                                  : request->product == XAS99_CARTRIDGE ? &format_ti99_rpk
                                                                        : &flat;
    struct image image = {0};
    prepare(job);
    const bool ok =
        build_image(&job->build, format, &image) && xas99_write_program(request, &image);
    const struct object *last_source =
        ok && job->source_count ? image.objects.items[job->source_count - 1] : NULL;
    if (last_source && job->listing && job->lists_symbols)
        xas99_write_symbols(request, last_source, XAS99_TABLE, job->build.listing);
    if (last_source && job->equates)
        xas99_write_symbols(
            request, last_source, XAS99_EQUATES,
            outputs_add_source(request->outputs, xas99_path(request, job->equates, "", "equ")));
    image_free(&image);
    return ok && build_commit(&job->build, request->outputs, request->diagnostics);
}

enum exit_status dropin_xas99(int argc, char **argv) {
    static const struct argp argp = {.options = options,
                                     .parser = parse_option,
                                     .args_doc = "SOURCE...",
                                     .doc = "Assembles for the TMS9900 with the options of xas99."};
    struct diagnostics diagnostics = {.stream = stderr};
    struct outputs outputs = {0};
    struct job job = {.build = {.machine = machine_named("ti99"), .diagnostics = &diagnostics}};
    job.request = (struct xas99_request){.settings = &job.build.link_settings,
                                         .outputs = &outputs,
                                         .arena = &job.build.arena,
                                         .diagnostics = &diagnostics};
    struct strings words = gather_words(&job.build.arena, argc, argv);
    enum exit_status status = STATUS_DONE;
    if (command_parse(&argp, (int)words.count - 1, (char **)words.items, &job, &status))
        status = run(&job) ? STATUS_DONE : STATUS_FAILED;
    free(words.items);
    free(job.objects.items);
    outputs_free(&outputs);
    build_free(&job.build);
    return status;
}
