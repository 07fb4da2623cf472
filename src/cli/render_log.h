/* What the render command prints as it goes: messages, --dry-run, --json, -v and progress. */
#pragma once

#include "cli/options.h"
#include "cli/progress.h"
#include "job/batch.h"

enum { COUNTED_NOTES = 8 };

struct render_log {
    const struct options *options;
    const struct plan *plan;
    struct progress progress;
    size_t image_count;
    struct repeated_note {
        char text[DIAG_NOTE_BYTES];
        size_t count;
    } notes[COUNTED_NOTES];
    int write_error; /* the errno of the first failure on standard output, or 0 */
};

/* Returns the watcher that does the printing. */
struct batch_watcher render_log_start(struct render_log *log, const struct options *options,
                                      const struct plan *plan);

/* `times` may be NULL. */
bool render_log_end(struct render_log *log, const struct node_times *times, struct diag *diag);
