/* Rows of RGBA8 as a PNG stores them before they are compressed. */
#pragma once

#include "codec/png_unfilter.h"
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

void png_packing_init(struct png_packing *packing, const struct sink_header *header);

/* How many bytes `rows` filtered rows have. */
size_t png_filtered_bytes(const struct png_packing *packing, int rows);

/* The size of the buffer that it takes to make them. */
size_t png_filter_room(const struct png_packing *packing, int rows);

/* Guesses, from a sample, which filter compresses the strip best. */
enum png_filter png_choose_filter(const struct png_packing *packing, const struct png_strip *strip);

/* Any filter but FILTER_AVERAGE. */
void png_filter_strip(const struct png_packing *packing, const struct png_strip *strip,
                      enum png_filter filter, uint8_t *out);
