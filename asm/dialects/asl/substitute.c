/* SPDX-License-Identifier: MIT */
/* Putting arguments into a line. AS replaces a parameter wherever no letter or digit touches it, so
 * also in a string and beside an underscore, and it takes \name\ as one anywhere. A loop's
 * parameters are replaced after those of the macro and the loops around it. */
#include "asm/dialects/asl/asl.h"

enum implicit { ATTRIBUTE, ALL_ARGUMENTS, ARGUMENT_COUNT, LABEL };
static const struct slice implicit_names[] = {
    {"ATTRIBUTE", 9}, {"ALLARGS", 7}, {"ARGCOUNT", 8}, {"__LABEL__", 9}};

static inline bool is_alphanumeric(char c) {
    static const bool table[256] = {CLASS_LETTERS(true), CLASS_DIGITS(true)};
    return table[(uint8_t)c];
}

static inline uint32_t initial(char c) {
    return UINT32_C(1) << (c & 31);
}

uint32_t asl_initials(const struct slices *names) {
    uint32_t initials = 0;
    for (size_t i = 0; i < names->count; i++)
        initials |= names->items[i].length ? initial(*names->items[i].start) : 0;
    return initials;
}

/* One macro call or loop, as it applies to the current line. */
struct level {
    struct assembler *as;
    const struct asl_expansion *expansion;
    const struct macro_call *call; /* NULL for a loop */
    struct slices names, arguments;
    size_t first; /* the argument of the first name */
};

static inline bool stands_at(const char *at, const char *end, struct slice name, bool ignores_case,
                             bool is_wrapped) {
    if (!name.length || (*at ^ *name.start) & ~0x20 || name.length > (size_t)(end - at) ||
        (is_wrapped ? at[name.length] != '\\' : is_alphanumeric(at[name.length])))
        return false;
    for (size_t i = 0; i < name.length; i++)
        if (at[i] != name.start[i] &&
            !(ignores_case && (at[i] ^ name.start[i]) == 0x20 && is_letter(at[i])))
            return false;
    return true;
}

/* After a shift these are the arguments as the parameters got them, less any empty ones first. */
static void add_all_arguments(const struct level *level, struct bytes *out) {
    const struct slices *all = level->first ? &level->arguments : &level->expansion->written;
    const size_t start = out->size;
    for (size_t i = level->first; i < all->count; i++) {
        if (level->first ? out->size > start : i > 0)
            bytes_add(out, ',');
        bytes_add_slice(out, all->items[i]);
    }
}

static void add_implicit(const struct level *level, enum implicit which, struct bytes *out) {
    const size_t parameters = level->call->macro->parameter_count;
    if (which == ARGUMENT_COUNT && level->first && level->arguments.count > parameters)
        warn_at(level->as, WARNING_AS_FAULT, 0,
                "after 'shift', ARGCOUNT is the %zu arguments that are left, as AS's manual says; "
                "AS itself counts only those with a name",
                level->arguments.count - level->first);
    if (which == ALL_ARGUMENTS)
        add_all_arguments(level, out);
    else if (which == ARGUMENT_COUNT)
        bytes_printf(out, "%zu",
                     level->first ? level->arguments.count - level->first
                                  : level->expansion->written.count);
    else
        bytes_add_slice(out, which == LABEL ? level->call->label : level->call->suffix);
}

/* The parameter that starts at `at`, with no length if there is none. */
static struct asl_slot parameter_at(const struct level *level, const char *at, const char *end,
                                    bool is_wrapped) {
    const bool ignores_case = level->as->symbols.rules.ignores_case;
    const uint32_t count = (uint32_t)level->names.count;
    for (uint32_t i = 0; i < count; i++)
        if (stands_at(at, end, level->names.items[i], ignores_case, is_wrapped))
            return (struct asl_slot){0, (uint32_t)level->names.items[i].length, i};
    if (!level->call || ((*at | 0x20) != 'a' && *at != '_'))
        return (struct asl_slot){0};
    for (enum implicit i = asl_is_68000(level->as) ? ATTRIBUTE : ALL_ARGUMENTS;
         i <= (level->call->macro->takes_label ? LABEL : ARGUMENT_COUNT); i++)
        if (stands_at(at, end, implicit_names[i], true, is_wrapped))
            return (struct asl_slot){0, (uint32_t)implicit_names[i].length, count + i};
    return (struct asl_slot){0};
}

/* The list is valid until the next call. */
static const struct asl_slot *find_slots(const struct level *level, struct slice line) {
    struct asl_state *state = asl_state(level->as);
    const uint32_t initials = level->expansion->initials;
    state->slots.count = 0;
    for (const char *at = line.start, *end = slice_end(line); at < end;) {
        const bool is_wrapped = *at == '\\';
        if (!is_alphanumeric(*at) && *at != '_' && !is_wrapped) {
            at++;
            continue;
        }
        struct asl_slot slot = initials & initial(at[is_wrapped])
                                   ? parameter_at(level, at + is_wrapped, end, is_wrapped)
                                   : (struct asl_slot){0};
        if (slot.length) {
            slot.start = (uint32_t)(at - line.start);
            slot.length += 2U * is_wrapped;
            ARRAY_PUSH(&state->slots, slot);
            at += slot.length;
        } else if (is_alphanumeric(*at)) {
            while (is_alphanumeric(*at))
                at++;
            /* What follows a letter is not the start of a name. */
            at += *at == '_';
        } else {
            at++;
        }
    }
    ARRAY_PUSH(&state->slots, (struct asl_slot){0});
    return state->slots.items;
}

/* False, with nothing appended, if the line has no parameter. */
FORCED_INLINE bool fill_slots(const struct level *level, struct slice line,
                              const struct asl_slot *slot, struct bytes *out) {
    if (!slot->length)
        return false;
    const char *copied = line.start;
    for (; slot->length && out->size <= LINE_LENGTH_MAX; slot++) {
        bytes_add_slice(out, slice_between(copied, line.start + slot->start));
        copied = line.start + slot->start + slot->length;
        if (slot->parameter >= level->names.count)
            add_implicit(level, (enum implicit)(slot->parameter - level->names.count), out);
        else if (level->first + slot->parameter < level->arguments.count)
            bytes_add_slice(out, level->arguments.items[level->first + slot->parameter]);
    }
    bytes_add_slice(out, slice_between(copied, slice_end(line)));
    return true;
}

static struct level level_of_call(struct assembler *as, const struct macro_call *call,
                                  const struct asl_expansion *expansion, size_t first) {
    return (struct level){
        as,
        expansion,
        call,
        {(struct slice *)call->macro->parameters, call->macro->parameter_count, 0},
        call->arguments,
        first};
}

/* `changed` says whether the line so far is in `out`. A loop has taken its lines when it began, so
 * a later `shift` does not change them: `inner` is the loop just inside the frame, or NULL. */
static bool substitute_frame(struct assembler *as, const struct frame *frame, size_t index,
                             const struct asl_expansion *inner, struct slice line, bool changed,
                             struct bytes *out) {
    const struct asl_expansion *expansion = asl_state(as)->expansions.items[index];
    struct level level = {as,
                          expansion,
                          NULL,
                          expansion->names,
                          expansion->written,
                          frame->iteration * expansion->names.count};
    if (frame->kind == FRAME_MACRO) {
        level = level_of_call(as, frame->call, expansion,
                              inner ? inner->shifted : frame->call->shifted);
    } else if (frame->parent->kind != FRAME_FILE) {
        changed = substitute_frame(as, frame->parent, index - 1, expansion, line, changed, out);
    }
    if (!expansion->initials)
        return changed;
    if (changed) {
        as->earlier_level.size = 0;
        bytes_add_slice(&as->earlier_level, slice_of_bytes(out));
        line = line_of_bytes(&as->earlier_level);
        out->size = 0;
    }
    if (inner || level.names.count > 8)
        reader_count_expansion(&as->input, line.length * (1 + level.names.count / 8));
    if (fill_slots(&level, line, find_slots(&level, line), out))
        return true;
    if (changed)
        bytes_add_slice(out, line);
    return changed;
}

static bool goes_on(struct slice line) {
    return line.length && slice_end(line)[-1] == '\\';
}

static void check_joint(struct assembler *as, struct slice first, struct slice last) {
    if (text_find(&asl_lexis, first, ";") < slice_end(first) &&
        text_before_comment(&asl_lexis, last).length)
        warn_at(as, WARNING_JOINED_COMMENT, column_of(as, slice_end(first) - 1),
                "this backslash makes the next line a part of the comment");
}

__attribute__((noinline)) static bool substitute_any(struct assembler *as, struct slice line,
                                                     struct bytes *out) {
    const struct slice first = line;
    const bool is_joined = goes_on(line);
    if (is_joined) {
        for (bool more = true; more && goes_on(line) && out->size <= LINE_LENGTH_MAX;) {
            bytes_add_slice(out, slice_inner(line, 0, 1));
            more = reader_take_line(&as->input, &line);
            line.length = more ? line.length : 0;
        }
        bytes_add_slice(out, line);
        check_joint(as, first, line);
    }
    const struct frame *frame = as->input.frame;
    return frame->kind == FRAME_FILE
               ? is_joined
               : substitute_frame(as, frame, asl_state(as)->depth - 1, NULL, line, is_joined, out);
}

__attribute__((noinline)) static bool substitute_known(struct assembler *as, struct asl_line *known,
                                                       struct slice line, struct bytes *out) {
    const struct asl_state *state = asl_state(as);
    const struct macro_call *call = as->input.frame->call;
    const struct level level =
        level_of_call(as, call, state->expansions.items[state->depth - 1], call->shifted);
    if (!known->slots) {
        const struct asl_slot *found = find_slots(&level, line);
        const size_t size = state->slots.count * sizeof *found;
        reader_count_expansion(&as->input, line.length * (level.names.count / 8));
        known->slots = memcpy(arena_alloc(as->arena, size), found, size);
    }
    return fill_slots(&level, line, known->slots, out);
}

struct asl_line *asl_new_line(struct assembler *as, struct asl_line **place) {
    *place = ARENA_NEW(as->arena, struct asl_line);
    (*place)->cpu = as->layout.cpu;
    return *place;
}

bool asl_substitute(struct assembler *as, struct slice line, struct bytes *out) {
    const struct frame *frame = as->input.frame;
    struct asl_line *known = goes_on(line) ? NULL : asl_line_of(as, frame, frame->last_line);
    asl_state(as)->line = known;
    if (!known)
        return (frame->kind != FRAME_FILE || goes_on(line)) && substitute_any(as, line, out);
    if (known->slots && !known->slots->length)
        return false;
    if (substitute_known(as, known, line, out))
        return true;
    asl_split_lastingly(as, known, line);
    return false;
}

struct slice asl_substitute_body(struct assembler *as, struct slice body) {
    const struct frame *frame = as->input.frame;
    struct bytes whole = {0}, changed = {0};
    for (const char *at = body.start; at < slice_end(body) && !as->report.stopped;) {
        struct slice line = slice_between(at, memchr(at, '\n', (size_t)(slice_end(body) - at)));
        at += line.length + 1;
        changed.size = 0;
        if (substitute_frame(as, frame, asl_state(as)->depth - 1, NULL, line, false, &changed))
            line = slice_of_bytes(&changed);
        reader_count_expansion(&as->input, 8 * line.length);
        bytes_add_slice(&whole, line);
        bytes_add(&whole, '\n');
    }
    const struct slice kept = slice_keep(as->arena, slice_of_bytes(&whole));
    bytes_free(&whole);
    bytes_free(&changed);
    return kept;
}
