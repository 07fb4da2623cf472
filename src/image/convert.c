#include "image/convert.h"

#include "base/kernel.h"

/* The nearest 8-bit value: 255 / 65535 is exactly 1 / 257. */
INLINE uint8_t narrowed(uint32_t sample)
{
    return (uint8_t)((sample * 255 + 32895) >> 16);
}

/* 0.299, 0.587 and 0.114, in parts that sum to 2^16, so that a grey keeps its value. */
INLINE uint16_t luminance(uint32_t red, uint32_t green, uint32_t blue)
{
    return (uint16_t)((19595 * red + 38470 * green + 7471 * blue + 32768) >> 16);
}

KERNEL(static, convert_rgba8, (void *out, enum pixel_format to, const uint8_t *in, int width),
       (out, to, in, width))
{
    uint16_t *deep = out;
    if (to == PIXEL_RGBA16) {
        EACH (i, 4 * width)
            deep[i] = (uint16_t)(in[i] * 257);
        return;
    }
    EACH (x, width)
        deep[x] = luminance(in[4 * x] * 257U, in[4 * x + 1] * 257U, in[4 * x + 2] * 257U);
}

KERNEL(static, convert_rgba16, (void *out, enum pixel_format to, const uint16_t *in, int width),
       (out, to, in, width))
{
    uint8_t *shallow = out;
    uint16_t *deep = out;
    if (to == PIXEL_RGBA8) {
        EACH (i, 4 * width)
            shallow[i] = narrowed(in[i]);
        return;
    }
    EACH (x, width)
        deep[x] = luminance(in[4 * x], in[4 * x + 1], in[4 * x + 2]);
}

KERNEL(static, convert_gray16, (void *out, enum pixel_format to, const uint16_t *in, int width),
       (out, to, in, width))
{
    uint8_t *shallow = out;
    uint16_t *deep = out;
    if (to == PIXEL_RGBA8) {
        EACH (x, width) {
            shallow[4 * x] = shallow[4 * x + 1] = shallow[4 * x + 2] = narrowed(in[x]);
            shallow[4 * x + 3] = UINT8_MAX;
        }
        return;
    }
    EACH (x, width) {
        deep[4 * x] = deep[4 * x + 1] = deep[4 * x + 2] = in[x];
        deep[4 * x + 3] = UINT16_MAX;
    }
}

void convert_row(void *out, enum pixel_format to, const void *in, enum pixel_format from, int width)
{
    if (from == PIXEL_RGBA8)
        convert_rgba8(out, to, in, width);
    else if (from == PIXEL_RGBA16)
        convert_rgba16(out, to, in, width);
    else
        convert_gray16(out, to, in, width);
}
