#include "base/os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/os/files.h"
#include "base/path.h"

enum entry_kind { ENTRY_FILE, ENTRY_FOLDER, ENTRY_SKIPPED };

bool folder_exists(const char *path)
{
    return file_status(path).type == FILE_FOLDER;
}

/* A link that leads nowhere counts as a file, so that whoever opens it reports it. */
static enum entry_kind kind_of(DIR *folder, const struct dirent *entry)
{
    struct stat status;
    if (entry->d_name[0] == '.')
        return ENTRY_SKIPPED;
    if (entry->d_type == DT_REG)
        return ENTRY_FILE;

    if (fstatat(dirfd(folder), entry->d_name, &status, 0) != 0 || S_ISREG(status.st_mode))
        return ENTRY_FILE;
    return S_ISDIR(status.st_mode) ? ENTRY_FOLDER : ENTRY_SKIPPED;
}

static bool list_entries(const char *path, struct string_list *files, struct string_list *folders,
                         struct diag *diag)
{
    const char *name = *path ? path : ".";
    DIR *folder = opendir(name);
    bool ok = folder != NULL;
    while (ok) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            ok = errno == 0;
            break;
        }
        enum entry_kind kind = kind_of(folder, entry);
        if (kind == ENTRY_FILE || (kind == ENTRY_FOLDER && folders))
            ok = string_list_add(kind == ENTRY_FILE ? files : folders, entry->d_name, diag);
    }
    if (!ok)
        diag_fail_errno(diag, "%s: cannot list the folder", name);
    if (folder)
        closedir(folder);
    return ok;
}

bool folder_list(const char *path, struct string_list *names, struct diag *diag)
{
    return list_entries(path, names, NULL, diag);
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
        ok = list_entries(path, &files, &folders, diag);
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
    for (char *slash = folder; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    return true;
}

int folder_lock(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (descriptor >= 0 && flock(descriptor, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return descriptor;
}

bool folder_remove(const char *path)
{
    return rmdir(path) == 0;
}
