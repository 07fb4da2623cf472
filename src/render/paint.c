/* The main pass: light, fog, screens, lines and outline, from maps to RGBA8. */

#include "render/paint.h"

#include "image/rgba8.h"
#include "render/finish/ramps.h"
#include "render/halftone/halftone.h"
#include "render/light/clean.h"
#include "render/light/fog.h"
#include "render/light/layers.h"
#include "render/light/materials.h"
#include "render/lines/lines.h"
#include "render/needs.h"
#include "render/outline/outline.h"
#include "render/stages.h"
#include "render/surface/albedo.h"
#include "render/surface/depth.h"
#include "render/surface/normals.h"
#include "render/surface/smooth.h"

/* What the stages found out about an area. */
struct prepared {
    const struct blur *smooth_normals;
    const struct rim *rim;
    const struct screens *screens;
    const struct strokes *strokes;
    const struct outline *outline;
};

/* An antialiased edge takes a slope from the pixels around it. A spot's cone comes before the
 * bands, and a screen's steps after them, so each needs one more ring of pixels. */
static int margin_for(const struct look *look)
{
    bool has_cone = false, has_steps = false;
    for (int i = 0; i < look->light_count; i++)
        has_cone |= look->lights[i].type == LIGHT_SPOT;
    for (int i = 0; i < look->screen_count; i++)
        has_steps |= look->screens[i].steps > 0;
    return (look->antialias ? 1 + has_cone + has_steps : 0) + clean_margin(look);
}

static struct rect with_margin(const struct tile *tile)
{
    return rect_intersect(rect_grow(tile->rect, margin_for(tile->look)),
                          rect_grow(tile->frame_state->padded, 1));
}

static int paint_halo(const struct render *render, const struct frame_state *frame_state,
                      const void *context)
{
    (void)context;
    return margin_for(render->look) + stages_halo(render, frame_state, STAGES_IN_PAINT);
}

/* The outer rings of a narrow halo are read only by kernels that are cheap or seldom run. */
static int paint_rows(const struct render *render, const struct frame_state *frame_state,
                      const void *context)
{
    enum { CHEAP_RINGS = 16 };
    return 2 * max_int(paint_halo(render, frame_state, context) - CHEAP_RINGS, 0);
}

int paint_spread(const struct render *render, const struct frame_state *frame_state,
                 const void *context)
{
    (void)context;
    /* A soft square outline reaches one pixel further from the corner of a diagonal edge. */
    return stages_spread(render->look, render->map_set, frame_state->basis, STAGES_IN_PAINT) +
           render->look->antialias;
}

static const void *prepare(const struct tile *area, const void *halftone)
{
    const struct look *look = area->look;
    struct rect rect = with_margin(area);
    struct prepared *prepared = scratch_take_zeroed(area->scratch, 1, sizeof *prepared);
    prepared->outline = outline_prepare(area, rect);

    if (look_paints_from_normals(look))
        prepared->smooth_normals = smooth_normals_prepare(area, rect);
    if (look_needs_lights(look))
        prepared->rim = rim_prepare(area, rect);
    prepared->screens = halftone_prepare(halftone, area);
    prepared->strokes = lines_prepare(area, rect);
    return prepared;
}

static struct painting blank_painting(const struct surface *surface)
{
    return (struct painting){
        {surface_filled(surface, 0), surface_filled(surface, 0), surface_filled(surface, 0)},
        surface_filled(surface, 0),
    };
}

static struct painting paint_normals(const struct surface *surface)
{
    struct painting picture = {0};
    for (int c = 0; c < 3; c++) {
        picture.rgb[c] = surface->normal[c];
        plane_stretch(picture.rgb[c], picture.rgb[c], -1, 1, surface->count);
    }
    return picture;
}

static struct painting paint_tones(const struct prepared *prepared, const struct surface *surface,
                                   const struct material_shares *materials)
{
    const struct look *look = surface->tile->look;
    struct lighting lit = materials_light(surface, materials, prepared->rim);
    struct painting picture = {{lit.rgb[RED], lit.rgb[GREEN], lit.rgb[BLUE]}, NULL};
    if (!look_shows_lit_picture(look))
        return picture;
    ramps_shade(surface, lit.rgb);
    fog_apply(surface, lit.rgb);
    if (look_splits_light(look)) {
        layers_split(surface, &lit);
        return picture;
    }
    if (look->output.layer == LAYER_HALFTONE)
        picture = blank_painting(surface);
    halftone_print(prepared->screens, surface, &lit, &picture);
    return picture;
}

static struct painting paint_art(const struct prepared *prepared, struct surface *surface,
                                 struct patch albedo)
{
    const struct tile *tile = surface->tile;
    enum output_layer layer = tile->look->output.layer;
    if (tile->look->antialias)
        surface->visible = visible_plane(tile->scratch, albedo);
    if (look_paints_from_normals(tile->look))
        smooth_normals_read(tile, prepared->smooth_normals, surface->rect, surface->normal);
    if (tile_has(tile, MAP_DEPTH) && look_paints_from_depth(tile->look))
        surface->nearness = nearness_read(tile, surface->rect);
    surface->smoothing = prepared->smooth_normals;
    struct material_shares materials = materials_find(surface);
    struct painting picture = layer == LAYER_NORMAL  ? paint_normals(surface)
                              : layer == LAYER_LINES ? blank_painting(surface)
                                                     : paint_tones(prepared, surface, &materials);
    lines_draw(prepared->strokes, surface, &picture);
    return picture;
}

/* A layer of ink alone shows only where there is some. */
KERNEL(static, cut_out_ink, (const struct painting *picture, float *alpha, int count),
       (picture, alpha, count))
{
    float *r = picture->rgb[RED], *g = picture->rgb[GREEN], *b = picture->rgb[BLUE];
    const float *coverage = picture->coverage;
    EACH (i, count) {
        float scale = 1 / max_float(coverage[i], TINY);
        r[i] *= scale;
        g[i] *= scale;
        b[i] *= scale;
        alpha[i] *= coverage[i];
    }
}

static bool needs_positions(const struct look *look)
{
    return look->screen_count > 0 || look_has_nearby_light(look);
}

static struct patch paint_tile(const struct tile *tile, const void *context, const void *state)
{
    const struct prepared *prepared = state;
    (void)context;

    struct rect rect = with_margin(tile);
    struct surface surface = {tile, rect, rect_area(rect), .visible = NULL};
    struct patch albedo = albedo_read(tile, rect, surface.albedo);
    if (needs_positions(tile->look))
        surface_locate(&surface);
    struct painting picture = paint_art(prepared, &surface, albedo);

    /* The outline of a layer of ink still goes by the alpha of the art. */
    float *alpha = picture.coverage ? alpha_plane(tile->scratch, albedo) : surface.albedo[ALPHA];
    if (picture.coverage)
        cut_out_ink(&picture, alpha, surface.count);
    if (prepared->outline)
        outline_draw(prepared->outline, &surface, picture.rgb, alpha);
    pixels_pack(albedo, picture.rgb, alpha);
    return albedo;
}

static void add(struct render *render)
{
    struct pass pass = {
        .name = "paint",
        .context = halftone_plan(render),
        .halo = paint_halo,
        .area_rows = paint_rows,
        .spread = paint_spread,
        .prepare = prepare,
        .run = paint_tile,
        .format = PIXEL_RGBA8,
        .frees_frames = true,
    };
    if (look_splits_light(render->look))
        render_feed_paint(render, &render->stored_albedo);
    memcpy(pass.inputs, render->paint_inputs, sizeof pass.inputs);
    render->picture = pass_add(render, &pass);
}

const struct stage paint_stage = {.add = add};
