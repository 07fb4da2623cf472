/* The outline is a dilation of the silhouette outwards and an erosion inwards, both read from a
 * distance transform. */
#include "render/outline/outline.h"

#include "base/maths.h"
#include "render/needs.h"
#include "render/outline/cramped.h"
#include "render/outline/lit.h"
#include "render/outline/measures.h"
#include "render/outline/own_ink.h"
#include "render/stages.h"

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
