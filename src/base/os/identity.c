#include "base/os/identity.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/files.h"
#include "base/path.h"

int identity_compare(const void *a, const void *b)
{
    const struct identity *left = a, *right = b;
    if (left->device != right->device)
        return left->device < right->device ? -1 : 1;
    return (left->inode > right->inode) - (left->inode < right->inode);
}

bool identity_of(const char *path, struct identity *identity, struct diag *diag)
{
    struct file_status status =
        path_is_dash(path) ? descriptor_status(STDIN_FILENO) : file_status(path);
    if (status.type == FILE_UNKNOWN)
        return diag_fail_errno(diag, "%s: cannot open", file_display_name(path));
    *identity = status.identity;
    return true;
}

/* `parent` is a real path, and is taken over. What follows a missing folder may exist again. */
static char *step_into(char *parent, const char *name, struct diag *diag)
{
    char real[PATH_MAX], *path = path_join(parent, name, diag);
    free(parent);
    if (!path)
        return NULL;
    path_tidy(path);
    if (!realpath(path, real))
        return path;
    free(path);
    return memory_printf(diag, "%s", real);
}

char *identity_real_folder(const char *path, struct diag *diag)
{
    char real[PATH_MAX], *rest;
    if (realpath(*path ? path : ".", real))
        return memory_printf(diag, "%s", real);
    if (errno == ENOMEM || !realpath(*path == '/' ? "/" : ".", real)) {
        diag_fail_errno(diag, "%s: cannot find the folder", *path ? path : ".");
        return NULL;
    }
    char *names = memory_printf(diag, "%s", path);
    char *folder = names ? memory_printf(diag, "%s", real) : NULL;
    for (char *name = folder ? strtok_r(names, "/", &rest) : NULL; folder && name;
         name = strtok_r(NULL, "/", &rest))
        folder = step_into(folder, name, diag);
    free(names);
    return folder;
}
