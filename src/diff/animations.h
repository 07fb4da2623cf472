/* Two animations are compared as two sheets, with each frame in the same cell of both. */
#pragma once

#include "diff/diff.h"

/* Whether either side, once it has been opened, has several frames. */
INLINE bool pair_is_animated(const struct pair *pair)
{
    return pair->expected.frame_count > 1 || pair->actual.frame_count > 1;
}

/* A grid with room for the frames of either side. Free grid->frames. */
bool animations_make_grid(struct layout *grid, const struct pair *pair, struct diag *diag);

/* Makes the document's picture one of that grid, with its frames in the order that they play. */
bool animation_put_on_grid(struct document *document, const struct layout *grid, struct diag *diag);

/* 0 if the frame has no duration, or there is no such frame. */
INLINE int animation_duration(const struct document *document, int frame)
{
    const struct timeline *timeline = &document->timeline;
    return frame < timeline->frame_count ? timeline->frames[frame].milliseconds : 0;
}
