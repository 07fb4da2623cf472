/* The difference picture: the art in dim grey, with bright colours where it changed.
 *
 * It is held at a byte a pixel, so that nothing is encoded until a difference is known. */
#pragma once

#include "image/sink.h"

/* A value below CHANGE_GREYS is an unchanged pixel's brightness; 0 is a clear one. */
enum change {
    CHANGE_GREYS = 32,
    CHANGE_TOLERATED = CHANGE_GREYS,
    CHANGE_FOUND,
    CHANGE_UNMATCHED,
    CHANGE_END
};

struct difference_map {
    int width, height;
    int changed;     /* how many are CHANGE_FOUND */
    uint8_t *values; /* row after row, to be freed */
};

static inline uint8_t *difference_map_row(const struct difference_map *changes, int y)
{
    return changes->values + (size_t)y * (size_t)changes->width;
}

bool difference_map_draw(const struct difference_map *changes, struct row_sink *sink, int threads,
                         struct diag *diag);
