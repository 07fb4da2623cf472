/* With frames.edge "auto", whether a frame is open may show only with its last row, or with later
 * frames. Reading ahead for that would decode the albedo while nothing else runs. Until some art
 * comes near the border, though, open and closed draw the same bytes. So rows stream through, and
 * are held back only from the first that shows art near the border of a frame still in doubt.
 * Where those would be too many to hold, the file is read twice after all. */
#include "render/frames/borders.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "guess/frame_edge.h"
#include "image/rgba8.h"
#include "render/stages.h"
#include "render/survey/scan.h"
#include "render/tiling/frame_index.h"

/* Art that runs through a frame shows that within so many rows. */
enum { PATIENT_ROWS = 128 };

struct watch {
    const struct render *render;
    const struct bake *bake;
    struct strip_index index;
    struct edge_tally tally; /* all zeros unless the edge is guessed */
    int *first_touch;        /* by frame: 1 + the first row with art near the border, or 0 */
    int *held;               /* the frames that have such art, and are in doubt */
    int held_count;
    bool has_read_ahead; /* so that the tally has had every row that it needs */
    bool *is_cramped;    /* by frame: it is trimmed, and its art too near the border for the look */
};

static bool is_guessed(const struct look *look, const struct layout *layout, map_set maps)
{
    return look->frames.edge == EDGE_AUTO && layout->pad == 0 && stages_see_past_border(look, maps);
}

/* Art this near the border is drawn differently if the frame is open: a glow reaches pixels whose
 * own blur reaches the border. A membrane feels the border from anywhere. */
static int margin_of(const struct render *render, const struct frame_state *frame_state)
{
    if (render->normals == NORMALS_INFLATED)
        return LIMIT_IMAGE_SIDE;
    return stages_spread(render->look, render->map_set, frame_state->basis, STAGES_IN_PAINT) +
           2 * stages_halo(render, frame_state, STAGES_AFTER_PAINT);
}

/* 1 + the first of these rows that has art within `margin` of the border, or 0. */
static int first_touch(const struct frame_rows *rows, int margin)
{
    struct rect rect = rows->frame->source;
    int side = min_int(margin, rect.width);
    for (int y = rows->first; y < rows->end; y++) {
        const uint32_t *row = frame_row(rows, rows->albedo, y);
        bool is_in_margin = y < rect.y + margin || y >= rect.y + rect.height - margin;
        if (any_is_visible(row, is_in_margin ? rect.width : side) ||
            any_is_visible(row + rect.width - side, side))
            return y + 1;
    }
    return 0;
}

static struct frame_rows rows_of(const struct render *render, int frame, struct row_range strip)
{
    const struct frame *placed = &render->layout->frames[frame];
    return (struct frame_rows){placed, frame, max_int(strip.first, placed->source.y),
                               min_int(strip.end, placed->source.y + placed->source.height),
                               .albedo = render->stored_albedo.window->rows};
}

/* Until the answer is given or, if `wants_each_frame`, until no row can change any frame's. */
static bool scan_edges(struct scan *scan, struct edge_tally *tally, bool wants_each_frame)
{
    scan->strip_rows = pipeline_strip_rows(art_albedo(scan->bake->art)->width);
    bool is_done = false;
    for (struct frame_rows rows; !is_done && scan_next(scan, &rows);) {
        edge_tally_add(tally, &rows);
        is_done = scan->strip_is_done && edge_tally_decide(tally) &&
                  (!wants_each_frame || tally->answer == EDGES_OPEN);
    }
    return scan_end(scan);
}

static bool would_hold_too_much(const struct watch *watch, int end_row)
{
    if (watch->held_count == 0 || watch->has_read_ahead)
        return false;
    int frame = watch->held[0], first = watch->first_touch[frame];
    struct rect source = watch->render->layout->frames[frame].source;
    return end_row - first > PATIENT_ROWS && !edge_is_known(&watch->tally, frame) &&
           scan_is_better_than_holding(watch->bake->art, MAP_ALBEDO,
                                       source.y + source.height - first);
}

static bool read_ahead(struct watch *watch, struct diag *diag)
{
    const struct layout *layout = watch->render->layout;
    struct scan scan = {watch->bake, map_bit(MAP_ALBEDO), .diag = diag, .leaves_art_alone = true};
    edge_tally_start(&watch->tally, layout,
                     memset(watch->tally.borders, 0, edge_tally_bytes(layout)));
    watch->has_read_ahead = true;
    return scan_edges(&scan, &watch->tally, true);
}

static bool watch_edges(struct watch *watch, struct task *task, struct diag *diag)
{
    const struct render *render = watch->render;
    const struct strip_index *index = &watch->index;
    for (int i = index->starts[task->strip]; i < index->starts[task->strip + 1]; i++) {
        int frame = index->frames[i], *touch = &watch->first_touch[frame];
        struct frame_rows rows = rows_of(render, frame, task->rows);
        if (!watch->has_read_ahead)
            edge_tally_add(&watch->tally, &rows);
        if (!*touch && (*touch = first_touch(
                            &rows, max_int(margin_of(render, &render->frame_states[frame]), 1))))
            watch->held[watch->held_count++] = frame;
    }
    if (would_hold_too_much(watch, task->rows.end) && !read_ahead(watch, diag))
        return false;
    if (edge_tally_decide(&watch->tally))
        guess_record(watch->bake->guesses, GUESS_EDGE, watch->tally.answer);
    int kept = 0;
    for (int i = 0; i < watch->held_count; i++) {
        int frame = watch->held[i];
        if (edge_is_known(&watch->tally, frame)) {
            render->frame_states[frame].is_open = edge_is_open(&watch->tally, frame);
        } else {
            watch->held[kept++] = frame;
            task->settled_rows = min_int(task->settled_rows, watch->first_touch[frame] - 1);
        }
    }
    watch->held_count = kept;
    return true;
}

static int pad_lacking(const struct render *render, int frame)
{
    return stages_pad_needed(render->look, render->map_set, render->frame_states[frame].basis) -
           render->layout->pad;
}

static bool may_be_cramped(const struct render *render, int frame)
{
    return frame_is_trimmed(&render->layout->frames[frame]) && !render->frame_states[frame].wraps &&
           pad_lacking(render, frame) > 0;
}

static void watch_room(struct watch *watch, const struct task *task)
{
    const struct render *render = watch->render;
    const struct strip_index *index = &watch->index;
    for (int i = index->starts[task->strip]; i < index->starts[task->strip + 1]; i++) {
        int frame = index->frames[i];
        struct frame_rows rows = rows_of(render, frame, task->rows);
        if (!watch->is_cramped[frame] && may_be_cramped(render, frame))
            watch->is_cramped[frame] = first_touch(&rows, pad_lacking(render, frame));
    }
}

static bool is_cropped_too_tightly(const struct watch *watch, int frame)
{
    return watch->tally.layout && !frame_is_trimmed(&watch->tally.layout->frames[frame]) &&
           !edge_is_open(&watch->tally, frame) && edge_is_cropped(&watch->tally, frame) &&
           pad_lacking(watch->render, frame) > 0;
}

static void note_lack_of_room(const struct watch *watch, struct diag *diag)
{
    const struct layout *layout = watch->render->layout;
    int cramped = 0, cropped = 0;
    for (int i = 0; i < layout->frame_count; i++) {
        cramped += watch->is_cramped[i];
        cropped += is_cropped_too_tightly(watch, i);
    }
    if (cramped)
        diag_note(diag, "%d trimmed frame%s had no room for the look; give --pad auto", cramped,
                  cramped == 1 ? "" : "s");
    if (cropped && layout->is_plain)
        diag_note(diag, "is cropped too tightly to have room for the look; give --pad auto, or "
                        "--grid if it is a sheet");
    else if (cropped)
        diag_note(diag, "%d frame%s cropped too tightly to have room for the look; give --pad auto",
                  cropped, cropped == 1 ? " is" : "s are");
}

static bool watch_strip(void *context, struct task *task, struct diag *diag)
{
    struct watch *watch = context;
    if (watch->tally.layout && !watch_edges(watch, task, diag))
        return false;
    watch_room(watch, task);
    if (task->strip == watch->index.strip_count - 1)
        note_lack_of_room(watch, diag);
    return true;
}

static void add_watch(struct render *render, const struct bake *bake, bool guesses_edge)
{
    struct pipeline *pipeline = render->pipeline;
    struct raster *albedo = &render->stored_albedo;
    int height = albedo->window->height, strip_rows = albedo->window->block_rows;
    size_t count = (size_t)render->layout->frame_count;
    struct watch *watch = pipeline_alloc(pipeline, 1, sizeof *watch);
    if (!watch)
        return;
    *watch = (struct watch){render, bake, .is_cramped = pipeline_alloc(pipeline, count, 1)};
    watch->first_touch = pipeline_alloc(pipeline, count, sizeof(int));
    watch->held = pipeline_alloc(pipeline, count, sizeof(int));
    void *memory = pipeline_alloc(pipeline, 1, edge_tally_bytes(render->layout));
    if (!strip_index_build(&watch->index, render, height, strip_rows, STRIPS_OF_SOURCE, 0))
        return;
    if (guesses_edge)
        edge_tally_start(&watch->tally, render->layout, memory);
    albedo->gate = pipeline_add(pipeline, &(struct node_plan){
                                              .name = "edges",
                                              .height = height,
                                              .strip_rows = strip_rows,
                                              .in_order = true,
                                              .run = watch_strip,
                                              .context = watch,
                                          });
    node_needs(albedo->gate, albedo->node, 0);
    render->maps[MAP_ALBEDO].gate = albedo->gate;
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

static bool has_trimmed_frames(const struct layout *layout)
{
    for (int i = 0; i < layout->frame_count; i++)
        if (frame_is_trimmed(&layout->frames[i]))
            return true;
    return false;
}

void borders_add(struct render *render, const struct bake *bake)
{
    const struct layout *layout = render->layout;
    enum frame_edge edge = render->look->frames.edge;
    bool guesses_edge = is_guessed(render->look, layout, render->map_set);
    bool is_trimmed = has_trimmed_frames(layout);
    if (edge == EDGE_AUTO && layout->pad == 0 && !render->has_alpha && !is_trimmed) {
        guess_record(guesses_edge ? bake->guesses : NULL, GUESS_EDGE, EDGES_OPEN);
        edge = EDGE_OPEN;
        guesses_edge = false;
    }
    for (int i = 0; i < layout->frame_count; i++) {
        render->frame_states[i].is_open = edge == EDGE_OPEN;
        if (edge == EDGE_WRAP)
            wrap(&render->frame_states[i], layout->pad);
    }
    if (guesses_edge || is_trimmed)
        add_watch(render, bake, guesses_edge);
}

bool borders_guess(const struct bake *bake, struct diag *diag)
{
    const struct layout *layout = bake->layout;
    if (!is_guessed(bake->look, layout, art_map_set(bake->art)))
        return true;
    struct edge_tally tally = {.answer = EDGES_OPEN};
    if (art_albedo(bake->art)->has_alpha || has_trimmed_frames(layout)) {
        void *memory = memory_zeroed(1, edge_tally_bytes(layout), diag);
        if (!memory)
            return false;
        edge_tally_start(&tally, layout, memory);
        bool ok =
            scan_edges(&(struct scan){bake, map_bit(MAP_ALBEDO), .diag = diag}, &tally, false);
        free(memory);
        if (!ok)
            return false;
    }
    guess_record(bake->guesses, GUESS_EDGE, tally.answer);
    return true;
}
