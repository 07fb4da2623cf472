#include "base/os/folder.h"

#include <wchar.h>

#include "base/os/windows/wide.h"
#include "base/path.h"

enum { LOCK_POLL_MS = 20, LOCK_DENIALS = 10 };

static bool visit_entry(const WIN32_FIND_DATAW *entry, entry_visitor *visit, void *context)
{
    char name[PATH_MAX];
    DWORD attributes = entry->dwFileAttributes, own = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM;
    if ((attributes & own) == own) /* such as the recycle bin, which Explorer hides too */
        return true;
    return wide_to_utf8(entry->cFileName, name) &&
           visit(context, name,
                 attributes & FILE_ATTRIBUTE_REPARSE_POINT ? FILE_UNKNOWN
                 : attributes & FILE_ATTRIBUTE_DIRECTORY   ? FILE_FOLDER
                                                           : FILE_REGULAR);
}

bool system_list_folder(const char *path, entry_visitor *visit, void *context)
{
    wchar_t pattern[PATH_MAX + 2];
    WIN32_FIND_DATAW entry;
    if (!wide_from_path(path, pattern))
        return false;
    wcscat(pattern, pattern[wcslen(pattern) - 1] == L'\\' ? L"*" : L"\\*");
    HANDLE search = FindFirstFileExW(pattern, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL,
                                     FIND_FIRST_EX_LARGE_FETCH);
    if (search == INVALID_HANDLE_VALUE) /* an empty drive has not even "." */
        return GetLastError() == ERROR_FILE_NOT_FOUND || wide_fail();
    bool ok;
    do
        ok = visit_entry(&entry, visit, context);
    while (ok && FindNextFileW(search, &entry));
    ok = ok && (GetLastError() == ERROR_NO_MORE_FILES || wide_fail());
    FindClose(search);
    return ok;
}

bool system_make_folder(const char *path)
{
    wchar_t wide[PATH_MAX];
    if (wide_from_path(path, wide) && (CreateDirectoryW(wide, NULL) || wide_fail()))
        return true;
    if (errno == EACCES && folder_exists(path)) /* as for "..", when that is a drive */
        errno = EEXIST;
    return false;
}

/* A folder cannot be locked, so a file in it is held unshared, which works across a network too.
 * The system deletes it however the process ends, and denies access to it while it does so. */
int folder_lock(const char *path)
{
    char lock[PATH_MAX];
    snprintf(lock, sizeof lock, "%s%s.celbake-lock", path, *path_name(path) ? "/" : "");
    for (int denials = 0;; Sleep(LOCK_POLL_MS)) {
        HANDLE handle = wide_open(lock, GENERIC_WRITE, 0, OPEN_ALWAYS,
                                  FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE);
        denials = errno == EACCES ? denials + 1 : 0;
        if (handle || (errno != EBUSY && errno != EACCES) || denials > LOCK_DENIALS)
            return wide_descriptor(handle);
    }
}

bool folder_remove(const char *path)
{
    wchar_t wide[PATH_MAX];
    return wide_from_path(path, wide) && link_status(path).type == FILE_FOLDER &&
           RemoveDirectoryW(wide);
}
