#include "render/surface/generate.h"

#include "base/maths.h"
#include "render/needs.h"
#include "render/regions/inflate.h"
#include "render/stages.h"
#include "render/surface/albedo.h"
#include "render/surface/depth.h"
#include "render/surface/slopes.h"
#include "render/surface/terraces.h"

static struct heights heights_over(const struct tile *tile, struct rect rect, const float *values,
                                   float scale, float cliff)
{
    struct patch albedo = tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], rect);
    return (struct heights){rect, values, visible_plane(tile->scratch, albedo), scale, cliff};
}

static void add_depth_slopes(const struct tile *tile, struct rect rect, float *x, float *y)
{
    const struct raster *evened = &tile->render->generated;
    struct rect around = rect_grow(rect, SLOPES_HALO);
    const float *nearness = raster_exists(evened) ? tile_read(tile, evened, around).values
                                                  : nearness_read(tile, around);
    slopes_add(
        tile->scratch,
        heights_over(tile, around, nearness, depth_scale(tile), CLIFF + 2 * depth_step(tile)), rect,
        x, y);
}

static void add_relief(const struct tile *tile, struct rect rect, float *x, float *y)
{
    float relief = tile->look->normal.relief * max_float(0.01f * tile->frame_state->basis, 2);
    struct rect around = rect_grow(rect, GAPLESS_SLOPES_HALO);
    const float *brightness =
        albedo_luminance(tile, tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], around));
    slopes_add(tile->scratch, heights_over(tile, around, brightness, relief, INFINITY), rect, x, y);
}

int generate_halo(const struct render *render)
{
    return render->normals == NORMALS_FROM_DEPTH ? SLOPES_HALO : GAPLESS_SLOPES_HALO;
}

void generate_slopes(const struct tile *tile, struct rect rect, float *x, float *y)
{
    if (tile->render->normals == NORMALS_FROM_DEPTH)
        add_depth_slopes(tile, rect, x, y);
    else
        inflation_slopes(tile, rect, x, y);
    if (tile->look->normal.relief != 0)
        add_relief(tile, rect, x, y);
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

    return look->normal.bevel.share != 0 || look->normal.parts != 0 || look->normal.relief != 0 ||
           (map_set_has(maps, MAP_DEPTH) && look->depth.scale.share != 0);
}

static void add(struct render *render)
{
    if (render->normals == NORMALS_INFLATED)
        render->generated = inflate_add(render);
    else if (render->normals == NORMALS_FROM_DEPTH && !render->depth_is_deep)
        render->generated = terraces_add(render);
    render_feed_paint(render, &render->generated);
}

const struct stage generate_stage = {
    .is_on = is_on,
    .reads = reads,
    .uses_basis = uses_basis,
    .sees_past_border = true,
    .add = add,
};
