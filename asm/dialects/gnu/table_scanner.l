/* SPDX-License-Identifier: MIT */
/* The rows of a table. A compiler writes each number of an array on a line of its own, and such
 * lines can be most of a program. Once one has been assembled, those below it that repeat its
 * directive with plain numbers are taken together. The first that may need a message is left. */
%top{
#include "asm/dialects/gnu/gnu.h"
#include "asm/parse/scanning.h"
#include "asm/scout/scout.h"

#define YY_READ_BUF_SIZE 2048

struct table {
    struct assembler *as;
    struct slice head;  /* of each row, up to its first number */
    uint64_t key, mask; /* its first bytes as one word */
    const char *unread, *end;
    int64_t low, high;
    unsigned unit;

    /* The rows that are not emitted yet, which are of one size. */
    uint32_t rows, row_size;
    size_t length; /* of their operands */
    uint8_t *bytes, *next;
};
}

%option reentrant full 8bit noyywrap nodefault noinput nounput never-interactive
%option extra-type="struct table *" prefix="gnu_table_" outfile="lex.yy.c"

%{
enum { SHORT_ROW = 16, BYTES_MAX = FIELD_SIZE_MAX * YY_READ_BUF_SIZE };

/* The last few bytes of a text are no row, so that whole words can be read. */
FORCED_INLINE bool has_head(const struct table *table, const char *line) {
    const struct slice head = table->head;
    uint64_t word = 0;
    if (table->end - line < (ptrdiff_t)head.length + SHORT_ROW)
        return false;
    memcpy(&word, line, sizeof word);
    return (word & table->mask) == table->key &&
           (head.length <= sizeof word || memcmp(line, head.start, head.length) == 0);
}

static void emit_lines(struct assembler *as, const uint8_t *bytes, uint32_t count, uint32_t size, size_t length) {
    struct frame *frame = as->input.frame;
    struct section *section = as->layout.section;
    if (as->wants_lines)
        lines_add_rows(&section->lines, (struct location){frame->line.passage, frame->last_line + 1, 0},
                       section->size, size, count);
    emit_bytes(&as->layout, bytes, (size_t)count * size);
    as->layout.statement_offset = section->size;
    as->input.line_count += count;
    frame->last_line += count;
    frame->cursor += length;
}

static void emit_rows(struct table *table) {
    emit_lines(table->as, table->bytes, table->rows, table->row_size, table->length + table->rows * table->head.length);
    table->length = table->rows = 0;
    table->next = table->bytes;
}

/* Gives flex the operands of the next rows, each with its newline. */
static int read_rows(struct table *table, char *restrict buffer, size_t room) {
    const char *at = table->unread, *end = table->as->input.frame->end;
    size_t size = 0;
    emit_rows(table);
    if (table->as->layout.output_size + BYTES_MAX > SECTION_SIZE_MAX)
        return 0;
    while (has_head(table, at)) {
        const char *operands = at + table->head.length,
                   *newline = memchr(operands, '\n', (size_t)(end - operands));
        const size_t length = (size_t)(newline + 1 - operands);
        if (size + length + SHORT_ROW > room)
            break;
        memcpy(buffer + size, operands, SHORT_ROW);
        if (length > SHORT_ROW)
            memcpy(buffer + size, operands, length);
        size += length;
        at = newline + 1;
    }
    table->unread = at;
    return (int)size;
}

#define YY_INPUT(buffer, result, room) result = read_rows(yyextra, buffer, (size_t)(room))
#undef YY_USER_ACTION

/* It writes a long, of which a smaller unit is the start. False if the number does not fit. */
FORCED_INLINE bool store_number(const struct table *table, struct slice text, uint8_t *to) {
    struct value value;
    if (!gnu_read_number(table->as, text, &value) || value.offset < table->low || value.offset > table->high)
        return false;
    store_be(to, 4, (uint32_t)value.offset << (32 - 8 * table->unit));
    return true;
}

FORCED_INLINE bool take_row(struct table *table, struct slice row, bool is_list) {
    const char *at = row.start, *end = slice_end(row) - 1;
    uint32_t size = table->unit;
    for (const char *byte = at; is_list && byte < end; byte++)
        size += *byte == ',' ? table->unit : 0;
    if (size != table->row_size) {
        if (table->row_size && assembler_is_scout(table->as))
            return false;
        emit_rows(table);
        table->row_size = size;
    }
    uint8_t *to = table->next;
    for (const char *comma; is_list && (comma = memchr(at, ',', (size_t)(end - at)));
         at = skip_blanks(comma + 1), to += table->unit)
        if (!store_number(table, slice_between(at, comma), to))
            return false;
    if (!store_number(table, slice_between(at, end), to))
        return false;
    table->next += size;
    table->length += row.length;
    table->rows++;
    return true;
}

#define TAKE_ROW(is_list) if (!take_row(yyextra, (struct slice){yytext, (size_t)yyleng}, is_list)) return 0
%}

NUMBER "-"?("0"|[1-9][0-9]*|"0"[xX][0-9A-Fa-f]+)

%%

{NUMBER}\n                     TAKE_ROW(false);
{NUMBER}(","[ \t]*{NUMBER})+\n TAKE_ROW(true);
.*\n?                          return 0;

%%

/* Whether the next line looks enough like a row to start the scanner for it. */
static bool seems_to_go_on(const char *line, const char *end, struct slice head) {
    if (end - line < (ptrdiff_t)head.length + SHORT_ROW || memcmp(line, head.start, head.length) != 0)
        return false;
    const char *numbers = line + head.length;
    return (is_digit(*numbers) || *numbers == '-') &&
           numbers[strspn(numbers, "0123456789abcdefxABCDEFX-, \t")] == '\n';
}

static void scan_rows(struct assembler *as, struct slice head, const char *end, unsigned unit) {
    const struct field *field = data_field(&as->layout, unit);
    uint8_t bytes[BYTES_MAX];
    struct table table = {as, head, .unread = as->input.frame->cursor, end, field->low, field->high, unit, .bytes = bytes};
    const size_t keyed = head.length < sizeof table.key ? head.length : sizeof table.key;
    memcpy(&table.key, head.start, keyed);
    memset(&table.mask, 0xFF, keyed);
    yyscan_t scanner = NULL;
    if (yylex_init_extra(&table, &scanner) != 0)
        abort();
    yylex(scanner);
    yylex_destroy(scanner);
    emit_rows(&table);
}

void gnu_take_table(struct assembler *as, const struct statement *statement) {
    const struct frame *frame = as->input.frame;
    const struct slice head = slice_between(frame->line.text.start, statement->operands.start);
    const unsigned unit = (unsigned)statement->directive->detail;
    /* The scout may have noted the rows of the next portion. */
    const char *end = frame->portions ? frame->portions->end : frame->end;
    if (statement->directive->run != directive_gnu_data || unit > FIELD_SIZE_MAX ||
        frame->is_expansion || frame->substitutes || as->listing || as->report.stopped ||
        statement->rest || statement->label.length || statement->line.start != head.start ||
        !is_blank(slice_end(head)[-1]) || !seems_to_go_on(frame->cursor, end, head))
        return;
    statement_record(as);
    const struct table_rows *noted = scout_table(as, statement->directive);
    if (noted && as->layout.output_size + noted->count * noted->row_size <= SECTION_SIZE_MAX)
        emit_lines(as, noted->bytes, noted->count, noted->row_size, noted->length);
    else
        scan_rows(as, head, end, unit);
}
