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

int pipeline_strip_rows(int width)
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

struct node *pipeline_add(struct pipeline *pipeline, const struct node_plan *plan)
{
    int strip_count = divide_up(plan->height, plan->strip_rows), parts = max_int(plan->parts, 1);
    struct node *node = pipeline_alloc(pipeline, 1, sizeof *node);
    int *parts_left = pipeline_alloc(pipeline, (size_t)strip_count, sizeof *parts_left);
    if (!node || !parts_left)
        return NULL;
    int strips_done = divide_up(plan->rows_done, plan->strip_rows);
    *node = (struct node){
        .plan = *plan,
        .pipeline = pipeline,
        .earlier = pipeline->last,
        .strip_count = strip_count,
        .next_task = strips_done * parts,
        .parts_left = parts_left,
        .strips_done = strips_done,
        .rows_ready = plan->rows_done,
    };
    node->plan.parts = parts;
    for (int strip = 0; strip < strip_count; strip++)
        parts_left[strip] = parts;
    pipeline->last = node;
    return node;
}

/* Returns the new input's ranges, for the caller to fill. */
static struct row_range *add_input(struct node *node, struct node *from)
{
    if (!node || !from)
        return NULL;
    struct node_input *input = pipeline_alloc(node->pipeline, 1, sizeof *input);
    struct row_range *rows =
        pipeline_alloc(node->pipeline, (size_t)node->strip_count, sizeof *rows);
    if (!input || !rows)
        return NULL;
    *input = (struct node_input){from, rows, node->inputs};
    node->inputs = input;
    return rows;
}

static void needs_around(struct node *node, struct node *from, int above, int below)
{
    struct row_range *rows = add_input(node, from);
    for (int strip = 0; rows && strip < node->strip_count; strip++) {
        int first = strip * node->plan.strip_rows, end = first + node->plan.strip_rows;
        rows[strip] =
            (struct row_range){max_int(first - above, 0), min_int(end + below, from->plan.height)};
    }
}

void node_needs(struct node *node, struct node *from, int halo)
{
    needs_around(node, from, halo, halo);
}

void node_needs_rows(struct node *node, struct node *from, const struct row_range *needed)
{
    struct row_range *rows = add_input(node, from);
    if (!rows)
        return;
    for (int strip = 0, end = 0; strip < node->strip_count; strip++)
        rows[strip].end = end = max_int(end, needed[strip].end);
    for (int strip = node->strip_count - 1, first = from->plan.height; strip >= 0; strip--) {
        if (needed[strip].first < needed[strip].end)
            first = min_int(first, needed[strip].first);
        rows[strip].first = first;
    }
}

struct reading {
    struct row_source *source;
    const struct row_window *window;
};

static bool read_strip(void *context, struct task *task, struct diag *diag)
{
    const struct reading *reading = context;
    return reading->source->read(reading->source, reading->window->rows + task->rows.first,
                                 task->rows.end - task->rows.first, diag);
}

struct node *pipeline_add_source(struct pipeline *pipeline, const char *name,
                                 struct row_source *source, struct row_window *window)
{
    struct reading *reading = pipeline_alloc(pipeline, 1, sizeof *reading);
    if (!reading)
        return NULL;
    *reading = (struct reading){source, window};
    return pipeline_add(pipeline, &(struct node_plan){
                                      .name = name,
                                      .height = window->height,
                                      .strip_rows = window->block_rows,
                                      .in_order = true,
                                      .rows_done = window->end,
                                      .output = window,
                                      .run = read_strip,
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
    return writing->sink->pack(writing->sink, task->strip, writing->window->rows, task->worker,
                               diag);
}

static bool write_strip(void *context, struct task *task, struct diag *diag)
{
    const struct writing *writing = context;
    return writing->sink->write(writing->sink, task->strip, diag);
}

void pipeline_add_sink(struct pipeline *pipeline, struct node *from, struct row_sink *sink,
                       const struct sink_header *header)
{
    struct writing *writing = pipeline_alloc(pipeline, 1, sizeof *writing);
    if (!writing)
        return;
    *writing = (struct writing){sink, header, from->plan.output};
    struct node_plan plan = {.name = "write", .height = header->height, .context = writing};

    plan.strip_rows = header->height;
    plan.run = begin_file;
    struct node *begin = pipeline_add(pipeline, &plan);
    needs_around(begin, from, 0, 1 - header->height);

    plan.name = "compress";
    plan.strip_rows = sink->strip_rows(sink, header->width, header->height);
    plan.run = pack_strip;
    struct node *pack = pipeline_add(pipeline, &plan);
    node_needs(pack, begin, 0);
    needs_around(pack, from, 1, 0);

    plan.name = "write";
    plan.in_order = true;
    plan.run = write_strip;
    node_needs(pipeline_add(pipeline, &plan), pack, 0);
}

void node_times_add(struct node_times *times, const char *name, double seconds)
{
    int i = 0;
    while (times && i < times->count && strcmp(times->nodes[i].name, name) != 0)
        i++;
    if (!times || i == NODE_TIMES_MAX)
        return;
    times->count = max_int(times->count, i + 1);
    times->nodes[i].name = name;
    times->nodes[i].seconds += seconds;
}

/* Recursive, to name the nodes in the order of the flow. */
static void add_times(struct node_times *times, const struct node *last)
{
    if (last->earlier)
        add_times(times, last->earlier);
    node_times_add(times, last->plan.name, last->seconds);
}

bool pipeline_run(struct pipeline *pipeline, int threads, struct node_times *times)
{
    if (!pipeline)
        return false;
    if (!pipeline->failed && pipeline->last) {
        schedule_nodes(pipeline, threads);
        add_times(times, pipeline->last);
    }
    bool succeeded = !pipeline->failed;
    for (struct node *node = pipeline->last; node; node = node->earlier)
        if (node->owns_output)
            window_free(node->plan.output);
    for (size_t i = 0; i < pipeline->block_count; i++)
        free(pipeline->blocks[i]);
    arena_free(&pipeline->arena);
    free(pipeline->blocks);
    free(pipeline);
    return succeeded;
}

struct row_window *node_make_output(struct node *node, int width, enum pixel_format format)
{
    struct row_window *window = node ? pipeline_alloc(node->pipeline, 1, sizeof *window) : NULL;
    if (!window)
        return NULL;
    node->plan.output = window;
    node->owns_output = true;
    node->pipeline->failed = !window_init(window, width, node->plan.height, format,
                                          pipeline_strip_rows(width), node->pipeline->diag);
    window->shared_arena = &node->pipeline->arena;
    return window;
}
