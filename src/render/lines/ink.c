#include "render/lines/ink.h"

#include "base/maths.h"

#define TINT_SHADE 0.35f

/* The ink is base + art * gain. */
KERNEL(static, lay_plane,
       (float *values, float base, const float *art, float gain, const float *coverage,
        float opacity, int count),
       (values, base, art, gain, coverage, opacity, count))
{
    EACH (i, count)
        values[i] = mix(values[i], base + art[i] * gain, coverage[i] * opacity);
}

KERNEL(static, shade_plane,
       (float *values, float color, const float *art, const float *shade, float gain,
        const float *coverage, int count),
       (values, color, art, shade, gain, coverage, count))
{
    EACH (i, count)
        values[i] += (art[i] * TINT_SHADE - color) * gain * shade[i] * coverage[i];
}

void ink_lay(const struct painting *picture, struct ink ink, const float *coverage, float opacity,
             int count)
{
    if (ink.tint == 0)
        rgb_mix(picture->rgb, ink.color, coverage, opacity, count);
    for (int c = 0; ink.tint != 0 && c < 3; c++)
        lay_plane(picture->rgb[c], color_channel(ink.color, c) * (1 - ink.tint), ink.art[c],
                  ink.tint * TINT_SHADE, coverage, opacity, count);
    for (int c = 0; ink.shade && c < 3; c++)
        shade_plane(picture->rgb[c], color_channel(ink.color, c), ink.art[c], ink.shade,
                    (1 - ink.tint) * opacity, coverage, count);
    if (picture->coverage)
        lay_plane(picture->coverage, 1, coverage, 0, coverage, opacity, count);
}
