#include "render/surface/maps.h"

#include "image/oklab.h"
#include "render/kernels/planes.h"
#include "render/surface/deep_albedo.h"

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

KERNEL(static, unpremultiply, (uint32_t * to, const uint32_t *from, int count), (to, from, count))
{
    EACH (i, count)
        to[i] = unpremultiplied(from[i]);
}

KERNEL(static, find_brightest, (float *brightest, float *const *rgb, int count),
       (brightest, rgb, count))
{
    const float *r = rgb[RED], *g = rgb[GREEN], *b = rgb[BLUE];
    EACH (i, count)
        brightest[i] = max_of_three(r[i], g[i], b[i]);
}

/* Turns each brightness into the factor that the gamma has on it. */
KERNEL(static, find_lift, (float *values, int count, float gamma), (values, count, gamma))
{
    EACH (i, count)
        values[i] = power(values[i], 1 / gamma - 1);
}

KERNEL(static, saturate_and_lift,
       (float *const *rgb, const float *lift, int count, float saturation),
       (rgb, lift, count, saturation))
{
    float *r = rgb[RED], *g = rgb[GREEN], *b = rgb[BLUE];
    EACH (i, count) {
        float gray = luminance(r[i], g[i], b[i]);
        r[i] = max_float(mix(gray, r[i], saturation), 0) * lift[i];
        g[i] = max_float(mix(gray, g[i], saturation), 0) * lift[i];
        b[i] = max_float(mix(gray, b[i], saturation), 0) * lift[i];
    }
}

static void adjust(const struct tile *tile, float *const *rgb, int count, bool is_deep)
{
    enum { LEVELS = 256 };
    const struct albedo_params *params = &tile->look->albedo;
    struct scratch_mark mark = scratch_mark(tile->scratch);
    float *lift = scratch_floats(tile->scratch, count);
    find_brightest(lift, rgb, count);
    if (is_deep) {
        find_lift(lift, count, params->gamma);
    } else {
        float table[LEVELS];
        EACH (level, LEVELS)
            table[level] = channel_of((uint32_t)level, RED);
        find_lift(table, LEVELS, params->gamma);
        plane_look_up(lift, table, LEVELS, count);
    }
    saturate_and_lift(rgb, lift, count, params->saturation);
    scratch_release(tile->scratch, mark);
}

struct patch albedo_straighten(const struct tile *tile, struct patch pixels)
{
    if (!tile->render->layout->is_premultiplied)
        return pixels;
    struct patch straight = patch_new(tile->scratch, pixels.rect, pixels.size);
    unpremultiply(straight.values, pixels.values, rect_area(pixels.rect));
    return straight;
}

static void unpack_albedo(const struct tile *tile, struct patch pixels, bool is_in_place,
                          float *rgba[4])
{
    int count = rect_area(pixels.rect);
    pixels_unpack(tile->scratch, albedo_straighten(tile, pixels), rgba);
    bool is_deep = is_in_place && !tile->render->layout->is_premultiplied &&
                   deep_albedo_restore(tile, pixels.rect, rgba);
    if (tile->look->albedo.gamma != 1 || tile->look->albedo.saturation != 1)
        adjust(tile, rgba, count, is_deep);
}

void albedo_unpack(const struct tile *tile, struct patch pixels, float *rgba[4])
{
    unpack_albedo(tile, pixels, false, rgba);
}

struct patch albedo_read(const struct tile *tile, struct rect rect, float *rgba[4])
{
    struct patch pixels = tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], rect);
    unpack_albedo(tile, pixels, true, rgba);
    return pixels;
}

KERNEL(static, red_to_luminance, (float *r, const float *g, const float *b, int count),
       (r, g, b, count))
{
    EACH (i, count)
        r[i] = luminance(r[i], g[i], b[i]);
}

float *albedo_luminance(const struct tile *tile, struct patch pixels)
{
    float *rgba[4];
    albedo_unpack(tile, pixels, rgba);
    red_to_luminance(rgba[RED], rgba[GREEN], rgba[BLUE], rect_area(pixels.rect));
    return rgba[RED];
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
