#include "render/tiling/pass.h"

#include <stdlib.h>
#include <string.h>

#include "render/tiling/frame_index.h"

enum {
    TILE_PIXELS = 4096, /* its planes of floats all stay in the second-level cache */
    TILE_HEIGHT = 32,
    AREA_WIDTH = 512,
    LEAST_GAP = 16, /* clear columns that are worth ending a tile for */
    AREA_HALOS = 2, /* an area is at least so many halos high, and four times that wide */
    PART_PIXELS = 1 << 15,
    SLICES_A_THREAD = 4,
};

struct running_pass {
    struct pass pass;
    const struct render *render;
    struct raster output;
    struct strip_index index;
    int halo, spread, least_rows, parts, tile_pixels;
    int area_width, area_height;
};

/* Cuts `whole` into even slices of at most that size, since a sliver costs almost as much as a full
 * one, and returns the one with this number. Empty after the last. */
static struct rect slice_of(struct rect whole, int width, int height, int number)
{
    int columns = divide_up(whole.width, width), rows = divide_up(whole.height, height);
    width = divide_up(whole.width, columns);
    height = divide_up(whole.height, rows);
    struct rect component = {whole.x + number % columns * width,
                             whole.y + number / columns * height, width, height};
    return rect_intersect(component, whole);
}

static void clear_around(const struct running_pass *running, const struct tile *tile,
                         struct rect all, struct rect part)
{
    part = rect_is_empty(part) ? (struct rect){all.x, all.y, 0, 0} : part;
    int right = part.x + part.width, bottom = part.y + part.height;
    const struct rect margins[] = {
        {all.x, all.y, all.width, part.y - all.y},
        {all.x, part.y, part.x - all.x, part.height},
        {right, part.y, all.x + all.width - right, part.height},
        {all.x, bottom, all.width, all.y + all.height - bottom},
    };
    for (size_t i = 0; i < COUNT_OF(margins); i++)
        if (!rect_is_empty(margins[i]))
            tile_write_zeros(tile, &running->output, frame_upright(tile->frame_state, margins[i]));
}

/* Gives the next part of the sheet that the pass may draw in, and clears what it leaves out. */
static bool next_busy(const struct running_pass *running, const struct tile *tile,
                      struct stretches *stretches, struct rect *busy)
{
    while (!rect_is_empty(stretches->left)) {
        struct rect taken = stretches_take(stretches, busy);
        clear_around(running, tile, taken, *busy);
        if (!rect_is_empty(*busy))
            return true;
    }
    return false;
}

static void run_tiles(const struct running_pass *running, struct tile tile, struct rect all,
                      const void *prepared)
{
    struct scratch_mark mark = scratch_mark(tile.scratch);
    int width = running->tile_pixels / all.height;
    struct rect rect;
    for (int i = 0; !rect_is_empty(rect = slice_of(all, width, all.height, i)); i++) {
        tile.rect = frame_upright(tile.frame_state, rect);
        struct patch result = running->pass.run(&tile, running->pass.context, prepared);
        if (result.values)
            tile_write(&tile, &running->output, result);
        else
            tile_write_zeros(&tile, &running->output, tile.rect);
        scratch_release(tile.scratch, mark);
    }
}

/* A band of a few rows has gaps that its area has not. */
static void run_bands(const struct running_pass *running, struct tile tile, struct rect all,
                      int spread)
{
    const struct pass *pass = &running->pass;
    struct scratch_mark mark = scratch_mark(tile.scratch);
    tile.rect = frame_upright(tile.frame_state, all);
    const void *prepared = pass->prepare ? pass->prepare(&tile, pass->context) : NULL;
    int height = max_int(running->tile_pixels / all.width, TILE_HEIGHT);
    struct stretches band = {tile.render, tile.frame_state, .spread = spread,
                             .least_gap = LEAST_GAP};
    for (int i = 0; !rect_is_empty(band.left = slice_of(all, all.width, height, i)); i++)
        for (struct rect busy; next_busy(running, &tile, &band, &busy);)
            run_tiles(running, tile, busy, prepared);
    scratch_release(tile.scratch, mark);
}

static void run_area(const struct running_pass *running, struct tile tile, struct rect area)
{
    const struct pass *pass = &running->pass;
    int spread =
        pass->spread ? pass->spread(tile.render, tile.frame_state, pass->context) : SPREAD_ANYWHERE;
    int least_gap = max_int(LEAST_GAP, running->least_rows / AREA_HALOS);
    struct stretches stretches = {tile.render, tile.frame_state, area, spread, least_gap};
    for (struct rect busy; next_busy(running, &tile, &stretches, &busy);)
        run_bands(running, tile, busy, spread);
}

void frame_state_free(struct frame_state *frame_state)
{
    free(frame_state->flat_areas.values);
    free(frame_state->inflation.values);
    free(frame_state->shadows.values);
    frame_state->flat_areas = frame_state->inflation = frame_state->shadows = (struct patch){0};
}

static void count_painted(struct frame_state *frame_state, struct rect area)
{
    int before = atomic_fetch_add(&frame_state->pixels_painted, rect_area(area));
    if (before + rect_area(area) == rect_area(frame_state->frame->target))
        frame_state_free(frame_state);
}

/* The parts of a strip share out its areas by their middles. */
static void run_areas(const struct running_pass *running, struct tile tile, const struct task *task)
{
    int width = running->render->layout->width;
    struct rect strip = {0, task->rows.first, width, task->rows.end - task->rows.first};
    struct rect whole = rect_intersect(strip, tile.frame_state->frame->target);
    for (int i = 0;; i++) {
        struct rect area = slice_of(whole, running->area_width, running->area_height, i);
        if (rect_is_empty(area))
            break;
        if ((area.x + area.width / 2) * running->parts / width != task->part)
            continue;
        run_area(running, tile, area);
        if (running->pass.frees_frames)
            count_painted(tile.frame_state, area);
    }
}

struct pass_task {
    const struct running_pass *running;
    const struct task *task;
};

static bool is_sliced(const struct running_pass *running)
{
    return running->pass.takes_slices && running->render->layout->frame_count == 1 &&
           running->render->threads > 1;
}

static void run_slice(const struct running_pass *running, struct tile tile, int part)
{
    struct rect all = tile.rect;
    tile.rect = slice_of(all, all.width, divide_up(all.height, running->parts), part);
    if (!rect_is_empty(tile.rect))
        running->pass.run_frame(&tile, running->pass.context);
}

static void run_frames(void *context, struct scratch *scratch)
{
    const struct pass_task *work = context;
    const struct running_pass *running = work->running;
    const struct task *task = work->task;
    const struct render *render = running->render;
    const struct strip_index *index = &running->index;
    struct tile tile = {render, render->look, .scratch = scratch};
    for (int i = index->starts[task->strip]; i < index->starts[task->strip + 1]; i++) {
        tile.frame_state = &render->frame_states[index->frames[i]];
        tile.rect = tile.frame_state->padded;
        if (!running->pass.run_frame)
            run_areas(running, tile, task);
        else if (is_sliced(running))
            run_slice(running, tile, task->part);
        else if (i % running->parts == task->part)
            running->pass.run_frame(&tile, running->pass.context);
        scratch_release(tile.scratch, (struct scratch_mark){0});
    }
}

static bool run_task(void *context, struct task *task, struct diag *diag)
{
    const struct running_pass *running = context;
    return scratch_run(&running->render->scratches[task->worker], run_frames,
                       &(struct pass_task){running, task}, diag);
}

/* The rows of a raster that one frame's share of a strip reads. */
static struct row_range rows_read(const struct running_pass *running, const struct frame *frame,
                                  int strip, const struct raster *raster, int halo)
{
    struct rect rect = raster->is_input ? frame->source : frame->target;
    struct row_range all = {rect.y, rect.y + rect.height};
    if (running->pass.run_frame || running->render->look->frames.edge == EDGE_WRAP)
        return all;
    int shift =
        raster->is_input ? frame->source.y - frame->target.y - running->render->layout->pad : 0;
    int first = strip * running->index.strip_rows + shift, end = first + running->index.strip_rows;
    return (struct row_range){
        clamp_int(first - halo, all.first, all.end - 1),
        raster->is_made_by_frame ? all.end : clamp_int(end + halo, all.first + 1, all.end),
    };
}

static void add_input(const struct running_pass *running, const struct raster *raster, int halo)
{
    const struct render *render = running->render;
    const struct strip_index *index = &running->index;
    struct row_range *rows =
        pipeline_alloc(render->pipeline, (size_t)index->strip_count, sizeof *rows);
    if (!rows)
        return;
    for (int strip = 0; strip < index->strip_count; strip++) {
        rows[strip].first = LIMIT_IMAGE_SIDE;
        for (int i = index->starts[strip]; i < index->starts[strip + 1]; i++) {
            struct row_range read =
                rows_read(running, &render->layout->frames[index->frames[i]], strip, raster, halo);
            rows[strip].first = min_int(rows[strip].first, read.first);
            rows[strip].end = max_int(rows[strip].end, read.end);
        }
    }
    node_needs_rows(running->output.node, raster->node, rows);
    if (raster->gate)
        node_needs_rows(running->output.node, raster->gate, rows);
}

/* The most on any frame. */
static int longest(const struct running_pass *running, pass_length *length)
{
    const struct render *render = running->render;
    int most = 0;
    for (int i = 0; length && i < render->layout->frame_count; i++)
        most = max_int(most, length(render, &render->frame_states[i], running->pass.context));
    return most;
}

/* Returns the height of a strip. */
static int choose_sizes(struct running_pass *running)
{
    const struct render *render = running->render;
    const struct pass *pass = &running->pass;
    int width = render->layout->width, strip_rows = pipeline_strip_rows(width), tallest = 1;
    for (int i = 0; i < render->layout->frame_count; i++)
        tallest = max_int(tallest, render->layout->frames[i].target.height);
    running->halo = longest(running, pass->halo);
    running->spread = longest(running, pass->spread);
    running->least_rows =
        pass->area_rows ? longest(running, pass->area_rows) : AREA_HALOS * running->halo;
    /* For one small sprite, touching scratch for the first time is a good part of the run. */
    running->tile_pixels =
        clamp_int(width * render->layout->height / 4, TILE_PIXELS / 4, TILE_PIXELS);
    int side = max_int(running->least_rows, running->halo);
    strip_rows *=
        clamp_int(divide_up(running->least_rows, strip_rows), 1, divide_up(tallest, strip_rows));
    running->area_width = render->tile_width ? render->tile_width : max_int(4 * side, AREA_WIDTH);
    running->area_height = render->tile_height ? render->tile_height : strip_rows;
    if (is_sliced(running))
        running->parts = SLICES_A_THREAD * render->threads;
    else if (pass->run_frame)
        running->parts = min_int(render->threads, render->layout->frame_count);
    else if (strip_rows == pipeline_strip_rows(width))
        running->parts = 1;
    else /* a tall strip is the only one that is wanted, so the whole team has to share it */
        running->parts = clamp_int(width * min_int(strip_rows, tallest) / PART_PIXELS, 1,
                                   divide_up(width, running->area_width));
    return strip_rows;
}

struct raster pass_add(const struct render *render, const struct pass *pass)
{
    struct running_pass *running = pass_keep_context(
        render, &(struct running_pass){.pass = *pass, .render = render}, sizeof *running);
    if (!running)
        return (struct raster){0};
    const struct layout *layout = render->layout;
    int strip_rows = choose_sizes(running);
    if (!strip_index_build(&running->index, render, layout->height, strip_rows,
                           pass->run_frame ? STRIP_OF_LAST_ROW : STRIPS_OF_TARGET, 0))
        return (struct raster){0};

    struct raster *output = &running->output;
    output->is_made_by_frame = pass->run_frame != NULL;
    output->window = pass->in_place ? pass->in_place->window : NULL;
    output->node = pipeline_add(render->pipeline, &(struct node_plan){
                                                      .name = pass->name,
                                                      .height = layout->height,
                                                      .strip_rows = strip_rows,
                                                      .parts = running->parts,
                                                      .output = output->window,
                                                      .run = run_task,
                                                      .context = running,
                                                  });
    if (pass->run)
        output->window = node_make_output(output->node, layout->width, pass->format);
    if (pass->in_place)
        add_input(running, pass->in_place, running->halo);
    if (pass->spread && raster_exists(&render->occupancy.raster))
        add_input(running, &render->occupancy.raster, running->spread);
    for (int i = 0; i < PASS_MAX_INPUTS; i++)
        if (pass->inputs[i] && raster_exists(pass->inputs[i]))
            add_input(running, pass->inputs[i], running->halo);
    return *output;
}

void *pass_keep_context(const struct render *render, const void *context, size_t size)
{
    void *copy = pipeline_alloc(render->pipeline, 1, size);
    return copy ? memcpy(copy, context, size) : NULL;
}

int pass_length_zero(const struct render *render, const struct frame_state *frame_state,
                     const void *context)
{
    (void)render;
    (void)frame_state;
    (void)context;
    return 0;
}
