#include "render/regions/regions.h"

#include <limits.h>

#include "image/components.h"
#include "render/kernels/pyramid.h"
#include "render/surface/albedo.h"

enum { STRIP_PIXELS = 8192 };

INLINE uint32_t cell_of(uint32_t pixel)
{
    uint32_t solidity = (uint32_t)clamp_int(4 * byte_of(pixel, 3) - 255, 0, 255);
    return solidity ? (pixel & 0xFFFFFF) | solidity << 24 : 0;
}

KERNEL(static, make_cells, (uint32_t * pixels, int count), (pixels, count))
{
    EACH (i, count)
        pixels[i] = cell_of(pixels[i]);
}

/* The mean of each 2x2 block, two channels at a time. */
KERNEL(static, halve_cells, (uint32_t * to, const uint32_t *from, int width, int height),
       (to, from, width, height))
{
    const uint32_t even = 0x00FF00FF, half = 0x00020002;
    for (int y = 0; y < height; y++, to += width, from += 4 * width) {
        const uint32_t *below = from + 2 * width;
        EACH (x, width) {
            uint32_t a = from[2 * x], b = from[2 * x + 1], c = below[2 * x], d = below[2 * x + 1];
            uint32_t low = (a & even) + (b & even) + (c & even) + (d & even) + half;
            uint32_t high =
                (a >> 8 & even) + (b >> 8 & even) + (c >> 8 & even) + (d >> 8 & even) + half;
            to[x] = (low >> 2 & even) | (high >> 2 & even) << 8;
        }
    }
}

struct rect cells_shown(const struct tile *frame, const struct raster *albedo, int reach, int level)
{
    const struct frame_state *state = frame->frame_state;
    int room = (LIMIT_IMAGE_SIDE - (int)frame_longer_side(state->frame)) / 2;
    struct rect rect =
        rect_intersect(state->art, rect_grow(frame_art(state->frame), min_int(reach, room)));
    struct rect visible = tile_is_endless(frame) ? rect : tile_visible_part(frame, albedo, rect);
    rect = rect_is_empty(visible) ? (struct rect){rect.x, rect.y, 1, 1} : visible;
    return rect_coarser(rect, level);
}

struct patch cells_read(const struct tile *frame, const struct raster *albedo, struct rect inner,
                        int level)
{
    struct scratch *scratch = frame->scratch;
    struct rect all = rect_grow(inner, 1);
    struct patch cells = patch_zeroed(scratch, all, sizeof(uint32_t));
    int rows = max_int((STRIP_PIXELS >> 2 * level) / inner.width, 1);
    for (int y = inner.y; y < inner.y + inner.height; y += rows) {
        struct scratch_mark mark = scratch_mark(scratch);
        struct rect strip = rect_intersect((struct rect){inner.x, y, inner.width, rows}, inner);
        struct patch fine = tile_is_endless(frame)
                                ? tile_read(frame, albedo, rect_finer(strip, level))
                                : tile_read_closed(frame, albedo, rect_finer(strip, level));
        fine = albedo_straighten(frame, fine);
        make_cells(fine.values, rect_area(fine.rect));
        for (int i = 0; i < level; i++) {
            struct patch coarse = patch_new(scratch, rect_coarser(fine.rect, 1), fine.size);
            halve_cells(coarse.values, fine.values, coarse.rect.width, coarse.rect.height);
            fine = coarse;
        }
        patch_paste(cells, fine);
        scratch_release(scratch, mark);
    }
    return cells;
}

/* The connected sets of core cells, as runs. */
struct cores {
    struct components components;
    const uint8_t *is_core;
    const uint32_t *colors;
    int width;
    int *starts; /* by run: the index of its first cell */
};

static struct cores cores_find(struct scratch *scratch, struct patch cells, const uint8_t *is_core)
{
    struct rect rect = cells.rect;
    struct cores cores = {{.scratch = scratch}, is_core, cells.values, rect.width, NULL};
    struct components *found = &cores.components;
    size_t *row_ends = scratch_take(scratch, (size_t)rect.height, sizeof *row_ends);
    for (int y = 1; y < rect.height - 1; y++) {
        components_add_row(found, y - 1, is_core + y * rect.width + 1, rect.width - 2, 0);
        row_ends[y] = found->run_count;
    }
    cores.starts = scratch_take(scratch, found->run_count + 1, sizeof *cores.starts);
    size_t i = 0;
    for (int y = 1; y < rect.height - 1; y++) {
        for (; i < row_ends[y]; i++) {
            cores.starts[i] = y * rect.width + 1 + found->runs[i].first;
            found->runs[i].component = components_whole(found, found->runs[i].component)->parent;
        }
    }
    return cores;
}

struct measures {
    int area, perimeter;
    float darkness; /* summed over the area */
};

static float weight_of(struct measures core, struct region_limits limits)
{
    if (core.area == 0)
        return 0;
    /* A core is a cell narrower on each side than the area that it stands for. */
    float perimeter = (float)core.perimeter, area = core.area + perimeter;
    float least_width = mix(limits.least_width, limits.least_dark_width, core.darkness / core.area);
    return min_float(share_past(sqrtf(area), limits.least_side),
                     share_past(2 * area / perimeter, least_width));
}

static void weigh(struct scratch *scratch, const struct regions *regions, const struct cores *cores,
                  struct region_limits limits)
{
    const struct components *found = &cores->components;
    struct measures *measures = scratch_take_zeroed(scratch, found->count + 1, sizeof *measures);
    for (size_t i = 0; i < found->run_count; i++) {
        const uint8_t *above = cores->is_core + cores->starts[i] - cores->width;
        int length = found->runs[i].end - found->runs[i].first, shared = 0;
        for (int x = 0; x < length; x++)
            shared += above[x];
        struct measures *core = &measures[found->runs[i].component];
        core->area += length;
        core->perimeter += 2 + 2 * (length - shared);
        core->darkness += length * cell_darkness(cores->colors[cores->starts[i] + length / 2]);
    }
    for (size_t i = 0; i < found->count; i++) {
        regions->weights[i + 1] = weight_of(measures[i], limits);
        regions->areas[i + 1] = measures[i].area;
    }
}

static void label_cores(struct scratch *scratch, struct regions *regions, struct patch cells,
                        const uint8_t *is_core, struct region_limits limits)
{
    struct cores cores = cores_find(scratch, cells, is_core);
    const struct components *found = &cores.components;
    regions->label_count = (int)found->count + 1;
    regions->weights = scratch_filled(scratch, regions->label_count, 0);
    regions->areas = scratch_take_zeroed(scratch, found->count + 1, sizeof *regions->areas);
    weigh(scratch, regions, &cores, limits);
    for (size_t i = 0; i < found->run_count; i++) {
        int32_t label = (int32_t)found->runs[i].component + 1,
                *run = regions->labels + cores.starts[i];
        int length = regions->weights[label] > 0 ? found->runs[i].end - found->runs[i].first : 0;
        for (int x = 0; x < length; x++)
            run[x] = label;
    }
}

/* 1 or 0. */
INLINE uint32_t unclaimed(const int32_t *labels, const uint32_t *cells, int i)
{
    uint32_t is_solid = cell_is_solid(cells[i]);
    return labels[i] == NO_REGION ? is_solid : 0;
}

KERNEL(static, mark_front, (uint8_t * is_front, const int32_t *labels, struct patch cells),
       (is_front, labels, cells))
{
    struct inner_run run = inner_run_of(cells.rect);
    const uint32_t *colors = (const uint32_t *)cells.values + run.first;
    int width = cells.rect.width;
    labels += run.first;
    is_front += run.first;
    EACH (i, run.count) {
        uint32_t open = unclaimed(labels, colors, i - 1) | unclaimed(labels, colors, i + 1) |
                        unclaimed(labels, colors, i - width) | unclaimed(labels, colors, i + width);
        is_front[i] = (uint8_t)(labels[i] != NO_REGION ? open : 0);
    }
}

/* Spreads the regions from the `count` cells of the queue, breadth first, over those within the
 * tolerance. Leaves in it the cells that met one beyond that, and returns their number. */
static int spread(const struct regions *regions, struct patch cells, int *queue, int count,
                  int tolerance)
{
    const uint32_t *colors = cells.values;
    const int steps[] = {-1, 1, -cells.rect.width, cells.rect.width};
    int waiting = 0;
    for (int head = 0; head < count; head++) {
        int from = queue[head];
        bool is_held_back = false;
        for (size_t k = 0; k < COUNT_OF(steps); k++) {
            int to = from + steps[k];
            if (!unclaimed(regions->labels, colors, to))
                continue;
            if (color_contrast(colors[to], regions->ground[from]) > tolerance) {
                is_held_back = true;
                continue;
            }
            regions->labels[to] = regions->labels[from];
            regions->ground[to] = regions->ground[from];
            queue[count++] = to;
        }
        if (is_held_back)
            queue[waiting++] = from;
    }
    return waiting;
}

/* Like colours are claimed first, so that borders follow the drawing. */
static void grow(struct scratch *scratch, const struct regions *regions, struct patch cells,
                 int tolerance)
{
    struct scratch_mark mark = scratch_mark(scratch);
    size_t total = (size_t)rect_area(cells.rect);
    uint8_t *is_front = inner_run_array(scratch, cells.rect, 1);
    mark_front(is_front, regions->labels, cells);
    int *queue = scratch_take(scratch, total, sizeof *queue), count = 0;
    for (uint8_t *at = is_front; (at = memchr(at, 1, total - (size_t)(at - is_front))); at++)
        queue[count++] = (int)(at - is_front);
    count = spread(regions, cells, queue, count, tolerance);
    count = spread(regions, cells, queue, count, 3 * tolerance);
    spread(regions, cells, queue, count, INT_MAX);
    scratch_release(scratch, mark);
}

struct regions regions_find(struct scratch *scratch, struct patch cells, const uint8_t *is_core,
                            struct region_limits limits)
{
    size_t count = (size_t)rect_area(cells.rect);
    struct regions regions = {
        .labels = scratch_take_zeroed(scratch, count, sizeof *regions.labels),
        .ground =
            memcpy(scratch_take(scratch, count, cells.size), cells.values, count * cells.size),
    };
    label_cores(scratch, &regions, cells, is_core, limits);
    grow(scratch, &regions, cells, limits.tolerance);
    return regions;
}
