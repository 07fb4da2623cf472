/* Connectivity and the size of a bounding box do not depend on how a frame is turned, so this works
 * on the rows of the sheet as they lie. */
#include "render/lines/hysteresis.h"

#include "base/maths.h"
#include "image/components.h"
#include "render/lines/edge_map.h"
#include "render/tiling/pass.h"

struct hysteresis {
    const struct line_params *line;
    struct raster edgels;
};

static bool is_kept(const struct component *component, float min_length)
{
    return component->is_flagged && square(component->right - component->left) +
                                            square(component->bottom - component->top) >=
                                        square(min_length);
}

static void drop_weak_components(const struct tile *frame, const void *context)
{
    const struct hysteresis *hysteresis = context;
    struct rect rect = frame->frame_state->frame->target;
    uint8_t *const *rows = hysteresis->edgels.window->rows + rect.y;
    struct components components = {.scratch = frame->scratch};
    size_t *row_ends = scratch_take(frame->scratch, (size_t)rect.height, sizeof *row_ends);
    for (int y = 0; y < rect.height; y++) {
        components_add_row(&components, y, rows[y] + rect.x, rect.width, EDGEL_IS_STRONG);
        row_ends[y] = components.run_count;
    }
    float min_length =
        max_float(length_of(hysteresis->line->min_length, frame->frame_state->basis), 0);
    for (size_t i = 0, y = 0; i < components.run_count; i++) {
        while (row_ends[y] <= i)
            y++;
        struct run run = components.runs[i];
        if (!is_kept(components_whole(&components, run.component), min_length))
            memset(rows[y] + rect.x + run.first, 0, (size_t)(run.end - run.first));
    }
}

struct raster hysteresis_add(const struct render *render, const struct line_params *line,
                             struct raster edgels)
{
    if (line->low >= line->threshold && length_is_zero(line->min_length))
        return edgels;
    struct hysteresis *hysteresis =
        pass_keep_context(render, &(struct hysteresis){line, edgels}, sizeof *hysteresis);
    if (!hysteresis)
        return (struct raster){0};
    return pass_add(render, &(struct pass){
                                .name = "link",
                                .context = hysteresis,
                                .run_frame = drop_weak_components,
                                .in_place = &hysteresis->edgels,
                            });
}
