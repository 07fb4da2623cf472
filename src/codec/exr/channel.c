#include "codec/exr/channel.h"

#include "base/maths.h"
#include "base/memory.h"
#include "image/scene.h"

enum { FLOAT_EXPONENT = 0x7F800000, HALF_EXPONENT = 0x7C00, HALF_ONE_STEP = 0x0400 };

INLINE float float_of_half(uint16_t half)
{
    int32_t magnitude = half & 0x7FFF, rebias = (127 - 15) << 23;
    int32_t bits = (magnitude << 13) + (magnitude >= HALF_EXPONENT ? 2 * rebias : rebias);
    float value;
    memcpy(&value, &bits, sizeof value);
    value = choose(magnitude < HALF_ONE_STEP, magnitude * 0x1p-24f, value);
    return choose(half >> 15, -value, value);
}

INLINE bool is_finite(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & FLOAT_EXPONENT) != FLOAT_EXPONENT;
}

KERNEL(static, widen,
       (float *values, const void *samples, exr_pixel_type_t type, int count, bool *is_flawed),
       (values, samples, type, count, is_flawed))
{
    if (type == EXR_PIXEL_HALF) {
        EACH (i, count)
            values[i] = float_of_half(((const uint16_t *)samples)[i]);
    } else if (type == EXR_PIXEL_UINT) {
        EACH (i, count)
            values[i] = (float)((const uint32_t *)samples)[i];
    } else {
        memcpy(values, samples, (size_t)count * sizeof *values);
    }
    int flaws = 0;
    for (int i = 0; i < count; i++)
        flaws += !is_finite(values[i]);
    *is_flawed = flaws > 0;
}

/* Returns whether any of them is NaN or infinite. */
static bool load(const struct exr_channel *channel, int y, float *values)
{
    size_t first = (size_t)y * (size_t)channel->width;
    bool is_flawed;
    widen(values, channel->samples + first * exr_sample_bytes(channel->type), channel->type,
          channel->width, &is_flawed);
    return is_flawed;
}

float exr_channel_at(const struct exr_channel *channel, int x, int y)
{
    size_t i = (size_t)y * (size_t)channel->width + (size_t)x;
    const void *samples = channel->samples;
    return channel->type == EXR_PIXEL_HALF   ? float_of_half(((const uint16_t *)samples)[i])
           : channel->type == EXR_PIXEL_UINT ? (float)((const uint32_t *)samples)[i]
                                             : ((const float *)samples)[i];
}

static void mend(float *values, int count)
{
    int first = 0;
    while (first < count && !is_finite(values[first]))
        first++;
    float last = first < count ? values[first] : 0;
    for (int i = 0; i < count; i++)
        last = values[i] = is_finite(values[i]) ? values[i] : last;
}

void exr_channel_row(const struct exr_channel *channel, int y, float *values)
{
    if (load(channel, y, values))
        mend(values, channel->width);
}

static void keep_background(float *values, int count)
{
    for (int i = 0; i < count; i++) {
        bool is_in_run = (i > 0 && values[i - 1] >= DISTANCE_OF_NOTHING) ||
                         (i + 1 < count && values[i + 1] >= DISTANCE_OF_NOTHING);
        if (values[i] > DISTANCE_OF_NOTHING && is_in_run)
            values[i] = DISTANCE_OF_NOTHING;
    }
}

float *exr_channel_floats(const struct exr_channel *channel, struct diag *diag)
{
    size_t width = (size_t)channel->width;
    float *values = memory_for_pixels(width * (size_t)channel->height * sizeof *values);
    if (!values)
        memory_fail(diag);
    for (int y = 0; values && y < channel->height; y++) {
        float *row = values + width * y;
        if (load(channel, y, row)) {
            keep_background(row, channel->width);
            mend(row, channel->width);
        }
    }
    return values;
}
