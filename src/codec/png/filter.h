/* Rows of RGBA8 as a PNG stores them before they are compressed. */
#pragma once

#include "codec/indices.h"
#include "codec/png/unfilter.h"
#include "image/sink.h"

/* Which pixels are written, and how. */
struct png_packing {
    int width;
    int pixel_bits; /* 32, 24 without alpha, or 8 or 1 with a palette */
    struct indices indices;
};

struct png_strip {
    uint8_t *const *rows; /* by their number in the image */
    int first, end;
};

/* Of a sample, or an index. */
int png_bit_depth(const struct sink_header *header);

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
