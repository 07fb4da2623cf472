/* Each sweep joins three windows that touch, so the cost follows the logarithm of the radius. */
#include "render/kernels/morphology.h"

#include <string.h>

#include "image/rgba8.h"

INLINE uint8_t extreme_of(uint8_t a, uint8_t b, bool takes_most)
{
    return (takes_most ? a > b : a < b) ? a : b;
}

INLINE void sweep_as(uint8_t *to, const uint8_t *from, int count, int step, bool takes_most)
{
    EACH (i, count - 2 * step)
        to[i + step] = extreme_of(extreme_of(from[i], from[i + step], takes_most),
                                  from[i + 2 * step], takes_most);
}

KERNEL(static, sweep, (uint8_t * to, const uint8_t *from, int count, int step, bool takes_most),
       (to, from, count, step, takes_most))
{
    size_t end = (size_t)min_int(step, count);
    memcpy(to, from, end);
    memcpy(to + (size_t)count - end, from + (size_t)count - end, end);
    if (takes_most)
        sweep_as(to, from, count, step, true);
    else
        sweep_as(to, from, count, step, false);
}

/* `bytes` are the extremes within `known` already. */
static struct patch extremes(struct scratch *scratch, struct patch bytes, int known, int radius,
                             bool takes_most)
{
    if (radius == known)
        return bytes;
    struct patch result = patch_new(scratch, bytes.rect, 1);
    struct scratch_mark mark = scratch_mark(scratch);
    uint8_t *across = patch_new(scratch, bytes.rect, 1).values;
    int count = rect_area(bytes.rect);
    for (int reached = known, step; reached < radius; reached += step) {
        step = min_int(2 * reached + 1, radius - reached);
        sweep(across, reached > known ? result.values : bytes.values, count, step, takes_most);
        sweep(result.values, across, count, step * bytes.rect.width, takes_most);
    }
    scratch_release(scratch, mark);
    return result;
}

struct patch bytes_dilate(struct scratch *scratch, struct patch bytes, int radius)
{
    return extremes(scratch, bytes, 0, radius, true);
}

struct patch bytes_erode(struct scratch *scratch, struct patch bytes, int radius)
{
    return extremes(scratch, bytes, 0, radius, false);
}

struct byte_extremes bytes_extremes(struct scratch *scratch, struct byte_extremes nearer,
                                    int radius)
{
    return (struct byte_extremes){extremes(scratch, nearer.least, nearer.radius, radius, false),
                                  extremes(scratch, nearer.most, nearer.radius, radius, true),
                                  radius};
}

KERNEL(static, take_alpha_bytes, (uint8_t * alpha, const uint32_t *pixels, int count),
       (alpha, pixels, count))
{
    EACH (i, count)
        alpha[i] = (uint8_t)byte_of(pixels[i], 3);
}

struct patch bytes_of_alpha(struct scratch *scratch, struct patch pixels)
{
    struct patch alpha = patch_new(scratch, pixels.rect, 1);
    take_alpha_bytes(alpha.values, pixels.values, rect_area(pixels.rect));
    return alpha;
}

INLINE void take_as(uint8_t *on_black, uint8_t *on_white, struct patch pixels, int channel,
                    bool is_gray)
{
    const uint32_t *words = pixels.values;
    int count = rect_area(pixels.rect);
    EACH (i, count) {
        uint32_t pixel = words[i];
        uint16_t r = (uint16_t)byte_of(pixel, 0), g = (uint16_t)byte_of(pixel, 1),
                 b = (uint16_t)byte_of(pixel, 2);
        uint8_t value = (uint8_t)(is_gray ? (uint16_t)(77 * r + 150 * g + 29 * b) >> 8
                                          : byte_of(pixel, channel));
        uint8_t is_opaque = (uint8_t)((int32_t)pixel >> 31);
        on_black[i] = value & is_opaque;
        on_white[i] = value | (uint8_t)~is_opaque;
    }
}

/* Pixels that are under half opaque get 0 in the one, and 255 in the other. */
KERNEL(static, take_channel,
       (uint8_t * on_black, uint8_t *on_white, struct patch pixels, int channel),
       (on_black, on_white, pixels, channel))
{
    if (channel == GRAY_CHANNEL)
        take_as(on_black, on_white, pixels, channel, true);
    else
        take_as(on_black, on_white, pixels, channel, false);
}

KERNEL(static, keep_larger_excess,
       (uint8_t * contrast, const uint8_t *upper, const uint8_t *lower, int count),
       (contrast, upper, lower, count))
{
    EACH (i, count) {
        uint8_t excess = (uint8_t)(upper[i] > lower[i] ? upper[i] - lower[i] : 0);
        contrast[i] = excess > contrast[i] ? excess : contrast[i];
    }
}

/* A closing or an opening, from `margin` rows within the patch, which is at least twice the radius.
 */
static struct patch there_and_back(struct scratch *scratch, struct patch bytes, int radius,
                                   int margin, bool closes)
{
    bytes = extremes(scratch, patch_without_rows(bytes, margin - 2 * radius), 0, radius, closes);
    bytes = extremes(scratch, patch_without_rows(bytes, radius), 0, radius, !closes);
    return patch_without_rows(bytes, radius);
}

void top_hats_add(struct scratch *scratch, struct patch contrast, struct patch pixels, int channel,
                  int dark_radius, int light_radius)
{
    int margin = 2 * max_int(dark_radius, light_radius);
    if (pixels.rect.height <= 2 * margin)
        return;
    struct scratch_mark mark = scratch_mark(scratch);
    struct patch on_black = patch_new(scratch, pixels.rect, 1);
    struct patch on_white = patch_new(scratch, pixels.rect, 1);
    take_channel(on_black.values, on_white.values, pixels, channel);
    struct patch closed = there_and_back(scratch, on_black, dark_radius, margin, true);
    struct patch opened = there_and_back(scratch, on_white, light_radius, margin, false);
    contrast = patch_without_rows(contrast, margin);
    int count = rect_area(contrast.rect);
    keep_larger_excess(contrast.values, closed.values, patch_without_rows(on_white, margin).values,
                       count);
    keep_larger_excess(contrast.values, patch_without_rows(on_black, margin).values, opened.values,
                       count);
    scratch_release(scratch, mark);
}
