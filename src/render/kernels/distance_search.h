/* The two ways in which distances_find() fills its patches. */
#pragma once

#include <stdlib.h>

#include "render/kernels/distance.h"

struct distance_search {
    const struct seeds *seeds;
    int radius;
    enum pen_shape shape;
    struct distances found;
};

/* Up to SEED_OFFSETS_RADIUS. The cost follows the length of the seeds' border. */
void distances_stamp(struct scratch *scratch, const struct distance_search *search);

/* For any radius, without offsets. The cost follows the area. */
void distances_by_envelope(struct scratch *scratch, const struct distance_search *search);

INLINE int squared_length(int dx, int dy, enum pen_shape shape)
{
    if (shape == PEN_ROUND)
        return dx * dx + dy * dy;
    int length = shape == PEN_SQUARE ? max_int(abs(dx), abs(dy)) : abs(dx) + abs(dy);
    return length * length;
}
