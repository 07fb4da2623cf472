/* The slope on one side of a pixel is the lesser of the two differences that follow its neighbour
 * there (a minmod limiter), so neither a soft step's own tail nor a second step counts as one. */
#include "render/lines/slopes.h"

#include "base/maths.h"
#include "render/kernels/spans.h"

/* In the direction of the change across the pixel, which has this sign. */
INLINE float slope_beyond(const float *values, int i, int step, float sign)
{
    float nearer = (values[i + 2 * step] - values[i + step]) * sign;
    float further = (values[i + 3 * step] - values[i + 2 * step]) * sign;
    return max_float(min_float(nearer, further), 0);
}

/* What the slopes add to the change across a pixel. Where the art ends on one side, the other
 * stands for both. */
INLINE float slopes_across(const float *values, const float *visible, int i, int step)
{
    float before = visible[i - step] * visible[i - 2 * step] * visible[i - 3 * step];
    float after = visible[i + step] * visible[i + 2 * step] * visible[i + 3 * step];
    float across = difference_across(values, visible, i, step), sign = choose(across < 0, -1, 1);
    float both = slope_beyond(values, i, -step, -sign) * before +
                 slope_beyond(values, i, step, sign) * after;
    return min_float(both * (3 - before - after), fabsf(across));
}

KERNEL(static, subtract,
       (float *responses, const struct operand *operand, struct plane_span span, float gain,
        float least),
       (responses, operand, span, gain, least))
{
    const float *values = operand->planes[0], *visible = operand->visible;
    int row = operand->rect.width;
    EACH (n, span.count) {
        int i = span.first + n;
        float slope = sqrtf(square(slopes_across(values, visible, i, 1)) +
                            square(slopes_across(values, visible, i, row)));
        float own = fabsf(responses[i]);
        float left = max_float(own - choose(own > least, gain * slope, 0), min_float(own, TINY));
        responses[i] = choose(responses[i] < 0, -left, left);
    }
}

void slopes_subtract(float *responses, const struct operand *operand, float gain, float least)
{
    int first = SLOPES_HALO * (operand->rect.width + 1), end = rect_area(operand->rect) - first;
    for (struct plane_span span = {first, 0}; span_next(&span, responses, end, least);)
        subtract(responses, operand, span, gain, least);
}
