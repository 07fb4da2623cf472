/* Both tests look only so far, and are exact within that: a link to a strong edgel has a
 * bounded number of steps, and a connected component that leaves the window is long enough. So no
 * frame is held whole, and nothing depends on where an area ends. */
#include "render/lines/hysteresis.h"

#include "base/maths.h"
#include "image/components.h"
#include "render/lines/weak_links.h"

/* Where weak edgels are everywhere, each area searches all that lies within a link of it. */
enum { LINKED_ROWS = 64 };

static bool has_weak_edgels(const struct line_params *line)
{
    return line->low < line->threshold;
}

bool hysteresis_is_on(const struct line_params *line)
{
    return has_weak_edgels(line) || !length_is_zero(line->min_length);
}

/* No stroke is longer than twice its frame's side. */
static float min_length_in(const struct line_params *line, const struct frame_state *frame_state)
{
    float longest = 2.f * max_int(frame_state->padded.width, frame_state->padded.height);
    return min_float(max_float(length_of(line->min_length, frame_state->basis), 0), longest);
}

int hysteresis_area_rows(const struct line_params *line, const struct frame_state *frame_state)
{
    return max_int(LINKED_ROWS, ceil_int(min_length_in(line, frame_state)));
}

int hysteresis_halo(const struct line_params *line, const struct frame_state *frame_state)
{
    return max_int(has_weak_edgels(line) ? LONGEST_LINK : 0,
                   ceil_int(min_length_in(line, frame_state)));
}

void edgels_drop_short(struct scratch *scratch, struct patch kept, struct patch window,
                       float min_length)
{
    struct rect rect = window.rect;
    struct components components = {.scratch = scratch};
    size_t *row_ends = scratch_take(scratch, (size_t)rect.height, sizeof *row_ends);
    for (int y = 0; y < rect.height; y++) {
        components_add_row(&components, y, patch_at(window, rect.x, rect.y + y), rect.width, 0);
        row_ends[y] = components.run_count;
    }
    for (size_t i = 0, y = 0; i < components.run_count; i++) {
        while (row_ends[y] <= i)
            y++;
        struct run run = components.runs[i];
        const struct component *whole = components_whole(&components, run.component);
        if (square(whole->right - whole->left) + square(whole->bottom - whole->top) >=
            square(min_length))
            continue;
        struct rect dropped = rect_intersect(
            (struct rect){rect.x + run.first, rect.y + (int)y, run.end - run.first, 1}, kept.rect);
        if (!rect_is_empty(dropped))
            memset(patch_at(kept, dropped.x, dropped.y), 0, (size_t)dropped.width);
    }
}

struct patch hysteresis_read(const struct tile *area, const struct line_params *line,
                             const struct raster *edgels, struct rect rect)
{
    struct patch kept = tile_read_closed(
        area, edgels, rect_intersect(rect, rect_grow(area->frame_state->padded, 1)));
    if (bytes_range(kept).most > 0) {
        struct scratch_mark mark = scratch_mark(area->scratch);
        float min_length = min_length_in(line, area->frame_state);
        if (has_weak_edgels(line))
            edgels_drop_unlinked(area, edgels, kept);
        scratch_release(area->scratch, mark);
        struct rect window =
            rect_intersect(rect_grow(kept.rect, ceil_int(min_length)), area->frame_state->padded);
        if (min_length > 0)
            edgels_drop_short(area->scratch, kept, tile_read_closed(area, edgels, window),
                              min_length);
        scratch_release(area->scratch, mark);
    }
    return patch_crop(area->scratch, kept, rect, BEYOND_ZERO);
}
