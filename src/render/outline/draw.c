/* The outer part of the outline is composited under the art. Below an antialiased edge it fills in
 * up to the alpha of the body and no further, so there is no pale seam and it does not show through
 * glass. The inner part is composited over the art. So is the outer part, where the frame's border
 * would cut it off. */
#include "base/maths.h"
#include "render/kernels/picks.h"
#include "render/lines/ink.h"
#include "render/outline/cramped.h"
#include "render/outline/lit.h"
#include "render/outline/measures.h"
#include "render/outline/outline.h"
#include "render/surface/albedo.h"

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
