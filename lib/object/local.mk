# SPDX-License-Identifier: MIT
libtrias_a_SOURCES += \
	%D%/arithmetic.c \
	%D%/arithmetic.h \
	%D%/expression.c \
	%D%/expression.h \
	%D%/field.c \
	%D%/field.h \
	%D%/image.c \
	%D%/image.h \
	%D%/lines.c \
	%D%/lines.h \
	%D%/object.c \
	%D%/object.h
include %D%/elf/local.mk
include %D%/formats/local.mk
