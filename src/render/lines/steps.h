/* The step operator: a line one pixel wide along each hard edge, as coverage. Nothing in it is
 * decided yes or no, so its lines are whole, and noise in the source cannot make them pop. */
#pragma once

#include "render/lines/operators.h"

enum { STEPS_HALO = 4 };

/* Planes over the operand's rectangle, which hold from STEPS_HALO within its border. */
struct steps {
    struct rect rect;
    float *cracks[2], *height[2]; /* by axis; the height is that of the step that a pixel lies on */
    float *responses;             /* the larger height; 0 on clear pixels, and on no others */
};

/* A step's line fades in between these shares of the lower threshold. */
#define STEPS_FADE_FROM 0.7f
#define STEPS_FADE_TO 1.3f

/* In an edge map's place, steps are kept as the bytes of a word: the two heights by their square
 * roots, up to this many times the line's threshold, and then the pixel's shares of the two lines.
 * The word may be 0 where both are too low to be drawn. */
#define STEPS_TALLEST 9.f

/* With `stops_short`, a step that runs along the silhouette, just within it, is none. */
struct steps steps_find(struct scratch *scratch, const struct operand *operand, bool stops_short);

struct patch steps_pack(struct scratch *scratch, const struct steps *steps, struct rect rect,
                        const struct line_params *line);
