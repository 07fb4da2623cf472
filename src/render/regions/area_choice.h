/* Joint upsampling: gives each pixel the colour of one of the flat areas around it. */
#pragma once

#include "base/common.h"

enum { CANDIDATES = 5 };

/* The arrays have a value for each pixel. */
struct choices {
    const uint32_t *candidates[CANDIDATES]; /* the pixel's own cell first */
    float *curve[4];
    float sharpness; /* that narrows the curve's edge to a pixel */
    float detail;    /* the contrast from which a detail that has no area is kept */
    bool is_hard;
};

void areas_choose(uint32_t *pixels, struct choices from, int count);
