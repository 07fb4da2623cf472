/* Laying ink over a picture. */
#pragma once

#include "render/surface/surface.h"

struct painting {
    float *rgb[3];
    /* For a layer of ink alone: how much of each pixel it covers, with rgb premultiplied by that.
     * Else NULL. */
    float *coverage;
};

/* Its planes from that index on. */
INLINE struct painting painting_from(const struct painting *picture, int first)
{
    return (struct painting){
        {picture->rgb[0] + first, picture->rgb[1] + first, picture->rgb[2] + first},
        picture->coverage ? picture->coverage + first : NULL};
}

struct ink {
    struct color color;
    float tint; /* towards a dark shade of the art's colour */
    float *const *art;
    const float *shade; /* or NULL: at each pixel, a further share of the way to that shade */
};

/* The width of the outline or of a line, in pixels. */
INLINE float ink_width(const struct look *look, struct length width, float basis)
{
    float weight = look->ink.weight;
    return size_of((struct length){.share = width.share * weight, .pixels = width.pixels * weight},
                   basis);
}

void ink_lay(const struct painting *picture, struct ink ink, const float *coverage, float opacity,
             int count);
