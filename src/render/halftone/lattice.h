/* The lattice of a screen: how far apart its cells lie in one frame, and which way they run. */
#pragma once

#include "render/tiling/state.h"

/* A cell is spanned by (a, b) and (-b, a), in pixels, with y downwards. */
struct lattice {
    float a, b;
    /* 1 if every cell starts on a whole pixel, 2 if every other one does, and else 0. */
    int cells_to_repeat;
};

struct lattice lattice_of(const struct look *look, int screen,
                          const struct frame_state *frame_state);

/* A lattice that repeats on the pixel grid does so like a brick wall (Holladay, 1980). */
struct brick {
    int width, height;
    int shift; /* of each course against the last */
};

struct brick lattice_brick(struct lattice lattice);

/* The courses after which the wall has no shift. */
int brick_courses(struct brick brick);
