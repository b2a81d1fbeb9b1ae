# SPDX-License-Identifier: MIT
libtrias_a_SOURCES += \
	%D%/build_options.c \
	%D%/build_options.h \
	%D%/command.c \
	%D%/command.h \
	%D%/commands.def \
	%D%/companion.c \
	%D%/companion.h \
	%D%/reports.c \
	%D%/reports.h \
	%D%/simulation.c \
	%D%/simulation.h

bin_PROGRAMS += trias
trias_SOURCES = %D%/main.c
trias_LDADD = libtrias.a $(TRIAS_LIBS) -lm
include %D%/commands/local.mk
include %D%/completion/local.mk
include %D%/dropins/local.mk
