/* SPDX-License-Identifier: MIT */
/* What the flex scanners share. Include it in a %top block, after which a scanner needs
 *
 *     %option reentrant full 8bit noyywrap nodefault noinput nounput never-interactive
 *     %option extra-type="struct assembler *" prefix="NAME_" outfile="lex.yy.c"
 *     %x TERM AFTER
 *
 * and SCANNER_DEFINE(NAME_scanner) in its last section.
 *
 * Each item of a list starts in INITIAL, at a comma; the first item has one too. There a rule may
 * take a common item as a whole (SCAN_WHOLE), which is only for speed. The comma alone leads to
 * TERM, where a value is due, and a value leads to AFTER, where an operator is: the grammar takes
 * prefix and infix signs as different tokens. The text ends with a newline.
 *
 * A scanner is a third quicker if `flex -b` finds no state in which it may have to back up. That
 * takes a rule for the start of every token, such as one for a quote that is never closed.
 *
 * Flex works on a copy, so an action uses TEXT, which lies in the line, and not yytext. */
#ifndef TRIAS_ASM_PARSE_SCANNING_H
#define TRIAS_ASM_PARSE_SCANNING_H

#include "asm/parse/evaluate.h"
#include "asm/parse/grammar.h"

/* The code that flex writes is not held to the project's warnings. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"

/* Else gcc takes each of the many actions for a rare one, and makes it small and slow. */
#define YY_DECL __attribute__((hot)) int yylex(yyscan_t yyscanner)
#define AS yyextra
#define TEXT (AS->parser.token_text)
#define YY_USER_ACTION                                                                             \
    TEXT = (struct slice){AS->parser.text.start + (yytext - AS->parser.copy), (size_t)yyleng};
/* It is reached only when the host has no memory. */
#define YY_FATAL_ERROR(message) abort()

#define SCANNER_DEFINE(name)                                                                       \
    static void *open_scanner(struct assembler *as, char *tape, size_t size) {                     \
        yyscan_t scanner = NULL;                                                                   \
        if (yylex_init_extra(as, &scanner) != 0 || !yy_scan_buffer(tape, size, scanner))           \
            abort();                                                                               \
        return scanner;                                                                            \
    }                                                                                              \
    static void close_scanner(void *scanner) {                                                     \
        yylex_destroy(scanner);                                                                    \
    }                                                                                              \
    const struct scanner name = {open_scanner, yylex, close_scanner}

/* Actions for a token that ends a value, and for one after which a value is due. */
#define SCAN_VALUE(token)                                                                          \
    do {                                                                                           \
        BEGIN(AFTER);                                                                              \
        return token;                                                                              \
    } while (0)
#define SCAN_SIGN(token)                                                                           \
    do {                                                                                           \
        BEGIN(TERM);                                                                               \
        return token;                                                                              \
    } while (0)
#define SCAN_PREFIX(sign) SCAN_SIGN(scan_prefix(AS, sign))
#define SCAN_INFIX(sign) SCAN_SIGN(scan_infix(AS, sign))

/* Keeps the first bytes of the match, and scans the rest again. */
#define SCAN_LESS(kept)                                                                            \
    do {                                                                                           \
        TEXT.length = (size_t)(kept);                                                              \
        yyless((int)TEXT.length);                                                                  \
    } while (0)

/* Leaves the scanner at a comma, for the next text to be put behind. */
#define SCAN_STOP(token)                                                                           \
    do {                                                                                           \
        *yytext = ',';                                                                             \
        yyless(0);                                                                                 \
        AS->parser.waits_at = yytext + 1;                                                          \
        AS->parser.has_more = false;                                                               \
        BEGIN(INITIAL);                                                                            \
        return token;                                                                              \
    } while (0)

/* The action for the newline, and for whatever starts a comment. */
#define SCAN_END() SCAN_STOP(TOKEN_END)

/* The action for a comma in TERM and AFTER. */
#define SCAN_COMMA()                                                                               \
    do {                                                                                           \
        if (AS->parser.depth)                                                                      \
            SCAN_SIGN(',');                                                                        \
        yyless(0);                                                                                 \
        AS->parser.has_more = true;                                                                \
        BEGIN(INITIAL);                                                                            \
        return TOKEN_END;                                                                          \
    } while (0)

/* The action for a rule in INITIAL that leaves the item to TERM. The scout never goes there. */
#define SCAN_IN_PARTS()                                                                            \
    do {                                                                                           \
        if (assembler_is_scout(AS)) {                                                              \
            AS->parser.failed = true;                                                              \
            SCAN_STOP(TOKEN_ALL_TAKEN);                                                            \
        }                                                                                          \
        yyless(1);                                                                                 \
        BEGIN(TERM);                                                                               \
    } while (0)

/* The action for a rule in INITIAL that matches a comma, any blanks and then perhaps all of an
 * item, which TEXT is then narrowed to. If it is all, `take` is evaluated: scan_item or
 * scan_operand, or false with nothing done. An item that is not taken is scanned again from TERM.
 */
#define SCAN_WHOLE(take)                                                                           \
    do {                                                                                           \
        const enum item_end item_end = scan_item_end(&AS->parser);                                 \
        if (item_end == ITEM_GOES_ON || !(take)) {                                                 \
            SCAN_IN_PARTS();                                                                       \
        } else if (item_end == ITEM_IS_LAST) {                                                     \
            SCAN_STOP(TOKEN_ALL_TAKEN);                                                            \
        }                                                                                          \
    } while (0)

enum item_end { ITEM_GOES_ON, ITEM_HAS_COMMA, ITEM_IS_LAST };

/* The byte after the token, and the first one there that is no blank. */
static inline char scan_next(const struct assembler *as) {
    const char *after = slice_end(as->parser.token_text);
    return after < slice_end(as->parser.text) ? *after : '\n';
}

static inline char scan_next_visible(const struct assembler *as) {
    const char *after = slice_end(as->parser.token_text), *end = slice_end(as->parser.text);
    while (after < end && is_blank(*after))
        after++;
    return after < end ? *after : '\n';
}

FORCED_INLINE enum item_end scan_item_end(struct parser *parser) {
    const char *after = slice_end(parser->token_text), *end = slice_end(parser->text);
    if (UNLIKELY(parser->room && parser->count >= parser->room))
        return ITEM_GOES_ON;
    parser->token_text = slice_between(skip_blanks(parser->token_text.start + 1), after);
    if (after == end)
        return ITEM_IS_LAST;
    if (*after == ',')
        return ITEM_HAS_COMMA;
    after = skip_blanks(after);
    return after >= end || byte_is(parser->as->dialect->lexis, *after, BYTE_ENDS_CODE)
               ? ITEM_IS_LAST
               : ITEM_GOES_ON;
}

/* The column of the token just matched. */
static inline uint16_t scan_column(const struct assembler *as) {
    return column_of(as, as->parser.token_text.start);
}

/* For SCAN_WHOLE: takes the token just made as an item of the list, if it is a leaf. */
static inline bool scan_item(struct assembler *as, int token) {
    if (token == TOKEN_LEAF)
        parser_add_item(&as->parser, as->parser.token);
    return token == TOKEN_LEAF || as->parser.failed;
}

/* Whether the item is an instruction's, so that scan_operand can take it. */
static inline bool scan_wants_operand(const struct assembler *as) {
    return as->parser.count < as->parser.room;
}

/* For SCAN_WHOLE: takes the item as a finished operand, which neither the grammar nor `classify`
 * will see. */
FORCED_INLINE bool scan_operand(struct assembler *as, struct operand operand) {
    if (!scan_wants_operand(as))
        return false;
    struct operand *place = &as->parser.operands[as->parser.count++];
    /* Field by field, since a copy would have to wait for the small stores that made the operand.
     */
    *place = (struct operand){operand.kind,
                              operand.size,
                              operand.index_size,
                              operand.reg,
                              operand.index,
                              operand.has_value,
                              operand.grouping,
                              .register_mask = operand.register_mask,
                              .column = scan_column(as),
                              .value = {operand.value.base, operand.value.offset}};
    return true;
}

/* 36 or more for a byte that is no digit in any base. */
static inline unsigned digit_value(char digit) {
    const unsigned decimal = (unsigned)(uint8_t)digit - '0',
                   letter = ((unsigned)(uint8_t)digit | 0x20) - 'a';
    return decimal < 10 ? decimal : letter < 26 ? letter + 10 : UINT8_MAX;
}

/* For scan_operand: the value of decimal or hexadecimal digits that a rule has matched. False if
 * they are so many that the number may need a message. */
FORCED_INLINE bool plain_number(const struct assembler *as, struct slice digits, unsigned base,
                                struct value *value) {
    uint32_t number = 0;
    if (digits.length > (base == 16 ? 8 : 9))
        return false;
    for (size_t i = 0; i < digits.length; i++)
        number = number * base + ((uint8_t)digits.start[i] & 15) +
                 (base == 16 ? 9 * ((uint8_t)digits.start[i] >> 6) : 0);
    *value = value_number(as->values.word_bits == 64 ? (int64_t)number : (int32_t)number);
    return true;
}

/* Likewise the value of a name that is written at `text`. False if it is more than a symbol. */
FORCED_INLINE bool plain_symbol(struct assembler *as, struct lexeme *lexeme, const char *text,
                                struct value *value) {
    if (!lexeme_is_plain(lexeme))
        return false;
    const unsigned column = column_of(as, text);
    lexeme_mention(&as->symbols, lexeme, MENTION_USES, column);
    *value = lexeme_value(as, lexeme, column);
    return true;
}

/* As scan_operand, for one whose `value` is set. */
FORCED_INLINE bool scan_valued_operand(struct assembler *as, struct operand operand) {
    operand.has_value = true;
    if (!scan_operand(as, operand))
        return false;
    if (UNLIKELY(!value_is_narrow(operand.value)))
        as->parser.failed |=
            !value_narrow(as, &as->parser.operands[as->parser.count - 1].value, scan_column(as));
    return true;
}

/* Makes the node of the token just matched, for the action to fill before it returns TOKEN_LEAF. */
static inline struct node *scan_node(struct assembler *as, enum node_kind kind) {
    return as->parser.token = node_new(&as->parser, kind, scan_column(as));
}

/* Each of the rest returns the token for the action to return. */

static inline int scan_value(struct assembler *as, struct value value) {
    scan_node(as, NODE_VALUE)->value = value;
    return TOKEN_LEAF;
}

/* A symbol, whatever else its name may mean. */
static inline int scan_symbol(struct assembler *as, struct lexeme *lexeme) {
    scan_node(as, NODE_NAME)->lexeme = lexeme;
    lexeme_mention(&as->symbols, lexeme, MENTION_USES, as->parser.token->column);
    return TOKEN_LEAF;
}

static inline int scan_here(struct assembler *as) {
    scan_node(as, NODE_HERE);
    return TOKEN_LEAF;
}

static inline int scan_register(struct assembler *as, unsigned reg) {
    scan_node(as, NODE_REGISTER)->reg = (uint8_t)reg;
    return TOKEN_LEAF;
}

static inline int scan_prefix(struct assembler *as, enum sign sign) {
    scan_node(as, NODE_PREFIX)->sign = sign;
    return TOKEN_PREFIX;
}

/* Also the sign that trails an operand. */
static inline int scan_infix(struct assembler *as, enum sign sign) {
    scan_node(as, NODE_INFIX)->sign = sign;
    return TOKEN_INFIX;
}

/* '(', or any other bracket, which the grammar takes as '['. */
static inline int scan_open(struct assembler *as, char bracket) {
    scan_node(as, NODE_BRACKETS)->mark = bracket;
    as->parser.depth++;
    return bracket == '(' ? '(' : '[';
}

static inline int scan_close(struct assembler *as, char bracket) {
    as->parser.depth -= as->parser.depth > 0;
    return bracket == ')' ? ')' : ']';
}

/* What may stand before a whole operand: '#', '@' or '*'. */
static inline int scan_mark(struct assembler *as, char mark) {
    scan_node(as, NODE_MARKED)->mark = mark;
    return TOKEN_MARK;
}

static inline int scan_size(struct assembler *as, enum size_suffix size) {
    scan_node(as, NODE_EMPTY)->size = size;
    return TOKEN_SIZE;
}

/* Digits without prefix or suffix. A wrong digit, or more bits than the dialect has, is an error.
 */
int scan_number(struct assembler *as, struct slice digits, unsigned base);
/* A number that starts with a digit: 0x1F, or one in the base that its last letter names. */
int scan_suffixed_number(struct assembler *as, struct slice text);
/* As in C: 1.5 or 1e-3. */
int scan_float(struct assembler *as, struct slice text);

/* An alias, a register, a function if `is_called`, or else a symbol. */
int scan_lexeme(struct assembler *as, struct lexeme *lexeme, bool is_called);

/* The same for a name that is local by the rule `local_prefix`. */
static inline int scan_name(struct assembler *as, struct slice text, bool is_called) {
    return scan_lexeme(as, lexeme_for_symbol(&as->symbols, text), is_called);
}

enum string_form { STRING_DOUBLES_QUOTES = 1, STRING_HAS_ESCAPES = 2 };

/* A string with its quotes. `form` is a set of enum string_form; the escapes are those of C. */
int scan_string(struct assembler *as, struct slice text, unsigned form);
/* For a dialect that decodes a string itself: makes a node with room for that many bytes, and
 * returns the room. The caller lowers `text.length` of the node to what it has written. */
char *scan_string_room(struct assembler *as, size_t size);

/* Reports an error at the token and ends the parse. */
int scan_error(struct assembler *as, const char *format, ...) PRINTF_LIKE(2);
/* For a rule that matches a name or a number where an operator is due. */
int scan_misplaced_value(struct assembler *as, struct slice text);
/* For the rule that matches any other byte: an open quote, or a meaningless character. */
int scan_unexpected(struct assembler *as);

#endif
