#include "image/document.h"

#include <stdlib.h>

#include "base/memory.h"

void document_close(struct document *document)
{
    for (int role = 0; role < MAP_ROLE_COUNT; role++)
        source_close(document->maps[role].source);
    free(document->layout.frames);
    timeline_free(&document->timeline);
    *document = (struct document){0};
}

struct camera maps_camera(const struct map_source maps[MAP_ROLE_COUNT])
{
    static const enum map_role best_first[] = {MAP_NORMAL, MAP_DEPTH};
    for (size_t i = 0; i < COUNT_OF(best_first); i++) {
        const struct row_source *source = maps[best_first[i]].source;
        const struct camera *camera = source && source->scene ? &source->scene->camera : NULL;
        if (camera && (camera->has_rotation || camera->zoom > 0))
            return *camera;
    }
    return (struct camera){0};
}

bool frames_size_check(const char *name, int width, int height, int64_t count, struct diag *diag)
{
    if (!image_size_check(name, width, height, diag))
        return false;
    if (count > LIMIT_FRAMES)
        return diag_fail(diag, "%s: has more frames than the limit of 100,000", name);
    if (count * width * height > LIMIT_IMAGE_PIXELS)
        return diag_fail(diag, "%s: its frames together are past the limit of 2^28 pixels", name);
    return true;
}

bool layout_make_grid(struct layout *layout, int width, int height, int count, const char *name,
                      struct diag *diag)
{
    if (!frames_size_check(name, width, height, count, diag))
        return false;
    int columns = 1;
    while (columns < count &&
           (int64_t)columns * width < (int64_t)divide_up(count, columns) * height)
        columns++;
    int rows = divide_up(count, columns);
    if (!image_size_check(name, (int64_t)columns * width, (int64_t)rows * height, diag))
        return false;
    *layout = (struct layout){.width = columns * width,
                              .height = rows * height,
                              .frames = memory_alloc((size_t)count, sizeof *layout->frames, diag),
                              .frame_count = count};
    for (int i = 0; layout->frames && i < count; i++) {
        struct rect cell = {i % columns * width, i / columns * height, width, height};
        layout->frames[i] = (struct frame){cell, cell, .full_width = width, .full_height = height};
    }
    return layout->frames != NULL;
}
