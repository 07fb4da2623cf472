/* A crack is the border between two pixels. An antialiased step is spread over two or three cracks
 * in a row, and one pixel of ink is shared out among them, which antialiases the line as the source
 * was. Rows and columns are taken apart, so a weak line runs right up to a strong one. Each crack
 * is measured at a pixel's top left corner: a step between two pixels inks the second. */
#include "render/lines/steps.h"

#include "image/rgba8.h"
#include "render/kernels/spans.h"

/* Of a crack beside a clear pixel. */
#define NO_CRACK (-1.f)

/* An axis counts fully once its cracks are this share of those along the other. */
#define LEAST_LEAN 0.7f

INLINE float distance_between(const struct operand *o, int a, int b, enum difference difference)
{
    float first = o->planes[0][a] - o->planes[0][b];
    if (difference == DIFFERENCE_OF_VECTORS)
        return sqrtf(square(first) + square(o->planes[1][a] - o->planes[1][b]) +
                     square(o->planes[2][a] - o->planes[2][b]));
    return difference == DIFFERENCE_OF_LABELS ? choose(first != 0, 1, 0) : fabsf(first);
}

INLINE void measure_as(float *cracks, struct operand o, int step, enum difference difference)
{
    EACH (n, rect_area(o.rect) - step) {
        float distance = distance_between(&o, n + step, n, difference);
        cracks[n + step] = choose(o.visible[n] * o.visible[n + step] > 0, distance, NO_CRACK);
    }
}

/* The mean of the two cracks that meet at each corner, or the one that there is. */
KERNEL(static, measure_cracks,
       (float *corners, float *cracks, const struct operand *operand, int step, int sideways),
       (corners, cracks, operand, step, sideways))
{
    if (operand->difference == DIFFERENCE_OF_VECTORS)
        measure_as(cracks, *operand, step, DIFFERENCE_OF_VECTORS);
    else if (operand->difference == DIFFERENCE_OF_LABELS)
        measure_as(cracks, *operand, step, DIFFERENCE_OF_LABELS);
    else
        measure_as(cracks, *operand, step, DIFFERENCE_OF_VALUES);
    int first = step + sideways;
    memset(corners, 0, (size_t)first * sizeof *corners);
    EACH (n, rect_area(operand->rect) - first) {
        float own = cracks[first + n], other = cracks[step + n];
        corners[first + n] =
            choose(min_float(own, other) < 0, max_float(own, other), 0.5f * (own + other));
    }
}

/* The slope on one side is the lesser of two cracks, so that a second step is none. Where the art
 * ends on one side, the other stands for both. */
INLINE float height_at(const float *cracks, int i, int step, float beside_silhouette)
{
    float before = min_float(cracks[i - 2 * step], cracks[i - 3 * step]);
    float after = min_float(cracks[i + 2 * step], cracks[i + 3 * step]);
    float slope = choose(min_float(before, after) < 0, max_of_three(before, after, 0),
                         0.5f * (before + after));
    float rise =
        max_float(cracks[i - step], 0) + max_float(cracks[i], 0) + max_float(cracks[i + step], 0);
    bool is_beside = min_float(cracks[i - 2 * step], cracks[i + 2 * step]) < 0;
    return max_float(rise - 3 * slope, 0) * choose(is_beside, beside_silhouette, 1);
}

/* Squares keep the line crisp. A slanting line needs more ink in each row, to be as wide. */
INLINE float share_at(const float *cracks, float crossing, int i, int step)
{
    float own = max_float(cracks[i], 0), other = max_float(crossing, 0);
    float all = square(max_float(cracks[i - step], 0)) + square(own) +
                square(max_float(cracks[i + step], 0));
    float slant = sqrtf(square(own) + square(other));
    float lean = max_float(max_float(own, other), TINY);
    return square(own) / max_float(all, TINY) * (slant / lean) * sat(own / (LEAST_LEAN * lean));
}

KERNEL(static, measure_heights, (struct steps steps, const float *visible, float beside_silhouette),
       (steps, visible, beside_silhouette))
{
    int row = steps.rect.width, first = STEPS_HALO * row, count = rect_area(steps.rect) - 2 * first;
    EACH (n, count) {
        int i = first + n;
        float across = height_at(steps.cracks[0], i, 1, beside_silhouette);
        float down = height_at(steps.cracks[1], i, row, beside_silhouette);
        steps.height[0][i] = across;
        steps.height[1][i] = down;
        steps.responses[i] = max_of_three(across, down, TINY) * visible[i];
    }
}

struct steps steps_find(struct scratch *scratch, const struct operand *operand, bool stops_short)
{
    int count = rect_area(operand->rect), strides[2] = {1, operand->rect.width};
    struct steps steps = {.rect = operand->rect, .responses = scratch_floats(scratch, count)};
    for (int axis = 0; axis < 2; axis++) {
        steps.cracks[axis] = scratch_floats(scratch, count);
        steps.height[axis] = scratch_floats(scratch, count);
        measure_cracks(steps.cracks[axis], steps.responses, operand, strides[axis], strides[!axis]);
    }
    measure_heights(steps, operand->visible, !stops_short);
    return steps;
}

KERNEL(static, pack, (uint32_t * words, struct steps steps, struct plane_span span, float scale),
       (words, steps, span, scale))
{
    const float *across = steps.cracks[0], *down = steps.cracks[1];
    EACH (n, span.count) {
        int i = span.first + n;
        uint32_t word = to_byte(sqrtf(steps.height[0][i] * scale)) |
                        to_byte(sqrtf(steps.height[1][i] * scale)) << 8 |
                        to_byte(share_at(across, down[i], i, 1)) << 16 |
                        to_byte(share_at(down, across[i], i, steps.rect.width)) << 24;
        words[n] = steps.responses[i] > 0 ? word : 0; /* as in a tile that is all clear */
    }
}

struct patch steps_pack(struct scratch *scratch, const struct steps *steps, struct rect rect,
                        const struct line_params *line)
{
    float tallest = STEPS_TALLEST * max_float(line->threshold, FAINTEST_RESPONSE);
    float faintest_root =
        sqrtf(STEPS_FADE_FROM * line->low / tallest) - 1 / 255.f; /* it is rounded */
    float faintest = square(max_float(faintest_root, 0)) * tallest;
    struct patch words = patch_zeroed(scratch, rect, sizeof(uint32_t));
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        int first = rect_index(steps->rect, rect.x, y), end = first + rect.width;
        for (struct plane_span span = {first, 0};
             span_next(&span, steps->responses, end, faintest);)
            pack(patch_at(words, rect.x + span.first - first, y), *steps, span, 1 / tallest);
    }
    return words;
}
