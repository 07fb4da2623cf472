/* The step operator: a line one pixel wide along each hard edge, as coverage. Nothing in it is
 * decided yes or no, so its lines are whole, and noise in the source cannot make them pop. */
#pragma once

#include "render/lines/operators.h"

enum { STEPS_HALO = 4 };

/* Planes over the operand's rectangle, which hold from STEPS_HALO within its border. For each
 * axis: the height of the step that a pixel lies on, and its share of that step's line. */
struct steps {
    struct rect rect;
    float *height[2], *share[2];
};

/* In an edge map's place, the four are kept as the bytes of a word: the heights by their square
 * roots, up to this many times the line's threshold, and then the shares. */
#define STEPS_TALLEST 9.f

/* With `stops_short`, a step that runs along the silhouette, just within it, is none. */
struct steps steps_find(struct scratch *scratch, const struct operand *operand, bool stops_short);

struct patch steps_pack(struct scratch *scratch, const struct steps *steps, struct rect rect,
                        float threshold);
