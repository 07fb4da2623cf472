/* Colour quantisation to a palette, in OKLab, with ordered dithering. */
#pragma once

#include "render/tiling/tile.h"

struct swatches {
    struct palette palette; /* of no colours, if there is none */
    float lab[3][LIMIT_PALETTE_COLORS];
    uint32_t pixels[LIMIT_PALETTE_COLORS];
};

bool swatches_init(struct swatches *swatches, const struct bake *bake, int threads,
                   struct diag *diag);

/* Changes the colours of RGBA8 pixels, and keeps their alpha. */
void swatches_snap(const struct swatches *swatches, const struct tile *tile, struct patch pixels);
