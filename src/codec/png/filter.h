/* Rows of RGBA8 as a PNG stores them before they are compressed. */
#pragma once

#include <string.h>

#include "codec/png/unfilter.h"
#include "image/sink.h"

enum { INDEX_SLOT_BITS = 11 };

/* Which pixels are written, and how. */
struct png_packing {
    int width;
    int pixel_bytes; /* 4, 3 without alpha, or 1 with a palette */
    uint8_t clear_index;
    uint32_t slot_colors[1 << INDEX_SLOT_BITS]; /* a hash table of the palette; 0 is free */
    uint8_t slot_indices[1 << INDEX_SLOT_BITS];
};

struct png_strip {
    uint8_t *const *rows; /* by their number in the image */
    int first, end;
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

void png_packing_init(struct png_packing *packing, const struct sink_header *header);

/* How many bytes `rows` filtered rows have. */
size_t png_filtered_bytes(const struct png_packing *packing, int rows);

/* The size of the buffer that it takes to make them. */
size_t png_filter_room(const struct png_packing *packing, int rows);

/* Filters one row of RGBA8 by FILTER_SUB, FILTER_UP or FILTER_PAETH. */
void png_filter_row(enum png_filter filter, const uint8_t *row, const uint8_t *above, int bytes,
                    uint8_t *out);

/* By one of those, or by FILTER_NONE, which is the only one for a palette. */
void png_filter_strip(const struct png_packing *packing, const struct png_strip *strip,
                      enum png_filter filter, uint8_t *out);

/* Guesses which filter compresses a strip of colours best. */
enum png_filter png_guess_filter(const struct png_strip *strip, int width);
