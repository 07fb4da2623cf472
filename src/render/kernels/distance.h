/* The one distance transform: how far each pixel is from the nearest seed. */
#pragma once

#include "render/kernels/patch.h"
#include "render/units.h"

enum {
    SEED_STEPS = 16,          /* to a pixel, in a seed's offset */
    SEED_OFFSETS_RADIUS = 24, /* beyond this radius, offsets are too small to see, and ignored */
};

struct seeds {
    struct rect rect; /* there are none outside it */
    const uint8_t *is_seed;
    const int8_t *offset_x, *offset_y; /* from the pixel's centre; both NULL for none */
};

struct distances {
    struct patch squared; /* floats; exact up to the radius, and merely larger beyond it */
    struct patch nearest; /* ints, if asked for: the index in the seeds' rectangle of that seed or,
                             with none in reach, of the pixel itself */
};

/* `rect` lies within the seeds' rectangle. A seed counts if its pixel is at most `radius` away
 * along each axis. Of two seeds that are equally near, the same one wins in every tile. */
struct distances distances_find(struct scratch *scratch, const struct seeds *seeds,
                                struct rect rect, int radius, enum pen_shape shape,
                                bool wants_nearest);

struct pen {
    float radius;
    bool antialias;
    /* Optional, over the rectangle that is asked about: the share of its radius that the pen keeps
     * at each pixel, counted from `least_radius`. */
    const float *kept;
    float least_radius;
};

/* How much of each pixel of `rect` lies within the pen's radius of the seeds' pixels: with
 * antialiasing that fades over the next pixel out, and without it, it goes by the centres. */
float *distances_coverage(struct scratch *scratch, struct patch squared, struct rect rect,
                          struct pen pen);

/* Replaces each index of a nearest seed by that seed's pixel, from RGBA8 over the seeds' rectangle.
 */
struct patch distances_fetch(struct distances distances, struct patch pixels);
