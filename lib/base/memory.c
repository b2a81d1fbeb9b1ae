/* SPDX-License-Identifier: MIT */
#include "lib/base/memory.h"

#include <stdarg.h>
#include <stdio.h>

#include "lib/base/fuzzing.h"
#include "lib/base/host/pages.h"

/* Small blocks fit in the holes that growing arrays leave. */
enum { FIRST_BLOCK_SIZE = 16 << 10, LARGEST_BLOCK_SIZE = 32 << 10 };

struct arena_block {
    struct arena_block *next;
    void *memory;
};

static void *checked(void *block) {
    if (!block) {
        fputs("trias: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *memory_zeroed(size_t size) {
    return checked(calloc(1, size ? size : 1));
}

void *memory_resize(void *block, size_t size) {
    return checked(realloc(block, size ? size : 1));
}

void *memory_sparse(size_t size) {
    return checked(host_pages(size));
}

void memory_free_sparse(void *block, size_t size) {
    host_pages_free(block, size);
}

void *memory_dense(size_t size) {
    void *block = memory_resize(NULL, size);
    host_pages_prepare(block, size);
    return memset(block, 0, size);
}

void *array_grow(void *items, size_t *capacity, size_t item_size) {
    *capacity = *capacity ? *capacity * 2 : 8;
    return memory_resize(items, *capacity * item_size);
}

void *arena_adopt(struct arena *arena, void *block) {
    struct arena_block *record = memory_zeroed(sizeof *record);
    *record = (struct arena_block){arena->blocks, block};
    arena->blocks = record;
    return block;
}

void arena_extend(struct arena *arena, size_t size) {
    const size_t growth = arena->total < LARGEST_BLOCK_SIZE ? arena->total : LARGEST_BLOCK_SIZE;
    /* AddressSanitizer sees an overrun only at the end of a block. */
    arena->left = FUZZING ? size : size + growth + FIRST_BLOCK_SIZE;
    arena->total += arena->left;
    arena->next = arena_adopt(arena, growth && size < growth ? memory_dense(arena->left)
                                                             : memory_zeroed(arena->left));
}

void arena_free(struct arena *arena) {
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block->memory);
        free(block);
    }
    *arena = (struct arena){0};
}

void arena_absorb(struct arena *arena, struct arena *other) {
    while (other->blocks) {
        struct arena_block *block = other->blocks;
        other->blocks = block->next;
        block->next = arena->blocks;
        arena->blocks = block;
    }
    *other = (struct arena){0};
}

char *arena_copy(struct arena *arena, const void *bytes, size_t size) {
    char *copy = arena_alloc(arena, size + 1);
    if (size)
        memcpy(copy, bytes, size);
    return copy;
}

char *arena_printf(struct arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    char *copy = arena_copy(arena, checked(length < 0 ? NULL : text), (size_t)length);
    free(text);
    return copy;
}
