/* The output folder of --sync: its lock, its record, and paths as seen from it. */
#pragma once

#include <limits.h>

#include "job/sync/record.h"

struct sync_folder {
    const char *given; /* "", or ends in a slash */
    char *real, *current;
    int lock;
    struct record last; /* empty if there is none, or it is damaged */
};

/* Waits for any other run that has the folder. A dry run neither makes nor locks it. Close it even
 * if this fails. */
bool sync_folder_open(struct sync_folder *folder, const char *given, bool dry_run,
                      struct diag *diag);
void sync_folder_close(struct sync_folder *folder);

/* From a path of the run to that of the record, and back. */
bool sync_folder_relative(const struct sync_folder *folder, const char *path,
                          char relative[PATH_MAX], struct diag *diag);
const char *sync_folder_path(const struct sync_folder *folder, const char *relative,
                             char path[PATH_MAX]);

bool sync_folder_save(const struct sync_folder *folder, const struct record *record,
                      struct diag *diag);
