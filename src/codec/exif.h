/* The one thing that we want from a photograph's EXIF data: which way up it is. */
#pragma once

#include "base/common.h"

/* How to find a pixel of the upright picture in the stored one: swap x and y, then mirror. */
struct orientation {
    bool swaps, mirrors_x, mirrors_y;
};

/* Reads a JPEG's APP1 segment. Returns false, and changes nothing, if it states no orientation. */
bool exif_read_orientation(const uint8_t *segment, size_t size, struct orientation *orientation);
