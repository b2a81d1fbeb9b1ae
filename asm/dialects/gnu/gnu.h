/* SPDX-License-Identifier: MIT */
/* What the files of the `gnu` syntax, which is GNU as for the 68000, share. */
#ifndef TRIAS_ASM_DIALECTS_GNU_GNU_H
#define TRIAS_ASM_DIALECTS_GNU_GNU_H

#include "asm/directives/directives.h"
#include "asm/operands/motorola.h"

/* clang-format off */
#define GNU_WARNINGS(WARNING) \
    WARNING(LONGER_BRANCH, "longer-branch", true, "with --tigcc, a short branch that cannot reach becomes a word branch")
/* clang-format on */
GNU_WARNINGS(WARNING_DECLARED)

extern const struct lexis gnu_lexis;
extern const struct scanner gnu_scanner;

/* Operators that give 1 for true, where a comparison gives -1; and a!b, which is a|~b. */
#define GNU_SIGN_AND SIGN_OF_DIALECT
#define GNU_SIGN_OR ((enum sign)(SIGN_OF_DIALECT + 1))
#define GNU_SIGN_NOT ((enum sign)(SIGN_OF_DIALECT + 2))

/* The mark of a register with MIT's @ after it. */
enum { GNU_MIT_MARK = '@' };

/* A stretch is a part of a section whose size depends on addresses. */
enum stretch_kind {
    STRETCH_JUMP,    /* jra and jbsr */
    STRETCH_BRANCH,  /* jeq and the like */
    STRETCH_SHORT,   /* beq.s, for TIGCC */
    STRETCH_LOOP,    /* dbra */
    STRETCH_ADDRESS, /* an operand that can be relative to pc */
    STRETCH_ALIGN,
    STRETCH_ORG,
};

/* How an instruction reaches its target. */
enum reach { REACH_BYTE, REACH_WORD, REACH_ABSOLUTE };

struct stretch {
    uint32_t offset,
        size;        /* in this pass; an instruction's starts where its distance counts from */
    uint32_t filled; /* the bytes of .space and .fill right after it */
    enum stretch_kind kind : 8;
    enum reach reach : 8;
    bool is_special; /* padding that is not plain zeros up to its boundary */
    uint8_t lead;    /* the bytes of its instruction before it */
    uint32_t serial; /* among the instructions' stretches in the source */
    uint32_t row;    /* how many lines of the section's table come before its own */
    union {
        struct {
            struct value target;
            const struct lexeme *name; /* in the target; may be NULL */
        };
        struct {
            uint32_t boundary, most_skipped; /* the boundary of .org is its offset */
        };
    };
};

struct moving_label {
    struct symbol *symbol;
    uint32_t stretches_before;
};

struct subsection {
    uint32_t number, serial;
    uint32_t start, end; /* as offsets in the section */
    struct bytes bytes;
    struct line_table lines;
};

/* A section, which is also its subsection 0, or another subsection. */
struct gnu_section {
    struct name name;
    struct section *section; /* NULL if its contents are passed over */
    ARRAY(struct stretch) stretches;
    ARRAY(struct moving_label) labels;
    bool is_pinned; /* the source has counted on where something in it lies */

    struct gnu_section *whole;
    struct subsection *part; /* NULL while the section has no subsections */
    uint32_t first_stretch;  /* among those of the whole, once they are joined */
    /* Of a whole. */
    ARRAY(struct gnu_section *) parts;
    struct gnu_section *active; /* the one that `section` now holds */
};

/* A stretch while the sizes are worked out. One more stands for the end of the section. */
struct trial {
    int64_t shift;  /* of the bytes before it, from where this pass has put them */
    int64_t target; /* as an offset in this pass */
    uint32_t size;
    uint32_t next;     /* the first stretch after the target */
    uint32_t paddings; /* before it */
    uint32_t fixed;    /* bytes before it that are neither in a stretch nor its filling */
    enum reach reach;
};

/* The `definition` of a lexeme that is a label or an equate. */
struct gnu_name {
    struct gnu_section *section; /* NULL unless it is a place */
    uint32_t stretches_before;
    bool is_late; /* no instruction is shortened for it: it spans a stretch, or has had to wait */
    bool is_declared_local;
    bool is_common; /* its block gets a place only later */
};

/* A label that stays a name until the end of the pass lets its section grow in place. */
static inline bool gnu_is_label(const struct lexeme *lexeme) {
    return lexeme->symbol && lexeme->symbol->section && lexeme->symbol->value.base;
}

/* What the names in one operand tell. */
struct operand_names {
    const struct lexeme *first; /* that is not known to be a number */
    struct gnu_name place;
    const struct lexeme *label; /* the one that has been read as its place, if there is just one */
    const struct node *immediate; /* what follows the #, if it is more than a name */
};

struct section_pair {
    struct gnu_section *current, *previous;
};

struct gnu_state {
    bool needs_prefix; /* d0 is a name like any other, and only %d0 a register */
    bool bar_is_or, relaxes_globals, is_tigccs;
    /* The scout gets the fields above. */
    struct names sections;
    struct section_pair at;
    ARRAY(struct section_pair) section_stack;
    struct gnu_section nowhere; /* for .struct */
    uint32_t stretch_count, subsection_count;
    bool is_pinned;      /* as if every section were */
    bool is_making_data; /* so the scanner leaves labels as names */

    uint64_t noted_statement;
    struct operand_names operands[OPERANDS_MAX];

    ARRAY(struct common) commons;
    size_t commons_passed; /* by gnu_place_local_commons */
    bool is_alternate;     /* after .altmacro */
};

struct common {
    struct lexeme *lexeme;
    uint32_t size, alignment;
    struct location at;
    bool is_placed;
};

static inline struct gnu_state *gnu_of(const struct assembler *as) {
    return as->state;
}

/* GNU as puts the blocks of .lcomm into subsection 1 of .bss. */
static inline bool gnu_is_in_local_commons(const struct assembler *as) {
    const struct gnu_section *current = gnu_of(as)->at.current;
    return current->part && current->part->number == 1 &&
           strcmp(current->whole->name.text, ".bss") == 0;
}

/* NULL if that option is not given. */
static inline const char *gnu_setting(const struct assembler *as, const char *name) {
    return as->request->settings ? settings_text(as->request->settings, name) : NULL;
}

/* The value of a decimal or hexadecimal number with any sign, which a rule has matched. */
FORCED_INLINE bool gnu_read_number(struct assembler *as, struct slice text, struct value *value) {
    const bool is_negative = *text.start == '-';
    text = slice_inner(text, is_negative, 0);
    const bool is_hexadecimal = text.length > 1 && *text.start == '0';
    if (!plain_number(as, slice_inner(text, is_hexadecimal ? 2 : 0, 0), is_hexadecimal ? 16 : 10,
                      value))
        return false;
    value->offset = is_negative ? -value->offset : value->offset;
    return true;
}

/* In lines.c. */

/* Blanks the comments that are written as in C. */
struct slice gnu_prepare_file(struct assembler *as, struct slice text);
void gnu_split(struct assembler *as, struct statement *statement);
/* Warns if the | at the end of the operands looks like an operator. */
void gnu_check_bar(struct assembler *as);
DIRECTIVE(gnu_line_marker);

/* In instructions.c. */

bool gnu_encode(struct encoding *encoding, const struct mnemonic *mnemonic);
/* Makes the lexeme an instruction if it spells one, as movel, move.l and jbeq do. */
bool gnu_learn_spelling(struct assembler *as, struct lexeme *lexeme);

/* In operands.c. */

bool gnu_classify(struct assembler *as, const struct node *node, struct operand *operand);
/* For each name that the scanner finds; NULL is the location counter. Unless it `waits` for the
 * end of the pass, its value is taken now. */
void gnu_note_name(struct assembler *as, const struct lexeme *lexeme, bool waits);
name_adapter gnu_adapt_name;
struct operand_names gnu_operand_names(const struct assembler *as, unsigned position);
bool gnu_operator(struct assembler *as, const struct node *node, struct value *value);

/* In relax.c. */

/* Notes a stretch `lead` bytes into the instruction at hand, and chooses its form. */
struct stretch gnu_choose_reach(struct assembler *as, enum stretch_kind kind, uint8_t lead,
                                unsigned position);
/* Notes padding that is about to be emitted. */
void gnu_note_padding(struct assembler *as, struct stretch padding);
/* Likewise the bytes of .space or .fill. */
void gnu_note_filling(struct assembler *as, uint64_t size);
/* Works out the forms at the end of a pass, and asks for another if it has used others. */
void gnu_settle(struct assembler *as);
/* The offset that the last pass has found for a subsection. */
uint32_t gnu_subsection_start(const struct assembler *as, uint32_t serial);
/* Reads the source again, with % before every register. */
void gnu_demand_prefix(struct assembler *as);
bool gnu_prefix_was_demanded(const struct assembler *as);

/* In lengthen.c. */

/* Gives an instruction a longer form. `at` is its stretch, which has the room, and holds zeros.
 * Returns the field of the target, whose distance from `at` goes to `offset`. */
const struct field *gnu_lengthen(const struct stretch *stretch, enum reach reach, uint8_t *at,
                                 bool wants_even, uint8_t *offset);
/* Gives a whole section the sizes that have been worked out, and moves all that lies in it. */
void gnu_lengthen_section(const struct gnu_section *section, const struct trial *trials);

/* In sections.c. */

void gnu_begin_sections(struct assembler *as);
void gnu_finish_sections(struct assembler *as);
void gnu_enter_section(struct assembler *as, struct slice name, uint32_t subsection,
                       bool is_zeroed);
/* Notes the padding up to a boundary, and returns its size, which is 0 if it is more than `most`.
 */
uint32_t gnu_begin_alignment(struct assembler *as, uint32_t boundary, uint32_t most,
                             bool is_special);
void gnu_move_to(struct assembler *as, const struct node *place, const struct node *fill);
DIRECTIVE(gnu_section);      /* `detail` is 1 for .pushsection */
DIRECTIVE(gnu_main_section); /* .text, .data, .bss */
DIRECTIVE(gnu_subsection);
DIRECTIVE(gnu_previous);
DIRECTIVE(gnu_pop_section);
DIRECTIVE(gnu_struct);
DIRECTIVE(gnu_org);
DIRECTIVE(gnu_even);
DIRECTIVE(gnu_align); /* `detail` is the size of the filling, negated for a power of two */

/* In subsections.c. */

struct gnu_section *gnu_subsection(struct assembler *as, struct gnu_section *whole,
                                   uint32_t number);
/* Lets its section go on where that subsection has stopped. */
void gnu_resume_subsection(struct gnu_section *entry);
/* Gives a section that has subsections the bytes, lines and stretches of them all. */
void gnu_join_subsections(struct gnu_section *whole);

/* In data.c. `detail` is the unit in bytes. */

DIRECTIVE(gnu_data);
DIRECTIVE(gnu_string); /* negated if no zero ends it */
DIRECTIVE(gnu_space);
DIRECTIVE(gnu_fill);
DIRECTIVE(gnu_nop);
DIRECTIVE(gnu_float);
DIRECTIVE(gnu_leb128); /* `detail` is 1 for a signed one */

/* In table_scanner.l. */

/* After a statement of data, assembles the lines below it that differ only in their numbers. */
void gnu_take_table(struct assembler *as, const struct statement *statement);

/* In symbols.c. */

enum assignment { ASSIGN_VARIABLE, ASSIGN_ONCE, ASSIGN_FORMULA };

void gnu_define_label(struct assembler *as, const struct statement *statement);
/* Gives room to the blocks of .lcomm that have none yet, as subsection 1 of .bss is entered. */
void gnu_place_local_commons(struct assembler *as);
void gnu_finish_symbols(struct assembler *as);
DIRECTIVE(gnu_assign);  /* NAME = VALUE; `detail` is an enum assignment */
DIRECTIVE(gnu_set);     /* .set NAME, VALUE; likewise */
DIRECTIVE(gnu_binding); /* `detail` is an enum binding */
DIRECTIVE(gnu_common);  /* `detail` is 1 for .lcomm */

/* In macros.c. */

const char *gnu_replace_escape(struct rewriting *rewriting, const char *mark);
void gnu_call_macro(struct assembler *as, const struct statement *statement,
                    const struct macro *macro);
/* Macros are known by their names in lower case. */
struct lexeme *gnu_lower_case_lexeme(struct assembler *as, struct slice name);
DIRECTIVE(gnu_macro);
DIRECTIVE(gnu_purge);
DIRECTIVE(gnu_repeat);
DIRECTIVE(gnu_items); /* `detail` is 1 for .irpc */

/* In alternate.c. */

/* The body with a backslash before each parameter that the current mode finds without one. After
 * .altmacro it also loses its LOCAL statements. */
struct slice gnu_translate_body(struct assembler *as, struct slice body, struct slices parameters,
                                bool has_locals);
/* Takes <TEXT> off `text`. In it, ! passes on the next character. */
struct slice gnu_take_angled(struct assembler *as, struct slice *text);
struct slice gnu_digits_of(struct assembler *as, struct slice expression);
DIRECTIVE(gnu_alternate); /* `detail` is whether the mode begins */

/* In arguments.c. */

/* Takes an argument of a macro off `text`, with the comma or the blanks that end it. */
struct slice gnu_take_argument(struct assembler *as, struct slice *text);
/* Without the blanks that part no two words. */
struct slice gnu_squeezed(struct assembler *as, struct slice text);
/* Takes a name off `text`, with the blanks after it. It is empty if there is none. */
struct slice gnu_take_name(struct slice *text);
/* Takes that character off `text` if it comes next, with the blanks after it. */
bool gnu_take_mark(struct slice *text, char mark);

#endif
