/* SPDX-License-Identifier: MIT */
/* What passes between the scout and the assembler.
 *
 * A note is on a line with no label, whose operands the scanner takes whole, and which causes no
 * message. What such a line means rests on three things besides its text: the rules, the keywords
 * in it, and its other names. The first two are checked, and the names are left to the assembler.
 */
#ifndef TRIAS_ASM_SCOUT_NOTES_H
#define TRIAS_ASM_SCOUT_NOTES_H

#include <stdatomic.h>

#include "asm/scout/scout.h"

enum { NOTE_WORDS = 1 + OPERANDS_MAX, WORDS_MAX = UINT8_MAX + 1 };

enum __attribute__((packed)) note_kind {
    NOTE_BLANK, /* or a comment */
    NOTE_BYTES, /* data, which follows */
    NOTE_WORDS_OF_DATA,
    NOTE_CODE,     /* an instruction, whose bytes follow */
    NOTE_OPERANDS, /* an instruction that the assembler must encode; its operands follow, and then
                      their names */
    NOTE_TABLE,    /* not on its line, but on the rows below it; a `struct table_rows` follows */
};

struct note {
    uint16_t offset; /* of the line, from the start of its portion */
    uint16_t length;
    uint16_t column;       /* of the operation */
    uint16_t operands_end; /* in the line */
    uint16_t size;         /* of what follows */
    enum note_kind kind;
    enum size_suffix suffix : 4;
    uint8_t operand_count : 4;
    uint8_t words[NOTE_WORDS]; /* the operation and any registers; 0 for none */
};

struct noted_operand {
    uint8_t form[offsetof(struct operand, column) + sizeof(uint16_t)]; /* all but the value */
    int32_t number;
};

/* The name that is an operand's value. */
struct noted_name {
    uint8_t operand, length;
    uint16_t offset; /* in the line */
};

enum {
    TABLE_SIZE_MAX = 2 * PORTION_SIZE,
    NOTE_SIZE_MAX = sizeof(struct note) + sizeof(struct table_rows) + TABLE_SIZE_MAX
};

static inline const struct note *note_after(const struct note *note) {
    return (const void *)((const uint8_t *)(note + 1) + ((note->size + 3U) & ~3U));
}

/* The rules that lines are read by, with the part of the dialect's state that is among them. */
struct outlook {
    struct rules rules;
    uint8_t state[];
};

/* On one portion. The last has an offset that no line has. */
struct notes {
    const struct outlook *outlook;
    struct note first[];
};

/* A spelling of a keyword. It never changes once a note has its number. */
struct word {
    struct slice text;
    const struct keyword *keyword; /* the scout's; NULL for a name that it has only looked at */
};

struct scout {
    const struct dialect *dialect;
    const struct assembly_request *request;
    _Atomic(const struct outlook *)
        outlook; /* the assembler's latest; NULL once notes are useless */
    struct word words[WORDS_MAX];
    struct survey *survey; /* the second thread's own, made when it starts */

    /* The first thread's own: what its lexemes for the words were under `met_under`. */
    const struct outlook *met_under;
    struct met_word {
        const struct lexeme *lexeme;
        const struct keyword *keyword;
    } met[WORDS_MAX];
};

void *survey_take_notes(void *context, const char *start, struct slice lines);
void survey_free(struct survey *survey);

#endif
