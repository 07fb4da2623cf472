/* The index of each pixel in a palette that is known to hold its colour. */
#pragma once

#include <string.h>

#include "image/pixel.h"

enum { INDEX_SLOT_BITS = 11 };

struct indices {
    uint8_t clear;
    uint32_t slot_colors[1 << INDEX_SLOT_BITS]; /* a hash table of the palette; 0 is free */
    uint8_t slot_indices[1 << INDEX_SLOT_BITS];
};

INLINE uint32_t pixel_at(const uint8_t *row, int x)
{
    uint32_t pixel;
    memcpy(&pixel, row + 4 * x, sizeof pixel);
    return pixel;
}

/* Times 2^32 over the golden ratio, which spreads numbers evenly in the top bits. */
INLINE uint32_t scrambled(uint32_t number)
{
    return number * 0x9e3779b1U;
}

/* The palette's first clear entry or, if it has none, the index after its last. */
int indices_clear(const struct palette *palette);

/* How many entries a file needs. */
int indices_count(const struct palette *palette, bool has_clear_pixels);

void indices_init(struct indices *indices, const struct palette *palette);

void indices_of_row(const struct indices *indices, const uint8_t *row, int width, uint8_t *out);
