/* The outline is a dilation of the silhouette outwards and an erosion inwards, both read from a
 * distance transform.
 *
 * The outer part is composited under the art. Below an antialiased edge it fills in up to the alpha
 * of the body and no further, so there is no pale seam and it does not show through glass. The
 * inner part is composited over the art. So is the outer part, where the frame's border would cut
 * it off. */
#include "render/outline/outline.h"

#include "base/maths.h"
#include "image/rgba8.h"
#include "render/needs.h"
#include "render/outline/silhouette.h"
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
    struct rect outline_bounds;      /* art within this has room for the outer part */
};

static struct widths widths_of(const struct look *look, float basis)
{
    float width = look_shows_lines(look) ? size_of(look->outline.width, basis) : 0;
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

static bool depends_on_art(const struct outline_params *params)
{
    return params->tint > 0 || params->skip > 0;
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

static int outline_halo(const struct look *look, float basis)
{
    struct widths widths = widths_of(look, basis);
    if (widths.outer == 0 && widths.inner == 0)
        return 0;
    int radius = max_int(depends_on_art(&look->outline) ? nearest_radius(look, widths.outer) : 0,
                         search_radius(look, max_float(widths.outer, widths.inner)));
    /* A seed's sub-pixel offset depends on the alpha around it. */
    return look->antialias ? radius + SILHOUETTE_FRINGE : max_int(radius, SILHOUETTE_FRINGE);
}

INLINE int darkness_of(uint32_t pixel, int least_alpha)
{
    int darkness = (1 << 16) - 77 * byte_of(pixel, RED) - 150 * byte_of(pixel, GREEN) -
                   29 * byte_of(pixel, BLUE);
    return byte_of(pixel, ALPHA) >= least_alpha ? darkness : 0;
}

/* The pixels along an antialiased edge alternate in colour, and outline.skip would make a comb of
 * the line. It goes by the darkest solid one around instead. */
KERNEL(static, spread_darkest,
       (uint32_t * to, const uint32_t *from, int count, int step, int least_alpha),
       (to, from, count, step, least_alpha))
{
    EACH (n, count - 2 * step) {
        uint32_t before = from[n], own = from[n + step], after = from[n + 2 * step];
        own = darkness_of(before, least_alpha) > darkness_of(own, least_alpha) ? before : own;
        to[n + step] =
            darkness_of(after, least_alpha) > darkness_of(own, least_alpha) ? after : own;
    }
}

static struct patch read_edge_colors(const struct tile *area, const struct silhouette *silhouette)
{
    struct patch colors = tile_read(area, &area->render->maps[MAP_ALBEDO], silhouette->alpha.rect);
    if (area->look->antialias && area->look->outline.skip > 0) {
        int count = rect_area(colors.rect), least_alpha = ceil_int(silhouette->level);
        uint32_t *across = scratch_take_zeroed(area->scratch, (size_t)count, sizeof *across);
        spread_darkest(across, colors.values, count, 1, least_alpha);
        spread_darkest(colors.values, across, count, colors.rect.width, least_alpha);
    }
    return colors;
}

static void measure_outside(struct outline *outline, const struct tile *area, struct rect rect)
{
    const struct look *look = area->look;
    struct seeds seeds = silhouette_seeds(&outline->silhouette, area->scratch, true);
    bool needs_colors = depends_on_art(&look->outline), is_round = look->outline.shape == PEN_ROUND;
    float outer = outline->widths.outer;
    struct distances found = distances_find(area->scratch, &seeds, rect, search_radius(look, outer),
                                            look->outline.shape, needs_colors && is_round);
    outline->to_solid = found.squared;
    if (!needs_colors)
        return;
    if (!is_round)
        found = distances_find(area->scratch, &seeds, rect, nearest_radius(look, outer), PEN_ROUND,
                               true);
    outline->nearest_colors = distances_fetch(found, read_edge_colors(area, &outline->silhouette));
}

const struct outline *outline_prepare(const struct tile *area, struct rect rect)
{
    const struct look *look = area->look;
    int halo = outline_halo(look, area->frame_state->basis);
    if (halo == 0 || (!area->render->has_alpha && tile_is_endless(area)))
        return NULL;
    struct outline *outline = scratch_take_zeroed(area->scratch, 1, sizeof *outline);
    outline->widths = widths_of(look, area->frame_state->basis);
    outline->outline_bounds =
        rect_grow(area->frame_state->padded, area->frame_state->is_open ? LIMIT_RADIUS + 1 : 0);
    struct rect around = rect_intersect(
        rect_grow(rect, halo), rect_grow(area->frame_state->padded, SILHOUETTE_FRINGE + 1));
    if (!silhouette_find(&outline->silhouette, area, around, look->outline.alpha,
                         look->antialias && halo <= SEED_OFFSETS_RADIUS + SILHOUETTE_FRINGE))
        return NULL;
    if (outline->widths.outer > 0)
        measure_outside(outline, area, rect);
    if (outline->widths.inner > 0) {
        struct seeds seeds = silhouette_seeds(&outline->silhouette, area->scratch, false);
        outline->to_clear =
            distances_find(area->scratch, &seeds, rect, search_radius(look, outline->widths.inner),
                           look->outline.shape, false)
                .squared;
    }
    return outline;
}

/* The line's coverage of each pixel, over the art and under it. */
struct coverages {
    float *over, *under;
};

struct edge_bytes {
    const uint8_t *alpha, *is_solid, *plateau;
};

/* Fits the outer part to the art's edge; on entry, `under` is the coverage by distance alone.
 * Without antialiasing nothing blends: the line replaces a pixel outside the silhouette, and one
 * inside becomes opaque. */
KERNEL(static, fit_outer,
       (struct coverages coverages, float *alpha, struct edge_bytes edge, int count, float thin,
        bool antialias),
       (coverages, alpha, edge, count, thin, antialias))
{
    float soft = antialias ? 1 : 0;
    EACH (i, count) {
        float solid = edge.is_solid[i], coverage = coverages.under[i];
        float gap = max_float(edge.plateau[i] - edge.alpha[i], 0) * (1 / 255.f) * thin;
        float beside = coverage * (1 - edge.alpha[i] * (1 / 255.f));
        coverages.under[i] = choose(solid > 0, gap * soft, beside);
        coverages.over[i] = max_float(coverages.over[i], (1 - soft) * (1 - solid) * coverage);
        alpha[i] *= 1 + (1 - soft) * solid * gap * 255 / max_float(edge.alpha[i], 1);
    }
}

/* The inner part also covers the outer half of an antialiased edge, but no other translucent art.
 */
KERNEL(static, fit_inner, (float *over, struct edge_bytes edge, int count, float thin),
       (over, edge, count, thin))
{
    EACH (i, count)
        over[i] = choose(edge.is_solid[i], over[i], choose(edge.plateau[i], thin, 0));
}

/* Moves the outer part inwards along the frame's border, except on translucent art that is far from
 * the silhouette. */
KERNEL(static, coverage_cramped,
       (struct coverages coverages, const uint8_t *is_solid, const struct surface *surface,
        struct rect outline_bounds, float width),
       (coverages, is_solid, surface, outline_bounds, width))
{
    const float *x = surface->x, *y = surface->y;
    float left = outline_bounds.x, right = outline_bounds.x + outline_bounds.width,
          top = outline_bounds.y, bottom = outline_bounds.y + outline_bounds.height;
    int count = surface->count;
    EACH (i, count) {
        float inset =
            min_float(min_float(x[i] - left, right - x[i]), min_float(y[i] - top, bottom - y[i]));
        float counts = choose(is_solid[i] + coverages.under[i] > 0, 1, 0);
        coverages.over[i] = max_float(coverages.over[i], counts * sat(width + 0.5f - inset));
    }
}

static const uint8_t *bytes_over(const struct surface *surface, struct patch bytes)
{
    return patch_crop(surface->tile->scratch, bytes, surface->rect, BEYOND_ZERO).values;
}

static struct coverages find_coverages(const struct outline *outline, const struct surface *surface,
                                       float *alpha)
{
    const struct tile *tile = surface->tile;
    const struct silhouette *silhouette = &outline->silhouette;
    struct edge_bytes edge = {bytes_over(surface, silhouette->alpha),
                              bytes_over(surface, silhouette->is_solid),
                              bytes_over(surface, silhouette->plateau)};
    struct widths widths = outline->widths;
    bool antialias = tile->look->antialias;
    struct coverages coverages;
    if (widths.inner > 0) {
        coverages.over = distances_coverage(tile->scratch, outline->to_clear, surface->rect,
                                            widths.inner, antialias);
        fit_inner(coverages.over, edge, surface->count, min_float(widths.inner + widths.outer, 1));
    } else {
        coverages.over = surface_filled(surface, 0);
    }
    if (widths.outer == 0) {
        coverages.under = surface_filled(surface, 0);
        return coverages;
    }
    coverages.under = distances_coverage(tile->scratch, outline->to_solid, surface->rect,
                                         widths.outer, antialias);
    fit_outer(coverages, alpha, edge, surface->count, min_float(2 * widths.outer, 1), antialias);
    int spread = outline_spread(tile->look, tile->frame_state->basis);
    if (!rect_equal(rect_intersect(surface->rect, rect_grow(outline->outline_bounds, -spread)),
                    surface->rect))
        coverage_cramped(coverages, edge.is_solid, surface, outline->outline_bounds,
                         antialias ? widths.outer : (float)spread);
    return coverages;
}

KERNEL(static, skip_dark, (struct coverages coverages, float *const *art, int count, float darkest),
       (coverages, art, count, darkest))
{
    const float *r = art[RED], *g = art[GREEN], *b = art[BLUE];
    EACH (i, count) {
        float kept = choose(luminance(r[i], g[i], b[i]) < darkest, 0, 1);
        coverages.over[i] *= kept;
        coverages.under[i] *= kept;
    }
}

/* Gives the line's share of each pixel's colour in `over`, and the new alpha. */
KERNEL(static, merge_coverages,
       (struct coverages coverages, float *alpha, const float *art_alpha, int count),
       (coverages, alpha, art_alpha, count))
{
    EACH (i, count) {
        float line = coverages.under[i] + coverages.over[i] * max_float(alpha[i], art_alpha[i]);
        alpha[i] = alpha[i] * (1 - coverages.over[i]) + line;
        coverages.over[i] = line / max_float(alpha[i], TINY);
    }
}

void outline_draw(const struct outline *outline, const struct surface *surface, float *const *rgb,
                  float *alpha)
{
    const struct tile *tile = surface->tile;
    const struct outline_params *params = &tile->look->outline;
    struct coverages coverages = find_coverages(outline, surface, alpha);
    float *nearest[4], *const *art = surface->albedo;
    if (outline->nearest_colors.values) {
        albedo_unpack(
            tile, patch_crop(tile->scratch, outline->nearest_colors, surface->rect, BEYOND_ZERO),
            nearest);
        art = nearest;
    }
    if (params->skip > 0)
        skip_dark(coverages, art, surface->count, params->skip);
    merge_coverages(coverages, alpha, surface->albedo[ALPHA], surface->count);

    struct painting picture = {{rgb[RED], rgb[GREEN], rgb[BLUE]}, NULL};
    ink_lay(&picture, surface, (struct ink){params->color, params->tint, art}, coverages.over, 1);
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look_shows_lines(look) && !length_is_zero(look->outline.width);
}

static int stage_halo(const struct render *render, const struct frame_state *frame_state)
{
    return outline_halo(render->look, frame_state->basis);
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
