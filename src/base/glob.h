/* Matching paths against patterns, as in a .gitignore file. */
#pragma once

#include "base/common.h"

/* `*` and `?` stop at a slash, `[a-z]` and `[!a-z]` are sets, a backslash makes the next character
 * plain, and a part that is just `**` stands for any number of folders. */
bool glob_matches(const char *glob, const char *path);
