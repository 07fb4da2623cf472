/* Between the program's paths and errors and those of Windows, which speaks UTF-16. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#undef FILE_UNKNOWN /* a type of file is called so */

#include "base/os/system.h"

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* Sets errno from GetLastError(), and returns false. */
bool wide_fail(void);

bool wide_from_utf8(const char *text, wchar_t wide[PATH_MAX]);
bool wide_to_utf8(const wchar_t *wide, char text[PATH_MAX]);

/* The absolute path that starts with \\?\, to which the limit of 260 characters does not apply, or
 * the path of a device. Fails with EILSEQ for a name that Windows would take for something else. */
bool wide_from_path(const char *path, wchar_t wide[PATH_MAX]);

/* The other way: with slashes, and without the \\?\. */
bool wide_to_path(const wchar_t *wide, char path[PATH_MAX]);

/* CreateFileW(), which gives NULL with errno set. */
HANDLE wide_open(const char *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags);

/* A binary descriptor that takes the handle over, or -1 with errno set. Accepts NULL. */
int wide_descriptor(HANDLE handle);

HANDLE wide_handle(int descriptor);
