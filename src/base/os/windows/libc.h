/* What the program takes from POSIX and the C library of Windows lacks, or has in another sense.
 * The build for Windows includes this before every file. */
#pragma once

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The limit of 260 does not hold for the paths that wide.c makes. */
#undef PATH_MAX
#define PATH_MAX 4096
#define NAME_MAX 765 /* 255 units of UTF-16, in UTF-8 */

#define EDQUOT ENOSPC
#ifndef __clang__
#define PRINTF_DIALECT gnu_printf
#endif
#define putc_unlocked _putc_nolock
#define fopen fopen_utf8
#define strerror strerror_plainly

/* Takes the modes "rb" and "wbx". */
FILE *fopen_utf8(const char *path, const char *mode);

const char *strerror_plainly(int number);
char *stpcpy(char *to, const char *from);
char *strcasestr(const char *text, const char *word);
char *strsep(char **rest, const char *separators);
