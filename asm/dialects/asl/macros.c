/* SPDX-License-Identifier: MIT */
/* Macros and loops. Each call and each round has labels of its own. */
#include <assert.h>

#include "asm/dialects/asl/asl.h"

static void leave(struct assembler *as, struct frame *frame) {
    (void)frame;
    asl_state(as)->depth--;
}

/* For the frame that has just begun. */
static struct asl_expansion *enter(struct assembler *as, bool has_global_labels) {
    struct asl_state *state = asl_state(as);
    struct frame *frame = as->input.frame;
    if (state->depth == state->expansions.count)
        ARRAY_PUSH(&state->expansions, ARENA_NEW(as->arena, struct asl_expansion));
    struct asl_expansion *expansion = state->expansions.items[state->depth++];
    expansion->scope = has_global_labels ? 0 : ++state->scope_count;
    expansion->initials = 0;
    expansion->names.count = expansion->written.count = expansion->capitals.size = 0;
    expansion->shifted = frame->call ? frame->call->shifted : 0;
    frame->leave = leave;
    frame->substitutes = true;
    return expansion;
}

/* Where letter case is ignored, AS turns arguments into capitals outside their quotes. That shows
 * when one is put into a string. The copy has its items at the same distances as the text. */
static const char *capitals_of(struct assembler *as, struct asl_expansion *expansion,
                               struct slice text) {
    if (!as->symbols.rules.ignores_case || !text.length)
        return text.start;
    bytes_add_slice(&expansion->capitals, text);
    char *copy = (char *)expansion->capitals.data, *end = copy + text.length;
    for (char *at = copy; at < end;) {
        if (is_letter(*at))
            *at &= ~0x20;
        at += is_quote(*at) ? asl_lexis.skip_quoted(at, end) - at : 1;
    }
    return copy;
}

static struct slice moved(struct slice item, const char *from, const char *to) {
    return item.length ? (struct slice){to + (item.start - from), item.length} : item;
}

/* The inside of an option such as {GLOBALSYMBOLS}, or an empty text. */
static struct slice option_of(struct slice item) {
    return item.length > 2 && *item.start == '{' && slice_end(item)[-1] == '}'
               ? slice_trim(slice_inner(item, 1, 1))
               : (struct slice){item.start, 0};
}

static bool check_parameter(struct assembler *as, struct slice name) {
    bool ok = name.length && !is_digit(*name.start);
    for (size_t i = 0; i < name.length; i++)
        ok &= is_letter(name.start[i]) || is_digit(name.start[i]) || name.start[i] == '_';
    return ok || error_at(as, column_of(as, name.start),
                          "the name of a parameter has only letters, digits and underscores");
}

struct heading {
    struct asl_macro *detail;
    struct slices parameters, defaults;
    bool takes_label, is_public, has_global_copy;
};

static void take_option(struct assembler *as, struct slice option, struct heading *heading) {
    static const char *const for_listing[] = {"expand", "expif", "expmacro", "exprest", "export"};
    const bool is_on = strncasecmp(option.start, "no", 2) != 0;
    const struct slice whole = slice_inner(option, is_on ? 0 : 2, 0),
                       name = slice_between(whole.start, text_find(&asl_lexis, whole, ":"));
    for (size_t i = 0; i < COUNT_OF(for_listing); i++)
        if (slice_is(name, for_listing[i]))
            return;
    if (slice_is(name, "globalsymbols"))
        heading->detail->has_global_labels = is_on;
    else if (slice_is(name, "intlabel"))
        heading->takes_label = is_on;
    else if (slice_is(name, "public"))
        heading->is_public = is_on;
    else if (slice_is(name, "global"))
        heading->has_global_copy = is_on;
    else
        error_at(as, column_of(as, option.start), "a macro has no option '%.*s'",
                 SLICE_ARGS(option));
}

static void read_heading(struct assembler *as, const struct statement *statement,
                         struct heading *heading) {
    const struct slices *items = asl_items(as, statement);
    for (size_t i = 0; i < items->count; i++) {
        const struct slice item = items->items[i];
        if (option_of(item).length) {
            take_option(as, option_of(item), heading);
            continue;
        }
        const char *equals = text_find(&asl_lexis, item, "="), *end = slice_end(item);
        const struct slice name = slice_trim(slice_between(item.start, equals));
        check_parameter(as, name);
        ARRAY_PUSH(&heading->parameters, name);
        ARRAY_PUSH(&heading->defaults,
                   slice_keep(as->arena, slice_trim(slice_between(equals + (equals < end), end))));
    }
    heading->detail->defaults = arena_adopt(as->arena, heading->defaults.items);
    heading->detail->initials = asl_initials(&heading->parameters) |
                                asl_initials(&(struct slices){(struct slice[]){{"A", 1}, {"_", 1}},
                                                              1U + heading->takes_label, 0});
}

static void define(struct assembler *as, struct lexeme *lexeme, unsigned column,
                   const struct body *body, const struct heading *heading) {
    const struct asl_section *section = asl_state(as)->section;
    if (asl_has_macro(lexeme) && !section)
        error_at(as, column, "the macro '%s' is already defined", lexeme->name.text);
    if (!heading->is_public)
        asl_hide_macro(as, lexeme);
    struct macro *macro = macro_define(as, lexeme, column, body, &heading->parameters);
    macro->takes_label = heading->takes_label;
    macro->detail = heading->detail;
    if (!section && lexeme->keyword)
        asl_remember_macro(as, lexeme);
    if (heading->has_global_copy && section)
        asl_lexeme_printf(as, "%.*s_%s", SLICE_ARGS(section->path), lexeme->name.text)->macro =
            macro;
}

/* In skipped text a block is passed over as a whole, whatever conditions it holds. */
static bool skips_block(struct assembler *as, const struct statement *statement) {
    struct body body;
    if (as->input.skipping)
        block_take(as, statement, BLOCK_MACRO, &body);
    return as->input.skipping;
}

static DIRECTIVE(macro) {
    if (skips_block(as, statement))
        return;
    struct heading heading = {.detail = ARENA_NEW(as->arena, struct asl_macro)};
    struct body body;
    struct bytes name = {0};
    read_heading(as, statement, &heading);
    if (block_take(as, statement, BLOCK_MACRO, &body) &&
        asl_build_name(as, statement->label, &name) &&
        (name.size || error_in(as, statement, "needs a name before it"))) {
        if (as->input.frame->kind != FRAME_FILE)
            body.text = asl_substitute_body(as, body.text);
        heading.detail->line_count = as->input.frame->last_line - body.first_line + 1;
        heading.detail->lines =
            arena_alloc(as->arena, heading.detail->line_count * sizeof(struct asl_line *));
        define(as, lexeme_intern(&as->symbols, slice_of_bytes(&name)),
               column_of(as, statement->label.start), &body, &heading);
    }
    bytes_free(&name);
    free(heading.parameters.items);
}

/* The parameter that an argument names, as in size=2, or -1. It then loses that name. */
static int take_keyword(struct assembler *as, const struct macro *macro, struct slice *argument) {
    const char *equals = memchr(argument->start, '=', argument->length);
    const int index = equals ? slices_find(&as->symbols, macro->parameters, macro->parameter_count,
                                           slice_trim(slice_between(argument->start, equals)))
                             : -1;
    if (index >= 0)
        *argument = slice_trim(slice_between(equals + 1, slice_end(*argument)));
    return index;
}

void asl_call_macro(struct assembler *as, const struct statement *statement,
                    const struct macro *macro) {
    const struct asl_macro *detail = macro->detail;
    if (detail->is_struct) {
        asl_place_struct(as, statement, detail);
        return;
    }
    struct macro_call *call = macro_begin(as, statement, macro);
    if (!call)
        return;
    struct asl_expansion *expansion = enter(as, detail->has_global_labels);
    expansion->initials = detail->initials;
    text_split(&asl_lexis, call->operands, NULL, &expansion->written);
    const char *capitals = capitals_of(as, expansion, call->operands);
    for (size_t i = 0; i < macro->parameter_count; i++)
        ARRAY_PUSH(&call->arguments, detail->defaults[i]);
    if (macro->parameter_count > 8)
        reader_count_expansion(&as->input, macro->parameter_count * (1 + expansion->written.count));
    const bool has_equals =
        call->operands.length && memchr(call->operands.start, '=', call->operands.length);
    bool has_keywords = false;
    for (size_t i = 0; i < expansion->written.count && !as->report.stopped; i++) {
        const struct slice written = expansion->written.items[i];
        struct slice argument = moved(written, call->operands.start, capitals);
        const int named = has_equals && argument.length ? take_keyword(as, macro, &argument) : -1;
        has_keywords |= named >= 0;
        if (named >= 0)
            call->arguments.items[named] = argument;
        else if (has_keywords)
            error_at(as, column_of(as, written.start),
                     "an argument without a name cannot follow one with a name");
        else if (i >= macro->parameter_count)
            ARRAY_PUSH(&call->arguments, argument);
        else if (argument.length)
            call->arguments.items[i] = argument;
    }
}

static DIRECTIVE(shift) {
    struct macro_call *call = as->input.frame->call;
    if (!call)
        error_in(as, statement, "belongs inside a macro");
    else if (call->shifted < call->arguments.count)
        call->shifted++;
}

static bool holds(struct assembler *as, struct slice condition) {
    int64_t number = 0;
    parser_reset(&as->parser);
    const struct node *node = parse_value(as, condition);
    return node && asl_integer(as, node, &number) && number;
}

static bool next_round(struct assembler *as, struct frame *frame) {
    struct asl_state *state = asl_state(as);
    struct asl_expansion *expansion = state->expansions.items[state->depth - 1];
    if (expansion->scope)
        expansion->scope = ++state->scope_count;
    if (!expansion->condition.length)
        return frame->iteration < frame->count;
    as->layout.statement_offset = as->layout.section->size;
    return reader_count_expansion(&as->input, 8 * expansion->condition.length) &&
           holds(as, expansion->condition);
}

enum loop { REPEAT, WHILE, OVER_ITEMS, OVER_GROUPS, OVER_CHARACTERS };

/* Drops the options from a loop's operands, and returns whether they ask for global labels. */
static bool take_loop_options(struct slices *items) {
    bool has_global_labels = false;
    size_t kept = 0;
    for (size_t i = 0; i < items->count; i++) {
        const struct slice option = option_of(items->items[i]);
        if (slice_is(option, "globalsymbols") || slice_is(option, "noglobalsymbols"))
            has_global_labels = slice_is(option, "globalsymbols");
        else
            items->items[kept++] = items->items[i];
    }
    items->count = kept;
    return has_global_labels;
}

/* What the operands of a loop come to. */
struct plan {
    int64_t rounds;
    size_t first_name, name_count; /* among the operands; the items follow the names */
    struct slice characters;
};

static bool plan_characters(struct assembler *as, struct slice text, struct plan *plan) {
    const struct node *node = parse_value(as, text);
    struct value string;
    if (!node || !asl_constant(as, node, &string))
        return false;
    if (!value_is_string(string))
        return error_at(as, node->column, "expected a string");
    plan->characters = asl_text_of(string);
    plan->rounds = (int64_t)plan->characters.length;
    return true;
}

static bool plan_loop(struct assembler *as, const struct statement *statement,
                      const struct slices *items, struct plan *plan) {
    const enum loop loop = (enum loop)statement->directive->detail;
    const bool has_count = loop == REPEAT || loop == OVER_GROUPS;
    int64_t count = 1;
    if (!items->count || (loop <= WHILE && items->count > 1))
        return error_in(as, statement,
                        loop <= WHILE ? "takes one value" : "needs a name and items");
    const struct node *node = has_count ? parse_value(as, items->items[0]) : NULL;
    if (has_count &&
        (!node ||
         !asl_range(as, node, "count", loop == REPEAT ? INT64_MIN : 1,
                    loop == REPEAT ? EXPANDED_LINES_MAX : (int64_t)items->count - 1, &count)))
        return false;
    if (loop <= WHILE) {
        plan->rounds = loop == REPEAT ? count : holds(as, items->items[0]);
        return true;
    }
    assert(count > 0);
    plan->first_name = loop == OVER_GROUPS;
    plan->name_count = (size_t)count;
    for (size_t i = 0; i < plan->name_count; i++)
        if (!check_parameter(as, items->items[plan->first_name + i]))
            return false;
    if (loop == OVER_CHARACTERS)
        return items->count == 2 ? plan_characters(as, items->items[1], plan)
                                 : error_in(as, statement, "takes a name and a string");
    plan->rounds = (int64_t)((items->count - plan->first_name - 1) / plan->name_count);
    return true;
}

/* A character stands for itself inside quotes too. */
static struct slice character_item(const char *character) {
    return *character == '\\'   ? slice_of("\\\\")
           : *character == '"'  ? slice_of("\\\"")
           : *character == '\n' ? slice_of("\\n")
                                : (struct slice){character, 1};
}

static DIRECTIVE(loop) {
    if (skips_block(as, statement))
        return;
    struct slices *items = (struct slices *)asl_items(as, statement);
    const bool has_global_labels = take_loop_options(items);
    struct plan plan = {0};
    struct body body;
    const bool is_planned = plan_loop(as, statement, items, &plan);
    if (!block_take(as, statement, BLOCK_MACRO, &body) || !is_planned || plan.rounds <= 0)
        return;
    struct frame *frame = loop_begin(&as->input, &body, next_round);
    if (!frame)
        return;
    struct asl_expansion *expansion = enter(as, has_global_labels);
    frame->count = (uint32_t)plan.rounds;
    expansion->condition =
        statement->directive->detail == WHILE ? items->items[0] : (struct slice){0};
    if (!plan.name_count)
        return;
    for (size_t i = 0; i < plan.name_count; i++)
        ARRAY_PUSH(&expansion->names, items->items[plan.first_name + i]);
    expansion->initials = asl_initials(&expansion->names);
    for (size_t i = 0; i < plan.characters.length; i++)
        ARRAY_PUSH(&expansion->written, character_item(plan.characters.start + i));
    const char *capitals = capitals_of(as, expansion, statement->operands);
    for (size_t i = plan.first_name + plan.name_count; !plan.characters.length && i < items->count;
         i++)
        ARRAY_PUSH(&expansion->written,
                   moved(items->items[i], statement->operands.start, capitals));
}

/* One `endm` closes every kind of block, so they are all BLOCK_MACRO. */
const struct directive asl_macro_directives[] = {
    {"macro", directive_macro, 0, DIRECTIVE_TAKES_LABEL | DIRECTIVE_CONDITIONAL, BLOCK_MACRO, 0},
    {"rept", directive_loop, REPEAT, DIRECTIVE_CONDITIONAL, BLOCK_MACRO, 0},
    {"while", directive_loop, WHILE, DIRECTIVE_CONDITIONAL, BLOCK_MACRO, 0},
    {"irp", directive_loop, OVER_ITEMS, DIRECTIVE_CONDITIONAL, BLOCK_MACRO, 0},
    {"irpn", directive_loop, OVER_GROUPS, DIRECTIVE_CONDITIONAL, BLOCK_MACRO, 0},
    {"irpc", directive_loop, OVER_CHARACTERS, DIRECTIVE_CONDITIONAL, BLOCK_MACRO, 0},
    {"endm", directive_block_end, 0, DIRECTIVE_ENDS_BLOCK, 0, BLOCK_MACRO},
    {"endr", directive_block_end, 0, DIRECTIVE_ENDS_BLOCK, 0, BLOCK_MACRO},
    {"exitm", directive_exit, 1 << FRAME_MACRO | 1 << FRAME_LOOP, DIRECTIVE_IS_BARE, 0, 0},
    {"shift", directive_shift, 0, DIRECTIVE_IS_BARE, 0, 0},
    {"maxnest", directive_ignore, 0, 0, 0, 0},
    {"nestmax", directive_ignore, 0, 0, 0, 0},
    /* The splitter gives this lexeme to an operation whose size has more than one letter. */
    {"{ .}", directive_asl_long_attribute, 0, DIRECTIVE_TAKES_LABEL, 0, 0},
    /* And this to one whose name has braces. */
    {"{ }", directive_asl_built_operation, 0, DIRECTIVE_TAKES_LABEL, 0, 0},
    {0},
};
