/* SPDX-License-Identifier: MIT */
/* The assembler's side: checking notes, and following them. */
#include "asm/parse/evaluate.h"
#include "asm/passes.h"
#include "asm/report/listing.h"
#include "asm/scout/notes.h"

/* Padding that differs only costs time. */
static inline bool is_copy(const void *one, const void *other, size_t size) {
    return memcmp(one, other, size) == 0;
}

static inline bool outlook_holds(const struct assembler *as, const struct outlook *outlook) {
    const struct rules *rules = &outlook->rules;
    return is_copy(&rules->input, &as->input.rules, sizeof rules->input) &&
           is_copy(&rules->symbols, &as->symbols.rules, sizeof rules->symbols) &&
           is_copy(&rules->layout, &as->layout.rules, sizeof rules->layout) &&
           is_copy(&rules->values, &as->values, sizeof rules->values) &&
           is_copy(outlook->state, as->state, as->dialect->scouting->state_size);
}

/* Whether lines are now read as the scout can read them. */
static inline bool scout_applies(const struct assembler *as) {
    return as->dialect == as->scout->dialect && as->layout.cpu == as->request->machine->cpu &&
           !as->input.expands && !as->symbols.may_have_twins;
}

static void tell_outlook(struct assembler *as) {
    const struct outlook *last = as->scout->outlook;
    if (as->input.expands)
        as->scout->outlook = NULL;
    if (!scout_applies(as) || (last && outlook_holds(as, last)))
        return;
    const size_t size = as->dialect->scouting->state_size;
    struct outlook *outlook = arena_alloc(&as->passes->arena, sizeof *outlook + size);
    memcpy(&outlook->rules.input, &as->input.rules, sizeof as->input.rules);
    memcpy(&outlook->rules.symbols, &as->symbols.rules, sizeof as->symbols.rules);
    memcpy(&outlook->rules.layout, &as->layout.rules, sizeof as->layout.rules);
    memcpy(&outlook->rules.values, &as->values, sizeof as->values);
    memcpy(outlook->state, as->state, size);
    as->scout->outlook = outlook;
}

struct note_taker scout_begin(struct assembler *as) {
    /* An editor wants to hear of each name as the scanner meets it. */
    if (!as->dialect->scouting || as->symbols.mentions)
        return (struct note_taker){0};
    as->scout = memory_zeroed(sizeof *as->scout);
    as->scout->dialect = as->dialect;
    as->scout->request = as->request;
    tell_outlook(as);
    return (struct note_taker){survey_take_notes, as->scout};
}

void scout_end(struct assembler *as) {
    if (as->scout)
        survey_free(as->scout->survey);
    free(as->scout);
}

static bool means_the_same(const struct keyword *one, const struct keyword *other) {
    if (!one || !other)
        return one == other;
    const struct mnemonic *a = one->mnemonic, *b = other->mnemonic;
    return one->directive == other->directive && one->reg == other->reg &&
           (a && b ? a->encode == b->encode && a->opcode == b->opcode && a->detail == b->detail
                   : a == b);
}

static bool meet_word(struct assembler *as, unsigned number) {
    const struct word *word = &as->scout->words[number];
    const struct lexeme *lexeme = lexeme_find(&as->symbols, word->text);
    if (!lexeme || !means_the_same(lexeme->keyword, word->keyword))
        return false;
    as->scout->met[number] = (struct met_word){lexeme, lexeme->keyword};
    return true;
}

/* Whether the source has given it no meaning of its own. Without branches, as all will hold. */
static inline bool word_holds(struct assembler *as, unsigned number) {
    const struct met_word *met = &as->scout->met[number];
    if (UNLIKELY(!met->lexeme) && !meet_word(as, number))
        return false;
    const struct lexeme *lexeme = met->lexeme;
    return !(((uintptr_t)lexeme->keyword ^ (uintptr_t)met->keyword) | (uintptr_t)lexeme->macro |
             (uintptr_t)lexeme->alias | (uintptr_t)lexeme->symbol | (uintptr_t)lexeme->definition);
}

static inline bool words_hold(struct assembler *as, const struct note *note) {
    return word_holds(as, note->words[0]) &&
           (!note->words[1] || (word_holds(as, note->words[1]) && word_holds(as, note->words[2]) &&
                                word_holds(as, note->words[3])));
}

/* These return false with nothing done, and the line is then assembled as any other. */

static inline bool follow_bytes(struct assembler *as, const struct note *note, struct slice line) {
    struct layout *layout = &as->layout;
    const bool is_code = note->kind == NOTE_CODE;
    uint8_t *room = emit_room(layout, (size_t)note->size + ENCODING_SIZE_MAX);
    if (!room || (section_may_be_odd(layout) && note->kind != NOTE_BYTES) ||
        !reader_take(&as->input, line))
        return false;
    statement_begin(as);
    memcpy(room, note + 1, ENCODING_SIZE_MAX);
    if (note->size > ENCODING_SIZE_MAX)
        memcpy(room, note + 1, note->size);
    emit_advance(layout, note->size);
    layout->instruction_count += is_code;
    layout->statement_is_instruction = is_code;
    layout->warned_of_odd_code &= is_code | (note->kind == NOTE_BLANK);
    return true;
}

static inline bool follow_operands(struct assembler *as, const struct note *note,
                                   struct slice line) {
    const struct noted_operand *operands = (const void *)(note + 1);
    const struct noted_name *names = (const void *)(operands + note->operand_count);
    const size_t count = (note->size - note->operand_count * sizeof *operands) / sizeof *names;
    struct lexeme *lexemes[OPERANDS_MAX];
    for (size_t i = 0; i < count; i++) {
        lexemes[i] = lexeme_for_symbol(
            &as->symbols, (struct slice){line.start + names[i].offset, names[i].length});
        if (!lexeme_is_plain(lexemes[i]))
            return false;
    }
    if (section_may_be_odd(&as->layout) || !reader_take(&as->input, line))
        return false;
    statement_begin(as);
    as->layout.instruction_count++;
    as->encoding.operand_count = note->operand_count;
    for (size_t i = 0; i < OPERANDS_MAX; i++) {
        memcpy(&as->encoding.operands[i], operands[i].form, sizeof operands[i].form);
        as->encoding.operands[i].value = value_number(operands[i].number);
    }
    as->parser.text = (struct slice){line.start, note->operands_end};
    as->parser.room = OPERANDS_MAX;
    name_adapter *const adapt_name = as->dialect->scouting->adapt_name;
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        struct operand *operand = &as->encoding.operands[names[i].operand];
        as->parser.count = names[i].operand;
        operand->value = lexeme_value(as, lexemes[i], names[i].offset + 1U);
        if (adapt_name)
            adapt_name(as, lexemes[i], &operand->value);
        ok &= value_is_narrow(operand->value) || value_narrow(as, &operand->value, operand->column);
    }
    const struct mnemonic *mnemonic = as->scout->met[note->words[0]].keyword->mnemonic;
    if (ok && instruction_encode(as, mnemonic, note->suffix, note->column))
        instruction_emit(as);
    return true;
}

/* The note on the line that is next, or NULL. */
static inline const struct note *find_note(struct assembler *as, struct portions *portions,
                                           const char *line) {
    if (line >= portions->end) {
        if (line == slice_end(portions->text))
            return NULL;
        ahead_enter_portion(as->passes->sources.ahead, portions, line);
        const struct notes *notes = portions->notes;
        portions->next_note = notes ? notes->first : NULL;
        tell_outlook(as);
    }
    const struct note *note = portions->next_note;
    if (!note)
        return NULL;
    while (note->offset < line - portions->start)
        note = note_after(note);
    portions->next_note = note;
    return note->offset == line - portions->start ? note : NULL;
}

void scout_follow(struct assembler *as) {
    static const struct lexeme no_word = {0};
    struct frame *frame = as->input.frame;
    struct portions *portions = frame->portions;
    const struct note *note = find_note(as, portions, frame->cursor);
    if (!note || frame->rest.start || as->input.skipping || !scout_applies(as))
        return;
    struct scout *scout = as->scout;
    const struct outlook *outlook = ((const struct notes *)portions->notes)->outlook;
    const struct scouting *scouting = as->dialect->scouting;
    if (!outlook_holds(as, outlook) || (scouting->applies && !scouting->applies(as)))
        return;
    if (scout->met_under != outlook) {
        memset(scout->met, 0, sizeof scout->met);
        scout->met[0].lexeme = &no_word;
        scout->met_under = outlook;
    }
    for (; note->offset == frame->cursor - portions->start; note = note_after(note)) {
        const struct slice line = {frame->cursor, note->length};
        if (note->kind == NOTE_TABLE || !words_hold(as, note) ||
            !(note->kind == NOTE_OPERANDS ? follow_operands(as, note, line)
                                          : follow_bytes(as, note, line)))
            break;
        statement_record(as);
        if (as->listing)
            listing_note_statement(as, &(struct statement){.line = line});
    }
    portions->next_note = note;
}

const struct table_rows *scout_table(const struct assembler *as,
                                     const struct directive *directive) {
    const struct frame *frame = as->input.frame;
    const struct note *note = frame->portions ? frame->portions->next_note : NULL;
    if (!note || note->kind != NOTE_TABLE ||
        frame->portions->start + note->offset + note->length + 1 != frame->cursor)
        return NULL;
    const struct table_rows *rows = (const void *)(note + 1);
    return rows->directive == directive ? rows : NULL;
}
