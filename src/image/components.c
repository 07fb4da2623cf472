/* Union-find over runs of pixels, so that the cost follows the edges, not the area. */
#include "image/components.h"

#include <string.h>

#include "base/sparse.h"

struct component *components_whole(struct components *components, uint32_t component)
{
    struct component *list = components->list;
    while (list[component].parent != component) {
        list[component].parent = list[list[component].parent].parent;
        component = list[component].parent;
    }
    return &list[component];
}

static void absorb(struct component *whole, struct component *part)
{
    part->parent = whole->parent;
    whole->is_flagged |= part->is_flagged;
    whole->left = min_int(whole->left, part->left);
    whole->top = min_int(whole->top, part->top);
    whole->right = max_int(whole->right, part->right);
    whole->bottom = max_int(whole->bottom, part->bottom);
}

/* Joins a run to those from `above` on that touch it, and returns its component. */
static uint32_t join_run(struct components *components, struct component run, size_t above,
                         size_t above_end)
{
    struct component *whole = NULL;
    for (; above < above_end && components->runs[above].first <= run.right; above++) {
        struct component *touched = components_whole(components, components->runs[above].component);
        if (whole)
            absorb(whole, touched);
        else
            whole = touched;
    }
    if (whole) {
        absorb(whole, &run);
        return whole->parent;
    }
    components->list = scratch_with_room(components->scratch, components->list, components->count,
                                         1, &components->capacity, sizeof run);
    run.parent = components->count;
    components->list[components->count++] = run;
    return run.parent;
}

void components_add_row(struct components *components, int y, const uint8_t *row, int width,
                        uint8_t flag)
{
    size_t above = components->last_row_start, above_end = components->run_count;
    components->last_row_start = above_end;
    for (int first = next_nonzero(row, 0, width); first < width;) {
        const uint8_t *zero = memchr(row + first, 0, (size_t)(width - first));
        int end = zero ? (int)(zero - row) : width;
        uint8_t bits = 0;
        for (int x = first; flag && x < end; x++)
            bits |= row[x];
        while (above < above_end && components->runs[above].end < first)
            above++;
        struct component alone = {0, (bits & flag) != 0, first, y, end, y + 1};
        uint32_t component = join_run(components, alone, above, above_end);
        components->runs =
            scratch_with_room(components->scratch, components->runs, components->run_count, 1,
                              &components->run_capacity, sizeof *components->runs);
        components->runs[components->run_count++] = (struct run){first, end, component};
        first = next_nonzero(row, end, width);
    }
}

void components_forget_runs(struct components *components)
{
    components->run_count -= components->last_row_start;
    if (components->run_count)
        memmove(components->runs, components->runs + components->last_row_start,
                components->run_count * sizeof *components->runs);
    components->last_row_start = 0;
}
