/* From the inputs as they were given to jobs with named outputs. Nothing is written yet. */
#pragma once

#include "job/destination.h"
#include "job/job.h"

/* The caller fills in the first group, and zeroes the rest. */
struct plan {
    struct look_request request;
    const struct destination *destination;
    const struct input_choices *choices;
    const char *base; /* or NULL */

    struct job *jobs; /* in input order; one that cannot be done has failed already */
    size_t job_count, job_capacity;
    struct string_list skipped; /* for each file that gets no job, a line that says why */
    struct string_list folders; /* that were walked */
    struct styles *styles;      /* a list */
    struct finder *finder;
};

/* An error here is one of the whole run. Free the plan even then. */
bool plan_make(struct plan *plan, const struct string_list *inputs, struct diag *diag);

void plan_free(struct plan *plan);

/* The parts of plan_make(), in their order. */
bool plan_gather(struct plan *plan, const char *input, struct diag *diag);
bool plan_group_atlas_pages(struct plan *plan, struct diag *diag);
