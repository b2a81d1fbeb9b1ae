/* SPDX-License-Identifier: MIT */
/* The operands of asm68k and vasm. A term is due in TERM and an operator in AFTER, which tells the
 * meanings of * and % apart and shows where a blank can start a comment. */
%top{
#include "asm/dialects/motorola/motorola.h"
#include "asm/operands/motorola.h"
}

%option reentrant full 8bit noyywrap nodefault noinput nounput never-interactive
%option extra-type="struct assembler *" prefix="motorola_" outfile="lex.yy.c"
%x TERM AFTER ESCAPED

%{
/* The length of a name without the size that may follow it, as in table.w. */
static size_t name_length(struct assembler *as, struct slice text) {
    if (text.length < 3 || text.start[text.length - 2] != '.')
        return text.length;
    const int size = text.start[text.length - 1] | 0x20;
    if (size != 'w' && size != 'l')
        return text.length;
    return lexeme_is_defined(lexeme_find(&as->symbols, text)) ? text.length : text.length - 2;
}

static int scan_any_name(struct assembler *as, struct slice text) {
    if (*text.start == '@' && motorola_of(as)->quirks.at_starts_octal && is_digit(text.start[1]))
        return scan_number(as, slice_inner(text, 1, 0), 8);
    return scan_name(as, text, scan_next_visible(as) == '(');
}

/* 1$, or global\.local. */
static int scan_local_name(struct assembler *as, struct slice text) {
    if (!motorola_of(as)->quirks.dollar_ends_local_names)
        return scan_error(as, "'%.*s' is neither a name nor a number", SLICE_ARGS(text));
    const char *backslash = memchr(text.start, '\\', text.length);
    if (!backslash)
        return scan_symbol(as, lexeme_local(&as->symbols, text));
    const struct slice scope = as->symbols.scope;
    as->symbols.scope = slice_between(text.start, backslash);
    struct lexeme *lexeme =
        lexeme_local(&as->symbols, slice_between(backslash + 1, slice_end(text)));
    as->symbols.scope = scope;
    return scan_symbol(as, lexeme);
}

/* 0x1F, 1Fh or 8_17. */
static int scan_marked_number(struct assembler *as, struct slice text) {
    const struct motorola_quirks *quirks = &motorola_of(as)->quirks;
    if (text.length > 2 && strncasecmp(text.start, "0x", 2) == 0) {
        if (quirks->has_c_hexadecimals)
            return scan_suffixed_number(as, text);
        warn_at(as, WARNING_CUT_OPERAND, scan_column(as), "%s reads '%.*s' as 0; write $%.*s",
                as->dialect->name, SLICE_ARGS(text), (int)text.length - 2, text.start + 2);
        return scan_value(as, value_number(0));
    }
    if (text.length > 2 && text.start[1] == '_' && *text.start >= '2')
        return scan_number(as, slice_inner(text, 2, 0), (unsigned)(*text.start - '0'));
    if (quirks->has_radix_suffixes && strchr("hdoqb", slice_end(text)[-1] | 0x20))
        return scan_suffixed_number(as, text);
    return scan_error(as, "'%.*s' is not a number here; hexadecimal is written as in $1F",
                      SLICE_ARGS(text));
}

/* Whether the blanks just matched start a comment. */
static bool blank_ends_operands(struct assembler *as) {
    const char *next = slice_end(as->parser.token_text);
    if (as->parser.depth || motorola_operands_go_on(as, next))
        return false;
    motorola_check_cut(as, next, column_of(as, next));
    return true;
}

FORCED_INLINE bool read_number(struct assembler *as, struct slice text, struct value *value) {
    const bool is_negative = *text.start == '-';
    text = slice_inner(text, is_negative, 0);
    if (!(*text.start == '$' ? plain_number(as, slice_inner(text, 1, 0), 16, value)
                             : plain_number(as, text, 10, value)))
        return false;
    value->offset = (int32_t)(is_negative ? -value->offset : value->offset);
    return true;
}

static inline bool read_name(struct assembler *as, struct slice text, struct value *value) {
    return plain_symbol(as, lexeme_for_symbol(&as->symbols, text), text.start, value);
}

FORCED_INLINE bool whole_number(struct assembler *as, struct slice text) {
    struct value value;
    if (scan_wants_operand(as))
        return motorola_whole_value(as, read_number, OPERAND_VALUE, text, SIZE_NONE);
    return as->values.word_bits == 32 && read_number(as, text, &value) &&
           scan_item(as, scan_value(as, value));
}

static bool whole_name(struct assembler *as, struct slice text) {
    if (scan_wants_operand(as))
        return motorola_whole_value(as, read_name, OPERAND_VALUE, text, SIZE_NONE);
    return scan_item(as, scan_name(as, text, false));
}

/* With escapes a string may end elsewhere, so it is scanned again. */
#define SCAN_QUOTED(token)                                                                         \
    do {                                                                                           \
        if (!motorola_has_escapes(AS))                                                             \
            SCAN_VALUE(token);                                                                     \
        yyless(0);                                                                                 \
        BEGIN(ESCAPED);                                                                            \
    } while (0)
%}

BLANKS   [ \t\f\v]+
WORD     [A-Za-z0-9_\x80-\xff]
LETTER   [A-Za-z_.@?\x80-\xff]
NAME     {LETTER}({LETTER}|[0-9])*
AN       [aA][0-7]|[sS][pP]
REGISTER [dD][0-7]|{AN}
INDEX    ","{REGISTER}("."[wWlL])?
BASE     "("({AN}|[pP][cC]){INDEX}?")"
ITEM     ","[ \t]*
NUMBER   "-"?([0-9]+|"$"[0-9A-Fa-f]+)
PLAIN    ([A-Za-z_.]|"@"[A-Za-z_])[A-Za-z0-9_]*

%%

{ITEM}{REGISTER}                SCAN_WHOLE(motorola_whole_register(AS, OPERAND_REGISTER, 0));
{ITEM}"("{AN}")"                SCAN_WHOLE(motorola_whole_register(AS, OPERAND_INDIRECT, 1));
{ITEM}"("{AN}")+"               SCAN_WHOLE(motorola_whole_register(AS, OPERAND_POSTINCREMENT, 1));
{ITEM}"-("{AN}")"               SCAN_WHOLE(motorola_whole_register(AS, OPERAND_PREDECREMENT, 2));
{ITEM}{NUMBER}                  SCAN_WHOLE(whole_number(AS, TEXT));
{ITEM}{PLAIN}                   SCAN_WHOLE(whole_name(AS, TEXT));
{ITEM}"#"{NUMBER}               SCAN_WHOLE(IMMEDIATE(read_number));
{ITEM}"#"{PLAIN}                SCAN_WHOLE(IMMEDIATE(read_name));
{ITEM}"("{NUMBER}")."[wWlL]     SCAN_WHOLE(ADDRESS(read_number));
{ITEM}"("{PLAIN}")."[wWlL]      SCAN_WHOLE(ADDRESS(read_name));
{ITEM}"("{AN}{INDEX}")"         |
{ITEM}{NUMBER}{BASE}            SCAN_WHOLE(motorola_whole_displaced(AS, read_number));
{ITEM}{PLAIN}{BASE}             SCAN_WHOLE(motorola_whole_displaced(AS, read_name));
{ITEM}{REGISTER}([-/]{REGISTER})+ SCAN_WHOLE(motorola_whole_list(AS));

{ITEM}({NUMBER}|{PLAIN})?"("({AN}|[pP][cC])","[^,;\n \t)]* |
{ITEM}[^,;\n \t]*               SCAN_IN_PARTS();

<TERM>{
{REGISTER}                  SCAN_VALUE(scan_register(AS, motorola_register(TEXT.start)));
[0-9]+"."?                  {
                                SCAN_LESS(TEXT.length - (slice_end(TEXT)[-1] == '.'));
                                if (motorola_of(AS)->decimals_are_floats)
                                    SCAN_VALUE(scan_float(AS, TEXT));
                                SCAN_VALUE(scan_number(AS, TEXT, 10));
                            }
"$"{WORD}+                  SCAN_VALUE(scan_number(AS, slice_inner(TEXT, 1, 0), 16));
"%"{WORD}+                  SCAN_VALUE(scan_number(AS, slice_inner(TEXT, 1, 0), 2));
[0-9]+("."[0-9]+)?[eE][-+]?[0-9]+ |
[0-9]+"."[0-9]+             {
                                if (motorola_of(AS)->quirks.has_floats)
                                    SCAN_VALUE(scan_float(AS, TEXT));
                                SCAN_VALUE(scan_marked_number(AS, TEXT));
                            }
[0-9]+("."[0-9]+)?[eE][-+]? |
[0-9]{WORD}*                SCAN_VALUE(scan_marked_number(AS, TEXT));
{NAME}                      {
                                SCAN_LESS(name_length(AS, TEXT));
                                const int token = scan_any_name(AS, TEXT);
                                BEGIN(token == TOKEN_LEAF ? AFTER : TERM);
                                return token;
                            }
{NAME}\\{NAME}              |
({NAME}\\)?{WORD}+"$"       SCAN_VALUE(scan_local_name(AS, TEXT));
\"([^"\n]|\"\")*\"          |
'([^'\n]|'')*'              SCAN_QUOTED(scan_string(AS, TEXT, STRING_DOUBLES_QUOTES));
{NAME}\\{WORD}*             { TEXT.start = memchr(TEXT.start, '\\', TEXT.length); return scan_unexpected(AS); }
\"([^"\n]|\"\")*            |
'([^'\n]|'')*               SCAN_QUOTED(scan_unexpected(AS));
"*"                         SCAN_VALUE(scan_here(AS));

"#"                         return scan_mark(AS, '#');
"+"                         SCAN_PREFIX(SIGN_PLUS);
"-"                         SCAN_PREFIX(SIGN_MINUS);
"~"                         SCAN_PREFIX(SIGN_TILDE);
"!"                         SCAN_PREFIX(SIGN_BANG);
{BLANKS}                    ;
}

<AFTER>{
"+"                         SCAN_INFIX(SIGN_PLUS);
"-"                         SCAN_INFIX(SIGN_MINUS);
"*1"                        if (scan_next(AS) != ')') { /* the only scale of an index on the 68000 */
                                SCAN_LESS(1);
                                SCAN_INFIX(SIGN_STAR);
                            }
"*"                         SCAN_INFIX(SIGN_STAR);
"/"                         SCAN_INFIX(SIGN_SLASH);
"//"                        SCAN_INFIX(SIGN_SLASH_SLASH);
"%"                         SCAN_INFIX(SIGN_PERCENT);
"<<"                        SCAN_INFIX(SIGN_SHIFT_LEFT);
">>"                        SCAN_INFIX(SIGN_SHIFT_RIGHT);
"&"                         SCAN_INFIX(SIGN_AMPERSAND);
"|"                         SCAN_INFIX(SIGN_BAR);
"!"                         SCAN_INFIX(SIGN_BANG);
"^"                         SCAN_INFIX(SIGN_CARET);
"~"                         SCAN_INFIX(SIGN_TILDE);
"&&"                        SCAN_INFIX(SIGN_AND_AND);
"||"                        SCAN_INFIX(SIGN_BAR_BAR);
"="|"=="                    SCAN_INFIX(SIGN_EQUAL);
"<>"|"!="                   SCAN_INFIX(SIGN_NOT_EQUAL);
"<"                         SCAN_INFIX(SIGN_LESS);
"<="|"=<"                   SCAN_INFIX(SIGN_LESS_EQUAL);
">"                         SCAN_INFIX(SIGN_GREATER);
">="|"=>"                   SCAN_INFIX(SIGN_GREATER_EQUAL);

"."[bB]                     return scan_size(AS, SIZE_BYTE);
"."[wW]                     return scan_size(AS, SIZE_WORD);
"."[lL]                     return scan_size(AS, SIZE_LONG);
"."[sS]                     return scan_size(AS, SIZE_SHORT);

{BLANKS}[;\n]               SCAN_END();
{BLANKS}                    if (blank_ends_operands(AS)) SCAN_END();
}

<ESCAPED>{
\"([^"\\\n]|\\.|\"\")*\"    |
'([^'\\\n]|\\.|'')*'        SCAN_VALUE(motorola_scan_escaped(AS, TEXT));
\"([^"\\\n]|\\.|\"\")*\\?   |
'([^'\\\n]|\\.|'')*\\?      return scan_unexpected(AS);
}

<*>{
[(\[]                       SCAN_SIGN(scan_open(AS, *TEXT.start));
[)\]]                       SCAN_VALUE(scan_close(AS, *TEXT.start));
[;\n]                       SCAN_END();
}

<TERM,AFTER>","             SCAN_COMMA();
<*>.                        return scan_unexpected(AS);

%%

SCANNER_DEFINE(motorola_scanner);
