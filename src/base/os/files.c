#include "base/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"

const char standard_output_path[] = "/dev/stdout";

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

static struct file_status status_from(int result, const struct stat *status)
{
    if (result != 0)
        return (struct file_status){.type = FILE_UNKNOWN};
    return (struct file_status){
        .type = S_ISREG(status->st_mode)   ? FILE_REGULAR
                : S_ISDIR(status->st_mode) ? FILE_FOLDER
                : S_ISLNK(status->st_mode) ? FILE_LINK
                                           : FILE_STREAM,
        .size = status->st_size,
        .identity = {status->st_dev, status->st_ino},
        .modified = nanoseconds(status->st_mtim),
        .changed = nanoseconds(status->st_ctim),
    };
}

struct file_status file_status(const char *path)
{
    struct stat status;
    return status_from(stat(path, &status), &status);
}

struct file_status link_status(const char *path)
{
    struct stat status;
    return status_from(lstat(path, &status), &status);
}

struct file_status descriptor_status(int descriptor)
{
    struct stat status;
    return status_from(fstat(descriptor, &status), &status);
}

bool file_is_lasting(const char *path)
{
    return !path_is_dash(path) && strncmp(path, "/dev/fd/", strlen("/dev/fd/")) != 0 &&
           strcmp(path, "/dev/stdin") != 0 && file_status(path).type == FILE_REGULAR;
}

int descriptor_open(const char *path)
{
    return path_is_dash(path) ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
}

ptrdiff_t descriptor_read(int descriptor, void *bytes, size_t count)
{
    ssize_t got;
    do
        got = read(descriptor, bytes, count);
    while (got < 0 && errno == EINTR);
    return got;
}

void descriptor_close(int descriptor)
{
    if (descriptor > STDIN_FILENO)
        close(descriptor);
}

bool file_remove(const char *path)
{
    return unlink(path) == 0;
}

bool file_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void file_touch(const char *path)
{
    utimensat(AT_FDCWD, path, NULL, 0);
}

char *file_absolute_path(const char *path, struct diag *diag)
{
    char current[PATH_MAX] = "";
    if (*path != '/' && !getcwd(current, sizeof current)) {
        diag_fail_errno(diag, ".: cannot find the folder");
        return NULL;
    }
    char *absolute = memory_printf(diag, "%s/%s", current, path);
    if (absolute)
        path_tidy(absolute);
    return absolute;
}
