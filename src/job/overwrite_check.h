/* The overwrite check: no output may replace a file that the run reads, or another output. */
#pragma once

#include "base/os/identity.h"
#include "job/plan.h"

struct written {
    char *place;              /* the absolute path, after any links */
    struct identity identity; /* of the file that is there now, or {0} */
    const char *path, *source;
};

/* Starts as {0}. It borrows the paths that it is given. */
struct overwrite_check {
    const char **reads;
    size_t read_count, read_capacity;
    struct written *writes; /* pipes and devices are left out */
    size_t write_count, write_capacity;

    struct identity *read_identities;     /* sorted; NULL until they are needed */
    void *late_places;                    /* a tree of those that baking has added */
    char *last_folder, *last_real_folder; /* outputs come in runs */
};

/* Accepts NULL for no file. */
bool overwrite_check_read(struct overwrite_check *overwrite_check, const char *path,
                          struct diag *diag);

/* `source` is what a message says that the output is made from. */
bool overwrite_check_write(struct overwrite_check *overwrite_check, const char *path,
                           const char *source, struct diag *diag);

bool overwrite_check_read_style(struct overwrite_check *overwrite_check,
                                const struct preset *preset, const struct style *style,
                                struct diag *diag);
bool overwrite_check_read_input(struct overwrite_check *overwrite_check, const struct input *input,
                                struct diag *diag);
bool overwrite_check_read_plan(struct overwrite_check *overwrite_check, const struct plan *plan,
                               struct diag *diag);

/* What it reads, and what it writes. */
bool overwrite_check_add_plan(struct overwrite_check *overwrite_check, const struct plan *plan,
                              struct diag *diag);

/* Refuses two outputs in one place, and an output over a file that is read. */
bool overwrite_check_check(struct overwrite_check *overwrite_check, struct diag *diag);

/* The same, afterwards, for an output that only baking has shown to be needed. Any thread may call
 * this. */
bool overwrite_check_late(struct overwrite_check *overwrite_check, const char *path,
                          struct diag *diag);

void overwrite_check_free(struct overwrite_check *overwrite_check);
