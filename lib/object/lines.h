/* SPDX-License-Identifier: MIT */
/* Which source line gave which bytes of a section. Most lines take one byte here. */
#ifndef TRIAS_LIB_OBJECT_LINES_H
#define TRIAS_LIB_OBJECT_LINES_H

#include "lib/base/inline.h"
#include "lib/base/records.h"

/* The bytes that one source line gave. In a macro, `at.passage->caller` leads to the call. */
struct line_record {
    struct location at; /* with no column */
    uint32_t offset, size;
    bool is_instruction;
};

/* A line, and those of its kind and passage whose bytes follow it. Each of these is a step: a byte
 * that holds its size times STEP_LINES, plus how many lines it lies below the one before. Only the
 * first line may be empty. */
struct line_run {
    const struct passage *passage;
    uint32_t line, offset, size;
    uint32_t first_step : 31;
    uint32_t is_instruction : 1;
};

/* With these, a step is also one opcode of DWARF. */
enum { STEP_LINES = 8, STEP_SIZE_MAX = 29, RUN_STEPS_MAX = 255 };

/* In the order of the offsets. All zeros is an empty one. */
struct line_table {
    ARRAY(struct line_run) runs;
    struct bytes steps;
    /* Of the last line, while they are being added. */
    const struct passage *passage;
    uint32_t line, end;
    uint8_t steps_left;
    bool is_instruction;
};

void lines_free(struct line_table *table);

/* Adds a line as the first of a run. */
void lines_begin_run(struct line_table *table, const struct line_record *line);
void lines_add_in_general(struct line_table *table, const struct line_record *line);

/* Adds a line that is not empty. */
FORCED_INLINE void lines_add(struct line_table *table, struct location at, uint32_t offset,
                             uint32_t size, bool is_instruction) {
    const uint32_t lines = at.line - table->line;
    if (at.passage != table->passage || offset != table->end || !table->steps_left ||
        is_instruction != table->is_instruction || lines - 1 >= STEP_LINES - 1 ||
        size > STEP_SIZE_MAX) {
        lines_add_in_general(table, &(struct line_record){at, offset, size, is_instruction});
        return;
    }
    table->line = at.line;
    table->end = offset + size;
    table->steps_left--;
    bytes_add(&table->steps, (uint8_t)(size * STEP_LINES + lines));
}

/* Adds lines of data that are all of one size, and follow each other from that place on. */
void lines_add_rows(struct line_table *table, struct location at, uint32_t offset, uint32_t size,
                    uint32_t count);

/* The index after the last step of a run. */
static inline size_t lines_run_end(const struct line_table *table, size_t run) {
    return run + 1 < table->runs.count ? table->runs.items[run + 1].first_step : table->steps.size;
}

static inline struct line_record line_of_run(const struct line_run *run) {
    return (struct line_record){
        {run->passage, run->line, 0}, run->offset, run->size, run->is_instruction};
}

static inline void line_take_step(struct line_record *line, uint8_t step) {
    line->offset += line->size;
    line->size = step / STEP_LINES;
    line->at.line += step % STEP_LINES;
}

/* A walk over the lines that are not empty. */
struct line_walk {
    const struct line_table *table;
    size_t next_run, step, run_end;
    struct line_record line;
};

static inline struct line_walk lines_walk(const struct line_table *table) {
    return (struct line_walk){.table = table};
}

/* Moves `walk->line` on to the next. False at the end. */
bool lines_next(struct line_walk *walk);

/* The first line that ends after an offset. Its size is 0 if there is none. */
struct line_record lines_from(const struct line_table *table, uint32_t offset);
/* Likewise the line that holds a byte. */
struct line_record lines_at(const struct line_table *table, uint32_t offset);

#endif
