#include "render/lines/lines.h"

#include "base/maths.h"
#include "render/kernels/distance.h"
#include "render/lines/edge_map.h"
#include "render/lines/edge_response.h"
#include "render/lines/widen.h"
#include "render/needs.h"
#include "render/stages.h"
#include "render/surface/depth.h"
#include "render/surface/maps.h"

struct stroke {
    struct patch edgels;  /* empty where there is nothing to draw */
    struct patch squared; /* the distances to them, or empty where the edgels are the line */
    float width;
};

struct strokes {
    struct stroke layers[LIMIT_LIST_ENTRIES];
};

static float pen_width(const struct look *look, const struct line_params *line, float basis)
{
    float width = ink_width(look, line->width, basis);
    return look->antialias ? width : (float)max_int(round_int(width), 1);
}

/* How far from an edgel its ink lies. */
static int pen_radius(const struct look *look, const struct line_params *line, float basis)
{
    float width = pen_width(look, line, basis);
    if (line_is_step(line))
        return widen_halo(width) + 1; /* a narrower box may lie further to one side */
    return line_is_valley(line) || (!look->antialias && width == 1) ? 0 : ceil_int(width / 2) + 1;
}

static int lines_halo(const struct render *render, const struct frame_state *frame_state)
{
    int halo = 0;
    for (int i = 0; i < render->look->line_count; i++)
        if (raster_exists(&render->edgels[i]))
            halo = max_int(halo,
                           pen_radius(render->look, &render->look->lines[i], frame_state->basis));
    return halo;
}

/* A pen of even width is centred between pixels, so that its line covers whole ones. */
KERNEL(static, place_pen,
       (int8_t * x, int8_t *y, const uint8_t *edgels, int count, bool is_even, bool antialias),
       (x, y, edgels, count, is_even, antialias))
{
    int8_t back = is_even ? SEED_STEPS / 2 : 0;
    if (!antialias) {
        memset(x, -back, (size_t)count);
        memset(y, -back, (size_t)count);
        return;
    }
    EACH (i, count) {
        int8_t offset = (int8_t)((edgels[i] & EDGEL_OFFSET) - EDGEL_CENTRE - back);
        x[i] = edgels[i] & EDGEL_IS_ACROSS_ROWS ? 0 : offset;
        y[i] = edgels[i] & EDGEL_IS_ACROSS_ROWS ? offset : 0;
    }
}

/* The pen does not trace painted strokes, which would lose their antialiasing. */
KERNEL(static, find_seeds, (uint8_t * is_seed, const uint8_t *edgels, int count),
       (is_seed, edgels, count))
{
    EACH (i, count)
        is_seed[i] = edgels[i] & EDGEL_IS_FILL ? 0 : edgels[i];
}

static struct stroke prepare_layer(const struct tile *area, int layer, struct rect rect)
{
    const struct line_params *line = &area->look->lines[layer];
    int radius = pen_radius(area->look, line, area->frame_state->basis);
    struct rect around =
        rect_intersect(rect_grow(rect, radius), rect_grow(area->frame_state->padded, 1));
    const struct raster *edgels = &area->render->edgels[layer];
    struct stroke stroke = {
        /* A step's line goes on past an open border, or widening would fade it there. */
        .edgels = line_is_step(line) ? tile_read(area, edgels, rect_grow(rect, radius))
                                     : tile_read_closed(area, edgels, around),
        .width = pen_width(area->look, line, area->frame_state->basis),
    };
    int count = rect_area(around);
    if (bytes_range(stroke.edgels).most == 0)
        return (struct stroke){0};
    if (radius > 0 && !line_is_step(line)) {
        int8_t *x = patch_new(area->scratch, around, 1).values;
        int8_t *y = patch_new(area->scratch, around, 1).values;
        bool is_even = stroke.width > 1 && round_int(stroke.width) % 2 == 0;
        place_pen(x, y, stroke.edgels.values, count, is_even, area->look->antialias);
        struct seeds seeds = {around, stroke.edgels.values, x, y};
        if (line_fills_strokes(line)) {
            uint8_t *is_seed = patch_new(area->scratch, around, 1).values;
            find_seeds(is_seed, stroke.edgels.values, count);
            seeds.is_seed = is_seed;
        }
        stroke.squared =
            distances_find(area->scratch, &seeds, rect, radius, PEN_ROUND, false).squared;
    }
    return stroke;
}

const struct strokes *lines_prepare(const struct tile *area, struct rect rect)
{
    struct strokes *strokes = scratch_take(area->scratch, 1, sizeof *strokes);
    for (int i = 0; i < area->look->line_count; i++)
        strokes->layers[i] = raster_exists(&area->render->edgels[i]) ? prepare_layer(area, i, rect)
                                                                     : (struct stroke){0};
    return strokes;
}

KERNEL(static, coverage_of_edgels, (float *coverage, const uint8_t *edgels, int count, float gain),
       (coverage, edgels, count, gain))
{
    EACH (i, count)
        coverage[i] = min_float((edgels[i] & EDGEL_COVERAGE) * gain, 1);
}

/* A heavier pen swells them, by inking more of their fringe. A border keeps some ink on its own
 * pixels, wherever the pen passes, so that it stays closed. */
KERNEL(static, add_fills, (float *coverage, const uint8_t *edgels, int count, float width),
       (coverage, edgels, count, width))
{
    int least = (int)(0.55f * EDGEL_FILL_COVERAGE / width);
    EACH (i, count) {
        int fill = edgels[i] & EDGEL_IS_FILL ? edgels[i] & EDGEL_FILL_COVERAGE
                   : edgels[i]               ? least
                                             : 0;
        coverage[i] = max_float(coverage[i], min_float(fill * width / EDGEL_FILL_COVERAGE, 1));
    }
}

INLINE float faintness_of(float width)
{
    return min_float(width / (0.5f + width / 2), 1);
}

/* A pen that is thinner than a pixel draws fainter. */
KERNEL(static, fade_thin, (float *coverage, const float *kept, int count, float width),
       (coverage, kept, count, width))
{
    EACH (i, count)
        coverage[i] *= faintness_of(width * kept[i]);
}

static float *pen_coverage(const struct stroke *stroke, const struct surface *surface,
                           const float *kept)
{
    const struct tile *tile = surface->tile;
    /* Without antialiasing, a pixel is inked where its centre is under the pen. A pen of even
     * width lies between four centres, and has to reach them. */
    bool antialias = tile->look->antialias;
    struct pen pen = {stroke->width / 2 - (antialias ? 0.5f : 0), antialias, kept,
                      .least_radius = antialias ? -0.5f : 0.75f};
    float *coverage = distances_coverage(tile->scratch, stroke->squared, surface->rect, pen);
    if (kept && antialias)
        fade_thin(coverage, kept, surface->count, stroke->width);
    else if (stroke->width < 1)
        plane_scale(coverage, faintness_of(stroke->width), surface->count);
    return coverage;
}

/* The share of its width that a line keeps at each pixel; NULL for all of it. */
static const float *kept_at_depth(const struct line_params *line, const struct surface *surface)
{
    const struct tile *tile = surface->tile;
    if (line->far == 1 || !tile_has(tile, MAP_DEPTH))
        return NULL;
    float *kept = surface_filled(surface, line->far);
    plane_add(kept, linear_nearness_read(tile, surface->rect, nearness_read(tile, surface->rect)),
              1 - line->far, surface->count);
    return kept;
}

KERNEL(static, narrow_towards,
       (float *coverage, const float *narrowest, const float *kept, int count, float far),
       (coverage, narrowest, kept, count, far))
{
    EACH (i, count)
        coverage[i] = mix(narrowest[i], coverage[i], (kept[i] - far) / (1 - far));
}

static float *step_coverage(const struct stroke *stroke, const struct line_params *line,
                            const struct surface *surface)
{
    const struct tile *tile = surface->tile;
    bool antialias = tile->look->antialias;

    float *coverage =
        widen_coverage(tile->scratch, stroke->edgels, surface->rect, stroke->width, antialias);
    const float *kept = kept_at_depth(line, surface);
    if (kept) {
        float narrowest = max_float(stroke->width * line->far, antialias ? 0 : 1);
        narrow_towards(
            coverage,
            widen_coverage(tile->scratch, stroke->edgels, surface->rect, narrowest, antialias),
            kept, surface->count, line->far);
        if (!antialias)
            plane_stretch(coverage, coverage, 0.5f, 0.5f, surface->count);
    }
    return coverage;
}

static float *coverage_of(const struct stroke *stroke, const struct line_params *line,
                          const struct surface *surface)
{
    const struct tile *tile = surface->tile;
    if (line_is_step(line))
        return step_coverage(stroke, line, surface);
    bool has_pen = stroke->squared.values;
    if (has_pen && !line_fills_strokes(line))
        return pen_coverage(stroke, surface, kept_at_depth(line, surface));
    struct patch edgels = patch_crop(tile->scratch, stroke->edgels, surface->rect, BEYOND_ZERO);
    if (has_pen) {
        float *coverage = pen_coverage(stroke, surface, kept_at_depth(line, surface));
        add_fills(coverage, edgels.values, surface->count, max_float(stroke->width, 1));
        return coverage;
    }

    float *coverage = surface_plane(surface);
    coverage_of_edgels(coverage, edgels.values, surface->count,
                       line_is_valley(line) ? 1.f / EDGEL_COVERAGE : 1);
    const float *kept = tile->look->antialias ? kept_at_depth(line, surface) : NULL;
    if (kept) /* a valley has no pen to narrow, and lays that much less ink */
        plane_multiply(coverage, kept, surface->count);
    return coverage;
}

/* The part of the tile that the stroke may ink. */
static struct rect reach_of(const struct stroke *stroke, const struct line_params *line,
                            const struct tile *tile)
{
    int radius = pen_radius(tile->look, line, tile->frame_state->basis);
    struct rect near = rect_intersect(rect_grow(tile->rect, radius), stroke->edgels.rect);
    struct rect box = bytes_bounds_within(tile->scratch, stroke->edgels, near, 0);
    return rect_is_empty(box) ? box : rect_intersect(rect_grow(box, radius), tile->rect);
}

static void draw_layer(const struct stroke *stroke, const struct line_params *line,
                       const struct surface *surface, const struct painting *picture)
{
    struct rect box = reach_of(stroke, line, surface->tile);
    if (rect_is_empty(box))
        return;
    float *coverage = coverage_of(
        stroke, line, &(struct surface){surface->tile, box, rect_area(box), .visible = NULL});
    for (int y = box.y; y < box.y + box.height; y++, coverage += box.width) {
        int at = rect_index(surface->rect, box.x, y);
        float *art[3] = {surface->albedo[RED] + at, surface->albedo[GREEN] + at,
                         surface->albedo[BLUE] + at};
        struct painting row = painting_from(picture, at);
        if (surface->line_gain)
            plane_multiply(coverage, surface->line_gain + at, box.width);
        ink_lay(&row, (struct ink){.color = line->color, .tint = line->tint, .art = art}, coverage,
                line->opacity, box.width);
    }
}

void lines_draw(const struct strokes *strokes, const struct surface *surface,
                const struct painting *picture)
{
    const struct tile *tile = surface->tile;
    for (int i = 0; i < tile->look->line_count; i++) {
        struct scratch_mark mark = scratch_mark(tile->scratch);
        if (strokes->layers[i].edgels.values)
            draw_layer(&strokes->layers[i], &tile->look->lines[i], surface, picture);
        scratch_release(tile->scratch, mark);
    }
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look_shows_lines(look) && look->line_count > 0;
}

static map_set reads(const struct look *look)
{
    map_set read = 0;
    for (const struct line_params *line = look->lines; line < look->lines + look->line_count;
         line++)
        if (!length_is_zero(line->width))
            read |=
                map_bit(line_source_map(line->source)) | (line->far < 1 ? map_bit(MAP_DEPTH) : 0);
    return read;
}

static bool uses_basis(const struct look *look, map_set maps)
{
    (void)maps;
    for (const struct line_params *line = look->lines; line < look->lines + look->line_count;
         line++)
        if (line->width.share != 0 || line->min_length.share != 0 || line->min_basis ||
            line->max_basis || (line_fills_strokes(line) && line->stroke.share != 0))
            return true;
    return false;
}

const struct stage lines_stage = {
    .is_on = is_on,
    .reads = reads,
    .halo = lines_halo,
    .uses_basis = uses_basis,
    .sees_past_border = true,
    .add = edge_maps_add,
};
