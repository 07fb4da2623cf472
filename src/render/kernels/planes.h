/* Arithmetic on whole planes, and on the colours that go with it. */
#pragma once

#include "base/maths.h"
#include "render/units.h"

#define WHITE ((struct color){1, 1, 1})

/* rgb = mix(rgb, color, share * gain), and rgb += color * share. */
void rgb_mix(float *const *rgb, struct color color, const float *share, float gain, int count);
void rgb_add(float *const *rgb, struct color color, const float *share, int count);
/* As rgb_add(), but no further than 1. */
void rgb_brighten(float *const *rgb, struct color color, const float *share, int count);
/* rgb = min(rgb + added, 1). */
void rgb_add_planes(float *const *rgb, float *const *added, int count);
void rgb_clamp(float *const *rgb, int count);

void plane_add(float *to, const float *values, float gain, int count);
void plane_scale(float *values, float by, int count);
void plane_multiply(float *values, const float *by, int count);

/* 0 at `from` and before it, 1 at `to` and past it. If the two are equal, 1 above them. */
void plane_stretch(float *stretched, const float *values, float from, float to, int count);

/* A look-up keeps its loop from being vectorised. So a kernel works out a run of indices, in a loop
 * that is, and then calls this. */
enum { LOOK_UP_RUN = 256 };

INLINE void plane_look_up(float *values, const float *table, const int *indices, int count)
{
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        values[i] = table[indices[i]];
}

INLINE float stretch_scale(float from, float to)
{
    return 1 / (fabsf(to - from) > TINY ? to - from : TINY);
}

INLINE struct color color_scaled(struct color color, float by)
{
    return (struct color){color.r * by, color.g * by, color.b * by};
}

INLINE struct color color_product(struct color a, struct color b)
{
    return (struct color){a.r * b.r, a.g * b.g, a.b * b.b};
}

INLINE float color_channel(struct color color, int channel)
{
    return channel == 0 ? color.r : channel == 1 ? color.g : color.b;
}
