#include "base/os/files.h"

#include <io.h>

#include "base/os/windows/wide.h"
#include "base/path.h"

enum { RENAME_WAIT_MS = 1000, KEPT_ATTRIBUTES = FILE_ATTRIBUTE_HIDDEN };

/* No path leads there, so a name that no file can have stands for it, in any folder. */
const char *standard_output_path = "<standard output>";

/* Windows counts from 1601, in units of 100 ns. */
static int64_t nanoseconds(LARGE_INTEGER time)
{
    return (int64_t)(((uint64_t)time.QuadPart - 116444736000000000) * 100);
}

/* Most reparse points are plain files, such as those that a cloud drive keeps. */
static bool is_link(HANDLE handle, DWORD attributes)
{
    FILE_ATTRIBUTE_TAG_INFO tag;
    return attributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

static struct file_status handle_status(HANDLE handle)
{
    BY_HANDLE_FILE_INFORMATION file;
    FILE_BASIC_INFO times;
    DWORD kind = GetFileType(handle);
    if (kind == FILE_TYPE_CHAR || kind == FILE_TYPE_PIPE)
        return (struct file_status){.type = FILE_STREAM, .identity.device = UINT64_MAX};
    if (!GetFileInformationByHandle(handle, &file) ||
        !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)) {
        wide_fail();
        return (struct file_status){.type = FILE_UNKNOWN};
    }
    return (struct file_status){
        .type = is_link(handle, file.dwFileAttributes)             ? FILE_LINK
                : file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER
                                                                   : FILE_REGULAR,
        .permissions = file.dwFileAttributes & KEPT_ATTRIBUTES,
        .size = (int64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow,
        .identity = {file.dwVolumeSerialNumber,
                     (uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow},
        .modified = nanoseconds(times.LastWriteTime),
        /* FAT has no time of change. */
        .changed = nanoseconds(times.ChangeTime.QuadPart ? times.ChangeTime : times.LastWriteTime),
    };
}

static HANDLE open_attributes(const char *path, DWORD access, DWORD flags)
{
    return wide_open(path, access, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

/* Opening a named pipe to ask would use up its connection. */
static bool is_device(const char *path)
{
    wchar_t wide[PATH_MAX];
    return wide_from_path(path, wide) && wide[2] == L'.';
}

static struct file_status path_status(const char *path, DWORD flags)
{
    if (strcmp(path_name(path), standard_output_path) == 0)
        return descriptor_status(fileno(stdout));
    if (is_device(path))
        return (struct file_status){.type = FILE_STREAM, .identity.device = UINT64_MAX};
    HANDLE handle = open_attributes(path, FILE_READ_ATTRIBUTES, flags);
    if (!handle)
        return (struct file_status){.type = FILE_UNKNOWN};
    struct file_status status = handle_status(handle);
    CloseHandle(handle);
    return status;
}

struct file_status file_status(const char *path)
{
    return path_status(path, 0);
}

struct file_status link_status(const char *path)
{
    return path_status(path, FILE_FLAG_OPEN_REPARSE_POINT);
}

struct file_status descriptor_status(int descriptor)
{
    return handle_status(wide_handle(descriptor));
}

/* Sharing all, so that a file that we read can still be saved over, renamed or deleted. */
int descriptor_open(const char *path)
{
    if (path_is_dash(path))
        return fileno(stdin);
    return wide_descriptor(wide_open(path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING, 0));
}

ptrdiff_t descriptor_read(int descriptor, void *bytes, size_t count)
{
    return _read(descriptor, bytes, count < INT_MAX ? (unsigned)count : INT_MAX);
}

void descriptor_close(int descriptor)
{
    if (descriptor > 0)
        _close(descriptor);
}

bool file_remove(const char *path)
{
    wchar_t wide[PATH_MAX];
    return wide_from_path(path, wide) && (DeleteFileW(wide) || wide_fail());
}

/* A file cannot be replaced while it is open, and virus scanners, indexers and game editors open
 * each new one for a moment. */
bool file_rename(const char *from, const char *to)
{
    wchar_t wide_from[PATH_MAX], wide_to[PATH_MAX];
    if (!wide_from_path(from, wide_from) || !wide_from_path(to, wide_to))
        return false;
    for (DWORD pause = 1; !MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING); pause *= 2) {
        wide_fail();
        DWORD attributes = GetFileAttributesW(wide_to);
        bool is_barred = attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY);
        if (errno == EACCES && !is_barred)
            errno = EBUSY;
        if (errno != EBUSY || pause > RENAME_WAIT_MS)
            return false;
        Sleep(pause);
    }
    return true;
}

void file_touch(const char *path)
{
    FILETIME now;
    HANDLE handle = open_attributes(path, FILE_WRITE_ATTRIBUTES, 0);
    if (!handle)
        return;
    GetSystemTimePreciseAsFileTime(&now);
    SetFileTime(handle, NULL, &now, &now);
    CloseHandle(handle);
}

/* Sharing all, so that Ctrl-C can delete it while it is open. */
int system_create(const char *path, const struct file_status *like)
{
    return wide_descriptor(
        wide_open(path, GENERIC_WRITE, SHARE_ALL, CREATE_NEW, like ? like->permissions : 0));
}

int system_open_stream(const char *path)
{
    return wide_descriptor(wide_open(path, GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING, 0));
}

bool system_read_link(const char *path, char text[PATH_MAX])
{
    return link_status(path).type == FILE_LINK && system_real_path(path, text);
}

bool system_absolute_path(const char *path, char absolute[PATH_MAX])
{
    wchar_t wide[PATH_MAX];
    return wide_from_path(path, wide) && wide_to_path(wide, absolute);
}

/* The drivers of some disks, such as those in memory, cannot name an open file. */
bool system_real_path(const char *path, char real[PATH_MAX])
{
    HANDLE handle = open_attributes(path, FILE_READ_ATTRIBUTES, 0);
    if (!handle)
        return false;
    wchar_t wide[PATH_MAX];
    DWORD length = GetFinalPathNameByHandleW(handle, wide, PATH_MAX, FILE_NAME_NORMALIZED);
    bool ok = length > 0 && length < PATH_MAX ? wide_to_path(wide, real)
                                              : system_absolute_path(path, real);
    CloseHandle(handle);
    if (ok)
        path_tidy(real);
    return ok;
}
