/* A distance from the edge would leave creases down the middle of every limb. A membrane does not.
 * With a height of 2 * bevel * sqrt(u), a small disc becomes exactly a sphere, and a large shape
 * levels off one bevel from its edge.
 *
 * Two membranes are solved, and their tilts mixed by normal.parts: one for the whole figure, and
 * one that is pinned down along the borders between its parts. */
#include "render/regions/inflate.h"

#include "render/kernels/blur.h"
#include "render/kernels/pyramid.h"
#include "render/regions/membrane.h"
#include "render/regions/parts.h"
#include "render/regions/regions.h"
#include "render/tiling/pass.h"

enum { LARGE_FRAME = 512 * 512 };

#define LEVELLED_OFF 0.632f /* u at one bevel from a straight edge */
#define SMALL_HOLE 0.014f   /* its radius, as a share of the basis */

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

KERNEL(static, take_coverage, (float *coverage, const uint32_t *cells, int count),
       (coverage, cells, count))
{
    EACH (i, count)
        coverage[i] = channel_of(cells[i], 3);
}

static struct patch coverage_of(struct scratch *scratch, struct patch cells)
{
    struct patch coverage = patch_new(scratch, rect_grow(cells.rect, -1), sizeof(float));
    struct rect rect = coverage.rect;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        take_coverage(patch_at(coverage, rect.x, y), patch_at(cells, rect.x, y), rect.width);
    return coverage;
}

KERNEL(static, fill_where_surrounded, (float *surround, const float *coverage, int count),
       (surround, coverage, count))
{
    EACH (i, count)
        surround[i] = max_float(coverage[i], sat((surround[i] - 0.58f) * 10));
}

/* Closes small holes and narrow gaps, which would each leave a bruise on what lies beside them.
 * Unlike a search for holes, this does not jump when a gap closes. */
static void fill_holes(struct scratch *scratch, struct patch filled, struct patch coverage,
                       float radius)
{
    blur_patch(scratch, filled, coverage, radius);
    fill_where_surrounded(filled.values, coverage.values, rect_area(filled.rect));
}

/* The parts' membrane is kept right after that of the whole. */
static struct patch parts_membrane(struct patch whole)
{
    return float_patch(whole.rect, (float *)whole.values + rect_area(whole.rect));
}

static void inflate_frame(const struct tile *frame, const void *context)
{
    (void)context;
    struct scratch *scratch = frame->scratch;
    int level = finest_level(frame);
    bool has_parts = frame->look->normal.parts > 0;
    int felt = ceil_int((level ? 2 : 4) * bevel_of(frame)) + 2;
    const struct raster *albedo = &frame->render->maps[MAP_ALBEDO];
    struct patch cells = cells_read(frame, albedo, cells_shown(frame, albedo, felt, level), level);
    struct rect rect = rect_grow(cells.rect, -1);
    size_t count = (size_t)rect_area(rect) * (has_parts ? 2 : 1);
    struct patch u = float_patch(rect, scratch_take_to_keep(scratch, count, sizeof(float)));
    frame->frame_state->inflation = u;

    /* To save memory, the pins lie in u until that is solved, and the whole's coverage takes the
     * place of the cells. */
    float basis = frame->frame_state->basis / (1 << level);
    if (has_parts)
        parts_pin(scratch, cells, basis, u.values);
    struct membrane whole = {coverage_of(scratch, cells), NULL, bevel_of(frame) / (1 << level),
                             beyond_of(frame)};
    if (has_parts) {
        struct membrane parts = whole;
        parts.pins = u.values;
        whole.coverage.values = cells.values;
        fill_holes(scratch, whole.coverage, parts.coverage, SMALL_HOLE * basis);
        membrane_solve(scratch, parts, parts_membrane(u));
    }
    membrane_solve(scratch, whole, u);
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

static void slopes_of(const struct tile *tile, struct patch u, struct rect rect, float *x, float *y)
{
    u = pyramid_enlarge(tile->scratch, u, finest_level(tile), rect_grow(rect, 1), beyond_of(tile));
    take_slopes(x, y, u.values, rect, bevel_of(tile));
}

/* Mixes x and y of unit normals, not slopes: a part is upright at its border, and would win. */
KERNEL(static, mix_tilts,
       (float *x, float *y, const float *part_x, const float *part_y, int count, float share),
       (x, y, part_x, part_y, count, share))
{
    EACH (i, count) {
        float whole = (1 - share) / sqrtf(1 + square(x[i]) + square(y[i]));
        float part = share / sqrtf(1 + square(part_x[i]) + square(part_y[i]));
        float tilt_x = whole * x[i] + part * part_x[i], tilt_y = whole * y[i] + part * part_y[i];
        float to_slope = 1 / sqrtf(max_float(1 - square(tilt_x) - square(tilt_y), 1e-4f));
        x[i] = tilt_x * to_slope;
        y[i] = tilt_y * to_slope;
    }
}

void inflation_slopes(const struct tile *tile, struct rect rect, float *x, float *y)
{
    struct patch whole = tile->frame_state->inflation;
    slopes_of(tile, whole, rect, x, y);
    if (tile->look->normal.parts == 0)
        return;
    int count = rect_area(rect);
    float *part_x = scratch_floats(tile->scratch, count),
          *part_y = scratch_floats(tile->scratch, count);
    slopes_of(tile, parts_membrane(whole), rect, part_x, part_y);
    mix_tilts(x, y, part_x, part_y, count, tile->look->normal.parts);
}
