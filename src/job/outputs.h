/* The files that one job writes, which appear together or not at all. */
#pragma once

#include "base/os/output.h"
#include "job/job.h"
#include "job/replacing.h"

/* Starts as {job_context, paths}. */
struct output_set {
    const struct job_context *job_context;
    struct string_list *paths;
    struct output *outputs; /* in the order of `paths` */
    size_t count, capacity;
};

/* Opens the output with this number in `paths`, unless it is open. It moves with the next call. */
struct output *output_set_open(struct output_set *set, size_t index, struct diag *diag);

/* Appends an output that the plan did not know of, and checks it as the plan's were. `path` is
 * taken over. NULL, from an allocation, is a failure. */
bool output_set_add(struct output_set *set, char *path, enum replaceable what, struct diag *diag);

INLINE size_t output_set_last(const struct output_set *set)
{
    return set->paths->count - 1;
}

bool output_set_commit(struct output_set *set, struct diag *diag);
void output_set_free(struct output_set *set);
