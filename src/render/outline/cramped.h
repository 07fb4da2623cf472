/* Where a frame has no room for the outer part of the outline, it moves inwards, over the art. */
#pragma once

#include "render/surface/surface.h"

/* How far around a tile cramped_coverage() reads, for a line of this width. */
int cramped_halo(const struct render *render, const struct frame_state *frame_state, float width);

/* How much of each pixel the line covers there; NULL away from the frame's border. Art is solid
 * from an alpha of `level`, out of 255. */
float *cramped_coverage(const struct surface *surface, float width, float level);

/* Sets the bytes where it may cover anything. */
void cramped_mark(const struct tile *area, float width, struct patch marks);
