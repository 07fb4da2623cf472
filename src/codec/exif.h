/* What we want from a photograph's metadata, all of it in TIFF directories. */
#pragma once

#include "codec/input.h"

/* How to find a pixel of the upright picture in the stored one: swap x and y, then mirror. */
struct orientation {
    bool swaps, mirrors_x, mirrors_y;
};

/* Starts as {0}. */
struct exif {
    struct orientation orientation;
    double dpi[2]; /* along the stored x and y; 0 if not stated */
};

/* Reads Exif data, with or without the label that it has in a JPEG. What it does not state stays as
 * it was. */
void exif_read(struct exif *exif, const uint8_t *bytes, size_t size);

/* Reads the index of a Multi-Picture Format (MPF) file, from its TIFF header on. Returns where the
 * pictures after the first lie, counted from that header; an empty span if there are none. */
struct byte_span mpf_further_pictures(const uint8_t *bytes, size_t size);
