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
