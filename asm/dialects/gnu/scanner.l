/* SPDX-License-Identifier: MIT */
/* The operands of GNU as. The text ends where its statement does, so it holds no comment. */
%top{
#include "asm/dialects/gnu/gnu.h"
}

%option reentrant full 8bit noyywrap nodefault noinput nounput never-interactive
%option extra-type="struct assembler *" prefix="gnu_" outfile="lex.yy.c"
%x TERM AFTER

%{
/* Reads a register that a rule has matched, and moves past it. */
static inline uint8_t read_register(const char **text) {
    const char *name = *text + (**text == '%');
    *text = name + 2;
    return motorola_register(name);
}

/* Whether what is spelled like a register is one. */
static inline bool is_meant(const struct assembler *as, const char *text) {
    return *text == '%' || !gnu_of(as)->needs_prefix;
}

/* In an instruction, table.w is a name and a size. */
static size_t name_length(const struct assembler *as, struct slice text) {
    const bool has_size = as->parser.room && text.length > 2 && slice_end(text)[-2] == '.' &&
                          strchr("bwl", slice_end(text)[-1] | 0x20);
    return text.length - (has_size ? 2 : 0);
}

static int scan_noted(struct assembler *as, struct lexeme *lexeme) {
    const bool waits = gnu_of(as)->is_making_data && gnu_is_label(lexeme);
    gnu_note_name(as, lexeme, waits);
    if (lexeme->alias)
        return scan_lexeme(as, lexeme, false);
    scan_symbol(as, lexeme);
    if (!waits)
        return TOKEN_LEAF;
    lexeme->symbol->used = true;
    return scan_value(as, symbol_value(lexeme->symbol));
}

static int scan_plain_name(struct assembler *as, struct slice text) {
    if (text.length > 1 || *text.start != '.')
        return scan_noted(as, lexeme_intern(&as->symbols, text));
    gnu_note_name(as, NULL, false);
    return scan_here(as);
}

/* A number from a header of C may end as 1UL does. */
static int scan_c_number(struct assembler *as, struct slice digits, unsigned base) {
    while (digits.length > 1 && (slice_end(digits)[-1] | 0x20) == 'l')
        digits.length--;
    digits.length -= digits.length > 1 && (slice_end(digits)[-1] | 0x20) == 'u';
    return scan_number(as, digits, base);
}

/* 1b or 1f. */
static struct lexeme *numbered_label(struct assembler *as, struct slice text) {
    struct slice number = slice_inner(text, 0, 1);
    while (number.length > 1 && *number.start == '0')
        number = slice_inner(number, 1, 0);
    return lexeme_anonymous(&as->symbols, number, *slice_end(number) == 'f' ? 1 : -1);
}

static int scan_any_register(struct assembler *as, struct slice text) {
    const bool is_mit = slice_end(text)[-1] == GNU_MIT_MARK;
    const struct slice name = slice_inner(text, *text.start == '%', is_mit);
    const char *at = text.start;
    if (!is_meant(as, at))
        return is_mit ? scan_error(as, "a register needs its %% here") : scan_plain_name(as, text);
    scan_register(as, slice_is(name, "sr")                           ? M68000_SR
                      : slice_is(name, "usp")                        ? M68000_USP
                      : slice_is(name, "ccr") || slice_is(name, "cc") ? M68000_CCR
                                                                     : read_register(&at));
    as->parser.token->mark = is_mit ? GNU_MIT_MARK : 0;
    return TOKEN_LEAF;
}

/* `*text` is just after the backslash. An unknown letter stands for itself. */
static char read_escape(struct assembler *as, const char **text, const char *end) {
    static const char letters[] = "bfnrtv", bytes[] = "\b\f\n\r\t\v";
    const bool is_hexadecimal = (**text | 0x20) == 'x';
    unsigned number = 0;
    if (!is_hexadecimal && !is_digit(**text)) {
        const char letter = *(*text)++, *known = memchr(letters, letter, sizeof letters - 1);
        return known ? bytes[known - letters] : letter;
    }
    *text += is_hexadecimal;
    for (unsigned count = 0; *text < end && (is_hexadecimal ? digit_value(**text) < 16
                                                            : is_digit(**text) && count < 3); count++)
        number = number * (is_hexadecimal ? 16 : 8) + digit_value(*(*text)++);
    if (number > UINT8_MAX)
        warn_at(as, WARNING_WRAP, scan_column(as), "the escape for %u does not fit in a byte", number);
    return (char)number;
}

/* Strings with only blanks between them are one. */
static int scan_strings(struct assembler *as, struct slice text) {
    char *start = scan_string_room(as, text.length), *to = start;
    for (const char *at = text.start, *end = slice_end(text); at < end; at = skip_blanks(at + 1))
        for (at++; *at != '"';)
            *to++ = *at++ == '\\' ? read_escape(as, &at, end) : at[-1];
    as->parser.token->text = slice_between(start, to);
    return TOKEN_LEAF;
}

static int scan_character(struct assembler *as, struct slice text) {
    const char *at = text.start + 2;
    const bool is_escaped = text.start[1] == '\\';
    const char byte = !is_escaped ? text.start[1] : is_letter(*at) && *at != 'x' ? read_escape(as, &at, at + 1) : *at;
    return scan_value(as, value_number((uint8_t)byte));
}

/* The rest take the commonest operands whole. */

static inline bool read_name(struct assembler *as, struct slice text, struct value *value) {
    struct lexeme *lexeme =
        is_digit(*text.start) ? numbered_label(as, text) : lexeme_intern(&as->symbols, text);
    if (!plain_symbol(as, lexeme, text.start, value))
        return false;
    if (!assembler_is_scout(as))
        gnu_adapt_name(as, lexeme, value);
    return true;
}

FORCED_INLINE bool whole_register(struct assembler *as, enum operand_kind kind, size_t offset) {
    const char *at = as->parser.token_text.start + offset;
    return is_meant(as, at) && scan_operand(as, (struct operand){kind, .reg = read_register(&at)});
}

static bool whole_list(struct assembler *as, struct slice text) {
    unsigned mask = 0, last = 0;
    for (const char *at = text.start; at < slice_end(text); at++) {
        const bool ends_range = at > text.start && at[-1] == '-';
        if (!is_meant(as, at))
            return false;
        const unsigned reg = read_register(&at);
        mask |= motorola_range(ends_range ? last : reg, reg);
        last = reg;
    }
    return scan_operand(as, (struct operand){OPERAND_REGISTER_LIST, .register_mask = (uint16_t)mask});
}

/* `at` is the base, which an index may follow. */
FORCED_INLINE bool whole_based(struct assembler *as, atom_reader *read, struct slice atom, const char *at) {
    if (!scan_wants_operand(as) || !is_meant(as, at))
        return false;
    struct operand operand = {OPERAND_DISPLACED, .reg = read_register(&at)};
    if (*at++ == ',') {
        if (!is_meant(as, at))
            return false;
        operand.kind = OPERAND_INDEXED;
        operand.index = read_register(&at);
        operand.index_size = *at == '.' ? motorola_word_or_long(at[1]) : SIZE_LONG;
    }
    if (!atom.length)
        return scan_operand(as, operand);
    struct value value;
    if (!read(as, atom, &value))
        return false;
    operand.value = value;
    return scan_valued_operand(as, operand);
}

/* From `skipped` bytes into the item to `stop`, and then the base: 4(a0) or (4,a0). */
FORCED_INLINE bool whole_displaced(struct assembler *as, atom_reader *read, size_t skipped, char stop) {
    const char *start = as->parser.token_text.start + skipped, *end = start;
    while (*end != stop)
        end++;
    return whole_based(as, read, slice_between(start, end), end + 1);
}

FORCED_INLINE bool whole_atom(struct assembler *as, atom_reader *read, struct slice text) {
    struct value value;
    if (scan_wants_operand(as))
        return motorola_whole_value(as, read, OPERAND_VALUE, text, SIZE_NONE);
    return read == read_name ? scan_item(as, scan_plain_name(as, text))
                             : read(as, text, &value) && scan_item(as, scan_value(as, value));
}
%}

BLANKS   [ \t\f\v]+
WORD     [A-Za-z0-9_$\x80-\xff]
NAME     [A-Za-z_.$\x80-\xff]({WORD}|".")*
AN       "%"?([aA][0-7]|[sSfF][pP])
REGISTER "%"?[dD][0-7]|{AN}
BASE     {AN}|"%"?[pP][cC]
ANY      {REGISTER}|"%"?([pP][cC]|[sS][rR]|[cC][cC][rR]?|[uU][sS][pP])
INDEX    ","{REGISTER}("."[wWlL])?
ITEM     ","[ \t]*
NUMBER   "-"?("0"|[1-9][0-9]*|"0"[xX][0-9A-Fa-f]+)
PLAIN    "."?[A-Za-z_][A-Za-z0-9_]*([A-Za-z0-9_.]*"."[0-9]+)?
STRING   \"([^"\\\n]|\\.)*\"

%%

{ITEM}{REGISTER}                SCAN_WHOLE(whole_register(AS, OPERAND_REGISTER, 0));
{ITEM}"("{AN}")"                SCAN_WHOLE(whole_register(AS, OPERAND_INDIRECT, 1));
{ITEM}"("{AN}")+"               SCAN_WHOLE(whole_register(AS, OPERAND_POSTINCREMENT, 1));
{ITEM}"-("{AN}")"               SCAN_WHOLE(whole_register(AS, OPERAND_PREDECREMENT, 2));
{ITEM}{AN}"@"                   SCAN_WHOLE(whole_register(AS, OPERAND_INDIRECT, 0));
{ITEM}{AN}"@+"                  SCAN_WHOLE(whole_register(AS, OPERAND_POSTINCREMENT, 0));
{ITEM}{AN}"@-"                  SCAN_WHOLE(whole_register(AS, OPERAND_PREDECREMENT, 0));
{ITEM}"#"?{ANY}                 SCAN_IN_PARTS();
{ITEM}{NUMBER}                  SCAN_WHOLE(whole_atom(AS, gnu_read_number, TEXT));
{ITEM}{PLAIN}                   SCAN_WHOLE(whole_atom(AS, read_name, TEXT));
{ITEM}[0-9]+[bf]                SCAN_WHOLE(motorola_whole_value(AS, read_name, OPERAND_VALUE, TEXT, SIZE_NONE));
{ITEM}"#"{NUMBER}               SCAN_WHOLE(IMMEDIATE(gnu_read_number));
{ITEM}"#"{PLAIN}                SCAN_WHOLE(IMMEDIATE(read_name));
{ITEM}"("{NUMBER}")."[wWlL]     SCAN_WHOLE(ADDRESS(gnu_read_number));
{ITEM}{NUMBER}"."[wWlL]         SCAN_WHOLE(motorola_whole_value(AS, gnu_read_number, OPERAND_VALUE, slice_inner(TEXT, 0, 2), motorola_word_or_long(slice_end(TEXT)[-1])));
{ITEM}"("{ANY}")."[wWlL]        SCAN_IN_PARTS();
{ITEM}"("{PLAIN}")."[wWlL]      SCAN_WHOLE(ADDRESS(read_name));
{ITEM}"("{AN}{INDEX}")"         |
{ITEM}{NUMBER}"("{BASE}{INDEX}?")"    SCAN_WHOLE(whole_displaced(AS, gnu_read_number, 0, '('));
{ITEM}"("{NUMBER}","{BASE}{INDEX}?")" SCAN_WHOLE(whole_displaced(AS, gnu_read_number, 1, ','));
{ITEM}{PLAIN}"("{BASE}{INDEX}?")"     SCAN_WHOLE(whole_displaced(AS, read_name, 0, '('));
{ITEM}{REGISTER}([-/]{REGISTER})+     SCAN_WHOLE(whole_list(AS, TEXT));
{ITEM}("("{NUMBER}","|({NUMBER}|{PLAIN})?"(")({BASE}",")?[^,\n \t)]* |
{ITEM}[^,\n \t]*                SCAN_IN_PARTS();

<TERM>{
{ANY}"@"?                   SCAN_VALUE(scan_any_register(AS, TEXT));
{ANY}"."[wWlL]              { SCAN_LESS(TEXT.length - 2); SCAN_VALUE(scan_any_register(AS, TEXT)); }
"%"{WORD}+                  return scan_error(AS, "the 68000 has no register '%.*s'", SLICE_ARGS(TEXT));
"0"[xX]{WORD}+              SCAN_VALUE(scan_c_number(AS, slice_inner(TEXT, 2, 0), 16));
[0-9]+[bf]                  SCAN_VALUE(scan_noted(AS, numbered_label(AS, TEXT)));
"0"[bB]{WORD}+              SCAN_VALUE(scan_c_number(AS, slice_inner(TEXT, 2, 0), 2));
[0-9]+"@PLTPC"              SCAN_VALUE(scan_number(AS, slice_inner(TEXT, 0, strlen("@PLTPC")), *TEXT.start == '0' ? 8 : 10));
[0-9]+"@"[A-Z]*             { SCAN_LESS(strspn(TEXT.start, "0123456789")); SCAN_VALUE(scan_number(AS, TEXT, *TEXT.start == '0' ? 8 : 10)); }
[0-9]{WORD}*                SCAN_VALUE(scan_c_number(AS, TEXT, *TEXT.start == '0' ? 8 : 10));
"$"[0-9A-Fa-f]+("."[wWlL])? return scan_error(AS, "hexadecimal is written as in 0x1F");
{NAME}                      { SCAN_LESS(name_length(AS, TEXT)); SCAN_VALUE(scan_plain_name(AS, TEXT)); }
{ANY}"."                    { SCAN_LESS(TEXT.length - 1); SCAN_VALUE(scan_any_register(AS, TEXT)); }
({STRING}{BLANKS}?)+        { SCAN_LESS(slice_trim(TEXT).length); SCAN_VALUE(scan_strings(AS, TEXT)); }
({STRING}{BLANKS}?)*\"([^"\\\n]|\\.)*\\? |
'\\                         return scan_unexpected(AS);
'([^\\\n]|\\.)'?            SCAN_VALUE(scan_character(AS, TEXT));

[#&]                        return scan_mark(AS, '#');
"+"                         SCAN_PREFIX(SIGN_PLUS);
"-"                         SCAN_PREFIX(SIGN_MINUS);
"~"                         SCAN_PREFIX(SIGN_TILDE);
"!"                         SCAN_PREFIX(GNU_SIGN_NOT);
}

<AFTER>{
[.:][wWlL][*:]              { SCAN_LESS(2); return scan_size(AS, motorola_word_or_long(TEXT.start[1])); }
[.:][wWlL]([*:]"1")?        return scan_size(AS, motorola_word_or_long(TEXT.start[1]));
[.:][bBsS]                  return scan_size(AS, (TEXT.start[1] | 0x20) == 'b' ? SIZE_BYTE : SIZE_WORD);
[.:][wWlL][*:][248]         return scan_error(AS, "the 68000 cannot scale an index; does gcc lack -m68000?");
"@"[A-Z]+                   return scan_error(AS, "'%.*s' is for shared libraries; does gcc lack -fno-pic?", SLICE_ARGS(TEXT));

"=="                        SCAN_INFIX(SIGN_EQUAL);
"!="|"<>"                   SCAN_INFIX(SIGN_NOT_EQUAL);
"<="                        SCAN_INFIX(SIGN_LESS_EQUAL);
">="                        SCAN_INFIX(SIGN_GREATER_EQUAL);
"<"                         SCAN_INFIX(SIGN_LESS);
">"                         SCAN_INFIX(SIGN_GREATER);
"&&"                        SCAN_INFIX(GNU_SIGN_AND);
"||"                        SCAN_INFIX(GNU_SIGN_OR);
"!"                         SCAN_INFIX(GNU_SIGN_NOT);
"^"|"!!"                    SCAN_INFIX(SIGN_CARET);
"|"                         SCAN_INFIX(SIGN_BAR);
"&"                         SCAN_INFIX(SIGN_AMPERSAND);
"-"                         SCAN_INFIX(SIGN_MINUS);
"+"                         SCAN_INFIX(SIGN_PLUS);
"<<"                        SCAN_INFIX(SIGN_SHIFT_LEFT);
">>"                        SCAN_INFIX(SIGN_SHIFT_RIGHT);
"%"                         SCAN_INFIX(SIGN_PERCENT);
"/"                         SCAN_INFIX(SIGN_SLASH);
"*1"                        if (scan_next(AS) != ')') { /* else the scale of an index */
                                SCAN_LESS(1);
                                SCAN_INFIX(SIGN_STAR);
                            }
"*"                         SCAN_INFIX(SIGN_STAR);
{WORD}+                     return scan_misplaced_value(AS, TEXT);
}

<TERM,AFTER>{
[(\[]                       SCAN_SIGN(scan_open(AS, *TEXT.start));
[)\]]                       SCAN_VALUE(scan_close(AS, *TEXT.start));
","                         SCAN_COMMA();
{BLANKS}                    ;
}

<*>\n                       {
                                if (AS->parser.depth && *slice_end(AS->parser.text) == '|')
                                    return scan_error(AS, "this '|' starts a comment within brackets; with --bitwise-or it is an operator");
                                SCAN_END();
                            }
<*>.                        return scan_unexpected(AS);

%%

SCANNER_DEFINE(gnu_scanner);
