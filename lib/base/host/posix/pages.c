/* SPDX-License-Identifier: MIT */
#include "lib/base/host/pages.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void *map(void *place, size_t size) {
    void *block = mmap(place, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | (place ? MAP_FIXED : 0), -1, 0);
    return block == MAP_FAILED ? NULL : block;
}

void *host_pages(size_t size) {
    return map(NULL, size);
}

void host_pages_free(void *block, size_t size) {
    munmap(block, size);
}

void host_pages_clear(void *block, size_t offset, size_t size) {
    uint8_t *start = (uint8_t *)block + offset;
    if (!map(start, size - offset))
        memset(start, 0, size - offset);
}

void host_pages_prepare(void *start, size_t size) {
    enum { PAGE = 4096, WORTHWHILE = 8 * PAGE };
    const size_t skipped = -(uintptr_t)start % PAGE;
    if (size >= WORTHWHILE)
        madvise((uint8_t *)start + skipped, (size - skipped) / PAGE * PAGE, MADV_POPULATE_WRITE);
}

void *host_heap_end(void) {
    return sbrk(0);
}
