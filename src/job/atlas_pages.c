/* Merges the jobs that belong to one atlas. Pages that are named beside their atlas file, as by a
 * shell's *, are baked once. Pages that are all in the run and need an atlas file share one atlas
 * file again. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "job/plan.h"

static const struct input *input_of(const struct job *job)
{
    return &job->pages[0].input;
}

/* Within an atlas: whole ones first, and then by page. */
static int compare_jobs(const void *a, const void *b)
{
    const struct job *left = *(struct job *const *)a, *right = *(struct job *const *)b;
    int order = strcmp(input_of(left)->atlas_path, input_of(right)->atlas_path);
    if (order == 0)
        order = right->is_whole_atlas - left->is_whole_atlas;
    return order ? order : input_of(left)->page - input_of(right)->page;
}

/* Leaves an empty job, which drop_empty_jobs() takes out. */
static void cancel(struct job *job)
{
    job_free(job);
    *job = (struct job){0};
}

static bool skip_pages(struct plan *plan, struct job **group, size_t count, struct diag *diag)
{
    for (size_t i = 1; i < count; i++) {
        if (group[i]->is_whole_atlas)
            continue;
        char *line =
            memory_printf(diag, "%s: skipped, as a page of %s", group[i]->name, group[0]->name);
        if (!string_list_take(&plan->skipped, line, diag))
            return false;
        cancel(group[i]);
    }
    return true;
}

static bool is_each_page_once(struct job **group, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (input_of(group[i])->page != (int)i || strcmp(group[i]->below, group[0]->below) != 0)
            return false;
    return (int)count == atlas_page_count(input_of(group[0])->atlas);
}

static bool merge_pages(struct job **group, size_t count, struct diag *diag)
{
    struct job *whole = group[0];
    struct job_page *pages = memory_alloc(count, sizeof *pages, diag);
    char *name = pages ? memory_printf(diag, "%s", input_of(whole)->atlas_path) : NULL;
    if (!name) {
        free(pages);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        pages[i] = group[i]->pages[0];
        if (i > 0)
            cancel(group[i]);
    }
    free(whole->name);
    free(whole->pages);
    whole->name = name;
    whole->pages = pages;
    whole->page_count = (int)count;
    whole->is_whole_atlas = true;
    return true;
}

static bool join_group(struct plan *plan, struct job **group, size_t count, struct diag *diag)
{
    if (group[0]->is_whole_atlas)
        return skip_pages(plan, group, count, diag);
    bool share_a_file = group[0]->pages[0].styles->moves_frames || plan->tag ||
                        destination_collects(plan->destination) ||
                        (group[0]->is_from_folder && plan->destination->is_folder);
    if (share_a_file && count > 1 && is_each_page_once(group, count))
        return merge_pages(group, count, diag);
    return true;
}

static void drop_empty_jobs(struct plan *plan)
{
    size_t kept = 0;
    for (size_t i = 0; i < plan->job_count; i++)
        if (plan->jobs[i].name)
            plan->jobs[kept++] = plan->jobs[i];
    plan->job_count = kept;
}

bool plan_group_atlas_pages(struct plan *plan, struct diag *diag)
{
    struct job **sorted = memory_alloc(plan->job_count, sizeof(struct job *), diag);
    if (!sorted)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < plan->job_count; i++)
        if (!plan->jobs[i].failed && input_of(&plan->jobs[i])->atlas)
            sorted[count++] = &plan->jobs[i];
    qsort(sorted, count, sizeof(struct job *), compare_jobs);
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && input_of(sorted[end])->atlas == input_of(sorted[first])->atlas)
            end++;
        ok = join_group(plan, sorted + first, end - first, diag);
    }
    free(sorted);
    drop_empty_jobs(plan);
    return ok;
}
