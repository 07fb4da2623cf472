#include "render/outline/own_ink.h"

#include "image/rgba8.h"
#include "render/kernels/blur.h"
#include "render/kernels/morphology.h"
#include "render/surface/albedo.h"

/* The range of luminance over which ink turns into paint. It places the border between pixels. */
#define INK_RAMP 0.2f

/* The shares of paint in a neighbourhood, under which its dark pixels are a fill, and over which
 * they are a stroke. */
#define FILL_PAINT 0.2f
#define STROKE_PAINT 0.3f

static float neighbourhood_sigma(float width)
{
    return 1.5f * width + 3;
}

int own_ink_halo(float width)
{
    return blur_halo(neighbourhood_sigma(width));
}

/* 0 or less for ink, and 1 or more for paint. */
INLINE float paint_of(uint32_t color, float darkest)
{
    float gray = luminance(byte_of(color, RED), byte_of(color, GREEN), byte_of(color, BLUE));
    return gray * (1 / (255 * INK_RAMP)) + (0.5f - darkest / INK_RAMP);
}

KERNEL(static, weigh_paint, (float *paint, float *alpha, struct patch colors, float darkest),
       (paint, alpha, colors, darkest))
{
    const uint32_t *pixels = colors.values;
    int count = rect_area(colors.rect);
    EACH (i, count) {
        alpha[i] = channel_of(pixels[i], ALPHA);
        paint[i] = choose(paint_of(pixels[i], darkest) > 0.5f, alpha[i], 0);
    }
}

static void read_paint(const struct tile *tile, const void *context, struct rect rect,
                       float **planes)
{
    (void)context;
    for (int c = 0; c < 2; c++)
        planes[c] = scratch_floats(tile->scratch, rect_area(rect));
    struct patch colors = tile_read(tile, &tile->render->maps[MAP_ALBEDO], rect);
    weigh_paint(planes[0], planes[1], albedo_straighten(tile, colors), tile->look->outline.skip);
}

/* From 0 for solid ink to 255 for anything else. */
KERNEL(static, grade_paint,
       (uint8_t * paint, struct patch colors, const uint8_t *is_solid, float darkest),
       (paint, colors, is_solid, darkest))
{
    const uint32_t *pixels = colors.values;
    int count = rect_area(colors.rect);
    EACH (i, count) {
        int own = clamp_int((int)(paint_of(pixels[i], darkest) * 255 + 0.5f), 0, 255);
        paint[i] = (uint8_t)own | (uint8_t)(is_solid[i] - 1);
    }
}

KERNEL(static, raise_fills, (uint8_t * paint, const float *paint_around, int count),
       (paint, paint_around, count))
{
    EACH (i, count) {
        float fill = (STROKE_PAINT - paint_around[i]) / (STROKE_PAINT - FILL_PAINT);
        paint[i] = (uint8_t)max_int(paint[i], (int)to_byte(fill));
    }
}

/* Ink counts as paint where it is a fill, not a stroke. All of it lies within `inked`. */
static void count_fills_as_paint(const struct tile *area, struct patch paint, struct rect inked,
                                 float width)
{
    struct scratch_mark mark = scratch_mark(area->scratch);
    struct blur_field field = {.channels = 2, .read = read_paint};
    struct blur blur = blur_prepare(area, &field, neighbourhood_sigma(width), inked);
    float *paint_around;
    blur_read_mean(area, &blur, inked, &paint_around);
    for (int y = inked.y; y < inked.y + inked.height; y++, paint_around += inked.width)
        raise_fills(patch_at(paint, inked.x, y), paint_around, inked.width);
    scratch_release(area->scratch, mark);
}

/* The pixels of an antialiased edge alternate in colour, which would make a comb of the line. They
 * go by the darkest solid one around. */
KERNEL(static, take_out_ink,
       (uint8_t * paint, const uint8_t *least_paint, const struct silhouette *silhouette),
       (paint, least_paint, silhouette))
{
    const uint8_t *alpha = silhouette->alpha.values, *plateau = silhouette->plateau.values;
    int count = rect_area(silhouette->alpha.rect);
    EACH (i, count) {
        int own = paint[i], least = least_paint[i];
        paint[i] = (uint8_t)((alpha[i] < plateau[i] ? least : own) * alpha[i] / 255);
    }
}

/* Within a body, but not within a glow. */
KERNEL(static, choose_seeds,
       (uint8_t * is_seed, const uint8_t *is_paint, const struct silhouette *silhouette),
       (is_seed, is_paint, silhouette))
{
    const uint8_t *alpha = silhouette->alpha.values, *plateau = silhouette->plateau.values;
    int count = rect_area(silhouette->alpha.rect);
    EACH (i, count)
        is_seed[i] = is_paint[i] & ((plateau[i] != 0) | (alpha[i] == 255));
}

struct seeds own_ink_seeds(const struct tile *area, const struct silhouette *silhouette,
                           struct patch colors, float width)
{
    struct scratch *scratch = area->scratch;
    struct rect rect = silhouette->alpha.rect;
    struct patch paint = patch_new(scratch, rect, 1);
    grade_paint(paint.values, albedo_straighten(area, colors), silhouette->is_solid.values,
                area->look->outline.skip);
    struct rect inked = bytes_bounds(scratch, paint, UINT8_MAX);
    struct silhouette painted = *silhouette;
    if (!rect_is_empty(inked)) {
        count_fills_as_paint(area, paint, inked, width);
        take_out_ink(paint.values, bytes_erode(scratch, paint, OWN_INK_FRINGE).values, silhouette);
        silhouette_describe(&painted, scratch, paint, silhouette->level, silhouette->wants_offsets);
    }
    uint8_t *is_seed = patch_new(scratch, rect, 1).values;
    choose_seeds(is_seed, painted.is_solid.values, silhouette);
    return silhouette_place_seeds(&painted, scratch, is_seed);
}
