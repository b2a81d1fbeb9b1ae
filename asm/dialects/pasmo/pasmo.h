/* SPDX-License-Identifier: MIT */
/* What the files of the `zilog` syntax, which is pasmo's language, share. */
#ifndef TRIAS_ASM_DIALECTS_PASMO_PASMO_H
#define TRIAS_ASM_DIALECTS_PASMO_PASMO_H

#include "asm/directives/directives.h"
#include "asm/operands/zilog.h"

/* clang-format off */
#define PASMO_WARNINGS(WARNING) \
    WARNING(LONE_LABEL, "lone-label", true, "an indented word with no colon is taken as a label")
/* clang-format on */
PASMO_WARNINGS(WARNING_DECLARED)

extern const struct lexis pasmo_lexis;
extern const struct scanner pasmo_scanner;

/* A name that LOCAL has given another symbol, and what it meant before. */
struct hidden_name {
    struct lexeme *lexeme;
    const struct node *alias;
};

/* A PROC, a macro call or one round of a loop: the extent of its LOCAL names. */
struct local_scope {
    const struct frame *frame; /* NULL for a PROC */
    size_t first_hidden;
    uint32_t serial;
    struct location at;
    struct slice outer_prefix; /* of automatic local names */
};

/* A REPT or an IRP. Only the first can have a counter. */
struct pasmo_loop {
    const struct frame *frame;
    struct lexeme *counter;
    int32_t first, step;
};

struct pasmo_state {
    bool only_square_brackets_address; /* first, for the scout */
    ARRAY(struct hidden_name) hidden;
    ARRAY(struct local_scope) scopes;
    ARRAY(struct pasmo_loop) loops;
    uint32_t scope_count, local_count;
    struct bytes bare_name, line;
};

static inline struct pasmo_state *pasmo_state(const struct assembler *as) {
    return as->state;
}

/* pasmo ignores a $ inside a name or a number. Valid until the next call. */
struct slice pasmo_without_dollars(struct assembler *as, struct slice text);
/* The lexeme whose symbol a name stands for here. */
struct lexeme *pasmo_symbol_lexeme(struct assembler *as, struct slice name);

const char *pasmo_keep_joint(struct rewriting *rewriting, const char *mark);
bool pasmo_substitute(struct assembler *as, struct slice line, struct bytes *out);
void pasmo_call_macro(struct assembler *as, const struct statement *statement,
                      const struct macro *macro);
void pasmo_report_open_procs(struct assembler *as);

DIRECTIVE(pasmo_macro);
DIRECTIVE(pasmo_repeat);
DIRECTIVE(pasmo_irp);
DIRECTIVE(pasmo_shift);
DIRECTIVE(pasmo_local);
DIRECTIVE(pasmo_proc);
DIRECTIVE(pasmo_endp);

#endif
