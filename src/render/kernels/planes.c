#include "render/kernels/planes.h"

#include "base/maths.h"

KERNEL(extern, rgb_mix,
       (float *const *rgb, struct color color, const float *share, float gain, int count),
       (rgb, color, share, gain, count))
{
    float *r = rgb[0], *g = rgb[1], *b = rgb[2];
    EACH (i, count) {
        r[i] = mix(r[i], color.r, share[i] * gain);
        g[i] = mix(g[i], color.g, share[i] * gain);
        b[i] = mix(b[i], color.b, share[i] * gain);
    }
}

KERNEL(extern, rgb_add, (float *const *rgb, struct color color, const float *share, int count),
       (rgb, color, share, count))
{
    float *r = rgb[0], *g = rgb[1], *b = rgb[2];
    EACH (i, count) {
        r[i] += color.r * share[i];
        g[i] += color.g * share[i];
        b[i] += color.b * share[i];
    }
}

KERNEL(extern, rgb_brighten, (float *const *rgb, struct color color, const float *share, int count),
       (rgb, color, share, count))
{
    float *r = rgb[0], *g = rgb[1], *b = rgb[2];
    EACH (i, count) {
        r[i] = min_float(r[i] + color.r * share[i], 1);
        g[i] = min_float(g[i] + color.g * share[i], 1);
        b[i] = min_float(b[i] + color.b * share[i], 1);
    }
}

KERNEL(extern, rgb_add_planes, (float *const *rgb, float *const *added, int count),
       (rgb, added, count))
{
    for (int c = 0; c < 3; c++) {
        float *to = rgb[c];
        const float *from = added[c];
        EACH (i, count)
            to[i] = min_float(to[i] + from[i], 1);
    }
}

KERNEL(extern, plane_add, (float *to, const float *values, float gain, int count),
       (to, values, gain, count))
{
    EACH (i, count)
        to[i] += values[i] * gain;
}

KERNEL(extern, plane_multiply, (float *values, const float *by, int count), (values, by, count))
{
    EACH (i, count)
        values[i] *= by[i];
}

KERNEL(extern, plane_stretch,
       (float *stretched, const float *values, float from, float to, int count),
       (stretched, values, from, to, count))
{
    float scale = stretch_scale(from, to);
    EACH (i, count)
        stretched[i] = sat((values[i] - from) * scale);
}

KERNEL(extern, plane_scale, (float *values, float by, int count), (values, by, count))
{
    EACH (i, count)
        values[i] *= by;
}

void rgb_clamp(float *const *rgb, int count)
{
    for (int c = 0; c < 3; c++)
        plane_stretch(rgb[c], rgb[c], 0, 1, count);
}
