/* Björn Ottosson's OKLab, in which equal distances look about equally different. Lightness runs
 * from 0 to 1, and the opponent axes a (green to red) and b (blue to yellow) stay within 0.32.
 * Everything here vectorises inside a kernel. */
#pragma once

#include "image/rgba8.h"

struct oklab {
    float l, a, b;
};

struct rgb {
    float r, g, b;
};

/* The sRGB transfer curve, both ways. */
INLINE float linear_of_srgb(float stored)
{
    float squared = square((stored + 0.055f) * (1 / 1.055f)); /* 2.4 is 2 + 2/5 */
    return choose(stored > 0.04045f, squared * rough_root(squared, 5), stored * (1 / 12.92f));
}

INLINE float srgb_of_linear(float linear)
{
    float root = rough_root(max_float(linear, TINY), 3); /* 1/2.4 is 1/3 + 1/12 */
    return choose(linear > 0.0031308f, 1.055f * root * sqrtf(sqrtf(root)) - 0.055f,
                  linear * 12.92f);
}

INLINE struct oklab oklab_of_linear(float red, float green, float blue)
{
    float l = cube_root(0.41222147f * red + 0.53633254f * green + 0.05144599f * blue);
    float m = cube_root(0.21190350f * red + 0.68069955f * green + 0.10739696f * blue);
    float s = cube_root(0.08830246f * red + 0.28171884f * green + 0.62997870f * blue);
    return (struct oklab){0.21045426f * l + 0.79361779f * m - 0.00407205f * s,
                          1.97799850f * l - 2.42859221f * m + 0.45059371f * s,
                          0.02590404f * l + 0.78277177f * m - 0.80867577f * s};
}

/* From sRGB values between 0 and 1. */
INLINE struct oklab oklab_of(float red, float green, float blue)
{
    return oklab_of_linear(linear_of_srgb(red), linear_of_srgb(green), linear_of_srgb(blue));
}

INLINE struct oklab oklab_of_pixel(uint32_t pixel)
{
    return oklab_of(channel_of(pixel, 0), channel_of(pixel, 1), channel_of(pixel, 2));
}

/* Outside the gamut, a channel comes out below 0 or above 1. */
INLINE struct rgb oklab_to_linear(struct oklab color)
{
    float l = color.l + 0.39633778f * color.a + 0.21580376f * color.b;
    float m = color.l - 0.10556135f * color.a - 0.06385417f * color.b;
    float s = color.l - 0.08948418f * color.a - 1.29148555f * color.b;
    l *= l * l;
    m *= m * m;
    s *= s * s;
    return (struct rgb){4.07674166f * l - 3.30771159f * m + 0.23096993f * s,
                        -1.26843800f * l + 2.60975740f * m - 0.34131940f * s,
                        -0.00419609f * l - 0.70341861f * m + 1.70761470f * s};
}

/* Clips each channel to the gamut. */
INLINE struct rgb oklab_to_srgb(struct oklab color)
{
    struct rgb linear = oklab_to_linear(color);
    return (struct rgb){srgb_of_linear(sat(linear.r)), srgb_of_linear(sat(linear.g)),
                        srgb_of_linear(sat(linear.b))};
}

INLINE float oklab_chroma(struct oklab color)
{
    return sqrtf(square(color.a) + square(color.b));
}

INLINE float oklab_distance_squared(struct oklab x, struct oklab y)
{
    return square(x.l - y.l) + square(x.a - y.a) + square(x.b - y.b);
}
