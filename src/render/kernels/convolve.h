/* A short symmetric kernel, applied down the columns and then along the rows. */
#pragma once

#include "render/kernels/patch.h"

enum { MOST_TAPS_RADIUS = 8 };

struct taps {
    int radius; /* 2, 3, 4, 6 or 8: each has a loop of its own, with the sum in a register */
    float weights[MOST_TAPS_RADIUS + 1];
};

/* `from` covers all that the taps reach. */
void convolve(struct scratch *scratch, struct patch to, struct patch from, const struct taps *taps);

/* The same for three planes, in which a value counts as far as all cells on the way to it are open.
 * `open` has the rectangle of each `from`. Where all are open, the bits are those of convolve(). */
void convolve_between(struct scratch *scratch, const struct patch to[3], const struct patch from[3],
                      struct patch open, const struct taps *taps);
