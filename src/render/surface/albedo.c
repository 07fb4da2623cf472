/* The gamma acts on a pixel's brightest channel, and lifts all three by that factor, so that hues
 * stay as they are. */
#include "render/surface/albedo.h"

#include "image/oklab.h"
#include "image/rgba8.h"
#include "render/kernels/planes.h"
#include "render/surface/deep_albedo.h"

KERNEL(static, unpremultiply, (uint32_t * to, const uint32_t *from, int count), (to, from, count))
{
    EACH (i, count)
        to[i] = unpremultiplied(from[i]);
}

struct patch albedo_straighten(const struct tile *tile, struct patch pixels)
{
    if (!tile->render->layout->is_premultiplied)
        return pixels;
    struct patch straight = patch_new(tile->scratch, pixels.rect, pixels.size);
    unpremultiply(straight.values, pixels.values, rect_area(pixels.rect));
    return straight;
}

static bool is_adjusted(const struct look *look)
{
    return look->albedo.gamma != 1 || look->albedo.saturation != 1;
}

INLINE float lift_of(float brightest, float gamma)
{
    return power(brightest, 1 / gamma - 1);
}

void albedo_plan(struct render *render)
{
    EACH (level, (int)COUNT_OF(render->albedo_lifts))
        render->albedo_lifts[level] =
            lift_of(channel_of((uint32_t)level, RED), render->look->albedo.gamma);
}

INLINE struct rgb adjusted(struct rgb color, float lift, float saturation)
{
    float gray = luminance(color.r, color.g, color.b);
    return (struct rgb){max_float(mix(gray, color.r, saturation), 0) * lift,
                        max_float(mix(gray, color.g, saturation), 0) * lift,
                        max_float(mix(gray, color.b, saturation), 0) * lift};
}

KERNEL(static, adjust_deep, (float *const *rgb, int count, struct albedo_params params),
       (rgb, count, params))
{
    float *r = rgb[RED], *g = rgb[GREEN], *b = rgb[BLUE];
    EACH (i, count) {
        float lift = lift_of(max_of_three(r[i], g[i], b[i]), params.gamma);
        struct rgb color = adjusted((struct rgb){r[i], g[i], b[i]}, lift, params.saturation);
        r[i] = color.r;
        g[i] = color.g;
        b[i] = color.b;
    }
}

KERNEL(static, look_up_lifts, (float *lifts, const uint32_t *pixels, int count, const float *table),
       (lifts, pixels, count, table))
{
    int levels[LOOK_UP_RUN];
    for (; count > 0; count -= LOOK_UP_RUN, pixels += LOOK_UP_RUN, lifts += LOOK_UP_RUN) {
        int run = min_int(count, LOOK_UP_RUN);
        EACH (i, run)
            levels[i] = max_int(max_int(byte_of(pixels[i], RED), byte_of(pixels[i], GREEN)),
                                byte_of(pixels[i], BLUE));
        plane_look_up(lifts, table, levels, run);
    }
}

INLINE struct rgb rgb_of(uint32_t pixel)
{
    return (struct rgb){channel_of(pixel, RED), channel_of(pixel, GREEN), channel_of(pixel, BLUE)};
}

/* On entry, the alpha plane holds the lifts. */
KERNEL(static, unpack_adjusted,
       (float *const *rgba, const uint32_t *pixels, int count, float saturation),
       (rgba, pixels, count, saturation))
{
    float *r = rgba[RED], *g = rgba[GREEN], *b = rgba[BLUE], *alpha = rgba[ALPHA];
    EACH (i, count) {
        struct rgb color = adjusted(rgb_of(pixels[i]), alpha[i], saturation);
        r[i] = color.r;
        g[i] = color.g;
        b[i] = color.b;
        alpha[i] = channel_of(pixels[i], ALPHA);
    }
}

void albedo_unpack(const struct tile *tile, struct patch pixels, float *rgba[4])
{
    int count = rect_area(pixels.rect);
    pixels = albedo_straighten(tile, pixels);
    if (!is_adjusted(tile->look)) {
        pixels_unpack(tile->scratch, pixels, rgba);
        return;
    }
    for (int c = 0; c < 4; c++)
        rgba[c] = scratch_floats(tile->scratch, count);
    look_up_lifts(rgba[ALPHA], pixels.values, count, tile->render->albedo_lifts);
    unpack_adjusted(rgba, pixels.values, count, tile->look->albedo.saturation);
}

struct patch albedo_read(const struct tile *tile, struct rect rect, float *rgba[4])
{
    const struct raster *albedo = &tile->render->maps[MAP_ALBEDO];
    struct patch pixels = tile_read_closed(tile, albedo, rect);
    if (!albedo->window->has_remainders || tile->render->layout->is_premultiplied) {
        albedo_unpack(tile, pixels, rgba);
        return pixels;
    }
    pixels_unpack(tile->scratch, pixels, rgba);
    deep_albedo_restore(tile, rect, rgba);
    if (is_adjusted(tile->look))
        adjust_deep(rgba, rect_area(rect), tile->look->albedo);
    return pixels;
}

/* On entry, `values` holds the lifts. */
KERNEL(static, find_luminance, (float *values, const uint32_t *pixels, int count, float saturation),
       (values, pixels, count, saturation))
{
    EACH (i, count) {
        struct rgb color = adjusted(rgb_of(pixels[i]), values[i], saturation);
        values[i] = luminance(color.r, color.g, color.b);
    }
}

float *albedo_luminance(const struct tile *tile, struct patch pixels)
{
    int count = rect_area(pixels.rect);
    float *values = scratch_floats(tile->scratch, count);
    const uint32_t *straight = albedo_straighten(tile, pixels).values;
    look_up_lifts(values, straight, count, tile->render->albedo_lifts);
    find_luminance(values, straight, count, tile->look->albedo.saturation);
    return values;
}
