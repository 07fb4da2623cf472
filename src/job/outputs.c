#include "job/outputs.h"

#include <stdlib.h>

#include "base/memory.h"
#include "job/overwrite_check.h"
#include "job/sync/sync.h"

struct output *output_set_open(struct output_set *set, size_t index, struct diag *diag)
{
    if (!memory_reserve(&set->outputs, &set->capacity, index + 1, sizeof *set->outputs, diag))
        return NULL;
    while (set->count <= index)
        set->outputs[set->count++] = (struct output){0};
    struct output *output = &set->outputs[index];
    return output->stream || output_open(output, set->paths->items[index], diag) ? output : NULL;
}

bool output_set_add(struct output_set *set, char *path, enum replaceable what, struct diag *diag)
{
    const struct job_context *job_context = set->job_context;
    return string_list_take(set->paths, path, diag) &&
           overwrite_check_late(job_context->overwrite_check, path, diag) &&
           (job_context->force || sync_made(job_context->sync, path) ||
            replacing_check(path, what, diag));
}

bool output_set_commit(struct output_set *set, struct diag *diag)
{
    return output_commit(set->outputs, set->count, diag);
}

void output_set_free(struct output_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        output_free(&set->outputs[i]);
    free(set->outputs);
}
