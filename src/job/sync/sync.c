#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/clock.h"
#include "base/os/temporary.h"
#include "base/path.h"
#include "job/sync/fingerprint.h"
#include "job/sync/state.h"

static bool fingerprint_command(struct sync *sync, const struct plan *plan, struct diag *diag)
{
    const struct input_choices *choices = plan->choices;
    const char *const words[] = {sync->folder.current, plan->destination->given, plan->base,
                                 choices->atlas, choices->no_discover ? "" : NULL};
    uint64_t sum = sync->options;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        sum = checksum_text(sum, words[i]);
    for (int role = 0; role < MAP_ROLE_COUNT; role++)
        sum = checksum_text(sum, choices->maps[role]);
    for (size_t i = 0; i < plan->inputs->count; i++)
        sum = checksum_text(sum, plan->inputs->items[i]);
    bool ok = fingerprint_preset(&sum, plan->request.preset, diag);
    sync->command = sum | 1;
    return ok;
}

static void sweep_after_kill(const struct sync *sync)
{
    const struct record *last = &sync->folder.last;
    char folder[PATH_MAX], swept[PATH_MAX];
    temporary_sweep(sync_folder_path(&sync->folder, "", swept), last->writer);
    for (size_t i = 0; i < last->count; i++) {
        if (last->entries[i].kind != ENTRY_PENDING)
            continue;
        sync_folder_path(&sync->folder, last->entries[i].path, folder);
        folder[path_name(folder) - folder] = '\0';
        if (strcmp(folder, swept) != 0)
            temporary_sweep(memcpy(swept, folder, strlen(folder) + 1), last->writer);
    }
}

struct sync *sync_open(const struct plan *plan, const struct frame_request *frames, bool dry_run,
                       struct diag *diag)
{
    const struct destination *to = plan->destination;
    if (!to->names_inputs || strstr(to->stem + strlen(to->folder), "../")) {
        diag_fail(diag, "--sync: needs an output folder; give -o one, with a / at its end");
        return NULL;
    }
    struct sync *sync = memory_zeroed(1, sizeof *sync, diag);
    if (!sync)
        return NULL;
    sync->dry_run = dry_run;
    sync->is_settled = true;
    sync->options = fingerprint_options(plan, frames);
    if (!sync_folder_open(&sync->folder, to->folder, dry_run, diag) ||
        !fingerprint_command(sync, plan, diag)) {
        sync_close(sync);
        return NULL;
    }
    if (sync->folder.last.writer && !dry_run)
        sweep_after_kill(sync);
    sync->start = clock_now();
    return sync;
}

void sync_close(struct sync *sync)
{
    if (!sync)
        return;
    sync_folder_close(&sync->folder);
    record_free(&sync->next);
    free(sync->jobs);
    free(sync);
}

bool sync_is_done(const struct sync *sync)
{
    const struct record *last = &sync->folder.last;
    bool is_done = last->command == sync->command;
    for (size_t i = 0; is_done && i < last->count; i++) {
        const struct record_entry *entry = &last->entries[i];
        char path[PATH_MAX];
        is_done = entry->kind == ENTRY_INPUT ||
                  stamp_shows_no_change(
                      stamp_take(sync_folder_path(&sync->folder, entry->path, path), sync->start),
                      entry->stamp);
    }
    return is_done;
}

const char *sync_output_name(const struct sync *sync, const char *path)
{
    return path + strlen(sync->folder.given);
}

bool sync_made(const struct sync *sync, const char *path)
{
    return sync && record_find(&sync->folder.last, ENTRY_OUTPUT, sync_output_name(sync, path));
}

static bool add_entries(struct record *to, const struct record_entry *entries, size_t count,
                        struct diag *diag)
{
    for (size_t i = 0; i < count; i++)
        if (!record_add(to, entries[i].kind, entries[i].path, entries[i].stamp, diag))
            return false;
    return true;
}

static bool add_input(const struct sync *sync, struct record *record, const struct job *job,
                      uint64_t fingerprint, struct diag *diag)
{
    char relative[PATH_MAX];
    return sync_folder_relative(&sync->folder, job->name, relative, diag) &&
           record_add(record, ENTRY_INPUT, relative, (struct stamp){.checksum = fingerprint}, diag);
}

/* What an earlier run that was killed may have written counts from that run's start. */
static bool add_name(const struct sync *sync, struct record *record, const char *name,
                     struct diag *diag)
{
    const struct record_entry *earlier = record_find(&sync->folder.last, ENTRY_PENDING, name);
    return record_add(record, ENTRY_PENDING, name,
                      earlier ? earlier->stamp : (struct stamp){.changed = (uint64_t)sync->start},
                      diag);
}

/* Baking may add a JSON beside an image, or a page beside an atlas. */
static bool add_pending(const struct sync *sync, struct record *record, const struct job *job,
                        const struct destination *to, struct diag *diag)
{

    bool ok = add_input(sync, record, job, 0, diag);
    for (size_t i = 0; ok && i < job->outputs.count; i++) {
        const char *name = sync_output_name(sync, job->outputs.items[i]);
        char *beside = memory_printf(diag, "%.*s%s", (int)(path_extension(name) - name), name,
                                     to->export ? to->extension : ".json");
        ok = beside && add_name(sync, record, name, diag) && add_name(sync, record, beside, diag);
        free(beside);
    }
    return ok;
}

bool sync_start_baking(struct sync *sync, const struct plan *plan, struct diag *diag)
{
    const struct record *last = &sync->folder.last;
    struct record intent = {.writer = temporary_owner()};
    bool ok = true;
    for (size_t i = 0; ok && i < plan->job_count; i++)
        if (!plan->jobs[i].failed && !plan->jobs[i].is_up_to_date)
            ok = add_pending(sync, &intent, &plan->jobs[i], plan->destination, diag);
    if (ok && intent.count > 0 && !sync->dry_run)
        ok = add_entries(&intent, last->entries, last->count, diag) &&
             sync_folder_save(&sync->folder, &intent, diag);
    record_free(&intent);
    return ok;
}

static bool add_output(struct sync *sync, const char *name, const struct stamp *before,
                       struct diag *diag)
{
    char path[PATH_MAX];
    struct stamp stamp = stamp_take_whole(sync_folder_path(&sync->folder, name, path), before);
    sync->is_settled &= stamp.changed != 0;
    return record_add(&sync->next, ENTRY_OUTPUT, name, stamp, diag);
}

/* A job that has failed keeps the outputs that it had, and is tried again next time. */
static bool record_job(struct sync *sync, const struct job *job, const struct sync_job *own,
                       struct diag *diag)
{
    const struct record *last = &sync->folder.last;
    bool is_good = job->is_done && !job->failed, is_baked = is_good && !job->is_up_to_date;
    bool ok = add_input(sync, &sync->next, job, is_good ? own->fingerprint : 0, diag);
    sync->is_settled &= is_good && own->fingerprint;
    for (size_t i = 0; ok && is_baked && i < job->outputs.count; i++)
        ok = add_output(sync, sync_output_name(sync, job->outputs.items[i]), NULL, diag);
    if ((is_baked && !sync->dry_run) || !own->input)
        return ok;
    for (const struct record_entry *entry = own->input + 1;
         ok && entry < last->entries + last->count && entry_is_output(entry); entry++)
        ok = is_good ? add_output(sync, entry->path, &entry->stamp, diag)
                     : add_entries(&sync->next, entry, 1, diag);
    return ok;
}

bool sync_finish(struct sync *sync, const struct plan *plan, struct string_list *told,
                 struct diag *diag)
{
    struct record kept = {0};
    bool ok = true;
    clock_sleep(STAMP_TICK); /* so that the stamps of the last outputs can be trusted */
    for (size_t i = 0; ok && i < plan->job_count; i++)
        ok = record_job(sync, &plan->jobs[i], &sync->jobs[i], diag);
    ok = ok && sync_prune(sync, plan, &kept, told, diag) &&
         add_entries(&sync->next, kept.entries, kept.count, diag);
    sync->next.command = sync->is_settled && kept.count == 0 ? sync->command : 0;
    record_free(&kept);
    return ok && (sync->dry_run || sync_folder_save(&sync->folder, &sync->next, diag));
}
