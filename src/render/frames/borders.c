/* With frames.edge "auto", a frame is open if it has an opaque corner, and two of its corners
 * arrive with its last row. Until some art comes near the border, though, open and closed draw
 * the same bytes. So rows stream through, and are held back only from the first that shows art
 * near the border of a frame that is still undecided. */
#include "render/frames/borders.h"

#include "render/tiling/frame_index.h"
#include "render/finish/glow.h"
#include "render/needs.h"
#include "render/outline/outline.h"
#include "image/rgba8.h"

struct watch {
    const struct scene *scene;
    struct band_index index;
    int *first_touch; /* by frame: 1 + the first row with art near the border, or 0 */
    int cramped_frames;
};

int edges_room_needed(const struct look *look, float basis)
{
    return min_int(outline_spread(look, basis) + glow_spread(look, basis), LIMIT_REACH);
}

static bool looks_past_the_border(const struct scene *scene)
{
    const struct look *look = scene->look;
    return look->line_count > 0 || look->glow.strength > 0 ||
           !length_is_zero(look->outline.width) || !length_is_zero(look->rim.thickness) ||
           scene->normals > NORMALS_FROM_MAP;
}

static bool is_undecided(const struct scene *scene, const struct canvas *canvas)
{
    return scene->look->frames.edge == EDGE_AUTO && scene->layout->pad == 0 &&
           !frame_is_trimmed(canvas->frame) && !canvas->is_open;
}

/* Art this near the border lacks room, in a trimmed frame. In another it is drawn differently if
 * the frame is open: a glow reaches pixels whose own blur reaches the border. */
static int margin_of(const struct look *look, const struct canvas *canvas)
{
    if (frame_is_trimmed(canvas->frame))
        return edges_room_needed(look, canvas->basis);
    return outline_spread(look, canvas->basis) + 2 * glow_reach(look, canvas->basis);
}

static void watch_rows(struct watch *watch, int frame, struct row_range rows)
{
    const struct scene *scene = watch->scene;
    struct canvas *canvas = &scene->canvases[frame];
    struct rect rect = canvas->frame->source;
    int margin = max_int(margin_of(scene->look, canvas), 1);
    int side = min_int(margin, rect.width), last = rect.y + rect.height - 1;
    for (int y = max_int(rows.first, rect.y); y < rows.end && y <= last; y++) {
        const uint32_t *row = (const uint32_t *)scene->maps[MAP_ALBEDO].window->rows[y] + rect.x;
        if ((y == rect.y || y == last) && is_undecided(scene, canvas) &&
            (byte_of(row[0], 3) == 255 || byte_of(row[rect.width - 1], 3) == 255))
            canvas->is_open = true;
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
    const struct scene *scene = watch->scene;
    const struct canvas *canvas = &scene->canvases[frame];
    return watch->first_touch[frame] && frame_is_trimmed(canvas->frame) &&
           edges_room_needed(scene->look, canvas->basis) > scene->layout->pad;
}

static bool watch_band(void *context, struct task *task, struct diag *diag)
{
    struct watch *watch = context;
    const struct band_index *index = &watch->index;
    for (int i = index->starts[task->band]; i < index->starts[task->band + 1]; i++) {
        int frame = index->frames[i];
        const struct canvas *canvas = &watch->scene->canvases[frame];
        watch_rows(watch, frame, task->rows);
        if (canvas->frame->source.y + canvas->frame->source.height <= task->rows.end)
            watch->cramped_frames += is_cramped(watch, frame);
        else if (watch->first_touch[frame] && is_undecided(watch->scene, canvas))
            task->settled_rows = min_int(task->settled_rows, watch->first_touch[frame] - 1);
    }
    if (task->band == index->band_count - 1 && watch->cramped_frames)
        diag_note(diag, "%d trimmed frame%s had no room for the look; give --pad auto",
                  watch->cramped_frames, watch->cramped_frames == 1 ? "" : "s");
    return true;
}

void edges_add(struct scene *scene)
{
    bool needs_watch = false;
    for (int i = 0; i < scene->layout->frame_count; i++) {
        struct canvas *canvas = &scene->canvases[i];
        canvas->is_open = scene->look->frames.edge == EDGE_OPEN ||
                          (!scene->has_alpha && is_undecided(scene, canvas));
        needs_watch |= is_undecided(scene, canvas) || frame_is_trimmed(canvas->frame);
    }
    if (!needs_watch || !looks_past_the_border(scene))
        return;

    struct layer *albedo = &scene->maps[MAP_ALBEDO];
    int height = albedo->window->height, band_rows = albedo->window->block_rows;
    struct watch *watch = pipeline_alloc(scene->pipeline, 1, sizeof *watch);
    if (!watch || !band_index_build(&watch->index, scene, height, band_rows, BANDS_OF_SOURCE, 0))
        return;
    watch->scene = scene;
    watch->first_touch =
        pipeline_alloc(scene->pipeline, (size_t)scene->layout->frame_count, sizeof(int));
    albedo->gate = pipeline_add(scene->pipeline, &(struct step_plan){
                                                     .name = "edges",
                                                     .height = height,
                                                     .band_rows = band_rows,
                                                     .in_order = true,
                                                     .run = watch_band,
                                                     .context = watch,
                                                 });
    step_needs(albedo->gate, albedo->step, 0);
}
