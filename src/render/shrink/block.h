/* Reduces a block of pixels to one, in every map at once. */
#pragma once

#include "image/frame.h"
#include "image/role.h"
#include "image/window.h"

enum { LIMIT_SHRINK = 64, BLOCK_PIXELS = LIMIT_SHRINK * LIMIT_SHRINK };

/* Starts with its three settings, and the rest 0. */
struct reducer {
    const struct row_window *maps; /* by role; without rows where there is no such map */
    bool blends, is_premultiplied;

    /* The block in hand. A sample is RGBA16, or the bits of a distance. */
    int count;
    uint64_t samples[BLOCK_PIXELS];
    uint16_t weights[BLOCK_PIXELS]; /* how much each pixel counts, as the albedo has it */
    struct vote {
        uint64_t sample;
        uint32_t weight;
    } votes[2 * BLOCK_PIXELS]; /* a hash table, which is left empty */
};

/* Writes the pixel (x, y) of each of `small`'s maps from the pixels in `block`. Those are the
 * stored part of `area` pixels, whose others are clear. */
void block_reduce(struct reducer *reducer, struct rect block, int area,
                  const struct row_window *small, int x, int y);
