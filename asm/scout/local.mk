# SPDX-License-Identifier: MIT
libtrias_a_SOURCES += \
	%D%/follow.c \
	%D%/notes.h \
	%D%/scout.h \
	%D%/survey.c
