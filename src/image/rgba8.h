/* An RGBA8 pixel as one word, which is how kernels load and store it. */
#pragma once

#include "base/maths.h"

INLINE int byte_of(uint32_t pixel, int channel)
{
    return (int)(pixel >> 8 * channel & 0xFF);
}

INLINE float channel_of(uint32_t pixel, int channel)
{
    return byte_of(pixel, channel) * (1 / 255.f);
}

INLINE bool is_visible(uint32_t pixel)
{
    return pixel >> 24 != 0;
}

/* A clear pixel comes out all 0. */
INLINE uint32_t pixel_of(float r, float g, float b, float alpha)
{
    uint32_t pixel = to_byte(r) | to_byte(g) << 8 | to_byte(b) << 16 | to_byte(alpha) << 24;
    return is_visible(pixel) ? pixel : 0;
}

INLINE uint32_t pixel_of_bytes(const uint8_t rgb[3])
{
    return rgb[0] | (uint32_t)rgb[1] << 8 | (uint32_t)rgb[2] << 16 | 0xFF000000u;
}

INLINE uint32_t unpremultiplied(uint32_t pixel)
{
    float alpha = channel_of(pixel, 3), scale = 1 / max_float(alpha, TINY);
    return pixel_of(channel_of(pixel, 0) * scale, channel_of(pixel, 1) * scale,
                    channel_of(pixel, 2) * scale, alpha);
}

INLINE bool any_is_visible(const uint32_t *pixels, int count)
{
    uint32_t all = 0;
    for (int i = 0; i < count; i++)
        all |= pixels[i];
    return is_visible(all);
}

INLINE bool all_are_opaque(const uint32_t *pixels, int count)
{
    uint32_t all = UINT32_MAX;
    for (int i = 0; i < count; i++)
        all &= pixels[i];
    return all >> 24 == UINT8_MAX;
}

/* One that is clear or pure black is not present. */
struct stored_normal {
    int red, green, blue;
    bool is_present;
};

INLINE struct stored_normal stored_normal_at(const uint32_t *words, int i, bool is_deep)
{
    if (!is_deep) {
        uint32_t pixel = words[i];
        return (struct stored_normal){byte_of(pixel, 0), byte_of(pixel, 1), byte_of(pixel, 2),
                                      is_visible(pixel) & (pixel << 8 != 0)};
    }
    uint32_t red_green = words[2 * i], blue_alpha = words[2 * i + 1];
    return (struct stored_normal){(int)(red_green & 0xFFFF), (int)(red_green >> 16),
                                  (int)(blue_alpha & 0xFFFF),
                                  (blue_alpha >> 16 != 0) & ((red_green | blue_alpha << 16) != 0)};
}
