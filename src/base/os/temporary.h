/* Files under temporary names, which a signal removes before it ends the process. */
#pragma once

#include "base/os/files.h"

struct temporary;

/* Call it before any thread starts. A signal that is being ignored stays so. */
void temporary_catch_signals(void);

/* Creates a dot file in the folder of `target`, and opens it for writing as `*descriptor`.
 * It takes the permissions of `like`, or NULL. On failure returns NULL with errno set. */
struct temporary *temporary_create(const char *target, const struct file_status *like,
                                   int *descriptor);

const char *temporary_path(const struct temporary *temporary);

/* Renames the file to its target. On failure returns false with errno set. */
bool temporary_rename(struct temporary *temporary, const char *target);

/* Removes the file, unless it was renamed. Accepts NULL. */
void temporary_free(struct temporary *temporary);

/* What tells the temporary files of this process from others. */
int temporary_owner(void);

/* Removes what that process left in a folder when it was killed. */
void temporary_sweep(const char *folder, int owner);

/* For a process that is about to end without having freed them. */
void temporary_remove_all(void);

/* Signals wait between these two calls, which nest. Nothing between them may block. */
void temporary_hold_signals(void);
void temporary_release_signals(void);
