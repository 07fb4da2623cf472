#include "job/overwrite_check.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/output.h"
#include "base/path.h"

bool footprint_read(struct footprint *footprint, const char *path, struct diag *diag)
{
    if (!path)
        return true;
    if (!memory_reserve(&footprint->reads, &footprint->read_capacity, footprint->read_count + 1,
                        sizeof path, diag))
        return false;
    footprint->reads[footprint->read_count++] = path;
    return true;
}

/* The absolute path of a file, with the links among its folders followed. */
static char *place_of(struct footprint *footprint, const char *path, struct diag *diag)
{
    char *folder = path_beside(path, "", diag);
    if (!folder)
        return NULL;
    if (!footprint->last_real_folder || strcmp(folder, footprint->last_folder) != 0) {
        free(footprint->last_real_folder);
        footprint->last_real_folder = identity_real_folder(folder, diag);
    }
    free(footprint->last_folder);
    footprint->last_folder = folder;
    if (!footprint->last_real_folder)
        return NULL;
    return path_join(footprint->last_real_folder, path_name(path), diag);
}

/* Sets status->st_mode to 0 where no file is yet. */
static char *final_place_of(struct footprint *footprint, const char *path, struct stat *status,
                            struct diag *diag)
{
    char *place = place_of(footprint, path_is_dash(path) ? "/dev/stdout" : path, diag);
    bool exists = place && lstat(place, status) == 0;
    if (exists && S_ISLNK(status->st_mode)) {
        char *target = output_final_path(place, diag);
        free(place);
        place = target ? place_of(footprint, target, diag) : NULL;
        exists = place && stat(place, status) == 0;
        free(target);
    }
    if (!exists)
        *status = (struct stat){0};
    return place;
}

bool footprint_write(struct footprint *footprint, const char *path, const char *source,
                     struct diag *diag)
{
    struct stat status;
    if (!memory_reserve(&footprint->writes, &footprint->write_capacity, footprint->write_count + 1,
                        sizeof *footprint->writes, diag))
        return false;
    char *place = final_place_of(footprint, path, &status, diag);
    if (!place)
        return false;
    if (status.st_mode == 0 || S_ISREG(status.st_mode))
        footprint->writes[footprint->write_count++] =
            (struct written){place, identity_from(&status), output_display_name(path), source};
    else
        free(place);
    return true;
}

bool footprint_read_style(struct footprint *footprint, const struct preset *preset,
                          const struct style *style, struct diag *diag)
{
    const char *paths[STYLE_MAX_FILES];
    bool ok = true;
    for (int i = 0; ok && preset_file(preset, i); i++)
        ok = footprint_read(footprint, preset_file(preset, i), diag);
    for (int i = 0, count = style_files(style, paths); ok && i < count; i++)
        ok = footprint_read(footprint, paths[i], diag);
    return ok;
}

bool footprint_read_input(struct footprint *footprint, const struct input *input, struct diag *diag)
{
    for (int role = 0; role < MAP_ROLE_COUNT; role++)
        if (!footprint_read(footprint, input->maps[role], diag))
            return false;
    return footprint_read(footprint, input->atlas_path, diag);
}

/* A job that has failed reads nothing more, but its input is still the user's file. */
static bool add_job(struct footprint *footprint, const struct job *job, struct diag *diag)
{
    bool ok = job->page_count > 0 || footprint_read(footprint, job->name, diag);
    for (int page = 0; ok && page < job->page_count; page++)
        ok = footprint_read_input(footprint, &job->pages[page].input, diag);
    for (size_t i = 0; ok && i < job->outputs.count; i++)
        ok = footprint_write(footprint, job->outputs.items[i], file_display_name(job->name), diag);
    return ok;
}

bool footprint_add_plan(struct footprint *footprint, const struct plan *plan, struct diag *diag)
{
    bool ok = footprint_read_style(footprint, plan->recipe->preset, &plan->recipe->style, diag);
    for (size_t i = 0; ok && i < plan->job_count; i++)
        ok = add_job(footprint, &plan->jobs[i], diag);
    return ok;
}

static int compare_places(const void *a, const void *b)
{
    const struct written *left = a, *right = b;
    int order = strcmp(left->place, right->place);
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

static bool check_places(struct footprint *footprint, struct diag *diag)
{
    struct written *writes = footprint->writes;
    qsort(writes, footprint->write_count, sizeof *writes, compare_places);
    for (size_t i = 1; i < footprint->write_count; i++)
        if (strcmp(writes[i - 1].place, writes[i].place) == 0)
            return diag_fail(diag, "%s: would be written for both %s and %s; %s", writes[i].path,
                             writes[i - 1].source, writes[i].source,
                             remedy_for(writes[i - 1].source, writes[i].source));
    return true;
}

static int compare_identities(const void *a, const void *b)
{
    return identity_compare(&((const struct written *)a)->identity,
                            &((const struct written *)b)->identity);
}

static bool check_reads(struct footprint *footprint, struct diag *diag)
{
    struct written *writes = footprint->writes;
    size_t count = footprint->write_count;
    qsort(writes, count, sizeof *writes, compare_identities);
    if (identity_equal(writes[count - 1].identity, (struct identity){0}))
        return true; /* every output is new */
    struct diag ignored = {0};
    for (size_t i = 0; i < footprint->read_count; i++) {
        struct written read = {0};
        if (!identity_of(footprint->reads[i], &read.identity, &ignored))
            continue;
        const struct written *hit = bsearch(&read, writes, count, sizeof read, compare_identities);
        if (hit)
            return diag_fail(diag,
                             "%s: would overwrite %s, which this run reads; choose another "
                             "output",
                             hit->path, file_display_name(footprint->reads[i]));
    }
    return true;
}

bool footprint_check(struct footprint *footprint, struct diag *diag)
{
    return footprint->write_count == 0 ||
           (check_reads(footprint, diag) && check_places(footprint, diag));
}

void footprint_free(struct footprint *footprint)
{
    for (size_t i = 0; i < footprint->write_count; i++)
        free(footprint->writes[i].place);
    free(footprint->writes);
    free(footprint->reads);
    free(footprint->last_folder);
    free(footprint->last_real_folder);
}
