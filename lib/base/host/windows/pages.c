/* SPDX-License-Identifier: MIT */
#include "lib/base/host/windows/native.h"

#include "lib/base/host/pages.h"

void *host_pages(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void host_pages_free(void *block, size_t size) {
    (void)size;
    VirtualFree(block, 0, MEM_RELEASE);
}

void host_pages_clear(void *block, size_t offset, size_t size) {
    uint8_t *start = (uint8_t *)block + offset;
    if (!VirtualFree(start, size - offset, MEM_DECOMMIT) ||
        !VirtualAlloc(start, size - offset, MEM_COMMIT, PAGE_READWRITE))
        memset(start, 0, size - offset);
}

void host_pages_prepare(void *start, size_t size) {
    (void)start, (void)size;
}

void *host_heap_end(void) {
    return NULL;
}
