/* The silhouette again, behind the picture: a drop shadow or, with spread, a sticker's border. It
 * is the painted picture's alpha, outline and all, dilated, blurred and moved. */
#include "base/maths.h"
#include "render/kernels/blur.h"
#include "render/kernels/morphology.h"
#include "render/outline/silhouette.h"
#include "render/stages.h"
#include "render/surface/maps.h"
#include "render/tiling/pass.h"

#define SIGMAS_IN_BLUR 3.f

/* In pixels. */
struct drop {
    int x, y;
    float spread, blur;
};

/* The shape before it is moved: as it is, or blurred. */
struct shape {
    struct patch sharp;
    struct blur blurred;
};

static int offset_of(struct length length, float basis)
{
    float pixels = length_of(length, basis);
    int whole = round_int(min_float(fabsf(pixels), LIMIT_RADIUS));
    return pixels < 0 ? -whole : whole;
}

static struct drop drop_of(const struct look *look, float basis)
{
    const struct drop_params *params = &look->drop;
    return (struct drop){offset_of(params->x, basis), offset_of(params->y, basis),
                         size_of(params->spread, basis), size_of(params->blur, basis)};
}

static int furthest_offset(struct drop drop)
{
    return max_int(max_int(drop.x, -drop.x), max_int(drop.y, -drop.y));
}

static int drop_spread(const struct look *look, float basis)
{
    struct drop drop = drop_of(look, basis);
    return furthest_offset(drop) + ceil_int(drop.spread) + ceil_int(drop.blur);
}

static int dilation_halo(struct drop drop)
{
    return drop.spread > 0 ? ceil_int(drop.spread) + 1 + SILHOUETTE_FRINGE : 0;
}

static int softening_halo(struct drop drop)
{
    return drop.blur > 0 ? blur_halo(drop.blur / SIGMAS_IN_BLUR) : 0;
}

static int stage_halo(const struct render *render, const struct frame_state *frame_state)
{
    struct drop drop = drop_of(render->look, frame_state->basis);
    return furthest_offset(drop) + dilation_halo(drop) + softening_halo(drop);
}

static int pass_halo(const struct render *render, const struct frame_state *frame_state,
                     const void *picture)
{
    (void)picture;
    return stage_halo(render, frame_state);
}

/* The border has no seam where it meets the edge's ramp. */
KERNEL(static, join_border, (float *alpha, const float *border, const uint8_t *is_solid, int count),
       (alpha, border, is_solid, count))
{
    EACH (i, count)
        alpha[i] = max_float(max_float(alpha[i], border[i]), is_solid[i]);
}

static void dilate(const struct tile *area, struct patch alpha, struct patch pixels, float spread)
{
    struct scratch *scratch = area->scratch;
    struct patch bytes = bytes_of_alpha(scratch, pixels);
    struct silhouette silhouette;
    bool antialias = area->look->antialias;
    if (!silhouette_find(&silhouette, scratch, bytes, area->look->outline.alpha, antialias))
        return;
    struct seeds seeds = silhouette_seeds(&silhouette, scratch);
    struct distances found =
        distances_find(scratch, &seeds, alpha.rect, ceil_int(spread) + 1, PEN_ROUND, false);
    struct pen pen = {.radius = spread, .antialias = antialias};
    join_border(alpha.values, distances_coverage(scratch, found.squared, alpha.rect, pen),
                patch_crop(scratch, silhouette.is_solid, alpha.rect, BEYOND_ZERO).values,
                rect_area(alpha.rect));
}

static const void *prepare(const struct tile *area, const void *picture)
{
    struct scratch *scratch = area->scratch;
    struct drop drop = drop_of(area->look, area->frame_state->basis);
    struct rect unmoved = rect_move(area->rect, -drop.x, -drop.y);
    struct rect rect = rect_grow(unmoved, softening_halo(drop));
    struct patch pixels = tile_read(area, picture, rect_grow(rect, dilation_halo(drop)));
    struct shape *shape = scratch_take_zeroed(scratch, 1, sizeof *shape);
    shape->sharp =
        float_patch(rect, alpha_plane(scratch, patch_crop(scratch, pixels, rect, BEYOND_ZERO)));
    if (drop.spread > 0)
        dilate(area, shape->sharp, pixels, drop.spread);
    if (drop.blur > 0)
        shape->blurred = blur_prepare(area, &(struct blur_field){1, .at_hand = &shape->sharp},
                                      drop.blur / SIGMAS_IN_BLUR, unmoved);
    return shape;
}

KERNEL(static, lay_behind,
       (float *const *rgba, const float *shape, int count, struct color color, float opacity),
       (rgba, shape, count, color, opacity))
{
    float *r = rgba[RED], *g = rgba[GREEN], *b = rgba[BLUE], *alpha = rgba[ALPHA];
    EACH (i, count) {
        float behind = (1 - alpha[i]) * shape[i] * opacity;
        alpha[i] += behind;
        float share = behind / max_float(alpha[i], TINY);
        r[i] = mix(r[i], color.r, share);
        g[i] = mix(g[i], color.g, share);
        b[i] = mix(b[i], color.b, share);
    }
}

static struct patch drop_tile(const struct tile *tile, const void *picture, const void *prepared)
{
    const struct shape *shape = prepared;
    const struct drop_params *params = &tile->look->drop;
    struct drop drop = drop_of(tile->look, tile->frame_state->basis);
    struct rect unmoved = rect_move(tile->rect, -drop.x, -drop.y);
    float *coverage, *rgba[4];
    if (drop.blur > 0)
        blur_read(tile, &shape->blurred, unmoved, &coverage);
    else
        coverage = patch_crop(tile->scratch, shape->sharp, unmoved, BEYOND_ZERO).values;
    struct patch pixels = tile_read(tile, picture, tile->rect);
    pixels_unpack(tile->scratch, pixels, rgba);
    lay_behind(rgba, coverage, rect_area(tile->rect), params->color, params->opacity);
    pixels_pack(pixels, rgba, rgba[ALPHA]);
    return pixels;
}

static void add(struct render *render)
{
    const struct raster *kept = pass_keep_context(render, &render->picture, sizeof *kept);
    render->picture = pass_add(render, &(struct pass){
                                           .name = "drop",
                                           .context = kept,
                                           .inputs = {kept},
                                           .halo = pass_halo,
                                           .prepare = prepare,
                                           .run = drop_tile,
                                           .format = PIXEL_RGBA8,
                                       });
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look->drop.opacity > 0 && look->output.layer == LAYER_FINAL;
}

static bool uses_basis(const struct look *look, map_set maps)
{
    const struct drop_params *drop = &look->drop;
    (void)maps;
    return drop->x.share != 0 || drop->y.share != 0 || drop->spread.share != 0 ||
           drop->blur.share != 0;
}

const struct stage drop_stage = {
    .is_on = is_on,
    .halo = stage_halo,
    .spread = drop_spread,
    .uses_basis = uses_basis,
    .sees_past_border = true,
    .follows_paint = true,
    .add = add,
};
