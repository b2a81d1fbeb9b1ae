/* SPDX-License-Identifier: MIT */
/* The operands of A68k. A blank ends them. */
%top{
#include "asm/dialects/a68k/a68k.h"
}

%option reentrant full 8bit noyywrap nodefault noinput nounput never-interactive
%option extra-type="struct assembler *" prefix="a68k_" outfile="lex.yy.c"
%x TERM AFTER

NAME  \\?[A-Za-z_.@?\x80-\xff]([A-Za-z0-9_.@?$\x80-\xff]|"::")*
DIGIT [A-Za-z0-9_]

%%

","                     BEGIN(TERM);

<TERM>{
"@"[0-9]{DIGIT}*        SCAN_VALUE(scan_number(AS, slice_inner(TEXT, 1, 0), 8));
"%"{DIGIT}+             SCAN_VALUE(scan_number(AS, slice_inner(TEXT, 1, 0), 2));
("$"|"0x"){DIGIT}+      SCAN_VALUE(scan_number(AS, slice_inner(TEXT, *TEXT.start == '$' ? 1 : 2, 0), 16));
[0-9]{DIGIT}*           SCAN_VALUE(scan_number(AS, TEXT, 10));
{NAME}"."[wWlL]         { SCAN_LESS(TEXT.length - 2); SCAN_VALUE(scan_lexeme(AS, a68k_lexeme(AS, TEXT), false)); }
{NAME}|[0-9]+"$"|\\[0-9]{DIGIT}* SCAN_VALUE(scan_lexeme(AS, a68k_lexeme(AS, TEXT), false));
(\"[^"\n]*\")+|('[^'\n]*')+ SCAN_VALUE(scan_string(AS, TEXT, STRING_DOUBLES_QUOTES));
"*"                     SCAN_VALUE(scan_here(AS));
"#"                     return scan_mark(AS, '#');
[-+]                    SCAN_PREFIX(*TEXT.start == '-' ? SIGN_MINUS : SIGN_PLUS);
"~"                     SCAN_PREFIX(TEXT.start > AS->parser.text.start && TEXT.start[-1] == '#' ? A68K_SIGN_COMPLEMENT_ALL : SIGN_TILDE);
"("                     SCAN_SIGN(scan_open(AS, '('));
[ \t]+                  ;
}

<AFTER>{
[-+]                    SCAN_INFIX(*TEXT.start == '-' ? SIGN_MINUS : SIGN_PLUS);
[*/]                    SCAN_INFIX(*TEXT.start == '*' ? SIGN_STAR : SIGN_SLASH);
[&!|]                   SCAN_INFIX(*TEXT.start == '&' ? SIGN_AMPERSAND : SIGN_BAR);
"<<"|">>"               SCAN_INFIX(*TEXT.start == '<' ? SIGN_SHIFT_LEFT : SIGN_SHIFT_RIGHT);
"."[wWlL]               return scan_size(AS, motorola_word_or_long(TEXT.start[1]));
"("                     SCAN_SIGN(scan_open(AS, '('));
")"                     SCAN_VALUE(scan_close(AS, ')'));
[ \t]+                  {
                            const char *next = slice_end(TEXT);
                            if (*next != ';' && *next != '\n')
                                motorola_check_cut(AS, next, column_of(AS, next));
                            SCAN_END();
                        }
}

<TERM,AFTER>","         SCAN_COMMA();
<*>[;\n]                SCAN_END();
<*>.                    return scan_unexpected(AS);

%%

SCANNER_DEFINE(a68k_scanner);
