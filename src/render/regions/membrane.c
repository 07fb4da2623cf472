/* Cascadic multigrid: the solution is relaxed on a coarse grid first, and refined from there. Grids
 * and sweeps depend on the untrimmed frame alone, so a trimmed frame gets the same numbers. */
#include "render/regions/membrane.h"

#include "base/maths.h"
#include "render/kernels/pyramid.h"

enum {
    FINEST_SWEEPS = 6, /* each coarser grid, at a quarter of the cost, gets twice as many */
    MOST_SWEEPS = 96,
};

/* A coarse cell is wider than the border in it, and would hold too much down with all its pins. */
#define MOST_COARSE_PIN 4.f

struct grid_rows {
    const float *above, *middle, *below; /* each with a value before and after it */
};

/* Counting the cell itself among its neighbours damps the checkerboard that Jacobi would keep. */
KERNEL(static, relax_row,
       (float *to, struct grid_rows rows, const float *coverage, int width, float pull),
       (to, rows, coverage, width, pull))
{
    float scale = 1 / (5 + pull);
    EACH (x, width) {
        float around = (rows.above[x] + rows.below[x]) + (rows.middle[x - 1] + rows.middle[x + 1]);
        to[x] = coverage[x] * (around + rows.middle[x] + pull) * scale;
    }
}

/* One sweep in place, with copies of the two rows that it has overwritten but still needs. */
static void relax(struct scratch *scratch, struct patch u, struct patch coverage, float pull,
                  enum beyond beyond)
{
    struct scratch_mark mark = scratch_mark(scratch);
    int width = u.rect.width;
    bool goes_on = beyond == BEYOND_NEAREST;
    const float *zeros = scratch_filled(scratch, width, 0), *coverages = coverage.values,
                *above = zeros;
    float *copies[2] = {scratch_filled(scratch, width + 2, 0),
                        scratch_filled(scratch, width + 2, 0)};
    float *row = u.values;
    for (int y = 0; y < u.rect.height; y++, row += width, coverages += width) {
        float *middle = memcpy(copies[y % 2] + 1, row, (size_t)width * sizeof *row);
        if (goes_on) {
            middle[-1] = row[0];
            middle[width] = row[width - 1];
        }
        const float *outside = goes_on ? middle : zeros;
        struct grid_rows rows = {y > 0 ? above : outside, middle,
                                 y + 1 < u.rect.height ? row + width : outside};
        relax_row(row, rows, coverages, width, pull);
        above = middle;
    }
    scratch_release(scratch, mark);
}

/* Refining spills over the silhouette, into pixels that a trimmed frame does not have. */
KERNEL(static, clear_outside, (float *u, const float *coverage, int count), (u, coverage, count))
{
    EACH (i, count)
        u[i] = choose(coverage[i] > 0, u[i], 0);
}

KERNEL(static, sum_pins, (float *means, int count), (means, count))
{
    EACH (i, count)
        means[i] = 4 * means[i] / (1 + means[i] * (4 / MOST_COARSE_PIN));
}

static struct membrane coarser(struct scratch *scratch, struct membrane fine)
{
    struct membrane coarse = {pyramid_halve(scratch, fine.coverage, fine.beyond), NULL,
                              fine.bevel / 2, fine.beyond};
    if (fine.pins) {
        struct patch pins = pyramid_halve(
            scratch, float_patch(fine.coverage.rect, (float *)fine.pins), fine.beyond);
        sum_pins(pins.values, rect_area(pins.rect));
        coarse.pins = pins.values;
    }
    return coarse;
}

KERNEL(static, hold_down, (float *coverage, const float *pins, int count), (coverage, pins, count))
{
    EACH (i, count)
        coverage[i] *= 5 / (5 + pins[i]);
}

static void solve(struct scratch *scratch, struct membrane membrane, struct patch u, int sweeps)
{
    struct scratch_mark mark = scratch_mark(scratch);
    float pull = 1 / square(membrane.bevel);
    int count = rect_area(u.rect);
    if (pull < 0.1f) {
        struct membrane coarse = coarser(scratch, membrane);
        struct patch rough = patch_new(scratch, coarse.coverage.rect, sizeof(float));
        solve(scratch, coarse, rough, min_int(2 * sweeps, MOST_SWEEPS));
        pyramid_enlarge_into(scratch, u, rough, 1, membrane.beyond);
        clear_outside(u.values, membrane.coverage.values, count);
    } else {
        memset(u.values, 0, (size_t)count * u.size);
        sweeps = max_int(sweeps, (int)(16 / pull));
    }
    if (membrane.pins)
        hold_down(membrane.coverage.values, membrane.pins, count);
    for (int i = 0; i < sweeps; i++)
        relax(scratch, u, membrane.coverage, pull, membrane.beyond);
    scratch_release(scratch, mark);
}

void membrane_solve(struct scratch *scratch, struct membrane membrane, struct patch u)
{
    solve(scratch, membrane, u, FINEST_SWEEPS);
}
