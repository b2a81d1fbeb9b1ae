# SPDX-License-Identifier: MIT
script_tests += \
	%D%/ahead.py \
	%D%/core.cases \
	%D%/diagnostics.py \
	%D%/limits.py \
	%D%/lint.cases \
	%D%/listing.py \
	%D%/objects.scripts \
	%D%/peers_faults.cases \
	%D%/relaxation.py \
	%D%/saved_files.py \
	%D%/silent_mistakes.cases \
	%D%/stray.cases \
	%D%/values.cases
