/* Which jobs are up to date. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/folder.h"
#include "base/path.h"
#include "discover/name.h"
#include "job/overwrite_check.h"
#include "job/sync/fingerprint.h"
#include "job/sync/state.h"

struct sorted_reads {
    struct string_list paths; /* as the run has them */
    uint64_t *sums;           /* of each one's name and contents, or 0 */
};

static bool add_read(struct sync *sync, const char *relative, struct stamp stamp, struct diag *diag)
{
    sync->is_settled &= stamp.changed != 0;
    return record_add(&sync->next, ENTRY_READ, relative, stamp, diag);
}

static bool stamp_reads(struct sync *sync, struct sorted_reads *reads,
                        const struct overwrite_check *files, struct diag *diag)
{
    for (size_t i = 0; i < files->read_count; i++)
        if (!string_list_add(&reads->paths, files->reads[i], diag))
            return false;
    string_list_sort_uniquely(&reads->paths);
    reads->sums = memory_zeroed(reads->paths.count, sizeof *reads->sums, diag);
    for (size_t i = 0; reads->sums && i < reads->paths.count; i++) {
        char relative[PATH_MAX];
        if (!sync_folder_relative(&sync->folder, reads->paths.items[i], relative, diag))
            return false;
        const struct record_entry *before = record_find(&sync->folder.last, ENTRY_READ, relative);
        struct stamp stamp =
            stamp_take_whole(reads->paths.items[i], before ? &before->stamp : NULL);
        /* Presets and atlases were read before they were stamped. */
        sync->is_settled &= (int64_t)stamp.changed < sync->start - STAMP_TICK;
        reads->sums[i] = stamp.checksum ? checksum_text(stamp.checksum, path_name(relative)) : 0;
        if (!add_read(sync, relative, stamp, diag))
            return false;
    }
    return reads->sums != NULL;
}

static bool stamp_unread(struct sync *sync, const char *path, struct diag *diag)
{
    char relative[PATH_MAX];
    return sync_folder_relative(&sync->folder, path, relative, diag) &&
           add_read(sync, relative, stamp_take(*path ? path : ".", sync->start), diag);
}

/* A file that was passed over, such as an unused map, could become an input by what it holds. */
static bool stamp_folder(struct sync *sync, const struct sorted_reads *reads, const char *folder,
                         struct diag *diag)
{
    struct string_list names = {0};
    struct diag unlisted = {0};
    bool ok = stamp_unread(sync, folder, diag);
    sync->is_settled &= folder_list(folder, &names, &unlisted);
    for (size_t i = 0; ok && i < names.count; i++) {
        char *path = path_join(folder, names.items[i], diag);
        ok = path && (name_parse(path).kind == NAME_OTHER || string_list_has(&reads->paths, path) ||
                      stamp_unread(sync, path, diag));
        free(path);
    }
    string_list_free(&names);
    return ok;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* A sum of 0 stays 0: what cannot be read is never up to date. */
static uint64_t add_file(uint64_t sum, const struct sorted_reads *reads, const char *path)
{
    if (!path || !sum)
        return sum ? checksum_text(sum, NULL) | 1 : 0;
    char **found =
        bsearch(&path, reads->paths.items, reads->paths.count, sizeof path, compare_paths);
    uint64_t own = found ? reads->sums[found - reads->paths.items] : 0;
    return own ? checksum_bytes(sum, &own, sizeof own) | 1 : 0;
}

/* Only the styles that a file has count, so a change to one rule bakes only what it matches. */
static bool fingerprint_styles(uint64_t *sum, const struct styles *styles,
                               const struct sorted_reads *reads, struct diag *diag)
{
    for (int kind = 0; kind < styles->count; kind++) {
        const char *paths[STYLE_MAX_FILES];
        if (*sum && !fingerprint_preset(sum, styles->presets[kind], diag))
            return false;
        for (int i = style_files(&styles->by_kind[kind], paths) - 1; i >= 0; i--)
            *sum = add_file(*sum, reads, paths[i]);
    }
    return true;
}

static uint64_t fingerprint_job(const struct sync *sync, const struct job *job, uint64_t sum,
                                const struct sorted_reads *reads)
{
    for (const struct job_page *page = job->pages; sum && page < job->pages + job->page_count;
         page++) {
        sum = add_file(fingerprint_page(sum, page) | 1, reads, page->input.atlas_path);
        sum = add_file(sum, reads, page->input.atlas ? atlas_skeleton(page->input.atlas) : NULL);
        for (int role = 0; role < MAP_ROLE_COUNT; role++)
            sum = add_file(sum, reads, page->input.maps[role]);
    }
    for (size_t i = 0; sum && i < job->outputs.count; i++)
        sum = checksum_text(sum, sync_output_name(sync, job->outputs.items[i])) | 1;
    return sum;
}

static bool outputs_are_as_left(const struct sync *sync, const struct record_entry *input)
{
    const struct record *last = &sync->folder.last;
    for (const struct record_entry *entry = input + 1;
         entry < last->entries + last->count && entry_is_output(entry); entry++) {
        char path[PATH_MAX];
        if (entry->kind == ENTRY_PENDING || !entry->stamp.checksum ||
            stamp_take_whole(sync_folder_path(&sync->folder, entry->path, path), &entry->stamp)
                    .checksum != entry->stamp.checksum)
            return false;
    }
    return true;
}

static bool compare_jobs(struct sync *sync, struct plan *plan, const struct styles *styles,
                         const struct sorted_reads *reads, struct diag *diag)
{
    uint64_t look = sync->options | 1;
    if (!fingerprint_styles(&look, styles, reads, diag))
        return false;
    for (size_t i = 0; i < plan->job_count; i++) {
        struct job *job = &plan->jobs[i];
        struct sync_job *own = &sync->jobs[i];
        if (job->failed || job->pages[0].styles != styles)
            continue;
        own->fingerprint = fingerprint_job(sync, job, look, reads);
        job->is_up_to_date = own->fingerprint && own->input &&
                             own->input->stamp.checksum == own->fingerprint &&
                             outputs_are_as_left(sync, own->input);
    }
    return true;
}

static bool find_last_entries(struct sync *sync, const struct plan *plan, struct diag *diag)
{
    sync->jobs = memory_zeroed(plan->job_count, sizeof *sync->jobs, diag);
    for (size_t i = 0; sync->jobs && i < plan->job_count; i++) {
        char relative[PATH_MAX];
        if (!sync_folder_relative(&sync->folder, plan->jobs[i].name, relative, diag))
            return false;
        sync->jobs[i].input = record_find(&sync->folder.last, ENTRY_INPUT, relative);
    }
    return sync->jobs != NULL;
}

bool sync_compare(struct sync *sync, struct plan *plan, struct diag *diag)
{
    struct overwrite_check files = {0};
    struct sorted_reads reads = {0};
    struct string_list folders = {0};
    bool ok =
        record_index(&sync->folder.last, diag) && overwrite_check_read_plan(&files, plan, diag) &&
        stamp_reads(sync, &reads, &files, diag) &&
        plan_list_searched_folders(plan, &folders, diag) && find_last_entries(sync, plan, diag);
    for (size_t i = 0; ok && i < folders.count; i++)
        ok = stamp_folder(sync, &reads, folders.items[i], diag);
    for (const struct styles *styles = plan->styles; ok && styles; styles = styles->next)
        ok = compare_jobs(sync, plan, styles, &reads, diag);

    overwrite_check_free(&files);
    string_list_free(&reads.paths);
    string_list_free(&folders);
    free(reads.sums);
    return ok;
}
