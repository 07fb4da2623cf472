/* With frames.edge "auto", a frame is open if it has an opaque corner, and two of its corners
 * arrive with its last row. Until some art comes near the border, though, open and closed draw
 * the same bytes. So rows stream through, and are held back only from the first that shows art
 * near the border of a frame that is still undecided. */
#include "render/frames/borders.h"

#include "image/rgba8.h"
#include "render/stages.h"
#include "render/tiling/frame_index.h"

struct watch {
    const struct render *render;
    struct strip_index index;
    int *first_touch; /* by frame: 1 + the first row with art near the border, or 0 */
    int cramped_frames;
};

static bool is_undecided(const struct render *render, const struct frame_state *frame_state)
{
    return render->look->frames.edge == EDGE_AUTO && render->layout->pad == 0 &&
           !frame_is_trimmed(frame_state->frame) && !frame_state->is_open;
}

/* Art this near the border lacks room, in a trimmed frame. In another it is drawn differently if
 * the frame is open: a glow reaches pixels whose own blur reaches the border. */
static int margin_of(const struct render *render, const struct frame_state *frame_state)
{
    if (frame_is_trimmed(frame_state->frame))
        return stages_pad_needed(render->look, render->map_set, frame_state->basis);
    return stages_spread(render->look, render->map_set, frame_state->basis, STAGES_IN_PAINT) +
           2 * stages_halo(render, frame_state, STAGES_AFTER_PAINT);
}

static void watch_rows(struct watch *watch, int frame, struct row_range rows)
{
    const struct render *render = watch->render;
    struct frame_state *frame_state = &render->frame_states[frame];
    struct rect rect = frame_state->frame->source;
    int margin = max_int(margin_of(render, frame_state), 1);
    int side = min_int(margin, rect.width), last = rect.y + rect.height - 1;
    for (int y = max_int(rows.first, rect.y); y < rows.end && y <= last; y++) {
        const uint32_t *row = (const uint32_t *)render->maps[MAP_ALBEDO].window->rows[y] + rect.x;
        if ((y == rect.y || y == last) && is_undecided(render, frame_state) &&
            (byte_of(row[0], 3) == 255 || byte_of(row[rect.width - 1], 3) == 255))
            frame_state->is_open = true;
        if (watch->first_touch[frame])
            continue;
        bool is_in_margin = y < rect.y + margin || y > last - margin;
        if (any_is_visible(row, is_in_margin ? rect.width : side) ||
            any_is_visible(row + rect.width - side, side))
            watch->first_touch[frame] = y + 1;
    }
}

static bool is_cramped(const struct watch *watch, int frame)
{
    const struct render *render = watch->render;
    const struct frame_state *frame_state = &render->frame_states[frame];
    return watch->first_touch[frame] && frame_is_trimmed(frame_state->frame) &&
           stages_pad_needed(render->look, render->map_set, frame_state->basis) >
               render->layout->pad;
}

static bool watch_strip(void *context, struct task *task, struct diag *diag)
{
    struct watch *watch = context;
    const struct strip_index *index = &watch->index;
    for (int i = index->starts[task->strip]; i < index->starts[task->strip + 1]; i++) {
        int frame = index->frames[i];
        const struct frame_state *frame_state = &watch->render->frame_states[frame];
        watch_rows(watch, frame, task->rows);
        if (frame_state->frame->source.y + frame_state->frame->source.height <= task->rows.end)
            watch->cramped_frames += is_cramped(watch, frame);
        else if (watch->first_touch[frame] && is_undecided(watch->render, frame_state))
            task->settled_rows = min_int(task->settled_rows, watch->first_touch[frame] - 1);
    }
    if (task->strip == index->strip_count - 1 && watch->cramped_frames)
        diag_note(diag, "%d trimmed frame%s had no room for the look; give --pad auto",
                  watch->cramped_frames, watch->cramped_frames == 1 ? "" : "s");
    return true;
}

/* Stages look no further than the frame's rectangles, so those grow by a copy on each side. */
static void wrap(struct frame_state *frame_state, int pad)
{
    int width = frame_state->frame->full_width, height = frame_state->frame->full_height;
    int across = max_int(min_int(width, LIMIT_RADIUS), pad);
    int down = max_int(min_int(height, LIMIT_RADIUS), pad);
    frame_state->is_open = frame_state->wraps = true;
    frame_state->art = frame_state->padded =
        (struct rect){-across, -down, width + 2 * across, height + 2 * down};
}

void borders_add(struct render *render)
{
    bool needs_watch = false;
    for (int i = 0; i < render->layout->frame_count; i++) {
        struct frame_state *frame_state = &render->frame_states[i];
        frame_state->is_open = render->look->frames.edge == EDGE_OPEN ||
                               (!render->has_alpha && is_undecided(render, frame_state));
        if (render->look->frames.edge == EDGE_WRAP)
            wrap(frame_state, render->layout->pad);
        else
            needs_watch |=
                is_undecided(render, frame_state) || frame_is_trimmed(frame_state->frame);
    }
    if (!needs_watch || !stages_see_past_border(render->look, render->map_set))
        return;

    struct raster *albedo = &render->maps[MAP_ALBEDO];
    int height = albedo->window->height, strip_rows = albedo->window->block_rows;
    struct watch *watch = pipeline_alloc(render->pipeline, 1, sizeof *watch);
    if (!watch ||
        !strip_index_build(&watch->index, render, height, strip_rows, STRIPS_OF_SOURCE, 0))
        return;
    watch->render = render;
    watch->first_touch =
        pipeline_alloc(render->pipeline, (size_t)render->layout->frame_count, sizeof(int));
    albedo->gate = pipeline_add(render->pipeline, &(struct node_plan){
                                                      .name = "edges",
                                                      .height = height,
                                                      .strip_rows = strip_rows,
                                                      .in_order = true,
                                                      .run = watch_strip,
                                                      .context = watch,
                                                  });
    node_needs(albedo->gate, albedo->node, 0);
}
