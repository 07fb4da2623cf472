/* The difference picture: the art in dim grey, with bright marks where it changed.
 *
 * It is held at a byte a pixel, so that nothing is encoded until a difference is known. */
#pragma once

#include "image/sink.h"

/* A value below MARK_GREYS is an unchanged pixel's brightness; 0 is a clear one. */
enum mark { MARK_GREYS = 32, MARK_TOLERATED = MARK_GREYS, MARK_CHANGED, MARK_UNMATCHED, MARK_END };

struct difference_map {
    int width, height;
    int changed;     /* how many are MARK_CHANGED */
    uint8_t *values; /* row after row, to be freed */
};

static inline uint8_t *difference_map_row(const struct difference_map *marks, int y)
{
    return marks->values + (size_t)y * (size_t)marks->width;
}

bool difference_map_draw(const struct difference_map *marks, struct row_sink *sink, int threads, struct diag *diag);
