/* Taking a page's interlocking frames apart. */
#include "sheet/interlock.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "image/bitmap.h"
#include "image/convert.h"
#include "sheet/contents.h"
#include "sheet/overlap.h"
#include "sheet/owners.h"
#include "sheet/pack.h"

/* A map with its frames apart. It is read whole once the format is known. */
struct spread_map {
    struct row_source source;
    struct row_source *inner;
    struct row_window rows;
    int next_row, frame_count;
    struct move {
        struct rect from, to;
    } moves[];
};

static bool read_whole(struct row_window *window, struct row_source *source, struct diag *diag)
{
    return rows_allocate(window, source->width, source->height, source->format, diag) &&
           source->read(source, window->rows, source->height, diag);
}

/* With `owners`, a frame takes only its own pixels. */
static bool spread(struct spread_map *map, const struct row_window *page, const int32_t *owners,
                   struct diag *diag)
{
    size_t size = pixel_bytes(page->format);
    if (!rows_allocate(&map->rows, map->source.width, map->source.height, page->format, diag))
        return false;
    for (int y = 0; y < map->source.height; y++)
        memset(map->rows.rows[y], 0, map->source.width * size);
    for (int frame = 0; frame < map->frame_count; frame++) {
        struct rect from = map->moves[frame].from, to = map->moves[frame].to;
        for (int y = 0; y < from.height; y++)
            for (int x = 0; x < from.width; x++)
                if (!owners || owners[(from.y + y) * page->width + from.x + x] == frame)
                    memcpy(map->rows.rows[to.y + y] + (to.x + x) * size,
                           page->rows[from.y + y] + (from.x + x) * size, size);
    }
    return true;
}

static bool read_spread(struct row_source *source, uint8_t *const *rows, int count,
                        struct diag *diag)
{
    struct spread_map *map = (struct spread_map *)source;
    if (!map->rows.rows) {
        struct row_window page;
        map->inner->format = source->format;
        bool ok = read_whole(&page, map->inner, diag) && spread(map, &page, NULL, diag);
        window_free(&page);
        if (!ok)
            return false;
    }
    for (int i = 0; i < count; i++) {
        const uint8_t *row = map->rows.rows[map->next_row++];
        if (source->format == map->rows.format)
            memcpy(rows[i], row, source->width * pixel_bytes(source->format));
        else
            convert_row(rows[i], source->format, row, map->rows.format, source->width);
    }
    return true;
}

static void close_spread(struct row_source *source)
{
    struct spread_map *map = (struct spread_map *)source;
    source_close(map->inner);
    window_free(&map->rows);
    free(map);
}

static bool wrap_map(struct row_source **source, const struct interlock *interlock,
                     const struct layout *layout, struct diag *diag)
{
    struct row_source *inner = *source;
    if (inner->width != interlock->width || inner->height != interlock->height)
        return diag_fail(diag, "%s: is %dx%d, but a map of a polygon-packed page must be %dx%d too",
                         inner->name, inner->width, inner->height, interlock->width,
                         interlock->height);
    struct spread_map *map =
        memory_zeroed(1, sizeof *map + interlock->frame_count * sizeof *map->moves, diag);
    if (!map)
        return false;
    map->source = *inner;
    map->source.width = layout->width;
    map->source.height = layout->height;
    map->source.read = read_spread;
    map->source.close = close_spread;
    map->inner = inner;
    map->frame_count = interlock->frame_count;
    for (int i = 0; i < map->frame_count; i++)
        map->moves[i] = (struct move){interlock->boxes[i], interlock->places[i]};
    *source = &map->source;
    return true;
}

static bool wrap_maps(struct document *document, const struct interlock *interlock,
                      const struct row_window *albedo, struct diag *diag)
{
    for (int role = 0; role < MAP_ROLE_COUNT; role++)
        if (document->maps[role].source &&
            !wrap_map(&document->maps[role].source, interlock, &document->layout, diag))
            return false;
    struct spread_map *map = (struct spread_map *)document->maps[MAP_ALBEDO].source;
    map->source.has_alpha = true;
    map->source.is_deep = false;
    return spread(map, albedo, interlock->owners, diag);
}

static void move_frames(struct document *document, const struct interlock *interlock)
{
    for (int i = 0; i < interlock->frame_count; i++)
        document->layout.frames[i].source = interlock->places[i];
    for (int i = 0; i < document->timeline.frame_count; i++) {
        struct listed_frame *listed = &document->timeline.frames[i];
        if (listed->index == NO_FRAME)
            continue;
        struct rect from = interlock->boxes[listed->index], to = interlock->places[listed->index];
        listed->frame.source = rect_move(listed->frame.source, to.x - from.x, to.y - from.y);
    }
}

static bool find_places(struct interlock *interlock, struct layout *layout, const char *name,
                        struct diag *diag)
{
    *interlock = (struct interlock){
        .width = layout->width,
        .height = layout->height,
        .boxes = memory_alloc(layout->frame_count, sizeof *interlock->boxes, diag),
        .places = memory_alloc(layout->frame_count, sizeof *interlock->places, diag),
        .frame_count = layout->frame_count,
    };
    if (!interlock->boxes || !interlock->places || !pack_frames(layout, 0, name, diag))
        return false;
    for (int i = 0; i < layout->frame_count; i++) {
        interlock->boxes[i] = layout->frames[i].source;
        interlock->places[i] = layout->frames[i].target;
    }
    return true;
}

static bool refuse_overlap(const struct atlas *atlas, const struct frame *pair[2],
                           struct diag *diag)
{
    struct rect a = pair[0]->source, b = pair[1]->source;
    return diag_fail(diag,
                     "%s: frames \"%.200s\" (%dx%d at (%d, %d)) and \"%.200s\" (%dx%d at (%d, %d)) "
                     "overlap; pack the atlas as separate rectangles",
                     file_display_name(atlas->path), pair[0]->name, a.width, a.height, a.x, a.y,
                     pair[1]->name, b.width, b.height, b.x, b.y);
}

bool atlas_open_page(struct document *document, struct interlock *interlock,
                     const struct atlas *atlas, int page, struct diag *diag)
{
    struct row_source *source = document->maps[MAP_ALBEDO].source;
    const struct frame *overlap[2];
    *interlock = (struct interlock){0};
    if (!atlas_layout(&document->layout, atlas, page, source->width, source->height, diag) ||
        !overlap_find(&document->layout, overlap, diag) ||
        !atlas_timeline(&document->timeline, atlas, page, diag))
        return false;
    if (!overlap[0])
        return true;
    struct row_window albedo = {0};
    bool is_settled;
    bool ok = find_places(interlock, &document->layout, file_display_name(atlas->path), diag) &&
              read_whole(&albedo, source, diag) &&
              owners_find(interlock, atlas, page, &albedo, &is_settled, diag) &&
              (is_settled || refuse_overlap(atlas, overlap, diag)) &&
              wrap_maps(document, interlock, &albedo, diag);
    window_free(&albedo);
    if (ok)
        move_frames(document, interlock);
    return ok;
}

void interlock_free(struct interlock *interlock)
{
    free(interlock->owners);
    free(interlock->boxes);
    free(interlock->places);
    *interlock = (struct interlock){0};
}
