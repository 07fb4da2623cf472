/* Building a pipeline, and its two ends. schedule.c runs it. */
#include "image/pipeline/pipeline.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/pipeline/node.h"

/* Starting and waking a thread costs about as much as baking a tenth of this. */
enum { PIXELS_A_THREAD = 48 << 10 };

int pipeline_useful_threads(int width, int height, int threads)
{
    return clamp_int(width * height / PIXELS_A_THREAD, 1, max_int(threads, 1));
}

int pipeline_band_rows(int width)
{
    return width <= 256 ? 128 : width <= 1024 ? 64 : 32;
}

struct pipeline *pipeline_new(struct diag *diag)
{
    struct pipeline *pipeline = memory_zeroed(1, sizeof *pipeline, diag);
    if (pipeline)
        pipeline->diag = diag;
    return pipeline;
}

void *pipeline_alloc(struct pipeline *pipeline, size_t count, size_t size)
{
    if (!pipeline || pipeline->failed)
        return NULL;
    void *memory = NULL;
    if (memory_reserve(&pipeline->blocks, &pipeline->block_capacity, pipeline->block_count + 1,
                       sizeof *pipeline->blocks, pipeline->diag))
        memory = memory_zeroed(count, size, pipeline->diag);
    if (memory)
        pipeline->blocks[pipeline->block_count++] = memory;
    pipeline->failed = !memory;
    return memory;
}

struct step *pipeline_add(struct pipeline *pipeline, const struct step_plan *plan)
{
    int band_count = divide_up(plan->height, plan->band_rows), parts = max_int(plan->parts, 1);
    struct step *step = pipeline_alloc(pipeline, 1, sizeof *step);
    int *parts_left = pipeline_alloc(pipeline, (size_t)band_count, sizeof *parts_left);
    if (!step || !parts_left)
        return NULL;
    int bands_done = divide_up(plan->rows_done, plan->band_rows);
    *step = (struct step){
        .plan = *plan,
        .pipeline = pipeline,
        .earlier = pipeline->last,
        .band_count = band_count,
        .next_task = bands_done * parts,
        .parts_left = parts_left,
        .bands_done = bands_done,
        .rows_ready = plan->rows_done,
    };
    step->plan.parts = parts;
    for (int band = 0; band < band_count; band++)
        parts_left[band] = parts;
    pipeline->last = step;
    return step;
}

/* Returns the new input's ranges, for the caller to fill. */
static struct row_range *add_input(struct step *step, struct step *from)
{
    if (!step || !from)
        return NULL;
    struct step_input *input = pipeline_alloc(step->pipeline, 1, sizeof *input);
    struct row_range *rows = pipeline_alloc(step->pipeline, (size_t)step->band_count, sizeof *rows);
    if (!input || !rows)
        return NULL;
    *input = (struct step_input){from, rows, step->inputs};
    step->inputs = input;
    return rows;
}

static void needs_around(struct step *step, struct step *from, int above, int below)
{
    struct row_range *rows = add_input(step, from);
    for (int band = 0; rows && band < step->band_count; band++) {
        int first = band * step->plan.band_rows, end = first + step->plan.band_rows;
        rows[band] =
            (struct row_range){max_int(first - above, 0), min_int(end + below, from->plan.height)};
    }
}

void step_needs(struct step *step, struct step *from, int reach)
{
    needs_around(step, from, reach, reach);
}

void step_needs_rows(struct step *step, struct step *from, const struct row_range *needed)
{
    struct row_range *rows = add_input(step, from);
    if (!rows)
        return;
    for (int band = 0, end = 0; band < step->band_count; band++)
        rows[band].end = end = max_int(end, needed[band].end);
    for (int band = step->band_count - 1, first = from->plan.height; band >= 0; band--) {
        if (needed[band].first < needed[band].end)
            first = min_int(first, needed[band].first);
        rows[band].first = first;
    }
}

struct reading {
    struct row_source *source;
    const struct row_window *window;
};

static bool read_band(void *context, struct task *task, struct diag *diag)
{
    const struct reading *reading = context;
    return reading->source->read(reading->source, reading->window->rows + task->rows.first,
                                 task->rows.end - task->rows.first, diag);
}

struct step *pipeline_add_source(struct pipeline *pipeline, const char *name,
                                 struct row_source *source, struct row_window *window)
{
    struct reading *reading = pipeline_alloc(pipeline, 1, sizeof *reading);
    if (!reading)
        return NULL;
    *reading = (struct reading){source, window};
    return pipeline_add(pipeline, &(struct step_plan){
                                      .name = name,
                                      .height = window->height,
                                      .band_rows = window->block_rows,
                                      .in_order = true,
                                      .rows_done = window->end,
                                      .output = window,
                                      .run = read_band,
                                      .context = reading,
                                  });
}

struct writing {
    struct row_sink *sink;
    const struct sink_header *header;
    const struct row_window *window;
};

static bool begin_file(void *context, struct task *task, struct diag *diag)
{
    const struct writing *writing = context;
    (void)task;
    return writing->sink->begin(writing->sink, writing->header, diag);
}

static bool pack_strip(void *context, struct task *task, struct diag *diag)
{
    const struct writing *writing = context;
    return writing->sink->pack(writing->sink, task->band, writing->window->rows, task->worker,
                               diag);
}

static bool write_strip(void *context, struct task *task, struct diag *diag)
{
    const struct writing *writing = context;
    return writing->sink->write(writing->sink, task->band, diag);
}

void pipeline_add_sink(struct pipeline *pipeline, struct step *from, struct row_sink *sink,
                       const struct sink_header *header)
{
    struct writing *writing = pipeline_alloc(pipeline, 1, sizeof *writing);
    if (!writing)
        return;
    *writing = (struct writing){sink, header, from->plan.output};
    struct step_plan plan = {.name = "write", .height = header->height, .context = writing};

    plan.band_rows = header->height;
    plan.run = begin_file;
    struct step *begin = pipeline_add(pipeline, &plan);
    needs_around(begin, from, 0, 1 - header->height);

    plan.name = "compress";
    plan.band_rows = sink->strip_rows(sink, header->width, header->height);
    plan.run = pack_strip;
    struct step *pack = pipeline_add(pipeline, &plan);
    step_needs(pack, begin, 0);
    needs_around(pack, from, 1, 0);

    plan.name = "write";
    plan.in_order = true;
    plan.run = write_strip;
    step_needs(pipeline_add(pipeline, &plan), pack, 0);
}

void step_times_add(struct step_times *times, const char *name, double seconds)
{
    int i = 0;
    while (times && i < times->count && strcmp(times->steps[i].name, name) != 0)
        i++;
    if (!times || i == STEP_TIMES_MAX)
        return;
    times->count = max_int(times->count, i + 1);
    times->steps[i].name = name;
    times->steps[i].seconds += seconds;
}

/* Recursive, to name the steps in the order of the flow. */
static void add_times(struct step_times *times, const struct step *last)
{
    if (last->earlier)
        add_times(times, last->earlier);
    step_times_add(times, last->plan.name, last->seconds);
}

bool pipeline_run(struct pipeline *pipeline, int threads, struct step_times *times)
{
    if (!pipeline)
        return false;
    if (!pipeline->failed && pipeline->last) {
        schedule_steps(pipeline, threads);
        add_times(times, pipeline->last);
    }
    bool succeeded = !pipeline->failed;
    for (struct step *step = pipeline->last; step; step = step->earlier)
        if (step->owns_output)
            window_free(step->plan.output);
    for (size_t i = 0; i < pipeline->block_count; i++)
        free(pipeline->blocks[i]);
    free(pipeline->blocks);
    free(pipeline);
    return succeeded;
}

struct row_window *step_make_output(struct step *step, int width, enum pixel_format format)
{
    struct row_window *window = step ? pipeline_alloc(step->pipeline, 1, sizeof *window) : NULL;
    if (!window)
        return NULL;
    step->plan.output = window;
    step->owns_output = true;
    step->pipeline->failed = !window_init(window, width, step->plan.height, format,
                                          pipeline_band_rows(width), step->pipeline->diag);
    return window;
}
