/* A grey-scale opening and then a closing, by a square of 2x2 pixels. Such filters commute with
 * thresholds, so one run cleans every band that is cut from the signal. A band's edge can also cut
 * one pixel off an area of one colour, and a last step gives that back. */
#include "render/light/clean.h"

#include "base/maths.h"
#include "render/needs.h"
#include "render/surface/maps.h"

#define UNKNOWN 1e30f

/* The least of each block's visible pixels, kept at its top left one. One pixel is no block. */
KERNEL(static, erode, (float *blocks, const float *values, const float *alpha, struct rect rect),
       (blocks, values, alpha, rect))
{
    int width = rect.width, count = rect_area(rect) - width - 1;
    EACH (i, count) {
        float least = UNKNOWN, visible = 0;
        for (int corner = 0; corner < 4; corner++) {
            int at = i + corner % 2 + corner / 2 * width;
            least = min_float(least, choose(alpha[at] > 0, values[at], UNKNOWN));
            visible += choose(alpha[at] > 0, 1, 0);
        }
        blocks[i] = choose(visible > 1, least, -UNKNOWN);
    }
}

/* Leaves the result negated, so that a second opening is a closing. */
KERNEL(static, dilate_and_negate, (float *values, const float *blocks, struct rect rect),
       (values, blocks, rect))
{
    struct inner_run run = inner_run_of(rect);
    EACH (n, run.count) {
        int i = run.first + n;
        float most = max_float(max_float(blocks[i], blocks[i - 1]),
                               max_float(blocks[i - rect.width], blocks[i - rect.width - 1]));
        values[i] = -choose(most > -UNKNOWN, most, values[i]);
    }
}

/* Lowers each pixel to the highest of its eight neighbours of the same colour, and negates it. */
KERNEL(static, join_own_color,
       (float *to, const float *values, const uint32_t *colors, struct rect rect),
       (to, values, colors, rect))
{
    struct inner_run run = inner_run_of(rect);
    EACH (n, run.count) {
        int i = run.first + n;
        float most = -UNKNOWN;
        for (int k = 0; k < 4; k++) {
            int step = k ? rect.width + k - 2 : 1;
            most = max_of_three(most,
                                choose(colors[i + step] == colors[i], values[i + step], -UNKNOWN),
                                choose(colors[i - step] == colors[i], values[i - step], -UNKNOWN));
        }
        to[i] = -choose(most > -UNKNOWN, min_float(most, values[i]), values[i]);
    }
}

/* A copy of the signal after an opening and, with two rounds, a closing. It is negated after one.
 */
static float *opened(const struct surface *surface, const float *signal, int rounds)
{
    float *values = memcpy(surface_plane(surface), signal, (size_t)surface->count * sizeof *signal);
    float *blocks = surface_filled(surface, 0);
    for (int round = 0; round < rounds; round++) {
        erode(blocks, values, surface->albedo[ALPHA], surface->rect);
        dilate_and_negate(values, blocks, surface->rect);
    }
    return values;
}

const float *signal_cleaned(const struct surface *surface, const float *signal)
{
    const struct tile *tile = surface->tile;
    if (!tile->look->shading.clean)
        return signal;
    float *values = opened(surface, signal, 2), *spare = surface_filled(surface, 0);
    const uint32_t *colors =
        tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], surface->rect).values;
    join_own_color(spare, values, colors, surface->rect);
    join_own_color(values, spare, colors, surface->rect);
    return values;
}

/* Where normals are smoothed, a bright sliver can only be the antialiased normal of a hard edge,
 * which happens to face the light. */
const float *light_cleaned(const struct surface *surface, const float *signal)
{
    const struct tile *tile = surface->tile;
    if (tile->look->shading.clean ||
        size_of(tile->look->normal.smooth, tile->frame_state->basis) < 1)
        return signal_cleaned(surface, signal);
    float *values = opened(surface, signal, 1);
    plane_scale(values, -1, surface->count);
    return values;
}

int clean_margin(const struct look *look)
{
    return look->shading.clean ? 4
                               : !length_is_zero(look->normal.smooth) && look_needs_lights(look);
}
