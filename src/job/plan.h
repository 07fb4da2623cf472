/* From the inputs as they were given to jobs with named outputs. Nothing is written yet. */
#pragma once

#include "job/destination.h"
#include "job/job.h"

/* The caller fills in the first group, and zeroes the rest. */
struct plan {
    const struct string_list *inputs;
    struct look_request request;
    const struct destination *destination;
    const struct input_choices *choices;
    const char *base; /* or NULL */
    const char *tag;  /* or NULL */

    struct job *jobs; /* in input order; one that cannot be done has failed already */
    size_t job_count, job_capacity;
    struct string_list skipped;       /* for each file that gets no job, a line that says why */
    struct string_list folders;       /* that were walked */
    struct string_list input_folders; /* the real paths of the input folders */
    bool collects;                    /* the frames of all jobs go into one output */
    struct string_list outputs;       /* then that, as a job would have it */
    struct styles *styles;            /* a list */
    struct finder *finder;
};

/* An error here is one of the whole run. Free the plan even then. */
bool plan_make(struct plan *plan, struct diag *diag);

/* Refuses to replace a file of the user's by the output with this number: of a job or, for NULL, of
 * the plan. */
bool plan_check_replacing(const struct plan *plan, const struct job *job, size_t index,
                          struct diag *diag);

/* What the run writes for the atlas file `path` at that step, or NULL. */
const char *plan_atlas_output(const struct plan *plan, const char *path, int step);

/* The folders where a new file could change the result, sorted, each as "" or with its slash. */
bool plan_list_searched_folders(const struct plan *plan, struct string_list *folders,
                                struct diag *diag);

void plan_free(struct plan *plan);

/* The parts of plan_make(), in their order. */
bool plan_gather(struct plan *plan, const char *input, struct diag *diag);
bool plan_group_atlas_pages(struct plan *plan, struct diag *diag);
