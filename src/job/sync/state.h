/* Inside sync/: one run. */
#pragma once

#include "job/sync/folder.h"
#include "job/sync/sync.h"

struct sync {
    struct sync_folder folder;
    struct record next;
    bool dry_run;
    int64_t start;
    uint64_t options, command;
    bool is_settled; /* every stamp in `next` is trusted, and says all there is to say */
    struct sync_job {
        uint64_t fingerprint;             /* 0 if a file cannot be read */
        const struct record_entry *input; /* in the last record, or NULL */
    } * jobs;
};

/* The path of an output from the output folder. */
const char *sync_output_name(const struct sync *sync, const char *path);

/* Of the outputs in the last record that the next one lacks, deletes those that have lost their
 * input, and adds the others to `kept`. */
bool sync_prune(struct sync *sync, const struct plan *plan, struct record *kept,
                struct string_list *told, struct diag *diag);
