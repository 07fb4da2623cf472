/* The neighbourhood is wide, so its blur needs only a coarse grid. Each tile adds its responses to
 * that grid while they are in the cache, as whole numbers, whose sum does not depend on the order.
 */
#include "render/lines/busyness.h"

#include "base/maths.h"
#include "render/kernels/planes.h"
#include "render/kernels/pyramid.h"
#include "render/lines/ink.h"
#include "render/lines/operators.h"

/* The neighbourhood, as a sigma in widths of the line, and at most in cells. */
#define CALM_WIDTHS 10.f
#define WIDEST_CELLS 2.4f

/* The variance, in cells, that summing into cells and enlarging them add to a blur. */
#define GRID_VARIANCE (1 / 3.f)

enum {
    RESPONSE_STEPS = 1023, /* up to the threshold */
    SPLINE_CELLS = 2,      /* that enlarging reads around */
};

struct cell {
    atomic_int responses, pixels;
};

struct grid {
    int levels;
    float sigma; /* in cells */
    struct rect rect;
    struct cell *cells;
};

struct busyness {
    const struct line_params *line;
    struct grid grids[]; /* by frame */
};

static struct grid grid_for(const struct look *look, const struct line_params *line,
                            const struct frame_state *frame_state)
{
    float width = max_float(ink_width(look, line->width, frame_state->basis), 1);
    struct grid grid = {.sigma = min_float(CALM_WIDTHS * width, LIMIT_RADIUS)};
    for (; grid.sigma > WIDEST_CELLS; grid.levels++)
        grid.sigma /= 2;
    grid.sigma = sqrtf(square(grid.sigma) - GRID_VARIANCE);
    grid.rect = rect_coarser(frame_state->padded, grid.levels);
    return grid;
}

const struct busyness *busyness_new(const struct render *render, const struct line_params *line)
{
    size_t frames = (size_t)render->layout->frame_count, count = 0;
    struct busyness *busyness =
        pipeline_alloc(render->pipeline, 1, sizeof *busyness + frames * sizeof(struct grid));
    if (!busyness)
        return NULL;
    busyness->line = line;
    for (size_t i = 0; i < frames; i++) {
        busyness->grids[i] = grid_for(render->look, line, &render->frame_states[i]);
        count += (size_t)rect_area(busyness->grids[i].rect);
    }
    struct cell *cells = pipeline_alloc(render->pipeline, count, sizeof *cells);
    for (size_t i = 0; cells && i < frames; cells += rect_area(busyness->grids[i++].rect))
        busyness->grids[i].cells = cells;
    return cells ? busyness : NULL;
}

static const struct grid *grid_of(const struct busyness *busyness, const struct tile *tile)
{
    return &busyness->grids[tile->frame_state - tile->render->frame_states];
}

/* Responses are capped, so that one strong line does not make its neighbourhood count as busy. */
KERNEL(static, sum_columns,
       (int *sums, int *pixels, struct patch responses, struct rect rows, float scale),
       (sums, pixels, responses, rows, scale))
{
    EACH (x, rows.width)
        sums[x] = pixels[x] = 0;
    for (int y = rows.y; y < rows.y + rows.height; y++) {
        const float *row = patch_at(responses, rows.x, y);
        EACH (x, rows.width) {
            sums[x] += (int)(min_float(fabsf(row[x]) * scale, RESPONSE_STEPS) + 0.5f);
            pixels[x] += row[x] != 0;
        }
    }
}

static void count_rect(const struct grid *grid, struct scratch *scratch, struct patch responses,
                       struct rect rect, float scale)
{
    struct rect cells = rect_coarser(rect, grid->levels);
    int *sums = scratch_take(scratch, 2 * (size_t)rect.width, sizeof *sums);
    int *pixels = sums + rect.width;
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        struct rect row = rect_finer((struct rect){cells.x, y, cells.width, 1}, grid->levels);
        sum_columns(sums, pixels, responses, rect_intersect(row, rect), scale);
        struct cell *cell = grid->cells + rect_index(grid->rect, cells.x, y);
        for (int x = 0, end = row.x - rect.x; x < rect.width; cell++) {
            int sum = 0, count = 0;
            for (end += 1 << grid->levels; x < min_int(end, rect.width); x++) {
                sum += sums[x];
                count += pixels[x];
            }
            atomic_fetch_add_explicit(&cell->responses, sum, memory_order_relaxed);
            atomic_fetch_add_explicit(&cell->pixels, count, memory_order_relaxed);
        }
    }
}

void busyness_count(const struct busyness *busyness, const struct tile *tile,
                    struct patch responses)
{
    const struct frame *frame = tile->frame_state->frame;
    float scale = RESPONSE_STEPS / max_float(busyness->line->threshold, FAINTEST_RESPONSE);
    int copies = tile->frame_state->wraps; /* on each side */
    for (int row = -copies; row <= copies; row++) {
        for (int column = -copies; column <= copies; column++) {
            int dx = column * frame->full_width, dy = row * frame->full_height;
            struct patch copy = float_patch(rect_move(responses.rect, dx, dy), responses.values);
            struct rect rect =
                rect_intersect(rect_move(tile->rect, dx, dy), tile->frame_state->padded);
            if (!rect_is_empty(rect))
                count_rect(grid_of(busyness, tile), tile->scratch, copy, rect, scale);
        }
    }
}

int busyness_halo(const struct busyness *busyness, const struct look *look,
                  const struct frame_state *frame_state)
{
    struct grid grid = grid_for(look, busyness->line, frame_state);
    return (blur_halo(grid.sigma) + SPLINE_CELLS + 1) << grid.levels;
}

static void read_cells(const struct tile *coarse, const void *context, struct rect rect,
                       float **planes)
{
    const struct grid *grid = context;
    float *responses = planes[0] = scratch_floats(coarse->scratch, rect_area(rect));
    float *pixels = planes[1] = scratch_floats(coarse->scratch, rect_area(rect));
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        struct cell *cell = grid->cells + rect_index(grid->rect, rect.x, y);
        for (int x = 0; x < rect.width; x++, cell++) {
            *responses++ = (float)atomic_load_explicit(&cell->responses, memory_order_relaxed);
            *pixels++ = (float)atomic_load_explicit(&cell->pixels, memory_order_relaxed);
        }
    }
}

/* The grid is blurred as a small frame of its own, and its means are then read as the coarse level
 * that they are. */
struct blur busyness_prepare(const struct busyness *busyness, const struct tile *area,
                             struct rect rect)
{
    const struct grid *grid = grid_of(busyness, area);
    struct frame_state small = {.padded = grid->rect};
    struct tile coarse = {.frame_state = &small, .scratch = area->scratch};
    struct blur blur =
        blur_prepare(&coarse, &(struct blur_field){2, read_cells, .context = grid}, grid->sigma,
                     rect_grow(rect_coarser(rect, grid->levels), SPLINE_CELLS));
    const struct line_params *line = busyness->line;
    struct patch *mean = &blur.planes[0];
    float *values;
    blur_read_mean(&coarse, &blur, mean->rect, &values);
    plane_scale(values, line->calm * line->threshold / RESPONSE_STEPS, rect_area(mean->rect));
    return (struct blur){1, grid->levels, .planes[0] = float_patch(mean->rect, values)};
}
