/* SPDX-License-Identifier: MIT */
/* The names of a source, and the symbols behind them. One look-up tells all that a name can be. */
#ifndef TRIAS_ASM_SYMBOLS_SYMBOLS_H
#define TRIAS_ASM_SYMBOLS_SYMBOLS_H

#include "asm/analysis.h"
#include "asm/base/reporter.h"
#include "lib/base/inline.h"
#include "lib/base/names.h"
#include "lib/target/machine.h"

enum redefinition_rule { REDEFINITION_IS_ERROR, REDEFINITION_NEEDS_SAME_VALUE, REDEFINITION_WARNS };

struct symbol_rules {
    bool ignores_case;
    char local_prefix; /* names that start with it belong to the last other label */
    bool equates_end_scope;
    enum redefinition_rule redefinition;
    bool refuses_early_variables; /* else a use above the first value takes the last one */
    bool imports_undefined_names;
    const char *import_directive; /* to suggest for an undefined name, or NULL */
};

/* What a name means to the dialect and the CPU, in either letter case. None of it is reserved. */
struct keyword {
    struct name name;
    const struct directive *directive;
    const struct machine_directive *machine_directive;
    const struct mnemonic *mnemonic;
    const struct register_name *reg;
    const struct function *function;
};

struct lexeme {
    struct name name;
    const struct keyword *keyword; /* NULL for most */
    struct symbol *symbol;         /* NULL until it is used or defined as one */
    const struct macro *macro;     /* wins over a mnemonic or a directive */
    const struct node *alias;      /* the scanner yields a copy of this in place of the name */
    void *definition;              /* the dialect's own: a text macro, a string */
    uint32_t anonymous_count;
    bool is_variable;   /* its symbol may be set again */
    bool is_used_early; /* above its first value, at the symbol's place */
    bool is_register;   /* its symbol is the number of a register */
};

/* Lexemes that outlast their pass, for a dialect whose passes hand on what they know of names. Each
 * is blank again in a new pass, but for `memory_size` bytes of the dialect's own that follow it. */
struct lasting_names {
    struct arena *arena;
    size_t memory_size;
    struct names lexemes, keywords;
};

struct symbols {
    struct reporter *report;
    struct object *object;
    struct symbol_rules rules;
    struct names lexemes, keywords;
    size_t known_keywords;    /* at keywords_begin */
    struct slice scope;       /* the prefix of local names */
    struct bytes spelling;    /* scratch for a composed name */
    bool has_waiting_symbols; /* some symbol is more than a small number or a place in a section */
    ARRAY(struct symbol *) exports; /* those that this source must define */
    struct bundled_names *bundled;
    struct lasting_names *lasting; /* NULL if the lexemes end with the pass */
    struct mentions *mentions;     /* NULL unless an analysis is wanted */
    bool may_have_twins;           /* names that differ only in a case which no longer counts */
    /* The scout keeps no lexemes, and answers for them itself. */
    struct lexeme *(*look_up)(void *context, struct slice text);
    void *look_up_context;
};

void symbols_open(struct symbols *symbols, struct reporter *report, struct object *object,
                  struct lasting_names *lasting);
void symbols_close(struct symbols *symbols);
/* It applies to the names that are looked up from now on. */
void symbols_set_case_rule(struct symbols *symbols, bool ignores_case);

/* For another dialect or CPU: no keyword means anything until `keyword_named` has let the caller
 * give it a meaning again. `keywords_end` then tells the lexemes. */
void keywords_begin(struct symbols *symbols);
struct keyword *keyword_named(struct symbols *symbols, const char *name);
void keywords_end(struct symbols *symbols);
/* Makes a single keyword while assembling, for the caller to give a meaning. */
struct keyword *keyword_add(struct symbols *symbols, struct slice name);

struct lexeme *lexeme_intern_in_general(struct symbols *symbols, struct slice text);

/* The name just as it is spelled. `lexeme_find` returns NULL if it has not been seen. */
FORCED_INLINE struct lexeme *lexeme_intern(struct symbols *symbols, struct slice text) {
    struct lexeme *lexeme = names_peek(&symbols->lexemes, text.start, text.length);
    return lexeme ? lexeme : lexeme_intern_in_general(symbols, text);
}

struct lexeme *lexeme_find(const struct symbols *symbols, struct slice text);
/* The name as a local one: `scope` followed by the text. */
struct lexeme *lexeme_local(struct symbols *symbols, struct slice text);

/* One or the other, as the rule `local_prefix` says. */
static inline struct lexeme *lexeme_for_symbol(struct symbols *symbols, struct slice text) {
    const bool is_local = text.length && text.start[0] == symbols->rules.local_prefix;
    return is_local ? lexeme_local(symbols, text) : lexeme_intern(symbols, text);
}

/* Anonymous labels of one spelling: 1 is the next to be defined, 2 the one after, -1 the last so
 * far. */
struct lexeme *lexeme_anonymous(struct symbols *symbols, struct slice text, int distance);
/* The lexeme to define for one more anonymous label of that spelling. */
struct lexeme *lexeme_next_anonymous(struct symbols *symbols, struct slice text);

static inline struct slice lexeme_text(const struct lexeme *lexeme) {
    return (struct slice){lexeme->name.text, lexeme->name.length};
}

static inline bool lexeme_is_defined(const struct lexeme *lexeme) {
    return lexeme && lexeme->symbol && lexeme->symbol->defined;
}

static inline bool lexeme_is_mnemonic(const struct lexeme *lexeme) {
    return lexeme && lexeme->keyword && lexeme->keyword->mnemonic;
}

static inline bool lexeme_is_register(const struct lexeme *lexeme) {
    return lexeme && lexeme->keyword && lexeme->keyword->reg;
}

/* Whether it can only be a symbol where a value is due. */
static inline bool lexeme_is_plain(const struct lexeme *lexeme) {
    return !lexeme->alias &&
           !(lexeme->keyword && (lexeme->keyword->reg || lexeme->keyword->function));
}

/* Whether it can be the operation of a statement. */
static inline bool lexeme_is_operation(const struct lexeme *lexeme) {
    const struct keyword *keyword = lexeme->keyword;
    return lexeme->macro ||
           (keyword && (keyword->mnemonic || keyword->directive || keyword->machine_directive));
}

/* The index of a name among slices, by the case rule, or -1. */
int slices_find(const struct symbols *symbols, const struct slice *names, size_t count,
                struct slice name);

void symbols_add_mention(struct symbols *symbols, const struct lexeme *lexeme,
                         enum mention_kind kind, unsigned column);

/* Tells an editor of the name that stands at that column. The scanner and symbol_define do so
 * themselves; a dialect does it for its text macros. */
static inline void lexeme_mention(struct symbols *symbols, const struct lexeme *lexeme,
                                  enum mention_kind kind, unsigned column) {
    if (symbols->mentions)
        symbols_add_mention(symbols, lexeme, kind, column);
}

/* At the end of a pass, gives each mention what its name has come to mean. */
void symbols_finish_mentions(struct symbols *symbols);

/* Makes the symbol if there is none yet. */
struct symbol *lexeme_symbol(struct symbols *symbols, struct lexeme *lexeme, unsigned column);

enum definition_kind { DEFINE_CONSTANT, DEFINE_VARIABLE };

/* It leaves the scope alone. False after an error, such as a second definition. */
bool symbol_define(struct symbols *symbols, struct lexeme *lexeme, struct value value,
                   enum definition_kind kind, unsigned column);

/* Reports a name that nothing defines, with a near one. */
void symbol_report_undefined(struct symbols *symbols, const struct symbol *symbol,
                             struct location at);
/* Says why a resolved value that is needed now is no constant. Returns false. */
bool value_report_unknown(struct symbols *symbols, struct value value, struct location at);

#endif
