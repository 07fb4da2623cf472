/* Where on the sheet there is any art, in small cells. Much of a sprite sheet is clear, and a pass
 * that draws only near the art learns that here, without reading those pixels. */
#pragma once

#include "render/tiling/state.h"

/* Fills in render->occupancy, unless the albedo is opaque. */
void occupancy_add(struct render *render);

enum { SPREAD_ANYWHERE = -1 };

/* A rectangle of one frame's target, as it lies on the sheet, that is worked through from the left.
 */
struct stretches {
    const struct render *render;
    const struct frame_state *frame_state;
    struct rect left;
    int spread;    /* how far from the art there may be something to draw, or SPREAD_ANYWHERE */
    int least_gap; /* the fewest idle columns that end a stretch */
};

/* Takes the next stretch off what is left. There is something to draw only in `busy`, which may be
 * empty. */
struct rect stretches_take(struct stretches *stretches, struct rect *busy);
