/* Names of files, from a list. */
#pragma once

#include "base/string_list.h"

/* Adds the names in the file `path` ("-" is standard input), which end at line ends or at NUL
 * bytes. Blanks at the end of a line are dropped, and so are empty lines. */
bool file_list_read(const char *path, bool null_separated, struct string_list *names,
                    struct diag *diag);
