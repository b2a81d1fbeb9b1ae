# SPDX-License-Identifier: MIT
libtrias_a_SOURCES += \
	%D%/analysis.h \
	%D%/assemble.c \
	%D%/assemble.h \
	%D%/assembler.h \
	%D%/dialect.h \
	%D%/finish.c \
	%D%/labels.c \
	%D%/macros.c \
	%D%/macros.h \
	%D%/passes.c \
	%D%/passes.h \
	%D%/statement.c \
	%D%/switch.c
include %D%/emit/local.mk
include %D%/input/local.mk
include %D%/parse/local.mk
include %D%/report/local.mk
include %D%/scout/local.mk
include %D%/base/local.mk
include %D%/dialects/local.mk
include %D%/directives/local.mk
include %D%/operands/local.mk
include %D%/symbols/local.mk
