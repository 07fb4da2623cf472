#include "base/os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/system.h"

bool system_list_folder(const char *path, entry_visitor *visit, void *context)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry &&
             visit(context, entry->d_name, entry->d_type == DT_REG ? FILE_REGULAR : FILE_UNKNOWN));
    int cause = errno;
    bool is_whole = !entry && cause == 0;
    closedir(folder);
    errno = cause;
    return is_whole;
}

bool system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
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
