/* A feature is what a morphological closing or opening of the albedo's luminance takes away. The
 * border between two large areas is none, so their patterns run right up to it. A light one
 * has to be smaller, or every strip of wall between two windows would count. */
#include "render/halftone/detail.h"

#include "base/maths.h"
#include "render/kernels/morphology.h"

/* The contrast, out of 255, at which a feature begins to count, and counts fully. */
#define FAINT 45.f
#define CLEAR 75.f

static int radius_of(const struct look *look, const struct frame_state *frame_state)
{
    return look->screen_count > 0 ? ceil_int(size_of(look->ink.detail, frame_state->basis) / 2) : 0;
}

int detail_halo(const struct render *render, const struct frame_state *frame_state)
{
    return 2 * radius_of(render->look, frame_state);
}

struct patch detail_prepare(const struct tile *area, struct rect rect)
{
    struct scratch *scratch = area->scratch;
    int radius = radius_of(area->look, area->frame_state);
    if (radius == 0)
        return (struct patch){0};
    struct patch pixels =
        tile_read(area, &area->render->maps[MAP_ALBEDO], rect_grow(rect, 2 * radius));
    struct patch contrast = patch_zeroed(scratch, pixels.rect, 1);
    top_hats_add(scratch, contrast, pixels, GRAY_CHANNEL, radius, (radius + 1) / 2);
    return contrast;
}

KERNEL(static, weigh_contrast, (float *weight, const uint8_t *contrast, int count, float gain),
       (weight, contrast, count, gain))
{
    EACH (i, count)
        weight[i] = sat((contrast[i] - (FAINT + CLEAR + 1) / 2) * gain + 0.5f);
}

const float *detail_read(struct patch detail, const struct surface *surface)
{
    const struct tile *tile = surface->tile;
    float *weight = surface_plane(surface);
    weigh_contrast(weight, patch_crop(tile->scratch, detail, surface->rect, BEYOND_ZERO).values,
                   surface->count, tile->look->antialias ? 1 / (CLEAR - FAINT) : 1);
    return weight;
}
