#include "render/tile.h"

#include <stdlib.h>
#include <string.h>

#include "render/pixels.h"

/* Where an upright rectangle lies on a sheet. */
struct placement {
    struct rect upright, on_sheet;
    enum turn turn;
};

struct point {
    int x, y;
};

static struct placement placement_in(const struct canvas *canvas, const struct layer *layer)
{
    const struct frame *frame = canvas->frame;
    return layer->is_input ? (struct placement){canvas->art, frame->source, frame->turn}
                           : (struct placement){canvas->room, frame->target, frame->turn};
}

static struct point sheet_point(const struct placement *placement, int x, int y)
{
    struct rect upright = placement->upright, sheet = placement->on_sheet;
    x -= upright.x;
    y -= upright.y;
    if (placement->turn == TURN_CLOCKWISE)
        return (struct point){sheet.x + upright.height - 1 - y, sheet.y + x};
    if (placement->turn == TURN_ANTICLOCKWISE)
        return (struct point){sheet.x + y, sheet.y + upright.width - 1 - x};
    return (struct point){sheet.x + x, sheet.y + y};
}

struct rect canvas_upright(const struct canvas *canvas, struct rect on_sheet)
{
    struct rect target = canvas->frame->target, r = rect_move(on_sheet, -target.x, -target.y);
    if (canvas->frame->turn == TURN_CLOCKWISE)
        r = (struct rect){r.y, target.width - r.x - r.width, r.height, r.width};
    else if (canvas->frame->turn == TURN_ANTICLOCKWISE)
        r = (struct rect){target.height - r.y - r.height, r.x, r.height, r.width};
    return rect_move(r, canvas->room.x, canvas->room.y);
}

enum transfer { TO_PATCH, TO_SHEET };

INLINE void copy_bytes(uint8_t *in_patch, uint8_t *in_sheet, size_t size, enum transfer way)
{
    if (way == TO_PATCH)
        memcpy(in_patch, in_sheet, size);
    else
        memcpy(in_sheet, in_patch, size);
}

/* Rows of a sheet lie pages apart, which the CPU does not foresee. The next tile along is asked
 * for now, and arrives while this one is worked on. */
INLINE void copy_row(uint8_t *row, uint8_t *in_sheet, size_t bytes, enum transfer way)
{
    copy_bytes(row, in_sheet, bytes, way);
    for (size_t ahead = bytes; ahead < 2 * bytes; ahead += 64)
        __builtin_prefetch(in_sheet + ahead, 0, 2);
}

/* A row of a turned frame is a column of the sheet. */
INLINE void copy_column(uint8_t *row, uint8_t *const *sheet_rows, ptrdiff_t step, int x, int count,
                        size_t size, enum transfer way)
{
    for (int i = 0; i < count; i++)
        copy_bytes(row + (size_t)i * size, sheet_rows[i * step] + (size_t)x * size, size, way);
}

static void transfer(struct patch patch, struct rect rect, const struct placement *placement,
                     const struct row_window *window, enum transfer way)
{
    ptrdiff_t step = placement->turn == TURN_CLOCKWISE ? 1 : -1;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        uint8_t *row = patch_at(patch, rect.x, y);
        struct point at = sheet_point(placement, rect.x, y);
        if (placement->turn == TURN_NONE)
            copy_row(row, window->rows[at.y] + (size_t)at.x * patch.size,
                     (size_t)rect.width * patch.size, way);
        else if (patch.size == 4) /* the usual size, as a constant */
            copy_column(row, window->rows + at.y, step, at.x, rect.width, 4, way);
        else
            copy_column(row, window->rows + at.y, step, at.x, rect.width, patch.size, way);
    }
}

struct patch tile_read_closed(const struct tile *tile, const struct layer *layer, struct rect rect)
{
    struct placement placement = placement_in(tile->canvas, layer);
    struct patch patch = patch_new(tile->scratch, rect, pixel_bytes(layer->window->format));
    struct rect stored = rect_intersect(rect, placement.upright);
    if (!rect_equal(stored, rect))
        memset(patch.values, 0, (size_t)rect_area(rect) * patch.size);
    if (!rect_is_empty(stored))
        transfer(patch, stored, &placement, layer->window, TO_PATCH);
    return patch;
}

struct patch tile_read(const struct tile *tile, const struct layer *layer, struct rect rect)
{
    if (!tile->canvas->is_open)
        return tile_read_closed(tile, layer, rect);
    const struct frame *frame = tile->canvas->frame;
    struct rect whole = rect_grow((struct rect){0, 0, frame->full_width, frame->full_height},
                                  tile->scene->layout->pad);
    struct patch nearest = tile_read_closed(tile, layer, rect_nearest(rect, whole));
    return patch_crop(tile->scratch, nearest, rect, BEYOND_NEAREST);
}

KERNEL(static, find_visible, (bool *found, uint8_t *const *rows, struct rect rect),
       (found, rows, rect))
{
    for (int y = rect.y; !*found && y < rect.y + rect.height; y++)
        *found = any_is_visible((const uint32_t *)rows[y] + rect.x, rect.width);
}

bool tile_is_clear(const struct tile *tile)
{
    const struct layer *albedo = &tile->scene->maps[MAP_ALBEDO];
    struct placement placement = placement_in(tile->canvas, albedo);
    struct rect rect = rect_intersect(tile->rect, placement.upright);
    if (rect_is_empty(rect))
        return true;
    struct point a = sheet_point(&placement, rect.x, rect.y);
    struct point b = sheet_point(&placement, rect.x + rect.width - 1, rect.y + rect.height - 1);
    bool found = false;
    find_visible(&found, albedo->window->rows,
                 (struct rect){min_int(a.x, b.x), min_int(a.y, b.y), abs(a.x - b.x) + 1,
                               abs(a.y - b.y) + 1});
    return !found;
}

void tile_write(const struct tile *tile, const struct layer *layer, struct patch patch)
{
    struct placement placement = placement_in(tile->canvas, layer);
    transfer(patch, tile->rect, &placement, layer->window, TO_SHEET);
}

void tile_write_zeros(const struct tile *tile, const struct layer *layer)
{
    size_t size = pixel_bytes(layer->window->format);
    void *zeros = scratch_take_zeroed(tile->scratch, (size_t)rect_area(tile->rect), size);
    tile_write(tile, layer, (struct patch){tile->rect, size, zeros});
}
