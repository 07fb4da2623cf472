/* The pixels of one cell are ranked by the pattern's shape, so a tone inks the same ones in every
 * cell, and each rank is one step of tone. */
#include "render/halftone/threshold_map.h"

#include <stdlib.h>

#include "base/maths.h"
#include "base/memory.h"
#include "render/halftone/lattice.h"

enum {
    LARGEST_BAYER_ORDER = 8,
    LEAST_STORED_WIDTH = 128, /* narrow maps are stored repeated, to be copied in long runs */
};

struct cell {
    int a, b;
};

struct threshold_map {
    struct threshold_map *next;
    struct cell cell;
    struct brick brick;
    /* The share at which a pixel is half inked, and by how much a share of 1 would ink it. */
    float *middle, *gain;
    float storage[];
};

/* (0, 0) for a screen that needs no map made. */
static struct cell cell_of(const struct look *look, int screen,
                           const struct frame_state *frame_state)
{
    const struct screen_params *params = &look->screens[screen];
    enum pattern_kind kind = params->pattern.kind;
    if (kind == PATTERN_BAYER) {
        float size = max_float(size_of(params->size, frame_state->basis), 1);
        return (struct cell){clamp_int(round_int(log2_of(size)), 1, LARGEST_BAYER_ORDER), 0};
    }
    if (look->antialias || kind == PATTERN_NOISE || kind == PATTERN_IMAGE)
        return (struct cell){0, 0};
    struct lattice lattice = lattice_of(look, screen, frame_state);
    return lattice.cells_to_repeat ? (struct cell){(int)lattice.a, (int)lattice.b}
                                   : (struct cell){0, 0};
}

const struct threshold_map *thresholds_find(const struct threshold_maps *maps,
                                            const struct render *render, int screen,
                                            const struct frame_state *frame_state)
{
    if (render->look->screens[screen].pattern.kind == PATTERN_IMAGE)
        return render->files->patterns[screen];
    struct cell cell = cell_of(render->look, screen, frame_state);
    const struct threshold_map *map = maps->first;
    while (map && (map->cell.a != cell.a || map->cell.b != cell.b))
        map = map->next;
    return map;
}

static int stored_width(struct brick brick)
{
    return divide_up(LEAST_STORED_WIDTH, brick.width) * brick.width;
}

static size_t stored_count(struct brick brick)
{
    return (size_t)stored_width(brick) * (size_t)brick.height;
}

static size_t bytes_for(struct brick brick)
{
    return sizeof(struct threshold_map) + 2 * stored_count(brick) * sizeof(float);
}

/* Accepts NULL. */
static struct threshold_map *lay_out(struct threshold_map *map, struct brick brick)
{
    if (map) {
        map->brick = brick;
        map->middle = map->storage;
        map->gain = map->storage + stored_count(brick);
    }
    return map;
}

/* The pixel is one of `peers` that are inked together, after `before` others. */
static void set_rank(struct threshold_map *map, int pixel, int before, int peers)
{
    float total = (float)(map->brick.width * map->brick.height);
    int stride = stored_width(map->brick), row = pixel / map->brick.width * stride;
    for (int x = pixel % map->brick.width; x < stride; x += map->brick.width) {
        map->middle[row + x] = (before + 0.5f * peers) / total;
        map->gain[row + x] = total / peers;
    }
}

int bayer_rank(int x, int y, int order)
{
    int rank = 0;
    for (int bit = 0; bit < order; bit++)
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return rank;
}

static void fill_bayer(struct threshold_map *map)
{
    int order = map->cell.a, side = 1 << order;
    for (int i = 0; i < side * side; i++)
        set_rank(map, i, bayer_rank(i % side, i / side, order), 1);
}

/* A pattern is seen on white, so one that is black on clear works too. */
static int gray_of(const uint8_t *pixel)
{
    return round_int(mix(255, luminance(pixel[0], pixel[1], pixel[2]), pixel[3] / 255.f));
}

struct threshold_map *thresholds_of_image(const struct bitmap *image, struct diag *diag)
{
    struct brick brick = {image->width, image->height, 0};
    struct threshold_map *map = lay_out(memory_zeroed(1, bytes_for(brick), diag), brick);
    if (!map)
        return NULL;
    int count = image->width * image->height, darker[257] = {0};
    for (int i = 0; i < count; i++)
        darker[gray_of(image->pixels[i]) + 1]++;
    for (int gray = 0; gray < 256; gray++)
        darker[gray + 1] += darker[gray];
    for (int i = 0; i < count; i++) {
        int gray = gray_of(image->pixels[i]);
        set_rank(map, i, darker[gray], darker[gray + 1] - darker[gray]);
    }
    return map;
}

struct ranked_pixel {
    int64_t shape; /* what the pattern grows by */
    int along, pixel;
};

static int compare_ranked(const void *left, const void *right)
{
    const struct ranked_pixel *a = left, *b = right;
    if (a->shape != b->shape)
        return a->shape < b->shape ? -1 : 1;
    return a->along != b->along ? a->along - b->along : a->pixel - b->pixel;
}

static struct ranked_pixel rank_pixel(const struct threshold_map *map, enum pattern_kind kind,
                                      int pixel)
{
    struct cell cell = map->cell;
    int area = map->brick.width * map->brick.height, x = pixel % map->brick.width,
        y = pixel / map->brick.width;
    /* From the cell's centre, in `area`ths of its sides. */
    int u = modulo(x * cell.a + y * cell.b + area / 2, area) - area / 2;
    int v = modulo(y * cell.a - x * cell.b + area / 2, area) - area / 2;
    int64_t shape = kind == PATTERN_LINES        ? 2 * abs(v) + (v < 0)
                    : kind == PATTERN_CROSSHATCH ? min_int(abs(u), abs(v))
                    : kind == PATTERN_SQUARES    ? max_int(abs(u), abs(v))
                                                 : (int64_t)u * u + (int64_t)v * v;
    return (struct ranked_pixel){shape, abs(u), pixel};
}

static void fill_snapped(struct threshold_map *map, struct pipeline *pipeline,
                         enum pattern_kind kind)
{
    int area = map->brick.width * map->brick.height;
    struct ranked_pixel *order = pipeline_alloc(pipeline, (size_t)area, sizeof *order);
    if (!order)
        return;
    for (int i = 0; i < area; i++)
        order[i] = rank_pixel(map, kind, i);
    qsort(order, (size_t)area, sizeof *order, compare_ranked);
    for (int rank = 0; rank < area; rank++)
        set_rank(map, order[rank].pixel, rank, 1);
}

void thresholds_make(struct threshold_maps *maps, const struct render *render, int screen,
                     const struct frame_state *frame_state)
{
    struct cell cell = cell_of(render->look, screen, frame_state);
    if ((cell.a == 0 && cell.b == 0) || thresholds_find(maps, render, screen, frame_state))
        return;
    enum pattern_kind kind = render->look->screens[screen].pattern.kind;
    struct brick brick = kind == PATTERN_BAYER ? (struct brick){1 << cell.a, 1 << cell.a, 0}
                                               : lattice_brick((struct lattice){cell.a, cell.b, 1});
    struct threshold_map *map =
        lay_out(pipeline_alloc(render->pipeline, 1, bytes_for(brick)), brick);
    if (!map)
        return;
    map->cell = cell;
    map->next = maps->first;
    maps->first = map;
    if (kind == PATTERN_BAYER)
        fill_bayer(map);
    else
        fill_snapped(map, render->pipeline, kind);
}

/* With antialiasing, the pixels of the rank that a tone ends in are inked in part. */
KERNEL(static, ink_run, (float *share, const float *middle, const float *gain, int count),
       (share, middle, gain, count))
{
    if (gain) {
        EACH (i, count)
            share[i] = sat((share[i] - middle[i]) * gain[i] + 0.5f);
    } else {
        EACH (i, count)
            share[i] = choose(share[i] > middle[i], 1, 0);
    }
}

/* In a frame that wraps, the map is stretched or squeezed until whole periods of it fit a side. */
static int fitted(int position, int side, int64_t period)
{
    int64_t periods = (side + period / 2) / period;
    int64_t within = modulo(position, side);
    return (int)(periods ? within * periods * period / side : within);
}

void thresholds_apply(const struct threshold_map *map, const struct surface *surface, float *share)
{
    const struct frame_state *frame_state = surface->tile->frame_state;
    const struct frame *frame = frame_state->frame;
    struct rect rect = surface->rect;
    struct brick brick = map->brick;
    int stride = stored_width(brick);
    int64_t tall_period = (int64_t)brick.height * brick_courses(brick);
    bool is_stretched = frame_state->wraps && frame->full_width % brick.width != 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        int down = frame_state->wraps ? fitted(y, frame->full_height, tall_period) : y;
        int row = modulo(down, brick.height);
        int course = modulo((down - row) / brick.height, brick.width);
        int shift = (int)((int64_t)course * brick.shift % brick.width);
        for (int x = rect.x, count; x < rect.x + rect.width; x += count, share += count) {
            int across = is_stretched ? fitted(x, frame->full_width, brick.width) : x;
            int column = modulo(across - shift, brick.width), at = row * stride + column;
            count = is_stretched ? 1 : min_int(rect.x + rect.width - x, stride - column);
            ink_run(share, map->middle + at, surface->tile->look->antialias ? map->gain + at : NULL,
                    count);
        }
    }
}
