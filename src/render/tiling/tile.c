#include "render/tiling/tile.h"

#include <string.h>

#include "base/memory.h"
#include "image/rgba8.h"
#include "render/kernels/row_copy.h"

/* Where an upright rectangle lies on a sheet. */
struct placement {
    struct rect upright, on_sheet;
    enum turn turn;
};

static struct placement placement_in(const struct frame_state *frame_state,
                                     const struct raster *raster)
{
    const struct frame *frame = frame_state->frame;
    struct rect art = frame_art(frame);
    if (raster->is_input)
        return (struct placement){art, frame->source, frame->turn};
    int pad = (frame->target.width - frame->source.width) / 2;
    return (struct placement){rect_grow(art, pad), frame->target, frame->turn};
}

INLINE struct rect rect_on_sheet(const struct placement *placement, struct rect rect)
{
    rect = rect_move(rect, -placement->upright.x, -placement->upright.y);
    return rect_turn(rect, placement->turn, placement->on_sheet);
}

static struct rect rect_upright(const struct placement *placement, struct rect rect)
{
    rect = rect_unturn(rect, placement->turn, placement->on_sheet);
    return rect_move(rect, placement->upright.x, placement->upright.y);
}

struct rect frame_upright(const struct frame_state *frame_state, struct rect on_sheet)
{
    struct placement placement = placement_in(frame_state, &(struct raster){.is_input = false});
    return rect_upright(&placement, on_sheet);
}

enum transfer { TO_PATCH, ALPHA_TO_PATCH, TO_SHEET };

/* Pixels that follow one another in both places. */
INLINE void copy_run(uint8_t *in_patch, uint8_t *in_sheet, int count, size_t size,
                     enum transfer way)
{
    if (way == TO_PATCH) {
        memcpy(in_patch, in_sheet, (size_t)count * size);
    } else if (way == TO_SHEET) {
        memcpy(in_sheet, in_patch, (size_t)count * size);
    } else {
        EACH (i, count)
            in_patch[i] = (uint8_t)byte_of(((const uint32_t *)in_sheet)[i], 3);
    }
}

/* `rows` are those of the sheet from the first on, a `step` apart. */
INLINE void copy_rows(struct patch patch, struct rect rect, uint8_t *const *rows, ptrdiff_t step,
                      int x, size_t size, enum transfer way)
{
    size_t bytes = (size_t)rect.width * size, left = (size_t)x * size;
    int ahead = min_int(rows_ahead(bytes), rect.height);
    for (int y = 0; y < ahead; y++)
        row_prefetch(rows[y * step] + left, bytes);
    for (int y = 0; y < rect.height; y++) {
        uint8_t *in_patch = patch_at(patch, rect.x, rect.y + y), *in_sheet = rows[y * step] + left;
        const uint8_t *later = rows[min_int(y + ahead, rect.height - 1) * step] + left;
        if (way == ALPHA_TO_PATCH) {
            row_prefetch(later, bytes);
            copy_run(in_patch, in_sheet, rect.width, size, way);
        } else {
            row_copy(way == TO_PATCH ? in_patch : in_sheet, way == TO_PATCH ? in_sheet : in_patch,
                     bytes, later);
        }
    }
}

INLINE void copy_backwards(uint8_t *row, uint8_t *in_sheet, int count, size_t size,
                           enum transfer way)
{
    for (int i = 0; i < count; i++, row += way == ALPHA_TO_PATCH ? 1 : size)
        copy_run(row, in_sheet - (size_t)i * size, 1, size, way);
}

/* A row of a turned frame is a column of the sheet. */
INLINE void copy_column(uint8_t *row, uint8_t *const *sheet_rows, ptrdiff_t step, int x, int count,
                        size_t size, enum transfer way)
{
    for (int i = 0; i < count; i++, row += way == ALPHA_TO_PATCH ? 1 : size)
        copy_run(row, sheet_rows[i * step] + (size_t)x * size, 1, size, way);
}

KERNEL(static, transfer,
       (struct patch patch, struct rect rect, struct placement placement,
        const struct row_window *window, enum transfer way),
       (patch, rect, placement, window, way))
{
    ptrdiff_t step = placement.turn & TURN_MIRRORS_Y ? -1 : 1;
    size_t size = pixel_bytes(window->format);
    struct rect at = rect_on_sheet(&placement, (struct rect){rect.x, rect.y, 1, 1});
    uint8_t *const *rows = window->rows + at.y;
    if (!(placement.turn & (TURN_SWAPS | TURN_MIRRORS_X))) {
        copy_rows(patch, rect, rows, step, at.x, size, way);
        return;
    }
    for (int y = 0; y < rect.height; y++) {
        uint8_t *row = patch_at(patch, rect.x, rect.y + y);
        int column = at.x + (placement.turn & TURN_MIRRORS_X ? -y : y);
        if (!(placement.turn & TURN_SWAPS))
            copy_backwards(row, rows[y * step] + (size_t)at.x * size, rect.width, size, way);
        else if (size == 4) /* the usual size, as a constant */
            copy_column(row, rows, step, column, rect.width, 4, way);
        else
            copy_column(row, rows, step, column, rect.width, size, way);
    }
}

/* Rounds down to a multiple, also below 0. */
static int floor_to(int value, int multiple)
{
    return value - (value % multiple + multiple) % multiple;
}

/* Fills a patch from each copy of the frame that it meets. */
static void transfer_copies(struct patch patch, const struct frame *frame,
                            struct placement placement, const struct row_window *window,
                            enum transfer way)
{
    struct rect rect = patch.rect, whole = {0, 0, frame->full_width, frame->full_height};
    struct rect stored = rect_intersect(placement.upright, whole);
    for (int y = floor_to(rect.y, whole.height); y < rect.y + rect.height; y += whole.height) {
        for (int x = floor_to(rect.x, whole.width); x < rect.x + rect.width; x += whole.width) {
            patch.rect = rect_move(rect, -x, -y);
            struct rect part = rect_intersect(patch.rect, stored);
            if (!rect_is_empty(part))
                transfer(patch, part, placement, window, way);
        }
    }
}

static struct patch read_closed(const struct tile *tile, const struct raster *raster,
                                struct rect rect, enum transfer way)
{
    struct placement placement = placement_in(tile->frame_state, raster);
    size_t size = way == ALPHA_TO_PATCH ? 1 : pixel_bytes(raster->window->format);
    struct patch patch = patch_new(tile->scratch, rect, size);
    struct rect stored = rect_intersect(rect, placement.upright);
    if (!rect_equal(stored, rect) || tile->frame_state->wraps)
        memset(patch.values, 0, (size_t)rect_area(rect) * size);
    if (tile->frame_state->wraps)
        transfer_copies(patch, tile->frame_state->frame, placement, raster->window, way);
    else if (!rect_is_empty(stored))
        transfer(patch, stored, placement, raster->window, way);
    return patch;
}

static struct patch read_any(const struct tile *tile, const struct raster *raster, struct rect rect,
                             enum transfer way)
{
    if (!tile->frame_state->is_open || tile->frame_state->wraps)
        return read_closed(tile, raster, rect, way);
    const struct frame *frame = tile->frame_state->frame;
    struct rect whole = rect_grow((struct rect){0, 0, frame->full_width, frame->full_height},
                                  tile->render->layout->pad);
    struct patch nearest = read_closed(tile, raster, rect_nearest(rect, whole), way);
    return patch_crop(tile->scratch, nearest, rect, BEYOND_NEAREST);
}

struct patch tile_read(const struct tile *tile, const struct raster *raster, struct rect rect)
{
    return read_any(tile, raster, rect, TO_PATCH);
}

struct patch tile_read_closed(const struct tile *tile, const struct raster *raster,
                              struct rect rect)
{
    return read_closed(tile, raster, rect, TO_PATCH);
}

struct patch tile_read_alpha(const struct tile *tile, struct rect rect)
{
    return read_any(tile, &tile->render->maps[MAP_ALBEDO], rect, ALPHA_TO_PATCH);
}

bool tile_is_opaque(const struct tile *tile, struct rect rect)
{
    return !tile->render->has_alpha && rect_contains(frame_art(tile->frame_state->frame), rect);
}

struct byte_rows tile_view(const struct tile *tile, const struct raster *raster, struct rect rect)
{
    struct placement placement = placement_in(tile->frame_state, raster);
    bool is_in_place = placement.turn == TURN_NONE && !tile->frame_state->wraps;
    rect = is_in_place ? rect_intersect(rect, placement.upright) : rect;
    const uint8_t **rows = scratch_take(tile->scratch, (size_t)rect.height, sizeof *rows);
    struct rect at = rect_on_sheet(&placement, rect);
    struct patch copy = is_in_place ? (struct patch){0} : tile_read_closed(tile, raster, rect);
    for (int y = 0; y < rect.height; y++)
        rows[y] = is_in_place ? raster->window->rows[at.y + y] + at.x
                              : patch_at(copy, rect.x, rect.y + y);
    return (struct byte_rows){rect, rows};
}

enum { STEP = 16 };

/* Whether STEP columns show anything between two rows. */
INLINE bool block_shows(uint8_t *const *rows, int x, int top, int bottom)
{
    uint32_t columns[STEP] = {0};
    for (int y = top; y < bottom; y++)
        EACH (i, STEP)
            columns[i] |= ((const uint32_t *)rows[y])[x + i];
    return any_is_visible(columns, STEP);
}

/* Shrinks a rectangle of RGBA8 rows to what is visible in it. */
KERNEL(static, shrink_to_visible, (struct rect * rect, uint8_t *const *rows), (rect, rows))
{
    int left = rect->x, right = left + rect->width, top = rect->y, bottom = top + rect->height;
    while (top < bottom && !any_is_visible((uint32_t *)rows[top] + left, right - left))
        top++;
    while (top < bottom && !any_is_visible((uint32_t *)rows[bottom - 1] + left, right - left))
        bottom--;
    while (top < bottom && right - left > STEP && !block_shows(rows, left, top, bottom))
        left += STEP;
    while (top < bottom && right - left > STEP && !block_shows(rows, right - STEP, top, bottom))
        right -= STEP;
    *rect = (struct rect){left, top, right - left, bottom - top};
}

struct rect tile_visible_part(const struct tile *tile, const struct raster *raster,
                              struct rect rect)
{
    struct placement placement = placement_in(tile->frame_state, raster);
    struct rect stored = rect_intersect(rect, placement.upright);
    if (tile->frame_state->wraps && !rect_equal(stored, rect))
        return rect;
    rect = stored;
    if (rect_is_empty(rect))
        return rect;
    rect = rect_on_sheet(&placement, rect);
    shrink_to_visible(&rect, raster->window->rows);
    return rect_upright(&placement, rect);
}

void tile_write(const struct tile *tile, const struct raster *raster, struct patch patch)
{
    struct placement placement = placement_in(tile->frame_state, raster);
    transfer(patch, tile->rect, placement, raster->window, TO_SHEET);
}

void tile_write_zeros(const struct tile *tile, const struct raster *raster, struct rect rect)
{
    if (rect_is_empty(rect))
        return;
    struct placement placement = placement_in(tile->frame_state, raster);
    size_t size = pixel_bytes(raster->window->format);
    rect = rect_on_sheet(&placement, rect);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        memset(raster->window->rows[y] + (size_t)rect.x * size, 0, (size_t)rect.width * size);
}
