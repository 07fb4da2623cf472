/* Finds the ramps among a set of colours: which is the shade of which. */
#pragma once

#include "base/diag.h"
#include "image/oklab.h"

enum { LIMIT_RAMP_COLORS = 1024 };
enum { DARKER, LIGHTER, NO_STEP = -1 };

struct ramp_color {
    uint32_t pixel; /* RGBA8, opaque */
    uint32_t count; /* of the art's pixels that have it */
    struct oklab lab;
    int next[2]; /* DARKER and LIGHTER along its ramp, or NO_STEP */
};

/* Fills in `lab` and `next`, of at most LIMIT_RAMP_COLORS. */
bool ramps_link(struct ramp_color *colors, int count, struct diag *diag);

/* Adds colours at the ends of ramps, at most two for each that there is. Returns the new count. */
int ramps_extend(struct ramp_color *colors, int count);
