/* Analytic screens: patterns whose coverage is computed at each pixel, at any size and angle. */
#pragma once

#include "base/maths.h"
#include "render/halftone/lattice.h"
#include "render/surface/surface.h"

enum { DOT_TONES = 256 };

/* The change from one pixel to the next. */
struct gradient {
    float x, y;
};

struct analytic_screen {
    const struct screen_params *params;
    uint32_t seed;
    struct lattice lattice;
    float size;
    struct gradient along, across; /* of the position on the screen, in cells */
    float edge;                    /* pixels that an edge is smoothed over */
    float dot_radius[DOT_TONES];   /* by the root of the share: where a dot's coverage ends */
};

void analytic_screen_init(struct analytic_screen *analytic, const struct look *look, int screen,
                          const struct frame_state *frame_state);

/* Turns the share of ink asked for at each pixel into the pixel's coverage. */
void analytic_screen_apply(const struct analytic_screen *analytic, const struct surface *surface,
                           float *share);
