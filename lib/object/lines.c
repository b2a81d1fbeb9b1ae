/* SPDX-License-Identifier: MIT */
#include "lib/object/lines.h"

void lines_free(struct line_table *table) {
    free(table->runs.items);
    bytes_free(&table->steps);
}

void lines_begin_run(struct line_table *table, const struct line_record *line) {
    ARRAY_PUSH(&table->runs,
               (struct line_run){line->at.passage, line->at.line, line->offset, line->size,
                                 table->steps.size & INT32_MAX, line->is_instruction});
    table->passage = line->at.passage;
    table->line = line->at.line;
    table->end = line->offset + line->size;
    table->steps_left = RUN_STEPS_MAX;
    table->is_instruction = line->is_instruction;
}

/* A loop over one line of data would otherwise take a step for each round. */
static void lengthen_last(struct line_table *table, struct line_record line) {
    if (table->steps_left == RUN_STEPS_MAX) {
        ARRAY_LAST(&table->runs).size += line.size;
        table->end += line.size;
        return;
    }
    const uint32_t size = table->steps.data[--table->steps.size] / STEP_LINES;
    line.offset -= size;
    line.size += size;
    lines_begin_run(table, &line);
}

void lines_add_in_general(struct line_table *table, const struct line_record *line) {
    const bool repeats = table->runs.count && line->at.passage == table->passage &&
                         line->at.line == table->line && line->offset == table->end &&
                         line->is_instruction == table->is_instruction;
    if (repeats && !line->is_instruction) {
        lengthen_last(table, *line);
    } else if (repeats && table->steps_left && line->size <= STEP_SIZE_MAX) {
        table->end += line->size;
        table->steps_left--;
        bytes_add(&table->steps, (uint8_t)(line->size * STEP_LINES));
    } else {
        lines_begin_run(table, line);
    }
}

void lines_add_rows(struct line_table *table, struct location at, uint32_t offset, uint32_t size,
                    uint32_t count) {
    while (count) {
        lines_add(table, at, offset, size, false);
        const uint32_t room = size <= STEP_SIZE_MAX ? table->steps_left : 0,
                       more = count - 1 < room ? count - 1 : room;
        bytes_fill(&table->steps, (uint8_t)(size * STEP_LINES + 1), more);
        table->steps_left = (uint8_t)(table->steps_left - more);
        at.line = (table->line += more) + 1;
        offset = table->end += more * size;
        count -= more + 1;
    }
}

bool lines_next(struct line_walk *walk) {
    const struct line_table *table = walk->table;
    do {
        if (walk->step < walk->run_end) {
            line_take_step(&walk->line, table->steps.data[walk->step++]);
        } else if (walk->next_run < table->runs.count) {
            walk->line = line_of_run(&table->runs.items[walk->next_run]);
            walk->step = table->runs.items[walk->next_run].first_step;
            walk->run_end = lines_run_end(table, walk->next_run++);
        } else {
            return false;
        }
    } while (!walk->line.size);
    return true;
}

struct line_record lines_from(const struct line_table *table, uint32_t offset) {
    struct line_walk walk = lines_walk(table);
    for (size_t high = table->runs.count; walk.next_run + 1 < high;) {
        const size_t middle = walk.next_run + (high - walk.next_run) / 2;
        if (table->runs.items[middle].offset <= offset)
            walk.next_run = middle;
        else
            high = middle;
    }
    while (lines_next(&walk))
        if (walk.line.offset + walk.line.size > offset)
            return walk.line;
    return (struct line_record){0};
}

struct line_record lines_at(const struct line_table *table, uint32_t offset) {
    const struct line_record line = lines_from(table, offset);
    return line.offset <= offset ? line : (struct line_record){0};
}
