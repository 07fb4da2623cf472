/* How careful to be with the file that each output of a plan would replace. */
#include <stdlib.h>
#include <strings.h>

#include "base/os/files.h"
#include "base/path.h"
#include "discover/name.h"
#include "job/plan.h"
#include "job/replacing.h"

static bool is_below_an_input(const struct plan *plan, const char *real_folder)
{
    for (size_t i = 0; i < plan->input_folders.count; i++)
        if (path_below(plan->input_folders.items[i], real_folder))
            return true;
    return false;
}

/* Whether it would be found as a map of the image, which these settings may well leave unread. */
static bool is_named_as_map(const char *path, const char *real_folder, const char *image,
                            struct diag *diag)
{
    struct name output = name_parse(path), albedo = name_parse(image);
    char base[KEY_BYTES], own[KEY_BYTES];
    if (!output.suffix)
        return false;
    name_key(&output, KEY_BASE, base);
    if (strcasecmp(base, name_key(&albedo, KEY_STEM, own)) != 0 &&
        (!albedo.suffix || strcasecmp(base, name_key(&albedo, KEY_BASE, own)) != 0))
        return false;
    char *folder = path_beside(image, "", diag);
    bool is_beside = folder && identity_equal(file_status(*folder ? folder : ".").identity,
                                              file_status(real_folder).identity);
    free(folder);
    return is_beside;
}

static bool may_be_source_art(const struct plan *plan, const struct job *job, const char *path,
                              struct diag *diag)
{
    char *folder = path_beside(path, "", diag);
    char *real = folder ? identity_real_folder(folder, diag) : NULL;
    bool may_be = real && is_below_an_input(plan, real);
    for (int page = 0; real && job && page < job->page_count; page++)
        may_be |= is_named_as_map(path, real, job->pages[page].input.maps[MAP_ALBEDO], diag);
    free(folder);
    free(real);
    return may_be;
}

bool plan_check_replacing(const struct plan *plan, const struct job *job, size_t index,
                          struct diag *diag)
{
    const struct destination *to = plan->destination;
    const char *path = (job ? &job->outputs : &plan->outputs)->items[index];
    bool is_atlas = job && !job->cuts_frames
                        ? index % job_outputs_per_step(job) == (size_t)job->page_count
                        : to->export != NULL;
    if (is_atlas)
        return replacing_check(path, REPLACE_ATLAS, diag);
    if (to->is_stream || replacing_is_allowed(path, REPLACE_BAKED_IMAGE))
        return true;
    bool needs_mark = to->atlas_extension || may_be_source_art(plan, job, path, diag);
    return !diag_failed(diag) && replacing_check(path,
                                                 needs_mark         ? REPLACE_BAKED_IMAGE
                                                 : to->names_format ? REPLACE_ANY
                                                                    : REPLACE_IMAGE,
                                                 diag);
}
