/* SPDX-License-Identifier: MIT */
/* One pass over a source. Its state is three parts that know nothing of each other: the input, the
 * symbols and the layout. Below them lies the reporter, and what joins them takes the whole. */
#ifndef TRIAS_ASM_ASSEMBLER_H
#define TRIAS_ASM_ASSEMBLER_H

#include "asm/assemble.h"
#include "asm/parse/parser.h"

/* The fields of one statement. They are slices of the line, so columns follow from them. */
struct statement {
    struct slice line;
    struct slice label;     /* without its colon */
    struct slice operation; /* without the suffix; empty if there is none */
    struct slice suffix;    /* after the dot, as in move.w */
    struct slice operands;  /* may run on into the comment: the scanner stops there */
    const char *rest;       /* further statements on the line, up to its end; NULL for none */
    struct lexeme *lexeme;  /* lexeme_intern of the operation, or NULL */
    const struct directive *directive; /* set by the core */
    enum size_suffix size;             /* SIZE_NONE also for a suffix that is no size */
    bool label_has_colon;
};

/* A name that is a mistake or not by what the rest of the source does with it. */
struct doubted_label {
    const struct lexeme *lexeme;
    enum doubt {
        DOUBT_DIRECTIVE, /* a label that is spelled like one */
        DOUBT_ELSE,      /* the same, within a condition */
        DOUBT_ODD,       /* a label that alignment parts from its code */
        DOUBT_OPERAND,   /* a comment of one word */
    } doubt;
    struct location at;
    uint64_t least_output; /* a label `end` is doubted only if bytes follow it */
};

/* All that a source can change about how it is read. */
struct rules {
    struct input_rules input;
    struct symbol_rules symbols;
    struct layout_rules layout;
    struct value_rules values;
};

/* A dialect that has been set aside while another one serves. */
struct resting_dialect {
    const struct dialect *dialect;
    void *state;
};

/* Which lines a source wants in its listing. The last leaves out the conditions themselves too. */
enum listed_lines_rule { LIST_ALL, LIST_NONE, LIST_UNSKIPPED, LIST_UNCONDITIONAL };

struct assembler {
    struct reporter report;
    struct input input;
    struct symbols symbols;
    struct layout layout;

    const struct dialect *dialect;
    const struct dialect_cpu *language; /* its entry for the current CPU */
    void *state;                        /* the dialect's own */
    struct value_rules values;
    struct parser parser;
    struct encoding encoding; /* the instruction at hand */
    const struct mnemonic *mnemonic;
    const struct node *operands; /* those of its operands that `classify` is being given */

    const struct assembly_request *request;
    struct object *object;
    struct arena *arena;     /* the object's */
    struct passes *passes;   /* what outlives a pass */
    struct listing *listing; /* NULL for none */
    enum listed_lines_rule listed;
    bool wants_lines;                      /* the sections get tables of their lines */
    struct scout *scout;                   /* NULL for none */
    struct bytes rewritten, earlier_level; /* scratch for substitution */
    ARRAY(struct doubted_label) doubted_labels;
    /* For a second CPU's code in another dialect. */
    struct resting_dialect host, guest;
    struct rules host_rules;
};

/* The reporter's functions, for those who have the whole. */
#define error_at(as, ...) report_error(&(as)->report, __VA_ARGS__)
#define fatal_at(as, ...) report_fatal(&(as)->report, __VA_ARGS__)
#define warn_at(as, ...) report_warning(&(as)->report, __VA_ARGS__)

static inline uint16_t column_of(const struct assembler *as, const char *text) {
    return report_column(&as->report, text);
}

static inline struct location place_of(const struct assembler *as, unsigned column) {
    return report_place(&as->report, column);
}

static inline struct location line_of(const struct assembler *as) {
    return report_line(&as->report);
}

static inline unsigned operation_column(const struct assembler *as,
                                        const struct statement *statement) {
    return column_of(as, statement->operation.start);
}

/* An error that starts with the operation's name. Returns false. */
static inline bool error_in(struct assembler *as, const struct statement *statement,
                            const char *what) {
    return error_at(as, operation_column(as, statement), "'%.*s' %s",
                    SLICE_ARGS(statement->operation), what);
}

/* The directive that a split statement names, or NULL. */
static inline const struct directive *statement_directive(const struct statement *statement) {
    return statement->lexeme && statement->lexeme->keyword ? statement->lexeme->keyword->directive
                                                           : NULL;
}

/* The further statements of its line; a NULL `start` for none. */
static inline struct slice statement_rest(const struct statement *statement) {
    return statement->rest ? slice_between(statement->rest, slice_end(statement->line))
                           : (struct slice){0};
}

/* Copying it is quicker than clearing a statement, for which gcc takes a slow string instruction.
 */
extern const struct statement blank_statement;

static inline struct statement statement_split(struct assembler *as, struct slice line) {
    struct statement statement = blank_statement;
    statement.line = line;
    as->dialect->split(as, &statement);
    return statement;
}

/* The operands without their comment, for a directive that takes text. */
static inline struct slice statement_text(const struct assembler *as,
                                          const struct statement *statement) {
    return as->dialect->strip_comment
               ? as->dialect->strip_comment(as, statement->operands)
               : text_before_comment(as->dialect->lexis, statement->operands);
}

static inline bool assembler_is_scout(const struct assembler *as) {
    return !as->passes;
}

static inline void statement_begin(struct assembler *as) {
    as->layout.statement_offset = as->layout.section->size;
    as->layout.statement_is_instruction = false;
}

/* Enters the bytes of a statement that has run in its section's lines, if those are wanted. */
FORCED_INLINE void statement_record(struct assembler *as) {
    struct section *section = as->layout.section;
    const uint32_t size = section->size - as->layout.statement_offset;
    if (as->wants_lines && size && !section->zeroed)
        lines_add(&section->lines, line_of(as), as->layout.statement_offset, size,
                  as->layout.statement_is_instruction);
}

/* Encodes an instruction whose operands are in `as->encoding`. False after an error. */
static inline bool instruction_encode(struct assembler *as, const struct mnemonic *mnemonic,
                                      enum size_suffix size, unsigned column) {
    struct encoding *encoding = &as->encoding;
    encoding->size = size;
    encoding->length = encoding->patch_count = 0;
    encoding->choices = as->layout.rules.choices;
    encoding->at = report_shown(&as->report, column);
    return mnemonic->encode(encoding, mnemonic);
}

static inline void instruction_emit(struct assembler *as) {
    emit_instruction(&as->layout, &as->encoding);
    as->layout.statement_is_instruction = true;
}

/* In statement.c. */

/* Runs every statement that the input gives. */
void statements_run(struct assembler *as);
/* Does what a split statement says. A directive may call it for one that it makes. */
void statement_run(struct assembler *as, struct statement *statement);
/* Parses, encodes and emits an instruction. */
void statement_instruction(struct assembler *as, const struct statement *statement,
                           const struct mnemonic *mnemonic);

/* In labels.c. */

/* Defines the statement's label, if it has one, at the current address. */
void statement_label(struct assembler *as, const struct statement *statement);
/* Defines the statement's label here, or as a value, with the rules for local names. */
void label_define(struct assembler *as, const struct statement *statement);
void label_equate(struct assembler *as, const struct statement *statement, struct value value,
                  enum definition_kind kind);
/* It leaves the scope alone. False after an error, such as a second definition. */
bool symbol_define_here(struct assembler *as, struct lexeme *lexeme, unsigned column, bool floats);
/* A symbol made global is an export if this source defines it, and else an import. */
void symbol_bind(struct assembler *as, struct lexeme *lexeme, enum binding binding,
                 unsigned column);

/* In switch.c. Each takes effect from the next statement on; symbols and macros stay. */

/* Starts on a dialect, with its own rules but for the letter case. Its `begin` is not called. */
void assembler_use_dialect(struct assembler *as, const struct dialect *dialect,
                           const struct cpu *cpu);
/* Goes on in the same dialect, with the machine's CPU of that name and the dialect's choices for
 * it. False if the machine or the dialect has none; nothing has been reported. */
bool assembler_set_cpu(struct assembler *as, struct slice name);
/* Lets another dialect take the code for the machine's second CPU, until `assembler_end_guest`. */
void assembler_begin_guest(struct assembler *as, const struct dialect *dialect);
void assembler_end_guest(struct assembler *as);

struct rules assembler_rules(const struct assembler *as);
void assembler_set_rules(struct assembler *as, const struct rules *rules);

#endif
