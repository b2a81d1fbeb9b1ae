/* SPDX-License-Identifier: MIT */
#include "asm/symbols/symbols.h"

/* What lasts lies outside the pass's arena, but counts towards the same limit. */
static void count_lasting(const struct symbols *symbols, const struct lexeme *lexeme) {
    if (symbols->lasting)
        symbols->report->other_memory += symbols->lexemes.record_size + lexeme->name.length;
}

static void resume(struct symbols *symbols) {
    symbols->lexemes = symbols->lasting->lexemes;
    symbols->keywords = symbols->lasting->keywords;
    for (size_t i = 0; i < symbols->lexemes.slot_count; i++) {
        struct lexeme *lexeme = (struct lexeme *)symbols->lexemes.slots[i];
        if (!lexeme)
            continue;
        *lexeme = (struct lexeme){.name = lexeme->name, .keyword = lexeme->keyword};
        count_lasting(symbols, lexeme);
    }
}

void symbols_open(struct symbols *symbols, struct reporter *report, struct object *object,
                  struct lasting_names *lasting) {
    struct arena *arena = lasting ? lasting->arena : report->arena;
    *symbols = (struct symbols){
        .report = report,
        .object = object,
        .lexemes = {.arena = arena,
                    .record_size = sizeof(struct lexeme) + (lasting ? lasting->memory_size : 0)},
        .keywords = {.arena = arena, .record_size = sizeof(struct keyword), .ignores_case = true},
        .lasting = lasting};
    if (lasting && lasting->lexemes.count)
        resume(symbols);
    /* lexeme_intern needs a table. */
    lexeme_intern_in_general(symbols, slice_of(""));
}

void symbols_close(struct symbols *symbols) {
    if (symbols->lasting) {
        symbols->lasting->lexemes = symbols->lexemes;
        symbols->lasting->keywords = symbols->keywords;
    } else {
        names_free(&symbols->lexemes);
        names_free(&symbols->keywords);
    }
    bytes_free(&symbols->spelling);
    free(symbols->exports.items);
}

void symbols_set_case_rule(struct symbols *symbols, bool ignores_case) {
    symbols->may_have_twins |=
        ignores_case && !symbols->lexemes.ignores_case && symbols->lexemes.count > 1;
    symbols->lexemes.ignores_case = symbols->rules.ignores_case = ignores_case;
}

struct keyword *keyword_named(struct symbols *symbols, const char *name) {
    return names_intern(&symbols->keywords, name, strlen(name));
}

static void lexeme_look_up(const struct symbols *symbols, struct lexeme *lexeme) {
    lexeme->keyword = names_find(&symbols->keywords, lexeme->name.text, lexeme->name.length);
}

struct lexeme *lexeme_intern_in_general(struct symbols *symbols, struct slice text) {
    if (symbols->look_up)
        return symbols->look_up(symbols->look_up_context, text);
    const size_t count = symbols->lexemes.count;
    struct lexeme *lexeme =
        names_intern(&symbols->lexemes, text.start ? text.start : "", text.length);
    if (symbols->lexemes.count > count) {
        lexeme_look_up(symbols, lexeme);
        count_lasting(symbols, lexeme);
    }
    return lexeme;
}

static void look_up_all(const struct symbols *symbols) {
    for (size_t i = 0; i < symbols->lexemes.slot_count; i++)
        if (symbols->lexemes.slots[i])
            lexeme_look_up(symbols, (struct lexeme *)symbols->lexemes.slots[i]);
}

void keywords_end(struct symbols *symbols) {
    if (symbols->keywords.count != symbols->known_keywords)
        look_up_all(symbols);
}

void keywords_begin(struct symbols *symbols) {
    symbols->known_keywords = symbols->keywords.count;
    for (size_t i = 0; i < symbols->keywords.slot_count; i++) {
        struct keyword *keyword = (struct keyword *)symbols->keywords.slots[i];
        if (keyword)
            *keyword = (struct keyword){.name = keyword->name};
    }
}

struct keyword *keyword_add(struct symbols *symbols, struct slice name) {
    const size_t known = symbols->keywords.count;
    struct keyword *keyword = names_intern(&symbols->keywords, name.start, name.length);
    if (symbols->lexemes.ignores_case)
        lexeme_look_up(symbols, lexeme_intern(symbols, name));
    else if (symbols->keywords.count != known)
        look_up_all(symbols);
    return keyword;
}

struct lexeme *lexeme_find(const struct symbols *symbols, struct slice text) {
    return names_find(&symbols->lexemes, text.start, text.length);
}

static struct lexeme *composed_lexeme(struct symbols *symbols) {
    return lexeme_intern_in_general(symbols, slice_of_bytes(&symbols->spelling));
}

struct lexeme *lexeme_local(struct symbols *symbols, struct slice text) {
    if (!symbols->scope.length)
        return lexeme_intern_in_general(symbols, text);
    symbols->spelling.size = 0;
    bytes_append(&symbols->spelling, symbols->scope.start, symbols->scope.length);
    bytes_append(&symbols->spelling, text.start, text.length);
    return composed_lexeme(symbols);
}

/* No source can spell a name with a blank in it. */
static struct lexeme *numbered_lexeme(struct symbols *symbols, struct slice text, int64_t number) {
    symbols->spelling.size = 0;
    bytes_printf(&symbols->spelling, "%.*s %lld", SLICE_ARGS(text), (long long)number);
    return composed_lexeme(symbols);
}

struct lexeme *lexeme_anonymous(struct symbols *symbols, struct slice text, int distance) {
    return numbered_lexeme(symbols, text,
                           (int64_t)lexeme_intern(symbols, text)->anonymous_count + distance +
                               (distance < 0));
}

struct lexeme *lexeme_next_anonymous(struct symbols *symbols, struct slice text) {
    return numbered_lexeme(symbols, text, ++lexeme_intern(symbols, text)->anonymous_count);
}

int slices_find(const struct symbols *symbols, const struct slice *names, size_t count,
                struct slice name) {
    for (size_t i = 0; i < count && name.length; i++)
        if (names[i].length == name.length &&
            (symbols->lexemes.ignores_case ? strncasecmp : strncmp)(names[i].start, name.start,
                                                                    name.length) == 0)
            return (int)i;
    return -1;
}
