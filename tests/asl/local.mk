# SPDX-License-Identifier: MIT
script_tests += \
	%D%/code.cases \
	%D%/dropin.py \
	%D%/limits.py \
	%D%/macros.cases \
	%D%/names.cases \
	%D%/repeats.cases \
	%D%/values.cases
