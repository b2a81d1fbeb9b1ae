/* SPDX-License-Identifier: MIT */
/* The TI family: the language of TI's Editor/Assembler, and xas99's extension of it. */
#ifndef TRIAS_ASM_DIALECTS_TI_TI_H
#define TRIAS_ASM_DIALECTS_TI_TI_H

#include "asm/directives/directives.h"
#include "asm/operands/ti.h"

/* clang-format off */
#define TI_WARNINGS(WARNING) \
    WARNING(IGNORED_OPERAND, "ignored-operand", true, "a TI statement has an operand that is passed over") \
    WARNING(OWN_LABEL, "own-label", true, "-! passes over the local label on its own line")
/* clang-format on */
TI_WARNINGS(WARNING_DECLARED)

/* What ends the operands, beside a semicolon. */
enum comment_rule { COMMENT_AFTER_ONE_BLANK, COMMENT_AFTER_TWO_BLANKS, COMMENT_NEEDS_SEMICOLON };

struct ti_quirks {
    enum comment_rule comments;
    uint8_t significant_characters; /* of a name; 0 for all */
    bool takes_index_zero;          /* @A(R0) is @A, with a warning */
    bool has_brackets;              /* in expressions */
    bool has_modifiers;             /* b#, w#, s# and x#; else these start ordinary names */
    bool resolves_port_names;       /* REF VDPWA gives a number at once, and no import */
    bool has_xas99_layout;          /* memory images end halfway through a last BSS */
};

/* What a lexeme's `definition` points at. */
struct ti_name {
    const char *spelling; /* in full, where only its start is significant */
    struct value weak_value;
    bool is_weak; /* WEQU: its symbol stays undefined until the last value is known */

    bool is_exported, is_imported;
    bool is_flag; /* -D NAME= has defined it for .ifdef, with no value */
};

/* A label, or with no symbol a byte of padding: where the thing before it ends, for s#. */
struct boundary {
    const struct symbol *symbol;
    struct value address;
};

struct automatic_constant {
    struct lexeme *lexeme;
    uint16_t value;
    uint8_t size;
    int16_t bank;
};

struct name_use {
    struct lexeme *lexeme;
    struct location at;
    int16_t bank;
};

/* A -!name with too few such labels above it. */
struct wrapped_local {
    struct lexeme *lexeme;
    const struct lexeme *spelling;
    int shortfall;
    struct location at;
};

struct name_uses {
    struct name_use *items;
    size_t count, capacity;
};

enum { TI_BANK_COUNT = 512, NO_OFFSET = -1 };

/* The origin under way, and where the others would go on. Offsets count in the current section. */
struct ti_origins {
    size_t attribute;        /* the index of the origin's own */
    uint32_t start;          /* of the origin */
    uint32_t run_start;      /* of the bytes since the last BSS */
    int64_t odd_end;         /* where data has left the counter odd, so that padding may follow */
    uint8_t byte_at_odd_end; /* that earlier code has left there */
    int64_t last_padding;
    struct value odd_address;
    size_t earlier_fixups;
    unsigned steps_back;
    uint32_t relocatable_next, absolute_next, last_absolute;
    const struct expression *dummy_base;          /* of a DORG with a relocatable address */
    uint32_t bank_next[TI_BANK_COUNT - BANK_ALL]; /* from BANK_ALL up */
    bool banks_have_base;
    bool is_relocatable; /* even if the section has since been fixed at the origin */
};

struct ti_state {
    struct ti_quirks quirks;
    uint16_t free_registers; /* bit n: Rn is predefined, and the source has not taken the name */
    bool checks_banks;
    /* The scout gets the fields above. */
    struct symbol
        taken_registers; /* the bits of the registers that the source has taken in this pass */
    bool hex_is_text;    /* in TEXT and STRI */

    uint64_t line_serial;
    struct slice after_operands; /* what the comment rule has cut off the current line */
    struct slice waiting_label;  /* `name:` alone on its line belongs to the next statement */
    struct location waiting_at;
    const struct lexeme *own_local; /* the last local label's spelling, and its line */
    uint64_t own_local_line;

    struct ti_origins origins;
    unsigned save_count;
    ARRAY(struct wrapped_local) wrapped_locals;
    ARRAY(struct boundary) boundaries;
    ARRAY(struct automatic_constant) constants;
    bool constants_placed[TI_BANK_COUNT - BANK_ALL];
    struct name_uses linked, weak, sizes, assumed_zero, bank_uses;
};

static inline struct ti_state *ti_state(const struct assembler *as) {
    return as->state;
}

extern const struct scanner ti_scanner;
extern const struct lexis ti_lexis;

/* lines.c */
void ti_split(struct assembler *as, struct statement *statement);
/* For the end of a scan: warns if what follows the operands looks like more of them. */
void ti_check_cut(struct assembler *as);

/* tokens.c: each returns the token. */
int ti_scan_number(struct assembler *as, struct slice text, unsigned base);
int ti_scan_hex(struct assembler *as, struct slice digits);
int ti_scan_double_quoted(struct assembler *as, struct slice text);
int ti_scan_name(struct assembler *as, struct slice text);
int ti_scan_size(struct assembler *as, struct slice text);
int ti_scan_local(struct assembler *as, struct slice text);
int ti_scan_here(struct assembler *as);

/* operands.c */
/* An address or a mask may be negated freely, but a decimal number below -32768 is a mistake. */
void ti_check_negative(struct assembler *as, const struct node *node, struct value value);
bool ti_classify_extended(struct assembler *as, const struct node *node, struct operand *operand);
/* Evaluates with the values that weak names have now. */
bool ti_value_now(struct assembler *as, struct node *node, struct value *value);
/* The same as 16 bits. A relocatable address counts from the start of its section. */
bool ti_word_now(struct assembler *as, struct node *node, uint16_t *word);
/* The first operand of a directive that takes one, and passes over more with a warning. */
struct node *ti_sole_operand(struct assembler *as, const struct statement *statement);

/* names.c */
struct lexeme *ti_lexeme(struct assembler *as, struct slice text, unsigned column);
struct ti_name *ti_name_of(struct assembler *as, struct lexeme *lexeme);
bool ti_is_name(struct slice text);
bool ti_name_is_known(const struct lexeme *lexeme);
void ti_note_use(struct assembler *as, struct name_uses *uses, struct lexeme *lexeme,
                 unsigned column);
void ti_begin_names(struct assembler *as);
void ti_predefine(struct assembler *as, struct slice name, struct slice text);
void ti_define_label(struct assembler *as, const struct statement *statement);
void ti_finish_names(struct assembler *as);
enum equate_kind { EQUATE_PLAIN, EQUATE_WEAK, EQUATE_REGISTER };
DIRECTIVE(ti_equate);
DIRECTIVE(ti_dxop);

/* linkage.c */
void ti_add_attribute(struct assembler *as, const char *name, const char *text, struct value first,
                      struct value second);
DIRECTIVE(ti_def);
DIRECTIVE(ti_ref);
DIRECTIVE(ti_idt);
DIRECTIVE(ti_save);
DIRECTIVE(ti_end);
void ti_finish_linkage(struct assembler *as);

/* origins.c */
DIRECTIVE(ti_aorg);
DIRECTIVE(ti_rorg);
DIRECTIVE(ti_dorg);
DIRECTIVE(ti_xorg);
DIRECTIVE(ti_bank);
DIRECTIVE(ti_block); /* `detail` is true if the label comes after the block */
void ti_open_origin(struct assembler *as);
void ti_close_origin(struct assembler *as);
/* Whatever may leave the counter odd stands between these two, so that padding is noticed. */
void ti_notice_padding(struct assembler *as);
void ti_expect_padding(struct assembler *as);

/* data.c */
DIRECTIVE(ti_byte);
DIRECTIVE(ti_data);
DIRECTIVE(ti_even);
DIRECTIVE(ti_text); /* `detail` is true for a length byte first */
DIRECTIVE(ti_float);
DIRECTIVE(ti_version);
DIRECTIVE(ti_copy); /* `detail` is true for a binary file */
DIRECTIVE(ti_auto);
/* The address of the constant that b# or w# asks for. */
bool ti_automatic_constant(struct assembler *as, const struct node *marked, struct value *address);
void ti_finish_constants(struct assembler *as);

/* preprocessor.c */
DIRECTIVE(ti_if); /* `detail` is an enum test */
DIRECTIVE(ti_print);
DIRECTIVE(ti_macro);
const char *ti_escape(struct rewriting *rewriting, const char *mark);
bool ti_substitute(struct assembler *as, struct slice line, struct bytes *out);
void ti_finish_conditions(struct assembler *as);

#endif
