#include "job/overwrite_check.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/files.h"
#include "base/os/output.h"
#include "base/path.h"
#include "base/tree.h"

bool overwrite_check_read(struct overwrite_check *overwrite_check, const char *path,
                          struct diag *diag)
{
    if (!path)
        return true;
    if (!memory_reserve(&overwrite_check->reads, &overwrite_check->read_capacity,
                        overwrite_check->read_count + 1, sizeof path, diag))
        return false;
    overwrite_check->reads[overwrite_check->read_count++] = path;
    return true;
}

/* The absolute path of a file, with the links among its folders followed. */
static char *place_of(struct overwrite_check *overwrite_check, const char *path, struct diag *diag)
{
    char *folder = path_beside(path, "", diag);
    if (!folder)
        return NULL;
    if (!overwrite_check->last_real_folder || strcmp(folder, overwrite_check->last_folder) != 0) {
        free(overwrite_check->last_real_folder);
        overwrite_check->last_real_folder = identity_real_folder(folder, diag);
    }
    free(overwrite_check->last_folder);
    overwrite_check->last_folder = folder;
    if (!overwrite_check->last_real_folder)
        return NULL;
    return path_join(overwrite_check->last_real_folder, path_name(path), diag);
}

/* Sets status->type to FILE_UNKNOWN where no file is yet. */
static char *final_place_of(struct overwrite_check *overwrite_check, const char *path,
                            struct file_status *status, struct diag *diag)
{
    char *place = place_of(overwrite_check, path_is_dash(path) ? standard_output_path : path, diag);
    *status = place ? link_status(place) : (struct file_status){0};
    if (status->type == FILE_LINK) {
        char *target = output_final_path(place, diag);
        free(place);
        place = target ? place_of(overwrite_check, target, diag) : NULL;
        *status = place ? file_status(place) : (struct file_status){0};
        free(target);
    }

    return place;
}

bool overwrite_check_write(struct overwrite_check *overwrite_check, const char *path,
                           const char *source, struct diag *diag)
{
    struct file_status status;
    if (!memory_reserve(&overwrite_check->writes, &overwrite_check->write_capacity,
                        overwrite_check->write_count + 1, sizeof *overwrite_check->writes, diag))
        return false;
    char *place = final_place_of(overwrite_check, path, &status, diag);
    if (!place)
        return false;
    if (status.type == FILE_UNKNOWN || status.type == FILE_REGULAR)
        overwrite_check->writes[overwrite_check->write_count++] =
            (struct written){place, status.identity, output_display_name(path), source};
    else
        free(place);
    return true;
}

bool overwrite_check_read_style(struct overwrite_check *overwrite_check,
                                const struct preset *preset, const struct style *style,
                                struct diag *diag)
{
    const char *paths[STYLE_MAX_FILES];
    bool ok = true;
    for (int i = 0; ok && preset_file(preset, i); i++)
        ok = overwrite_check_read(overwrite_check, preset_file(preset, i), diag);
    for (int i = 0, count = style_files(style, paths); ok && i < count; i++)
        ok = overwrite_check_read(overwrite_check, paths[i], diag);
    return ok;
}

bool overwrite_check_read_input(struct overwrite_check *overwrite_check, const struct input *input,
                                struct diag *diag)
{
    for (int role = 0; role < MAP_ROLE_COUNT; role++)
        if (!overwrite_check_read(overwrite_check, input->maps[role], diag))
            return false;
    return overwrite_check_read(overwrite_check, input->atlas_path, diag) &&
           overwrite_check_read(overwrite_check, input->atlas ? atlas_skeleton(input->atlas) : NULL,
                                diag);
}

/* A job that has failed reads nothing more, but its input is still the user's file. */
static bool read_job(struct overwrite_check *overwrite_check, const struct job *job,
                     struct diag *diag)
{
    bool ok = job->page_count > 0 || overwrite_check_read(overwrite_check, job->name, diag);
    for (int page = 0; ok && page < job->page_count; page++)
        ok = overwrite_check_read_input(overwrite_check, &job->pages[page].input, diag);

    return ok;
}

bool overwrite_check_read_plan(struct overwrite_check *overwrite_check, const struct plan *plan,
                               struct diag *diag)
{
    bool ok = true;
    for (const struct styles *styles = plan->styles; ok && styles; styles = styles->next)
        for (int i = 0; ok && i < styles->count; i++)
            ok = overwrite_check_read_style(overwrite_check, plan->request.preset,
                                            &styles->by_kind[i], diag);
    for (size_t i = 0; ok && i < plan->job_count; i++)
        ok = read_job(overwrite_check, &plan->jobs[i], diag);
    return ok;
}

bool overwrite_check_add_plan(struct overwrite_check *overwrite_check, const struct plan *plan,
                              struct diag *diag)
{
    bool ok = overwrite_check_read_plan(overwrite_check, plan, diag);
    for (const struct job *job = plan->jobs; job < plan->jobs + plan->job_count; job++)
        for (size_t i = 0; ok && i < job->outputs.count; i++)
            ok = overwrite_check_write(overwrite_check, job->outputs.items[i],
                                       file_display_name(job->name), diag);
    for (size_t i = 0; ok && i < plan->outputs.count; i++)
        ok = overwrite_check_write(overwrite_check, plan->outputs.items[i], "-o", diag);
    return ok;
}

static int compare_places(const void *a, const void *b)
{
    const struct written *left = a, *right = b;
    int order = path_compare_caselessly(left->place, right->place);
    order = order ? order : strcmp(left->place, right->place);
    return order ? order : strcmp(left->source, right->source);
}

/* --base helps only inputs of one name in two folders. A source may be an option too. */
static const char *remedy_for(const char *first, const char *second)
{
    if (strcmp(first, second) == 0)
        return "give each input once, and each output a name of its own";
    if (strcmp(path_name(first), path_name(second)) == 0)
        return "keep their folders apart with --base";
    return "rename one";
}

static bool check_places(struct overwrite_check *overwrite_check, struct diag *diag)
{
    struct written *writes = overwrite_check->writes;
    qsort(writes, overwrite_check->write_count, sizeof *writes, compare_places);
    for (size_t i = 1; i < overwrite_check->write_count; i++) {
        const struct written *first = &writes[i - 1], *second = &writes[i];
        if (strcmp(first->place, second->place) == 0)
            return diag_fail(diag, "%s: would be written for both %s and %s; %s", second->path,
                             first->source, second->source,
                             remedy_for(first->source, second->source));
        if (identity_same_place(first->place, second->place))
            return diag_fail(diag,
                             "%s: is also %s on this disk, which ignores letter case; rename one",
                             second->path, first->path);
    }
    return true;
}

static int compare_identities(const void *a, const void *b)
{
    return identity_compare(&((const struct written *)a)->identity,
                            &((const struct written *)b)->identity);
}

static bool check_reads(struct overwrite_check *overwrite_check, struct diag *diag)
{
    struct written *writes = overwrite_check->writes;
    size_t count = overwrite_check->write_count;
    qsort(writes, count, sizeof *writes, compare_identities);
    if (identity_equal(writes[count - 1].identity, (struct identity){0}))
        return true; /* every output is new */
    struct diag ignored = {0};
    for (size_t i = 0; i < overwrite_check->read_count; i++) {
        struct written read = {0};
        if (!identity_of(overwrite_check->reads[i], &read.identity, &ignored))
            continue;
        const struct written *hit = bsearch(&read, writes, count, sizeof read, compare_identities);
        if (hit)
            return diag_fail(diag,
                             "%s: would overwrite %s, which this run reads; choose another "
                             "output",
                             hit->path, file_display_name(overwrite_check->reads[i]));
    }
    return true;
}

bool overwrite_check_check(struct overwrite_check *overwrite_check, struct diag *diag)
{
    return overwrite_check->write_count == 0 ||
           (check_reads(overwrite_check, diag) && check_places(overwrite_check, diag));
}

static bool identify_reads(struct overwrite_check *overwrite_check, struct diag *diag)
{
    size_t count = overwrite_check->read_count;
    if (overwrite_check->read_identities)
        return true;
    struct identity *identities = memory_alloc(count, sizeof *identities, diag);
    for (size_t i = 0; identities && i < count; i++)
        identities[i] = file_status(overwrite_check->reads[i]).identity;
    if (identities)
        qsort(identities, count, sizeof *identities, identity_compare);
    return (overwrite_check->read_identities = identities) != NULL;
}

static int compare_with_place(const void *place, const void *written)
{
    return path_compare_caselessly(place, ((const struct written *)written)->place);
}

/* The planned output in this place, or NULL. */
static const struct written *planned_at(const struct overwrite_check *overwrite_check,
                                        const char *place)
{
    const struct written *first = overwrite_check->writes;
    const struct written *end = first + overwrite_check->write_count;
    const struct written *rival =
        bsearch(place, first, overwrite_check->write_count, sizeof *rival, compare_with_place);
    while (rival && rival > first && compare_with_place(place, rival - 1) == 0)
        rival--;
    for (; rival && rival < end && compare_with_place(place, rival) == 0; rival++)
        if (identity_same_place(place, rival->place))
            return rival;
    return NULL;
}

static int compare_late_places(const void *a, const void *b)
{
    int order = path_compare_caselessly(a, b);
    return order || identity_same_place(a, b) ? order : strcmp(a, b);
}

/* Takes `place`, and keeps it for `path` unless another output is there. */
static bool claim_late(struct overwrite_check *overwrite_check, char *place, const char *path,
                       struct diag *diag)
{
    const struct written *rival = planned_at(overwrite_check, place);
    char **claim =
        rival ? NULL : tsearch(place, &overwrite_check->late_places, compare_late_places);
    if (claim && *claim == place)
        return true;
    free(place);
    if (!rival && !claim)
        return memory_fail(diag);
    return diag_fail(diag, "%s: is also an output of %s; rename one", path,
                     rival ? rival->source : "another input");
}

static bool check_late(struct overwrite_check *overwrite_check, const char *path, struct diag *diag)
{
    struct file_status status;
    char *place = final_place_of(overwrite_check, path, &status, diag);
    if (!place || !claim_late(overwrite_check, place, path, diag))
        return false;
    if (status.type != FILE_REGULAR)
        return true;
    return identify_reads(overwrite_check, diag) &&
           (!bsearch(&status.identity, overwrite_check->read_identities,
                     overwrite_check->read_count, sizeof status.identity, identity_compare) ||
            diag_fail(diag, "%s: would overwrite a file that this run reads; choose another output",
                      path));
}

bool overwrite_check_late(struct overwrite_check *overwrite_check, const char *path,
                          struct diag *diag)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    bool ok = check_late(overwrite_check, path, diag);
    pthread_mutex_unlock(&lock);
    return ok;
}

void overwrite_check_free(struct overwrite_check *overwrite_check)
{
    for (size_t i = 0; i < overwrite_check->write_count; i++)
        free(overwrite_check->writes[i].place);
    free(overwrite_check->writes);
    free(overwrite_check->reads);
    free(overwrite_check->read_identities);
    tree_free(&overwrite_check->late_places, compare_late_places, free);

    free(overwrite_check->last_folder);
    free(overwrite_check->last_real_folder);
}
