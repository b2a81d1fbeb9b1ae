/* SPDX-License-Identifier: MIT */
/* The rows of a table. A compiler writes each number of an array on a line of its own, and such
 * lines can be most of a program. Once one has been assembled, those below it that repeat its
 * directive with plain numbers are scanned whole. The first that may need a message is left. */
%top{
#include "asm/dialects/gnu/gnu.h"
#include "asm/parse/scanning.h"

struct table {
    struct assembler *as;
    struct slice head; /* of each row, up to its first number */
    const struct field *field;
    const char *unread;
    bool records_lines;
};
}

%option reentrant full 8bit noyywrap nodefault noinput nounput never-interactive
%option extra-type="struct table *" prefix="gnu_table_" outfile="lex.yy.c"

%{
/* Flex scans a row anew after each read, so a very long one is taken for the end. */
static int read_more(struct table *table, char *buffer, size_t room) {
    enum { READ_SIZE = 1024, ROW_SIZE_MAX = 4096 };
    const struct frame *frame = table->as->input.frame;
    const size_t left = (size_t)(frame->end - table->unread), most = room < READ_SIZE ? room : READ_SIZE,
                 size = table->unread - frame->cursor > ROW_SIZE_MAX ? 0 : left < most ? left : most;
    memcpy(buffer, table->unread, size);
    table->unread += size;
    return (int)size;
}

#define YY_INPUT(buffer, result, room) result = read_more(yyextra, buffer, (size_t)(room))
#undef YY_USER_ACTION

/* Stores one number at `to`. False if it does not simply fit. */
FORCED_INLINE bool store_number(const struct table *table, struct slice text, uint8_t *to) {
    struct value value;
    if (!gnu_read_number(table->as, text, &value) || !field_takes(table->field, value.offset))
        return false;
    field_fill(table->field, to, field_bits(table->field, value.offset));
    return true;
}

FORCED_INLINE bool take_row(const struct table *table, size_t length, bool is_list) {
    struct layout *layout = &table->as->layout;
    struct frame *frame = table->as->input.frame;
    const char *at = frame->cursor + table->head.length, *end = frame->cursor + length - 1;
    uint8_t *room = emit_room(layout, FIELD_SIZE_MAX * length);
    uint32_t size = table->field->size;
    if (!room || at >= end || memcmp(frame->cursor, table->head.start, table->head.length) != 0 ||
        is_blank(*at))
        return false;
    for (const char *comma; is_list && (comma = memchr(at, ',', (size_t)(end - at))); at = skip_blanks(comma + 1)) {
        if (!store_number(table, slice_between(at, comma), room + size - table->field->size))
            return false;
        size += table->field->size;
    }
    if (!store_number(table, slice_between(at, end), room + size - table->field->size))
        return false;
    frame->cursor += length;
    frame->last_line++;
    if (table->records_lines)
        lines_add(&layout->section->lines, (struct location){frame->line.passage, frame->last_line, 0},
                  layout->section->size, size, false);
    emit_advance(layout, size);
    return true;
}
%}

HEAD   [ \t]*[.A-Za-z0-9]+[ \t]+
NUMBER "-"?("0"|[1-9][0-9]*|"0"[xX][0-9A-Fa-f]+)

%%

{HEAD}{NUMBER}\n                    if (!take_row(yyextra, (size_t)yyleng, false)) return 0;
{HEAD}{NUMBER}(","[ \t]*{NUMBER})+\n if (!take_row(yyextra, (size_t)yyleng, true)) return 0;
.*\n?                               return 0;

%%

/* Whether the next line looks enough like a row to start the scanner for it. */
static bool seems_to_go_on(const struct frame *frame, struct slice head) {
    if ((size_t)(frame->end - frame->cursor) <= head.length ||
        memcmp(frame->cursor, head.start, head.length) != 0)
        return false;
    const char *numbers = frame->cursor + head.length;
    return (is_digit(*numbers) || *numbers == '-') &&
           numbers[strspn(numbers, "0123456789abcdefxABCDEFX-, \t")] == '\n';
}

void gnu_take_table(struct assembler *as, const struct statement *statement, unsigned unit) {
    struct frame *frame = as->input.frame;
    struct table table = {as, slice_between(frame->line.text.start, statement->operands.start),
                          data_field(&as->layout, unit), frame->cursor, statements_record_lines(as)};
    if (frame->is_expansion || frame->substitutes || as->listing || as->report.stopped || statement->rest ||
        statement->label.length || statement->line.start != table.head.start ||
        !is_blank(statement->operands.start[-1]) ||
        !seems_to_go_on(frame, table.head))
        return;
    struct section *section = as->layout.section;
    if (table.records_lines && section->size > as->layout.statement_offset)
        lines_add(&section->lines, line_of(as), as->layout.statement_offset,
                  section->size - as->layout.statement_offset, false);
    yyscan_t scanner = NULL;
    if (yylex_init_extra(&table, &scanner) != 0)
        abort();
    yylex(scanner);
    yylex_destroy(scanner);
    as->input.line_count += frame->last_line - frame->line.number;
    as->layout.statement_offset = section->size;
}
