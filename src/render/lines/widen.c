/* A box filter as wide as the line. It keeps the line's place to a fraction of a pixel and its ink
 * exactly, where a pen would have to decide which pixels to trace. */
#include "render/lines/widen.h"

#include "base/maths.h"
#include "render/lines/edge_map.h"

/* From `first` pixels before a pixel to `last` after it; the two at the ends count in part. */
struct box {
    int first, last;
    float end_weight;
};

/* A box of even width is centred between pixels, so that its line covers whole ones. */
static struct box box_of(float width)
{
    int whole = max_int(round_int(width), 1), taps = width > whole ? whole + 2 : whole;
    if (taps == 1)
        return (struct box){0, 0, 0.5f};
    return (struct box){-((taps - 1) / 2), taps / 2, (width - (taps - 2)) / 2};
}

int widen_halo(float width)
{
    return box_of(width).last;
}

KERNEL(static, sum_box, (float *sums, const float *values, int count, int step, struct box box),
       (sums, values, count, step, box))
{
    EACH (i, count)
        sums[i] = (values[i + box.first * step] + values[i + box.last * step]) * box.end_weight;
    for (int tap = box.first + 1; tap < box.last; tap++)
        EACH (i, count)
            sums[i] += values[i + tap * step];
}

KERNEL(static, take_coverage, (float *coverage, const uint8_t *edgels, int count),
       (coverage, edgels, count))
{
    EACH (i, count)
        coverage[i] = (edgels[i] & EDGEL_COVERAGE) * (1.f / EDGEL_COVERAGE);
}

KERNEL(static, sharpen, (float *coverage, int count, float scale, float sharpness),
       (coverage, count, scale, sharpness))
{
    EACH (i, count)
        coverage[i] = sat((coverage[i] * scale - 0.5f) * sharpness + 0.5f);
}

float *widen_coverage(struct scratch *scratch, struct patch edgels, struct rect rect, float width,
                      bool antialias)
{
    struct box box = box_of(width);
    struct rect around = rect_grow(rect, box.last);
    float *coverage = scratch_floats(scratch, rect_area(rect));
    struct scratch_mark mark = scratch_mark(scratch);
    float *thin = scratch_floats(scratch, rect_area(around));
    float *down = scratch_floats(scratch, around.width * rect.height);
    take_coverage(thin, patch_crop(scratch, edgels, around, BEYOND_ZERO).values, rect_area(around));
    sum_box(down, thin + box.last * around.width, around.width * rect.height, around.width, box);
    for (int y = 0; y < rect.height; y++)
        sum_box(coverage + y * rect.width, down + y * around.width + box.last, rect.width, 1, box);
    /* The box leaves a slanting line as soft as it is wide. */
    float sharpness = antialias ? max_float(0.3f * width, 1) : 1e4f;
    sharpen(coverage, rect_area(rect), width > 1 ? 1 / width : width, sharpness);
    scratch_release(scratch, mark);
    return coverage;
}
