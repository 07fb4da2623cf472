/* The blend modes of Aseprite's layers, in its 8-bit arithmetic. */
#pragma once

#include "base/common.h"

/* As the file numbers them. */
enum blend_mode {
    BLEND_NORMAL,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_COLOR_DODGE,
    BLEND_COLOR_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
    BLEND_HUE,
    BLEND_SATURATION,
    BLEND_COLOR,
    BLEND_LUMINOSITY,
    BLEND_ADDITION,
    BLEND_SUBTRACT,
    BLEND_DIVIDE,
    BLEND_MODE_COUNT,
};

struct blending {
    enum blend_mode mode;
    int opacity; /* 0 to 255 */
};

/* Lays RGBA8 pixels on those of the backdrop. */
void blend_row(uint32_t *backdrop, const uint32_t *source, int count, struct blending blending);

/* a * b / 255, rounded, by Jim Blinn's shifts. `b` is from 0 to 255, and `a` within 255 of 0. */
INLINE int byte_product(int a, int b)
{
    int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

INLINE bool blend_mode_is_separable(enum blend_mode mode)
{
    return mode < BLEND_HUE || mode > BLEND_LUMINOSITY;
}
