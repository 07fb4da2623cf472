/* Colour quantisation to a palette, in OKLab, with ordered dithering. */
#pragma once

#include "image/quantise/swatches.h"
#include "render/tiling/tile.h"

bool swatches_find(struct swatches *swatches, const struct bake *bake, int threads,
                   struct diag *diag);

/* Changes the colours of RGBA8 pixels, and keeps their alpha. */
void swatches_snap(const struct swatches *swatches, const struct tile *tile, struct patch pixels);
