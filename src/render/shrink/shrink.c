/* The full maps slide past in strips, and only the small ones are held whole. */
#include "render/shrink/shrink.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/scale/layout.h"
#include "render/art.h"
#include "render/shrink/block.h"

enum { STRIP_ROWS = 64 };

struct shrinking {
    const struct bake *full;
    const struct layout *layout;
    struct art *art;
    int *rows_done; /* by frame */
    struct reducer reducer;
};

static void close_stand_in(struct row_source *source)
{
    free(source);
}

static void clear_rows(const struct row_window *window)
{
    for (int y = 0; y < window->height; y++) {
        memset(window->rows[y], 0, (size_t)window->width * pixel_bytes(window->format));
        for (int x = 0; window->format == PIXEL_GRAY_FLOAT && x < window->width; x++)
            ((float *)window->rows[y])[x] = DISTANCE_OF_NOTHING;
    }
}

/* Its source only describes the map: all rows are there, so nothing is ever read. */
static bool add_map(struct shrinking *shrinking, enum map_role role, struct diag *diag)
{
    const struct layout *layout = shrinking->layout;
    const struct map_source *full = &shrinking->full->art->maps[role];
    struct row_window *window = &shrinking->art->windows[role];
    struct row_source *source = memory_alloc(1, sizeof *source, diag);
    if (!source)
        return false;
    *source = *full->source;
    source->width = layout->width;
    source->height = layout->height;
    source->has_alpha |= role == MAP_ALBEDO && layout_has_gutters(layout);
    for (int i = 0; role == MAP_ALBEDO && i < layout->frame_count; i++)
        source->has_alpha |= frame_is_trimmed(&shrinking->full->layout->frames[i]);
    source->metrics = metrics_scaled(source->metrics, 1, shrinking->full->look->frames.shrink);
    source->read = NULL;
    source->close = close_stand_in;
    shrinking->art->maps[role] = *full;
    shrinking->art->maps[role].source = source;
    if (!window_init(window, layout->width, layout->height, source->format,
                     pipeline_strip_rows(layout->width), diag) ||
        !window_extend(window, layout->height, diag))
        return false;
    window->keeps_rows = true;
    clear_rows(window);
    return true;
}

/* What a part of a small frame stands for. */
struct origin {
    struct rect stored; /* on the full sheet */
    int area;           /* with what trimming took away */
};

static struct origin origin_of(const struct shrinking *shrinking, int number, struct rect part)
{
    const struct frame *full = &shrinking->full->layout->frames[number];
    const struct frame *small = &shrinking->layout->frames[number];
    struct rect upright = rect_zoom(
        rect_move(rect_unturn(part, small->turn, small->source), small->trim_x, small->trim_y),
        shrinking->full->look->frames.shrink);
    struct rect stored =
        rect_move(rect_intersect(upright, frame_art(full)), -full->trim_x, -full->trim_y);
    return (struct origin){
        rect_turn(stored, full->turn, full->source),
        rect_area(
            rect_intersect(upright, (struct rect){0, 0, full->full_width, full->full_height})),
    };
}

/* Makes the rows of a frame for which the full sheet's rows before `end` are enough. */
static void advance_frame(struct shrinking *shrinking, int number, int end)
{
    struct rect small = shrinking->layout->frames[number].source;
    for (int *done = &shrinking->rows_done[number]; *done < small.height; ++*done) {
        for (int x = small.x, y = small.y + *done; x < small.x + small.width; x++) {
            struct origin origin = origin_of(shrinking, number, (struct rect){x, y, 1, 1});
            if (origin.stored.y + origin.stored.height > end)
                return;
            block_reduce(&shrinking->reducer, origin.stored, origin.area, shrinking->art->windows,
                         x, y);
        }
    }
}

static bool shrink_maps(struct shrinking *shrinking, struct diag *diag)
{
    const struct bake *full = shrinking->full;
    for (int end = 0; end < full->layout->height;) {
        int first_needed = end - full->look->frames.shrink;
        end = min_int(end + STRIP_ROWS, full->layout->height);
        for (enum map_role role = 0; role < MAP_ROLE_COUNT; role++) {
            if (!full->art->maps[role].source)
                continue;
            window_drop(&full->art->windows[role], first_needed);
            if (!art_read_ahead(full, role, end, diag))
                return false;
        }
        for (int i = 0; i < full->layout->frame_count; i++)
            if (full->layout->frames[i].source.y < end)
                advance_frame(shrinking, i, end);
    }
    return true;
}

static bool make_art(struct shrinking *shrinking, struct diag *diag)
{
    shrinking->art->reusable = true;
    if (shrinking->layout->has_guides)
        return diag_fail(diag,
                         "%s: is a nine-patch, whose guides cannot shrink; leave out --shrink",
                         art_albedo(shrinking->full->art)->name);
    for (enum map_role role = 0; role < MAP_ROLE_COUNT; role++)
        if (shrinking->full->art->maps[role].source && !add_map(shrinking, role, diag))
            return false;
    return shrink_maps(shrinking, diag);
}

struct art *art_shrink(const struct bake *full, const struct layout *small, struct diag *diag)
{
    struct shrinking *shrinking = memory_zeroed(1, sizeof *shrinking, diag);
    struct art *art = memory_zeroed(1, sizeof *art, diag);
    int *rows_done = memory_zeroed((size_t)small->frame_count, sizeof *rows_done, diag);
    bool ok = shrinking && art && rows_done;
    if (ok) {
        shrinking->full = full;
        shrinking->layout = small;
        shrinking->art = art;
        shrinking->rows_done = rows_done;
        shrinking->reducer.maps = full->art->windows;
        shrinking->reducer.blends = full->look->antialias;
        shrinking->reducer.is_premultiplied = small->is_premultiplied;
        ok = make_art(shrinking, diag);
    }
    free(shrinking);
    free(rows_done);
    if (ok)
        return art;
    art_close(art);
    return NULL;
}
