/* SPDX-License-Identifier: MIT */
/* What the files of the `asl` syntax, the language of the Macro Assembler AS, share.
 *
 * AS has no linker, and reads a source until its names keep their values. Sources can see that, by
 * MOMPASS and in the sizes that they get, so this dialect does the same: every address is a number,
 * and a name from further down has the value that the pass before gave it. In the first pass such a
 * name waits, and whatever needs it is left out. */
#ifndef TRIAS_ASM_DIALECTS_ASL_ASL_H
#define TRIAS_ASM_DIALECTS_ASL_ASL_H

#include "asm/directives/directives.h"
#include "asm/passes.h"

/* clang-format off */
#define ASL_WARNINGS(WARNING) \
    WARNING(AS_FAULT, "as-fault", true, "AS itself gives another result, by a fault that Trias does not copy") \
    WARNING(EARLIER_PASS, "earlier-pass", true, "a name has a value only because an earlier pass defined it") \
    WARNING(EMPTY_BRANCH, "empty-branch", true, "a short branch to the next instruction becomes a nop") \
    WARNING(JOINED_COMMENT, "joined-comment", true, "a backslash at the end of a comment takes the next line into it") \
    WARNING(MISSING_CASE, "missing-case", true, "no case of a switch applies, and it has no elsecase")
/* clang-format on */
ASL_WARNINGS(WARNING_DECLARED)

#define ASL_SIGN_MIRROR (SIGN_OF_DIALECT + 0) /* >< */
#define ASL_SIGN_DIFFER (SIGN_OF_DIALECT + 1) /* !! */
#define ASL_SIGN_REPEAT (SIGN_OF_DIALECT + 2) /* [count]item, and count dup (items) */

extern const struct lexis asl_lexis;
extern const struct scanner asl_scanner;
extern const struct operator_rule asl_operators[SIGN_COUNT];
extern const struct function asl_functions[];
extern const struct directive asl_address_directives[], asl_control_directives[],
    asl_data_directives[], asl_macro_directives[], asl_message_directives[],
    asl_section_directives[], asl_struct_directives[], asl_symbol_directives[],
    asl_68000_directives[], asl_z80_directives[];

/* What `section` opens: a scope for names, with no effect on addresses. */
struct asl_section {
    const struct asl_section *parent;
    struct slice name, path;
    struct location at;
    size_t first_hidden_macro;
};

struct asl_hidden_macro {
    struct lexeme *lexeme;
    const struct macro *macro;
};

struct asl_stacked {
    struct value value;
    struct asl_stacked *below;
};

/* At `lexeme->definition`: what else than a symbol or a macro a name is. */
struct asl_meaning {
    const struct function *function; /* the source's own, or a predefined name */
    uint8_t *code_page;
    struct asl_stacked *stack;
    /* For a name in a section, from `public` and `global`. */
    struct lexeme *exported_as, *copied_to;
};

/* What earlier passes know of a name. It follows the lexeme. */
struct asl_memory {
    struct value value;
    uint8_t pass;           /* that gave it the value */
    uint8_t pass_after_bsr; /* the last in which it was the label right after a bsr */
    uint8_t assumed_in;     /* the last in which it was used above its definition */
    bool is_scoped;         /* some section or expansion has its own symbol of this name */
    bool has_macro;
    bool is_equate;      /* so it keeps its value in a pass that does not define it */
    bool is_of_one_pass; /* it was defined under a condition that asks for MOMPASS */
};

static inline struct asl_memory *asl_memory(const struct lexeme *lexeme) {
    return (struct asl_memory *)(lexeme + 1);
}

/* A macro call or a loop. */
struct asl_expansion {
    uint32_t scope;        /* numbers its labels; 0 if they are global */
    uint32_t initials;     /* of the parameters, a bit for each letter */
    struct slices names;   /* of a loop's parameters */
    struct slices written; /* a call's arguments as they stand, or a loop's items */
    struct bytes capitals; /* a copy of the operands, where letter case is ignored */
    struct slice condition;
    size_t shifted; /* of the call around a loop, when the loop began */
};

/* A function of the source's own that is being evaluated. */
struct asl_call {
    const struct slice *names;
    const struct value *arguments;
    size_t count;
};

enum asl_term_kind {
    ASL_TERM_NAME,
    ASL_TERM_LOCAL,
    ASL_TERM_NAMELESS,
    ASL_TERM_FUNCTION,
    ASL_TERM_TEXT, /* its node points into the line */
    ASL_TERM_HERE,
};

/* A part of an operand whose meaning depends on where the operand stands. */
struct asl_term {
    struct node *node;
    struct lexeme *lexeme;   /* of a name or a function */
    uint32_t offset, length; /* in the text */
    enum asl_term_kind kind;
};

/* A text of operands, and perhaps its tree. */
struct asl_formula {
    struct name text;
    struct node *list;
    struct asl_term *terms;
    uint32_t setting;
    uint16_t term_count;
    uint8_t met_in, kept_for; /* passes */
};

struct asl_switch {
    size_t depth; /* among the conditions */
    struct value value;
    bool is_unknown;
};

struct asl_field {
    struct slice name;
    int64_t offset;
};

/* A structure or a union that is being defined. */
struct asl_struct {
    struct slice label, prefix; /* as written, and with the names of those around it */
    struct location at;
    int64_t start, outer_offset; /* in the outermost, and in the one around it */
    int64_t size;
    size_t first_field;
    uint64_t output_size;
    char separator;
    bool is_union, keeps_names;
};

/* What `save` keeps. */
struct asl_setup {
    int cpu; /* in the table of addresses.c */
    uint8_t *code_page;
    bool in_ports;
    enum listed_lines_rule listed;
};

struct asl_state {
    struct asl_setup setup;
    ARRAY(struct asl_setup) saved;
    struct location saved_at;
    int64_t phase; /* the address at which code runs, less the one at which it lies */
    ARRAY(int64_t) phases;
    struct section *code_section; /* while the ports are being laid out */
    int64_t next_port;
    bool is_in_list; /* of data, where * is still the address of the line */
    int64_t list_address;
    int64_t after_bsr;
    bool met_label_after_bsr;
    struct symbol *last_label;
    int64_t last_label_address;

    const struct asl_section *section;
    ARRAY(struct asl_hidden_macro) hidden_macros;
    ARRAY(struct lexeme *) labels_behind; /* those that - refers to */
    ARRAY(struct lexeme *) assumed;
    const struct symbol *newly_hidden; /* it was used, and then a scope defined its name */
    uint32_t pass_readings;            /* how often MOMPASS was asked for */
    size_t pass_condition;    /* the depth of the outermost open condition that asked, or 0 */
    struct slice scope_in_as; /* the scope that AS has in this pass, if it is another */

    ARRAY(struct asl_term) terms;
    bool gathers_terms;

    ARRAY(struct asl_expansion *) expansions; /* those past `depth` are spare */
    size_t depth;
    uint32_t scope_count;
    ARRAY(struct asl_switch) switches;
    ARRAY(struct asl_struct) structs;
    ARRAY(struct asl_field) fields;
    int64_t field_offset;

    const struct asl_call *call;
    unsigned evaluation_depth;
    unsigned radix, output_radix, zero_radix; /* the last is for numbers with a leading 0 */
    int64_t next_enum, enum_step;
    bool is_relaxed, has_dotted_structs, is_supervisor;
    struct bytes spelling;
    struct slices items;
    ARRAY(struct asl_slot) slots;
    struct asl_line *line; /* the line of a macro that was last reached, or NULL */
};

static inline struct asl_state *asl_state(const struct assembler *as) {
    return as->state;
}

static inline bool asl_is_68000(const struct assembler *as) {
    return as->layout.cpu->big_endian;
}

static inline uint8_t asl_pass(const struct assembler *as) {
    return (uint8_t)as->passes->history.pass;
}

/* NULL unless an earlier pass has left the lexeme a value. */
static inline const struct asl_memory *asl_recall(const struct assembler *as,
                                                  const struct lexeme *lexeme) {
    const struct asl_memory *memory = asl_memory(lexeme);
    return memory->pass && (memory->is_equate || memory->pass == asl_pass(as) - 1) ? memory : NULL;
}

/* In lines.c. */

void asl_split(struct assembler *as, struct statement *statement);
/* Gives a macro's line its `split`, unless that depends on which macros there are. */
void asl_split_lastingly(struct assembler *as, struct asl_line *line, struct slice text);
/* While skipping in a macro, moves on to the next line that may matter. */
void asl_pass_idle_lines(struct assembler *as);
/* The operands as texts, valid until the next call. */
const struct slices *asl_items(struct assembler *as, const struct statement *statement);
/* An operand that is `on` or `off`. Any other is an error, and counts as off. */
bool asl_is_on(struct assembler *as, const struct statement *statement);
DIRECTIVE(asl_built_operation);
DIRECTIVE(asl_long_attribute);

/* In names.c. */

struct asl_meaning *asl_meaning(struct assembler *as, struct lexeme *lexeme);
/* The lexeme of a name that is made as printf would. */
struct lexeme *asl_lexeme_printf(struct assembler *as, const char *format, ...) PRINTF_LIKE(2);
/* The lexeme for a name in a section, or outside all with NULL. */
struct lexeme *asl_lexeme_in(struct assembler *as, struct lexeme *lexeme,
                             const struct asl_section *section);
/* The lexeme whose symbol a plain one stands for here. */
struct lexeme *asl_visible_lexeme(struct assembler *as, struct lexeme *lexeme);
/* The same for a name as it is written, with any braces and brackets. NULL after an error. */
struct lexeme *asl_find(struct assembler *as, struct slice text);
/* The same for a run of + or of -. */
struct lexeme *asl_find_nameless(struct assembler *as, struct slice signs);
/* What a use of the lexeme gives: its value so far or in the pass before, or else one that waits.
 */
struct value asl_value_of(struct assembler *as, struct lexeme *lexeme, unsigned column);

enum asl_definition { ASL_CONSTANT, ASL_VARIABLE, ASL_LABEL };
/* The lexeme that a definition of the name defines. NULL after an error. */
struct lexeme *asl_lexeme_to_define(struct assembler *as, struct slice text,
                                    enum asl_definition kind);
struct lexeme *asl_define(struct assembler *as, struct slice name, struct value value,
                          enum asl_definition kind);
void asl_define_label(struct assembler *as, const struct statement *statement);

/* The lexeme for a name without braces or brackets, before any scope is looked at. */
static inline struct lexeme *asl_plain_lexeme(struct assembler *as, struct slice name) {
    return *name.start == '.' || *name.start == '$' ? lexeme_local(&as->symbols, name)
                                                    : lexeme_intern(&as->symbols, name);
}

static inline const struct function *asl_function_named(const struct lexeme *lexeme) {
    const struct asl_meaning *meaning = lexeme->definition;
    return meaning && meaning->function ? meaning->function
           : lexeme->keyword            ? lexeme->keyword->function
                                        : NULL;
}

/* In formulas.c. */

/* For the scanner: fills the node of a term, which is written as `text`. */
void asl_bind(struct assembler *as, struct node *node, enum asl_term_kind kind, struct slice text,
              struct lexeme *lexeme);
/* As parse_list, but the list must not be changed. `formula` belongs to this text, or is NULL. */
bool asl_parse_formula(struct assembler *as, struct asl_formula *formula, struct slice text,
                       struct node **list);
/* A statement's one operand, or its one or more. NULL after an error. */
const struct node *asl_parse_operand(struct assembler *as, const struct statement *statement);
const struct node *asl_parse_items(struct assembler *as, const struct statement *statement);

/* In history.c. */

/* Notes that in AS's first pass, a local name gets another scope than in the others. */
void asl_remember_twin(struct assembler *as, struct lexeme *lexeme, struct lexeme *twin);
/* In further passes, a macro that hides an instruction does so above its definition too. */
void asl_remember_macro(struct assembler *as, struct lexeme *lexeme);
void asl_begin_history(struct assembler *as);
void asl_finish_history(struct assembler *as);

/* In sections.c. */

/* Finds an open section by its name, or as PARENTn. An empty name gives NULL, for none. */
bool asl_section_named(struct assembler *as, struct slice name, const struct asl_section **section);

/* In values.c. Those that return a bool return false after an error. */

/* Marks a string that was in single quotes, which data takes as one number if it fits. */
enum { ASL_CHARACTERS = 1 };

bool asl_own_operator(struct assembler *as, const struct node *node, struct value *value);
/* A string plus a number is a string again, so "row"+('0'+n) has four characters. */
void asl_finish_string_sum(struct assembler *as, size_t length, struct value *sum);
/* Evaluates a text that a newline follows somewhere. `formula` is as for asl_parse_formula. */
bool asl_evaluate_text(struct assembler *as, struct asl_formula *formula, struct slice text,
                       struct value *value);
/* A string with its quotes. Unless it holds \{, the scanner may call this. */
bool asl_decode_string(struct assembler *as, struct slice quoted, struct value *value);
/* That an item of a list is one word. */
bool asl_check_name(struct assembler *as, struct slice name);
/* Appends a name with what its braces give. */
bool asl_build_name(struct assembler *as, struct slice name, struct bytes *out);
/* Appends a constant as \{} shows it. */
void asl_format(struct assembler *as, struct value value, struct bytes *out);
/* A value of any kind that must be known in this pass. */
bool asl_require(struct assembler *as, struct value *value, unsigned column);
bool asl_constant(struct assembler *as, const struct node *node, struct value *value);
bool asl_to_integer(struct assembler *as, struct value *value, unsigned column);
bool asl_integer(struct assembler *as, const struct node *node, int64_t *number);
bool asl_range(struct assembler *as, const struct node *node, const char *what, int64_t low,
               int64_t high, int64_t *number);
/* The one operand of a statement, as such a number. */
bool asl_operand(struct assembler *as, const struct statement *statement, const char *what,
                 int64_t low, int64_t high, int64_t *number);

static inline struct slice asl_text_of(struct value string) {
    return (struct slice){string.base->text, string.base->length};
}

static inline double asl_real_of(struct value number) {
    return number.base ? number.base->real : (double)number.offset;
}

/* In functions.c and symbols.c. */

DIRECTIVE(asl_function);
void asl_predefine_names(struct assembler *as);
DIRECTIVE(asl_equate);

/* In addresses.c. */

int64_t asl_here(const struct assembler *as);
void asl_begin_addresses(struct assembler *as);
void asl_org(struct assembler *as, int64_t address, unsigned column);
/* The bytes up to the next multiple. */
int64_t asl_padding(const struct assembler *as, int64_t unit);
/* Moves on without giving bytes. */
void asl_reserve(struct assembler *as, int64_t size);
const char *asl_cpu_name(const struct assembler *as);
int64_t asl_cpu_number(const struct assembler *as);

/* In data.c. */

void asl_begin_code_pages(struct assembler *as);
DIRECTIVE(asl_data);    /* `detail` is the unit in bytes, or 0 for the statement's size */
DIRECTIVE(asl_reserve); /* likewise */
DIRECTIVE(asl_nibbles);

/* In instructions.c. */

bool asl_classify_68000(struct assembler *as, const struct node *node, struct operand *operand);
bool asl_classify_z80(struct assembler *as, const struct node *node, struct operand *operand);
/* Gives a bare address the size that AS would. */
void asl_size_address(struct assembler *as, struct operand *operand);

/* In macros.c and substitute.c. */

/* A parameter in a line. A list ends with one of no length. */
struct asl_slot {
    uint32_t start, length;
    uint32_t parameter; /* those that every macro has come after its own */
};

/* What the text of a macro's line tells, as far as it has been needed. */
struct asl_line {
    const struct cpu *cpu; /* for which that holds */
    const struct asl_slot *slots;
    struct statement split;     /* of the text as it stands; its line is empty until then */
    struct asl_formula formula; /* of the operands as they stand */
    /* After a condition: the lines that mean nothing when they are skipped, and the one after. */
    uint32_t idle_lines, idle_size;
    struct asl_line *next_branch;
    bool knows_idle_lines;
};

/* What a macro's `detail` is. */
struct asl_macro {
    const struct slice *defaults;
    struct asl_line **lines; /* NULL for each that has not been reached */
    size_t line_count;
    uint32_t initials;
    bool has_global_labels;
    bool is_remembered; /* from an earlier pass; this one has not defined it yet */
    /* For a structure, whose name is used like that of a macro: */
    const struct asl_field *fields;
    size_t field_count;
    int64_t size;
    bool is_struct;
};

static inline bool asl_has_macro(const struct lexeme *lexeme) {
    return lexeme->macro && !((const struct asl_macro *)lexeme->macro->detail)->is_remembered;
}

struct asl_line *asl_new_line(struct assembler *as, struct asl_line **place);

/* The record of a frame's line of that number. NULL outside a macro, or after a change of CPU. */
static inline struct asl_line *asl_line_of(struct assembler *as, const struct frame *frame,
                                           uint32_t number) {
    const struct asl_macro *macro = frame->kind == FRAME_MACRO ? frame->call->macro->detail : NULL;
    const size_t index = number - frame->body.first_line;
    if (!macro || index >= macro->line_count)
        return NULL;
    struct asl_line *line = macro->lines[index];
    return !line                         ? asl_new_line(as, &macro->lines[index])
           : line->cpu == as->layout.cpu ? line
                                         : NULL;
}

void asl_call_macro(struct assembler *as, const struct statement *statement,
                    const struct macro *macro);
/* To be called before a lexeme gets a macro, which then lasts as long as the current section. */
void asl_hide_macro(struct assembler *as, struct lexeme *lexeme);
bool asl_substitute(struct assembler *as, struct slice line, struct bytes *out);
/* A lasting copy of lines inside a macro or a loop, with the arguments put in. */
struct slice asl_substitute_body(struct assembler *as, struct slice body);
uint32_t asl_initials(const struct slices *names);

/* In structs.c. */

void asl_define_field(struct assembler *as, struct slice name, int64_t offset);
void asl_place_struct(struct assembler *as, const struct statement *statement,
                      const struct asl_macro *layout);

#endif
