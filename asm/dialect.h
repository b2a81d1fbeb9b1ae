/* SPDX-License-Identifier: MIT */
/* A dialect is one syntax. It owns the shape of a line, the macros, the directives, the literals
 * and the precedence, and takes the operands of instructions from an operand language
 * (asm/operands). It is constant: the rules that a source can change are copied into the
 * assembler's parts. */
#ifndef TRIAS_ASM_DIALECT_H
#define TRIAS_ASM_DIALECT_H

#include "asm/base/lexis.h"
#include "asm/emit/layout.h"
#include "asm/input/reader.h"
#include "asm/symbols/symbols.h"

struct node;
struct rewriting;
struct statement;

/* Operators as they are written. A dialect gives each its meaning. */
enum sign {
    SIGN_PLUS,
    SIGN_MINUS,
    SIGN_STAR,
    SIGN_SLASH,
    SIGN_PERCENT,
    SIGN_STAR_STAR,
    SIGN_SLASH_SLASH,
    SIGN_PERCENT_PERCENT,
    SIGN_SHIFT_LEFT,
    SIGN_SHIFT_RIGHT,
    SIGN_AMPERSAND,
    SIGN_BAR,
    SIGN_CARET,
    SIGN_TILDE,
    SIGN_BANG,
    SIGN_AND_AND,
    SIGN_BAR_BAR,
    SIGN_EQUAL,
    SIGN_NOT_EQUAL,
    SIGN_LESS,
    SIGN_LESS_EQUAL,
    SIGN_GREATER,
    SIGN_GREATER_EQUAL,
    SIGN_QUESTION,
    SIGN_COLON, /* a ? b : c; only SIGN_QUESTION needs a precedence */
    SIGN_HIGH,
    SIGN_LOW,
    SIGN_OF_DIALECT, /* this one and the next seven are the dialect's own */
    SIGN_COUNT = SIGN_OF_DIALECT + 8
};

/* A higher precedence binds tighter, equal ones go left to right, and 0 means no such operator.
 * As prefixes there are PLUS, MINUS, TILDE, BANG (logical not), HIGH and LOW. A sign of the
 * dialect's own is given to the rule `own_operator`, and its `op` is not looked at. */
struct operator_rule {
    uint8_t precedence;
    enum operator_kind op;
    uint8_t prefix_precedence;
};

/* What a string gives as an item of data wider than a byte. */
enum wide_string_rule {
    WIDE_STRING_IS_NUMBER,
    WIDE_STRING_IS_PADDED, /* if too long for a number: its bytes, then zeros up to the unit */
    WIDE_STRING_IS_BYTES,  /* if longer than one character: its bytes */
    WIDE_STRING_IS_UNITS,  /* one unit for each character */
};

/* What a condition does with a name that is not defined yet. */
enum forward_rule { FORWARD_IS_ERROR, FORWARD_IS_FALSE, FORWARD_IS_AWAITED };

struct value_rules {
    const struct operator_rule *operators; /* SIGN_COUNT of them */
    /* Evaluates an infix or prefix node whose sign is the dialect's own. False after an error. */
    bool (*own_operator)(struct assembler *as, const struct node *node, struct value *value);
    /* May change the number that a string plus a number has given. May be NULL. */
    void (*finish_string_sum)(struct assembler *as, size_t length, struct value *sum);
    uint8_t word_bits;           /* 16, 32 or 64 */
    int8_t truth;                /* 1 or -1 */
    bool takes_wide_numbers;     /* with 32 bits, a longer literal makes its operations use 64 */
    bool narrows_complements;    /* with 64 bits, ~$FF000000 fits a long */
    bool has_strings;            /* as values; else a string in an expression is a number at once */
    const uint8_t *charset;      /* the byte for each character of a string; NULL for itself */
    bool here_advances;          /* within a list of data */
    bool registers_are_reserved; /* else a register's name in an expression is a symbol */
    enum forward_rule forward_conditions;
    bool awaits_forward_names; /* in org, ds, rept and the like, through further passes */
    enum wide_string_rule wide_strings;
};

enum directive_flag {
    DIRECTIVE_TAKES_LABEL = 1, /* else the line's label is defined before the directive runs */
    DIRECTIVE_CONDITIONAL = 2, /* it also runs in skipped text */
    DIRECTIVE_IS_BARE = 4,     /* it takes no operands, so the core checks what follows it */
    DIRECTIVE_ENDS_BLOCK =
        8, /* a remark may name what it ends; without IS_BARE, no text is an error */
    DIRECTIVE_CLOSES = DIRECTIVE_IS_BARE | DIRECTIVE_ENDS_BLOCK,
    DIRECTIVE_OF_DIALECT = 16, /* this bit and higher ones are the dialect's own */
};

enum block { BLOCK_MACRO = 1, BLOCK_REPEAT = 2, BLOCK_WHILE = 4, BLOCK_DO = 8, BLOCK_OTHER = 16 };

struct directive {
    const char *name; /* as the dialect's `split` interns it; letter case is ignored */
    void (*run)(struct assembler *as, const struct statement *statement);
    int detail;            /* for `run` */
    uint8_t flags;         /* a set of enum directive_flag */
    uint8_t opens, closes; /* sets of enum block, for finding a block's end */
};

struct function {
    const char *name;
    /* The arguments are the list at `call->left`. The value may be of any kind. False after an
     * error has been reported. */
    bool (*evaluate)(struct assembler *as, const struct node *call, struct value *value);
    bool is_variable; /* written without brackets, like narg; a symbol of that name wins */
    int detail;
};

/* What text is that follows a complete directive without a ';'. */
enum stray_text_rule { STRAY_TEXT_IS_COMMENT, STRAY_TEXT_WARNS, STRAY_TEXT_IS_ERROR };

/* What the macro engine looks for in a text. A hook that replaces something appends the new text
 * and returns where the old one goes on; else it returns NULL. */
struct replacer {
    char mark; /* that starts an escape, or 0 */
    bool marks_in_strings;
    /* The text before the mark is already in `rewriting->out`. */
    const char *(*escape)(struct rewriting *rewriting, const char *mark);
    /* For each name outside quotes. It calls rewriting_flush before it appends. May be NULL. */
    const char *(*name)(struct rewriting *rewriting, struct slice name);
};

/* A dialect's use of one CPU. */
struct dialect_cpu {
    const char *name;
    /* Fills a zeroed operand, whose column is set, from a parsed one. False after an error. */
    bool (*classify)(struct assembler *as, const struct node *node, struct operand *operand);
    uint32_t choices;                   /* from the CPU's choices.h */
    uint32_t optimisations;             /* those of all choices that -O0 removes */
    const struct directive *directives; /* beside the dialect's own; may be NULL */
};

/* What a scanner does with the value of a plain name that is all of an operand's value. */
typedef void name_adapter(struct assembler *as, const struct lexeme *lexeme, struct value *value);

/* A dialect that has this promises the scout (asm/scout) that `split`, the rules of its scanner
 * that take an item whole, and its encoders change nothing, and read only the line, the rules, the
 * lexemes that they intern and the start of the dialect's state. */
struct scouting {
    size_t state_size; /* of that start */
    /* The directive that is directive_data for items that are plain numbers. May be NULL. */
    void (*data)(struct assembler *as, const struct statement *statement);
    /* For a row of a table, emits the rows below it that are of the same size, and passes over
     * their lines. It does nothing for any other statement. May be NULL. */
    void (*table)(struct assembler *as, const struct statement *statement);
    /* False while the promise does not hold. May be NULL. */
    bool (*applies)(const struct assembler *as);
    name_adapter *adapt_name; /* may be NULL */
};

struct dialect {
    const char *name;
    const struct dialect_cpu *cpus; /* ends with a NULL name */
    const struct scanner *scanner;
    const struct lexis *lexis;
    /* Lists that end with a NULL name, then NULL; a later entry wins. */
    const struct directive *const *directives;
    const struct function *functions;      /* may be NULL */
    const struct warning *const *warnings; /* its own; may be NULL */
    const void *quirks;                    /* for code that it shares with its relatives */
    size_t state_size;                     /* of the zeroed block at `as->state` */
    size_t memory_size;                    /* if not 0, that of a `struct lasting_names` */
    const struct scouting *scouting;       /* may be NULL */

    struct input_rules input;
    struct symbol_rules symbols;
    struct layout_rules layout;
    struct value_rules values;
    enum stray_text_rule stray_text;
    struct replacer parameters;         /* for macro_substitute */
    bool nested_macros_keep_parameters; /* else the outer call's arguments go into an inner
                                           definition */

    /* Finds the fields of `statement->line`; the others are zero. It is also given skipped lines
     * and the raw lines of blocks, so it has no effect and reports nothing. */
    void (*split)(struct assembler *as, struct statement *statement);
    /* Operands without their comment, for directives that take text. With NULL, only a mark starts
     * a comment. */
    struct slice (*strip_comment)(const struct assembler *as, struct slice operands);

    /* All the rest may be NULL. These run each pass; `finish` also after a fatal error. */
    void (*begin)(struct assembler *as);
    void (*finish)(struct assembler *as);
    /* Takes a -D option. With NULL, the value is evaluated and the name becomes a symbol. */
    void (*predefine)(struct assembler *as, struct slice name, struct slice value);
    /* Before a line is split: writes it to `out` with its parameters replaced, or returns false if
     * it stays as it is. Called inside macros, and in files that hold `substitution_mark`. */
    bool (*substitute)(struct assembler *as, struct slice line, struct bytes *out);
    /* After a statement is split: likewise for text macros, up to the end of the line. Called while
     * `as->input.expands` is set. The result is split again. */
    bool (*expand)(struct assembler *as, const struct statement *statement, struct bytes *out);
    /* Defines the statement's label at the current address. With NULL, label_define does it. */
    void (*define_label)(struct assembler *as, const struct statement *statement);
    /* The lexeme that a label or an equate defines. With NULL, lexeme_for_symbol gives it. */
    struct lexeme *(*label_lexeme)(struct assembler *as, struct slice name);
    /* Calls macro_begin and gives the call its arguments. With NULL, they lie between commas. */
    void (*call_macro)(struct assembler *as, const struct statement *statement,
                       const struct macro *macro);
};

#define DIALECT(name) extern const struct dialect dialect_##name;
#include "asm/dialects/dialects.def"
#undef DIALECT

/* Both return NULL if there is none. */
const struct dialect *dialect_named(const char *name);
const struct dialect_cpu *dialect_cpu_named(const struct dialect *dialect, const char *cpu);
/* The dialect for that CPU which has the directive, if just one does. Else NULL. */
const struct dialect *dialect_owning(struct slice directive, const char *cpu);

#endif
