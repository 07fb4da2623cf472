#include "render/lines/thinning.h"

#include "image/rgba8.h"
#include "render/kernels/distance.h"
#include "render/kernels/spans.h"
#include "render/lines/edge_map.h"
#include "render/lines/edge_response.h"

/* The pixels on both sides of a step edge respond equally. The first wins within this factor, so
 * that noise does not make the line hop between them. */
#define TIE_MARGIN 1.03f

/* Neighbours within this factor of a pixel make a ramp edge, all of whose pixels are kept. */
#define PLATEAU 1.25f

enum { CANNY_FRINGE = THINNING_HALO };

struct thresholds {
    float low, high;
};

/* The response that a neighbour competes with. It is weighted down by `claim` if its gradient lies
 * along the other axis; without that, a curve would have a gap wherever it turns through a
 * diagonal. */
INLINE float rival_of(float own, float neighbour, float claim)
{
    return max_float(choose(own < 0, -neighbour, neighbour), claim * fabsf(neighbour));
}

/* Non-maximum suppression. Keeps a pixel if its edge response peaks along the gradient, or is level
 * there, and returns the peak's sub-pixel offset; otherwise 0. */
INLINE float suppress_non_maximum(float signed_own, float signed_before, float signed_after,
                                  float plateau, float claim)
{
    float own = fabsf(signed_own), before = fabsf(signed_before), after = fabsf(signed_after);
    /* The sub-pixel peak, from a parabola through the three. */
    float top = 0.5f * (after - before) / max_float(2 * own - before - after, TINY);
    claim = max_float(
        claim, sat(100 * (fabsf(top) - 1))); /* only beside the top, or it would grow spurs */
    bool beats_before = own * TIE_MARGIN >= rival_of(signed_own, signed_before, claim);
    bool beats_after = own > rival_of(signed_own, signed_after, claim) * TIE_MARGIN;
    bool is_near_least = min_float(before, after) * plateau > own;
    bool is_near_most = max_float(before, after) < own * plateau;
    /* Half a pixel on, a step between two pixels has its line right on the second. */
    float on_peak =
        min_float(max_float(EDGEL_CENTRE + (top + 0.5f) * SEED_STEPS + 0.5f, 1), EDGEL_OFFSET);
    return max_float(choose(beats_before & beats_after, on_peak, 0),
                     choose(is_near_least & is_near_most, EDGEL_CENTRE, 0));
}

KERNEL(static, thin_for_pen,
       (uint8_t * edgels, struct patch responses, struct plane_span span, struct thresholds limits,
        enum line_operator edge_operator),
       (edgels, responses, span, limits, edge_operator))
{
    const float *a = responses.values;
    int row = responses.rect.width;
    float plateau = edge_operator == OPERATOR_CANNY ? 0 : PLATEAU;
    float claim = edge_operator == OPERATOR_LAPLACIAN ? 1 : 0.8f; /* it is level along an edge */
    EACH (n, span.count) {
        int i = span.first + n;
        float across_rows = choose(a[i] < 0, 1, 0), own = fabsf(a[i]);
        float mark = suppress_non_maximum(a[i], mix(a[i - 1], a[i - row], across_rows),
                                          mix(a[i + 1], a[i + row], across_rows), plateau, claim);
        float flags =
            across_rows * EDGEL_IS_ACROSS_ROWS + choose(own > limits.high, EDGEL_IS_STRONG, 0);
        edgels[i] = (uint8_t)(int)choose((own > limits.low) & (mark > 0), mark + flags, 0);
    }
}

/* The blur has nothing to take from beyond the silhouette, so a surface that curves away there
 * peaks just inside it. That would be a second outline. */
KERNEL(static, drop_silhouette_peaks, (struct patch edgels, struct patch alpha), (edgels, alpha))
{
    int width = edgels.rect.width, down = CANNY_FRINGE * alpha.rect.width;
    for (int y = edgels.rect.y; y < edgels.rect.y + edgels.rect.height; y++) {
        uint8_t *row = patch_at(edgels, edgels.rect.x, y);
        const uint8_t *a = patch_at(alpha, edgels.rect.x, y);
        EACH (x, width) {
            uint8_t across_rows = (row[x] & EDGEL_IS_ACROSS_ROWS) != 0;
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

KERNEL(static, threshold_valley,
       (uint8_t * edgels, struct patch responses, struct plane_span span, struct thresholds limits,
        bool antialias),
       (edgels, responses, span, limits, antialias))
{
    const float *a = responses.values;
    int row = responses.rect.width;
    float gain = antialias ? 1 : 0;
    EACH (n, span.count) {
        int i = span.first + n;
        float slope = sqrtf(square(steepness_at(a, i, 1)) + square(steepness_at(a, i, row)));
        /* Capped outside the stroke, or its antialiasing would ink pixels with no response at all.
         */
        slope = choose(a[i] > limits.low, slope, min_float(slope, 1.5f * limits.low));
        float coverage = edge_at(a[i], limits.low, 0, slope * gain);
        edgels[i] = (uint8_t)(int)(coverage * EDGEL_COVERAGE + 0.5f +
                                   choose(a[i] > limits.high, EDGEL_IS_STRONG, 0));
    }
}

KERNEL(static, threshold_pixels,
       (uint8_t * edgels, const float *a, int count, struct thresholds limits),
       (edgels, a, count, limits))
{
    EACH (i, count)
        edgels[i] =
            (uint8_t)((a[i] > limits.low) * EDGEL_CENTRE + (a[i] > limits.high) * EDGEL_IS_STRONG);
}

/* Less coverage than this comes from the grain beside a step. */
#define FAINTEST_INK 0.04f

KERNEL(static, threshold_steps,
       (uint8_t * edgels, const uint32_t *words, const float *calmed, int count,
        struct thresholds limits, bool antialias),
       (edgels, words, calmed, count, limits, antialias))
{
    float gain = antialias ? 1 / ((STEPS_FADE_TO - STEPS_FADE_FROM) * limits.low) : 1 / TINY;
    float tallest = STEPS_TALLEST * limits.high;
    EACH (i, count) {
        float across = square(channel_of(words[i], 0)) * tallest - calmed[i];
        float down = square(channel_of(words[i], 1)) * tallest - calmed[i];
        float coverage =
            max_float(channel_of(words[i], 2) * sat((across - limits.low) * gain + 0.5f),
                      channel_of(words[i], 3) * sat((down - limits.low) * gain + 0.5f));
        bool is_strong = (max_float(across, down) > limits.high) & (coverage > 0.25f);
        edgels[i] = (uint8_t)(int)(choose(coverage > FAINTEST_INK, coverage, 0) * EDGEL_COVERAGE +
                                   0.5f + choose(is_strong, EDGEL_IS_STRONG, 0));
    }
}

static struct thresholds thresholds_of(const struct line_params *line)
{
    return (struct thresholds){max_float(line->low, FAINTEST_RESPONSE),
                               max_float(line->threshold, FAINTEST_RESPONSE)};
}

/* A valley's antialiasing reaches down to a quarter of the lower threshold. */
static float faintest_drawn(const struct line_params *line)
{
    return thresholds_of(line).low * (line_is_valley(line) ? 0.25f : 1);
}

bool edges_are_possible(const struct line_params *line, struct patch responses)
{
    return span_next(&(struct plane_span){0}, responses.values, rect_area(responses.rect),
                     faintest_drawn(line));
}

struct patch edges_of_steps(const struct tile *tile, const struct line_params *line,
                            struct patch steps, const float *calmed)
{
    struct patch edgels = patch_zeroed(tile->scratch, tile->rect, 1);
    const uint32_t *words = steps.values;
    for (struct plane_span span = {0}; span_next_words(&span, words, rect_area(steps.rect));)
        threshold_steps((uint8_t *)edgels.values + span.first, words + span.first,
                        calmed + span.first, span.count, thresholds_of(line),
                        tile->look->antialias);
    return edgels;
}

struct patch edges_thin(const struct tile *tile, const struct line_params *line,
                        struct patch responses)
{
    struct patch edgels = patch_zeroed(tile->scratch, responses.rect, 1);
    struct thresholds limits = thresholds_of(line);
    struct inner_run run = inner_run_of(responses.rect);
    const float *values = responses.values;
    struct plane_span span = {run.first, 0};
    while (span_next(&span, values, run.first + run.count, faintest_drawn(line))) {
        if (line_is_valley(line))
            threshold_valley(edgels.values, responses, span, limits, tile->look->antialias);
        else if (line->edge_operator == OPERATOR_PIXEL)
            threshold_pixels((uint8_t *)edgels.values + span.first, values + span.first, span.count,
                             limits);
        else
            thin_for_pen(edgels.values, responses, span, limits, line->edge_operator);
    }
    if (line_is_canny(line) && tile->render->has_alpha) {
        edgels = patch_crop(tile->scratch, edgels, tile->rect, BEYOND_ZERO);
        drop_silhouette_peaks(edgels, tile_read_alpha(tile, rect_grow(tile->rect, CANNY_FRINGE)));
    }
    return edgels;
}
