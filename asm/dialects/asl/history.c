/* SPDX-License-Identifier: MIT */
/* What one pass leaves to the next: the values of names, and the messages of a source that speaks
 * only in a certain pass. */
#include <inttypes.h>

#include "asm/dialects/asl/asl.h"

struct message {
    struct message *next;
    enum message_kind kind;
    unsigned pass;
    struct location at;
    struct slice text;
};

struct messages {
    struct message *first, **last;
    struct message **of_this_pass;
    size_t size;
};

struct early_macro {
    struct early_macro *next;
    struct lexeme *lexeme;
    struct macro macro;
};

/* A local name, and the other name that AS's first pass gives it. */
struct twins {
    struct twins *next;
    struct lexeme *own, *twin;
    int64_t first_value;
};

/* At `passes->dialect_state`. */
struct past {
    struct messages messages;
    struct early_macro *macros;
    struct twins *twins;
};

static struct past *past_of(const struct assembler *as) {
    return as->passes->dialect_state;
}

void asl_begin_history(struct assembler *as) {
    struct passes *passes = as->passes;
    if (!passes->dialect_state) {
        struct past *past = passes->dialect_state = ARENA_NEW(&passes->arena, struct past);
        past->messages.last = &past->messages.first;
        passes->formulas =
            (struct names){&passes->arena, .record_size = sizeof(struct asl_formula)};
    }
    past_of(as)->messages.of_this_pass = past_of(as)->messages.last;
    for (const struct early_macro *early = past_of(as)->macros; early; early = early->next)
        early->lexeme->macro = &early->macro;
}

void asl_remember_twin(struct assembler *as, struct lexeme *lexeme, struct lexeme *twin) {
    struct twins *twins = ARENA_NEW(&as->passes->arena, struct twins);
    *twins = (struct twins){past_of(as)->twins, lexeme, twin, 0};
    past_of(as)->twins = twins;
}

/* False if the symbol has no value at the end of this pass. */
static bool final_value(struct assembler *as, const struct symbol *symbol, struct value *value) {
    *value = symbol->defined ? report_resolved(&as->report, symbol->value) : symbol_value(symbol);
    return value_is_constant(*value);
}

/* A twin that is used, and that nothing else defines, stands for its label. */
static void define_twins(struct assembler *as) {
    for (struct twins *twins = past_of(as)->twins; twins; twins = twins->next) {
        struct symbol *twin = twins->twin->symbol;
        struct value value;
        if (!twins->own->symbol || !final_value(as, twins->own->symbol, &value))
            continue;
        twins->first_value = asl_pass(as) == 1 ? value.offset : twins->first_value;
        if (!twin || twin->defined)
            continue;
        twin->value = value;
        twin->defined = true;
        if (value.offset != twins->first_value)
            diag_warning(as->report.diagnostics, WARNING_AS_FAULT, twin->at,
                         "'%s' is taken as '%s', which is $%" PRIX64
                         "; AS itself keeps the $%" PRIX64 " of its first pass",
                         twin->name, twins->own->name.text, (uint64_t)value.offset,
                         (uint64_t)twins->first_value);
    }
}

/* AS forgets no name. A label that is gone has no address any more, but an equate may be meant to
 * last, and surely is if only a certain pass defines it. */
static void keep_old_equate(struct assembler *as, struct symbol *symbol,
                            const struct asl_memory *memory) {
    symbol->value = memory->value;
    symbol->defined = true;
    if (!memory->is_of_one_pass)
        diag_warning(as->report.diagnostics, WARNING_EARLIER_PASS, symbol->at,
                     "the last pass does not define '%s', so it keeps the value that an earlier "
                     "one gave it",
                     symbol->name);
}

/* A symbol whose uses have had another value than it has got, or NULL. */
static const struct symbol *first_unsettled(struct assembler *as) {
    const struct asl_state *state = asl_state(as);
    for (size_t i = 0; i < state->assumed.count; i++) {
        const struct lexeme *lexeme = state->assumed.items[i];
        const struct asl_memory *memory = asl_recall(as, lexeme);
        if (memory && memory->is_equate && !lexeme->symbol->defined)
            keep_old_equate(as, lexeme->symbol, memory);
        struct value value;
        const bool has_value = final_value(as, lexeme->symbol, &value);
        if (memory ? !has_value || !value_is_same(value, memory->value)
                   : has_value || asl_pass(as) == 1)
            return lexeme->symbol;
    }
    return state->newly_hidden;
}

static void remember_values(struct assembler *as) {
    struct passes *passes = as->passes;
    for (size_t i = 0; i < as->symbols.lexemes.slot_count; i++) {
        const struct lexeme *lexeme = (const struct lexeme *)as->symbols.lexemes.slots[i];
        struct value value;
        if (!lexeme || !lexeme->symbol || !final_value(as, lexeme->symbol, &value))
            continue;
        struct asl_memory *memory = asl_memory(lexeme);
        memory->pass = asl_pass(as);
        if (value.base && !value_is_same(value, memory->value)) {
            struct expression *copy = ARENA_NEW(&passes->arena, struct expression);
            *copy = *value.base;
            if (value_is_string(value))
                copy->text = arena_copy(&passes->arena, copy->text, copy->length);
            as->passes->work += value_is_string(value) ? copy->length : 0;
            memory->value = (struct value){copy, 0};
        } else if (!value.base) {
            memory->value = value;
        }
    }
}

static bool is_same_line(struct location one, struct location other) {
    return one.line == other.line && strcmp(one.passage->path, other.passage->path) == 0;
}

/* Whether the line of an earlier message speaks again in a later pass. So that this takes no time
 * to speak of, only the first few messages of each are looked at. */
static bool is_said_again(const struct message *message, const struct message *later) {
    enum { LOOKED_AT_MAX = 200 };
    for (unsigned i = 0; later && i < LOOKED_AT_MAX; later = later->next, i++)
        if (later->pass > message->pass && is_same_line(later->at, message->at))
            return true;
    return false;
}

static void say_earlier_messages(struct assembler *as, const struct messages *messages) {
    struct source_line *line = as->report.line;
    struct bytes printed = as->passes->printed;
    as->passes->printed = (struct bytes){0};
    for (const struct message *message = messages->first; message != *messages->of_this_pass;
         message = message->next) {
        if (is_said_again(message, *messages->of_this_pass) || is_said_again(message, message))
            continue;
        struct source_line earlier = source_line_at(message->at, (struct slice){0});
        as->report.line = &earlier;
        source_message(as, message->kind, message->at.column, message->text);
    }
    as->report.line = line;
    bytes_append(&as->passes->printed, printed.data, printed.size);
    bytes_free(&printed);
}

void asl_finish_history(struct assembler *as) {
    struct messages *messages = &past_of(as)->messages;
    define_twins(as);
    as->passes->unsettled = as->report.failed_fatally ? NULL : first_unsettled(as);
    if (as->passes->unsettled)
        remember_values(as);
    else
        say_earlier_messages(as, messages);
    /* Unless the source has asked which pass this is, the next one says again what still holds. */
    if (!asl_state(as)->pass_readings) {
        messages->last = messages->of_this_pass;
        *messages->last = NULL;
    }
}

/* The innermost few of the calls and includes that lead to a place go with it. */
static struct location lasting_place(struct arena *arena, struct location at, unsigned depth) {
    if (!at.passage || !depth)
        return NOWHERE;
    struct passage *passage = ARENA_NEW(arena, struct passage);
    *passage = *at.passage;
    passage->expanded = NULL;
    passage->macro = passage->macro ? arena_printf(arena, "%s", passage->macro) : NULL;
    passage->caller = lasting_place(arena, passage->caller, depth - 1);
    at.passage = passage;
    return at;
}

static const struct slice *lasting_texts(struct arena *arena, const struct slice *texts,
                                         size_t count) {
    struct slice *copies = arena_alloc(arena, count * sizeof *copies);
    for (size_t i = 0; i < count; i++)
        copies[i] = slice_keep(arena, texts[i]);
    return copies;
}

void asl_remember_macro(struct assembler *as, struct lexeme *lexeme) {
    struct arena *arena = &as->passes->arena;
    if (asl_memory(lexeme)->has_macro)
        return;
    asl_memory(lexeme)->has_macro = true;
    struct early_macro *early = ARENA_NEW(arena, struct early_macro);
    *early = (struct early_macro){past_of(as)->macros, lexeme, *lexeme->macro};
    past_of(as)->macros = early;
    struct macro *macro = &early->macro;
    struct asl_macro *detail = ARENA_NEW(arena, struct asl_macro);
    *detail = *(const struct asl_macro *)macro->detail;
    detail->defaults = lasting_texts(arena, detail->defaults, macro->parameter_count);
    detail->is_remembered = true;
    detail->line_count = 0;
    macro->parameters = lasting_texts(arena, macro->parameters, macro->parameter_count);
    macro->body =
        (struct body){slice_keep(arena, macro->body.text),
                      lasting_place(arena, (struct location){macro->body.passage, 0, 0}, 1).passage,
                      .first_line = macro->body.first_line};
    macro->detail = detail;
}

static void say(struct assembler *as, enum message_kind kind, unsigned column, struct slice text) {
    enum { CALLERS_MAX = 8, KEPT_SIZE_MAX = 16 << 20 };
    struct messages *messages = &past_of(as)->messages;
    struct arena *arena = &as->passes->arena;
    source_message(as, kind, column, text);
    messages->size += text.length + CALLERS_MAX * sizeof(struct passage);
    if (messages->size > KEPT_SIZE_MAX && kind != MESSAGE_ERROR)
        return;
    if (messages->size > 2 * KEPT_SIZE_MAX) {
        fatal_at(as, column, "this source reports too many errors");
        return;
    }
    struct message *message = ARENA_NEW(arena, struct message);
    *message =
        (struct message){NULL, kind, asl_pass(as), lasting_place(arena, line_of(as), CALLERS_MAX),
                         slice_keep(arena, text)};
    *messages->last = message;
    messages->last = &message->next;
}

enum { MESSAGE_FATAL = MESSAGE_ERROR + 1 };

static DIRECTIVE(say) {
    struct node *operand = NULL;
    struct value value;
    if (!parse_operands(as, statement, 1, 1, &operand) || !asl_constant(as, operand, &value))
        return;
    const unsigned column = operation_column(as, statement);
    if (!value_is_string(value))
        error_in(as, statement, "takes a string; \\{ } puts a value into one");
    else if (statement->directive->detail == MESSAGE_FATAL)
        fatal_at(as, column, "%.*s", SLICE_ARGS(asl_text_of(value)));
    else
        say(as, (enum message_kind)statement->directive->detail, column, asl_text_of(value));
}

static DIRECTIVE(listing) {
    static const char *const names[] = {[LIST_ALL] = "on",
                                        [LIST_NONE] = "off",
                                        [LIST_UNSKIPPED] = "noskipped",
                                        [LIST_UNCONDITIONAL] = "purecode"};
    size_t rule = 0;
    while (rule < COUNT_OF(names) && !slice_is(statement_text(as, statement), names[rule]))
        rule++;
    if (rule == COUNT_OF(names))
        error_in(as, statement, "takes 'on', 'off', 'noskipped' or 'purecode'");
    else
        as->listed = (enum listed_lines_rule)rule;
}

static DIRECTIVE(refuse) {
    error_in(as, statement,
             statement->directive->detail
                 ? "is not supported: a build does not ask; define the name with -D"
                 : "is not supported: the errors of Trias have no numbers");
}

const struct directive asl_message_directives[] = {
    {"message", directive_say, MESSAGE_PRINT, 0, 0, 0},
    {"warning", directive_say, MESSAGE_WARNING, 0, 0, 0},
    {"error", directive_say, MESSAGE_ERROR, 0, 0, 0},
    {"fatal", directive_say, MESSAGE_FATAL, 0, 0, 0},
    {"read", directive_refuse, true, 0, 0, 0},
    {"expect", directive_refuse, false, 0, 0, 0},
    {"endexpect", directive_ignore, 0, 0, 0, 0},
    {"listing", directive_listing, 0, 0, 0, 0},
    {"page", directive_ignore_paging, 0, 0, 0, 0},
    {"pagesize", directive_ignore_paging, 0, 0, 0, 0},
    {"newpage", directive_ignore_paging, 0, 0, 0, 0},
    {"title", directive_ignore_paging, true, 0, 0, 0},
    {"prtinit", directive_ignore_paging, 0, 0, 0, 0},
    {"prtexit", directive_ignore_paging, 0, 0, 0, 0},
    {"macexp", directive_ignore_paging, 0, 0, 0, 0},
    {"macexp_dft", directive_ignore_paging, 0, 0, 0, 0},
    {"macexp_ovr", directive_ignore_paging, 0, 0, 0, 0},
    {0},
};
