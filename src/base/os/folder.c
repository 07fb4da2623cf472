#include "base/os/folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/names.h"
#include "base/os/system.h"
#include "base/path.h"

bool folder_exists(const char *path)
{
    return file_status(path).type == FILE_FOLDER;
}

struct listing {
    const char *folder;
    struct string_list *files, *folders;
    struct diag *diag;
};

static bool add_entry(void *context, const char *name, enum file_type type)
{
    const struct listing *listing = context;
    char path[PATH_MAX];
    if (*name == '.')
        return true;
    if (type == FILE_UNKNOWN && snprintf(path, sizeof path, "%s%s%s", listing->folder,
                                         *path_name(listing->folder) ? "/" : "", name) < PATH_MAX)
        type = file_status(path).type;
    /* A link that leads nowhere counts as a file, so that whoever opens it reports it. */
    struct string_list *list = type == FILE_FOLDER   ? listing->folders
                               : type == FILE_STREAM ? NULL
                                                     : listing->files;
    return !list || string_list_add(list, name, listing->diag);
}

bool folder_list_all(const char *path, struct string_list *files, struct string_list *folders,
                     struct diag *diag)
{
    const char *name = *path ? path : ".";
    return system_list_folder(name, add_entry, &(struct listing){path, files, folders, diag}) ||
           diag_fail_errno(diag, "%s: cannot list the folder", name);
}

bool folder_list(const char *path, struct string_list *names, struct diag *diag)
{
    return folder_list_all(path, names, NULL, diag);
}

struct walk {
    const char *root;
    struct identity skip;
    folder_visitor *visit;
    void *context;
};

/* A folder that is being walked, and those that led to it. */
struct trail {
    struct identity identity;
    const struct trail *outer;
};

/* A link back to a folder on the way is a loop. */
static bool is_skipped(const struct walk *walk, const struct trail *trail)
{
    for (const struct trail *outer = trail->outer; outer; outer = outer->outer)
        if (identity_equal(outer->identity, trail->identity))
            return true;
    return identity_equal(trail->identity, walk->skip);
}

static bool walk_from(const struct walk *walk, const char *below, const struct trail *outer,
                      struct diag *diag)
{
    struct string_list files = {0}, folders = {0};
    char *path = path_join(walk->root, below, diag);
    bool ok = path != NULL;
    struct trail trail = {ok ? file_status(path).identity : (struct identity){0}, outer};
    if (ok && !(outer && is_skipped(walk, &trail))) {
        ok = folder_list_all(path, &files, &folders, diag);
        string_list_sort(&files);
        string_list_sort(&folders);
        ok = ok && walk->visit(walk->context, below, &files, diag);
    }
    string_list_free(&files);
    free(path);
    for (size_t i = 0; i < folders.count; i++) {
        char *deeper = memory_printf(diag, "%s%s/", below, folders.items[i]);
        ok = deeper && walk_from(walk, deeper, &trail, diag) && ok;
        free(deeper);
    }
    string_list_free(&folders);
    return ok;
}

bool folder_walk(const char *root, const char *skip, folder_visitor *visit, void *context,
                 struct diag *diag)
{
    struct walk walk = {.root = root, .visit = visit, .context = context};
    if (skip)
        walk.skip = file_status(skip).identity;
    return walk_from(&walk, "", NULL, diag);
}

struct search {
    bool (*wanted)(const char *name);
    struct string_list *paths;
};

static bool keep_wanted(void *context, const char *below, struct string_list *names,
                        struct diag *diag)
{
    const struct search *search = context;
    for (size_t i = 0; i < names->count; i++)
        if (search->wanted(names->items[i]) &&
            !string_list_take(search->paths, path_join(below, names->items[i], diag), diag))
            return false;
    return true;
}

bool folder_find(const char *root, const char *skip, bool (*wanted)(const char *name),
                 struct string_list *paths, struct diag *diag)
{
    bool ok = folder_walk(root, skip, keep_wanted, &(struct search){wanted, paths}, diag);
    string_list_sort(paths);
    return ok;
}

bool folder_make_for(const char *path)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    for (char *slash = folder + names_root_length(folder); (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        if (!system_make_folder(folder) && errno != EEXIST)
            return false;
        *slash = '/';
    }
    return true;
}
