/* Workers take jobs in input order, and each bakes its own on one thread. A job's size is known
 * only once its file is open, and a pipe can be opened only once. So a worker that finds a large
 * job parks it, open, and the team ends its round; the parked jobs then get every thread, one at a
 * time, and the next round begins. */
#include "job/batch.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/pages.h"
#include "base/os/process.h"
#include "base/path.h"
#include "base/workers.h"
#include "job/frames/deliver.h"
#include "job/sheets.h"

enum {
    LARGE_PIXELS = 1 << 21, /* below this, a file a thread is faster, while there are enough */
    IMAGES_PER_THREAD = 2,  /* fewer do not pay for starting it */
};

struct parked {
    struct job *job;
    struct opened_input opened;
};

struct batch {
    struct plan *plan;
    const struct batch_watcher *watcher;
    struct job_context job_context;

    pthread_mutex_t lock; /* guards the rest, and the watcher */
    size_t taken, reported, images_done, image_count;
    struct parked *parked; /* room for one a thread */
    int parked_count;
    bool any_failed, disk_is_full;
    atomic_int_least64_t collected_pixels;
};

static size_t images_of(const struct batch *batch, const struct job *job)
{
    return job->failed || job->is_up_to_date ? 0
                                             : (size_t)job->page_count * batch->plan->request.steps;
}

static void count_image(void *context)
{
    struct batch *batch = context;
    pthread_mutex_lock(&batch->lock);
    batch->watcher->on_progress(batch->watcher->context, ++batch->images_done, batch->image_count);
    pthread_mutex_unlock(&batch->lock);
}

static void report(struct batch *batch, struct job *job)
{
    if (!job->is_up_to_date)
        batch->watcher->on_job(batch->watcher->context, job);
    free(job->diag);
    job->diag = NULL;
}

static void end_job(struct batch *batch, struct job *job, const struct diag *diag)
{
    struct plan *plan = batch->plan;
    job_record(job, diag);
    pthread_mutex_lock(&batch->lock);
    job->is_done = true;
    batch->any_failed |= job->failed;
    batch->disk_is_full |= diag->error_number == ENOSPC || diag->error_number == EDQUOT;
    while (!plan->collects && batch->reported < plan->job_count &&
           plan->jobs[batch->reported].is_done)
        report(batch, &plan->jobs[batch->reported++]);
    pthread_mutex_unlock(&batch->lock);
}

static struct job *take_job(struct batch *batch)
{
    struct job *job = NULL;
    pthread_mutex_lock(&batch->lock);
    if (batch->taken < batch->plan->job_count && batch->parked_count == 0 && !batch->disk_is_full)
        job = &batch->plan->jobs[batch->taken++];
    pthread_mutex_unlock(&batch->lock);
    return job;
}

static bool wants_the_team(const struct batch *batch, const struct job *job,
                           const struct opened_input *opened)
{
    int threads = batch->job_context.run_options.threads;
    ptrdiff_t jobs_left = batch->plan->jobs + batch->plan->job_count - job;
    if (pipeline_useful_threads(opened->width, opened->height, threads) == 1)
        return false;
    return opened->width * opened->height >= LARGE_PIXELS || jobs_left < threads ||
           batch->image_count < (size_t)IMAGES_PER_THREAD * threads;
}

static void park(struct batch *batch, struct job *job, const struct opened_input *opened)
{
    pthread_mutex_lock(&batch->lock);
    batch->parked[batch->parked_count++] = (struct parked){job, *opened};
    pthread_mutex_unlock(&batch->lock);
}

/* In a folder, an animated file stays one if the format allows. */
static bool stays_animated(const struct job_context *job_context, const struct opened_input *opened)
{
    const struct destination *to = job_context->destination;
    return format_written_as(to->format)->write_animation && opened_is_animated(opened);
}

static void finish_job(struct job *job, const struct job_context *job_context,
                       struct opened_input *opened, struct diag *diag)
{
    struct output_set outputs = {job_context, .paths = &job->outputs};
    job->cuts_frames |= stays_animated(job_context, opened);
    bool ok = job->cuts_frames ? clip_bake(job, job_context, opened, diag)
                               : sheets_bake(job, opened, &outputs, diag);
    if (job->cuts_frames && !job_context->collected_pixels) {
        ok = ok && deliver_clips(&outputs, job, 1, diag);
        clip_free(&job->clip);
    }
    job_record(job, diag); /* even a note takes memory, and no failure may follow the renaming */
    if (ok && !job->failed)
        output_set_commit(&outputs, diag);
    output_set_free(&outputs);
}

static void start_job(struct batch *batch, struct job *job, const struct job_context *job_context)
{
    struct diag diag = {0};
    struct opened_input opened = {0};
    if (!job->failed && !job->is_up_to_date && job_open(job, 0, job_context, &opened, &diag)) {
        if (wants_the_team(batch, job, &opened)) {
            job_record(job, &diag);
            park(batch, job, &opened);
            return;
        }
        finish_job(job, job_context, &opened, &diag);
    }
    opened_close(&opened);
    end_job(batch, job, &diag);
}

static void add_times(struct node_times *total, const struct node_times *more)
{
    for (int i = 0; i < more->count; i++)
        node_times_add(total, more->nodes[i].name, more->nodes[i].seconds);
}

static void work(void *context, int worker)
{
    (void)worker;
    struct batch *batch = context;
    struct node_times times = {0}, *total = batch->job_context.run_options.times;
    struct job_context alone = batch->job_context;
    alone.run_options.threads = 1;
    alone.run_options.times = total ? &times : NULL;
    for (struct job *job; (job = take_job(batch));)
        start_job(batch, job, &alone);
    pthread_mutex_lock(&batch->lock);
    if (total)
        add_times(total, &times);
    pthread_mutex_unlock(&batch->lock);
}

static void run_parked(struct batch *batch)
{
    for (struct parked *at = batch->parked; at < batch->parked + batch->parked_count; at++) {
        struct diag diag = {0};
        if (!batch->disk_is_full) {
            finish_job(at->job, &batch->job_context, &at->opened, &diag);
            end_job(batch, at->job, &diag);
        }
        opened_close(&at->opened);
    }
    batch->parked_count = 0;
}

static int team_size(const struct batch *batch)
{
    size_t size = batch->job_context.run_options.threads,
           jobs = batch->plan->job_count - batch->taken;
    size_t worthwhile = batch->image_count / IMAGES_PER_THREAD;
    size = jobs < size ? jobs : size;
    return (int)(worthwhile < size ? worthwhile : size);
}

static bool deliver_collection(struct batch *batch, struct diag *diag)
{
    struct plan *plan = batch->plan;
    struct output_set outputs = {&batch->job_context, .paths = &plan->outputs};
    struct diag own = {0};
    bool ok = deliver_clips(&outputs, plan->jobs, plan->job_count, &own) &&
              output_set_commit(&outputs, &own);
    output_set_free(&outputs);
    for (int i = 0; ok && i < own.note_count; i++)
        diag_note(diag, "%s: %s", output_display_name(plan->destination->given), own.notes[i]);
    if (!ok) /* so that --json has a line with the error */
        job_record(&plan->jobs[0], &own);
    return ok;
}

/* Reports the jobs that were done out of turn, and counts those that were not. */
static void report_the_rest(struct batch *batch, struct diag *diag)
{
    size_t undone = 0;
    for (size_t i = batch->reported; i < batch->plan->job_count; i++)
        if (batch->plan->jobs[i].is_done)
            report(batch, &batch->plan->jobs[i]);
        else
            undone++;
    if (undone > 0)
        diag_fail(diag, "%s: the disk is full; stopped with %zu of %zu inputs not tried",
                  batch->plan->destination->given, undone, batch->plan->job_count);
}

bool batch_run(struct plan *plan, const struct job_context *job_context,
               const struct batch_watcher *watcher, struct diag *diag)
{
    struct batch batch = {
        .plan = plan,
        .watcher = watcher,
        .job_context = *job_context,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .parked = memory_alloc(job_context->run_options.threads, sizeof *batch.parked, diag),
    };
    if (!batch.parked)
        return false;
    batch.job_context.on_image = count_image;
    batch.job_context.context = &batch;
    batch.job_context.collected_pixels = plan->collects ? &batch.collected_pixels : NULL;
    for (size_t i = 0; i < plan->job_count; i++)
        batch.image_count += images_of(&batch, &plan->jobs[i]);
    /* Each thread holds an image, its maps and an output open: on a large machine, that is more
     * than the usual soft limit of 1,024. */
    if (team_size(&batch) > 1)
        process_allow_open_files((team_size(&batch) + 8) * (MAP_ROLE_COUNT + 1));
    /* In a stream, each thread would in time be the one to take a whole frame's memory. */
    if (plan->job_count == 1 && path_is_dash(plan->jobs[0].name))
        pages_share_one_heap();
    while (batch.taken < plan->job_count && !batch.disk_is_full) {
        workers_run(team_size(&batch), work, &batch);
        run_parked(&batch);
    }
    if (plan->collects && !batch.any_failed)
        batch.any_failed = !deliver_collection(&batch, diag);
    report_the_rest(&batch, diag);
    free(batch.parked);
    return !batch.any_failed;
}
