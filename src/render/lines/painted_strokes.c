/* There are two kinds. A thin stroke, of any colour, is what a morphological closing or opening
 * takes away (a top-hat); it replaces the edgels beside it. A thick one is as dark as ink, and too
 * narrow for a disc of lines[].stroke; it fills the space between its edgels. */
#include "render/lines/painted_strokes.h"

#include "image/rgba8.h"
#include "render/kernels/distance.h"
#include "render/kernels/morphology.h"
#include "render/lines/edge_map.h"
#include "render/lines/edge_response.h"
#include "render/lines/hysteresis.h"
#include "render/surface/maps.h"

enum {
    THIN_DARKER = 2,   /* the radius of a thin stroke that is darker than its sides */
    THIN_OTHER = 1,    /* and of another: any wider, and it is the white of an eye */
    CORE_RADIUS = 2,   /* within which a pixel finds the core of its stroke */
    SMUDGE_RADIUS = 2, /* round a stroke, where a faint step is part of it */
    SHORTEST = 10,     /* a top-hat that is shorter is only the tip of a shape */
    THIN_HALO = 3 * THIN_DARKER + CORE_RADIUS + SHORTEST + SMUDGE_RADIUS + 1,
    DISC_SLACK = 2, /* by which a disc is widened, so that it leaves no slivers of a large area */
};

/* The luminance up to which paint is ink, and from which it is none. */
#define INK 0.19f
#define NO_INK 0.25f

/* A channel has to change about this many times as much as OKLab does. */
#define CHANNEL_PER_OKLAB 3.f

static int disc_radius(const struct line_params *line, const struct frame_state *frame_state)
{
    return ceil_int(size_of(line->stroke, frame_state->basis) / 2);
}

int painted_strokes_halo(const struct line_params *line, const struct frame_state *frame_state)
{
    int radius = disc_radius(line, frame_state);
    return radius > 0 ? max_int(THIN_HALO, 2 * radius + DISC_SLACK + 2 * SMUDGE_RADIUS) : 0;
}

/* A pixel's coverage is its contrast against that of the stroke's core. Only a stroke whose borders
 * were kept counts, so that calm and min_length hold for it too. */
KERNEL(static, to_coverage,
       (uint8_t * contrast, const uint8_t *core, const uint8_t *near_edgel, int count, float least,
        float sharpness),
       (contrast, core, near_edgel, count, least, sharpness))
{
    EACH (i, count) {
        float share = contrast[i] / max_float(core[i], 1);
        float coverage = sat((share - 0.5f) * sharpness + 0.5f) * EDGEL_FILL_COVERAGE + 0.5f;
        contrast[i] = (uint8_t)(int)choose((core[i] > least) & (near_edgel[i] != 0), coverage, 0);
    }
}

/* Those that are darker than their sides, or else those of any other colour. */
static struct patch find_thin(const struct tile *area, const struct line_params *line,
                              struct patch pixels, struct patch edgels, bool are_darker)
{
    struct scratch *scratch = area->scratch;
    struct patch strokes = patch_zeroed(scratch, pixels.rect, 1);
    int count = rect_area(pixels.rect);
    if (are_darker)
        top_hats_add(scratch, strokes, pixels, GRAY_CHANNEL, THIN_DARKER, 0);
    for (int channel = RED; !are_darker && channel <= BLUE; channel++)
        top_hats_add(scratch, strokes, pixels, channel, THIN_OTHER, THIN_OTHER);
    float least = 255 * line->threshold * (are_darker ? 1 : CHANNEL_PER_OKLAB);
    to_coverage(strokes.values, bytes_dilate(scratch, strokes, CORE_RADIUS).values,
                bytes_dilate(scratch, edgels, THIN_DARKER + 1).values, count, least,
                area->look->antialias ? 1.25f : 1000);
    return strokes;
}

/* A highlight beside a dark stroke is no second stroke. */
KERNEL(static, join_thin,
       (uint8_t * darker, const uint8_t *darker_nearby, const uint8_t *other, int count),
       (darker, darker_nearby, other, count))
{
    EACH (i, count) {
        uint8_t dark = darker[i], else_other = other[i];
        darker[i] = darker_nearby[i] ? dark : else_other;
    }
}

KERNEL(static, replace_borders,
       (uint8_t * edgels, const uint8_t *coverage, const uint8_t *most_around, int count),
       (edgels, coverage, most_around, count))
{
    EACH (i, count) {
        uint8_t fill = (uint8_t)(coverage[i] ? EDGEL_IS_FILL | coverage[i] : 0);
        edgels[i] = most_around[i] > EDGEL_FILL_COVERAGE / 2 ? fill : edgels[i];
    }
}

KERNEL(static, find_ink,
       (uint8_t * coverage, uint8_t *is_paint, const uint32_t *pixels, int count, float gain),
       (coverage, is_paint, pixels, count, gain))
{
    EACH (i, count) {
        float gray = luminance(channel_of(pixels[i], RED), channel_of(pixels[i], GREEN),
                               channel_of(pixels[i], BLUE));
        float ink =
            choose(is_visible(pixels[i]), sat(((INK + NO_INK) / 2 - gray) * gain + 0.5f), 0);
        coverage[i] = (uint8_t)(int)(ink * EDGEL_FILL_COVERAGE + 0.5f);
        is_paint[i] = ink == 0;
    }
}

KERNEL(static, mark_beyond, (uint8_t * is_beyond, const float *squared, int count, float radius),
       (is_beyond, squared, count, radius))
{
    EACH (i, count)
        is_beyond[i] = squared[i] > radius * radius;
}

/* Turns marks into the pixels that are further than `radius` from all of them. */
static void invert_dilated(struct scratch *scratch, struct patch marks, int radius)
{
    struct scratch_mark mark = scratch_mark(scratch);
    struct seeds seeds = {.rect = marks.rect, .is_seed = marks.values};
    struct distances found = distances_find(scratch, &seeds, marks.rect, radius, PEN_ROUND, false);
    mark_beyond(marks.values, found.squared.values, rect_area(marks.rect), (float)radius);
    scratch_release(scratch, mark);
}

KERNEL(static, fill_between_borders,
       (uint8_t * edgels, const uint8_t *coverage, const uint8_t *least_around, int count),
       (edgels, coverage, least_around, count))
{
    EACH (i, count) {
        uint8_t own = edgels[i], fill = EDGEL_IS_FILL | coverage[i];
        bool is_free = (own == 0) | (least_around[i] == EDGEL_FILL_COVERAGE) |
                       ((own >= EDGEL_IS_FILL) & (own < fill));
        edgels[i] = ((coverage[i] != 0) & is_free) ? fill : own;
    }
}

KERNEL(static, keep_narrow,
       (uint8_t * coverage, const uint8_t *is_narrow, const uint8_t *near_edgel, int count),
       (coverage, is_narrow, near_edgel, count))
{
    EACH (i, count) {
        uint8_t own = coverage[i];
        coverage[i] = ((is_narrow[i] != 0) & (near_edgel[i] != 0)) ? own : 0;
    }
}

static struct patch find_thick(const struct tile *area, struct patch pixels, struct patch edgels,
                               int radius)
{
    struct scratch *scratch = area->scratch;
    int count = rect_area(pixels.rect);
    struct patch ink = patch_new(scratch, pixels.rect, 1), marks = patch_new(scratch, ink.rect, 1);
    find_ink(ink.values, marks.values, pixels.values, count,
             area->look->antialias ? 1 / (NO_INK - INK) : 1e6f);
    struct rect box = bytes_bounds(scratch, ink, 0);
    if (rect_is_empty(box))
        return ink;
    box = rect_intersect(rect_grow(box, 2 * radius + DISC_SLACK), ink.rect);
    struct patch narrow = patch_crop(scratch, ink, box, BEYOND_ZERO);
    marks = patch_crop(scratch, marks, box, BEYOND_ZERO);
    edgels = patch_crop(scratch, edgels, box, BEYOND_ZERO);
    invert_dilated(scratch, marks, radius);              /* where the disc's centre can be */
    invert_dilated(scratch, marks, radius + DISC_SLACK); /* what it cannot reach from there */
    keep_narrow(narrow.values, marks.values, bytes_dilate(scratch, edgels, 2 * radius).values,
                rect_area(box));
    if (narrow.values != ink.values)
        patch_paste(ink, narrow);
    return ink;
}

/* The step operator's edgels are coverage already. Beside a stroke, faint ones are only its soft
 * edge and its highlight; full ones may be a border that has to reach it. */
KERNEL(static, add_coverage,
       (uint8_t * edgels, const uint8_t *coverage, const uint8_t *most_around, int count),
       (edgels, coverage, most_around, count))
{
    EACH (i, count) {
        int own = edgels[i] & EDGEL_COVERAGE;
        int faded = (int)((square(own) * own + 0.5f) * (1.f / (EDGEL_COVERAGE * EDGEL_COVERAGE)));
        own = most_around[i] > EDGEL_FILL_COVERAGE * 3 / 4 ? faded : own;
        edgels[i] = (uint8_t)max_int(own, 2 * coverage[i] + (coverage[i] != 0));
    }
}

void painted_strokes_fill(const struct tile *area, const struct line_params *line,
                          struct patch edgels)
{
    struct scratch *scratch = area->scratch;
    int radius = disc_radius(line, area->frame_state), count = rect_area(edgels.rect);
    if (radius == 0)
        return;
    struct patch pixels = tile_read(area, &area->render->maps[MAP_ALBEDO], edgels.rect);
    struct patch thick = find_thick(area, pixels, edgels, radius);
    if (radius >= THIN_DARKER && line->edge_operator != OPERATOR_PIXEL) {
        struct patch thin = find_thin(area, line, pixels, edgels, true);
        join_thin(thin.values, bytes_dilate(scratch, thin, THIN_DARKER + 1).values,
                  find_thin(area, line, pixels, edgels, false).values, count);
        edgels_drop_short(scratch, thin, thin, SHORTEST);
        if (line_is_step(line))
            add_coverage(edgels.values, thin.values,
                         bytes_dilate(scratch, thin, SMUDGE_RADIUS).values, count);
        else
            replace_borders(edgels.values, thin.values, bytes_dilate(scratch, thin, 1).values,
                            count);
    }
    if (line_is_step(line))
        add_coverage(edgels.values, thick.values,
                     bytes_dilate(scratch, thick, SMUDGE_RADIUS).values, count);
    else
        fill_between_borders(edgels.values, thick.values, bytes_erode(scratch, thick, 1).values,
                             count);
}
