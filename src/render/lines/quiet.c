#include "render/lines/quiet.h"

#include "base/maths.h"

/* No response is this many times the largest step between two pixels that it reads, which lie
 * within this reach. A label's steps are 1 or more, whatever the response. */
#define MOST_GAIN 5.f
#define LEAST_LABEL_STEP 0.5f
enum { REACH = 2 };

INLINE float squared_step(const struct operand *source, int i, int stride, int channels)
{
    float sum = 0;
    for (int c = 0; c < channels; c++)
        sum += square(source->planes[c][i + stride] - source->planes[c][i]);
    return sum;
}

INLINE void mark_as(uint8_t *marks, struct operand source, float least, int channels)
{
    int row = source.rect.width;
    EACH (i, rect_area(source.rect) - row)
        marks[i] = max_float(squared_step(&source, i, 1, channels),
                             squared_step(&source, i, row, channels)) > square(least);
}

KERNEL(static, mark_steps, (uint8_t * marks, const struct operand *source, float least),
       (marks, source, least))
{
    if (source->difference == DIFFERENCE_OF_VECTORS)
        mark_as(marks, *source, least, 3);
    else
        mark_as(marks, *source, least, 1);
}

struct rect quiet_trimmed(struct scratch *scratch, const struct operand *source, struct rect rect,
                          float least)
{
    struct patch marks = patch_new(scratch, source->rect, 1);
    mark_steps(marks.values, source, min_float(least / MOST_GAIN, LEAST_LABEL_STEP));
    struct rect marked = {marks.rect.x, marks.rect.y, marks.rect.width - 1, marks.rect.height - 1};
    struct rect box =
        bytes_bounds_within(scratch, marks, rect_intersect(rect_grow(rect, REACH), marked), 0);
    return rect_is_empty(box) ? box : rect_intersect(rect_grow(box, REACH), rect);
}
