/* SPDX-License-Identifier: MIT */
/* Names and numbers that Trias adds to ELF. Stored files depend on them: see trias-object(5). */
#ifndef TRIAS_LIB_OBJECT_ELF_LAYOUT_H
#define TRIAS_LIB_OBJECT_ELF_LAYOUT_H

#define NOTE_SECTION ".note.trias"
#define NOTE_OWNER "Trias"
#define DETAILS_SECTION ".trias"
#define COMMON_SECTION ".trias.common"
#define DEBUGGING_SECTION ".trias.debug"

enum { FORMAT_VERSION = 2, NOTE_TYPE_TARGET = 0x54 };

/* ELF's plain section numbers end at 0xFF00, and a few are needed for tables. */
enum { ELF_SECTIONS_MAX = 65000 };

/* The details end with a CRC-32 of the whole file, taken while these bytes are zero. */
enum { CHECKSUM_SIZE = 4 };

/* The steps of an expression in postfix order. As relocations they all have one offset. */
enum step {
    STEP_PUSH = 0xF0, /* symbol + addend */
    STEP_OPERATE,     /* the addend is an operator_kind + 256 * its width in bits */
    STEP_STORE,       /* ends the expression */
};

enum { SECTION_FIXED = 1, SECTION_PLACED = 2 };
enum { SYMBOL_USED = 1, SYMBOL_IGNORES_CASE = 2, SYMBOL_SECOND_CPU = 4 };
enum { FIELD_BIG_ENDIAN = 1, FIELD_REJECTS_ZERO = 2, FIELD_PC_RELATIVE = 4, FIELD_WANTS_EVEN = 8 };

#endif
