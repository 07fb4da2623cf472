#include "render/marks.h"

#include "render/answers.h"
#include "render/distance.h"
#include "render/link.h"
#include "render/maps.h"
#include "render/maths.h"
#include "render/needs.h"
#include "render/normals.h"
#include "render/pass.h"

/* The two pixels beside a step answer alike. This much of a lead decides for the first, so that
 * noise does not make the line hop between them. */
#define TIE_MARGIN 1.03f

/* Neighbours within this factor of a pixel make a slope, which is marked all over, not a step. */
#define PLATEAU 1.25f

/* The neighbourhood that lines[].calm looks at, as a sigma in widths of the line. */
#define CALM_WIDTHS 10.f

/* Below one step of a 16-bit map, an answer is only rounding. */
#define FAINTEST 1e-6f

enum { CANNY_FRINGE = 3 };

struct marking {
    const struct line_params *line;
    struct layer answers; /* floats; only where lines[].calm needs them twice */
};

struct prepared {
    struct finder finder;
    struct blur busyness;
};

struct thresholds {
    float low, high;
};

static bool line_is_drawn(const struct line_params *line, const struct canvas *canvas)
{
    return basis_is_within(canvas, line->min_basis, line->max_basis) &&
           size_of(line->width, canvas->basis) > 0;
}

/* A neighbour that sees its step along the other axis has less of a claim to this one. Without
 * that, a curve would have a gap wherever it turns through a diagonal. */
INLINE float rival_of(float own, float neighbour, float claim)
{
    return max_float(choose(own < 0, -neighbour, neighbour), claim * fabsf(neighbour));
}

/* The mark, but for its strength, of a pixel between two others across its step: 0 unless it
 * answers most, or all three lie on a slope. */
INLINE float pen_mark(float signed_own, float signed_before, float signed_after, float plateau,
                      float claim)
{
    float own = fabsf(signed_own), before = fabsf(signed_before), after = fabsf(signed_after);
    /* Where the parabola through the three has its top. */
    float top = 0.5f * (after - before) / max_float(2 * own - before - after, TINY);
    claim = max_float(
        claim, sat(100 * (fabsf(top) - 1))); /* only beside the top, or it would grow spurs */
    bool beats_before = own * TIE_MARGIN >= rival_of(signed_own, signed_before, claim);
    bool beats_after = own > rival_of(signed_own, signed_after, claim) * TIE_MARGIN;
    bool is_near_least = min_float(before, after) * plateau > own;
    bool is_near_most = max_float(before, after) < own * plateau;
    /* Half a pixel on, a step between two pixels has its line right on the second. */
    float on_peak =
        min_float(max_float(MARK_CENTRE + (top + 0.5f) * SEED_STEPS + 0.5f, 1), MARK_OFFSET);
    return max_float(choose(beats_before & beats_after, on_peak, 0),
                     choose(is_near_least & is_near_most, MARK_CENTRE, 0));
}

INLINE bool any_passes(const float *answers, int count, float low)
{
    int passes = 0;
    for (int i = 0; i < count; i++)
        passes |= fabsf(answers[i]) > low;
    return passes;
}

KERNEL(static, mark_for_pen,
       (uint8_t * marks, struct patch answers, struct thresholds limits, enum line_operator finder),
       (marks, answers, limits, finder))
{
    enum { STRETCH = 64 }; /* most have no line in them */
    const float *a = answers.values;
    struct inner_run run = inner_run_of(answers.rect);
    int row = answers.rect.width, end = run.first + run.count;
    float plateau = finder == OPERATOR_CANNY ? 0 : PLATEAU;
    float claim = finder == OPERATOR_LAPLACIAN ? 1 : 0.8f; /* it answers alike all along a step */
    memset(marks, 0, (size_t)rect_area(answers.rect));
    for (int start = run.first; start < end; start += STRETCH) {
        int count = min_int(STRETCH, end - start);
        if (!any_passes(a + start, count, limits.low))
            continue;
        EACH (n, count) {
            int i = start + n;
            float across_rows = choose(a[i] < 0, 1, 0), own = fabsf(a[i]);
            float mark = pen_mark(a[i], mix(a[i - 1], a[i - row], across_rows),
                                  mix(a[i + 1], a[i + row], across_rows), plateau, claim);
            float flags =
                across_rows * MARK_IS_ACROSS_ROWS + choose(own > limits.high, MARK_IS_STRONG, 0);
            marks[i] = (uint8_t)(int)choose((own > limits.low) & (mark > 0), mark + flags, 0);
        }
    }
}

/* The blur has nothing to take from beyond the silhouette, so a surface that curves away there
 * peaks just inside it. That would be a second outline. */
KERNEL(static, drop_silhouette_peaks, (struct patch marks, struct patch alpha), (marks, alpha))
{
    int width = marks.rect.width, down = CANNY_FRINGE * alpha.rect.width;
    for (int y = marks.rect.y; y < marks.rect.y + marks.rect.height; y++) {
        uint8_t *row = patch_at(marks, marks.rect.x, y);
        const uint8_t *a = patch_at(alpha, marks.rect.x, y);
        EACH (x, width) {
            uint8_t across_rows = (row[x] & MARK_IS_ACROSS_ROWS) != 0;
            uint8_t ends_above = (a[x - down] == 0) | (a[x + down] == 0);
            uint8_t ends_beside = (a[x - CANNY_FRINGE] == 0) | (a[x + CANNY_FRINGE] == 0);
            row[x] &= (uint8_t)(((ends_above & across_rows) | (ends_beside & !across_rows)) - 1);
        }
    }
}

/* The steeper of the two sides, so that the crest of a thin stroke fades out rather than stops. */
INLINE float steepness_at(const float *a, int i, int step)
{
    return max_float(fabsf(a[i + step] - a[i]), fabsf(a[i] - a[i - step]));
}

KERNEL(static, mark_valley,
       (uint8_t * marks, struct patch answers, struct thresholds limits, bool antialias),
       (marks, answers, limits, antialias))
{
    const float *a = answers.values;
    struct inner_run run = inner_run_of(answers.rect);
    int row = answers.rect.width;
    float gain = antialias ? 1 : 0;
    EACH (n, run.count) {
        int i = run.first + n;
        float slope = sqrtf(square(steepness_at(a, i, 1)) + square(steepness_at(a, i, row)));
        /* Capped, or the edge would reach down to pixels that do not answer at all. */
        float cover = edge_at(a[i], limits.low, 0, min_float(slope, 1.5f * limits.low) * gain);
        marks[i] = (uint8_t)(int)(cover * MARK_COVER + 0.5f +
                                  choose(a[i] > limits.high, MARK_IS_STRONG, 0));
    }
}

static float calm_sigma(const struct line_params *line, const struct canvas *canvas)
{
    return min_float(CALM_WIDTHS * max_float(size_of(line->width, canvas->basis), 1), LIMIT_REACH);
}

/* Grain answers everywhere, and a clean line only along itself. With answers capped, how strong
 * that line is does not make its neighbourhood any busier. */
KERNEL(static, cap_answers, (float *answers, float *shown, int count, float most),
       (answers, shown, count, most))
{
    EACH (i, count) {
        shown[i] = choose(answers[i] != 0, 1, 0);
        answers[i] = min_float(fabsf(answers[i]), most);
    }
}

static void read_busyness(const struct tile *tile, const void *subject, struct rect rect,
                          float **planes)
{
    const struct marking *marking = subject;
    planes[0] = tile_read_closed(tile, &marking->answers, rect).values;
    planes[1] = scratch_floats(tile->scratch, rect_area(rect));
    cap_answers(planes[0], planes[1], rect_area(rect), marking->line->threshold);
}

KERNEL(static, calm_down, (float *answers, const float *busyness, int count, float calm),
       (answers, busyness, count, calm))
{
    EACH (i, count) {
        float left = max_float(fabsf(answers[i]) - calm * busyness[i], 0);
        answers[i] = choose(answers[i] < 0, -left, left);
    }
}

static struct patch read_calmed(const struct tile *tile, const struct marking *marking,
                                const struct blur *blur, struct rect rect)
{
    struct patch answers = tile_read(tile, &marking->answers, rect);
    float *busyness;
    blur_read_mean(tile, blur, rect, &busyness);
    calm_down(answers.values, busyness, rect_area(rect), marking->line->calm);
    return answers;
}

static int marking_reach(const struct scene *scene, const struct canvas *canvas,
                         const void *subject)
{
    const struct marking *marking = subject;
    return 1 + (layer_exists(&marking->answers) ? blur_reach(calm_sigma(marking->line, canvas))
                                                : answers_reach(scene, canvas, marking->line));
}

static int no_spread(const struct tile *area, const void *subject)
{
    (void)area;
    (void)subject;
    return 0;
}

static const void *prepare(const struct tile *area, const void *subject)
{
    const struct marking *marking = subject;
    if (!line_is_drawn(marking->line, area->canvas))
        return NULL;
    struct prepared *prepared = scratch_take(area->scratch, 1, sizeof *prepared);
    struct rect around = rect_grow(area->rect, 1);
    if (layer_exists(&marking->answers))
        prepared->busyness = blur_prepare(area, &(struct blur_field){2, read_busyness, marking},
                                          calm_sigma(marking->line, area->canvas), around);
    else
        prepared->finder = answers_prepare(area, marking->line, around);
    return prepared;
}

static struct patch answer_tile(const struct tile *tile, const void *subject, const void *state)
{
    const struct prepared *prepared = state;
    (void)subject;
    if (!prepared || tile_is_clear(tile))
        return (struct patch){0};
    return answers_read(tile, &prepared->finder, tile->rect);
}

static struct patch mark_tile(const struct tile *tile, const void *subject, const void *state)
{
    const struct marking *marking = subject;
    const struct prepared *prepared = state;
    const struct line_params *line = marking->line;
    if (!prepared || tile_is_clear(tile))
        return (struct patch){0};
    struct rect around = rect_grow(tile->rect, 1);
    struct patch answers = layer_exists(&marking->answers)
                               ? read_calmed(tile, marking, &prepared->busyness, around)
                               : answers_read(tile, &prepared->finder, around);
    struct patch marks = patch_new(tile->scratch, answers.rect, 1);
    struct thresholds limits = {max_float(line->low, FAINTEST),
                                max_float(line->threshold, FAINTEST)};
    if (line_is_valley(line))
        mark_valley(marks.values, answers, limits, tile->look->antialias);
    else
        mark_for_pen(marks.values, answers, limits, line->finder);
    if (line_is_canny(line) && tile->scene->has_alpha) {
        marks = patch_crop(tile->scratch, marks, tile->rect, BEYOND_ZERO);
        drop_silhouette_peaks(marks, tile_read_alpha(tile, rect_grow(tile->rect, CANNY_FRINGE)));
    }
    return marks;
}

/* Lists the layers that the line is found in. Returns false if its source is absent. */
static bool list_sources(struct pass *pass, const struct scene *scene, enum line_source source)
{
    pass->inputs[0] = &scene->maps[MAP_ALBEDO];
    if (source == SOURCE_NORMAL) {
        pass->inputs[1] = normals_layer(scene);
        return scene->normals != NORMALS_FLAT;
    }
    if (source != SOURCE_LUMINANCE)
        pass->inputs[1] = &scene->maps[source == SOURCE_DEPTH ? MAP_DEPTH : MAP_MATERIAL];
    return source == SOURCE_LUMINANCE || layer_exists(pass->inputs[1]);
}

static bool is_drawn_anywhere(const struct scene *scene, const struct line_params *line)
{
    for (int i = 0; i < scene->layout->frame_count; i++)
        if (line_is_drawn(line, &scene->canvases[i]))
            return true;
    return false;
}

static struct layer add_layer(const struct scene *scene, const struct line_params *line)
{
    struct marking *marking = pass_keep(scene, &(struct marking){.line = line}, sizeof *marking);
    struct pass pass = {.name = "lines",
                        .subject = marking,
                        .reach = marking_reach,
                        .spread = no_spread,
                        .prepare = prepare};
    if (!marking || !is_drawn_anywhere(scene, line) || !list_sources(&pass, scene, line->source))
        return (struct layer){0};
    if (line->calm > 0) {
        struct marking *calmed = pass_keep(scene, marking, sizeof *marking);
        if (!calmed)
            return (struct layer){0};
        pass.run = answer_tile;
        pass.format = PIXEL_RGBA8; /* as wide as a float */
        calmed->answers = pass_add(scene, &pass);
        pass.subject = calmed;
        pass.inputs[1] = &calmed->answers;
    }
    pass.run = mark_tile;
    pass.format = PIXEL_GRAY8;
    return link_add(scene, line, pass_add(scene, &pass));
}

void marks_add(struct scene *scene)
{
    const struct look *look = scene->look;
    for (int i = 0; look_shows_lines(look) && i < look->line_count; i++)
        scene->marks[i] = add_layer(scene, &look->lines[i]);
}
