#include "job/file_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/os/names.h"
#include "base/path.h"

enum { LIST_BYTES = 256 << 20 };

/* In a list, "-" is a file like any other. */
static bool add_name(struct string_list *names, const char *name, struct diag *diag)
{
    return string_list_add(names, path_is_dash(name) ? "./-" : name, diag) &&
           names_use_slashes(names->items[names->count - 1]);
}

static bool add_lines(struct string_list *names, char *text, struct diag *diag)
{
    char *rest;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        for (char *end = line + strlen(line); end > line && strchr(" \t", end[-1]);)
            *--end = '\0';
        if (*line && !add_name(names, line, diag))
            return false;
    }
    return true;
}

static bool add_terminated(struct string_list *names, const char *bytes, size_t size,
                           struct diag *diag)
{
    for (const char *name = bytes; name < bytes + size; name += strlen(name) + 1)
        if (*name && !add_name(names, name, diag))
            return false;
    return true;
}

bool file_list_read(const char *path, bool null_separated, struct string_list *names,
                    struct diag *diag)
{
    size_t size;
    char *text = null_separated ? file_read(path, LIST_BYTES, "a list of files", &size, diag)
                                : file_read_text(path, LIST_BYTES,
                                                 "a list of files (unless -0 is given)", diag);
    bool ok = text && (null_separated ? add_terminated(names, text, size, diag)
                                      : add_lines(names, text, diag));
    free(text);
    return ok;
}
