#include "render/survey/scan.h"

#include <stdlib.h>

#include "base/memory.h"
#include "image/convert.h"
#include "render/survey/key.h"

enum {
    SCAN_ROWS = 16,
    SMALL_IMAGE_PIXELS = 1 << 22, /* held whole, rather than decoded twice */
    HELD_PIXELS = 1 << 19,        /* of a larger one */
};

static int compare_tops(const void *a, const void *b)
{
    const struct frame *one = *(const struct frame *const *)a;
    const struct frame *other = *(const struct frame *const *)b;
    int down = one->source.y - other->source.y;
    return down ? down : one->source.x - other->source.x;
}

static bool start(struct scan *scan)
{
    const struct row_source *albedo = art_albedo(scan->bake->art);
    struct rect all = {0, 0, albedo->width, albedo->height};
    scan->whole = (struct frame){all, all, .full_width = all.width, .full_height = all.height};
    scan->count = scan->ignores_frames ? 1 : scan->bake->layout->frame_count;
    scan->strip_rows = scan->strip_rows ? scan->strip_rows : SCAN_ROWS;
    scan->order = memory_alloc((size_t)scan->count, sizeof(void *), scan->diag);
    if (!scan->order)
        return false;
    for (int i = 0; i < scan->count; i++)
        scan->order[i] = scan->ignores_frames ? &scan->whole : &scan->bake->layout->frames[i];
    qsort(scan->order, (size_t)scan->count, sizeof(void *), compare_tops);
    return true;
}

bool scan_is_better_than_holding(const struct art *art, enum map_role role, int rows)
{
    return !art->reusable && art->maps[role].source->reopen &&
           art->windows[role].width * rows > SMALL_IMAGE_PIXELS;
}

static bool may_hold(const struct scan *scan, enum map_role role, int end)
{
    const struct art *art = scan->bake->art;
    const struct row_window *held = &art->windows[role];
    return !scan->leaves_art_alone && (!scan_is_better_than_holding(art, role, held->height) ||
                                       end <= held->end || held->width * end <= HELD_PIXELS);
}

/* A map that is resampled on its way into the art has another size as a file, and is held. */
static bool open_second(struct scanned_map *map, const struct row_source *first, struct diag *diag)
{
    map->second = first->reopen(first->name, diag);
    if (!map->second)
        return false;
    map->must_hold = map->second->width != first->width || map->second->height != first->height;
    if (map->must_hold) {
        source_close(map->second);
        map->second = NULL;
    } else {
        window_free(&map->window);
    }
    return true;
}

/* Fills the scan's own window up to `end`, and lets go of what lies behind the strip. */
static bool slide(struct scan *scan, enum map_role role, int end)
{
    struct scanned_map *map = &scan->scanned[role];
    const struct art *art = scan->bake->art;
    const struct row_window *held = &art->windows[role];
    struct row_window *window = &map->window;
    if (!window->rows &&
        !window_init(window, held->width, held->height, PIXEL_RGBA8, SCAN_ROWS, scan->diag))
        return false;
    while (window->end < end) {
        int first = window->end;
        window_drop(window, scan->end_row - scan->strip_rows - ROWS_BEHIND);
        if (!window_extend(window, first + 1, scan->diag))
            return false;
        int count = window->end - first;
        if (!map->second) {
            for (int y = first; y < window->end; y++)
                convert_row(window->rows[y], PIXEL_RGBA8, held->rows[y], held->format, held->width);
        } else if (!map->second->read(map->second, window->rows + first, count, scan->diag)) {
            return false;
        } else if (role == MAP_ALBEDO && art->key) {
            key_out(window->rows + first, count, window->width, art->key);
        }
    }
    return true;
}

static bool read_map(struct scan *scan, enum map_role role, int end)
{
    struct scanned_map *map = &scan->scanned[role];
    const struct art *art = scan->bake->art;
    if (!map_set_has(scan->maps, role))
        return true;
    if (!map->second && !map->must_hold && !may_hold(scan, role, end) &&
        !open_second(map, art->maps[role].source, scan->diag))
        return false;
    if (!map->second && scan->leaves_art_alone)
        return diag_fail(scan->diag, "%s: changed while it was read; bake it again",
                         art->maps[role].source->name);
    if (!map->second && !art_read_ahead(scan->bake, role, end, scan->diag))
        return false;
    return (!map->second && art->windows[role].format == PIXEL_RGBA8) || slide(scan, role, end);
}

static uint8_t *const *rows_of(const struct scan *scan, enum map_role role)
{
    uint8_t **own = scan->scanned[role].window.rows;
    return !map_set_has(scan->maps, role) ? NULL : own ? own : scan->bake->art->windows[role].rows;
}

/* A sweep: frames that have ended leave the front of `order`, and those that begin join it. */
static void next_strip(struct scan *scan)
{
    int first = scan->end_row, kept = 0;
    scan->end_row += scan->strip_rows;
    for (int i = 0; i < scan->crossing; i++)
        if (scan->order[i]->source.y + scan->order[i]->source.height > first)
            scan->order[kept++] = scan->order[i];
    while (scan->waiting < scan->count && scan->order[scan->waiting]->source.y < scan->end_row)
        scan->order[kept++] = scan->order[scan->waiting++];
    scan->crossing = kept;
    scan->next = 0;
}

bool scan_next(struct scan *scan, struct frame_rows *rows)
{
    scan->failed = scan->failed || (!scan->order && !start(scan));
    while (!scan->failed && scan->next == scan->crossing) {
        next_strip(scan);
        if (scan->crossing == 0 && scan->waiting == scan->count)
            return false;
        int end = min_int(scan->end_row, scan->whole.source.height);
        scan->failed = !read_map(scan, MAP_ALBEDO, end) || !read_map(scan, MAP_NORMAL, end);
    }
    if (scan->failed)
        return false;
    const struct frame *frame = scan->order[scan->next++];
    scan->strip_is_done = scan->next == scan->crossing;
    *rows = (struct frame_rows){
        .frame = frame,
        .number = scan->ignores_frames ? 0 : (int)(frame - scan->bake->layout->frames),
        .first = max_int(scan->end_row - scan->strip_rows, frame->source.y),
        .end = min_int(scan->end_row, frame->source.y + frame->source.height),
        .albedo = rows_of(scan, MAP_ALBEDO),
        .normal = rows_of(scan, MAP_NORMAL),
    };
    return true;
}

bool scan_end(struct scan *scan)
{
    for (size_t i = 0; i < COUNT_OF(scan->scanned); i++) {
        source_close(scan->scanned[i].second);
        window_free(&scan->scanned[i].window);
    }
    free(scan->order);
    return !scan->failed;
}
