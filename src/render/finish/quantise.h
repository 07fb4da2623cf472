/* Colour quantisation to a palette, in OKLab, with ordered dithering. */
#pragma once

#include "image/quantise/histogram.h"
#include "image/quantise/swatches.h"
#include "image/reel.h"
#include "render/tiling/tile.h"

/* The visible colours of the albedo, which is decoded as far as it takes to tell whether they fit.
 */
bool albedo_collect(struct palette_collector *collector, const struct bake *bake,
                    struct diag *diag);

/* The colours of a list, a file or the albedo. None for a palette that is yet to be chosen. */
bool swatches_find(struct swatches *swatches, const struct bake *bake, struct diag *diag);

bool swatches_choose(struct swatches *swatches, const struct histogram *histogram, int most,
                     struct diag *diag);

enum { DITHER_ORDER = 3, DITHER_SIDE = 1 << DITHER_ORDER };

/* A row of the ordered pattern, from 0 to 1. */
void dither_row(float thresholds[DITHER_SIDE], int y);

struct snapping {
    const struct swatches *swatches;
    struct match_cache *cache; /* or NULL */
    float dither;
    int dot_side; /* of the dither pattern, which starts at (0, 0) */
};

/* Changes the colours of RGBA8 pixels, and keeps their alpha. */
void swatches_snap(const struct snapping *snapping, struct patch pixels);

/* If palette.colors is a number, chooses that many for all of a reel's bitmaps, and snaps them to
 * those. They are to be baked without a palette, and not premultiplied. */
bool reel_reduce_colors(struct reel *reel, const struct palette_params *params, int zoom,
                        struct diag *diag);
