# SPDX-License-Identifier: MIT
libtrias_a_SOURCES += \
	%D%/areas.c \
	%D%/asm68k.c \
	%D%/control.c \
	%D%/data.c \
	%D%/equates.c \
	%D%/family.c \
	%D%/functions.c \
	%D%/escapes.c \
	%D%/lines.c \
	%D%/macros.c \
	%D%/motorola.h \
	%D%/options.c \
	%D%/scanner.l \
	%D%/strings.c \
	%D%/substitute.c \
	%D%/vasm.c
