/* The outline is a dilation of the silhouette outwards and an erosion inwards, both read from a
 * distance transform.
 *
 * The outer part is composited under the art. Below an antialiased edge it fills in up to the alpha
 * of the body and no further, so there is no pale seam and it does not show through glass. The
 * inner part is composited over the art. So is the outer part, where the frame's border would cut
 * it off. */
#include "render/outline/outline.h"

#include "base/maths.h"
#include "render/kernels/picks.h"
#include "render/needs.h"
#include "render/outline/cramped.h"
#include "render/outline/lit.h"
#include "render/outline/own_ink.h"
#include "render/stages.h"
#include "render/surface/albedo.h"

struct widths {
    float outer, inner;
};

struct outline {
    struct widths widths;
    struct silhouette silhouette;
    struct patch to_solid, to_clear; /* squared distances, each empty if its width is 0 */
    struct patch nearest, colors;    /* if the line depends on the art: indices, and its pixels */
    struct patch shortfall;          /* of the silhouette, for the outer part */
    struct patch is_reached;         /* bytes: where the line may change the picture */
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
    outline->nearest = found.nearest;
    outline->colors = colors;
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

KERNEL(static, mark_outer, (const struct outline *outline), (outline))
{
    struct rect rect = outline->is_reached.rect;
    float too_far = square(outline->widths.outer + 1);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        uint8_t *marks = patch_at(outline->is_reached, rect.x, y);
        const uint8_t *is_solid = patch_at(outline->silhouette.is_solid, rect.x, y);
        const uint8_t *shortfall = patch_at(outline->shortfall, rect.x, y);
        const float *squared = patch_at(outline->to_solid, rect.x, y);
        EACH (x, rect.width)
            marks[x] |= (squared[x] < too_far) & ((is_solid[x] == 0) | (shortfall[x] != 0));
    }
}

KERNEL(static, mark_inner, (const struct outline *outline), (outline))
{
    struct rect rect = outline->is_reached.rect;
    float too_far = square(outline->widths.inner + 1);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        uint8_t *marks = patch_at(outline->is_reached, rect.x, y);
        const uint8_t *is_solid = patch_at(outline->silhouette.is_solid, rect.x, y);
        const uint8_t *plateau = patch_at(outline->silhouette.plateau, rect.x, y);
        const float *squared = patch_at(outline->to_clear, rect.x, y);
        EACH (x, rect.width)
            marks[x] |=
                (is_solid[x] & (squared[x] < too_far)) | ((is_solid[x] == 0) & (plateau[x] != 0));
    }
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
    outline->is_reached = patch_zeroed(area->scratch, rect, 1);
    if (widths.outer > 0) {
        measure_outside(outline, area, rect);
        cramped_mark(area, widths.outer, outline->is_reached);
        mark_outer(outline);
    }
    if (widths.inner > 0) {
        measure_inside(outline, area, rect);
        mark_inner(outline);
    }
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

/* The pixels of a surface that the line reaches. All planes that follow hold just those. */
struct reached {
    const struct surface *surface;
    struct scratch *scratch;
    struct picks picks;
};

static void *values_of(const struct reached *reached, struct patch patch)
{
    return picks_gather(reached->scratch, reached->picks, patch).values;
}

static float *plane_of(const struct reached *reached, const float *plane)
{
    return picks_gather_plane(reached->scratch, reached->picks, reached->surface->rect, plane);
}

/* `kept` is the share of the width that is left at each pixel, or NULL. */
static float *coverage_within(const struct reached *reached, struct patch squared, float width,
                              const float *kept)
{
    if (width == 0)
        return scratch_filled(reached->scratch, reached->picks.count, 0);
    struct pen pen = {width, reached->surface->tile->look->antialias, .kept = kept};
    squared = picks_gather(reached->scratch, reached->picks, squared);
    return distances_coverage(reached->scratch, squared, squared.rect, pen);
}

static struct coverages find_coverages(const struct outline *outline, const struct reached *reached,
                                       const float *kept, float *alpha)
{
    const struct silhouette *silhouette = &outline->silhouette;
    struct edge_bytes edge = {values_of(reached, silhouette->alpha),
                              values_of(reached, silhouette->is_solid)};
    struct widths widths = outline->widths;
    bool antialias = reached->surface->tile->look->antialias;
    int count = reached->picks.count;
    struct coverages coverages = {coverage_within(reached, outline->to_clear, widths.inner, kept),
                                  coverage_within(reached, outline->to_solid, widths.outer, kept)};
    if (widths.inner > 0)
        fit_inner(coverages.over, edge.is_solid, values_of(reached, silhouette->plateau), count,
                  min_float(widths.inner + widths.outer, 1));
    if (widths.outer == 0)
        return coverages;
    float whole = antialias ? widths.outer : (float)(int)widths.outer;
    const float *cramped = cramped_coverage(reached->surface, whole, silhouette->level);
    if (cramped)
        move_inwards(coverages.over, plane_of(reached, cramped), coverages.under, count);
    fit_outer(coverages.under, edge, values_of(reached, outline->shortfall), count,
              min_float(2 * widths.outer, 1));
    if (!antialias)
        harden_outer(coverages, alpha, edge, count);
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

/* The colours of the art that each pixel's piece of line runs along. */
static void find_nearest_art(const struct outline *outline, const struct reached *reached,
                             float *art[4])
{
    struct distances picked = {
        .nearest = picks_gather(reached->scratch, reached->picks, outline->nearest)};
    albedo_unpack(reached->surface->tile, distances_fetch(picked, outline->colors), art);
}

static void draw_reached(const struct outline *outline, const struct reached *reached,
                         const struct painting *picture, float *alpha)
{
    const struct surface *surface = reached->surface;
    const struct look *look = surface->tile->look;
    const struct outline_params *params = &look->outline;
    int count = reached->picks.count;
    struct giving_way way = {0};
    if (lit_is_on(look))
        way = lit_read(&outline->blurred_alpha, surface);
    const float *kept = plane_of(reached, way.kept);
    struct coverages coverages = find_coverages(outline, reached, kept, alpha);
    if (kept)
        fade_narrowed(coverages, kept, count,
                      max_float(outline->widths.outer + outline->widths.inner, 1));

    float *own[4], *art[4];
    for (int c = 0; c < 4; c++)
        art[c] = own[c] = plane_of(reached, surface->albedo[c]);
    if (outline->nearest.values)
        find_nearest_art(outline, reached, art);
    if (makes_up_own_ink(look)) {
        skip_dark(coverages.over, own, count, params->skip);
    } else if (params->skip > 0) {
        skip_dark(coverages.over, art, count, params->skip);
        skip_dark(coverages.under, art, count, params->skip);
    }
    merge_coverages(coverages, alpha, own[ALPHA], count, params->opacity);
    ink_lay(picture, (struct ink){params->color, params->tint, art, plane_of(reached, way.shade)},
            coverages.over, 1, count);
}

void outline_draw(const struct outline *outline, const struct surface *surface, float *const *rgb,
                  float *alpha)
{
    const struct tile *tile = surface->tile;
    struct reached reached = {surface, tile->scratch,
                              picks_of(tile->scratch, outline->is_reached, tile->rect)};
    if (reached.picks.count == 0)
        return;
    float *planes[4] = {rgb[RED], rgb[GREEN], rgb[BLUE], alpha}, *picked[4];
    for (int c = 0; c < 4; c++)
        picked[c] = plane_of(&reached, planes[c]);
    draw_reached(outline, &reached,
                 &(struct painting){{picked[RED], picked[GREEN], picked[BLUE]}, NULL},
                 picked[ALPHA]);
    for (int c = 0; c < 4; c++)
        picks_scatter(reached.picks, float_patch(surface->rect, planes[c]), picked[c]);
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
