/* Frames that are held whole, upright and untrimmed: what an animation or an atlas is made from. */
#pragma once

#include "image/bitmap.h"
#include "image/timeline.h"

/* Starts as {0}. Each listed frame's `index` is into `bitmaps`, which may differ in size. */
struct reel {
    struct bitmap *bitmaps;
    int bitmap_count;
    size_t bitmap_capacity;
    struct timeline timeline;
};

/* Tells whether the bitmaps can be indexed, with an entry left for clear pixels. `palette` stays as
 * it is if it has all their colours, and else becomes those. */
bool reel_find_palette(const struct reel *reel, struct palette *palette);

void reel_free(struct reel *reel);
