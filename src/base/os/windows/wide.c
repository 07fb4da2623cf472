#include "base/os/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <wchar.h>

#include "base/os/names.h"
#include "base/path.h"

#define LONG_PREFIX L"\\\\?\\"
#define SHARE_PREFIX L"\\\\?\\UNC\\"
#define DEVICE_PREFIX L"\\\\.\\"

static const struct {
    DWORD error;
    int number;
} causes[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT},
    {ERROR_PATH_NOT_FOUND, ENOENT},
    {ERROR_INVALID_DRIVE, ENODEV},
    {ERROR_NOT_READY, ENODEV},
    {ERROR_BAD_NETPATH, ENODEV},
    {ERROR_BAD_NET_NAME, ENODEV},
    {ERROR_ACCESS_DENIED, EACCES},
    {ERROR_DELETE_PENDING, EACCES},
    {ERROR_WRITE_PROTECT, EROFS},
    {ERROR_SHARING_VIOLATION, EBUSY},
    {ERROR_LOCK_VIOLATION, EBUSY},
    {ERROR_USER_MAPPED_FILE, EBUSY},
    {ERROR_FILE_EXISTS, EEXIST},
    {ERROR_ALREADY_EXISTS, EEXIST},
    {ERROR_DIRECTORY, ENOTDIR},
    {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
    {ERROR_DISK_FULL, ENOSPC},
    {ERROR_HANDLE_DISK_FULL, ENOSPC},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
    {ERROR_OUTOFMEMORY, ENOMEM},
    {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
    {ERROR_INVALID_NAME, EILSEQ},
    {ERROR_BAD_PATHNAME, EILSEQ},
    {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
    {ERROR_CANT_RESOLVE_FILENAME, ELOOP},
};

static bool fail_with(int number)
{
    errno = number;
    return false;
}

bool wide_fail(void)
{
    DWORD error = GetLastError();
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (causes[i].error == error)
            return fail_with(causes[i].number);
    return fail_with(EIO);
}

bool wide_from_utf8(const char *text, wchar_t wide[PATH_MAX])
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, PATH_MAX) ||
           wide_fail();
}

bool wide_to_utf8(const wchar_t *wide, char text[PATH_MAX])
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, PATH_MAX, NULL, NULL) || wide_fail();
}

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

bool wide_from_path(const char *path, wchar_t wide[PATH_MAX])
{
    wchar_t full[PATH_MAX - COUNT_OF(SHARE_PREFIX)];
    if (!*path)
        return fail_with(ENOENT);
    /* A colon would name a hidden stream of another file. A backslash that is left by now was part
     * of a name, such as a frame's, and would lead to another folder. */
    if (strpbrk(path + names_root_length(path), ":\\"))
        return fail_with(EILSEQ);
    if (!wide_from_utf8(path, wide))
        return false;
    DWORD length = GetFullPathNameW(wide, COUNT_OF(full), full, NULL);
    if (length == 0 || length >= COUNT_OF(full))
        return length ? fail_with(ENAMETOOLONG) : wide_fail();
    bool is_device = starts_with(full, DEVICE_PREFIX), is_share = !is_device && *full == L'\\';
    /* Before Windows 11, "nul.png" and "aux.png" are devices too. */
    if (is_device && *path_extension(path) && !starts_with(wide, L"//./"))
        return fail_with(EILSEQ);
    wcscpy(wide, is_device ? L"" : is_share ? SHARE_PREFIX : LONG_PREFIX);
    wcscat(wide, full + (is_share ? 2 : 0));
    return true;
}

bool wide_to_path(const wchar_t *wide, char path[PATH_MAX])
{
    bool is_share = starts_with(wide, SHARE_PREFIX);
    size_t skipped = is_share                         ? wcslen(SHARE_PREFIX) - 2
                     : starts_with(wide, LONG_PREFIX) ? wcslen(LONG_PREFIX)
                                                      : 0;
    if (!wide_to_utf8(wide + skipped, path))
        return false;
    if (is_share)
        *path = '/';
    names_use_slashes(path);
    return true;
}

HANDLE wide_open(const char *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags)
{
    wchar_t wide[PATH_MAX];
    if (!wide_from_path(path, wide))
        return NULL;
    HANDLE handle = CreateFileW(wide, access, sharing, NULL, creation, flags, NULL);
    if (handle != INVALID_HANDLE_VALUE)
        return handle;
    wide_fail();
    if (errno == EILSEQ && creation == OPEN_EXISTING && strpbrk(path, "*?"))
        errno = ENOENT; /* a wildcard that has matched nothing */
    DWORD attributes = errno == EACCES ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY &&
        !(flags & FILE_FLAG_BACKUP_SEMANTICS))
        errno = EISDIR;
    return NULL;
}

int wide_descriptor(HANDLE handle)
{
    int descriptor = handle ? _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT) : -1;
    if (handle && descriptor < 0)
        CloseHandle(handle);
    return descriptor;
}

HANDLE wide_handle(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); // NOLINT(performance-no-int-to-ptr)
}
