# SPDX-License-Identifier: MIT
libtrias_a_SOURCES += \
	%D%/entries.h \
	%D%/lint.c \
	%D%/lint.h \
	%D%/listing.c \
	%D%/listing.h \
	%D%/listing_text.c \
	%D%/stray.c \
	%D%/stray.h
