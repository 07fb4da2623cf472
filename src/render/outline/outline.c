/* The outline is a dilation of the silhouette outwards and an erosion inwards, both read from a
 * distance transform.
 *
 * The outer part is composited under the art. Below an antialiased edge it fills in up to the alpha
 * of the body and no further, so there is no pale seam and it does not show through glass. The
 * inner part is composited over the art. So is the outer part, where the frame's border would cut
 * it off. */
#include "render/outline/outline.h"

#include "base/maths.h"
#include "render/needs.h"
#include "render/outline/cramped.h"
#include "render/outline/lit.h"
#include "render/outline/own_ink.h"
#include "render/stages.h"
#include "render/surface/maps.h"

struct widths {
    float outer, inner;
};

struct outline {
    struct widths widths;
    struct silhouette silhouette;
    struct patch to_solid, to_clear; /* squared distances, each empty if its width is 0 */
    struct patch nearest_colors;     /* albedo pixels, if the line depends on them */
    struct patch shortfall;          /* of the silhouette, for the outer part */
    struct blur blurred_alpha;       /* for outline.lit */
};

static struct widths widths_of(const struct look *look, float basis)
{
    float width = look_shows_lines(look) ? ink_width(look, look->outline.width, basis) : 0;
    if (width > 0 && !look->antialias)
        width = max_float(width, 1);
    if (look->outline.place == PLACE_OUTSIDE)
        return (struct widths){width, 0};
    if (look->outline.place == PLACE_INSIDE)
        return (struct widths){0, width};
    if (look->antialias)
        return (struct widths){width / 2, width / 2};
    int whole = round_int(width), inner = whole / 2;
    return (struct widths){(float)(whole - inner), (float)inner};
}

static bool makes_up_own_ink(const struct look *look)
{
    return look->antialias && look->outline.skip > 0;
}

static bool depends_on_art(const struct look *look)
{
    return look->outline.tint > 0 || lit_is_on(look) ||
           (look->outline.skip > 0 && !look->antialias);
}

static int search_radius(const struct look *look, float width)
{
    return look->antialias ? ceil_int(width) + 1 : (int)width;
}

static int outline_spread(const struct look *look, float basis)
{
    float outer = widths_of(look, basis).outer;
    return look->antialias ? ceil_int(outer) : (int)outer;
}

/* With a square pen, the nearest art can be further away than the pen is wide. */
static int nearest_radius(const struct look *look, float outer)
{
    return search_radius(look, look->outline.shape == PEN_SQUARE ? 1.5f * outer : outer);
}

static int seed_radius(const struct look *look, struct widths widths)
{
    return max_int(depends_on_art(look) ? nearest_radius(look, widths.outer) : 0,
                   search_radius(look, max_float(widths.outer, widths.inner)));
}

/* Whether a pixel is a seed, and its sub-pixel offset, depend on the alpha around it. */
static int seed_fringe(const struct look *look)
{
    return SILHOUETTE_FRINGE + (makes_up_own_ink(look) ? SILHOUETTE_FRINGE + OWN_INK_FRINGE : 0);
}

static void measure_outside(struct outline *outline, const struct tile *area, struct rect rect)
{
    const struct look *look = area->look;
    const struct silhouette *silhouette = &outline->silhouette;
    bool needs_colors = depends_on_art(look), is_round = look->outline.shape == PEN_ROUND;
    struct patch colors = {0};
    if (needs_colors || makes_up_own_ink(look))
        colors = tile_read(area, &area->render->maps[MAP_ALBEDO], silhouette->alpha.rect);
    struct seeds seeds = makes_up_own_ink(look)
                             ? own_ink_seeds(area, silhouette, colors, outline->widths.outer)
                             : silhouette_seeds(silhouette, area->scratch);
    float outer = outline->widths.outer;
    struct distances found = distances_find(area->scratch, &seeds, rect, search_radius(look, outer),
                                            look->outline.shape, needs_colors && is_round);
    outline->to_solid = found.squared;
    outline->shortfall = silhouette_shortfall(silhouette, area->scratch);
    if (!needs_colors)
        return;
    if (!is_round)
        found = distances_find(area->scratch, &seeds, rect, nearest_radius(look, outer), PEN_ROUND,
                               true);
    outline->nearest_colors = distances_fetch(found, colors);
}

/* A hole that is narrower than the line would only swell into a blot. */
static void measure_inside(struct outline *outline, const struct tile *area, struct rect rect)
{
    float inner = outline->widths.inner;
    struct seeds seeds = silhouette_clear_seeds(&outline->silhouette, area->scratch,
                                                min_int(ceil_int(inner), SILHOUETTE_FRINGE));
    outline->to_clear =
        distances_find(area->scratch, &seeds, rect, search_radius(area->look, inner),
                       area->look->outline.shape, false)
            .squared;
}

static bool is_drawn(const struct render *render, const struct frame_state *frame_state)
{
    struct widths widths = widths_of(render->look, frame_state->basis);
    struct tile frame = {.render = render, .frame_state = (struct frame_state *)frame_state};
    return !render->is_outlined && widths.outer + widths.inner > 0 &&
           (render->has_alpha || !tile_is_endless(&frame));
}

const struct outline *outline_prepare(const struct tile *area, struct rect rect)
{
    const struct look *look = area->look;
    if (!is_drawn(area->render, area->frame_state))
        return NULL;
    struct outline *outline = scratch_take_zeroed(area->scratch, 1, sizeof *outline);
    struct widths widths = outline->widths = widths_of(look, area->frame_state->basis);
    int radius = seed_radius(look, widths), fringe = seed_fringe(look);
    struct rect around = rect_intersect(rect_grow(rect, radius + fringe),
                                        rect_grow(area->frame_state->padded, 2 * fringe));
    if (!silhouette_find(&outline->silhouette, area->scratch, tile_read_alpha(area, around),
                         look->outline.alpha, look->antialias && radius <= SEED_OFFSETS_RADIUS))
        return NULL;
    if (widths.outer > 0)
        measure_outside(outline, area, rect);
    if (widths.inner > 0)
        measure_inside(outline, area, rect);
    if (lit_is_on(look))
        outline->blurred_alpha = lit_prepare(area, max_float(widths.outer, widths.inner), rect);
    return outline;
}

/* The line's coverage of each pixel, over the art and under it. */
struct coverages {
    float *over, *under;
};

struct edge_bytes {
    const uint8_t *alpha, *is_solid;
};

/* Fits the outer part to the art's edge; on entry, `under` is the coverage by distance alone. */
KERNEL(static, fit_outer,
       (float *under, struct edge_bytes edge, const uint8_t *shortfall, int count, float thin),
       (under, edge, shortfall, count, thin))
{
    EACH (i, count)
        under[i] *= choose(edge.is_solid[i], shortfall[i] * thin, 255 - edge.alpha[i]) / 255;
}

/* Without antialiasing nothing blends: the line replaces a pixel outside the silhouette, and one
 * inside becomes opaque. */
KERNEL(static, harden_outer,
       (struct coverages coverages, float *alpha, struct edge_bytes edge, int count),
       (coverages, alpha, edge, count))
{
    EACH (i, count) {
        float solid = edge.is_solid[i], under = coverages.under[i];
        alpha[i] *= 1 + solid * under * 255 / max_float(edge.alpha[i], 1);
        coverages.over[i] = max_float(coverages.over[i], choose(under > 0, 1 - solid, 0));
        coverages.under[i] = under * (1 - solid);
    }
}

/* The inner part also covers the outer half of an antialiased edge, but no other translucent art.
 */
KERNEL(static, fit_inner,
       (float *over, const uint8_t *is_solid, const uint8_t *plateau, int count, float thin),
       (over, is_solid, plateau, count, thin))
{
    EACH (i, count)
        over[i] = choose(is_solid[i], over[i], choose(plateau[i], thin, 0));
}

/* Only where the line would be drawn, were the art clear: not on a glow that leaves the frame. */
KERNEL(static, move_inwards, (float *over, const float *cramped, const float *outer, int count),
       (over, cramped, outer, count))
{
    EACH (i, count)
        over[i] = max_float(over[i], choose(outer[i] > 0, cramped[i], 0));
}

static const uint8_t *bytes_over(const struct surface *surface, struct patch bytes)
{
    return patch_crop(surface->tile->scratch, bytes, surface->rect, BEYOND_ZERO).values;
}

/* `kept` is the share of the width that is left at each pixel, or NULL. */
static float *coverage_within(const struct surface *surface, struct patch squared, float width,
                              const float *kept)
{
    const struct tile *tile = surface->tile;
    if (width == 0)
        return surface_filled(surface, 0);
    struct pen pen = {.radius = width, .antialias = tile->look->antialias, .kept = kept};
    return distances_coverage(tile->scratch, squared, surface->rect, pen);
}

static struct coverages find_coverages(const struct outline *outline, const struct surface *surface,
                                       const float *kept, float *alpha)
{
    const struct silhouette *silhouette = &outline->silhouette;
    struct edge_bytes edge = {bytes_over(surface, silhouette->alpha),
                              bytes_over(surface, silhouette->is_solid)};
    struct widths widths = outline->widths;
    bool antialias = surface->tile->look->antialias;
    struct coverages coverages = {coverage_within(surface, outline->to_clear, widths.inner, kept),
                                  coverage_within(surface, outline->to_solid, widths.outer, kept)};
    if (widths.inner > 0)
        fit_inner(coverages.over, edge.is_solid, bytes_over(surface, silhouette->plateau),
                  surface->count, min_float(widths.inner + widths.outer, 1));
    if (widths.outer == 0)
        return coverages;
    float whole = antialias ? widths.outer : (float)(int)widths.outer;
    const float *cramped = cramped_coverage(surface, whole, silhouette->level);
    if (cramped)
        move_inwards(coverages.over, cramped, coverages.under, surface->count);
    fit_outer(coverages.under, edge, bytes_over(surface, outline->shortfall), surface->count,
              min_float(2 * widths.outer, 1));
    if (!antialias)
        harden_outer(coverages, alpha, edge, surface->count);
    return coverages;
}

/* A line that has narrowed to under a pixel fades, or it would stay on the edge's own pixels. */
KERNEL(static, fade_narrowed,
       (struct coverages coverages, const float *kept, int count, float width),
       (coverages, kept, count, width))
{
    EACH (i, count) {
        float left = sat(kept[i] * width);
        coverages.over[i] *= left;
        coverages.under[i] *= left;
    }
}

KERNEL(static, skip_dark, (float *coverage, float *const *art, int count, float darkest),
       (coverage, art, count, darkest))
{
    const float *r = art[RED], *g = art[GREEN], *b = art[BLUE];
    EACH (i, count)
        coverage[i] *= choose(luminance(r[i], g[i], b[i]) < darkest, 0, 1);
}

/* Gives the line's share of each pixel's colour in `over`, and the new alpha. */
KERNEL(static, merge_coverages,
       (struct coverages coverages, float *alpha, const float *art_alpha, int count, float opacity),
       (coverages, alpha, art_alpha, count, opacity))
{
    EACH (i, count) {
        float over = coverages.over[i] * opacity;
        float line = coverages.under[i] * opacity + over * max_float(alpha[i], art_alpha[i]);
        alpha[i] = alpha[i] * (1 - over) + line;
        coverages.over[i] = line / max_float(alpha[i], TINY);
    }
}

void outline_draw(const struct outline *outline, const struct surface *surface, float *const *rgb,
                  float *alpha)
{
    const struct tile *tile = surface->tile;
    const struct outline_params *params = &tile->look->outline;
    struct giving_way way = {0};
    if (lit_is_on(tile->look))
        way = lit_read(&outline->blurred_alpha, surface);
    struct coverages coverages = find_coverages(outline, surface, way.kept, alpha);
    if (way.kept)
        fade_narrowed(coverages, way.kept, surface->count,
                      max_float(outline->widths.outer + outline->widths.inner, 1));
    float *nearest[4], *const *art = surface->albedo;
    if (outline->nearest_colors.values) {
        albedo_unpack(
            tile, patch_crop(tile->scratch, outline->nearest_colors, surface->rect, BEYOND_ZERO),
            nearest);
        art = nearest;
    }
    if (makes_up_own_ink(tile->look)) {
        skip_dark(coverages.over, surface->albedo, surface->count, params->skip);
    } else if (params->skip > 0) {
        skip_dark(coverages.over, art, surface->count, params->skip);
        skip_dark(coverages.under, art, surface->count, params->skip);
    }
    merge_coverages(coverages, alpha, surface->albedo[ALPHA], surface->count, params->opacity);

    struct painting picture = {{rgb[RED], rgb[GREEN], rgb[BLUE]}, NULL};
    ink_lay(&picture, surface, (struct ink){params->color, params->tint, art, way.shade},
            coverages.over, 1);
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look_shows_lines(look) && !length_is_zero(look->outline.width);
}

static int stage_halo(const struct render *render, const struct frame_state *frame_state)
{
    const struct look *look = render->look;
    struct widths widths = widths_of(look, frame_state->basis);
    if (!is_drawn(render, frame_state))
        return 0;
    int halo = max_int(seed_radius(look, widths) + seed_fringe(look) +
                           (makes_up_own_ink(look) ? own_ink_halo(widths.outer) : 0),
                       cramped_halo(render, frame_state, widths.outer));
    return max_int(halo, lit_is_on(look) ? lit_halo(max_float(widths.outer, widths.inner)) : 0);
}

static bool uses_basis(const struct look *look, map_set maps)
{
    (void)maps;
    return look->outline.width.share != 0;
}

const struct stage outline_stage = {
    .is_on = is_on,
    .halo = stage_halo,
    .spread = outline_spread,
    .uses_basis = uses_basis,
    .sees_past_border = true,
};
