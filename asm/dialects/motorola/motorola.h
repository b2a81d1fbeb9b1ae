/* SPDX-License-Identifier: MIT */
/* The family of Motorola syntaxes: what tells its members apart, and what a source can change. */
#ifndef TRIAS_ASM_DIALECTS_MOTOROLA_MOTOROLA_H
#define TRIAS_ASM_DIALECTS_MOTOROLA_MOTOROLA_H

#include "asm/directives/directives.h"
#include "targets/cpus/m68000/choices.h"

/* clang-format off */
#define MOTOROLA_WARNINGS(WARNING) \
    WARNING(IGNORED_CONDITION, "ignored-condition", true, "vasm takes elseif as else, and ignores its condition") \
    WARNING(DEAD_EQUATE, "dead-equate", false, "an equate that is never used has no value") \
    WARNING(MISSING_FILE, "missing-file", true, "filesize finds no file, outside a condition")
/* clang-format on */
MOTOROLA_WARNINGS(WARNING_DECLARED)

/* What a blank does where an operator could follow. After a comma or an operator, and inside
 * brackets, it never ends the operands. */
enum blank_rule {
    BLANK_ENDS_OPERANDS,
    BLANK_ENDS_UNLESS_OPERATOR_FOLLOWS,
    BLANK_IS_IGNORED,
};

enum {
    MOTOROLA_OPTIMISATIONS = CHOOSE_PC_RELATIVE | CHOOSE_SHORT_BRANCH | CHOOSE_SHORT_ADDRESS |
                             CHOOSE_NO_ZERO_DISPLACEMENT | CHOOSE_ADD_QUICK |
                             CHOOSE_SUBTRACT_QUICK | CHOOSE_MOVE_QUICK
};

/* Designators: what the two dialects agree on, and the flags in their tables of directives. */
#define MOTOROLA_DIALECT                                                                           \
    .scanner = &motorola_scanner, .lexis = &motorola_lexis, .warnings = motorola_warnings,         \
    .state_size = sizeof(struct motorola), .begin = motorola_begin, .finish = motorola_finish,     \
    .split = motorola_split, .strip_comment = motorola_strip_comment,                              \
    .substitute = motorola_substitute, .define_label = motorola_define_label,                      \
    .call_macro = motorola_call_macro
#define MOTOROLA_VALUES                                                                            \
    .word_bits = 32, .truth = -1, .registers_are_reserved = true,                                  \
    .forward_conditions = FORWARD_IS_AWAITED, .awaits_forward_names = true
#define LABEL .flags = DIRECTIVE_TAKES_LABEL
#define NAMES .flags = DIRECTIVE_TAKES_NAMES
#define LABEL_AND_NAMES .flags = DIRECTIVE_TAKES_LABEL | DIRECTIVE_TAKES_NAMES
#define BARE .flags = DIRECTIVE_IS_BARE
#define LABEL_AND_BARE .flags = DIRECTIVE_TAKES_LABEL | DIRECTIVE_IS_BARE
#define CLOSES .flags = DIRECTIVE_CLOSES
#define CONDITIONAL_AND(flag) .flags = (DIRECTIVE_CONDITIONAL | DIRECTIVE_##flag)
#define CONDITIONAL .flags = DIRECTIVE_CONDITIONAL

struct motorola_quirks {
    enum blank_rule blanks;
    bool dollar_ends_local_names; /* 1$ */
    bool at_starts_octal;
    bool has_floats;
    bool has_radix_suffixes; /* 10h */
    bool double_colon_exports;
    bool ampersand_continues_line;
    bool cnop_pads_with_nop;
    bool cnop_offset_follows_boundary; /* else it pads only until the address has that remainder */
    bool has_c_hexadecimals;           /* else 0x10 is a 0 before a comment */
    bool has_named_parameters;
    bool macros_replace_built_ins;
    bool modules_import_undefined_names;
    bool lowers_arguments;              /* outside quotes, while names ignore case */
    bool ignores_last_comma;            /* of a macro's arguments */
    bool scopes_span_labels;            /* inside a module, other labels do not end local names */
    const char *argument_group;         /* the two characters that wrap an argument with commas */
    const struct lexis *argument_lexis; /* NULL for the dialect's */
    const char *default_macro_size;
    const char *structure_counter;
    const char
        *own_symbol; /* defined as 1, for sources that serve several assemblers; may be NULL */

    /* Takes one item of `opt`. False if there is no such option. */
    bool (*option)(struct assembler *as, struct slice option);
};

/* What pusho saves. */
struct saved_options {
    struct rules rules;
    struct motorola_quirks quirks;
    bool is_quiet;
};

struct open_case {
    size_t condition_depth;
    int32_t value;
};

/* What pushs saves. */
struct section_mark {
    struct area *area;
    struct section *section;
    bool phased;
    uint32_t run_address;
};

struct missing_file {
    const char *name;
    struct location at;
    const struct lexeme *equate; /* that takes its size */
};

struct motorola {
    struct motorola_quirks quirks;
    struct bytes scratch;
    struct slice without_ampersand; /* a part of a file */

    struct slices pushed_strings;
    struct slices outer_scopes;
    uint32_t scope_count;
    bool exports_labels;
    ARRAY(struct saved_options) saved_options;
    ARRAY(struct open_case) cases;
    ARRAY(uint32_t) pushed_serials;
    ARRAY(struct missing_file) missing_files;
    unsigned data_size;
    bool decimals_are_floats; /* in a list of floats, where 1/2 is 0.5 */

    ARRAY(struct area *) groups;
    ARRAY(struct area *) sections;
    ARRAY(struct section_mark) pushed_sections;
    struct area *area; /* the current section, if it was opened by name */
    uint32_t offset_counter;
};

static inline struct motorola *motorola_of(const struct assembler *as) {
    return as->state;
}

/* In escapes.c. The second takes a string with its quotes, and returns the token. */
void motorola_use_escapes(struct assembler *as);
int motorola_scan_escaped(struct assembler *as, struct slice text);
DIRECTIVE(plain_message); /* whose strings have no escapes */

static inline bool motorola_has_escapes(const struct assembler *as) {
    return as->dialect->lexis->skip_quoted != skip_plain_quotation;
}

/* A directive with this flag gets the names of string equates, where others get their text. */
enum { DIRECTIVE_TAKES_NAMES = DIRECTIVE_OF_DIALECT };

/* The names of directives that no source can spell. */
#define COMMENTED_MNEMONIC "a mnemonic before a comment"
#define CONTINUED_CONDITION "a condition that goes on"
#define RENAMED_MNEMONIC "a mnemonic of axm68k"

extern const struct lexis motorola_lexis;
extern const struct warning *const motorola_warnings[];
extern const struct scanner motorola_scanner;
extern const struct directive motorola_directives[];

static inline bool is_name_byte(char c) {
    return byte_is(&motorola_lexis, c, BYTE_IN_NAME);
}

static inline bool is_word_byte(char c) {
    return is_name_byte(c) && c != '.' && c != '@' && c != '?';
}

static inline const char *skip_motorola_name(const char *text) {
    return skip_class(&motorola_lexis, text, BYTE_IN_NAME);
}

/* family.c */
void motorola_begin(struct assembler *as);
void motorola_finish(struct assembler *as);
void motorola_define_label(struct assembler *as, const struct statement *statement);
DIRECTIVE(register_name); /* equr and reg */

/* lines.c */
void motorola_split(struct assembler *as, struct statement *statement);
struct slice motorola_strip_comment(const struct assembler *as, struct slice operands);
/* Whether operands that could end before some blanks go on with `next`, which follows them. */
bool motorola_operands_go_on(const struct assembler *as, const char *next);
/* Warns if the comment at `next`, which no semicolon starts, looks like more operands. */
void motorola_check_cut(struct assembler *as, const char *next, unsigned column);
/* The same for what follows operands that a directive takes as text. */
void motorola_check_rest(struct assembler *as, struct slice operands);

/* The lexeme for a label or an operand that names a symbol. */
struct lexeme *motorola_lexeme(struct assembler *as, struct slice name);
/* The lexeme of the statement's label. NULL, with an error, if there is none. */
struct lexeme *motorola_label_lexeme(struct assembler *as, const struct statement *statement);
/* A copy of a path with slashes for its backslashes. */
char *motorola_path(struct assembler *as, struct slice written);
/* Appends the comma-separated items of the statement's operands. The caller frees them. */
void motorola_items(const struct assembler *as, const struct statement *statement,
                    struct slices *items);

DIRECTIVE(continuation);
DIRECTIVE(commented_mnemonic);
DIRECTIVE(renamed_mnemonic);
/* Whether a line ends in the & that continues it. */
bool motorola_is_continued(const struct assembler *as, struct slice operands);

/* substitute.c */
bool motorola_substitute(struct assembler *as, struct slice line, struct bytes *out);
const char *asm68k_escape(struct rewriting *rewriting, const char *backslash);
const char *asm68k_bare_name(struct rewriting *rewriting, struct slice token);
bool asm68k_expand(struct assembler *as, const struct statement *statement, struct bytes *out);
const char *vasm_escape(struct rewriting *rewriting, const char *backslash);

/* macros.c */
void motorola_call_macro(struct assembler *as, const struct statement *statement,
                         const struct macro *macro);
DIRECTIVE(motorola_macro);
DIRECTIVE(short_macro);
DIRECTIVE(shift);
DIRECTIVE(local_names);
DIRECTIVE(purge);
DIRECTIVE(alias);
DIRECTIVE(disable);
FUNCTION(narg);
FUNCTION(carg);

/* strings.c */
/* The text of a string equate; NULL if `lexeme` is NULL or no such equate. */
const struct slice *motorola_string(const struct lexeme *lexeme);

DIRECTIVE(equs);
DIRECTIVE(substr);
DIRECTIVE(pushp);
DIRECTIVE(popp);
DIRECTIVE(inform);
FUNCTION(strlen);
FUNCTION(strcmp); /* `detail` is 1 to ignore letter case */
FUNCTION(instr);  /* likewise */
FUNCTION(filesize);

/* functions.c */

enum clock_part {
    CLOCK_YEAR,
    CLOCK_MONTH,
    CLOCK_DAY,
    CLOCK_WEEKDAY,
    CLOCK_HOURS,
    CLOCK_MINUTES,
    CLOCK_SECONDS
};
FUNCTION(def);
FUNCTION(ref);
FUNCTION(type);
FUNCTION(sqrt);
FUNCTION(clock); /* `detail` is an enum clock_part */
FUNCTION(repetition);

/* control.c */
DIRECTIVE(while);
DIRECTIVE(do);
DIRECTIVE(case);
DIRECTIVE(case_branch);
DIRECTIVE(endcase);
DIRECTIVE(if_same); /* `detail` is the outcome that makes each of these three true */
DIRECTIVE(if_blank);
DIRECTIVE(if_macro);
DIRECTIVE(if_always); /* `detail` is the outcome */
DIRECTIVE(asm68k_elseif);
DIRECTIVE(vasm_elseif);
DIRECTIVE(public);
DIRECTIVE(iif);
DIRECTIVE(rem);
DIRECTIVE(vasm_repeat); /* COUNT[,COUNTER] */
DIRECTIVE(assert);
DIRECTIVE(scope); /* `detail` is 1 to open a scope of local names, 0 to start afresh, -1 to close */

/* data.c */
enum counter { COUNTER_RS, COUNTER_FO };
DIRECTIVE(rs); /* `detail` is an enum counter for these three */
DIRECTIVE(rsset);
DIRECTIVE(rsreset);
DIRECTIVE(asm68k_rsreset);
DIRECTIVE(rseven);
DIRECTIVE(cargs);
DIRECTIVE(vasm_data); /* also .q, .s, .d and .x, as for the next */
DIRECTIVE(vasm_reserve);
DIRECTIVE(even); /* leaves its label behind */
DIRECTIVE(cnop); /* likewise, unless it TAKES_LABEL */
DIRECTIVE(odd);
DIRECTIVE(align_bits);
DIRECTIVE(rorg);
DIRECTIVE(relative_data);
DIRECTIVE(hex);
DIRECTIVE(datasize);
DIRECTIVE(sized_data);
FUNCTION(counter);

/* areas.c */
enum area_kind { AREA_OF_CODE, AREA_OF_DATA, AREA_OF_SPACE };
enum area_measure { AREA_START, AREA_END, AREA_SIZE };
DIRECTIVE(group);
DIRECTIVE(asm68k_section);
DIRECTIVE(vasm_section);
DIRECTIVE(short_section); /* `detail` is an enum area_kind */
DIRECTIVE(offset);
DIRECTIVE(push_section);
DIRECTIVE(pop_section);
FUNCTION(offset);
FUNCTION(group);   /* `detail` is an enum area_measure */
FUNCTION(section); /* likewise */
/* Whether the current section is declared to hold no code. */
bool motorola_is_in_data(const struct assembler *as);
/* Gives groups and their sections their addresses, at the end of a pass. */
void motorola_lay_out(struct assembler *as);

/* equates.c */
/* Warns that filesize has found nothing, unless a condition asks, or an unused equate. */
void motorola_note_missing_file(struct assembler *as, struct slice name, unsigned column);
/* At the end of a pass, when it is known which equates are used. */
void motorola_check_equates(struct assembler *as);

/* options.c */
bool asm68k_option(struct assembler *as, struct slice option);
bool vasm_option(struct assembler *as, struct slice option);
void motorola_take_settings(struct assembler *as);
DIRECTIVE(opt);
DIRECTIVE(pusho);
DIRECTIVE(popo);
DIRECTIVE(cpu);
DIRECTIVE(incdir);

#endif
