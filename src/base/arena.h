/* Memory for rows that is taken piece by piece, and freed all at once. When there is much of it, it
 * comes in huge pages, which spare a tile a miss in the page tables for each of its rows. */
#pragma once

#include "base/common.h"

/* Starts as {0}. */
struct arena {
    void *slabs; /* a list, linked through their first bytes */
    uint8_t *next;
    size_t left, taken;
};

/* `bytes` are whole cache lines. NULL if memory ran out. */
void *arena_take(struct arena *arena, size_t bytes);

void arena_free(struct arena *arena);
