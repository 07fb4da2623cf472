/* Runs a pipeline: one parallel region, whose workers take the most urgent task under one lock
 * and sleep when there is none.
 *
 * Demand flows up from the last step, and keeps each step only a few bands ahead of those that
 * read it. Of the tasks that are wanted and ready, an in-order one goes first, because nobody can
 * help it catch up; otherwise the one furthest downstream, because it frees rows. */
#include <omp.h>
#include <pthread.h>

#include "base/workers.h"
#include "image/pipeline/node.h"

enum { IN_ORDER_LEAD_BANDS = 1 };

struct scheduler {
    struct pipeline *pipeline;
    int lookahead_bands;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    int sleepers, running;
};

static int next_band(const struct step *step)
{
    return step->next_task / step->plan.parts;
}

static bool is_done(const struct step *step)
{
    return step->bands_done == step->band_count;
}

/* The end of the bands that a step should be working towards. */
static int wanted_bands(const struct scheduler *scheduler, const struct step *step)
{
    int end = min_int(step->bands_done + scheduler->lookahead_bands, step->band_count);
    if (step->rows_wanted < 0)
        return end;
    int wanted = divide_up(step->rows_wanted, step->plan.band_rows);
    if (step->rows_ready < step->rows_wanted) /* it may be holding finished rows back */
        wanted = max_int(wanted, step->bands_done + 1);
    return min_int(wanted + (step->plan.in_order ? IN_ORDER_LEAD_BANDS : 0), end);
}

static bool has_inputs_ready(const struct step *step)
{
    for (const struct step_input *input = step->inputs; input; input = input->next)
        if (input->from->rows_ready < input->rows[next_band(step)].end)
            return false;
    return true;
}

/* The very last task ends the output, so it waits until nothing else can still fail. */
static bool must_wait_for_the_rest(const struct pipeline *pipeline, const struct step *step)
{
    if (step != pipeline->last || !step->inputs || next_band(step) < step->band_count - 1)
        return false;
    for (const struct step *other = step->earlier; other; other = other->earlier)
        if (!is_done(other))
            return true;
    return false;
}

static bool can_start(const struct pipeline *pipeline, const struct step *step)
{
    return next_band(step) < step->band_count && !(step->plan.in_order && step->running) &&
           has_inputs_ready(step) && !must_wait_for_the_rest(pipeline, step);
}

static struct step *most_urgent(const struct scheduler *scheduler)
{
    struct pipeline *pipeline = scheduler->pipeline;
    struct step *best = NULL, *unwanted = NULL;
    for (struct step *step = pipeline->last; step; step = step->earlier)
        step->rows_wanted = -1;
    for (struct step *step = pipeline->last; step; step = step->earlier) {
        if (is_done(step))
            continue;
        int end = wanted_bands(scheduler, step);
        for (struct step_input *input = step->inputs; input; input = input->next)
            input->from->rows_wanted =
                max_int(input->from->rows_wanted, end > 0 ? input->rows[end - 1].end : 0);
        if (!can_start(pipeline, step))
            continue;
        if (next_band(step) >= end)
            unwanted = unwanted ? unwanted : step;
        else if (!best || (step->plan.in_order && !best->plan.in_order))
            best = step;
    }
    /* Rows that nobody wants are still read, last of all: a file is checked to its end. */
    return best || scheduler->running ? best : unwanted;
}

static void drop_unneeded_rows(const struct pipeline *pipeline, struct row_window *window)
{
    int first = window->height;
    for (const struct step *step = pipeline->last; step; step = step->earlier) {
        if (is_done(step))
            continue;
        if (step->plan.output == window)
            first = min_int(first, step->bands_done * step->plan.band_rows);
        for (const struct step_input *input = step->inputs; input; input = input->next)
            if (input->from->plan.output == window)
                first = min_int(first, input->rows[step->bands_done].first);
    }
    window_drop(window, first);
}

static struct task take_task(struct step *step, int worker)
{
    int band = next_band(step), first = band * step->plan.band_rows;
    int end = min_int(first + step->plan.band_rows, step->plan.height);
    int part = step->next_task++ % step->plan.parts;
    return (struct task){{first, end}, band, part, worker, end};
}

static void finish_task(struct step *step, const struct task *task)
{
    step->parts_left[task->band]--;
    while (!is_done(step) && step->parts_left[step->bands_done] == 0)
        step->bands_done++;
    step->rows_ready = step->plan.in_order
                           ? task->settled_rows
                           : min_int(step->bands_done * step->plan.band_rows, step->plan.height);
    if (step->plan.output)
        drop_unneeded_rows(step->pipeline, step->plan.output);
    for (const struct step_input *input = step->inputs; input; input = input->next)
        if (input->from->plan.output)
            drop_unneeded_rows(step->pipeline, input->from->plan.output);
}

/* Called with the lock held, which is let go while the task runs. */
static bool run_task(struct scheduler *scheduler, struct step *step, int worker, struct diag *diag)
{
    struct task task = take_task(step, worker);
    if (step->plan.output && !window_extend(step->plan.output, task.rows.end, diag))
        return false;
    step->running++;
    scheduler->running++;
    if (scheduler->sleepers && most_urgent(scheduler))
        pthread_cond_signal(&scheduler->wake);

    pthread_mutex_unlock(&scheduler->lock);
    double start = omp_get_wtime();
    bool succeeded = step->plan.run(step->plan.context, &task, diag);
    double seconds = omp_get_wtime() - start;
    pthread_mutex_lock(&scheduler->lock);

    step->seconds += seconds;
    step->running--;
    scheduler->running--;
    if (succeeded)
        finish_task(step, &task);
    return succeeded;
}

static void work(void *context, int worker)
{
    struct scheduler *scheduler = context;
    struct pipeline *pipeline = scheduler->pipeline;
    struct diag diag = {0};
    pthread_mutex_lock(&scheduler->lock);
    while (!pipeline->failed) {
        struct step *step = most_urgent(scheduler);
        if (step) {
            if (!run_task(scheduler, step, worker, &diag))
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

void schedule_steps(struct pipeline *pipeline, int threads)
{
    struct scheduler scheduler = {
        .pipeline = pipeline,
        .lookahead_bands = threads + 1,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .wake = PTHREAD_COND_INITIALIZER,
    };
    workers_run(threads, work, &scheduler);
    /* Steps that wait for rows that never come must not pass for a finished file. */
    if (!pipeline->failed && !is_done(pipeline->last))
        pipeline->failed =
            !diag_fail(pipeline->diag, "internal error: the step \"%s\" could not finish",
                       pipeline->last->plan.name);
    pthread_cond_destroy(&scheduler.wake);
    pthread_mutex_destroy(&scheduler.lock);
}
