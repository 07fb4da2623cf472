/* A screen whose cell is spanned by the whole vectors (a, b) and (-b, a) repeats like a brick wall:
 * a block of gcd(a, b) rows, with each course shifted against the last (Holladay, 1980). The
 * pixels of one cell are ranked by the pattern's shape, so a tone inks the same ones in every
 * cell, and each rank is one step of tone. */
#include "render/halftone/threshold_map.h"

#include <stdlib.h>

#include "base/maths.h"

enum {
    LARGEST_SNAPPED = 256, /* a larger cell has so many pixels that its dots look alike anyway */
    LARGEST_BAYER_ORDER = 8,
    LEAST_STORED_WIDTH = 128, /* narrow maps are stored repeated, to be copied in long runs */
};

struct cell {
    int a, b;
};

struct threshold_map {
    struct threshold_map *next;
    struct cell cell;
    int width, height, shift;
    /* The share at which a pixel is half inked, and by how much a share of 1 would ink it. */
    float *middle, *gain;
};

/* (0, 0) for a screen that takes no map. */
static struct cell cell_of(const struct look *look, int screen, float size)
{
    const struct screen_params *params = &look->screens[screen];
    if (params->pattern.kind == PATTERN_IMAGE)
        return (struct cell){1, 0};
    if (params->pattern.kind == PATTERN_BAYER)
        return (struct cell){clamp_int(round_int(log2_of(size)), 1, LARGEST_BAYER_ORDER), 0};
    if (look->antialias || params->jitter > 0 || params->pattern.kind == PATTERN_NOISE ||
        size > LARGEST_SNAPPED)
        return (struct cell){0, 0};
    struct direction way = direction_of(params->angle);
    return (struct cell){round_int(size * way.cos), round_int(-size * way.sin)};
}

const struct threshold_map *thresholds_find(const struct threshold_maps *maps,
                                            const struct look *look, int screen, float size)
{
    struct cell cell = cell_of(look, screen, size);
    const struct threshold_map *map = maps->first;
    while (map && (map->cell.a != cell.a || map->cell.b != cell.b))
        map = map->next;
    return map;
}

static int stored_width(const struct threshold_map *map)
{
    return divide_up(LEAST_STORED_WIDTH, map->width) * map->width;
}

static bool allocate(struct threshold_map *map, struct pipeline *pipeline, int width, int height)
{
    map->width = width;
    map->height = height;
    map->middle =
        pipeline_alloc(pipeline, (size_t)stored_width(map) * (size_t)height, sizeof(float));
    map->gain = pipeline_alloc(pipeline, (size_t)stored_width(map) * (size_t)height, sizeof(float));
    return map->middle && map->gain;
}

/* The pixel is one of `peers` that are inked together, after `before` others. */
static void set_rank(struct threshold_map *map, int pixel, int before, int peers)
{
    float total = (float)(map->width * map->height);
    int stride = stored_width(map), row = pixel / map->width * stride;
    for (int x = pixel % map->width; x < stride; x += map->width) {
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

static void fill_bayer(struct threshold_map *map, struct pipeline *pipeline)
{
    int order = map->cell.a, side = 1 << order;
    if (allocate(map, pipeline, side, side))
        for (int i = 0; i < side * side; i++)
            set_rank(map, i, bayer_rank(i % side, i / side, order), 1);
}

/* A pattern is seen on white, so one that is black on clear works too. */
static int gray_of(const uint8_t *pixel)
{
    return round_int(mix(255, luminance(pixel[0], pixel[1], pixel[2]), pixel[3] / 255.f));
}

static void fill_from_image(struct threshold_map *map, struct pipeline *pipeline,
                            const struct bitmap *image)
{
    if (!allocate(map, pipeline, image->width, image->height))
        return;
    int count = image->width * image->height, darker[257] = {0};
    for (int i = 0; i < count; i++)
        darker[gray_of(image->pixels[i]) + 1]++;
    for (int gray = 0; gray < 256; gray++)
        darker[gray + 1] += darker[gray];
    for (int i = 0; i < count; i++) {
        int gray = gray_of(image->pixels[i]);
        set_rank(map, i, darker[gray], darker[gray + 1] - darker[gray]);
    }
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
    int area = map->width * map->height, x = pixel % map->width, y = pixel / map->width;
    /* From the cell's centre, in `area`ths of its sides. */
    int u = modulo(x * cell.a + y * cell.b + area / 2, area) - area / 2;
    int v = modulo(y * cell.a - x * cell.b + area / 2, area) - area / 2;
    int64_t shape = kind == PATTERN_LINES        ? 2 * abs(v) + (v < 0)
                    : kind == PATTERN_CROSSHATCH ? min_int(abs(u), abs(v))
                    : kind == PATTERN_SQUARES    ? max_int(abs(u), abs(v))
                                                 : (int64_t)u * u + (int64_t)v * v;
    return (struct ranked_pixel){shape, abs(u), pixel};
}

static int common_divisor(int a, int b)
{
    return b ? common_divisor(b, a % b) : a;
}

static void fill_snapped(struct threshold_map *map, struct pipeline *pipeline,
                         enum pattern_kind kind)
{
    int a = map->cell.a, b = map->cell.b, area = a * a + b * b,
        rows = common_divisor(abs(a), abs(b));
    struct ranked_pixel *order = pipeline_alloc(pipeline, (size_t)area, sizeof *order);
    if (!allocate(map, pipeline, area / rows, rows) || !order)
        return;
    while ((map->shift * a + rows * b) % area != 0 || (rows * a - map->shift * b) % area != 0)
        map->shift++;
    for (int i = 0; i < area; i++)
        order[i] = rank_pixel(map, kind, i);
    qsort(order, (size_t)area, sizeof *order, compare_ranked);
    for (int rank = 0; rank < area; rank++)
        set_rank(map, order[rank].pixel, rank, 1);
}

void thresholds_make(struct threshold_maps *maps, const struct render *render, int screen,
                     float size)
{
    struct cell cell = cell_of(render->look, screen, size);
    if ((cell.a == 0 && cell.b == 0) || thresholds_find(maps, render->look, screen, size))
        return;
    struct threshold_map *map = pipeline_alloc(render->pipeline, 1, sizeof *map);
    if (!map)
        return;
    *map = (struct threshold_map){.next = maps->first, .cell = cell};
    maps->first = map;
    enum pattern_kind kind = render->look->screens[screen].pattern.kind;
    if (kind == PATTERN_IMAGE)
        fill_from_image(map, render->pipeline, &render->files->patterns[screen]);
    else if (kind == PATTERN_BAYER)
        fill_bayer(map, render->pipeline);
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

void thresholds_apply(const struct threshold_map *map, const struct surface *surface, float *share)
{
    struct rect rect = surface->rect;
    int stride = stored_width(map);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        int row = modulo(y, map->height), course = modulo((y - row) / map->height, map->width);
        int x = modulo(rect.x - (int)((int64_t)course * map->shift % map->width), map->width);
        for (int left = rect.width; left > 0; x = 0) {
            int count = min_int(left, stride - x), at = row * stride + x;
            ink_run(share, map->middle + at, surface->tile->look->antialias ? map->gain + at : NULL,
                    count);
            share += count;
            left -= count;
        }
    }
}
