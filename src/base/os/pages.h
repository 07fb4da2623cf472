/* How memory is had from the system. Both are hints for speed, where the system takes them. */
#pragma once

#include "base/common.h"

enum { CACHE_LINE = 64 };

/* Where the system can, aligned to a cache line and, if it is large, on huge pages, which are far
 * quicker to touch for the first time. Released with free(). Leaves reporting a failure to the
 * caller. */
void *memory_for_pixels(size_t bytes);

/* What one file of a batch frees, the next one needs: keeps that from going back to the kernel. */
void pages_keep_freed(void);

/* Before threads start: has them all allocate from one heap, so that what one frees serves the
 * others. Threads that allocate all the time would wait for each other. */
void pages_share_one_heap(void);
