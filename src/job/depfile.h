/* What a run's output depends on, in the syntax that Make and Ninja share. */
#pragma once

#include "job/overwrite_check.h"

/* Starts as {0}. */
struct depfile {
    struct string_list targets, sources;
};

/* Refuses a name that either of them would misread. */
bool depfile_make(struct depfile *depfile, const struct plan *plan,
                  const struct overwrite_check *overwrite_check, struct diag *diag);

bool depfile_write(struct depfile *depfile, const char *path, bool has_failed, struct diag *diag);

void depfile_free(struct depfile *depfile);
