#include "diff/guard.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "job/overwrite_check.h"
#include "job/replacing.h"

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

static bool add_pair(struct overwrite_check *overwrite_check, const struct pair *pair, bool updates,
                     struct diag *diag)
{
    return overwrite_check_read(overwrite_check, pair->expected.path, diag) &&
           overwrite_check_read(overwrite_check, pair->actual.path, diag) &&
           overwrite_check_read(overwrite_check, pair->frames_from.atlas_path, diag) &&
           (!pair->picture_path ||
            overwrite_check_write(overwrite_check, pair->picture_path, "-o", diag)) &&
           (!updates || pair->expected.exists ||
            overwrite_check_write(overwrite_check, pair->expected.path, "--update", diag));
}

static bool check_what_is_replaced(const struct diff *diff, struct diag *diag)
{
    const char *report = diff->request->report;
    bool ok = !report || replacing_check(report, REPLACE_PAGE, diag);
    for (const struct pair *pair = diff->pairs; ok && pair < diff->pairs + diff->count; pair++)
        if (pair->picture_path && strcasecmp(path_extension(pair->picture_path), ".png") != 0)
            ok = replacing_check(pair->picture_path, REPLACE_IMAGE, diag);
    return ok;
}

bool diff_guard_outputs(const struct diff *diff, struct diag *diag)
{
    const struct diff_request *request = diff->request;
    if (!request->pictures && !request->report)
        return true;
    struct overwrite_check overwrite_check = {0};
    bool ok = !request->report ||
              overwrite_check_write(&overwrite_check, request->report, "--report", diag);
    for (size_t i = 0; ok && i < diff->count; i++)
        ok = add_pair(&overwrite_check, &diff->pairs[i], request->updates, diag);
    for (int i = 0; ok && preset_file(request->preset, i); i++)
        ok = overwrite_check_read(&overwrite_check, preset_file(request->preset, i), diag);
    ok = ok && overwrite_check_read(&overwrite_check, request->choices.atlas, diag) &&
         overwrite_check_read(&overwrite_check, request->mask, diag) &&
         overwrite_check_check(&overwrite_check, diag);
    overwrite_check_free(&overwrite_check);
    return ok && (request->forces || check_what_is_replaced(diff, diag));
}
