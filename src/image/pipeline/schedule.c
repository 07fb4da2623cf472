/* Runs a pipeline: one parallel region, whose workers take the most urgent task under one lock
 * and sleep when there is none.
 *
 * Demand flows up from the last node, and keeps each node only a few strips ahead of those that
 * read it. Of the tasks that are wanted and ready, an in-order one goes first, because nobody can
 * help it catch up; otherwise the one furthest downstream, because it frees rows. */
#include <omp.h>
#include <pthread.h>

#include "base/workers.h"
#include "image/pipeline/node.h"

enum { IN_ORDER_LEAD_STRIPS = 1 };

struct scheduler {
    struct pipeline *pipeline;
    int lookahead_strips;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    int sleepers, running;
};

static int next_strip(const struct node *node)
{
    return node->next_task / node->plan.parts;
}

static bool is_done(const struct node *node)
{
    return node->strips_done == node->strip_count;
}

/* The end of the strips that a node should be working towards. */
static int wanted_strips(const struct scheduler *scheduler, const struct node *node)
{
    int end = min_int(node->strips_done + scheduler->lookahead_strips, node->strip_count);
    if (node->rows_wanted < 0)
        return end;
    int wanted = divide_up(node->rows_wanted, node->plan.strip_rows);
    if (node->rows_ready < node->rows_wanted) /* it may be holding finished rows back */
        wanted = max_int(wanted, node->strips_done + 1);
    return min_int(wanted + (node->plan.in_order ? IN_ORDER_LEAD_STRIPS : 0), end);
}

static bool has_inputs_ready(const struct node *node)
{
    for (const struct node_input *input = node->inputs; input; input = input->next)
        if (input->from->rows_ready < input->rows[next_strip(node)].end)
            return false;
    return true;
}

/* The very last task ends the output, so it waits until nothing else can still fail. */
static bool must_wait_for_the_rest(const struct pipeline *pipeline, const struct node *node)
{
    if (node != pipeline->last || !node->inputs || next_strip(node) < node->strip_count - 1)
        return false;
    for (const struct node *other = node->earlier; other; other = other->earlier)
        if (!is_done(other))
            return true;
    return false;
}

static bool can_start(const struct pipeline *pipeline, const struct node *node)
{
    return next_strip(node) < node->strip_count && !(node->plan.in_order && node->running) &&
           has_inputs_ready(node) && !must_wait_for_the_rest(pipeline, node);
}

static struct node *most_urgent(const struct scheduler *scheduler)
{
    struct pipeline *pipeline = scheduler->pipeline;
    struct node *best = NULL, *unwanted = NULL;
    for (struct node *node = pipeline->last; node; node = node->earlier)
        node->rows_wanted = -1;
    for (struct node *node = pipeline->last; node; node = node->earlier) {
        if (is_done(node))
            continue;
        int end = wanted_strips(scheduler, node);
        for (struct node_input *input = node->inputs; input; input = input->next)
            input->from->rows_wanted =
                max_int(input->from->rows_wanted, end > 0 ? input->rows[end - 1].end : 0);
        if (!can_start(pipeline, node))
            continue;
        if (next_strip(node) >= end)
            unwanted = unwanted ? unwanted : node;
        else if (!best || (node->plan.in_order && !best->plan.in_order))
            best = node;
    }
    /* Rows that nobody wants are still read, last of all: a file is checked to its end. */
    return best || scheduler->running ? best : unwanted;
}

static void drop_unneeded_rows(const struct pipeline *pipeline, struct row_window *window)
{
    int first = window->height;
    for (const struct node *node = pipeline->last; node; node = node->earlier) {
        if (is_done(node))
            continue;
        if (node->plan.output == window)
            first = min_int(first, node->strips_done * node->plan.strip_rows);
        for (const struct node_input *input = node->inputs; input; input = input->next)
            if (input->from->plan.output == window)
                first = min_int(first, input->rows[node->strips_done].first);
    }
    window_drop(window, first);
}

static struct task take_task(struct node *node, int worker)
{
    int strip = next_strip(node), first = strip * node->plan.strip_rows;
    int end = min_int(first + node->plan.strip_rows, node->plan.height);
    int part = node->next_task++ % node->plan.parts;
    return (struct task){{first, end}, strip, part, worker, end};
}

static void finish_task(struct node *node, const struct task *task)
{
    node->parts_left[task->strip]--;
    while (!is_done(node) && node->parts_left[node->strips_done] == 0)
        node->strips_done++;
    node->rows_ready = node->plan.in_order
                           ? task->settled_rows
                           : min_int(node->strips_done * node->plan.strip_rows, node->plan.height);
    if (node->plan.output)
        drop_unneeded_rows(node->pipeline, node->plan.output);
    for (const struct node_input *input = node->inputs; input; input = input->next)
        if (input->from->plan.output)
            drop_unneeded_rows(node->pipeline, input->from->plan.output);
}

/* Called with the lock held, which is let go while the task runs. */
static bool run_task(struct scheduler *scheduler, struct node *node, int worker, struct diag *diag)
{
    struct task task = take_task(node, worker);
    if (node->plan.output && !window_extend(node->plan.output, task.rows.end, diag))
        return false;
    node->running++;
    scheduler->running++;
    if (scheduler->sleepers && most_urgent(scheduler))
        pthread_cond_signal(&scheduler->wake);

    pthread_mutex_unlock(&scheduler->lock);
    double start = omp_get_wtime();
    bool succeeded = node->plan.run(node->plan.context, &task, diag);
    double seconds = omp_get_wtime() - start;
    pthread_mutex_lock(&scheduler->lock);

    node->seconds += seconds;
    node->running--;
    scheduler->running--;
    if (succeeded)
        finish_task(node, &task);
    return succeeded;
}

static void work(void *context, int worker)
{
    struct scheduler *scheduler = context;
    struct pipeline *pipeline = scheduler->pipeline;
    struct diag diag = {0};
    pthread_mutex_lock(&scheduler->lock);
    while (!pipeline->failed) {
        struct node *node = most_urgent(scheduler);
        if (node) {
            if (!run_task(scheduler, node, worker, &diag))
                pipeline->failed = true;
        } else if (scheduler->running) {
            scheduler->sleepers++;
            pthread_cond_wait(&scheduler->wake, &scheduler->lock);
            scheduler->sleepers--;
        } else {
            break;
        }
    }
    diag_merge(pipeline->diag, &diag);
    pthread_cond_broadcast(&scheduler->wake);
    pthread_mutex_unlock(&scheduler->lock);
}

void schedule_nodes(struct pipeline *pipeline, int threads)
{
    struct scheduler scheduler = {
        .pipeline = pipeline,
        .lookahead_strips = threads + 1,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .wake = PTHREAD_COND_INITIALIZER,
    };
    workers_run(threads, work, &scheduler);
    /* Nodes that wait for rows that never come must not pass for a finished file. */
    if (!pipeline->failed && !is_done(pipeline->last))
        pipeline->failed =
            !diag_fail(pipeline->diag, "internal error: the step \"%s\" could not finish",
                       pipeline->last->plan.name);
    pthread_cond_destroy(&scheduler.wake);
    pthread_mutex_destroy(&scheduler.lock);
}
