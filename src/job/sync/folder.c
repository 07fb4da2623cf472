#include "job/sync/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/files.h"
#include "base/os/folder.h"
#include "base/path.h"

#define RECORD_NAME ".celbake-sync"

enum { LIMIT_RECORD_BYTES = 1 << 30 };

const char *sync_folder_path(const struct sync_folder *folder, const char *relative,
                             char path[PATH_MAX])
{
    const char *start = path_is_absolute(relative) ? "" : folder->given; /* on another drive */
    if (snprintf(path, PATH_MAX, "%s%s", start, *relative ? relative : ".") >= PATH_MAX)
        path[0] = '\0';
    return path;
}

/* A path that climbs may do so through a link, which only the disk can tell. */
static char *absolute_path(const struct sync_folder *folder, const char *path, struct diag *diag)
{
    if (!strstr(path, "../"))
        return path_is_absolute(path) ? file_absolute_path(path, diag)
                                      : path_join(folder->current, path, diag);
    char *own = path_beside(path, "", diag), *real = own ? identity_real_folder(own, diag) : NULL;
    char *absolute = real ? path_join(real, path_name(path), diag) : NULL;
    free(own);
    free(real);
    return absolute;
}

bool sync_folder_relative(const struct sync_folder *folder, const char *path,
                          char relative[PATH_MAX], struct diag *diag)
{
    char *absolute = absolute_path(folder, path, diag);
    if (absolute)
        path_tidy(absolute);
    char *way = absolute ? path_relative(folder->real, absolute, diag) : NULL;
    bool ok = way && (snprintf(relative, PATH_MAX, "%s", way) < PATH_MAX ||
                      diag_fail(diag, "%s: its path is too long for --sync", path));
    free(absolute);
    free(way);
    return ok;
}

static bool read_record(struct sync_folder *folder, const char *path, struct diag *diag)
{
    struct diag unread = {0};
    size_t size;
    enum file_type type = file_status(path).type;
    char *text = type == FILE_REGULAR
                     ? file_read(path, LIMIT_RECORD_BYTES, "a record", &size, &unread)
                     : NULL;
    if (type != FILE_UNKNOWN && !(text && record_parse(&folder->last, text, size, diag)))
        diag_note(diag, "%s: cannot be read, so all is baked and nothing is deleted", path);
    return !diag_failed(diag) && (unread.error_number != ENOMEM || memory_fail(diag));
}

bool sync_folder_open(struct sync_folder *folder, const char *given, bool dry_run,
                      struct diag *diag)
{
    char path[PATH_MAX];
    *folder = (struct sync_folder){given, .lock = -1};
    sync_folder_path(folder, RECORD_NAME, path);
    if (!dry_run &&
        (!folder_make_for(path) || (folder->lock = folder_lock(*given ? given : ".")) < 0))
        return diag_fail_errno(diag, "%s: cannot write", *given ? given : ".");
    return (folder->real = identity_real_folder(given, diag)) &&
           (folder->current = identity_real_folder("", diag)) && read_record(folder, path, diag);
}

void sync_folder_close(struct sync_folder *folder)
{
    record_free(&folder->last);
    free(folder->real);
    free(folder->current);
    descriptor_close(folder->lock);
}

/* The draft has a fixed name, which the lock allows, so that a kill leaves no litter for good. */
bool sync_folder_save(const struct sync_folder *folder, const struct record *record,
                      struct diag *diag)
{
    char draft[PATH_MAX], path[PATH_MAX];
    sync_folder_path(folder, RECORD_NAME, path);
    file_remove(sync_folder_path(folder, RECORD_NAME ".new", draft));
    FILE *stream = fopen(draft, "wbx");
    if (!stream)
        return diag_fail_errno(diag, "%s: cannot write", path);
    record_write(record, stream);
    bool is_whole = !ferror(stream);
    if (fclose(stream) == 0 && is_whole && file_rename(draft, path))
        return true;
    diag_fail_errno(diag, "%s: cannot write", path);
    file_remove(draft);
    return false;
}
