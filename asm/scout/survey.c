/* SPDX-License-Identifier: MIT */
/* The scout's side: trying lines, and taking notes on them. */
#include "asm/directives/directives.h"
#include "asm/passes.h"
#include "asm/scout/notes.h"

enum { NAMES_MAX = 2 * NOTE_WORDS };

struct word_lexeme {
    struct lexeme lexeme;
    uint8_t number; /* 0 until a note needs one */
};

/* It stands for a name, as a symbol that is not defined. */
struct stand_in {
    struct lexeme lexeme;
    struct symbol symbol;
};

struct survey {
    struct assembler as; /* first, as the encoder's host is either */
    struct scout *scout;
    struct diagnostics diagnostics;
    struct names spellings;
    unsigned word_count;
    struct frame frame;
    struct bytes notes;

    /* Of the current line. */
    bool is_split, needs_assembler;
    unsigned words_met, names_met;
    struct word_lexeme *words[NOTE_WORDS];
    struct stand_in names[NAMES_MAX];
};

/* Among operands, only a register's name is more than a symbol's. */
static struct lexeme *look_up(void *context, struct slice text) {
    struct survey *survey = context;
    const bool is_local = text.length && *text.start == survey->as.symbols.rules.local_prefix;
    struct word_lexeme *word = names_peek(&survey->spellings, text.start, text.length);
    word = word ? word : names_find(&survey->spellings, text.start, text.length);
    if (word && !is_local && (!survey->is_split || lexeme_is_register(&word->lexeme)))
        return &(survey->words[survey->words_met++ % NOTE_WORDS] = word)->lexeme;
    struct stand_in *name = &survey->names[survey->names_met++ % NAMES_MAX];
    name->lexeme = (struct lexeme){
        .name = {.text = text.start, .length = (uint32_t)text.length},
        .keyword =
            is_local ? NULL : names_find(&survey->as.symbols.keywords, text.start, text.length),
        .symbol = &name->symbol};
    return &name->lexeme;
}

/* A line that has a new spelling gets no note, but the next with it can. */
static void learn_word(struct survey *survey, const struct lexeme *name) {
    if (survey->spellings.count >= WORDS_MAX)
        return;
    struct lexeme *word = names_intern(&survey->spellings, name->name.text, name->name.length);
    word->keyword = name->keyword;
}

static bool require_number(void *host, const struct operand *operand, int32_t *number) {
    (void)host;
    *number = (int32_t)operand->value.offset;
    return true;
}

static bool fits(void *host, const struct patch *patch, uint8_t saving) {
    (void)saving;
    ((struct survey *)host)->needs_assembler |= patch->field->pc_relative;
    return field_fits(patch->field, patch->value.offset);
}

static bool may_change(void *host, uint8_t size, uint64_t flags, uint64_t results) {
    (void)size, (void)flags, (void)results;
    ((struct survey *)host)->needs_assembler = true;
    return false;
}

static struct survey *survey_new(struct scout *scout) {
    struct survey *survey = memory_zeroed(sizeof *survey);
    struct assembler *as = &survey->as;
    survey->scout = scout;
    as->request = scout->request;
    as->object = object_new("", as->request->machine);
    as->arena = &as->object->arena;
    as->report = (struct reporter){&survey->diagnostics, as->arena, &survey->frame.line,
                                   .evaluation.arena = as->arena};
    as->input = (struct input){.report = &as->report, .frame = &survey->frame};
    as->layout = (struct layout){.report = &as->report, .object = as->object};
    as->state = arena_alloc(as->arena, scout->dialect->state_size);
    as->encoding = (struct encoding){.diagnostics = &survey->diagnostics,
                                     .host = survey,
                                     .require = require_number,
                                     .fits = fits,
                                     .may_change = may_change};
    symbols_open(&as->symbols, &as->report, as->object, NULL);
    parser_open(&as->parser, as);
    assembler_use_dialect(as, scout->dialect, as->request->machine->cpu);
    as->layout.section = object_add_section(as->object, "");
    as->symbols.look_up = look_up;
    as->symbols.look_up_context = survey;
    survey->spellings =
        (struct names){.arena = as->arena, .record_size = sizeof(struct word_lexeme)};
    names_intern(&survey->spellings, "", 0);
    for (struct stand_in *name = survey->names; name < survey->names + NAMES_MAX; name++)
        name->symbol =
            (struct symbol){.name = "", .leaf = {.op = OP_SYMBOL, .symbol = &name->symbol}};
    return survey;
}

void survey_free(struct survey *survey) {
    if (!survey)
        return;
    parser_close(&survey->as.parser);
    symbols_close(&survey->as.symbols);
    layout_close(&survey->as.layout);
    names_free(&survey->spellings);
    object_free(survey->as.object);
    diag_free(&survey->diagnostics);
    bytes_free(&survey->notes);
    free(survey);
}

/* Even a warning that is turned off counts, as the source may turn it on. */
static bool has_spoken(const struct survey *survey) {
    return survey->diagnostics.errors | survey->diagnostics.warnings |
           survey->diagnostics.last_was_hidden;
}

static bool is_plainly_parsed(const struct survey *survey) {
    return !has_spoken(survey) && survey->words_met <= NOTE_WORDS &&
           survey->names_met <= OPERANDS_MAX;
}

static bool note_operands(struct survey *survey, struct note *note) {
    const struct encoding *encoding = &survey->as.encoding;
    struct noted_operand *operands = (void *)(note + 1);
    struct noted_name *names = (void *)(operands + encoding->operand_count);
    unsigned count = 0;
    for (uint8_t i = 0; i < encoding->operand_count; i++) {
        const struct operand *operand = &encoding->operands[i];
        memcpy(operands[i].form, operand, sizeof operands[i].form);
        operands[i].number = (int32_t)operand->value.offset;
        if (!operand->value.base)
            continue;
        const struct stand_in *stand_in = &survey->names[count];
        const struct slice name = lexeme_text(&stand_in->lexeme);
        const unsigned column = column_of(&survey->as, name.start);
        if (operand->value.base != &stand_in->symbol.leaf || operand->value.offset || !column ||
            name.length > UINT8_MAX)
            return false;
        names[count++] = (struct noted_name){i, (uint8_t)name.length, (uint16_t)(column - 1)};
    }
    note->kind = NOTE_OPERANDS;
    note->operand_count = encoding->operand_count & 15U;
    note->size = (uint8_t)((const uint8_t *)(names + count) - (const uint8_t *)operands);
    return count == survey->names_met;
}

static bool note_instruction(struct survey *survey, const struct statement *statement,
                             struct note *note) {
    struct assembler *as = &survey->as;
    struct encoding *encoding = &as->encoding;
    struct node *list = NULL;
    if ((statement->size == SIZE_NONE) & (statement->suffix.length > 0) ||
        !parse_text(&as->parser, statement->operands, OPERANDS_MAX, &list) || list ||
        !is_plainly_parsed(survey))
        return false;
    encoding->operand_count = (uint8_t)as->parser.count;
    if (survey->names_met)
        return note_operands(survey, note);
    survey->needs_assembler = false;
    if (!instruction_encode(as, statement->lexeme->keyword->mnemonic, statement->size, 0) ||
        survey->needs_assembler)
        return false;
    for (const struct patch *patch = encoding->patches;
         patch < encoding->patches + encoding->patch_count; patch++)
        if (patch->field->pc_relative ||
            !field_store(patch->field, encoding->bytes + patch->offset, patch->value.offset,
                         &survey->diagnostics, NOWHERE))
            return false;
    note->kind = NOTE_CODE;
    note->size = encoding->length;
    memcpy(note + 1, encoding->bytes, ENCODING_SIZE_MAX);
    return !has_spoken(survey);
}

static bool note_data(struct survey *survey, const struct statement *statement, struct note *note) {
    struct assembler *as = &survey->as;
    struct section *section = as->layout.section;
    const unsigned unit = data_unit(statement);
    const bool may_be_plain = unit && statement->operands.length &&
                              !byte_is(as->dialect->lexis, *statement->operands.start,
                                       BYTE_STARTS_NAME | BYTE_IS_QUOTE | BYTE_OPENS);
    const struct node *list = may_be_plain ? parse_items(as, statement, "value") : NULL;
    if (!list || survey->names_met || !is_plainly_parsed(survey))
        return false;
    section->contents.size = as->layout.output_size = section->size = 0;
    emit_list(as, list, unit);
    if (has_spoken(survey) || section->size > UINT8_MAX || !section->size)
        return false;
    note->kind = unit == 1 ? NOTE_BYTES : NOTE_WORDS_OF_DATA;
    note->size = (uint8_t)section->size;
    memcpy(note + 1, section->contents.data, section->size);
    return true;
}

static bool note_table(struct survey *survey, const struct statement *statement,
                       struct note *note) {
    struct assembler *as = &survey->as;
    struct section *section = as->layout.section;
    const char *start = survey->frame.cursor;
    section->contents.size = as->layout.output_size = section->size = survey->frame.last_line = 0;
    as->dialect->scouting->table(as, statement);
    const uint32_t count = survey->frame.last_line;
    if (!count || section->size > TABLE_SIZE_MAX)
        return false;
    struct table_rows *rows = (void *)(note + 1);
    *rows = (struct table_rows){statement->directive, count, section->size / count,
                                (uint32_t)(survey->frame.cursor - start)};
    memcpy(rows->bytes, section->contents.data, section->size);
    note->kind = NOTE_TABLE;
    note->size = (uint16_t)(sizeof *rows + section->size);
    return true;
}

static bool note_words(struct survey *survey, const struct statement *statement,
                       struct note *note) {
    for (unsigned i = 0; i < survey->words_met; i++) {
        struct word_lexeme *word = survey->words[i];
        if (!word->number && survey->word_count < WORDS_MAX - 1) {
            word->number = (uint8_t)++survey->word_count;
            survey->scout->words[word->number] =
                (struct word){lexeme_text(&word->lexeme), word->lexeme.keyword};
        }
        if (!word->number || survey->scout->words[word->number].keyword != word->lexeme.keyword)
            return false;
        note->words[i] = word->number;
    }
    return note->kind != NOTE_OPERANDS || statement->lexeme == &survey->words[0]->lexeme;
}

static bool note_line(struct survey *survey, struct slice line, struct note *note) {
    struct assembler *as = &survey->as;
    survey->is_split = false;
    survey->words_met = survey->names_met = 0;
    as->input.line_count++;
    parser_reset(&as->parser);
    struct statement statement = blank_statement;
    statement.line = line;
    as->dialect->split(as, &statement);
    survey->is_split = true;
    const struct keyword *keyword = statement.lexeme ? statement.lexeme->keyword : NULL;
    if (statement.label.length || statement.rest || !keyword)
        return !statement.label.length && !statement.rest && !statement.operation.length &&
               !statement.lexeme && !survey->words_met && !survey->names_met && !has_spoken(survey);
    statement.directive = keyword->directive;
    if (keyword->directive && as->dialect->scouting->table)
        return note_table(survey, &statement, note);
    if (keyword->directive ? keyword->directive->run != as->dialect->scouting->data
                           : !keyword->mnemonic)
        return false;
    const unsigned new_words = survey->names_met;
    note->column = column_of(as, statement.operation.start);
    note->operands_end = (uint16_t)(slice_end(statement.operands) - line.start);
    note->suffix = statement.size & 15;
    if (!new_words && (keyword->directive ? note_data(survey, &statement, note)
                                          : note_instruction(survey, &statement, note)))
        return note_words(survey, &statement, note);
    for (unsigned i = 0; i < survey->names_met && i < NAMES_MAX; i++)
        if (new_words || lexeme_is_register(&survey->names[i].lexeme))
            learn_word(survey, &survey->names[i].lexeme);
    return false;
}

static void note_lines(struct survey *survey, const char *start, struct slice lines) {
    const struct lexis *lexis = survey->as.dialect->lexis;
    const char mark = survey->as.input.rules.substitution_mark, *end = slice_end(lines);
    const bool has_mark = mark && memchr(lines.start, mark, lines.length);
    struct bytes *notes = &survey->notes;
    survey->frame.end = end;
    for (const char *at = lines.start; at < end; at = survey->frame.cursor) {
        const struct slice line = slice_between(at, memchr(at, '\n', (size_t)(end - at)));
        survey->frame.line.text = line;
        survey->frame.cursor = slice_end(line) + 1;
        /* A name at the very start is most likely a label. */
        if (byte_is(lexis, *at, BYTE_STARTS_NAME) || line.length >= UINT16_MAX ||
            (has_mark && memchr(at, mark, line.length)))
            continue;
        if (notes->capacity - notes->size <= NOTE_SIZE_MAX)
            bytes_reserve(notes, NOTE_SIZE_MAX);
        struct note *note = (void *)(notes->data + notes->size);
        *note = (struct note){.offset = (uint16_t)(at - start), .length = (uint16_t)line.length};
        if (note_line(survey, line, note))
            notes->size = (size_t)((const uint8_t *)note_after(note) - notes->data);
        if (has_spoken(survey)) {
            diag_free(&survey->diagnostics);
            survey->diagnostics = (struct diagnostics){0};
        }
    }
}

void *survey_take_notes(void *context, const char *start, struct slice lines) {
    struct scout *scout = context;
    const struct outlook *outlook = scout->outlook;
    if (!outlook)
        return NULL;
    struct survey *survey = scout->survey = scout->survey ? scout->survey : survey_new(scout);
    struct bytes *notes = &survey->notes;
    assembler_set_rules(&survey->as, &outlook->rules);
    memcpy(survey->as.state, outlook->state, scout->dialect->scouting->state_size);
    notes->size = 0;
    bytes_append(notes, &(struct notes){outlook}, offsetof(struct notes, first));
    note_lines(survey, start, lines);
    bytes_append(notes, &(struct note){.offset = UINT16_MAX}, sizeof(struct note));
    /* What follows a note is copied as if it were of the greatest size. */
    bytes_fill(notes, 0, sizeof(struct noted_operand[OPERANDS_MAX]));
    return memcpy(memory_resize(NULL, notes->size), notes->data, notes->size);
}
