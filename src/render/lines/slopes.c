/* The slope on one side of a pixel is the lesser of the two differences that follow its neighbour
 * there (a minmod limiter), so neither a soft step's own tail nor a second step counts as one. */
#include "render/lines/slopes.h"

#include "base/maths.h"

/* The change from `from` to `from + step`, times the change across pixel i. */
INLINE float change_along(const struct operand *o, int channels, int i, int from, int step)
{
    float product = 0;
    for (int c = 0; c < channels; c++) {
        const float *v = o->planes[c];
        product += (v[from + step] - v[from]) * (v[i + step] - v[i - step]);
    }
    return product;
}

INLINE float slope_beyond(const struct operand *o, int channels, int i, int step)
{
    return max_float(min_float(change_along(o, channels, i, i + step, step),
                               change_along(o, channels, i, i + 2 * step, step)),
                     0);
}

/* The square of what the slopes add to the change across a pixel. Where the art ends on one side,
 * the other stands for both. */
INLINE float slope_squared(const struct operand *o, int channels, int i, int step)
{
    const float *visible = o->visible;
    float before = visible[i - step] * visible[i - 2 * step] * visible[i - 3 * step];
    float after = visible[i + step] * visible[i + 2 * step] * visible[i + 3 * step];
    float both = (slope_beyond(o, channels, i, -step) * before +
                  slope_beyond(o, channels, i, step) * after) *
                 (3 - before - after);
    float across = 0;
    for (int c = 0; c < channels; c++)
        across += square(o->planes[c][i + step] - o->planes[c][i - step]);
    return min_float(both * both / max_float(across, TINY), across);
}

INLINE void subtract_as(float *responses, struct operand o, float gain, int channels)
{
    int row = o.rect.width, first = SLOPES_HALO * (row + 1);
    EACH (n, rect_area(o.rect) - 2 * first) {
        int i = first + n;
        float slope =
            sqrtf(slope_squared(&o, channels, i, 1) + slope_squared(&o, channels, i, row));
        float own = fabsf(responses[i]), left = max_float(own - gain * slope, min_float(own, TINY));
        responses[i] = choose(responses[i] < 0, -left, left);
    }
}

KERNEL(extern, slopes_subtract, (float *responses, const struct operand *operand, float gain),
       (responses, operand, gain))
{
    if (operand->difference == DIFFERENCE_OF_VECTORS)
        subtract_as(responses, *operand, gain, 3);
    else
        subtract_as(responses, *operand, gain, 1);
}
