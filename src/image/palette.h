/* Collects the distinct colours of an image. */
#pragma once

#include "image/pixel.h"

#define OPAQUE_BLACK 0xFF000000u

/* Fibonacci hashing, to `bits` bits. */
INLINE uint32_t color_hash(uint32_t pixel, int bits)
{
    return pixel * 0x9E3779B1u >> (32 - bits);
}

enum { PALETTE_SLOT_BITS = 10 };

/* Starts as {0}. */
struct palette_collector {
    struct palette palette;                /* in the order in which they first appear */
    bool overflows;                        /* there were more than a palette holds */
    uint32_t seen[1 << PALETTE_SLOT_BITS]; /* a hash table of them; 0 is free */
};

/* Adds the visible colours of RGBA8 pixels. Returns false once there are too many. */
bool palette_collect(struct palette_collector *collector, const uint32_t *pixels, int count,
                     bool is_premultiplied);

/* Whether an RGBA8 pixel is opaque, and one of the palette's colours. */
bool palette_has(const struct palette *palette, uint32_t pixel);

/* Whether it has a clear entry, or room for one. */
bool palette_can_be_clear(const struct palette *palette);
