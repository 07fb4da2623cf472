/* An a-trous smoothing: each round moves a height towards the mean of two that lie half as far to
 * each side as in the round before. A slope is left as it is. So is any bend of more than rounding
 * can explain, which keeps gaps, ridges and fine relief sharp. */
#include "render/surface/terraces.h"

#include "base/maths.h"
#include "render/surface/depth.h"
#include "render/surface/maps.h"
#include "render/tiling/pass.h"

enum { LEAST_STRIDE = 4, MOST_STRIDE = 32 };

/* A taller step must be spread further, to leave as slight a slope. */
static int widest_stride(const struct tile *tile)
{
    int stride = LEAST_STRIDE;
    while (stride < MOST_STRIDE && stride < 12 * depth_step(tile))
        stride *= 2;
    return stride;
}

static int halo(const struct render *render, const struct frame_state *frame_state,
                const void *context)
{
    (void)context;
    struct tile frame = {render, render->look, .frame_state = (struct frame_state *)frame_state};
    return 2 * widest_stride(&frame);
}

KERNEL(static, even_out,
       (float *to, const float *from, const float *visible, int count, int stride, float step),
       (to, from, visible, count, stride, step))
{
    float per_step = 1 / step;
    EACH (i, count) {
        float bend = (from[i - stride] - from[i]) + (from[i + stride] - from[i]);
        float is_rounding = sat(2.5f - fabsf(bend) * per_step);
        to[i] = from[i] + 0.25f * bend * is_rounding * visible[i - stride] * visible[i + stride];
    }
}

static const void *prepare(const struct tile *area, const void *context)
{
    struct rect rect = rect_grow(area->rect, halo(area->render, area->frame_state, context));
    int count = rect_area(rect);
    float *heights = nearness_read(area, rect), *spare = scratch_filled(area->scratch, count, 0);
    const float *visible =
        visible_plane(area->scratch, tile_read_closed(area, &area->render->maps[MAP_ALBEDO], rect));
    float step = max_float(depth_step(area) / max_float(depth_scale(area), TINY), TINY);
    for (int stride = widest_stride(area); stride >= 1; stride /= 2) {
        int down = stride * rect.width;
        even_out(spare + stride, heights + stride, visible + stride, count - 2 * stride, stride,
                 step);
        even_out(heights + down, spare + down, visible + down, count - 2 * down, down, step);
    }
    struct patch *evened = scratch_take(area->scratch, 1, sizeof *evened);
    *evened = float_patch(rect, heights);
    return evened;
}

static struct patch run(const struct tile *tile, const void *context, const void *evened)
{
    (void)tile;
    (void)context;
    return *(const struct patch *)evened;
}

struct raster terraces_add(const struct render *render)
{
    return pass_add(render, &(struct pass){
                                .name = "terraces",
                                .inputs = {&render->maps[MAP_ALBEDO], &render->maps[MAP_DEPTH]},
                                .halo = halo,
                                .prepare = prepare,
                                .run = run,
                                .format = PIXEL_GRAY_FLOAT,
                            });
}
