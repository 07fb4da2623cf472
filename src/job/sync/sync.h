/* --sync: baking only what would come out differently, and deleting what has lost its input.
 *
 * The record is written twice. Before baking it lists the outputs to come, so that a run that is
 * killed leaves none that the next one does not know. Afterwards it has their stamps. */
#pragma once

#include "job/plan.h"

struct sync;

/* `plan` has what its caller fills in. Takes the output folder, until sync_close(). */
struct sync *sync_open(const struct plan *plan, const struct frame_request *frames, bool dry_run,
                       struct diag *diag);

/* Whether the last run was this one, and no file or folder has changed. Then nothing need be
 * planned. */
bool sync_is_done(const struct sync *sync);

/* Marks the jobs of the finished plan that are up to date. */
bool sync_compare(struct sync *sync, struct plan *plan, struct diag *diag);

/* Whether an earlier run made this output. Accepts NULL. */
bool sync_made(const struct sync *sync, const char *path);

bool sync_start_baking(struct sync *sync, const struct plan *plan, struct diag *diag);

/* Deletes the outputs that no input has any more, or in a dry run only finds them, and adds a line
 * about each to `told`. */
bool sync_finish(struct sync *sync, const struct plan *plan, struct string_list *told,
                 struct diag *diag);

/* Accepts NULL. */
void sync_close(struct sync *sync);
