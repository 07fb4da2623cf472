/* Names of files, from a list. */
#pragma once

#include "base/string_list.h"

/* Adds the names in the file `path` ("-" is standard input), which end at line ends or at NUL
 * bytes. Blank lines are skipped. */
bool file_list_read(const char *path, bool null_separated, struct string_list *names,
                    struct diag *diag);
