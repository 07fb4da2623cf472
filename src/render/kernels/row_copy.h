/* Copying the rows of a tile, which are too short for memcpy() to get going, and lie too far apart
 * for the CPU to foresee the next. */
#pragma once

#include <string.h>

#include "base/memory.h"

/* How early a row is asked for: by about as many cache lines as can be on their way at once. */
INLINE int rows_ahead(size_t row_bytes)
{
    return 1 + (int)(32 * CACHE_LINE / (row_bytes + CACHE_LINE));
}

INLINE void row_prefetch(const uint8_t *row, size_t bytes)
{
    for (size_t i = 0; i < bytes; i += CACHE_LINE)
        __builtin_prefetch(row + i);
    __builtin_prefetch(row + bytes - 1);
}

typedef uint8_t half_line __attribute__((vector_size(CACHE_LINE / 2), aligned(1), may_alias));

INLINE void line_copy(uint8_t *to, const uint8_t *from)
{
    ((half_line *)to)[0] = ((const half_line *)from)[0];
    ((half_line *)to)[1] = ((const half_line *)from)[1];
}

/* Meanwhile, as many bytes at `later` are brought into the cache. */
INLINE void row_copy(uint8_t *to, const uint8_t *from, size_t bytes, const uint8_t *later)
{
    if (bytes < CACHE_LINE) {
        memcpy(to, from, bytes);
        return;
    }
    size_t last = bytes - CACHE_LINE;
    for (size_t i = 0; i < last; i += CACHE_LINE) {
        __builtin_prefetch(later + i);
        line_copy(to + i, from + i);
    }
    __builtin_prefetch(later + last);
    __builtin_prefetch(later + bytes - 1);
    line_copy(to + last, from + last);
}
