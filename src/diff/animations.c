#include "diff/animations.h"

#include <stdlib.h>
#include <string.h>

bool animations_make_grid(struct layout *grid, const struct pair *pair, struct diag *diag)
{
    const struct diff_file *a = &pair->expected, *b = &pair->actual;
    return layout_make_grid(grid, max_int(a->width, b->width), max_int(a->height, b->height),
                            max_int(a->frame_count, b->frame_count), pair->name, diag);
}

static struct frame frame_of(const struct document *document, int number)
{
    const struct row_source *picture = document->maps[MAP_ALBEDO].source;
    if (document->timeline.frame_count > 1)
        return timeline_frame_in(&document->timeline, number, &document->layout);
    return (struct frame){.source = {0, 0, picture->width, picture->height}};
}

static int frame_count_of(const struct document *document)
{
    return max_int(document->timeline.frame_count, 1);
}

static bool lies_on_grid(const struct document *document, const struct layout *grid)
{
    const struct row_source *picture = document->maps[MAP_ALBEDO].source;
    bool does = picture->width == grid->width && picture->height == grid->height;
    for (int i = 0; does && i < frame_count_of(document); i++)
        does = rect_equal(frame_of(document, i).source, grid->frames[i].source);
    return does;
}

static void copy_frame(const struct bitmap *to, struct rect cell, const struct bitmap *from,
                       struct frame frame)
{
    for (int y = 0; y < frame.source.height; y++)
        memcpy(bitmap_at(to, cell.x + frame.trim_x, cell.y + frame.trim_y + y),
               bitmap_at(from, frame.source.x, frame.source.y + y),
               (size_t)frame.source.width * sizeof *from->pixels);
}

bool animation_put_on_grid(struct document *document, const struct layout *grid, struct diag *diag)
{
    struct row_source **picture = &document->maps[MAP_ALBEDO].source;
    struct bitmap stored, sheet;
    if (lies_on_grid(document, grid))
        return true;
    if (!bitmap_read(&stored, *picture, diag))
        return false;
    struct row_source *moved = NULL;
    if (bitmap_allocate(&sheet, grid->width, grid->height, diag)) {
        for (int i = 0; i < frame_count_of(document); i++)
            copy_frame(&sheet, grid->frames[i].source, &stored, frame_of(document, i));
        moved = bitmap_open(&sheet, (*picture)->name, diag);
    }
    free(stored.pixels);
    source_close(*picture);
    *picture = moved;
    return moved != NULL;
}
