/* Both tests look only so far, and are exact within that: a flood from the strong edgels runs a
 * bounded number of steps, and a connected component that leaves the window is long enough. So no
 * frame is held whole, and nothing depends on where an area ends. */
#include "render/lines/hysteresis.h"

#include "base/maths.h"
#include "base/sparse.h"
#include "image/components.h"
#include "render/kernels/morphology.h"
#include "render/lines/edge_map.h"

/* The longest path of weak edgels that a strong one keeps. */
enum { LONGEST_LINK = 160 };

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

int hysteresis_halo(const struct line_params *line, const struct frame_state *frame_state)
{
    return max_int(has_weak_edgels(line) ? LONGEST_LINK + 1 : 0,
                   ceil_int(min_length_in(line, frame_state)));
}

static struct rect window_around(const struct tile *area, struct rect rect, int halo)
{
    return rect_intersect(rect_grow(rect, halo), rect_grow(area->frame_state->padded, 1));
}

/* Leaves the weak edgels that touch no strong one, and those that do in `around`. */
KERNEL(static, split_weak, (uint8_t * weak, uint8_t *around, int count), (weak, around, count))
{
    EACH (i, count) {
        uint8_t own = weak[i] < EDGEL_IS_STRONG ? weak[i] : 0;
        weak[i] = around[i] < EDGEL_IS_STRONG ? own : 0;
        around[i] = around[i] < EDGEL_IS_STRONG ? 0 : own;
    }
}

/* Breadth first. Clears what it reaches from the marks in `front`, which has a clear border. */
static void flood(struct scratch *scratch, struct patch weak, const uint8_t *front)
{
    int row = weak.rect.width, area = rect_area(weak.rect), done = 0, count = 0;
    const int neighbours[] = {-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1};
    int *queue = scratch_take(scratch, (size_t)area + 1, sizeof *queue);
    uint8_t *unreached = weak.values;
    for (int i = next_nonzero(front, 0, area); i < area; i = next_nonzero(front, i + 1, area))
        queue[count++] = i;
    for (int steps = 1; steps < LONGEST_LINK && done < count; steps++) {
        for (int end = count; done < end; done++) {
            for (size_t n = 0; n < COUNT_OF(neighbours); n++) {
                int next = queue[done] + neighbours[n];
                queue[count] = next;
                count += unreached[next] != 0;
                unreached[next] = 0;
            }
        }
    }
}

KERNEL(static, drop_marked, (struct patch kept, struct patch marks), (kept, marks))
{
    for (int y = kept.rect.y; y < kept.rect.y + kept.rect.height; y++) {
        uint8_t *row = patch_at(kept, kept.rect.x, y);
        const uint8_t *is_marked = patch_at(marks, kept.rect.x, y);
        EACH (x, kept.rect.width)
            row[x] = is_marked[x] ? 0 : row[x];
    }
}

static void drop_unlinked(const struct tile *area, const struct raster *edgels, struct patch kept)
{
    struct rect window = rect_grow(window_around(area, kept.rect, LONGEST_LINK), 1);
    struct patch weak = tile_read_closed(area, edgels, window);
    patch_clear_border(weak, 1);
    struct patch front = bytes_dilate(area->scratch, weak, 1);
    split_weak(weak.values, front.values, rect_area(window));
    flood(area->scratch, weak, front.values);
    drop_marked(kept, weak);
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
    struct patch kept = tile_read_closed(area, edgels, window_around(area, rect, 0));
    if (bytes_range(kept).most > 0) {
        struct scratch_mark mark = scratch_mark(area->scratch);
        float min_length = min_length_in(line, area->frame_state);
        if (has_weak_edgels(line))
            drop_unlinked(area, edgels, kept);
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
