/* A wide blur is a narrow one on a coarser grid: the field is halved until sigma is one to two
 * cells, blurred there with a short kernel, and enlarged along a spline. The kernel's sigma leaves
 * room for what halving and enlarging add. */
#include "render/kernels/blur.h"

#include "base/maths.h"
#include "render/kernels/convolve.h"
#include "render/kernels/planes.h"
#include "render/kernels/pyramid.h"
#include "render/kernels/spans.h"
#include "render/surface/maps.h"

enum {

    SPLINE_CELLS = 2,
    BLOCK_LEVELS = 3, /* a block is halved this often while it is still in the cache */
    BLOCK_WIDTH = 256,
    BLOCK_HEIGHT = 32,
};

#define WIDEST_SIGMA 2.4f

struct kernel {
    int levels;
    struct taps taps;
};

static float gaussian(float x, float sigma)
{
    return exp2_of(-0.72134752f * square(x / sigma));
}

/* The first tap that is left out lies beyond three sigmas. */
static struct taps gaussian_taps(float sigma)
{
    struct taps taps = {.radius = clamp_int(ceil_int(3 * sigma - 0.5f), 2, MOST_TAPS_RADIUS)};
    taps.radius += taps.radius > 4 ? taps.radius % 2 : 0;
    float sum = 0;
    for (int i = taps.radius; i >= 0; i--) {
        taps.weights[i] = gaussian(i, sigma);
        sum += i ? 2 * taps.weights[i] : 1;
    }
    for (int i = 0; i <= taps.radius; i++)
        taps.weights[i] /= sum;
    return taps;
}

static struct kernel kernel_for(float sigma)
{
    struct kernel kernel = {0};
    while (sigma > WIDEST_SIGMA) {
        sigma /= 2;
        kernel.levels++;
    }
    if (kernel.levels > 0) /* a box has a variance of 1/12 cell, the spline of 1/4 */
        sigma = sqrtf(square(sigma) - (1 - exp2_of(-2.f * kernel.levels)) / 3);
    kernel.taps = gaussian_taps(max_float(sigma, 0.1f));
    return kernel;
}

int blur_halo(float sigma)
{
    struct kernel kernel = kernel_for(sigma);
    return kernel.levels ? (kernel.taps.radius + SPLINE_CELLS + 1) << kernel.levels
                         : kernel.taps.radius;
}

float blur_weight(int distance, float sigma)
{
    return gaussian(distance, sigma) / (sigma * sqrtf(2 * PI));
}

/* A cell is closed once a barrier runs right through it. */
KERNEL(static, close_cells, (float *open, float *barriers, int count, float cell),
       (open, barriers, count, cell))
{
    EACH (i, count) {
        barriers[i] = sat(barriers[i] * cell);
        open[i] = 1 - barriers[i];
    }
}

/* Keeps the barriers in the blur, and returns how open each cell is; an empty patch if all are. */
static struct patch take_barriers(struct scratch *scratch, struct blur *blur, struct patch means)
{
    int count = rect_area(means.rect);
    if (!span_next(&(struct plane_span){0}, means.values, count, 0)) {
        blur->barriers.values = NULL;
        return (struct patch){0};
    }
    struct patch open = patch_new(scratch, means.rect, sizeof(float));
    close_cells(open.values, means.values, count, (float)(1 << blur->levels));
    patch_paste(blur->barriers, means);
    return open;
}

static void read_field(const struct tile *area, const struct blur_field *field, struct rect rect,
                       struct patch *planes)
{
    if (field->at_hand) {
        memcpy(planes, field->at_hand, (size_t)field->channels * sizeof *planes);
        return;
    }
    float *values[BLUR_MAX_CHANNELS];
    rect = rect_grow(rect, field->margin);
    field->read(area, field->context, rect, values);
    for (int c = 0; c < field->channels; c++)
        planes[c] = float_patch(rect, values[c]);
}

static void read_block(const struct tile *area, const struct blur_field *field, struct rect block,
                       int levels, const struct patch *planes)
{
    struct scratch_mark mark = scratch_mark(area->scratch);
    struct patch read[BLUR_MAX_CHANNELS] = {0};
    read_field(area, field, block, read);
    for (int c = 0; c < field->channels; c++) {
        struct patch plane = patch_crop(area->scratch, read[c], block, BEYOND_ZERO);
        for (int level = 0; level < levels; level++)
            plane = pyramid_halve(area->scratch, plane, BEYOND_ZERO);
        patch_paste(planes[c], plane);
    }
    scratch_release(area->scratch, mark);
}

/* The field over `rect`, halved `levels` times. */
static void read_coarse(const struct tile *area, const struct blur_field *field, struct rect rect,
                        int levels, struct patch *planes)
{
    int early = min_int(levels, BLOCK_LEVELS);
    struct rect cells = rect_coarser(rect, early), blocks = rect_finer(cells, early);
    for (int c = 0; c < field->channels; c++)
        planes[c] = patch_new(area->scratch, cells, sizeof(float));
    int width = divide_up(cells.width, divide_up(blocks.width, BLOCK_WIDTH)) << early;
    for (int y = blocks.y; y < rect.y + rect.height; y += BLOCK_HEIGHT)
        for (int x = blocks.x; x < rect.x + rect.width; x += width)
            read_block(area, field, rect_intersect((struct rect){x, y, width, BLOCK_HEIGHT}, rect),
                       early, planes);
    for (int c = 0; c < field->channels; c++)
        for (int level = early; level < levels; level++)
            planes[c] = pyramid_halve(area->scratch, planes[c], BEYOND_ZERO);
}

/* Patches that cover `cells`, of a grid that is `levels` times halved. */
static void read_cells(const struct tile *area, const struct blur_field *field, struct rect cells,
                       int levels, struct patch *planes)
{
    struct rect wanted = rect_finer(cells, levels);
    struct rect stored = rect_nearest(wanted, area->frame_state->padded);
    if (levels > 0)
        read_coarse(area, field, stored, levels, planes);
    else
        read_field(area, field, stored, planes);
    for (int c = 0; c < field->channels && !rect_equal(stored, wanted); c++) {
        struct patch padded = patch_zeroed(area->scratch, cells, sizeof(float));
        patch_paste_part(padded, planes[c], rect_coarser(stored, levels));
        planes[c] = padded;
    }
}

static struct blur prepare(const struct tile *area, const struct blur_field *field,
                           bool has_barriers, float sigma, struct rect rect)
{
    struct kernel kernel = kernel_for(sigma);
    struct blur blur = {.channels = field->channels, .levels = kernel.levels};
    struct rect cells = rect_grow(rect_coarser(rect, blur.levels), blur.levels ? SPLINE_CELLS : 0);
    for (int c = 0; c < blur.channels; c++)
        blur.planes[c] = patch_new(area->scratch, cells, sizeof(float));
    if (has_barriers)
        blur.barriers = patch_new(area->scratch, cells, sizeof(float));

    struct scratch_mark mark = scratch_mark(area->scratch);
    struct patch coarse[BLUR_MAX_CHANNELS] = {0}, open = {0};
    struct blur_field all = *field;
    all.channels += has_barriers;
    read_cells(area, &all, rect_grow(cells, kernel.taps.radius), blur.levels, coarse);
    if (has_barriers)
        open = take_barriers(area->scratch, &blur, coarse[blur.channels]);
    if (open.values)
        convolve_between(area->scratch, blur.planes, coarse, open, &kernel.taps);
    for (int c = 0; !open.values && c < blur.channels; c++)
        convolve(area->scratch, blur.planes[c], coarse[c], &kernel.taps);
    scratch_release(area->scratch, mark);
    return blur;
}

struct blur blur_prepare(const struct tile *area, const struct blur_field *field, float sigma,
                         struct rect rect)
{
    return prepare(area, field, false, sigma, rect);
}

struct blur blur_prepare_between(const struct tile *area, const struct blur_field *field,
                                 float sigma, struct rect rect)
{
    return prepare(area, field, true, sigma, rect);
}

void blur_patch(struct scratch *scratch, struct patch to, struct patch plane, float sigma)
{
    struct scratch_mark mark = scratch_mark(scratch);
    struct kernel kernel = kernel_for(sigma);
    for (int level = 0; level < kernel.levels; level++)
        plane = pyramid_halve(scratch, plane, BEYOND_ZERO);
    struct patch coarse =
        kernel.levels ? patch_new(scratch, rect_grow(plane.rect, SPLINE_CELLS), sizeof(float)) : to;
    convolve(scratch, coarse,
             patch_crop(scratch, plane, rect_grow(coarse.rect, kernel.taps.radius), BEYOND_ZERO),
             &kernel.taps);
    if (kernel.levels)
        pyramid_enlarge_into(scratch, to, coarse, kernel.levels, BEYOND_ZERO);
    scratch_release(scratch, mark);
}

void blur_read(const struct tile *tile, const struct blur *blur, struct rect rect, float **planes)
{
    for (int c = 0; c < blur->channels; c++)
        planes[c] =
            pyramid_enlarge(tile->scratch, blur->planes[c], blur->levels, rect, BEYOND_ZERO).values;
}

static struct patch covering(const struct tile *tile, struct patch plane, int levels,
                             struct rect rect)
{
    return levels ? pyramid_enlarge(tile->scratch, plane, levels, rect, BEYOND_ZERO) : plane;
}

struct patch blur_covering(const struct tile *tile, const struct blur *blur, int channel,
                           struct rect rect)
{
    return covering(tile, blur->planes[channel], blur->levels, rect);
}

/* The far side counts from a closed cell's edge on, where the spline is a quarter or more. */
#define BARRIER_BEGINS 0.1f
#define BARRIER_IS_WHOLE 0.28f

struct on_barriers blur_read_barriers(const struct tile *tile, const struct blur *blur,
                                      struct rect rect)
{
    struct on_barriers found = {0};
    if (!blur->barriers.values)
        return found;
    struct patch nearness = covering(tile, blur->barriers, blur->levels, rect);
    found.picks = picks_above(tile->scratch, nearness, rect, BARRIER_BEGINS);
    found.shares = picks_gather(tile->scratch, found.picks, nearness).values;
    plane_stretch(found.shares, found.shares, BARRIER_BEGINS, BARRIER_IS_WHOLE, found.picks.count);
    return found;
}

float *field_weigh(const struct tile *tile, struct rect rect, float *const *planes, int channels)
{
    if (tile_is_opaque(tile, rect))
        return scratch_filled(tile->scratch, rect_area(rect), 1);
    struct patch albedo = tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], rect);
    return planes_weigh(planes, channels, albedo);
}

KERNEL(static, divide, (float *to, struct rect rect, struct patch sums, struct patch weights),
       (to, rect, sums, weights))
{
    for (int y = rect.y; y < rect.y + rect.height; y++, to += rect.width) {
        const float *sum = patch_at(sums, rect.x, y), *weight = patch_at(weights, rect.x, y);
        EACH (x, rect.width)
            to[x] = sum[x] / max_float(weight[x], TINY);
    }
}

void blur_read_mean(const struct tile *tile, const struct blur *blur, struct rect rect,
                    float **planes)
{
    int last = blur->channels - 1;
    for (int c = 0; c < last; c++)
        planes[c] = scratch_floats(tile->scratch, rect_area(rect));
    struct scratch_mark mark = scratch_mark(tile->scratch);
    struct patch weights = blur_covering(tile, blur, last, rect);
    for (int c = 0; c < last; c++)
        divide(planes[c], rect, blur_covering(tile, blur, c, rect), weights);
    scratch_release(tile->scratch, mark);
}
