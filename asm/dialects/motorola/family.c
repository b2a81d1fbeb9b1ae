/* SPDX-License-Identifier: MIT */
/* What asm68k and vasm have in common. */
#include "asm/dialects/motorola/motorola.h"
#include "asm/operands/motorola.h"

WARNINGS_DEFINE(motorola_warnings, MOTOROLA_WARNINGS);

void motorola_begin(struct assembler *as) {
    struct motorola *state = motorola_of(as);
    state->quirks = *(const struct motorola_quirks *)as->dialect->quirks;
    if (state->quirks.own_symbol)
        symbol_define(&as->symbols, lexeme_intern(&as->symbols, slice_of(state->quirks.own_symbol)),
                      value_number(1), DEFINE_VARIABLE, 0);
    motorola_take_settings(as);
}

void motorola_finish(struct assembler *as) {
    struct motorola *state = motorola_of(as);
    motorola_lay_out(as);
    motorola_check_equates(as);
    as->symbols.rules.imports_undefined_names =
        as->layout.is_module && state->quirks.modules_import_undefined_names;
    bytes_free(&state->scratch);
    free(state->pushed_strings.items);
    free(state->outer_scopes.items);
    free(state->saved_options.items);
    free(state->cases.items);
    free(state->missing_files.items);
    free(state->pushed_serials.items);
    free(state->groups.items);
    free(state->sections.items);
    free(state->pushed_sections.items);
}

void motorola_define_label(struct assembler *as, const struct statement *statement) {
    const struct motorola *state = motorola_of(as);
    const struct slice label = statement->label, scope = as->symbols.scope;
    const unsigned column = column_of(as, label.start);
    const bool ends_in_dollar =
        slice_end(label)[-1] == '$' && state->quirks.dollar_ends_local_names;
    if (!ends_in_dollar &&
        (is_digit(*label.start) || skip_motorola_name(label.start) < slice_end(label))) {
        error_at(as, column, "'%.*s' is not a name", SLICE_ARGS(label));
        return;
    }
    if (ends_in_dollar)
        symbol_define_here(as, lexeme_local(&as->symbols, label), column, false);
    else
        label_define(as, statement);
    /* A macro's own names and those in a module leave the scope of local names as it is. */
    if ((state->outer_scopes.count && state->quirks.scopes_span_labels) ||
        (as->input.frame->call && memchr(label.start, '?', label.length)))
        as->symbols.scope = scope;
    if ((statement->label_has_colon && slice_end(label)[1] == ':' &&
         state->quirks.double_colon_exports) ||
        (state->exports_labels && *label.start != as->symbols.rules.local_prefix))
        symbol_bind(as, motorola_lexeme(as, label), BINDING_GLOBAL, column);
}

DIRECTIVE(register_name) {
    struct lexeme *lexeme = motorola_label_lexeme(as, statement);
    struct node *node = NULL;
    const unsigned column = column_of(as, statement->label.start);
    const struct node *alias = lexeme && parse_operands(as, statement, 1, 1, &node)
                                   ? motorola_register_alias(as, node)
                                   : NULL;
    if (alias && lexeme->symbol) {
        error_at(as, column,
                 "'%s' is already in use as a symbol; a register's name must come before its uses",
                 lexeme->name.text);
    } else if (alias) {
        lexeme->alias = alias;
        lexeme_mention(&as->symbols, lexeme, MENTION_DEFINES, column);
    }
}

const struct directive motorola_directives[] = {
    {COMMENTED_MNEMONIC, directive_commented_mnemonic, LABEL},
    {"dc", directive_data, LABEL},
    {"ds", directive_reserve, LABEL},
    {"dcb", directive_fill, LABEL},

    {"org", directive_org, LABEL},
    {"include", directive_include, NAMES},
    {"incbin", directive_include_binary, .detail = 0},
    {"end", directive_end, .detail = 0},
    {"cpu", directive_cpu, NAMES},
    {"opt", directive_opt, NAMES},

    {"equ", directive_equate, DEFINE_CONSTANT, LABEL},
    {"set", directive_equate, DEFINE_VARIABLE, LABEL},
    {"equr", directive_register_name, LABEL},
    {"reg", directive_register_name, LABEL},
    {"rs", directive_rs, COUNTER_RS, LABEL},
    {"rsset", directive_rsset, .detail = COUNTER_RS},
    {"rsreset", directive_rsreset, .detail = COUNTER_RS, BARE},
    {"rseven", directive_rseven, .detail = COUNTER_RS, BARE},
    {"xdef", directive_linkage, .detail = LINKAGE_EXPORT},
    {"xref", directive_linkage, .detail = LINKAGE_IMPORT},
    {"global", directive_linkage, .detail = LINKAGE_EITHER},
    {"weak", directive_linkage, .detail = LINKAGE_WEAK},

    {"if", directive_if, TEST_NOT_EQUAL, CONDITIONAL},
    {"ifne", directive_if, TEST_NOT_EQUAL, CONDITIONAL},
    {"ifeq", directive_if, TEST_EQUAL, CONDITIONAL},
    {"ifgt", directive_if, TEST_GREATER, CONDITIONAL},
    {"ifge", directive_if, TEST_GREATER_EQUAL, CONDITIONAL},
    {"iflt", directive_if, TEST_LESS, CONDITIONAL},
    {"ifle", directive_if, TEST_LESS_EQUAL, CONDITIONAL},
    {"ifd", directive_if, TEST_DEFINED, .flags = DIRECTIVE_CONDITIONAL | DIRECTIVE_TAKES_NAMES},
    {"ifnd", directive_if, TEST_NOT_DEFINED,
     .flags = DIRECTIVE_CONDITIONAL | DIRECTIVE_TAKES_NAMES},
    {"ifc", directive_if_same, true, CONDITIONAL},
    {"ifnc", directive_if_same, false, CONDITIONAL},
    {"else", directive_else, CONDITIONAL_AND(IS_BARE)},
    {"endif", directive_endif, CONDITIONAL_AND(CLOSES)},
    {"endc", directive_endif, CONDITIONAL_AND(CLOSES)},

    {"macro", directive_motorola_macro, .flags = DIRECTIVE_TAKES_LABEL | DIRECTIVE_TAKES_NAMES,
     .opens = BLOCK_MACRO},
    {"endm", directive_block_end, .closes = BLOCK_MACRO, CLOSES},
    {"mexit", directive_exit, .detail = 1 << FRAME_MACRO, BARE},
    {"rept", directive_repeat, .opens = BLOCK_REPEAT},
    {"endr", directive_block_end, .closes = BLOCK_REPEAT, CLOSES},
    {"fail", directive_message, MESSAGE_ERROR, NAMES},
    {"list", directive_ignore_paging, NAMES},
    {"nolist", directive_ignore, BARE},
    {0},
};
