#include "diff/pixels/frame_sweep.h"

#include <stdlib.h>

#include "base/memory.h"
#include "diff/pixels/row.h"

static int by_first_row(const void *a, const void *b)
{
    return ((const struct swept_frame *)a)->rect.y - ((const struct swept_frame *)b)->rect.y;
}

bool frame_sweep_start(struct frame_sweep *sweep, const struct layout *layout, int *pixels,
                       struct diag *diag)
{
    struct swept_frame *frames = memory_alloc((size_t)layout->frame_count, sizeof *frames, diag);
    if (!frames)
        return false;
    for (int i = 0; i < layout->frame_count; i++)
        frames[i] = (struct swept_frame){layout->frames[i].source, &pixels[i]};
    qsort(frames, (size_t)layout->frame_count, sizeof *frames, by_first_row);
    *sweep = (struct frame_sweep){.frames = frames, .count = layout->frame_count};
    return true;
}

void frame_sweep_add_row(struct frame_sweep *sweep, int y, const uint8_t *changes)
{
    struct swept_frame *frames = sweep->frames;
    while (sweep->waiting < sweep->count && frames[sweep->waiting].rect.y <= y)
        frames[sweep->crossing++] = frames[sweep->waiting++];

    int kept = 0;
    for (int i = 0; i < sweep->crossing; i++) {
        struct rect rect = frames[i].rect;
        if (y >= rect.y + rect.height)
            continue;
        row_count_changes(changes + rect.x, rect.width, frames[i].pixels);
        frames[kept++] = frames[i];
    }
    sweep->crossing = kept;
}
