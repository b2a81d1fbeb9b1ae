/* SPDX-License-Identifier: MIT */
/* The functions that AS brings, and those that a source defines. */
#include <math.h>

#include "asm/dialects/asl/asl.h"

enum { ARGUMENTS_MAX = 3 };

/* Evaluates the arguments into the kinds that the letters name: i for an integer, s for a string, n
 * for either kind of number and a for any. True if they are all there. If one still waits, that is
 * the result, and `*ok` is set all the same. */
static bool take(struct assembler *as, const struct node *call, const char *kinds,
                 struct value *values, struct value *result, bool *ok) {
    const struct node *nodes[ARGUMENTS_MAX];
    const size_t count = strlen(kinds);
    *ok = function_arguments(as, call, count, count, nodes);
    for (size_t i = 0; *ok && i < count; i++) {
        struct value *value = &values[i];
        *ok = evaluate_any(as, nodes[i], value);
        if (*ok && !value_is_constant(*value)) {
            *result = *value;
            return false;
        }
        if (*ok && kinds[i] == 's' && !value_is_string(*value))
            *ok = error_at(as, nodes[i]->column, "'%s' takes a string here", call->function->name);
        else if (*ok && kinds[i] == 's')
            *ok = reader_count_expansion(&as->input, value->base->length);
        else if (*ok && (kinds[i] == 'i' || (kinds[i] == 'n' && value_is_string(*value))))
            *ok = asl_to_integer(as, value, nodes[i]->column);
    }
    return *ok;
}

/* clang-format off */
#define REAL_FUNCTIONS(F) \
    F(sqrt, sqrt(x)) F(sin, sin(x)) F(cos, cos(x)) F(tan, tan(x)) F(cot, cos(x) / sin(x)) \
    F(asin, asin(x)) F(acos, acos(x)) F(atan, atan(x)) F(acot, acos(0) - atan(x)) \
    F(exp, exp(x)) F(alog, exp(x * log(10))) F(ald, exp(x * log(2))) \
    F(sinh, sinh(x)) F(cosh, cosh(x)) F(tanh, tanh(x)) F(coth, 1 / tanh(x)) \
    F(ln, log(x)) F(log, log10(x)) F(ld, log(x) / log(2)) \
    F(asinh, asinh(x)) F(acosh, acosh(x)) F(atanh, atanh(x)) F(acoth, atanh(1 / x))
#define REAL_CODE(name, formula) REAL_##name,
#define REAL_CASE(name, formula) case REAL_##name: return formula;
#define REAL_ROW(name, formula) {#name, function_real, false, REAL_##name},
enum real_function { REAL_FUNCTIONS(REAL_CODE) };

static double apply(enum real_function function, double x) {
    switch (function) { REAL_FUNCTIONS(REAL_CASE) }
    return x;
}
/* clang-format on */

static FUNCTION(real) {
    struct value x;
    bool ok = false;
    if (!take(as, call, "n", &x, value, &ok))
        return ok;
    const double result = apply((enum real_function)call->function->detail, asl_real_of(x));
    *value = value_float(as->arena, result);
    return isfinite(result) || error_at(as, call->column, "'%s' has no value for %g",
                                        call->function->name, asl_real_of(x));
}

enum number_function { ROUND_DOWN, SIGN, MAGNITUDE };

static FUNCTION(number) {
    struct value x;
    bool ok = false;
    if (!take(as, call, "n", &x, value, &ok))
        return ok;
    const double real = asl_real_of(x);
    switch ((enum number_function)call->function->detail) {
    case SIGN: *value = value_number((real > 0) - (real < 0)); return true;
    case MAGNITUDE:
        *value = x;
        return real >= 0 || value_combine(as, OP_NEGATE, x, value_number(0), call->column, value);
    default:
        if (x.base && fabs(real) >= 0x1p63)
            return error_at(as, call->column, "%g is too large for an integer", real);
        *value = x.base ? value_number((int64_t)floor(real)) : x;
        return true;
    }
}

enum integer_function { BIT_COUNT, FIRST_BIT, LAST_BIT, ONLY_BIT, UPPER, LOWER };

static char in_case(char c, int function) {
    return (char)(!is_letter(c) ? c : function == UPPER ? c & ~0x20 : c | 0x20);
}

static FUNCTION(integer) {
    struct value x;
    bool ok = false;
    if (!take(as, call, "i", &x, value, &ok))
        return ok;
    const uint64_t bits = (uint64_t)x.offset;
    const int function = call->function->detail;
    if (function == ONLY_BIT && __builtin_popcountll(bits) != 1)
        return error_at(as, call->column, "'bitpos' takes a number with exactly one bit set");
    if (function >= UPPER && bits > UINT8_MAX)
        return error_at(as, call->column, "'%s' takes one character", call->function->name);
    if (function == FIRST_BIT && (bits & 3) == 1)
        warn_at(as, WARNING_AS_FAULT, call->column,
                "'firstbit' gives 0 here, as AS's manual says; AS itself overlooks bit 0");
    *value = value_number(function >= UPPER       ? (uint8_t)in_case((char)bits, function)
                          : function == BIT_COUNT ? __builtin_popcountll(bits)
                          : !bits                 ? -1
                          : function == LAST_BIT  ? 63 - __builtin_clzll(bits)
                                                  : __builtin_ctzll(bits));
    return true;
}

static FUNCTION(string_case) {
    struct value string;
    bool ok = false;
    if (!take(as, call, "s", &string, value, &ok))
        return ok;
    *value = value_string(as->arena, string.base->text, string.base->length);
    char *text = (char *)value->base->text;
    for (size_t i = 0; i < string.base->length; i++)
        text[i] = in_case(text[i], call->function->detail);
    return true;
}

static FUNCTION(length) {
    struct value string;
    bool ok = false;
    if (take(as, call, "s", &string, value, &ok))
        *value = value_number((int64_t)string.base->length);
    return ok;
}

/* A count of 0 takes all the rest. */
static FUNCTION(part) {
    struct value given[3];
    bool ok = false;
    if (!take(as, call, "sii", given, value, &ok))
        return ok;
    const int64_t length = (int64_t)given[0].base->length, count = given[2].offset;
    if (given[1].offset < 0)
        warn_at(
            as, WARNING_AS_FAULT, call->column,
            "a negative start counts as 0, as AS's manual says; AS itself reads before the string");
    const int64_t start = given[1].offset < 0        ? 0
                          : given[1].offset < length ? given[1].offset
                                                     : length;
    *value = value_string(as->arena, given[0].base->text + start,
                          (size_t)(count < 0                         ? 0
                                   : count && count < length - start ? count
                                                                     : length - start));
    return true;
}

static FUNCTION(character) {
    struct value given[2];
    bool ok = false;
    if (take(as, call, "si", given, value, &ok))
        *value = value_number((uint64_t)given[1].offset < given[0].base->length
                                  ? (uint8_t)given[0].base->text[given[1].offset]
                                  : -1);
    return ok;
}

static FUNCTION(position) {
    struct value given[2];
    bool ok = false;
    if (!take(as, call, "ss", given, value, &ok))
        return ok;
    const struct slice text = asl_text_of(given[0]), wanted = asl_text_of(given[1]);
    *value = value_number(-1);
    ok = reader_count_expansion(&as->input, text.length / 64 * wanted.length);
    for (size_t i = 0; ok && i + wanted.length <= text.length && value->offset < 0; i++)
        if (memcmp(text.start + i, wanted.start, wanted.length) == 0)
            value->offset = (int64_t)i;
    return ok;
}

/* A copy that the scanner can take. */
static struct slice as_line(struct assembler *as, struct slice text) {
    char *line = arena_copy(as->arena, text.start, text.length);
    line[text.length] = '\n';
    return (struct slice){line, text.length};
}

static FUNCTION(value) {
    struct value string;
    bool ok = false;
    if (!take(as, call, "s", &string, value, &ok))
        return ok;
    return asl_evaluate_text(as, NULL, as_line(as, asl_text_of(string)), value);
}

static FUNCTION(type) {
    struct value any;
    bool ok = false;
    if (take(as, call, "a", &any, value, &ok))
        *value = value_number(value_is_string(any) ? 2 : value_is_float(any));
    return ok;
}

const struct function asl_functions[] = {
    REAL_FUNCTIONS(REAL_ROW) /* each has its comma */
    {"int", function_number, false, ROUND_DOWN},
    {"sgn", function_number, false, SIGN},
    {"abs", function_number, false, MAGNITUDE},
    {"bitcnt", function_integer, false, BIT_COUNT},
    {"firstbit", function_integer, false, FIRST_BIT},
    {"lastbit", function_integer, false, LAST_BIT},
    {"bitpos", function_integer, false, ONLY_BIT},
    {"toupper", function_integer, false, UPPER},
    {"tolower", function_integer, false, LOWER},
    {"upstring", function_string_case, false, UPPER},
    {"lowstring", function_string_case, false, LOWER},
    {"strlen", function_length, false, 0},
    {"substr", function_part, false, 0},
    {"charfromstr", function_character, false, 0},
    {"strstr", function_position, false, 0},
    {"val", function_value, false, 0},
    {"exprtype", function_type, false, 0},
    {0},
};

struct own_function {
    struct function function;
    struct slice text;
    struct asl_formula *formula;
    size_t count;
    struct slice parameters[];
};

enum { PARAMETERS_MAX = 32 };

/* The names in the formula mean what they do at the call. */
static FUNCTION(own) {
    const struct own_function *own = (const struct own_function *)call->function;
    const struct node *nodes[PARAMETERS_MAX];
    if (!function_arguments(as, call, own->count, own->count, nodes))
        return false;
    struct value *arguments = parser_alloc(&as->parser, own->count * sizeof *arguments);
    for (size_t i = 0; i < own->count; i++)
        if (!evaluate_any(as, nodes[i], &arguments[i]))
            return false;
    struct asl_state *state = asl_state(as);
    const struct asl_call *outer = state->call, inner = {own->parameters, arguments, own->count};
    state->call = &inner;
    const bool ok = asl_evaluate_text(as, own->formula, own->text, value);
    state->call = outer;
    return ok;
}

DIRECTIVE(asl_function) {
    const struct slices *items = asl_items(as, statement);
    if (!statement->label.length || items->count < 2 || items->count > PARAMETERS_MAX + 1) {
        error_in(as, statement, "needs a name before it, 1 to 32 parameters and a formula");
        return;
    }
    const size_t count = items->count - 1;
    struct lexeme *lexeme = lexeme_intern(&as->symbols, statement->label);
    struct own_function *own = arena_alloc(as->arena, sizeof *own + count * sizeof(struct slice));
    own->function = (struct function){lexeme->name.text, function_own, false, 0};
    own->text = as_line(as, items->items[count]);
    own->formula = ARENA_NEW(as->arena, struct asl_formula);
    own->count = count;
    for (size_t i = 0; i < count; i++) {
        asl_check_name(as, items->items[i]);
        own->parameters[i] = slice_keep(as->arena, items->items[i]);
    }
    struct asl_meaning *meaning = asl_meaning(as, lexeme);
    if (meaning->function && !meaning->function->is_variable)
        error_at(as, column_of(as, statement->label.start), "the function '%s' is already defined",
                 lexeme->name.text);
    meaning->function = &own->function;
    lexeme_mention(&as->symbols, lexeme, MENTION_DEFINES, column_of(as, statement->label.start));
}
