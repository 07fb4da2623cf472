#include "render/lines/ink.h"

#include "base/maths.h"

#define TINT_SHADE 0.35f

/* The ink is base + art * gain. */
KERNEL(static, lay_tinted,
       (float *const *rgb, struct color base, float *const *art, float gain, const float *coverage,
        float opacity, int count),
       (rgb, base, art, gain, coverage, opacity, count))
{
    float *r = rgb[0], *g = rgb[1], *b = rgb[2];
    const float *art_r = art[0], *art_g = art[1], *art_b = art[2];
    EACH (i, count) {
        float share = coverage[i] * opacity;
        r[i] = mix(r[i], base.r + art_r[i] * gain, share);
        g[i] = mix(g[i], base.g + art_g[i] * gain, share);
        b[i] = mix(b[i], base.b + art_b[i] * gain, share);
    }
}

KERNEL(static, cover, (float *covered, const float *coverage, float opacity, int count),
       (covered, coverage, opacity, count))
{
    EACH (i, count)
        covered[i] = mix(covered[i], 1, coverage[i] * opacity);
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
    else
        lay_tinted(picture->rgb, color_scaled(ink.color, 1 - ink.tint), ink.art,
                   ink.tint * TINT_SHADE, coverage, opacity, count);
    for (int c = 0; ink.shade && c < 3; c++)
        shade_plane(picture->rgb[c], color_channel(ink.color, c), ink.art[c], ink.shade,
                    (1 - ink.tint) * opacity, coverage, count);
    if (picture->coverage)
        cover(picture->coverage, coverage, opacity, count);
}
