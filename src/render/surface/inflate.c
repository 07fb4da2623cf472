/* A distance from the edge would leave creases down the middle of every limb. A membrane does not:
 * u solves  bevel^2 * laplacian(u) = u - 1  inside the silhouette and is 0 outside, and the height
 * is 2 * bevel * sqrt(u). A small disc then becomes exactly a sphere, and a large shape levels off
 * one bevel from its edge.
 *
 * The solution is relaxed on a coarse grid first, and refined from there. Grids and sweeps depend
 * on the untrimmed frame alone, so a trimmed frame gets the same numbers. */
#include "render/surface/inflate.h"

#include "base/maths.h"
#include "render/kernels/pyramid.h"
#include "render/surface/maps.h"
#include "render/tiling/pass.h"

enum {
    FINEST_SWEEPS = 6, /* each coarser grid, at a quarter of the cost, gets twice as many */
    MOST_SWEEPS = 96,
    LARGE_FRAME = 512 * 512,
};

#define LEVELLED_OFF 0.632f /* u at one bevel from a straight edge */

static float bevel_of(const struct tile *tile)
{
    float bevel = length_of(tile->look->normal.bevel, tile->frame_state->basis);
    return min_float(max_float(bevel, 0.5f), 4 * frame_longer_side(tile->frame_state->frame));
}

/* A large frame is solved at half its size, which keeps the floats under 4 bytes a pixel. */
static int finest_level(const struct tile *tile)
{
    const struct frame *frame = tile->frame_state->frame;
    return (int64_t)frame->full_width * frame->full_height > LARGE_FRAME;
}

static enum beyond beyond_of(const struct tile *tile)
{
    return tile_is_endless(tile) ? BEYOND_NEAREST : BEYOND_ZERO;
}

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

/* The grid is refined in strips, so that no second copy of it is ever made. */
static void refine(struct scratch *scratch, struct patch fine, struct patch coarse,
                   enum beyond beyond)
{
    for (int y = 0; y < fine.rect.height; y += 16) {
        struct scratch_mark mark = scratch_mark(scratch);
        struct rect strip = {fine.rect.x, fine.rect.y + y, fine.rect.width, 16};
        patch_paste(fine, pyramid_enlarge(scratch, coarse, 1, strip, beyond));
        scratch_release(scratch, mark);
    }
}

/* Refining spills over the silhouette, into pixels that a trimmed frame does not have. */
KERNEL(static, clear_outside, (float *u, const float *coverage, int count), (u, coverage, count))
{
    EACH (i, count)
        u[i] = choose(coverage[i] > 0, u[i], 0);
}

static void solve(const struct tile *frame, struct patch u, struct patch coverage, int level,
                  int sweeps)
{
    float pull = square((float)(1 << level) / bevel_of(frame));
    enum beyond beyond = beyond_of(frame);
    if (pull < 0.1f) {
        struct patch coarse_coverage = pyramid_halve(frame->scratch, coverage, beyond);
        struct patch coarse = patch_new(frame->scratch, coarse_coverage.rect, sizeof(float));
        solve(frame, coarse, coarse_coverage, level + 1, min_int(2 * sweeps, MOST_SWEEPS));
        refine(frame->scratch, u, coarse, beyond);
        clear_outside(u.values, coverage.values, rect_area(u.rect));
    } else {
        memset(u.values, 0, (size_t)rect_area(u.rect) * u.size);
        sweeps = max_int(sweeps, (int)(16 / pull));
    }
    for (int i = 0; i < sweeps; i++)
        relax(frame->scratch, u, coverage, pull, beyond);
}

KERNEL(static, keep_solid, (float *alpha, int count), (alpha, count))
{
    EACH (i, count)
        alpha[i] = sat(4 * alpha[i] - 1); /* a translucent body inflates, a faint glow does not */
}

static struct patch read_coverage(const struct tile *frame, int level)
{
    struct rect art = frame->frame_state->art, cells = rect_coarser(art, level);
    struct patch coverage = patch_new(frame->scratch, cells, sizeof(float));
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        struct scratch_mark mark = scratch_mark(frame->scratch);
        struct rect strip = rect_finer((struct rect){cells.x, y, cells.width, 1}, level);
        struct patch albedo =
            tile_read_closed(frame, &frame->render->maps[MAP_ALBEDO], rect_intersect(strip, art));
        struct patch alpha = float_patch(albedo.rect, alpha_plane(frame->scratch, albedo));
        keep_solid(alpha.values, rect_area(alpha.rect));
        patch_paste(coverage,
                    level ? pyramid_halve(frame->scratch, alpha, beyond_of(frame)) : alpha);
        scratch_release(frame->scratch, mark);
    }
    return coverage;
}

static void inflate_frame(const struct tile *frame, const void *context)
{
    (void)context;
    int level = finest_level(frame);
    struct patch coverage = read_coverage(frame, level), *u = &frame->frame_state->inflation;
    *u = float_patch(
        coverage.rect,
        scratch_take_to_keep(frame->scratch, (size_t)rect_area(coverage.rect), sizeof(float)));
    solve(frame, *u, coverage, level, FINEST_SWEEPS);
}

struct raster inflate_add(const struct render *render)
{
    return pass_add(render, &(struct pass){
                                .name = "inflate",
                                .inputs = {&render->maps[MAP_ALBEDO]},
                                .run_frame = inflate_frame,
                            });
}

KERNEL(static, take_slopes, (float *x, float *y, const float *u, struct rect rect, float bevel),
       (x, y, u, rect, bevel))
{
    int stride = rect.width + 2;
    for (int row = 0; row < rect.height; row++, x += rect.width, y += rect.width) {
        const float *at = u + (row + 1) * stride + 1;
        EACH (i, rect.width) {
            float falling = at[i - stride - 1] - at[i + stride + 1];
            float rising = at[i + stride - 1] - at[i - stride + 1];
            float leftwards = 2 * (at[i - 1] - at[i + 1]) + falling + rising;
            float downwards = 2 * (at[i + stride] - at[i - stride]) - falling + rising;
            float mean =
                0.2f * (at[i] + (at[i - 1] + at[i + 1]) + (at[i - stride] + at[i + stride]));
            float levelling = sat(1 - square(square(mean * (1 / LEVELLED_OFF))));
            float gain = levelling * bevel / (8 * sqrtf(max_float(mean, TINY)));
            x[i] = leftwards * gain;
            y[i] = downwards * gain;
        }
    }
}

void inflation_slopes(const struct tile *tile, struct rect rect, float *x, float *y)
{
    struct patch u = pyramid_enlarge(tile->scratch, tile->frame_state->inflation,
                                     finest_level(tile), rect_grow(rect, 1), beyond_of(tile));
    take_slopes(x, y, u.values, rect, bevel_of(tile));
}
