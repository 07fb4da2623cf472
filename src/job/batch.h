/* Running a plan's jobs on a team of threads. */
#pragma once

#include "job/plan.h"

/* Its calls come from any thread, one at a time. */
struct batch_watcher {
    void (*on_job)(void *context, const struct job *job); /* in input order */
    void (*on_progress)(void *context, size_t images_done, size_t image_count);
    void *context;
};

/* Returns whether every job succeeded. A job's own failure goes to the watcher, and `diag` gets
 * only what ended the batch early. */
bool batch_run(struct plan *plan, const struct job_context *job_context,
               const struct batch_watcher *watcher, struct diag *diag);
