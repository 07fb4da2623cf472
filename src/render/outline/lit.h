/* outline.lit: where the silhouette faces the first light, the outline gives way. */
#pragma once

#include "render/kernels/blur.h"
#include "render/surface/surface.h"

/* From 0 to 1 at each pixel: how far the line has turned to a shade of the art, and how much of
 * its width is left. */
struct giving_way {
    float *shade, *kept;
};

bool lit_is_on(const struct look *look);

/* How far around a rectangle it reads, for a line of this width. */
int lit_halo(float width);

struct blur lit_prepare(const struct tile *area, float width, struct rect rect);
struct giving_way lit_read(const struct blur *blurred_alpha, const struct surface *surface);
