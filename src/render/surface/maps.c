#include "render/surface/maps.h"

#include "image/oklab.h"

enum { OKLAB_RUN = 32 };

KERNEL(static, unpack, (float *const *rgba, const uint32_t *pixels, int count),
       (rgba, pixels, count))
{
    float *r = rgba[RED], *g = rgba[GREEN], *b = rgba[BLUE], *alpha = rgba[ALPHA];
    EACH (i, count) {
        r[i] = channel_of(pixels[i], RED);
        g[i] = channel_of(pixels[i], GREEN);
        b[i] = channel_of(pixels[i], BLUE);
        alpha[i] = channel_of(pixels[i], ALPHA);
    }
}

void pixels_unpack(struct scratch *scratch, struct patch pixels, float *rgba[4])
{
    for (int c = 0; c < 4; c++)
        rgba[c] = scratch_floats(scratch, rect_area(pixels.rect));
    unpack(rgba, pixels.values, rect_area(pixels.rect));
}

INLINE bool is_even(const float *values, int count)
{
    int differs = 0;
    for (int i = 0; i < count; i++)
        differs |= values[i] != values[0];
    return !differs;
}

/* The curve has a loop of its own, since one long chain of powers would keep the CPU waiting. */
INLINE void run_to_oklab(float *l, float *a, float *b, float *const *rgb, int start, int count)
{
    float linear[3][OKLAB_RUN];
    for (int c = 0; c < 3; c++) {
        const float *stored = rgb[c] + start;
        EACH (i, count)
            linear[c][i] = linear_of_srgb(stored[i]);
    }
    EACH (i, count) {
        struct oklab color = oklab_of_linear(linear[RED][i], linear[GREEN][i], linear[BLUE][i]);
        l[i] = color.l;
        a[i] = color.a;
        b[i] = color.b;
    }
}

/* Bands and flat art have long runs of one colour, which is converted once. */
KERNEL(extern, planes_to_oklab, (float *const *to, float *const *rgb, int count), (to, rgb, count))
{
    struct rgb known = {-1, -1, -1};
    struct oklab color = {0};
    for (int start = 0; start < count; start += OKLAB_RUN) {
        int run = min_int(OKLAB_RUN, count - start);
        float *l = to[0] + start, *a = to[1] + start, *b = to[2] + start;
        if (!is_even(rgb[RED] + start, run) || !is_even(rgb[GREEN] + start, run) ||
            !is_even(rgb[BLUE] + start, run)) {
            run_to_oklab(l, a, b, rgb, start, run);
            continue;
        }
        struct rgb own = {rgb[RED][start], rgb[GREEN][start], rgb[BLUE][start]};
        if (own.r != known.r || own.g != known.g || own.b != known.b)
            color = oklab_of(own.r, own.g, own.b);
        known = own;
        EACH (i, run) {
            l[i] = color.l;
            a[i] = color.a;
            b[i] = color.b;
        }
    }
}

KERNEL(extern, pixels_pack, (struct patch pixels, float *const *rgb, const float *alpha),
       (pixels, rgb, alpha))
{
    const float *r = rgb[RED], *g = rgb[GREEN], *b = rgb[BLUE];
    uint32_t *words = pixels.values;
    int count = rect_area(pixels.rect);
    EACH (i, count)
        words[i] = pixel_of(r[i], g[i], b[i], alpha[i]);
}

KERNEL(static, take_alpha, (float *alpha, const uint32_t *pixels, int count, float gain),
       (alpha, pixels, count, gain))
{
    EACH (i, count)
        alpha[i] = min_float(byte_of(pixels[i], ALPHA) * gain, 1);
}

static float *scaled_alpha(struct scratch *scratch, struct patch pixels, float gain)
{
    float *alpha = scratch_floats(scratch, rect_area(pixels.rect));
    take_alpha(alpha, pixels.values, rect_area(pixels.rect), gain);
    return alpha;
}

float *alpha_plane(struct scratch *scratch, struct patch pixels)
{
    return scaled_alpha(scratch, pixels, 1 / 255.f);
}

float *visible_plane(struct scratch *scratch, struct patch pixels)
{
    return scaled_alpha(scratch, pixels, 1);
}

INLINE void weigh_as(float *const *planes, int channels, struct patch pixels)
{
    int count = rect_area(pixels.rect);
    uint32_t *words = pixels.values;
    float *own[3] = {0};
    memcpy(own, planes, (size_t)channels * sizeof *own);
    EACH (i, count) {
        float alpha = channel_of(words[i], ALPHA);
        for (int c = 0; c < channels; c++)
            own[c][i] *= alpha;
        memcpy(&words[i], &alpha, sizeof alpha);
    }
}

KERNEL(static, weigh, (float *const *planes, int channels, struct patch pixels),
       (planes, channels, pixels))
{
    if (channels == 3)
        weigh_as(planes, 3, pixels);
    else if (channels == 2)
        weigh_as(planes, 2, pixels);
    else
        weigh_as(planes, 1, pixels);
}

float *planes_weigh(float *const *planes, int channels, struct patch pixels)
{
    weigh(planes, channels, pixels);
    return pixels.values;
}

KERNEL(static, take_gray, (float *gray, struct patch map, float where_clear),
       (gray, map, where_clear))
{
    const uint16_t *samples = map.values;
    const uint32_t *words = map.values;
    int count = rect_area(map.rect);
    if (map.size == sizeof *samples) {
        EACH (i, count)
            gray[i] = samples[i] * (1 / 65535.f);
        return;
    }
    EACH (i, count) {
        int red = (int)(words[2 * i] & 0xFFFF), green = (int)(words[2 * i] >> 16);
        int blue = (int)(words[2 * i + 1] & 0xFFFF);
        float value = green + luminance(red - green, 0, blue - green); /* exact for a grey */
        gray[i] = choose(words[2 * i + 1] >> 16 != 0, value * (1 / 65535.f), where_clear);
    }
}

float *gray_read(const struct tile *tile, enum map_role role, struct rect rect)
{
    bool is_white_where_clear =
        role == MAP_DEPTH ? !tile->render->white_is_near : role == MAP_OCCLUSION;
    float *gray = scratch_floats(tile->scratch, rect_area(rect));
    take_gray(gray, tile_read(tile, &tile->render->maps[role], rect), is_white_where_clear);
    return gray;
}

/* A float holds 24 bits. Deep colours are hashed into them, and deep greys all stay apart. */
KERNEL(static, number_colors, (float *numbers, struct patch map), (numbers, map))
{
    const uint32_t *words = map.values;
    int count = rect_area(map.rect);
    if (map.size == sizeof *words) {
        EACH (i, count)
            numbers[i] = choose(is_visible(words[i]), (int)(words[i] & 0xFFFFFF), -1);
        return;
    }
    EACH (i, count) {
        uint32_t red_green = words[2 * i], blue_alpha = words[2 * i + 1];
        uint32_t hash = (red_green & 0xFFFF) + (red_green >> 16) * 0x9E3779u +
                        (blue_alpha & 0xFFFF) * 0x85EBCBu;
        numbers[i] = choose(blue_alpha >> 16 != 0, (int)(hash & 0xFFFFFF), -1);
    }
}

float *material_read(const struct tile *tile, struct rect rect)
{
    float *numbers = scratch_floats(tile->scratch, rect_area(rect));
    number_colors(numbers, tile_read(tile, &tile->render->maps[MAP_MATERIAL], rect));
    return numbers;
}
