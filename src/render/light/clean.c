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
    memset(blocks + count, 0, (size_t)(width + 1) * sizeof *blocks);
    EACH (i, count) {
        float least = UNKNOWN;
        int visible = 0;
        for (int corner = 0; corner < 4; corner++) {
            int at = i + corner % 2 + corner / 2 * width;
            least = min_float(least, choose(alpha[at] > 0, values[at], UNKNOWN));
            visible += alpha[at] > 0;
        }
        blocks[i] = choose(visible > 1, least, -UNKNOWN);
    }
}

/* With a `sign` of -1 it leaves the result negated, so that a second opening is a closing. */
KERNEL(static, dilate,
       (float *to, const float *values, const float *blocks, struct rect rect, float sign),
       (to, values, blocks, rect, sign))
{
    struct inner_run run = inner_run_of(rect);
    EACH (n, run.count) {
        int i = run.first + n;
        float most = max_float(max_float(blocks[i], blocks[i - 1]),
                               max_float(blocks[i - rect.width], blocks[i - rect.width - 1]));
        to[i] = sign * choose(most > -UNKNOWN, most, values[i]);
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

static float *opened(const struct surface *surface, const float *signal, float sign)
{
    struct scratch *scratch = surface->tile->scratch;
    float *values = inner_run_array(scratch, surface->rect, sizeof *values);
    struct scratch_mark mark = scratch_mark(scratch);
    float *blocks = surface_plane(surface);
    erode(blocks, signal, surface->albedo[ALPHA], surface->rect);
    dilate(values, signal, blocks, surface->rect, sign);
    scratch_release(scratch, mark);
    return values;
}

const float *signal_cleaned(const struct surface *surface, const float *signal)
{
    const struct tile *tile = surface->tile;
    if (!tile->look->shading.clean)
        return signal;
    float *values = opened(surface, opened(surface, signal, -1), -1);
    float *spare = inner_run_array(tile->scratch, surface->rect, sizeof *spare);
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
    return opened(surface, signal, 1);
}

int clean_margin(const struct look *look)
{
    return look->shading.clean ? 4
                               : !length_is_zero(look->normal.smooth) && look_needs_lights(look);
}
