/* Chooses a palette for a picture. */
#pragma once

#include "image/pixel.h"
#include "image/quantise/histogram.h"

/* Gives the counted colours themselves if there are at most `most` (1 to 256), and else that many
 * or fewer to stand for them, to be matched as SWATCHES_CHOSEN. They run from dark to light. */
bool palette_choose(struct palette *palette, const struct histogram *histogram, int most,
                    struct diag *diag);
