/* Deleting the outputs that no input has any more, and nothing else. */
#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/files.h"
#include "base/os/folder.h"
#include "base/path.h"
#include "job/replacing.h"
#include "job/sync/state.h"

struct pruning {
    struct sync *sync;
    struct string_list
        covered;      /* the inputs and input folders of this run, as the record has them */
    bool is_doubtful; /* an input folder could not be read, so what is gone is not known */
};

static bool add_covered(struct pruning *pruning, const char *path, struct diag *diag)
{
    char relative[PATH_MAX];
    return sync_folder_relative(&pruning->sync->folder, path, relative, diag) &&
           string_list_add(&pruning->covered, relative, diag);
}

static bool survey_inputs(struct pruning *pruning, const struct plan *plan, struct diag *diag)
{
    bool ok = true;
    for (size_t i = 0; ok && i < plan->folders.count; i++)
        ok = add_covered(pruning, plan->folders.items[i], diag);
    for (size_t i = 0; ok && i < plan->inputs->count; i++)
        ok = add_covered(pruning, plan->inputs->items[i], diag);
    for (size_t i = 0; i < plan->job_count; i++)
        pruning->is_doubtful |=
            plan->jobs[i].failed && file_status(plan->jobs[i].name).type != FILE_REGULAR;
    string_list_sort(&pruning->covered);
    return ok;
}

/* An input that exists and that this run knows nothing of is another command's, with its outputs.
 */
static bool has_lost_its_outputs(const struct pruning *pruning, const char *input)
{
    char path[PATH_MAX], folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", max_int((int)(path_name(input) - input) - 1, 0), input);
    if (pruning->is_doubtful)
        return false;
    if (record_find(&pruning->sync->next, ENTRY_INPUT, input) ||
        string_list_has(&pruning->covered, input) || string_list_has(&pruning->covered, folder))
        return true;
    return link_status(sync_folder_path(&pruning->sync->folder, input, path)).type ==
               FILE_UNKNOWN &&
           (errno == ENOENT || errno == ENOTDIR);
}

static bool is_as_we_wrote_it(const struct record_entry *output, const char *path)
{
    if (output->kind == ENTRY_OUTPUT)
        return output->stamp.checksum &&
               stamp_take_whole(path, &output->stamp).checksum == output->stamp.checksum;
    return file_status(path).changed >= (int64_t)output->stamp.changed - STAMP_TICK &&
           (replacing_is_allowed(path, REPLACE_BAKED_IMAGE) ||
            replacing_is_allowed(path, REPLACE_ATLAS));
}

static void remove_empty_folders(const struct sync *sync, char *path)
{
    for (char *slash; (slash = strrchr(path + strlen(sync->folder.given), '/'));) {
        *slash = '\0';
        if (!folder_remove(path))
            return;
    }
}

/* The record may list a file twice, as it was and as a run that was killed meant it to be. */
static bool prune_output(const struct sync *sync, const char *name, struct string_list *told,
                         struct diag *diag)
{
    const struct record_entry *known = record_find(&sync->folder.last, ENTRY_OUTPUT, name),
                              *pending = record_find(&sync->folder.last, ENTRY_PENDING, name);
    char path[PATH_MAX];
    if (link_status(sync_folder_path(&sync->folder, name, path)).type != FILE_REGULAR ||
        record_find(&sync->next, ENTRY_READ, name))
        return true;
    if (!(known && is_as_we_wrote_it(known, path)) &&
        !(pending && is_as_we_wrote_it(pending, path)))
        return !known ||
               string_list_take(
                   told,
                   memory_printf(diag, "%s: has no input any more, but was edited, so it is kept",
                                 path),
                   diag);
    if (!string_list_take(told,
                          memory_printf(diag, "%s: %s, as it has no input any more", path,
                                        sync->dry_run ? "would be deleted" : "deleted"),
                          diag))
        return false;
    if (sync->dry_run)
        return true;
    if (!file_remove(path))
        return diag_fail_errno(diag, "%s: cannot delete", path);
    remove_empty_folders(sync, path);
    return true;
}

/* Where the disk ignores case, the output of a renamed input may be the very file of the old. */
static bool is_claimed_as(const struct sync *sync, enum entry_kind kind, const char *name)
{
    char path[PATH_MAX];
    if (record_find(&sync->next, kind, name))
        return true;
    const struct record_entry *twin = record_find_caselessly(&sync->next, kind, name);
    if (!twin)
        return false;
    struct identity old = link_status(sync_folder_path(&sync->folder, name, path)).identity;
    return identity_equal(old,
                          link_status(sync_folder_path(&sync->folder, twin->path, path)).identity);
}

static bool is_claimed(const struct sync *sync, const char *name)
{
    return is_claimed_as(sync, ENTRY_OUTPUT, name) || is_claimed_as(sync, ENTRY_PENDING, name);
}

bool sync_prune(struct sync *sync, const struct plan *plan, struct record *kept,
                struct string_list *told, struct diag *diag)
{
    const struct record *last = &sync->folder.last;
    struct pruning pruning = {.sync = sync};
    bool ok = record_index(&sync->next, diag) && survey_inputs(&pruning, plan, diag);
    int carried = -1;
    for (size_t i = 0; ok && i < last->count; i++) {
        const struct record_entry *entry = &last->entries[i];
        if (!entry_is_output(entry) || is_claimed(sync, entry->path))
            continue;
        const struct record_entry *input = &last->entries[entry->input];
        if (has_lost_its_outputs(&pruning, input->path)) {
            ok = prune_output(sync, entry->path, told, diag);
            continue;
        }
        /* If another input has taken over one of its outputs, it is no longer up to date. */
        struct stamp stamp = input->stamp;
        for (const struct record_entry *other = input + 1;
             carried != entry->input && other < last->entries + last->count &&
             entry_is_output(other);
             other++)
            stamp.checksum = is_claimed(sync, other->path) ? 0 : stamp.checksum;
        ok = (carried == entry->input || record_add(kept, ENTRY_INPUT, input->path, stamp, diag)) &&
             record_add(kept, entry->kind, entry->path, entry->stamp, diag);
        carried = entry->input;
    }
    string_list_free(&pruning.covered);
    return ok;
}
