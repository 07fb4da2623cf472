#include "discover/finder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/os/folder.h"
#include "base/path.h"
#include "base/tree.h"
#include "discover/map_matching.h"

struct finder {
    void *listings; /* a tree, by folder */
    struct atlas_files atlases;
    struct string_list paths; /* owns the paths in each struct input */
};

static void free_listing(void *listing)
{
    listing_free(listing);
}

static int compare_folders(const void *a, const void *b)
{
    return strcmp(((const struct listing *)a)->folder, ((const struct listing *)b)->folder);
}

void finder_free(struct finder *finder)
{
    if (!finder)
        return;
    tree_free(&finder->listings, compare_folders, free_listing);
    atlas_files_free(&finder->atlases);
    string_list_free(&finder->paths);
    free(finder);
}

const struct listing *finder_adopt(struct finder *finder, const char *folder,
                                   struct string_list *names, struct diag *diag)
{
    struct listing *listing = listing_new(folder, names, diag);
    struct listing **kept = listing ? tsearch(listing, &finder->listings, compare_folders) : NULL;
    if (!kept || *kept != listing)
        listing_free(listing);
    if (!kept)
        memory_fail(diag);
    return kept ? *kept : NULL;
}

static const struct listing *listing_beside(struct finder *finder, const char *path,
                                            struct diag *diag)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(path_name(path) - path), path);
    struct listing **known =
        tfind(&(struct listing){.folder = folder}, &finder->listings, compare_folders);
    if (known)
        return *known;
    struct string_list names = {0};
    if (folder_list(folder, &names, diag))
        return finder_adopt(finder, folder, &names, diag);
    string_list_free(&names);
    return NULL;
}

/* Looks a name up in any letter case. Gives NULL if the folder cannot be listed, or several files
 * match. */
static const char *find_in_any_case(void *finder, const char *neighbour, const char *name,
                                    struct diag *diag)
{
    struct diag unlisted = {0};
    const struct listing *listing = listing_beside(finder, neighbour, &unlisted);
    if (unlisted.error_number == ENOMEM)
        memory_fail(diag);
    struct name wanted = name_parse(name);
    char stem[KEY_BYTES];
    name_key(&wanted, KEY_STEM, stem);
    const char *found = NULL;
    for (struct listed *entry = NULL;
         listing && (entry = listing_next(listing, KEY_STEM, stem, entry));) {
        if (strcasecmp(entry->name.text, name) != 0)
            continue;
        if (found)
            return NULL;
        found = entry->name.text;
    }
    return found;
}

struct finder *finder_new(struct diag *diag)
{
    struct finder *finder = memory_zeroed(1, sizeof *finder, diag);
    if (finder)
        finder->atlases.index = (struct name_index){find_in_any_case, finder};
    return finder;
}

static bool may_search(const struct input_choices *choices, const struct input *input)
{
    return !choices->no_discover && !path_is_dash(input->maps[MAP_ALBEDO]);
}

static bool discover_map(struct finder *finder, const struct listing *listing, enum map_role role,
                         struct input *input, struct diag *diag)
{
    const char *image = input->maps[MAP_ALBEDO];
    struct name albedo = name_parse(image);
    const struct listed *map;
    bool has_normals = input->maps[MAP_NORMAL] && !input->normal_was_discovered;
    if (!match_map(listing, &albedo, role, has_normals, &map, diag))
        return false;
    if (role == MAP_NORMAL)
        input->normal_was_discovered = map != NULL;
    if (!map)
        return true;
    input->depth_is_height |= map->name.suffix->is_height;
    input->maps[role] =
        string_list_take(&finder->paths, path_beside(image, map->name.text, diag), diag);
    return input->maps[role] != NULL;
}

static bool find_maps(struct finder *finder, const struct input_choices *choices,
                      struct input *input, struct diag *diag)
{
    const struct listing *listing = NULL;
    input->request = choices->request;
    for (enum map_role role = MAP_NORMAL; role < MAP_ROLE_COUNT; role++) {
        const char *choice = choices->maps[role];
        bool is_used = choices->uses[input->maps[MAP_NORMAL] != NULL][role];
        /* Normals in an EXR of their own need the depth to find their camera. */
        is_used |= role == MAP_DEPTH && input->maps[MAP_NORMAL] &&
                   strcasecmp(path_extension(input->maps[MAP_NORMAL]), ".exr") == 0;
        bool is_sought = is_used || (choices->tells_art_kind && role <= MAP_DEPTH && !input->found);

        if (input_choice_is_file(choice)) {
            if (!identity_of(choice, &(struct identity){0}, diag))
                return false; /* a mistyped name is an error under any settings */
            input->maps[role] = choice;
        } else if (!choice && is_sought && may_search(choices, input)) {
            input->was_searched = true;
            listing = listing ? listing : listing_beside(finder, input->maps[MAP_ALBEDO], diag);
            if (!listing || !discover_map(finder, listing, role, input, diag))
                return false;
        }
        if (!choice && !input->maps[role] &&
            (choices->uses[false][role] || choices->uses[true][role]))
            input->request.maps |= map_bit(role);
        input->found |= input->maps[role] ? map_bit(role) : 0;
        input->maps[role] = is_used ? input->maps[role] : NULL;
    }
    return true;
}

static bool find_atlas(struct finder *finder, const struct input_choices *choices,
                       struct input *input, struct diag *diag)
{
    const char *image = input->maps[MAP_ALBEDO];
    const struct atlas_file *file = NULL;
    if (input_choice_is_file(choices->atlas)) {
        file = finder_read_atlas(finder, choices->atlas, diag);
        if (!file || !atlas_file_choose_page(file, image, &input->page, diag))
            return false;
    } else if (!choices->atlas && !choices->has_grid && may_search(choices, input)) {
        const struct listing *listing = listing_beside(finder, image, diag);
        input->was_searched = true;
        if (!listing ||
            !atlas_files_discover(&finder->atlases, listing, image, &file, &input->page, diag))
            return false;
    }
    input->atlas = file ? file->atlas : NULL;
    input->atlas_path = file ? file->path : NULL;
    return true;
}

const struct atlas_file *finder_read_atlas(struct finder *finder, const char *path,
                                           struct diag *diag)
{
    return atlas_files_read(&finder->atlases, path, diag);
}

bool finder_find_page(struct finder *finder, const struct atlas_file *file, int page,
                      const struct input_choices *choices, struct input *input, struct diag *diag)
{
    *input = (struct input){.atlas = file->atlas, .atlas_path = file->path, .page = page};
    if (input_choice_is_file(choices->atlas))
        return diag_fail(diag, "%s: is an atlas file itself; leave --atlas out", file->path);
    char *path = atlas_find_page(file->atlas, page, &finder->atlases.index, diag);
    input->maps[MAP_ALBEDO] = path ? string_list_take(&finder->paths, path, diag) : NULL;
    return input->maps[MAP_ALBEDO] && find_maps(finder, choices, input, diag);
}

static bool find_only_page(struct finder *finder, const char *path,
                           const struct input_choices *choices, struct input *input,
                           struct diag *diag)
{
    const struct atlas_file *file = finder_read_atlas(finder, path, diag);
    if (file && file->page_count != 1)
        return diag_fail(diag, "%s: has %d pages; name the image of one", path, file->page_count);
    return file && finder_find_page(finder, file, 0, choices, input, diag);
}

bool finder_find(struct finder *finder, const char *path, const struct input_choices *choices,
                 struct input *input, struct diag *diag)
{
    *input = (struct input){0};
    if (atlas_has_extension(path))
        return find_only_page(finder, path, choices, input, diag);
    input->maps[MAP_ALBEDO] = string_list_take(&finder->paths, strdup(path), diag);
    return input->maps[MAP_ALBEDO] && find_maps(finder, choices, input, diag) &&
           find_atlas(finder, choices, input, diag);
}

/* A file that is named like a normal map is checked for normals when its albedo is baked. If the
 * look reads no normals it is checked here instead, or button_normal.png would be skipped as a map.
 */
bool finder_find_albedo(struct finder *finder, const char *path,
                        const struct input_choices *choices, const char **albedo, struct diag *diag)
{
    struct name name = name_parse(path);
    const struct listed *entry = NULL;
    const struct listing *listing = name.suffix ? listing_beside(finder, path, diag) : NULL;
    bool checks_normals = choices->maps[MAP_NORMAL] || !choices->uses[false][MAP_NORMAL];
    bool ok =
        !name.suffix || (listing && match_albedo(listing, &name, checks_normals, &entry, diag));
    *albedo = entry ? entry->name.text : NULL;
    return ok;
}
