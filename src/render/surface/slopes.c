#include "render/surface/slopes.h"

#include "base/maths.h"

/* By how much a slope may steepen within two pixels, as it does at the edge of a ball. */
#define STEEPENING 5.f

/* From each pixel to the next along one axis: the rise, and 1 if both are on one surface. */
struct steps {
    float *rise, *is_joined;
    int stride;
};

KERNEL(static, take_steps, (struct steps steps, struct heights heights, int count),
       (steps, heights, count))
{
    const float *values = heights.values, *visible = heights.visible;
    EACH (i, count) {
        steps.is_joined[i] = visible[i] * visible[i + steps.stride];
        steps.rise[i] = (values[i + steps.stride] - values[i]) * heights.scale * steps.is_joined[i];
    }
}

/* A tall step is a slope if it is one of three in a row that all climb. A gap has at most two, even
 * if it is antialiased. */
KERNEL(static, cut_at_gaps, (struct steps steps, int count, float cliff), (steps, count, cliff))
{
    int stride = steps.stride;
    const float *rise = steps.rise + 2 * stride;
    float *is_joined = steps.is_joined + 2 * stride;
    EACH (i, count - 4 * stride) {
        float way = choose(rise[i] < 0, -1, 1);
        float before = way * rise[i - stride], after = way * rise[i + stride];
        float support =
            max_of_three(min_float(way * rise[i - 2 * stride], before), min_float(before, after),
                         min_float(after, way * rise[i + 2 * stride]));
        float most = cliff + STEEPENING * max_float(support, 0);
        is_joined[i] = choose(way * rise[i] < most, is_joined[i], 0);
    }
}

static struct steps steps_along(struct scratch *scratch, struct heights heights, int stride)
{
    int count = rect_area(heights.rect) - stride;
    struct steps steps = {scratch_floats(scratch, count), scratch_floats(scratch, count), stride};
    take_steps(steps, heights, count);
    if (heights.cliff < INFINITY)
        cut_at_gaps(steps, count, heights.cliff);
    return steps;
}

/* The rise at i, from those of its two neighbours that are on its surface. */
INLINE float rise_at(struct steps steps, int i)
{
    float ahead = steps.is_joined[i], behind = steps.is_joined[i - steps.stride];
    float sum = steps.rise[i] * ahead + steps.rise[i - steps.stride] * behind;
    return sum * choose(ahead + behind > 1, 0.5f, 1);
}

/* Averages that with the rows on both sides, as Sobel's operator does. */
INLINE float even_rise_at(struct steps along, struct steps aside, int i)
{
    float own = rise_at(along, i);
    float before =
        choose(aside.is_joined[i - aside.stride] > 0, rise_at(along, i - aside.stride), own);
    float after = choose(aside.is_joined[i] > 0, rise_at(along, i + aside.stride), own);
    return (2 * own + before + after) * 0.25f;
}

KERNEL(static, add_row,
       (float *x, float *y, struct steps across, struct steps down, int start, int width),
       (x, y, across, down, start, width))
{
    EACH (i, width) {
        x[i] -= even_rise_at(across, down, start + i);
        y[i] += even_rise_at(down, across, start + i); /* rows count downwards */
    }
}

void slopes_add(struct scratch *scratch, struct heights heights, struct rect rect, float *x,
                float *y)
{
    struct steps across = steps_along(scratch, heights, 1);
    struct steps down = steps_along(scratch, heights, heights.rect.width);
    for (int row = 0; row < rect.height; row++)
        add_row(x + row * rect.width, y + row * rect.width, across, down,
                rect_index(heights.rect, rect.x, rect.y + row), rect.width);
}
