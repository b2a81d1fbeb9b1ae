#!/bin/sh
# SPDX-License-Identifier: MIT
# Installed as xas99.py. Makefiles run that name directly or hand it to Python, so this file is a
# program in both languages: to Python, the shell's part is a string.
''':'
self=$0
# Starting readlink takes a fifth of the time of a small build.
if [ -L "$self" ] || [ "${self%/*}" = "$self" ]; then self=$(readlink -f -- "$0"); fi
exec "${self%/*}/xas99" "$@"
'''
import os
import sys

command = os.path.join(os.path.dirname(os.path.realpath(__file__)), "xas99")
os.execv(command, [command] + sys.argv[1:])
