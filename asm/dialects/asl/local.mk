# SPDX-License-Identifier: MIT
libtrias_a_SOURCES += \
	%D%/addresses.c \
	%D%/asl.c \
	%D%/asl.h \
	%D%/control.c \
	%D%/data.c \
	%D%/formulas.c \
	%D%/functions.c \
	%D%/history.c \
	%D%/instructions.c \
	%D%/lines.c \
	%D%/macros.c \
	%D%/names.c \
	%D%/scanner.l \
	%D%/sections.c \
	%D%/structs.c \
	%D%/substitute.c \
	%D%/symbols.c \
	%D%/values.c
