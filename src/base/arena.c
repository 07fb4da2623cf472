#include "base/arena.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/os/pages.h"

/* A huge page counts in full once it is touched, so a small arena keeps to exact sizes. */
enum { SMALL_BYTES = 3 << 20, SLAB_BYTES = 16 << 20 };

static bool add_slab(struct arena *arena, size_t bytes)
{
    bool is_exact = arena->taken < SMALL_BYTES || bytes > SLAB_BYTES / 2;
    size_t size = is_exact ? bytes : SLAB_BYTES - CACHE_LINE;
    uint8_t *slab = memory_for_pixels(CACHE_LINE + size);
    if (!slab)
        return false;
    *(void **)slab = arena->slabs;
    *arena = (struct arena){slab, slab + CACHE_LINE, size, arena->taken};
    return true;
}

void *arena_take(struct arena *arena, size_t bytes)
{
    if (bytes > arena->left && !add_slab(arena, bytes))
        return NULL;
    arena->next += bytes;
    arena->left -= bytes;
    arena->taken += bytes;
    return arena->next - bytes;
}

void arena_free(struct arena *arena)
{
    for (void *slab = arena->slabs, *older; slab; slab = older) {
        older = *(void **)slab;
        free(slab);
    }
    *arena = (struct arena){0};
}
