#include "render/surface/generate.h"

#include "base/maths.h"
#include "render/needs.h"
#include "render/stages.h"
#include "render/surface/depth.h"
#include "render/surface/inflate.h"
#include "render/surface/maps.h"

/* Pixels of height from one pixel to the next, past which they are not one surface. */
#define CLIFF 4.f

/* Heights over a rectangle and one pixel around it. */
struct heights {
    const float *values, *visible;
    float scale, cliff;
};

/* The rise at i towards i + step, from those of its two neighbours that are on its surface. */
INLINE float rise_at(struct heights heights, int i, int step)
{
    float ahead = (heights.values[i + step] - heights.values[i]) * heights.scale;
    float behind = (heights.values[i] - heights.values[i - step]) * heights.scale;
    float ahead_counts = choose(fabsf(ahead) < heights.cliff, heights.visible[i + step], 0);
    float behind_counts = choose(fabsf(behind) < heights.cliff, heights.visible[i - step], 0);
    float sum = ahead * ahead_counts + behind * behind_counts;
    return sum * choose(ahead_counts + behind_counts > 1, 0.5f, 1);
}

/* Averages that with the rows on both sides, which evens out the terraces of an 8-bit map. */
INLINE float even_rise_at(struct heights heights, int i, int step, int aside)
{
    float own = rise_at(heights, i, step), sum = 2 * own;
    for (int side = -1; side <= 1; side += 2) {
        int other = i + side * aside;
        float gap = fabsf(heights.values[other] - heights.values[i]) * heights.scale;
        float counts = choose(gap < heights.cliff, heights.visible[other], 0);
        sum += choose(counts > 0, rise_at(heights, other, step), own);
    }
    return sum * 0.25f;
}

KERNEL(static, add_slopes, (float *x, float *y, struct heights heights, int width, int height),
       (x, y, heights, width, height))
{
    int stride = width + 2;
    for (int row = 0; row < height; row++, x += width, y += width) {
        int start = (row + 1) * stride + 1;
        EACH (i, width) {
            x[i] -= even_rise_at(heights, start + i, 1, stride);
            y[i] += even_rise_at(heights, start + i, stride, 1); /* rows count downwards */
        }
    }
}

void generate_slopes(const struct tile *tile, struct rect rect, float *x, float *y)
{
    bool from_depth = tile->render->normals == NORMALS_FROM_DEPTH;
    float relief = tile->look->normal.relief * max_float(0.01f * tile->frame_state->basis, 2);
    if (!from_depth)
        inflation_slopes(tile, rect, x, y);
    if (!from_depth && relief == 0)
        return;

    struct rect around = rect_grow(rect, GENERATE_HALO);
    struct patch albedo = tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], around);
    const float *visible = visible_plane(tile->scratch, albedo);
    if (from_depth) {
        struct heights depth = {nearness_read(tile, around), visible, depth_scale(tile),
                                CLIFF + 2 * depth_step(tile)};
        add_slopes(x, y, depth, rect.width, rect.height);
    }
    if (relief != 0) {
        struct heights paint = {albedo_luminance(tile, albedo), visible, relief, INFINITY};
        add_slopes(x, y, paint, rect.width, rect.height);
    }
}

static bool is_on(const struct look *look, map_set maps)
{

    return !map_set_has(maps, MAP_NORMAL) && look->normal.missing == MISSING_GENERATE &&
           (look_paints_from_normals(look) || look_has_lines_of(look, SOURCE_NORMAL));
}

static map_set reads(const struct look *look)
{
    (void)look;
    return map_bit(MAP_DEPTH);
}

static bool uses_basis(const struct look *look, map_set maps)
{

    return look->normal.bevel.share != 0 || look->normal.relief != 0 ||
           (map_set_has(maps, MAP_DEPTH) && look->depth.scale.share != 0);
}

static void add(struct render *render)
{
    if (render->normals != NORMALS_INFLATED)
        return;
    render->inflation = inflate_add(render);
    render_feed_paint(render, &render->inflation);
}

const struct stage generate_stage = {
    .is_on = is_on,
    .reads = reads,
    .uses_basis = uses_basis,
    .sees_past_border = true,
    .add = add,
};
