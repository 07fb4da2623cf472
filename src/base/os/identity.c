#include "base/os/identity.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/folder.h"
#include "base/os/names.h"
#include "base/os/system.h"
#include "base/os/temporary.h"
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
        path_is_dash(path) ? descriptor_status(fileno(stdin)) : file_status(path);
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
    if (!system_real_path(path, real))
        return path;
    free(path);
    return memory_printf(diag, "%s", real);
}

char *identity_real_folder(const char *path, struct diag *diag)
{
    char real[PATH_MAX], root[PATH_MAX], *rest;
    if (system_real_path(*path ? path : ".", real))
        return memory_printf(diag, "%s", real);
    int root_length = (int)names_root_length(path);
    bool lacks_memory = errno == ENOMEM;
    snprintf(root, sizeof root, "%.*s", root_length, path);
    if (lacks_memory || !system_real_path(*root ? root : ".", real)) {
        diag_fail_errno(diag, "%s: cannot find the folder", *path ? path : ".");
        return NULL;
    }
    char *names = memory_printf(diag, "%s", path + root_length);
    char *folder = names ? memory_printf(diag, "%s", real) : NULL;
    for (char *name = folder ? strtok_r(names, "/", &rest) : NULL; folder && name;
         name = strtok_r(NULL, "/", &rest))
        folder = step_into(folder, name, diag);
    free(names);
    return folder;
}

/* Only trying tells: one system can have disks of both kinds, and even folders of both. */
static bool ignores_case_beside(const char *neighbour)
{
    int descriptor;
    struct temporary *probe = temporary_create(neighbour, NULL, &descriptor);
    if (!probe)
        return false;
    descriptor_close(descriptor);
    char other[PATH_MAX];
    snprintf(other, sizeof other, "%s", temporary_path(probe));
    for (char *at = other + (path_name(other) - other); *at; at++)
        *at = (char)toupper((unsigned char)*at);
    bool is_found = link_status(other).type != FILE_UNKNOWN;
    temporary_free(probe);
    return is_found;
}

bool identity_same_place(const char *a, const char *b)
{
    if (path_compare_caselessly(a, b) != 0)
        return false;
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    if (!a[length])
        return true;
    /* The folder in which they part decides, or the nearest above it that exists by now. */
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)length, a);
    for (length = strlen(folder); length >= names_root_length(a) && length > 0; length--) {
        folder[length] = '\0';
        if (folder[length - 1] == '/' && folder_exists(folder))
            return ignores_case_beside(folder);
    }
    return false;
}
