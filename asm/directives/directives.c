/* SPDX-License-Identifier: MIT */
#include "asm/directives/directives.h"

#include "asm/passes.h"
#include "asm/report/stray.h"

bool take_one_name(struct assembler *as, const struct statement *statement, struct slice *name) {
    *name = statement_text(as, statement);
    if (!name->length)
        return error_in(as, statement, "needs a name");
    /* Braces may build a part of the name. A condition on one takes no operators. */
    const char *stops =
        statement->directive->flags & DIRECTIVE_CONDITIONAL ? " \t,{&|^!+-*/<>=" : " \t,{";
    const char *end = slice_end(*name), *stop = text_find(as->dialect->lexis, *name, stops);
    while (stop < end && *stop == '{')
        stop = text_find(
            as->dialect->lexis,
            slice_between(text_find(as->dialect->lexis, slice_between(stop, end), "}"), end),
            stops);
    return stop == end || error_at(as, column_of(as, skip_blanks(stop)), "'%.*s' takes one name",
                                   SLICE_ARGS(statement->operation));
}

DIRECTIVE(equate) {
    struct node *operand = NULL;
    struct value value = {0};
    /* After an error the name is still defined, so that its uses add none. */
    if (!parse_operands(as, statement, 1, 1, &operand) || !evaluate_any(as, operand, &value))
        value = value_number(0);
    label_equate(as, statement, value, (enum definition_kind)statement->directive->detail);
}

/* The 68000 ignores the top byte of an address, and sources rely on that. */
static bool take_address(struct assembler *as, const struct statement *statement,
                         int32_t *address) {
    struct node *operand = NULL;
    const bool is_narrow = as->layout.cpu->address_bits <= 16;
    return parse_operands(as, statement, 1, 1, &operand) &&
           evaluate_range(as, operand, "address", is_narrow ? 0 : INT32_MIN,
                          is_narrow ? 1 << as->layout.cpu->address_bits : INT32_MAX, address);
}

DIRECTIVE(org) {
    int32_t address = 0;
    if (take_address(as, statement, &address))
        section_org(&as->layout, (uint32_t)address);
    statement_label(as, statement);
}

DIRECTIVE(phase) {
    int32_t address = 0;
    if (take_address(as, statement, &address))
        section_begin_phase(&as->layout, (uint32_t)address);
}

DIRECTIVE(dephase) {
    if (!as->layout.phased)
        error_at(as, operation_column(as, statement),
                 "'%.*s' has nothing to end: the code already runs where it lies",
                 SLICE_ARGS(statement->operation));
    section_end_phase(&as->layout);
}

DIRECTIVE(align) {
    struct node *operands[2] = {0};
    int32_t bytes = statement->directive->detail, fill = 0;
    if (bytes || (parse_operands(as, statement, 1, 2, operands) &&
                  evaluate_range(as, operands[0], "alignment", 1, SECTION_SIZE_MAX, &bytes) &&
                  (!operands[1] || evaluate_range(as, operands[1], "fill byte", -128, 255, &fill))))
        section_align(&as->layout, (uint32_t)bytes, 0, (uint8_t)fill);
    statement_label(as, statement);
}

static bool names_zeroed_section(struct slice name) {
    if (*name.start == '.')
        name = slice_between(name.start + 1, slice_end(name));
    return name.length >= 3 && strncasecmp(name.start, "bss", 3) == 0;
}

DIRECTIVE(section) {
    struct slice name;
    if (!take_one_name(as, statement, &name))
        return;
    name = text_unquoted(name);
    if (!name.length) {
        error_in(as, statement, "takes the name of a section");
        return;
    }
    as->layout.is_module = true;
    section_enter_named(&as->layout, name, names_zeroed_section(name));
}

DIRECTIVE(linkage) {
    const enum linkage linkage = (enum linkage)statement->directive->detail;
    for (const struct node *node = parse_items(as, statement, "name"); node; node = node->next) {
        if ((node->kind != NODE_NAME && node->kind != NODE_REGISTER) || !node->lexeme) {
            error_at(as, node->column, "expected a name");
            continue;
        }
        symbol_bind(as, node->lexeme, linkage == LINKAGE_WEAK ? BINDING_WEAK : BINDING_GLOBAL,
                    node->column);
        if (linkage == LINKAGE_EXPORT)
            ARRAY_PUSH(&as->symbols.exports, node->lexeme->symbol);
    }
}

void source_message(struct assembler *as, enum message_kind kind, unsigned column,
                    struct slice text) {
    enum { PRINTED_SIZE_MAX = 16 << 20 };
    if (kind == MESSAGE_ERROR)
        error_at(as, column, "%.*s", SLICE_ARGS(text));
    else if (kind == MESSAGE_WARNING)
        warn_at(as, WARNING_USER, column, "%.*s", SLICE_ARGS(text));
    else if (as->passes->printed.size + text.length > PRINTED_SIZE_MAX)
        fatal_at(as, column, "this source prints more than the limit of %d MiB",
                 PRINTED_SIZE_MAX >> 20);
    else
        bytes_printf(&as->passes->printed, "%.*s\n", SLICE_ARGS(text));
}

static void format_items(struct assembler *as, const struct node *list, struct bytes *text) {
    for (const struct node *node = list; node; node = node->next) {
        struct value value = {0};
        if (node->kind == NODE_STRING)
            bytes_add_slice(text, node->text);
        else if (!evaluate_any(as, node, &value) || !value_now(as, &value, node->column, true))
            continue;
        else if (value_is_string(value))
            bytes_append(text, value.base->text, value.base->length);
        else if (value_is_float(value))
            bytes_printf(text, "%.15g", value.base->real);
        else
            bytes_printf(text, "%lld", (long long)value.offset);
    }
}

DIRECTIVE(message) {
    const enum message_kind kind = (enum message_kind)statement->directive->detail;
    struct slice text = slice_trim(statement_text(as, statement));
    struct bytes formatted = {0};
    struct node *list = NULL;
    if (text.length && (kind == MESSAGE_PRINT || *text.start == '"' || *text.start == '\'')) {
        if (!parse_list(as, statement->operands, &list))
            return;
        format_items(as, list, &formatted);
        text = (struct slice){bytes_text(&formatted), formatted.size};
    }
    source_message(as, kind, operation_column(as, statement),
                   text.length || kind == MESSAGE_PRINT ? text : statement->operation);
    bytes_free(&formatted);
}

DIRECTIVE(entry) {
    struct node *entry = NULL;
    if (parse_operands(as, statement, 0, 1, &entry) && entry)
        as->object->has_entry = evaluate(as, entry, &as->object->entry);
}

DIRECTIVE(end) {
    directive_entry(as, statement);
    stray_end_source(as, statement);
}

static bool is_code(struct assembler *as, struct slice text, bool may_be_prose) {
    const char *blank = text_find(as->dialect->lexis, text, " \t");
    return text.length && stray_is_statement(as, text.start) &&
           (!may_be_prose || memchr(text.start, '.', (size_t)(blank - text.start)) ||
            memchr(blank, ',', (size_t)(slice_end(text) - blank)));
}

DIRECTIVE(ignore_paging) {
    const struct slice text = text_before_comment(as->dialect->lexis, statement->operands);
    const bool takes_title = statement->directive->detail;
    /* After a number or the like, as in `spc 2 rts`. */
    const struct slice later =
        text.length && !(takes_title && !is_quote(*text.start))
            ? slice_trim(slice_between(text_find(as->dialect->lexis, text, " \t"), slice_end(text)))
            : (struct slice){0};
    const char *code = is_code(as, text, takes_title) ? text.start
                       : is_code(as, later, true)     ? later.start
                                                      : NULL;
    if (code)
        warn_at(as, WARNING_STRAY_TEXT, column_of(as, code),
                "'%.*s' only shapes a listing, so this is ignored; give it a line of its own, or "
                "a label its colon",
                SLICE_ARGS(statement->operation));
}

DIRECTIVE(ignore) {
    (void)as;
    (void)statement;
}
