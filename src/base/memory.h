/* Allocation that reports its own failure. Everything here is released with free(). */
#pragma once

#include "base/diag.h"

enum { CACHE_LINE = 64 };

/* Records that memory ran out, for allocations that a library made. Returns false. */
bool memory_fail(struct diag *diag);

void *memory_alloc(size_t count, size_t size, struct diag *diag);
void *memory_zeroed(size_t count, size_t size, struct diag *diag);

/* Aligned for any vector and, if it is large, on huge pages, which are far quicker to touch for the
 * first time. Leaves reporting a failure to the caller. */
void *memory_for_pixels(size_t bytes);

/* Makes room for `count` items in a growing array, given the address of its pointer. */
bool memory_reserve(void *array_address, size_t *capacity, size_t count, size_t size,
                    struct diag *diag);

PRINTF_LIKE(2, 3) char *memory_printf(struct diag *diag, const char *format, ...);
