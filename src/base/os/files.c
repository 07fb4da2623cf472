#include "base/os/files.h"

#include <string.h>

#include "base/memory.h"
#include "base/os/system.h"
#include "base/path.h"

bool file_is_lasting(const char *path)
{
    return !path_is_dash(path) && strncmp(path, "/dev/fd/", strlen("/dev/fd/")) != 0 &&
           strcmp(path, "/dev/stdin") != 0 && file_status(path).type == FILE_REGULAR;
}

char *file_absolute_path(const char *path, struct diag *diag)
{
    char absolute[PATH_MAX];
    if (!system_absolute_path(*path ? path : ".", absolute)) {
        diag_fail_errno(diag, "%s: cannot find the folder", *path ? path : ".");
        return NULL;
    }
    path_tidy(absolute);
    return memory_printf(diag, "%s", absolute);
}
