/* From the clips of jobs to the one reel of an output. */
#pragma once

#include "job/job.h"

/* Takes the clips' bitmaps. Inputs follow in natural order, numbered files of one stem become an
 * animation, --tag keeps one animation, and the steps of --animate repeat all that. Messages start
 * with `name`. Free the reel even if this fails. */
bool reel_assemble(struct reel *reel, struct job *jobs, size_t job_count,
                   const struct job_context *job_context, const char *name, struct diag *diag);

/* Lists the frames of an assembled reel at one step, or at each in turn for ALL_STEPS. */
enum { ALL_STEPS = -1 };
bool reel_list_steps(struct timeline *listed, const struct reel *reel, int step, int steps,
                     struct diag *diag);
