#include "render/tiling/pass.h"

#include <string.h>

#include "render/tiling/frame_index.h"

enum {
    TILE_PIXELS = 4096, /* its planes of floats all stay in the second-level cache */
    TILE_WIDTH = 256,
    AREA_WIDTH = 256,
    AREA_REACHES = 4, /* an area's sides are at least this many times the reach */
    PART_PIXELS = 1 << 18,
};

struct running_pass {
    struct pass pass;
    const struct scene *scene;
    struct layer output;
    struct band_index index;
    int reach, parts, tile_pixels;
    int area_width, area_height;
};

/* The piece of `whole` with this number, among pieces of at most that size. They are evened out,
 * since a sliver costs almost as much as a full piece. Empty after the last. */
static struct rect piece_of(struct rect whole, int width, int height, int number)
{
    int columns = divide_up(whole.width, width), rows = divide_up(whole.height, height);
    width = divide_up(whole.width, columns);
    height = divide_up(whole.height, rows);
    struct rect piece = {whole.x + number % columns * width, whole.y + number / columns * height,
                         width, height};
    return rect_intersect(piece, whole);
}

/* Returns the part of an area that the pass can leave anything in, and clears the rest. */
static struct rect clear_margins(const struct running_pass *running, const struct tile *area)
{
    const struct pass *pass = &running->pass;
    struct rect all = area->rect;
    if (!pass->spread)
        return all;
    int spread = pass->spread(area, pass->subject);
    struct rect part = tile_visible_part(area, pass->inputs[0], rect_grow(all, spread));
    part = rect_is_empty(part) ? (struct rect){all.x, all.y, 0, 0}
                               : rect_intersect(rect_grow(part, spread), all);
    int right = part.x + part.width, bottom = part.y + part.height;
    const struct rect margins[] = {
        {all.x, all.y, all.width, part.y - all.y},
        {all.x, part.y, part.x - all.x, part.height},
        {right, part.y, all.x + all.width - right, part.height},
        {all.x, bottom, all.width, all.y + all.height - bottom},
    };
    for (size_t i = 0; i < COUNT_OF(margins); i++)
        tile_write_zeros(area, &running->output, margins[i]);
    return part;
}

static void run_area(const struct running_pass *running, struct tile tile)
{
    const struct pass *pass = &running->pass;
    tile.rect = clear_margins(running, &tile);
    if (rect_is_empty(tile.rect))
        return;
    struct scratch_mark before_area = scratch_mark(tile.scratch);
    const void *prepared = pass->prepare ? pass->prepare(&tile, pass->subject) : NULL;
    struct scratch_mark before_tile = scratch_mark(tile.scratch);
    struct rect area = tile.rect;
    int height = running->tile_pixels / min_int(area.width, TILE_WIDTH);
    for (int i = 0; !rect_is_empty(tile.rect = piece_of(area, TILE_WIDTH, height, i)); i++) {
        struct patch result = pass->run(&tile, pass->subject, prepared);
        if (result.values)
            tile_write(&tile, &running->output, result);
        else
            tile_write_zeros(&tile, &running->output, tile.rect);
        scratch_release(tile.scratch, before_tile);
    }
    scratch_release(tile.scratch, before_area);
}

/* The parts of a band share out its areas by their middles. */
static void run_areas(const struct running_pass *running, struct tile tile, const struct task *task)
{
    int width = running->scene->layout->width;
    struct rect band = {0, task->rows.first, width, task->rows.end - task->rows.first};
    struct rect whole = rect_intersect(band, tile.canvas->frame->target);
    for (int i = 0;; i++) {
        struct rect area = piece_of(whole, running->area_width, running->area_height, i);
        if (rect_is_empty(area))
            break;
        tile.rect = canvas_upright(tile.canvas, area);
        if ((area.x + area.width / 2) * running->parts / width == task->part)
            run_area(running, tile);
    }
}

struct pass_task {
    const struct running_pass *running;
    const struct task *task;
};

static void run_frames(void *context, struct scratch *scratch)
{
    const struct pass_task *work = context;
    const struct running_pass *running = work->running;
    const struct task *task = work->task;
    const struct scene *scene = running->scene;
    const struct band_index *index = &running->index;
    struct tile tile = {scene, scene->look, .scratch = scratch};
    for (int i = index->starts[task->band]; i < index->starts[task->band + 1]; i++) {
        tile.canvas = &scene->canvases[index->frames[i]];
        tile.rect = tile.canvas->room;
        if (!running->pass.run_frame)
            run_areas(running, tile, task);
        else if (i % running->parts == task->part)
            running->pass.run_frame(&tile, running->pass.subject);
        scratch_release(tile.scratch, (struct scratch_mark){0});
    }
}

static bool run_task(void *context, struct task *task, struct diag *diag)
{
    const struct running_pass *running = context;
    return scratch_run(&running->scene->scratches[task->worker], run_frames,
                       &(struct pass_task){running, task}, diag);
}

/* The rows of a layer that one frame's share of a band reads. */
static struct row_range rows_read(const struct running_pass *running, const struct frame *frame,
                                  int band, const struct layer *layer)
{
    struct rect rect = layer->is_input ? frame->source : frame->target;
    struct row_range all = {rect.y, rect.y + rect.height};
    if (running->pass.run_frame)
        return all;
    int shift =
        layer->is_input ? frame->source.y - frame->target.y - running->scene->layout->pad : 0;
    int first = band * running->index.band_rows + shift, end = first + running->index.band_rows;
    return (struct row_range){
        clamp_int(first - running->reach, all.first, all.end - 1),
        layer->is_made_by_frame ? all.end : clamp_int(end + running->reach, all.first + 1, all.end),
    };
}

static void add_input(const struct running_pass *running, const struct layer *layer)
{
    const struct scene *scene = running->scene;
    const struct band_index *index = &running->index;
    struct row_range *rows =
        pipeline_alloc(scene->pipeline, (size_t)index->band_count, sizeof *rows);
    if (!rows)
        return;
    for (int band = 0; band < index->band_count; band++) {
        rows[band].first = LIMIT_IMAGE_SIDE;
        for (int i = index->starts[band]; i < index->starts[band + 1]; i++) {
            struct row_range read =
                rows_read(running, &scene->layout->frames[index->frames[i]], band, layer);
            rows[band].first = min_int(rows[band].first, read.first);
            rows[band].end = max_int(rows[band].end, read.end);
        }
    }
    step_needs_rows(running->output.step, layer->step, rows);
    if (layer->gate)
        step_needs_rows(running->output.step, layer->gate, rows);
}

/* Returns the height of a band. */
static int choose_sizes(struct running_pass *running)
{
    const struct scene *scene = running->scene;
    const struct pass *pass = &running->pass;
    int width = scene->layout->width, band_rows = pipeline_band_rows(width), tallest = 1;
    for (int i = 0; i < scene->layout->frame_count; i++) {
        tallest = max_int(tallest, scene->layout->frames[i].target.height);
        if (pass->reach)
            running->reach =
                max_int(running->reach, pass->reach(scene, &scene->canvases[i], pass->subject));
    }
    /* For one small sprite, touching scratch for the first time is a good part of the run. */
    running->tile_pixels =
        clamp_int(width * scene->layout->height / 4, TILE_PIXELS / 4, TILE_PIXELS);
    int side = AREA_REACHES * running->reach;
    band_rows *= clamp_int(divide_up(side, band_rows), 1, divide_up(tallest, band_rows));
    running->area_width = scene->tile_width ? scene->tile_width : max_int(2 * side, AREA_WIDTH);
    running->area_height = scene->tile_height ? scene->tile_height : band_rows;
    if (pass->run_frame)
        running->parts = min_int(scene->threads, scene->layout->frame_count);
    else
        running->parts = clamp_int(width * min_int(band_rows, tallest) / PART_PIXELS, 1,
                                   divide_up(width, running->area_width));
    return band_rows;
}

struct layer pass_add(const struct scene *scene, const struct pass *pass)
{
    struct running_pass *running =
        pass_keep(scene, &(struct running_pass){.pass = *pass, .scene = scene}, sizeof *running);
    if (!running)
        return (struct layer){0};
    const struct layout *layout = scene->layout;
    int band_rows = choose_sizes(running);
    if (!band_index_build(&running->index, scene, layout->height, band_rows,
                          pass->run_frame ? BAND_OF_LAST_ROW : BANDS_OF_TARGET, 0))
        return (struct layer){0};

    struct layer *output = &running->output;
    output->is_made_by_frame = pass->run_frame != NULL;
    output->window = pass->in_place ? pass->in_place->window : NULL;
    output->step = pipeline_add(scene->pipeline, &(struct step_plan){
                                                     .name = pass->name,
                                                     .height = layout->height,
                                                     .band_rows = band_rows,
                                                     .parts = running->parts,
                                                     .output = output->window,
                                                     .run = run_task,
                                                     .context = running,
                                                 });
    if (pass->run)
        output->window = step_make_output(output->step, layout->width, pass->format);
    if (pass->in_place)
        add_input(running, pass->in_place);
    for (int i = 0; i < PASS_MAX_INPUTS; i++)
        if (pass->inputs[i] && layer_exists(pass->inputs[i]))
            add_input(running, pass->inputs[i]);
    return *output;
}

void *pass_keep(const struct scene *scene, const void *subject, size_t size)
{
    void *copy = pipeline_alloc(scene->pipeline, 1, size);
    return copy ? memcpy(copy, subject, size) : NULL;
}
