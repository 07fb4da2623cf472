#include "base/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/system.h"
#include "base/path.h"

const char *standard_output_path = "/dev/stdout";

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
        .permissions = status->st_mode & 0777,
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

int system_create(const char *path, const struct file_status *like)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor >= 0 && like)
        fchmod(descriptor, (mode_t)like->permissions); /* some file systems have none */
    return descriptor;
}

int system_open_stream(const char *path)
{
    return open(path, O_WRONLY | O_APPEND | O_NOCTTY);
}

/* Such as /dev/stdout: it stands for a file that is open, and not for that file's name. */
static bool is_descriptor_link(const char *path)
{
    struct file_status proc = link_status("/proc/self");
    if (proc.type == FILE_UNKNOWN) /* as on macOS */
        return strncmp(path, "/dev/std", strlen("/dev/std")) == 0;
    return proc.identity.device == link_status(path).identity.device;
}

bool system_read_link(const char *path, char text[PATH_MAX])
{
    ssize_t length = readlink(path, text, PATH_MAX - 1);
    if (length < 0 || is_descriptor_link(path))
        return false;
    text[length] = '\0';
    return true;
}

bool system_absolute_path(const char *path, char absolute[PATH_MAX])
{
    char current[PATH_MAX] = "";
    if (*path != '/' && !getcwd(current, sizeof current))
        return false;
    if (snprintf(absolute, PATH_MAX, "%s/%s", current, path) < PATH_MAX)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

bool system_real_path(const char *path, char real[PATH_MAX])
{
    return realpath(path, real) != NULL;
}
