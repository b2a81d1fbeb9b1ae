/* SPDX-License-Identifier: MIT */
/* The scout is a second assembler, on the second thread, that knows no symbols. It gives lines that
 * are still to come to the dialect's own splitter and scanner and to the CPU's encoder, and notes
 * what they make of them. The assembler follows a note in place of that work, but only while all
 * that the work rests on is as the scout saw it; see notes.h. */
#ifndef TRIAS_ASM_SCOUT_SCOUT_H
#define TRIAS_ASM_SCOUT_SCOUT_H

#include "asm/assembler.h"
#include "asm/input/ahead.h"

/* Gives the assembler a scout for this pass, if its dialect allows one. */
struct note_taker scout_begin(struct assembler *as);
/* After the second thread has ended. */
void scout_end(struct assembler *as);

/* Assembles the next lines of the current frame, which has portions, as far as their notes serve.
 */
void scout_follow(struct assembler *as);

/* Lines of plain numbers that all give as many bytes. */
struct table_rows {
    const struct directive *directive;
    uint32_t count, row_size, length;
    uint8_t bytes[];
} __attribute__((packed));

/* The rows below the current line, if the scout has noted them for that directive. Else NULL. */
const struct table_rows *scout_table(const struct assembler *as, const struct directive *directive);

#endif
