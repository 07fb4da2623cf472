#include "render/kernels/picks.h"

#include "base/kernel.h"
#include "base/sparse.h"

enum { RUN = 8 };

INLINE void pick_run(struct picks *picks, const uint8_t *marks, struct picked_pixel at, int count)
{
    for (int i = 0; i < count; i++, at.x++) {
        picks->at[picks->count] = at;
        picks->count += marks[i] != 0;
    }
}

/* Marks come in clusters, so a run from each first one is listed without a branch. */
struct picks picks_of(struct scratch *scratch, struct patch marks, struct rect rect)
{
    struct picks picks = {0};
    size_t capacity = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        picks.at = scratch_with_room(scratch, picks.at, (size_t)picks.count, (size_t)rect.width,
                                     &capacity, sizeof *picks.at);
        const uint8_t *row = patch_at(marks, rect.x, y);
        int x = next_nonzero(row, 0, rect.width);
        for (; x + RUN <= rect.width; x = next_nonzero(row, x + RUN, rect.width))
            pick_run(&picks, row + x, (struct picked_pixel){rect.x + x, y}, RUN);
        pick_run(&picks, row + x, (struct picked_pixel){rect.x + x, y}, rect.width - x);
    }
    return picks;
}

KERNEL(static, mark_above, (struct patch marks, struct patch plane, float least),
       (marks, plane, least))
{
    struct rect rect = marks.rect;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        uint8_t *row = patch_at(marks, rect.x, y);
        const float *values = patch_at(plane, rect.x, y);
        EACH (x, rect.width)
            row[x] = values[x] > least;
    }
}

struct picks picks_above(struct scratch *scratch, struct patch plane, struct rect rect, float least)
{
    struct patch marks = patch_new(scratch, rect, 1);
    mark_above(marks, plane, least);
    return picks_of(scratch, marks, rect);
}

INLINE void gather_as(uint8_t *to, struct picks picks, struct patch from, size_t size)
{
    from.size = size;
    for (int i = 0; i < picks.count; i++)
        memcpy(to + (size_t)i * size, patch_at(from, picks.at[i].x, picks.at[i].y), size);
}

struct patch picks_gather(struct scratch *scratch, struct picks picks, struct patch from)
{
    struct patch gathered = patch_new(scratch, (struct rect){0, 0, picks.count, 1}, from.size);
    if (from.size == 1) /* a constant size makes the copy one instruction */
        gather_as(gathered.values, picks, from, 1);
    else if (from.size == 4)
        gather_as(gathered.values, picks, from, 4);
    else
        gather_as(gathered.values, picks, from, from.size);
    return gathered;
}

float *picks_gather_plane(struct scratch *scratch, struct picks picks, struct rect rect,
                          const float *plane)
{
    return plane ? picks_gather(scratch, picks, float_patch(rect, (float *)plane)).values : NULL;
}

void picks_scatter(struct picks picks, struct patch to, const float *values)
{
    float *plane = to.values;
    for (int i = 0; i < picks.count; i++)
        plane[rect_index(to.rect, picks.at[i].x, picks.at[i].y)] = values[i];
}
