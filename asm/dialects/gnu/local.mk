# SPDX-License-Identifier: MIT
libtrias_a_SOURCES += \
	%D%/alternate.c \
	%D%/arguments.c \
	%D%/data.c \
	%D%/gnu.c \
	%D%/gnu.h \
	%D%/instructions.c \
	%D%/lengthen.c \
	%D%/lines.c \
	%D%/macros.c \
	%D%/operands.c \
	%D%/relax.c \
	%D%/scanner.l \
	%D%/sections.c \
	%D%/subsections.c \
	%D%/symbols.c \
	%D%/table_scanner.l
