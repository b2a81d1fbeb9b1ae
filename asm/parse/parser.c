/* SPDX-License-Identifier: MIT */
/* Runs the dialect's scanner and the grammar over a piece of a line.
 *
 * Starting flex on a new text costs more than scanning a line does, so it is given one long buffer,
 * the tape, and never reaches its end. Each text is copied to where the scanner waits, just behind
 * a comma. So every item of a list starts with a comma, and a rule can match one as a whole. */
#include "asm/parse/scanning.h"

enum { TAPE_SIZE = REWIND_AFTER + TEXT_LENGTH_MAX + 8 };

void parser_open(struct parser *parser, struct assembler *as) {
    *parser = (struct parser){
        .as = as, .operands = as->encoding.operands, .tape = memory_sparse(TAPE_SIZE)};
    parser_add_block(parser, 0);
    parser->empty_scratch = parser->scratch;
}

void parser_use_scanner(struct parser *parser, const struct scanner *type) {
    if (parser->scanner)
        parser->type->close(parser->scanner);
    parser->type = type;
    parser->next = type->next;
    parser->tape[0] = ',';
    parser->scanner = type->open(parser->as, parser->tape, TAPE_SIZE);
    parser->waits_at = parser->tape + 1;
}

void parser_close(struct parser *parser) {
    parser->type->close(parser->scanner);
    memory_free_sparse(parser->tape, TAPE_SIZE);
    for (size_t i = 0; i < parser->blocks.count; i++)
        free(parser->blocks.items[i].start);
    free(parser->blocks.items);
}

/* An item that the scanner has not taken as a whole, from its first token on. */
static struct node *parse_item(struct assembler *as, int first) {
    struct parser *parser = &as->parser;
    if (first == TOKEN_END)
        return chain_empty(as);
    parser->ahead[0] = first;
    parser->ahead_nodes[0] = parser->token;
    parser->ahead_used = parser->operators = 0;
    parser->ahead_count = 1;
    if (first == TOKEN_LEAF) {
        parser->ahead[1] = parser->next(parser->scanner);
        parser->ahead_nodes[1] = parser->token;
        parser->ahead_count = 2;
        /* One token is its own tree. */
        if (parser->ahead[1] == TOKEN_END)
            return parser->ahead_nodes[0];
    }
    return grammar_parse(as) == 0 ? parser->result : NULL;
}

bool parse_rest(struct parser *parser, int token) {
    struct assembler *as = parser->as;
    for (; token != TOKEN_ALL_TAKEN; token = parser->next(parser->scanner)) {
        struct node *item = parser->failed ? NULL : parse_item(as, token);
        if (!item || as->report.failed_fatally)
            return false;
        if (item->kind != NODE_EMPTY || item->mark || parser->count || parser->has_more)
            parser_add_item(parser, item);
        if (!parser->has_more)
            break;
    }
    return !parser->failed;
}

bool parser_prepare(struct parser *parser, struct slice text) {
    if (text.length > TEXT_LENGTH_MAX)
        return fatal_at(parser->as, column_of(parser->as, text.start),
                        "this statement expands to more than %d bytes", TEXT_LENGTH_MAX);
    parser_use_scanner(parser, parser->type);
    return true;
}

bool parse_list(struct assembler *as, struct slice text, struct node **list) {
    return parse_text(&as->parser, text, 0, list);
}

static bool wrong_count(struct assembler *as, const struct statement *statement, unsigned column,
                        const char *bound, size_t count) {
    if (!count)
        return error_at(as, column, "'%.*s' takes no operands", SLICE_ARGS(statement->operation));
    return error_at(as, column, "'%.*s' takes %s%zu operand%s", SLICE_ARGS(statement->operation),
                    bound, count, count == 1 ? "" : "s");
}

bool parse_operands(struct assembler *as, const struct statement *statement, size_t least,
                    size_t most, struct node **operands) {
    struct node *node = NULL;
    if (!parse_list(as, statement->operands, &node))
        return false;
    for (size_t i = 0; i < most; i++) {
        if (!node && i < least)
            return wrong_count(as, statement, operation_column(as, statement),
                               least < most ? "at least " : "", least);
        operands[i] = node;
        node = node ? node->next : NULL;
    }
    return !node || wrong_count(as, statement, node->column, least < most ? "at most " : "", most);
}

struct node *parse_items(struct assembler *as, const struct statement *statement,
                         const char *what) {
    struct node *list = NULL;
    if (parse_list(as, statement->operands, &list) && !list)
        error_at(as, operation_column(as, statement), "'%.*s' needs at least one %s",
                 SLICE_ARGS(statement->operation), what);
    return list;
}

struct node *parse_value(struct assembler *as, struct slice text) {
    struct node *node = NULL;
    if (!parse_list(as, text, &node))
        return NULL;
    if (node && !node->next)
        return node;
    error_at(as, column_of(as, text.start), "expected one value");
    return NULL;
}
