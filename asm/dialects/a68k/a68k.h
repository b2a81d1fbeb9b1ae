/* SPDX-License-Identifier: MIT */
/* What the files of the `a68k` syntax share. Its lines and macros are the Motorola family's. */
#ifndef TRIAS_ASM_DIALECTS_A68K_A68K_H
#define TRIAS_ASM_DIALECTS_A68K_A68K_H

#include "asm/dialects/motorola/motorola.h"
#include "asm/operands/motorola.h"

/* A ~ right after # turns over all that follows it. */
#define A68K_SIGN_COMPLEMENT_ALL SIGN_OF_DIALECT

extern const struct scanner a68k_scanner;

/* The lexeme for a name: \loop and 1$ are local, and library::name is library__name. */
struct lexeme *a68k_lexeme(struct assembler *as, struct slice name);
/* Puts A68k's optimiser in front of each of the CPU's instructions. */
void a68k_install_optimiser(struct assembler *as);

#endif
