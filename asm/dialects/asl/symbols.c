/* SPDX-License-Identifier: MIT */
/* Directives that give names their values, and the names that AS predefines. */
#include <inttypes.h>
#include <math.h>
#include <time.h>

#include "asm/dialects/asl/asl.h"
#include "asm/report/listing.h"

static void define_register(struct assembler *as, struct slice name, const struct node *node) {
    struct lexeme *lexeme = asl_lexeme_to_define(as, name, ASL_CONSTANT);
    if (!lexeme)
        return;
    struct node *alias = ARENA_NEW(as->arena, struct node);
    *alias = (struct node){.kind = NODE_REGISTER, .reg = node->reg};
    lexeme->alias = alias;
    lexeme_mention(&as->symbols, lexeme, MENTION_DEFINES, column_of(as, name.start));
}

/* A segment after a value changes no byte. Returns the end of the value. */
static const char *check_segment(struct assembler *as, struct slice operands) {
    static const char *const segments[] = {"code",    "data",    "idata",   "xdata",
                                           "ydata",   "bitdata", "io",      "reg",
                                           "romdata", "eedata",  "nothing", "momsegment"};
    const char *end = text_find_outer(&asl_lexis, operands, ",;");
    if (!operands.length || *end != ',')
        return end;
    const struct slice name =
        text_before_comment(&asl_lexis, slice_between(end + 1, slice_end(operands)));
    for (size_t i = 0; i < COUNT_OF(segments); i++)
        if (slice_is(name, segments[i]))
            return end;
    error_at(as, column_of(as, name.start), "only a segment, such as code, can follow the value");
    return end;
}

/* The name is the label, or else the first operand. A further operand names a segment. */
DIRECTIVE(asl_equate) {
    struct statement rest = *statement;
    struct slice name = statement->label;
    if (!name.length) {
        const char *comma = text_find(&asl_lexis, statement->operands, ",;");
        if (!statement->operands.length || *comma != ',') {
            error_in(as, statement, "needs a name before it");
            return;
        }
        name = slice_trim(slice_between(statement->operands.start, comma));
        rest.operands = slice_between(comma + 1, slice_end(statement->operands));
    }
    if (rest.operands.length && memchr(rest.operands.start, ',', rest.operands.length))
        rest.operands = slice_between(rest.operands.start, check_segment(as, rest.operands));
    struct value value = {0};
    const struct node *operand = asl_parse_operand(as, &rest);
    if (operand && operand->kind == NODE_REGISTER && !lexeme_is_defined(operand->lexeme)) {
        define_register(as, name, operand);
        return;
    }
    if (name.length == 1 && (*name.start == '*' || *name.start == '$')) {
        if (operand && asl_integer(as, operand, &value.offset))
            asl_org(as, value.offset, operand->column);
        return;
    }
    /* After an error the name is still defined, so that its uses add none. */
    if (!operand || !evaluate_any(as, operand, &value))
        value = value_number(0);
    asl_define(as, name, value, (enum asl_definition)statement->directive->detail);
    if (as->listing)
        listing_note_value(as, value);
}

static DIRECTIVE(enum) {
    struct asl_state *state = asl_state(as);
    const struct slices *items = asl_items(as, statement);
    if (!statement->directive->detail)
        state->next_enum = 0;
    for (size_t i = 0; i < items->count; i++) {
        const struct slice item = items->items[i];
        const char *equals = text_find(&asl_lexis, item, "=");
        const struct node *node = equals < slice_end(item)
                                      ? parse_value(as, slice_between(equals + 1, slice_end(item)))
                                      : NULL;
        if (node)
            asl_integer(as, node, &state->next_enum);
        asl_define(as, slice_trim(slice_between(item.start, equals)),
                   value_number(state->next_enum), ASL_CONSTANT);
        state->next_enum = number_sum(state->next_enum, state->enum_step, 64);
    }
}

static DIRECTIVE(enum_step) {
    const struct slices *items = asl_items(as, statement);
    const struct node *node = parse_value(as, items->count ? items->items[0] : statement->operands);
    if (node)
        asl_integer(as, node, &asl_state(as)->enum_step);
    check_segment(as, statement->operands);
}

static struct lexeme *defined_lexeme(struct assembler *as, struct slice name) {
    struct lexeme *lexeme = asl_find(as, name);
    if (lexeme && !lexeme_is_defined(lexeme))
        error_at(as, column_of(as, name.start), "'%.*s' is not defined above this line",
                 SLICE_ARGS(name));
    return lexeme_is_defined(lexeme) ? lexeme : NULL;
}

/* pushv and popv: STACK,NAME,... */
static DIRECTIVE(stack) {
    const struct slices *items = asl_items(as, statement);
    if (items->count < 2) {
        error_in(as, statement, "takes the name of a stack, which may be empty, and symbols");
        return;
    }
    struct asl_stacked **top =
        &asl_meaning(as, lexeme_intern(&as->symbols, items->items[0]))->stack;
    for (size_t i = 1; i < items->count; i++) {
        struct lexeme *lexeme = defined_lexeme(as, items->items[i]);
        if (lexeme && statement->directive->detail) {
            struct asl_stacked *entry = ARENA_NEW(as->arena, struct asl_stacked);
            *entry = (struct asl_stacked){lexeme->symbol->value, *top};
            *top = entry;
        } else if (lexeme && *top) {
            lexeme->symbol->value = (*top)->value;
            *top = (*top)->below;
        } else if (lexeme) {
            error_at(as, column_of(as, items->items[i].start), "the stack is empty");
        }
    }
}

/* The command that writes the share file finds the symbols among the object's attributes. */
static DIRECTIVE(shared) {
    const struct slices *items = asl_items(as, statement);
    for (size_t i = 0; i < items->count; i++) {
        const struct slice name = items->items[i];
        const unsigned column = column_of(as, name.start);
        struct lexeme *lexeme = asl_find(as, name);
        struct value value = lexeme ? asl_value_of(as, lexeme, column) : value_number(0);
        if (!lexeme || !asl_require(as, &value, column) || !as->request->settings ||
            !settings_text(as->request->settings, "share"))
            continue;
        const char *language = settings_text(as->request->settings, "share");
        const char quote = *language == 'p' ? '\'' : '"';
        const char *text =
            value_is_string(value)
                ? arena_printf(as->arena, "%c%s%c", quote, value.base->text, quote)
            : value.base ? arena_printf(as->arena, "%.17g", value.base->real)
            : *language == 'a' && !asl_is_68000(as)
                ? arena_printf(as->arena, "0%" PRIX64 "H", (uint64_t)value.offset)
                : arena_printf(as->arena, "%s%" PRIX64, *language == 'c' ? "0x" : "$",
                               (uint64_t)value.offset);
        const char *line =
            *language == 'c'   ? arena_printf(as->arena, "#define %.*s %s", SLICE_ARGS(name), text)
            : *language == 'p' ? arena_printf(as->arena, "%.*s = %s;", SLICE_ARGS(name), text)
                               : arena_printf(as->arena, "%.*s %s %s", SLICE_ARGS(name),
                                              lexeme->is_variable ? "set" : "equ", text);
        ARRAY_PUSH(&as->object->attributes,
                   (struct attribute){"shared", line, .at = place_of(as, column)});
    }
}

/* Its operand is decimal, whatever the radix is. */
static DIRECTIVE(radix) {
    struct asl_state *state = asl_state(as);
    const unsigned radix = state->radix;
    int64_t number = 0;
    state->radix = 10;
    const bool ok = asl_operand(as, statement, "radix", 2, 36, &number);
    state->radix = radix;
    if (ok)
        *(statement->directive->detail ? &state->output_radix : &state->radix) = (unsigned)number;
}

/* Every notation that can mean only one thing is always taken, which leaves the leading zero. */
static DIRECTIVE(notations) {
    const struct slices *items = asl_items(as, statement);
    for (size_t i = 0; i < items->count; i++) {
        const struct slice item = items->items[i];
        if (!item.length || (*item.start != '+' && *item.start != '-')) {
            error_at(as, column_of(as, item.start), "expected + or - and a notation, as in +0hex");
            return;
        }
        const struct slice name = slice_inner(item, 1, 0);
        const unsigned radix = slice_is(name, "0hex") ? 16 : slice_is(name, "0oct") ? 8 : 0;
        if (radix && (*item.start == '+' || asl_state(as)->zero_radix == radix))
            asl_state(as)->zero_radix = *item.start == '+' ? radix : 0;
    }
}

static DIRECTIVE(relaxed) {
    asl_state(as)->is_relaxed = asl_is_on(as, statement);
}

const struct directive asl_symbol_directives[] = {
    {"equ", directive_asl_equate, ASL_CONSTANT, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"=", directive_asl_equate, ASL_CONSTANT, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"label", directive_asl_equate, ASL_CONSTANT, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"reg", directive_asl_equate, ASL_CONSTANT, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"set", directive_asl_equate, ASL_VARIABLE, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"eval", directive_asl_equate, ASL_VARIABLE, DIRECTIVE_TAKES_LABEL, 0, 0},
    {":=", directive_asl_equate, ASL_VARIABLE, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"function", directive_asl_function, 0, DIRECTIVE_TAKES_LABEL, 0, 0},
    {"enum", directive_enum, false, 0, 0, 0},
    {"nextenum", directive_enum, true, 0, 0, 0},
    {"enumconf", directive_enum_step, 0, 0, 0, 0},
    {"pushv", directive_stack, true, 0, 0, 0},
    {"popv", directive_stack, false, 0, 0, 0},
    {"shared", directive_shared, 0, 0, 0, 0},
    {"radix", directive_radix, false, 0, 0, 0},
    {"outradix", directive_radix, true, 0, 0, 0},
    {"intsyntax", directive_notations, 0, 0, 0, 0},
    {"relaxed", directive_relaxed, 0, 0, 0, 0},
    {0},
};

enum number_name { PASS, LINE, CPU, PI, CASE, PADS, RELAXED, SUPERVISOR, LISTED };
enum string_name { CPU_NAME, FILE_NAME, SECTION, SEGMENT, DATE, TIME, HOST };

static FUNCTION(constant) {
    (void)as;
    *value = value_number(call->function->detail);
    return true;
}

/* In a macro, the file and the line are those of the outermost call. */
static const struct frame *file_frame(const struct assembler *as) {
    const struct frame *frame = as->input.frame;
    while (frame && frame->kind != FRAME_FILE)
        frame = frame->parent;
    return frame;
}

/* A loop outside all macros has the lines of its file. */
static uint32_t line_number(const struct assembler *as) {
    const struct frame *shown = as->input.frame;
    for (const struct frame *frame = shown; frame && frame->kind != FRAME_FILE;
         frame = frame->parent)
        shown = frame->kind == FRAME_MACRO ? frame->parent : shown;
    return shown ? shown->last_line : 0;
}

static int64_t named_number(struct assembler *as, enum number_name name) {
    struct asl_state *state = asl_state(as);
    switch (name) {
    case PASS: state->pass_readings++; return asl_pass(as);
    case LINE: return line_number(as);
    case CPU: return asl_cpu_number(as);
    case CASE: return !as->symbols.rules.ignores_case;
    case PADS: return as->layout.rules.aligns_words;
    case LISTED: return as->listed <= LIST_NONE ? as->listed == LIST_ALL : as->listed;
    case RELAXED: return state->is_relaxed;
    default: return state->is_supervisor;
    }
}

static FUNCTION(number) {
    const enum number_name name = (enum number_name)call->function->detail;
    *value = name == PI ? value_float(as->arena, acos(-1)) : value_number(named_number(as, name));
    return true;
}

/* SOURCE_DATE_EPOCH makes a build repeatable. */
static const char *clock_text(struct assembler *as, bool is_date) {
    const char *fixed = getenv("SOURCE_DATE_EPOCH");
    const time_t now = fixed ? (time_t)strtoll(fixed, NULL, 10) : time(NULL);
    struct tm parts = {0};
    (fixed ? gmtime_r : localtime_r)(&now, &parts);
    return is_date ? arena_printf(as->arena, "%02d/%02d/%02d", parts.tm_mon + 1, parts.tm_mday,
                                  parts.tm_year % 100)
                   : arena_printf(as->arena, "%02d:%02d:%02d", parts.tm_hour, parts.tm_min,
                                  parts.tm_sec);
}

static const char *named_string(struct assembler *as, enum string_name name) {
    const struct asl_state *state = asl_state(as);
    switch (name) {
    case CPU_NAME: return asl_cpu_name(as);
    case FILE_NAME: return file_frame(as) ? file_frame(as)->body.passage->path : "";
    case SECTION: return state->section ? state->section->name.start : "";
    case SEGMENT: return state->setup.in_ports ? "IO" : "CODE";
    case HOST: return "trias";
    default: return clock_text(as, name == DATE);
    }
}

static FUNCTION(string) {
    const char *text = named_string(as, (enum string_name)call->function->detail);
    *value = value_string(as->arena, text, strlen(text));
    char *copy = (char *)value->base->text;
    for (; call->function->detail == SECTION && as->symbols.rules.ignores_case && *copy; copy++)
        *copy = (char)(is_letter(*copy) ? *copy & ~0x20 : *copy);
    return true;
}

void asl_predefine_names(struct assembler *as) {
    static const struct function names[] = {
        {"TRUE", function_constant, true, 1},
        {"FALSE", function_constant, true, 0},
        {"VERSION", function_constant, true, 0x142F},
        {"NESTMAX", function_constant, true, 256},
        {"LISTON", function_number, true, LISTED},
        {"MACEXP", function_constant, true, 7},
        {"HASFPU", function_constant, true, 0},
        {"HASPMMU", function_constant, true, 0},
        {"HAS64", function_constant, true, 1},
        {"MOMPASS", function_number, true, PASS},
        {"MOMLINE", function_number, true, LINE},
        {"MOMCPU", function_number, true, CPU},
        {"CONSTPI", function_number, true, PI},
        {"CASESENSITIVE", function_number, true, CASE},
        {"PADDING", function_number, true, PADS},
        {"RELAXED", function_number, true, RELAXED},
        {"INSUPMODE", function_number, true, SUPERVISOR},
        {"MOMCPUNAME", function_string, true, CPU_NAME},
        {"MOMFILE", function_string, true, FILE_NAME},
        {"MOMSECTION", function_string, true, SECTION},
        {"MOMSEGMENT", function_string, true, SEGMENT},
        {"DATE", function_string, true, DATE},
        {"TIME", function_string, true, TIME},
        {"ARCHITECTURE", function_string, true, HOST},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        asl_meaning(as, lexeme_intern(&as->symbols, slice_of(names[i].name)))->function = &names[i];
}
