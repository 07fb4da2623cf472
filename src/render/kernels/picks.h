/* Work along an edge concerns a few pixels in every row, too scattered for spans. Those pixels are
 * picked, and their values gathered into short planes, which any kernel that looks at no neighbour
 * can work on. */
#pragma once

#include "render/kernels/patch.h"

struct picked_pixel {
    int x, y;
};

struct picks {
    struct picked_pixel *at; /* row by row */
    int count;
};

/* The pixels of `rect` whose byte in `marks` is not 0. */
struct picks picks_of(struct scratch *scratch, struct patch marks, struct rect rect);

/* Those whose float is above `least`. */
struct picks picks_above(struct scratch *scratch, struct patch plane, struct rect rect,
                         float least);

/* The values of those pixels, as a patch of one row. `from` covers them all. */
struct patch picks_gather(struct scratch *scratch, struct picks picks, struct patch from);

/* The same for a plane over `rect`. NULL gives NULL. */
float *picks_gather_plane(struct scratch *scratch, struct picks picks, struct rect rect,
                          const float *plane);

/* Puts gathered floats back. */
void picks_scatter(struct picks picks, struct patch to, const float *values);
