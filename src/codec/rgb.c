#include "codec/rgb.h"

#include "base/kernel.h"

KERNEL(extern, rgb_from_rgba, (uint8_t * rgb, const uint8_t *rgba, int width), (rgb, rgba, width))
{
    EACH (x, width) {
        rgb[3 * x] = rgba[4 * x];
        rgb[3 * x + 1] = rgba[4 * x + 1];
        rgb[3 * x + 2] = rgba[4 * x + 2];
    }
}

KERNEL(extern, rgba_from_rgb, (uint8_t * rgba, const uint8_t *rgb, int width), (rgba, rgb, width))
{
    EACH (x, width) {
        rgba[4 * x] = rgb[3 * x];
        rgba[4 * x + 1] = rgb[3 * x + 1];
        rgba[4 * x + 2] = rgb[3 * x + 2];
        rgba[4 * x + 3] = UINT8_MAX;
    }
}
