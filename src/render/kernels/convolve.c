#include "render/kernels/convolve.h"

#include "base/kernel.h"

enum { MOST_PLANES = 3 };

struct convolution {
    const struct patch *to, *from;
    struct patch open;
    float *down[MOST_PLANES]; /* one row, convolved down the columns */
    struct taps taps;
};

struct rows {
    float *of[MOST_PLANES];
};

INLINE void sum_plain(float *to, const float *from, int count, int step, const struct taps *taps,
                      int radius)
{
    EACH (i, count) {
        float sum = taps->weights[0] * from[i];
        for (int k = 1; k <= radius; k++)
            sum += taps->weights[k] * (from[i - k * step] + from[i + k * step]);
        to[i] = sum;
    }
}

INLINE float pair_at(const float *from, int i, int offset, float before, float after)
{
    return before * from[i - offset] + after * from[i + offset];
}

/* The planes share one loop, since they share how open the way is. */
INLINE void sum_between(struct rows to, struct rows from, const float *open, int count, int step,
                        const struct taps *taps, int radius)
{
    const float *a = from.of[0], *b = from.of[1], *c = from.of[2], *weights = taps->weights;
    EACH (i, count) {
        float sum_a = weights[0] * a[i], sum_b = weights[0] * b[i], sum_c = weights[0] * c[i];
        float before = 1, after = 1;
        for (int k = 1; k <= radius; k++) {
            before *= open[i - k * step];
            after *= open[i + k * step];
            sum_a += weights[k] * pair_at(a, i, k * step, before, after);
            sum_b += weights[k] * pair_at(b, i, k * step, before, after);
            sum_c += weights[k] * pair_at(c, i, k * step, before, after);
        }
        to.of[0][i] = sum_a * open[i];
        to.of[1][i] = sum_b * open[i];
        to.of[2][i] = sum_c * open[i];
    }
}

INLINE struct rows rows_at(const struct patch *planes, int x, int y)
{
    return (struct rows){
        {patch_at(planes[0], x, y), patch_at(planes[1], x, y), patch_at(planes[2], x, y)}};
}

INLINE void convolve_fixed(struct convolution work, int radius)
{
    struct rect rect = work.to->rect;
    int left = rect.x - radius, wide = rect.width + 2 * radius, stride = work.from->rect.width;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        if (!work.open.values) {
            sum_plain(work.down[0], patch_at(*work.from, left, y), wide, stride, &work.taps,
                      radius);
            sum_plain(patch_at(*work.to, rect.x, y), work.down[0] + radius, rect.width, 1,
                      &work.taps, radius);
            continue;
        }
        const float *open = patch_at(work.open, left, y);
        struct rows down = {{work.down[0], work.down[1], work.down[2]}};
        struct rows inner = {{work.down[0] + radius, work.down[1] + radius, work.down[2] + radius}};
        sum_between(down, rows_at(work.from, left, y), open, wide, stride, &work.taps, radius);
        sum_between(rows_at(work.to, rect.x, y), inner, open + radius, rect.width, 1, &work.taps,
                    radius);
    }
}

KERNEL(static, convolve_rows, (const struct convolution *work), (work))
{
    if (work->taps.radius == 2)
        convolve_fixed(*work, 2);
    else if (work->taps.radius == 3)
        convolve_fixed(*work, 3);
    else if (work->taps.radius == 4)
        convolve_fixed(*work, 4);
    else if (work->taps.radius == 6)
        convolve_fixed(*work, 6);
    else
        convolve_fixed(*work, MOST_TAPS_RADIUS);
}

static void run(struct scratch *scratch, struct convolution work)
{
    struct scratch_mark mark = scratch_mark(scratch);
    for (int c = 0; c < MOST_PLANES; c++)
        work.down[c] = scratch_floats(scratch, work.to->rect.width + 2 * work.taps.radius);
    convolve_rows(&work);
    scratch_release(scratch, mark);
}

void convolve(struct scratch *scratch, struct patch to, struct patch from, const struct taps *taps)
{
    run(scratch, (struct convolution){&to, &from, .taps = *taps});
}

void convolve_between(struct scratch *scratch, const struct patch to[3], const struct patch from[3],
                      struct patch open, const struct taps *taps)
{
    run(scratch, (struct convolution){to, from, open, .taps = *taps});
}
