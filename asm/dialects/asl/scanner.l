/* SPDX-License-Identifier: MIT */
/* The operands of AS, for both CPUs. What needs an evaluation of its own, a name with braces or a
 * string with \{ }, becomes a call whose argument is its text. */
%top{
#include "asm/dialects/asl/asl.h"
#include "asm/operands/motorola.h"
}

%option reentrant full 8bit noyywrap nodefault noinput nounput never-interactive
%option extra-type="struct assembler *" prefix="asl_scan_" outfile="lex.yy.c"
%x TERM AFTER COUNTED

%{
static FUNCTION(string) {
    return asl_decode_string(as, call->left->text, value);
}

static FUNCTION(name) {
    struct lexeme *lexeme = asl_find(as, call->left->text);
    if (lexeme)
        *value = asl_value_of(as, lexeme, call->column);
    return lexeme;
}

/* defined(name), and with `detail` symtype(name). */
static FUNCTION(about_name) {
    enum { UNDEFINED = -1, REGISTER = 128 };
    const struct lexeme *lexeme = asl_find(as, call->left->text);
    if (!lexeme)
        return false;
    const struct asl_meaning *meaning = lexeme->definition;
    const bool is_predefined = meaning && meaning->function && meaning->function->is_variable;
    const int type = lexeme->alias             ? REGISTER
                     : lexeme_is_defined(lexeme) ? lexeme->symbol->section != NULL
                     : is_predefined         ? 0
                                             : UNDEFINED;
    *value = value_number(call->function->detail ? type : type != UNDEFINED);
    return true;
}

static FUNCTION(argument) {
    *value = asl_state(as)->call->arguments[call->reg];
    return true;
}

static const struct function argument = {"argument", function_argument, true, 0};
static const struct function built_string = {"string", function_string, true, 0},
                             built_name = {"name", function_name, true, 0},
                             is_defined = {"defined", function_about_name, true, false},
                             symbol_type = {"symtype", function_about_name, true, true};

static int scan_call(struct assembler *as, const struct function *function, struct node *text) {
    struct node *call = scan_node(as, NODE_CALL);
    call->function = function;
    call->left = text;
    return TOKEN_LEAF;
}

static int scan_term(struct assembler *as, enum node_kind node, enum asl_term_kind kind,
                     struct slice text, struct lexeme *lexeme) {
    asl_bind(as, scan_node(as, node), kind, text, lexeme);
    return kind == ASL_TERM_FUNCTION ? TOKEN_FUNCTION : TOKEN_LEAF;
}

static int scan_later(struct assembler *as, const struct function *function, struct slice text) {
    scan_term(as, NODE_STRING, ASL_TERM_TEXT, text, NULL);
    return scan_call(as, function, as->parser.token);
}

static int scan_about_name(struct assembler *as, const struct function *function, struct slice text) {
    const char *bracket = memchr(text.start, '(', text.length);
    return scan_later(as, function, slice_trim(slice_between(bracket + 1, slice_end(text) - 1)));
}

static int scan_quoted(struct assembler *as, struct slice text) {
    struct value value;
    if (memchr(text.start, '\\', text.length))
        return scan_later(as, &built_string, text);
    if (*text.start == '\'')
        return asl_decode_string(as, text, &value) ? scan_value(as, value) : TOKEN_GRAMMAR_error;
    return scan_term(as, NODE_STRING, ASL_TERM_TEXT, slice_inner(text, 1, 1), NULL);
}

/* Whether a bracket follows, and is not that of name(a0). */
static bool is_called(struct assembler *as) {
    if (scan_next_visible(as) != '(')
        return false;
    const char *inside = skip_blanks(skip_blanks(slice_end(as->parser.token_text)) + 1);
    const struct slice first = slice_between(inside, skip_name(&asl_lexis, inside));
    const struct lexeme *lexeme =
        as->parser.room && asl_is_68000(as) ? lexeme_intern(&as->symbols, first) : NULL;
    return !lexeme || !(lexeme->alias || lexeme_is_register(lexeme));
}

static int scan_any_name(struct assembler *as, struct slice text) {
    const struct asl_call *call = asl_state(as)->call;
    const int parameter = call ? slices_find(&as->symbols, call->names, call->count, text) : -1;
    if (parameter >= 0) {
        scan_call(as, &argument, NULL);
        as->parser.token->reg = (uint8_t)parameter;
        return TOKEN_LEAF;
    }
    struct lexeme *lexeme = asl_plain_lexeme(as, text);
    const struct function *function = asl_function_named(lexeme);
    const bool is_local = *text.start == '.' || *text.start == '$';
    const bool calls = function && !function->is_variable && is_called(as);
    /* Such a name may be a function the next time, or be none. */
    if (asl_state(as)->gathers_terms && (calls ? is_local : scan_next_visible(as) == '('))
        asl_state(as)->gathers_terms = false;
    return calls ? scan_term(as, NODE_CALL, ASL_TERM_FUNCTION, text, lexeme)
                 : scan_term(as, NODE_NAME, is_local ? ASL_TERM_LOCAL : ASL_TERM_NAME, text, lexeme);
}

static bool names_symbol(struct assembler *as, struct slice text) {
    const struct lexeme *lexeme = asl_visible_lexeme(as, asl_plain_lexeme(as, text));
    return lexeme_is_defined(lexeme) || asl_recall(as, lexeme);
}

/* The length of a name without the size that may follow it in an address, as in table.w. */
static size_t name_length(struct assembler *as, struct slice text) {
    if (text.length < 3 || slice_end(text)[-2] != '.' || !as->parser.room || !asl_is_68000(as))
        return text.length;
    const int size = slice_end(text)[-1] | 0x20;
    if (size != 'w' && size != 'l')
        return text.length;
    return names_symbol(as, text) ? text.length : text.length - 2;
}

/* Whether a value starts after the token, as one does after a sign. */
static bool precedes_value(struct assembler *as) {
    const char *next = skip_blanks(slice_end(as->parser.token_text));
    if (next >= slice_end(as->parser.text) || strchr(",);+-/&|<>=!#^", *next))
        return false;
    if (*next != '(' && *next != '.')
        return true;
    const char *name = *next == '(' ? skip_blanks(next + 1) : next;
    const struct slice lexeme = slice_between(name, skip_name(&asl_lexis, name));
    return !as->parser.room ||
           !(*next == '(' ? slice_is(lexeme, "pc") : slice_is(lexeme, ".w") || slice_is(lexeme, ".l"));
}

/* A number that starts with a digit. A suffix counts only if it is no digit of the radix. */
static int scan_any_number(struct assembler *as, struct slice text) {
    static const char suffixes[] = "hboq";
    static const uint8_t radixes[] = {16, 2, 8, 8};
    const struct asl_state *state = asl_state(as);
    const char last = (char)(slice_end(text)[-1] | 0x20), *suffix = strchr(suffixes, last);
    const char second = (char)(text.length > 2 && *text.start == '0' ? text.start[1] | 0x20 : 0);
    if (digit_value(second) >= state->radix && (second == 'x' || (second == 'b' && !suffix)))
        return scan_number(as, slice_inner(text, 2, 0), second == 'x' ? 16 : 2);
    if (suffix && digit_value(last) >= state->radix)
        return scan_number(as, slice_inner(text, 0, 1), radixes[suffix - suffixes]);
    if (*text.start == '0' && (state->zero_radix || state->is_relaxed))
        return scan_number(as, text, state->zero_radix ? state->zero_radix : 8);
    return scan_number(as, text, state->radix);
}

/* x'1F', h'1F', o'17' or b'101'. */
static int scan_quoted_number(struct assembler *as, struct slice text) {
    const int letter = *text.start | 0x20;
    return scan_number(as, slice_inner(text, 2, 1), letter == 'b' ? 2 : letter == 'o' ? 8 : 16);
}

/* Nothing in brackets or after # is 0, which macros use for an argument that may be empty. */
static bool is_left_out(const struct assembler *as) {
    const struct slice before =
        slice_trim(slice_between(as->parser.text.start, as->parser.token_text.start));
    return before.length && strchr(as->parser.depth ? "(," : "#", slice_end(before)[-1]);
}

static int scan_reservation(struct assembler *as) {
    scan_node(as, NODE_EMPTY)->mark = '?';
    return TOKEN_LEAF;
}

/* The rest takes the commonest items as a whole. */

static inline bool read_number(struct assembler *as, struct slice text, struct value *value) {
    const bool is_negative = *text.start == '-';
    text = slice_inner(text, is_negative, 0);
    if (*text.start == '$' ? !plain_number(as, slice_inner(text, 1, 0), 16, value)
                           : asl_state(as)->radix != 10 || (*text.start == '0' && text.length > 1) ||
                                 !plain_number(as, text, 10, value))
        return false;
    value->offset = is_negative ? -value->offset : value->offset;
    return true;
}

static inline bool read_name(struct assembler *as, struct slice text, struct value *value) {
    if (asl_state(as)->gathers_terms)
        return false;
    struct lexeme *lexeme = asl_plain_lexeme(as, text);
    const struct asl_meaning *meaning = lexeme->definition;
    if (lexeme->alias || lexeme->keyword || (meaning && meaning->function) ||
        asl_memory(lexeme)->is_scoped)
        return false;
    const unsigned column = column_of(as, text.start);
    lexeme_mention(&as->symbols, lexeme, MENTION_USES, column);
    *value =
        lexeme_is_defined(lexeme) ? lexeme_value(as, lexeme, column)
                                  : asl_value_of(as, lexeme, column);
    return true;
}

static inline bool whole_atom(struct assembler *as, atom_reader *read) {
    struct operand operand = {.kind = OPERAND_VALUE};
    if (asl_state(as)->call || (as->parser.room && !(asl_is_68000(as) && scan_wants_operand(as))) ||
        !read(as, as->parser.token_text, &operand.value))
        return false;
    if (!as->parser.room)
        return scan_item(as, scan_value(as, operand.value));
    scan_valued_operand(as, operand);
    asl_size_address(as, &as->parser.operands[as->parser.count - 1]);
    return true;
}

#define SCAN_NAME()                                                                                \
    const int token = scan_any_name(AS, TEXT);                                                     \
    BEGIN(token == TOKEN_LEAF ? AFTER : TERM);                                                     \
    return token
#define MOTOROLA(take) SCAN_WHOLE(asl_is_68000(AS) && (take))
%}

BLANKS   [ \t\f\v]+
WORD     [A-Za-z0-9_\x80-\xff]
LETTER   [A-Za-z_.\x80-\xff]
NAME     ({LETTER}|"$$"{WORD})({LETTER}|[0-9])*
ESCAPE   \\[^{\n]|\\"{"[^}\n]*"}"
ESCAPING \\("{"[^}\n]*)?
QUOTING  \"([^"\\\n]|{ESCAPE})*
STRING   {QUOTING}\"
BRACING  "{"([^}"\n]|{STRING})*
BRACES   {BRACING}"}"
UNCLOSED {BRACING}({QUOTING}{ESCAPING}?)?
BUILT    {NAME}?{BRACES}({BRACES}|{LETTER}|[0-9])*
SECTION  "["({WORD}|".")*"]"
ARGUMENT "("([^(){;\n]|{BRACES})*
AN       [aA][0-7]|[sS][pP]
REGISTER [dD][0-7]|{AN}
INDEX    ","{REGISTER}("."[wWlL])?
BASE     "("({AN}|[pP][cC]){INDEX}?")"
ITEM     ","[ \t]*
NUMBER   "-"?([0-9]+|"$"[0-9A-Fa-f]+)
PLAIN    [A-Za-z_.][A-Za-z0-9_]*
PART     [-#$.A-Za-z0-9_]*

%%

{ITEM}{REGISTER}                MOTOROLA(motorola_whole_register(AS, OPERAND_REGISTER, 0));
{ITEM}"("{AN}")"                MOTOROLA(motorola_whole_register(AS, OPERAND_INDIRECT, 1));
{ITEM}"("{AN}")+"               MOTOROLA(motorola_whole_register(AS, OPERAND_POSTINCREMENT, 1));
{ITEM}"-("{AN}")"               MOTOROLA(motorola_whole_register(AS, OPERAND_PREDECREMENT, 2));
{ITEM}{NUMBER}                  SCAN_WHOLE(whole_atom(AS, read_number));
{ITEM}{PLAIN}                   SCAN_WHOLE(whole_atom(AS, read_name));
{ITEM}"#"{NUMBER}               MOTOROLA(IMMEDIATE(read_number));
{ITEM}"#"{PLAIN}                MOTOROLA(IMMEDIATE(read_name));
{ITEM}"("{NUMBER}")."[wWlL]     MOTOROLA(ADDRESS(read_number));
{ITEM}"("{PLAIN}")."[wWlL]      MOTOROLA(ADDRESS(read_name));
{ITEM}"("{AN}{INDEX}")"         |
{ITEM}{NUMBER}{BASE}            MOTOROLA(motorola_whole_displaced(AS, read_number));
{ITEM}{PLAIN}{BASE}             MOTOROLA(motorola_whole_displaced(AS, read_name));
{ITEM}{PART}"("({AN}|[pP][cC])","{PART} |
{ITEM}{PART}("("{PART}(")""."?)?)? SCAN_IN_PARTS();

<TERM>{
"."[0-9]+                   SCAN_VALUE(scan_float(AS, TEXT));
[0-9]+"."[0-9]*([eE][-+]?[0-9]+)? SCAN_VALUE(scan_float(AS, TEXT));
[0-9]+[eE][-+]?[0-9]+       SCAN_VALUE(asl_state(AS)->radix > 14 ? scan_any_number(AS, TEXT) : scan_float(AS, TEXT));
[0-9]+"."[0-9]*[eE][-+]?    return scan_error(AS, "this exponent has no digits");
[0-9]+[eE][-+]              { SCAN_LESS(TEXT.length - 1); SCAN_VALUE(scan_any_number(AS, TEXT)); }
[0-9]+"."[bwlBWL]           { SCAN_LESS(TEXT.length - 2); SCAN_VALUE(scan_any_number(AS, TEXT)); }
[0-9]{WORD}*                SCAN_VALUE(scan_any_number(AS, TEXT));
"$"{WORD}+                  SCAN_VALUE(scan_number(AS, slice_inner(TEXT, 1, 0), 16));
"%"{WORD}+                  SCAN_VALUE(scan_number(AS, slice_inner(TEXT, 1, 0), 2));
"@"{WORD}+                  SCAN_VALUE(scan_number(AS, slice_inner(TEXT, 1, 0), 8));
[xXhHoObB]'{WORD}+'         SCAN_VALUE(scan_quoted_number(AS, TEXT));
(?i:defined)[ \t]*{ARGUMENT}")" SCAN_VALUE(scan_about_name(AS, &is_defined, TEXT));
(?i:symtype)[ \t]*{ARGUMENT}")" SCAN_VALUE(scan_about_name(AS, &symbol_type, TEXT));
(?i:defined|symtype)[ \t]*({ARGUMENT}{UNCLOSED}?)? { SCAN_LESS(strlen("defined")); SCAN_NAME(); }
(?i:af)'                    |
{NAME}                      { SCAN_LESS(name_length(AS, TEXT)); SCAN_NAME(); }
{NAME}{SECTION}             |
{BUILT}{SECTION}?           {
                                SCAN_LESS(name_length(AS, TEXT));
                                SCAN_VALUE(scan_later(AS, &built_name, TEXT));
                            }
{STRING}                    |
'([^'\\\n]|{ESCAPE})*'      SCAN_VALUE(scan_quoted(AS, TEXT));
({NAME}|{BUILT})?{UNCLOSED} return scan_error(AS, "a brace in this name is not closed");
({NAME}|{BUILT})"["({WORD}|".")* return scan_error(AS, "the section after this name needs a closing ']'");
[xXhHoObB]'{WORD}*          return scan_error(AS, "the quote of this number is not closed");
{QUOTING}{ESCAPING}?        |
'([^'\\\n]|{ESCAPE})*{ESCAPING}? |
"$$"                        return scan_unexpected(AS);
[*$]                        SCAN_VALUE(scan_term(AS, NODE_VALUE, ASL_TERM_HERE, TEXT, NULL));
"?"                         SCAN_VALUE(scan_reservation(AS));
"+"{1,16}|"-"{1,16}         {
                                /* In --start, the first is a label and the second takes from it. */
                                const size_t length = TEXT.length - precedes_value(AS);
                                if (!length)
                                    SCAN_PREFIX(*TEXT.start == '+' ? SIGN_PLUS : SIGN_MINUS);
                                SCAN_LESS(length);
                                SCAN_VALUE(scan_term(AS, NODE_NAME, ASL_TERM_NAMELESS, TEXT, NULL));
                            }
"#"                         return scan_mark(AS, '#');
"~"                         SCAN_PREFIX(SIGN_TILDE);
"~~"                        SCAN_PREFIX(SIGN_BANG);
"["                         SCAN_SIGN(scan_open(AS, '['));
[,)]                        {
                                if (is_left_out(AS)) {
                                    yyless(0);
                                    SCAN_VALUE(scan_value(AS, value_number(0)));
                                }
                                if (*TEXT.start == ')')
                                    SCAN_VALUE(scan_close(AS, ')'));
                                SCAN_COMMA();
                            }
}

<AFTER>{
"+"                         SCAN_INFIX(SIGN_PLUS);
"-"                         SCAN_INFIX(SIGN_MINUS);
"*"                         SCAN_INFIX(SIGN_STAR);
"."[wWlL]"*1"               return scan_size(AS, motorola_word_or_long(TEXT.start[1]));
"."[wWlL]"*"                { SCAN_LESS(2); return scan_size(AS, motorola_word_or_long(TEXT.start[1])); }
"/"                         SCAN_INFIX(SIGN_SLASH);
"#"                         SCAN_INFIX(SIGN_PERCENT);
"^"                         SCAN_INFIX(SIGN_STAR_STAR);
"<<"                        SCAN_INFIX(SIGN_SHIFT_LEFT);
">>"                        SCAN_INFIX(SIGN_SHIFT_RIGHT);
"><"                        SCAN_INFIX(ASL_SIGN_MIRROR);
"&"                         SCAN_INFIX(SIGN_AMPERSAND);
"|"                         SCAN_INFIX(SIGN_BAR);
"!"                         SCAN_INFIX(SIGN_CARET);
"&&"                        SCAN_INFIX(SIGN_AND_AND);
"||"                        SCAN_INFIX(SIGN_BAR_BAR);
"!!"                        SCAN_INFIX(ASL_SIGN_DIFFER);
"="|"=="                    SCAN_INFIX(SIGN_EQUAL);
"<>"|"!="                   SCAN_INFIX(SIGN_NOT_EQUAL);
"<"                         SCAN_INFIX(SIGN_LESS);
"<="                        SCAN_INFIX(SIGN_LESS_EQUAL);
">"                         SCAN_INFIX(SIGN_GREATER);
">="                        SCAN_INFIX(SIGN_GREATER_EQUAL);
(?i:dup)                    SCAN_INFIX(ASL_SIGN_REPEAT);
    /* The bracket after a repeat count is read twice: it closes, and it is the operator. */
"]"                         { yyless(0); BEGIN(COUNTED); return scan_close(AS, ']'); }

"."[bB]                     return scan_size(AS, SIZE_BYTE);
"."[wW]                     return scan_size(AS, SIZE_WORD);
"."[lL]                     return scan_size(AS, SIZE_LONG);
{WORD}+                     return scan_misplaced_value(AS, TEXT);
}

<COUNTED>"]"                SCAN_INFIX(ASL_SIGN_REPEAT);

<*>{
"("                         SCAN_SIGN(scan_open(AS, '('));
")"                         SCAN_VALUE(scan_close(AS, ')'));
[;\n]                       SCAN_END();
}

<TERM,AFTER>{BLANKS}        ;
<AFTER>","                  SCAN_COMMA();
<*>.                        return scan_unexpected(AS);

%%

SCANNER_DEFINE(asl_scanner);
