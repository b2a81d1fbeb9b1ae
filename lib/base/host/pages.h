/* SPDX-License-Identifier: MIT */
/* Memory by the page. */
#ifndef TRIAS_LIB_BASE_HOST_PAGES_H
#define TRIAS_LIB_BASE_HOST_PAGES_H

#include <stddef.h>

/* A large zeroed block, of which only the pages that are used cost anything. NULL if there is no
 * memory. */
void *host_pages(size_t size);
void host_pages_free(void *block, size_t size);
/* Zeroes such a block from `offset`, a multiple of 64 KiB, at no cost for the unused pages. */
void host_pages_clear(void *block, size_t offset, size_t size);
/* A hint that a part of any block is about to be used in full, which saves a fault for each page.
 */
void host_pages_prepare(void *start, size_t size);
/* Where the heap ends, which grows in steps of many pages. NULL if the host does not tell. */
void *host_heap_end(void);

#endif
