/* A wide blur is a narrow one on a coarser grid: the field is halved until sigma is one to two
 * cells, blurred there with a short kernel, and enlarged along a spline. The kernel's sigma leaves
 * room for what halving and enlarging add. */
#include "render/kernels/blur.h"

#include "base/maths.h"
#include "render/kernels/planes.h"
#include "render/kernels/pyramid.h"
#include "render/surface/maps.h"

enum {
    MAX_RADIUS = 8,
    SPLINE_CELLS = 2,
    BLOCK_LEVELS = 3, /* a block is halved this often while it is still in the cache */
    BLOCK_WIDTH = 256,
    BLOCK_HEIGHT = 32,
};

#define WIDEST_SIGMA 2.4f

struct kernel {
    int levels, radius;
    float weights[MAX_RADIUS + 1];
};

struct blur_row {
    const float *values, *open;
    int step;
};

static float gaussian(float x, float sigma)
{
    return exp2_of(-0.72134752f * square(x / sigma));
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
    kernel.radius = clamp_int(2 * ceil_int(1.4f * sigma), 2, MAX_RADIUS); /* even: fewer loops */
    float sum = 0;
    for (int i = kernel.radius; i >= 0; i--) {
        kernel.weights[i] = gaussian(i, max_float(sigma, 0.1f));
        sum += i ? 2 * kernel.weights[i] : 1;
    }
    for (int i = 0; i <= kernel.radius; i++)
        kernel.weights[i] /= sum;
    return kernel;
}

int blur_halo(float sigma)
{
    struct kernel kernel = kernel_for(sigma);
    return kernel.levels ? (kernel.radius + SPLINE_CELLS + 1) << kernel.levels : kernel.radius;
}

float blur_weight(int distance, float sigma)
{
    return gaussian(distance, sigma) / (sigma * sqrtf(2 * PI));
}

/* A value counts as far as all cells on the way to it are open. */
INLINE void convolve_fixed(float *to, struct blur_row from, int count, const struct kernel *kernel,
                           int radius, bool has_barriers)
{
    struct kernel local = *kernel;
    const float *values = from.values, *open = from.open;
    int step = from.step;
    EACH (i, count) {
        float sum = local.weights[0] * values[i], before = 1, after = 1;
        for (int k = 1; k <= radius; k++) {
            before *= has_barriers ? open[i - k * step] : 1;
            after *= has_barriers ? open[i + k * step] : 1;
            sum +=
                local.weights[k] * (before * values[i - k * step] + after * values[i + k * step]);
        }
        to[i] = has_barriers ? sum * open[i] : sum;
    }
}

/* Each radius gets its own loop, with the sum in a register. */
INLINE void convolve_as(float *to, struct blur_row from, int count, const struct kernel *kernel,
                        bool has_barriers)
{
    switch (kernel->radius) {
    case 2:
        convolve_fixed(to, from, count, kernel, 2, has_barriers);
        break;
    case 4:
        convolve_fixed(to, from, count, kernel, 4, has_barriers);
        break;
    case 6:
        convolve_fixed(to, from, count, kernel, 6, has_barriers);
        break;
    default:
        convolve_fixed(to, from, count, kernel, MAX_RADIUS, has_barriers);
    }
}

KERNEL(static, convolve, (float *to, struct blur_row from, int count, const struct kernel *kernel),
       (to, from, count, kernel))
{
    if (from.open)
        convolve_as(to, from, count, kernel, true);
    else
        convolve_as(to, from, count, kernel, false);
}

/* `open` covers all that the kernel reaches, or is NULL. */
static void convolve_plane(struct scratch *scratch, struct patch to, struct patch from,
                           const float *open, const struct kernel *kernel)
{
    int radius = kernel->radius;
    from = patch_crop(scratch, from, rect_grow(to.rect, radius), BEYOND_ZERO);
    int width = from.rect.width;
    float *down = scratch_floats(scratch, width);
    for (int y = 0; y < to.rect.height; y++) {
        int at = (y + radius) * width;
        convolve(down, (struct blur_row){(float *)from.values + at, open ? open + at : NULL, width},
                 width, kernel);
        convolve(patch_at(to, to.rect.x, to.rect.y + y),
                 (struct blur_row){down + radius, open ? open + at + radius : NULL, 1},
                 to.rect.width, kernel);
    }
}

static bool any_above_zero(struct patch plane)
{
    const uint32_t *bits = plane.values;
    uint32_t any = 0;
    for (int i = 0; i < rect_area(plane.rect); i++)
        any |= bits[i];
    return any << 1 != 0;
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

/* Keeps the barriers in the blur, and returns how open each cell within the kernel's reach is. */
static const float *take_barriers(struct scratch *scratch, struct blur *blur, struct patch means,
                                  int radius)
{
    means = patch_crop(scratch, means, rect_grow(blur->barriers.rect, radius), BEYOND_ZERO);
    if (!any_above_zero(means)) {
        blur->barriers.values = NULL;
        return NULL;
    }
    float *open = scratch_floats(scratch, rect_area(means.rect));
    close_cells(open, means.values, rect_area(means.rect), (float)(1 << blur->levels));
    patch_paste(blur->barriers, means);
    return open;
}

static void read_block(const struct tile *area, const struct blur_field *field, struct rect block,
                       int levels, const struct patch *planes)
{
    struct scratch_mark mark = scratch_mark(area->scratch);
    float *values[BLUR_MAX_CHANNELS];
    field->read(area, field->context, block, values);
    for (int c = 0; c < field->channels; c++) {
        struct patch plane = float_patch(block, values[c]);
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
    struct rect wanted = rect_finer(rect_grow(cells, kernel.radius), blur.levels);
    struct patch coarse[BLUR_MAX_CHANNELS];
    struct blur_field all = {field->channels + has_barriers, field->read, field->context};
    read_coarse(area, &all, rect_nearest(wanted, area->frame_state->padded), blur.levels, coarse);
    const float *open =
        has_barriers ? take_barriers(area->scratch, &blur, coarse[blur.channels], kernel.radius)
                     : NULL;
    for (int c = 0; c < blur.channels; c++) {
        struct scratch_mark before_plane = scratch_mark(area->scratch);
        convolve_plane(area->scratch, blur.planes[c], coarse[c], open, &kernel);
        scratch_release(area->scratch, before_plane);
    }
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
    convolve_plane(scratch, coarse, plane, NULL, &kernel);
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

const float *blur_read_barriers(const struct tile *tile, const struct blur *blur, struct rect rect)
{
    struct rect cells =
        rect_grow(rect_coarser(rect, blur->levels), blur->levels ? SPLINE_CELLS : 0);
    if (!blur->barriers.values)
        return NULL;
    struct patch near = patch_crop(tile->scratch, blur->barriers, cells, BEYOND_ZERO);
    if (!any_above_zero(near))
        return NULL;
    float *shares = scratch_floats(tile->scratch, rect_area(rect));
    /* The far side counts from a closed cell's edge on, where the spline is a quarter or more. */
    plane_stretch(shares,
                  pyramid_enlarge(tile->scratch, near, blur->levels, rect, BEYOND_ZERO).values,
                  0.1f, 0.28f, rect_area(rect));
    return shares;
}

float *field_weigh(const struct tile *tile, struct rect rect, float *const *planes, int channels)
{
    float *alpha =
        alpha_plane(tile->scratch, tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], rect));
    for (int c = 0; c < channels; c++)
        plane_multiply(planes[c], alpha, rect_area(rect));
    return alpha;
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

/* A patch that covers `rect`, and may be larger. */
static struct patch plane_around(const struct tile *tile, const struct blur *blur, int channel,
                                 struct rect rect)
{
    struct patch plane = blur->planes[channel];
    return blur->levels ? pyramid_enlarge(tile->scratch, plane, blur->levels, rect, BEYOND_ZERO)
                        : plane;
}

void blur_read_mean(const struct tile *tile, const struct blur *blur, struct rect rect,
                    float **planes)
{
    int last = blur->channels - 1;
    for (int c = 0; c < last; c++)
        planes[c] = scratch_floats(tile->scratch, rect_area(rect));
    struct scratch_mark mark = scratch_mark(tile->scratch);
    struct patch weights = plane_around(tile, blur, last, rect);
    for (int c = 0; c < last; c++)
        divide(planes[c], rect, plane_around(tile, blur, c, rect), weights);
    scratch_release(tile->scratch, mark);
}
