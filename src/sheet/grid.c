#include "sheet/grid.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "sheet/pack.h"

/* The cells along one side of the image. */
struct run {
    int count, size;
};

/* One of run->count and run->size is given; finds the other. A number of cells must fill `length`
 * exactly, as nothing else tells their size. */
static bool fit_run(struct run *run, int length, const struct grid_params *params)
{
    int spacing = params->spacing, room = length - 2 * params->margin + spacing;
    bool is_size_given = run->size > 0;
    if (is_size_given)
        run->count = room / (run->size + spacing);
    else if (run->count > 0)
        run->size = room / run->count - spacing;
    return run->count > 0 && run->size > 0 &&
           (is_size_given || room == run->count * (run->size + spacing));
}

static bool refuse_misfit(const struct grid_params *params, const char *name, int width, int height,
                          struct diag *diag)
{
    char gaps[64] = "";
    if (params->margin || params->spacing)
        snprintf(gaps, sizeof gaps, " with margin %d and spacing %d", params->margin,
                 params->spacing);
    bool is_size_given = params->grid.across > 0;
    struct extent given = is_size_given ? params->grid : params->cells;
    return diag_fail(diag,
                     "%s: a grid of %dx%d %s%s does not fit the %dx%d image; check %s, "
                     "frames.margin and frames.spacing",
                     name, given.across, given.down, is_size_given ? "pixels a cell" : "cells",
                     gaps, width, height, is_size_given ? "--grid" : "--cells");
}

static bool add_cells(struct layout *layout, struct run across, struct run down, int margin,
                      int spacing, struct diag *diag)
{
    layout->frames = memory_alloc(across.count * down.count, sizeof *layout->frames, diag);
    if (!layout->frames)
        return false;
    for (int row = 0; row < down.count; row++) {
        for (int column = 0; column < across.count; column++) {
            struct rect cell = {margin + column * (across.size + spacing),
                                margin + row * (down.size + spacing), across.size, down.size};
            layout->frames[layout->frame_count++] = (struct frame){.source = cell,
                                                                   .target = cell,
                                                                   .full_width = cell.width,
                                                                   .full_height = cell.height};
        }
    }
    return true;
}

bool grid_layout(struct layout *layout, const struct grid_params *params, const char *name,
                 int width, int height, struct diag *diag)
{
    bool is_plain = !grid_is_set(params);
    *layout = (struct layout){.width = width, .height = height, .is_plain = is_plain};
    if (is_plain)
        return add_cells(layout, (struct run){1, width}, (struct run){1, height}, 0, 0, diag);
    struct run across = {params->cells.across, params->grid.across};
    struct run down = {params->cells.down, params->grid.down};
    if (!fit_run(&across, width, params) || !fit_run(&down, height, params))
        return refuse_misfit(params, name, width, height, diag);
    if (across.count > LIMIT_FRAMES / down.count)
        return diag_fail(diag, "%s: %dx%d cells are more than the limit of %d frames", name,
                         across.count, down.count, LIMIT_FRAMES);
    return add_cells(layout, across, down, params->margin, params->spacing, diag);
}

/* Where the remainder starts along one side: past the last cell, its margin and one spacing. */
static int remainder_start(int length, int cell, const struct grid_params *params)
{
    int step = cell + params->spacing;
    int count = max_int(length - 2 * params->margin + params->spacing, 0) / step;
    return min_int(2 * params->margin + count * step, length);
}

static struct extent remainder_of(const struct grid_params *params, int width, int height)
{
    if (params->grid.across == 0)
        return (struct extent){width, height};
    return (struct extent){remainder_start(width, params->grid.across, params),
                           remainder_start(height, params->grid.down, params)};
}

bool grid_has_remainder(const struct grid_params *params, int width, int height)
{
    struct extent start = remainder_of(params, width, height);
    return start.across < width || start.down < height;
}

static bool is_clear(const uint8_t *pixel, enum pixel_format format)
{
    static const uint8_t zero[sizeof(float)];
    size_t size = pixel_describe(format).sample_bytes;
    return memcmp(pixel + 3 * size, zero, size) == 0;
}

bool grid_check_remainder(const struct grid_params *params, const struct row_window *albedo,
                          const char *name, struct diag *diag)
{
    struct extent start = remainder_of(params, albedo->width, albedo->height);
    size_t size = pixel_bytes(albedo->format);
    const uint8_t *corner = albedo->rows[albedo->height - 1] + (albedo->width - 1) * size;
    bool is_corner_clear = is_clear(corner, albedo->format);
    for (int y = 0; y < albedo->height; y++) {
        for (int x = y < start.down ? start.across : 0; x < albedo->width; x++) {
            const uint8_t *pixel = albedo->rows[y] + x * size;
            if (is_corner_clear ? !is_clear(pixel, albedo->format)
                                : memcmp(pixel, corner, size) != 0)
                return refuse_misfit(params, name, albedo->width, albedo->height, diag);
        }
    }
    return true;
}

/* A cell's column and row. */
static struct extent place_of(struct rect cell, const struct grid_params *params)
{
    return (struct extent){max_int(cell.x - params->margin, 0) / (cell.width + params->spacing),
                           max_int(cell.y - params->margin, 0) / (cell.height + params->spacing)};
}

bool grid_pad(struct layout *layout, const struct grid_params *params, int pad, const char *name,
              struct diag *diag)
{
    struct extent last = place_of(layout->frames[layout->frame_count - 1].source, params);
    if (!pack_resize(layout, layout->width + 2 * pad * (last.across + 1),
                     layout->height + 2 * pad * (last.down + 1), pad, name, diag))
        return false;
    for (int i = 0; i < layout->frame_count; i++) {
        struct frame *frame = &layout->frames[i];
        struct extent place = place_of(frame->source, params);
        frame->target = pack_cell(frame->source, place.across, place.down, pad);
    }
    if (grid_is_set(params))
        diag_note(diag, "padded by %d, its cells are now %dx%d", pad,
                  layout->frames[0].target.width, layout->frames[0].target.height);
    return true;
}
