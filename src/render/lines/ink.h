/* Laying ink over a picture. */
#pragma once

#include "render/surface/surface.h"

struct painting {
    float *rgb[3];
    /* For a layer of ink alone: how much of each pixel it covers, with rgb premultiplied by that.
     * Else NULL. */
    float *coverage;
};

struct ink {
    struct color color;
    float tint; /* towards a dark shade of the art's colour */
    float *const *art;
};

void ink_lay(const struct painting *picture, const struct surface *surface, struct ink ink,
             const float *coverage, float opacity);
