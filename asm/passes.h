/* SPDX-License-Identifier: MIT */
/* Most sources take one pass. A pass may rest on assumptions: the value of a forward name that was
 * needed at once, the size of an instruction, the program's origin. They are checked at its end,
 * and if one was wrong the source is read again with what was learnt. */
#ifndef TRIAS_ASM_PASSES_H
#define TRIAS_ASM_PASSES_H

#include "asm/assembler.h"
#include "asm/input/sources.h"
#include "asm/symbols/bundled.h"

enum { PASSES_MAX = 40 };

struct guess {
    struct value value;
    struct location at; /* its origin lives only as long as its pass */
    struct value constant;
};

struct guesses {
    struct guess *items;
    size_t count, capacity;
};

struct passes {
    struct arena arena;
    struct sources sources;
    struct history history;
    struct bundled_names bundled;
    struct guesses guesses, earlier_guesses;
    uint64_t work;                  /* of all passes so far, in lines */
    uint32_t restless_line, stalls; /* the first that changed, and how often it was so again */
    bool gives_up;                  /* a wrong guess in this pass is an error */
    struct bytes printed;
    /* For a dialect that gives a forward name the value which it had in the pass before. */
    struct lasting_names names;
    struct names formulas;          /* the operands that it has parsed */
    const struct symbol *unsettled; /* its `finish` sets one whose uses had a wrong value */
    void *dialect_state;            /* in `arena` */
};

/* The constant to go on with for a value that waits for a forward name. The first guess is 0. */
struct value passes_guess(struct assembler *as, struct value value, unsigned column);
/* At the end of a pass: true if all its assumptions held. Else the next is prepared. */
bool passes_settle(struct assembler *as);
void passes_free(struct passes *passes);

/* After the last pass. */
void finish_object(struct assembler *as);

#endif
