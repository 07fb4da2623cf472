/* Halving and doubling planes of floats. Cells are anchored to the untrimmed frame, so a value
 * does not depend on the tile that asks for it. */
#pragma once

#include "render/kernels/patch.h"

/* The cells of 2^levels pixels that a rectangle touches, and the pixels of such cells. */
struct rect rect_coarser(struct rect rect, int levels);
struct rect rect_finer(struct rect rect, int levels);

/* The mean of each 2x2 block. */
struct patch pyramid_halve(struct scratch *scratch, struct patch fine, enum beyond beyond);

/* The plane 2^levels times as fine, over `rect`, along a quadratic B-spline. It reads up to two
 * coarse cells around. */
struct patch pyramid_enlarge(struct scratch *scratch, struct patch coarse, int levels,
                             struct rect rect, enum beyond beyond);

/* The same over all of `fine`, in strips, so that no second copy of a large plane is made. */
void pyramid_enlarge_into(struct scratch *scratch, struct patch fine, struct patch coarse,
                          int levels, enum beyond beyond);

/* The cell under each pixel of `rect`, for any values of four bytes, with 0 beyond them. */
struct patch pyramid_repeat(struct scratch *scratch, struct patch coarse, int levels,
                            struct rect rect);
