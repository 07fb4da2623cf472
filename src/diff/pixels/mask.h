/* The pixels that a comparison ignores. */
#pragma once

#include "image/bitmap.h"

/* Reads an image whose opaque pixels are the ones to ignore. Free mask->pixels. */
bool mask_read(struct bitmap *mask, const char *path, struct diag *diag);

/* Copies row `y` of `actual` to `out`, but takes each masked pixel from `expected`. The mask
 * repeats, so that one of a frame's size covers every cell of a grid. */
void mask_apply(const struct bitmap *mask, int y, const uint8_t *expected, const uint8_t *actual,
                int width, size_t pixel_size, uint8_t *out);
