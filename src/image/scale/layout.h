/* The frames of a sheet that is made a whole number of times smaller or larger. */
#pragma once

#include "base/diag.h"
#include "image/timeline.h"

/* Lays out a sheet that is not padded yet anew. Each frame shrinks from its own untrimmed corner,
 * and a remainder makes a last pixel, so that none is lost and none shares a pixel. A grid stays a
 * grid, with its cell, margin and spacing each divided and rounded up. Free small->frames. */
bool layout_shrink(struct layout *small, const struct layout *full, int factor, struct diag *diag);

/* Changes a timeline of the full layout into one of the small. */
void timeline_shrink(struct timeline *timeline, const struct layout *small, int factor);

/* Refuses a size past the limits, on behalf of the file `name`. */
bool layout_zoom(struct layout *layout, int factor, const char *name, struct diag *diag);

void timeline_zoom(struct timeline *timeline, int factor);

INLINE struct rect rect_zoom(struct rect r, int factor)
{
    return (struct rect){r.x * factor, r.y * factor, r.width * factor, r.height * factor};
}
