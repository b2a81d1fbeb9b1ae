/* SPDX-License-Identifier: MIT */
/* Directives that several syntaxes share, for their tables. Each line gives the flags that the
 * entry needs and what its `detail` means. */
#ifndef TRIAS_ASM_DIRECTIVES_DIRECTIVES_H
#define TRIAS_ASM_DIRECTIVES_DIRECTIVES_H

#include "asm/macros.h"
#include "asm/parse/evaluate.h"

#define DIRECTIVE(name)                                                                            \
    void directive_##name(struct assembler *as, const struct statement *statement)

#define FUNCTION(name)                                                                             \
    bool function_##name(struct assembler *as, const struct node *call, struct value *value)

/* The operands as one word, which may be in quotes. False after an error. */
bool take_one_name(struct assembler *as, const struct statement *statement, struct slice *name);

/* A list of values and strings as data of 1 to 4 or of 8 bytes each. */
void emit_list(struct assembler *as, const struct node *list, unsigned size);
/* An IEEE float of 4, 8 or 12 bytes, in the CPU's byte order. */
void emit_float(struct assembler *as, double real, unsigned size, unsigned column);

/* TAKES_LABEL. `detail` is the unit in bytes, or 0 for the statement's size, which is a word by
 * default. */
DIRECTIVE(data);    /* VALUE|STRING,... */
DIRECTIVE(reserve); /* COUNT[,FILL] */
DIRECTIVE(fill);    /* COUNT[,VALUE] */
/* The unit of these three, or 0 for a wrong size. The second reports that, aligns, and defines the
 * label. */
unsigned data_unit(const struct statement *statement);
unsigned data_begin(struct assembler *as, const struct statement *statement);

DIRECTIVE(equate); /* TAKES_LABEL; `detail` is an enum definition_kind */

DIRECTIVE(org);   /* TAKES_LABEL: the label gets the new address */
DIRECTIVE(phase); /* ADDRESS */
DIRECTIVE(dephase);
DIRECTIVE(align);   /* TAKES_LABEL; BYTES[,FILL], or no operand if `detail` gives the bytes */
DIRECTIVE(section); /* NAME; a name that is or starts with bss or .bss only reserves space */

/* Takes a file name, bare or in quotes or angle brackets, off the start of `text`, with a comma
 * after it. Backslashes are part of the name. Other text after it is checked as the rest of
 * `statement`, unless that is NULL. */
bool take_file_name(struct assembler *as, const struct statement *statement, struct slice *text,
                    struct slice *name);
DIRECTIVE(include);
DIRECTIVE(include_binary); /* FILE[,OFFSET[,LENGTH]] */

enum linkage { LINKAGE_EXPORT, LINKAGE_IMPORT, LINKAGE_EITHER, LINKAGE_WEAK };
DIRECTIVE(linkage); /* NAME,...; `detail` is an enum linkage */

/* One operand is compared with 0, two with each other. */
enum test {
    TEST_NOT_EQUAL,
    TEST_EQUAL,
    TEST_GREATER,
    TEST_GREATER_EQUAL,
    TEST_LESS,
    TEST_LESS_EQUAL,
    TEST_DEFINED,
    TEST_NOT_DEFINED
};
DIRECTIVE(if);     /* CONDITIONAL, as are the next three; `detail` is an enum test */
DIRECTIVE(elseif); /* likewise */
DIRECTIVE(else);
DIRECTIVE(endif);

DIRECTIVE(repeat);    /* COUNT; opens BLOCK_REPEAT */
DIRECTIVE(block_end); /* for every entry that closes a block: met on its own, it is an error */
DIRECTIVE(exit);      /* `detail` is a set of 1 << enum frame_kind */

/* Starts the loop of `repeat`. The count is NULL after an error, and so is the frame for no round.
 */
struct frame *repeat_begin(struct assembler *as, const struct statement *statement,
                           const struct node *operand);

enum message_kind { MESSAGE_PRINT, MESSAGE_WARNING, MESSAGE_ERROR };
DIRECTIVE(message); /* STRING|NUMBER,... or bare text; `detail` is an enum message_kind */
/* Says what a source wants said. Printed text goes to standard output once, after the last pass. */
void source_message(struct assembler *as, enum message_kind kind, unsigned column,
                    struct slice text);

/* Serves a directive that the machine brings. */
void statement_machine_directive(struct assembler *as, const struct statement *statement,
                                 const struct machine_directive *directive);

DIRECTIVE(entry);  /* [ENTRY] */
DIRECTIVE(end);    /* [ENTRY]; the rest of the source is not read */
DIRECTIVE(ignore); /* what cannot change a byte */
/* The same for the layout of a listing, but code after it draws a warning. `detail` says that it
 * takes a title, which is prose. */
DIRECTIVE(ignore_paging);

#endif
