/* The files that a run reads and those that it writes, which must be apart. */
#pragma once

#include "base/os/identity.h"
#include "job/plan.h"

struct written {
    char *place;              /* the absolute path, after any links */
    struct identity identity; /* of the file that is there now, or {0} */
    const char *path, *source;
};

/* Starts as {0}. It borrows the paths that it is given. */
struct footprint {
    const char **reads;
    size_t read_count, read_capacity;
    struct written *writes; /* pipes and devices are left out */
    size_t write_count, write_capacity;

    char *last_folder, *last_real_folder; /* outputs come in runs */
};

/* Accepts NULL for no file. */
bool footprint_read(struct footprint *footprint, const char *path, struct diag *diag);

/* `source` is what a message says that the output is made from. */
bool footprint_write(struct footprint *footprint, const char *path, const char *source,
                     struct diag *diag);

bool footprint_read_style(struct footprint *footprint, const struct preset *preset,
                          const struct style *style, struct diag *diag);
bool footprint_read_input(struct footprint *footprint, const struct input *input,
                          struct diag *diag);
bool footprint_add_plan(struct footprint *footprint, const struct plan *plan, struct diag *diag);

/* Refuses two outputs in one place, and an output over a file that is read. */
bool footprint_check(struct footprint *footprint, struct diag *diag);

void footprint_free(struct footprint *footprint);
