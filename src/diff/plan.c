#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/files.h"
#include "base/os/folder.h"
#include "base/os/identity.h"
#include "base/path.h"
#include "diff/guard.h"
#include "diff/judge.h"
#include "diff/pixels/mask.h"
#include "discover/finder.h"
#include "discover/name.h"

static bool is_png_name(const char *path)
{
    return strcasecmp(path_extension(path), ".png") == 0;
}

/* hero.jpg gets hero.jpg.png, which leaves hero.png its own name. */
static char *picture_path(const struct diff *diff, const char *name, struct diag *diag)
{
    const char *pictures = diff->request->pictures;
    if (!diff->of_folders && *path_name(pictures) && !folder_exists(pictures))
        return memory_printf(diag, "%s", pictures);
    return memory_printf(diag, "%s%s%s%s", pictures, *path_name(pictures) ? "/" : "", name,
                         is_png_name(name) ? "" : ".png");
}

static bool start_side(struct diff_file *file, const struct diff *diff, const char *root,
                       const char *name, struct diag *diag)
{
    return diff_file_init(file, diff->of_folders ? path_join(root, name, diag)
                                                 : memory_printf(diag, "%s", root));
}

/* Each side is looked up on disk, whichever walk gave the name: a walk may reach a linked folder
 * by another name, and its files must not be taken for missing. */
static bool add_pair(struct diff *diff, const char *name, struct diag *diag)
{
    const struct diff_request *request = diff->request;
    if (!memory_reserve(&diff->pairs, &diff->capacity, diff->count + 1, sizeof *diff->pairs, diag))
        return false;
    struct pair *pair = &diff->pairs[diff->count++];
    *pair = (struct pair){.name = memory_printf(diag, "%s", name)};
    if (!pair->name || !start_side(&pair->expected, diff, request->expected, name, diag) ||
        !start_side(&pair->actual, diff, request->actual, name, diag))
        return false;
    pair->is_atlas = atlas_has_extension(name) && !diff_file_is_pipe(&pair->expected) &&
                     !diff_file_is_pipe(&pair->actual);
    if (!request->pictures || pair->is_atlas)
        return true;
    return (pair->picture_path = picture_path(diff, name, diag)) != NULL;
}

static bool pair_files(struct diff *diff, struct diag *diag)
{
    const struct diff_request *request = diff->request;
    const char *name = path_is_dash(request->actual) ? request->expected : request->actual;
    if (!add_pair(diff, path_name(name), diag))
        return false;
    const char *picture = diff->pairs->picture_path;
    if (picture && name_parse(picture).kind != NAME_OTHER && !is_png_name(picture))
        return diag_fail(diag, "%s: the difference is drawn as a PNG; end its name in .png",
                         picture);
    return true;
}

static bool is_compared(const char *name)
{
    return input_has_image_extension(name) || atlas_has_extension(name);
}

static bool has_image(const struct string_list *names)
{
    for (size_t i = 0; i < names->count; i++)
        if (input_has_image_extension(names->items[i]))
            return true;
    return false;
}

static bool merge_names(struct diff *diff, const struct string_list *a, const struct string_list *b,
                        struct diag *diag)
{
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        int order = i == a->count ? 1 : j == b->count ? -1 : strcmp(a->items[i], b->items[j]);
        if (!add_pair(diff, order <= 0 ? a->items[i] : b->items[j], diag))
            return false;
        i += order <= 0;
        j += order >= 0;
    }
    return true;
}

static bool check_not_empty(const struct diff_request *request, const struct string_list *expected,
                            const struct string_list *actual, struct diag *diag)
{
    if (has_image(actual))
        return true;
    if (request->updates)
        return diag_fail(diag, "%s: holds no image to update %s from; bake them first",
                         request->actual, request->expected);
    if (!has_image(expected))
        return diag_fail(diag, "%s: holds no image, and neither does %s; check the paths",
                         request->actual, request->expected);
    return true;
}

static bool pair_folders(struct diff *diff, struct diag *diag)
{
    const struct diff_request *request = diff->request;
    struct string_list expected = {0}, actual = {0};
    if (path_is_dash(request->pictures))
        return diag_fail(diag,
                         "standard output: cannot take a folder's pictures; give -o a folder");
    bool ok = diff_guard_folders(request, diag) &&
              (!folder_exists(request->expected) ||
               folder_find(request->expected, request->actual, is_compared, &expected, diag)) &&
              folder_find(request->actual, request->expected, is_compared, &actual, diag) &&
              check_not_empty(request, &expected, &actual, diag) &&
              merge_names(diff, &expected, &actual, diag);
    string_list_free(&expected);
    string_list_free(&actual);
    return ok;
}

/* Only an update may start without EXPECTED, and creates it. */
static bool check_operands(const struct diff *diff, struct diag *diag)
{
    const struct diff_request *request = diff->request;
    const char *expected = request->expected, *actual = request->actual;
    struct identity identity;

    if (!identity_of(actual, &identity, diag))
        return false;
    if (!path_is_dash(expected) && *expected && link_status(expected).type == FILE_UNKNOWN &&
        errno == ENOENT)
        return request->updates ||
               diag_fail(diag, "%s: does not exist; check the path, or create it with --update",
                         expected);
    if (!identity_of(expected, &identity, diag))
        return false;
    if (folder_exists(expected) != diff->of_folders)
        return diag_fail(diag, "%s: is a folder, and %s is not; give two files or two folders",
                         diff->of_folders ? actual : expected,
                         file_display_name(diff->of_folders ? expected : actual));
    if (request->updates && !diff->of_folders &&
        (path_is_dash(expected) || file_status(expected).type != FILE_REGULAR))
        return diag_fail(diag, "%s: cannot be updated; EXPECTED must be a file or a folder",
                         file_display_name(expected));
    return true;
}

/* The atlas beside ACTUAL is the newer one. */
static bool find_frames(struct diff *diff, struct pair *pair, struct diag *diag)
{
    const struct diff_file *sides[] = {&pair->actual, &pair->expected};
    struct diag unheard = {0};
    bool must_fit = diff_frames_must_fit(diff);
    if (pair->is_atlas || !pair->expected.exists || !pair->actual.exists)
        return true;
    for (size_t i = 0; i < COUNT_OF(sides) && !pair->frames_from.atlas; i++)
        if (!finder_find(diff->finder, sides[i]->path, &diff->request->choices, &pair->frames_from,
                         must_fit ? diag : &unheard) &&
            must_fit)
            return false;
    pair->frames_from.maps[MAP_ALBEDO] = pair->actual.path;
    return unheard.error_number != ENOMEM || memory_fail(diag);
}

static bool find_all_frames(struct diff *diff, struct diag *diag)
{
    const char *atlas = diff->request->choices.atlas;
    if (!(diff->finder = finder_new(diag)) ||
        (input_choice_is_file(atlas) && !finder_read_atlas(diff->finder, atlas, diag)))
        return false;
    for (size_t i = 0; i < diff->count; i++)
        if (!find_frames(diff, &diff->pairs[i], diag))
            return false;
    return true;
}

bool diff_plan(struct diff *diff, struct diag *diag)
{
    diff->of_folders = folder_exists(diff->request->actual);
    return check_operands(diff, diag) &&
           (!diff->request->mask || mask_read(&diff->mask, diff->request->mask, diag)) &&
           (diff->of_folders ? pair_folders(diff, diag) : pair_files(diff, diag)) &&
           find_all_frames(diff, diag) && diff_guard_outputs(diff, diag);
}
