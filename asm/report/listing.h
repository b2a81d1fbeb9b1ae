/* SPDX-License-Identifier: MIT */
/* Gathering a listing while a source is read. It is written after linking, when all bytes are
 * final. */
#ifndef TRIAS_ASM_REPORT_LISTING_H
#define TRIAS_ASM_REPORT_LISTING_H

#include "asm/assembler.h"

void listing_begin(struct assembler *as);
void listing_drop_last(struct listing *listing);

/* Returns the number of the entry. */
size_t listing_add_line(struct assembler *as, const struct frame *frame, struct slice text);
bool listing_wants_skipped_lines(const struct assembler *as);
/* These three are about the current line. */
void listing_replace_text(struct assembler *as, struct slice text);
void listing_note_value(struct assembler *as, struct value value);
void listing_note_statement(struct assembler *as, const struct statement *statement);

#endif
