/* Walking bytes that are mostly 0. */
#pragma once

#include <string.h>

#include "base/common.h"

/* The first byte from i on that is not 0, or `end` if there is none before that. */
INLINE int next_nonzero(const uint8_t *bytes, int i, int end)
{
    for (uint64_t eight; i + 8 <= end; i += 8) {
        memcpy(&eight, bytes + i, sizeof eight);
        if (eight)
            return i + __builtin_ctzll(eight) / 8;
    }
    while (i < end && !bytes[i])
        i++;
    return i;
}
