/* SPDX-License-Identifier: MIT */
/* Text that an assembler passes over, although its author meant it to count. */
#ifndef TRIAS_ASM_REPORT_STRAY_H
#define TRIAS_ASM_REPORT_STRAY_H

#include "asm/assembler.h"

/* Reports `text`, which follows all that the statement takes, unless it is a comment. */
void stray_check_rest(struct assembler *as, const struct statement *statement, const char *text);

/* Whether a comment that no mark starts reads like numbers and strings, or like a statement. */
bool stray_is_values(const char *text);
/* Whether a name is `else` or the like, in some syntax. */
bool stray_is_else(struct slice name);
bool stray_is_statement(struct assembler *as, const char *text);

/* For a label without a colon and alone on its line, which may be an unindented directive. */
void stray_note_label(struct assembler *as, const struct statement *statement);
/* Whether a comment that no mark starts is one word, just one blank after the operands. */
bool stray_is_near_word(const struct assembler *as, const char *text);
/* For such a word, which is an operand if a symbol has its name. */
void stray_note_word(struct assembler *as, const char *text);
/* Before a directive at an odd address: the label that it may leave there, or NULL. */
const struct lexeme *stray_label_before(struct assembler *as, const struct statement *statement);
/* After that directive. */
void stray_check_odd_label(struct assembler *as, const struct statement *statement,
                           const struct lexeme *label);
/* Reports the doubts that have proved right, at the end of a pass. */
void stray_check_labels(struct assembler *as);

/* For a skipped line that is no conditional directive, but may be meant as an `else`. */
void stray_check_skipped(struct assembler *as, const struct statement *statement);

/* Ends the source, with a warning if it is an included file that does so before more statements. */
void stray_end_source(struct assembler *as, const struct statement *statement);

#endif
