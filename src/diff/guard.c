#include "diff/guard.h"

#include <stdlib.h>

#include "base/path.h"
#include "job/overwrite_check.h"

/* Whether `inner` (or NULL) is `outer`, or below it. Neither need exist. An error is left in
 * `diag`. */
static bool lies_within(const char *inner, const char *outer, struct diag *diag)
{
    if (!inner)
        return false;
    char *real_inner = identity_real_folder(inner, diag);
    char *real_outer = identity_real_folder(outer, diag);
    bool within = real_inner && real_outer && path_below(real_outer, real_inner);
    free(real_inner);
    free(real_outer);
    return within;
}

bool diff_guard_folders(const struct diff_request *request, struct diag *diag)
{
    const char *folders[] = {request->expected, request->actual};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (lies_within(request->pictures, folders[i], diag))
            return diag_fail(diag,
                             "%s: lies in %s, where its pictures would be taken for art; choose "
                             "a folder outside it",
                             request->pictures, folders[i]);
    if (request->prunes && lies_within(request->actual, request->expected, diag))
        return diag_fail(diag,
                         "%s: holds %s, so --prune could delete what that was made from; give "
                         "EXPECTED a folder of its own",
                         request->expected, request->actual);
    return !diag_failed(diag);
}

static bool add_pair(struct footprint *footprint, const struct pair *pair, bool updates,
                     struct diag *diag)
{
    return footprint_read(footprint, pair->expected.path, diag) &&
           footprint_read(footprint, pair->actual.path, diag) &&
           footprint_read(footprint, pair->frames_from.atlas_path, diag) &&
           (!pair->picture_path || footprint_write(footprint, pair->picture_path, "-o", diag)) &&
           (!updates || pair->expected.exists ||
            footprint_write(footprint, pair->expected.path, "--update", diag));
}

bool diff_guard_outputs(const struct diff *diff, struct diag *diag)
{
    const struct diff_request *request = diff->request;
    if (!request->pictures && !request->report)
        return true;
    struct footprint footprint = {0};
    bool ok = !request->report || footprint_write(&footprint, request->report, "--report", diag);
    for (size_t i = 0; ok && i < diff->count; i++)
        ok = add_pair(&footprint, &diff->pairs[i], request->updates, diag);
    for (int i = 0; ok && preset_file(request->preset, i); i++)
        ok = footprint_read(&footprint, preset_file(request->preset, i), diag);
    ok = ok && footprint_read(&footprint, request->choices.atlas, diag) &&
         footprint_check(&footprint, diag);
    footprint_free(&footprint);
    return ok;
}
