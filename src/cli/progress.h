/* A progress bar on standard error, if that is a terminal. */
#pragma once

#include "base/common.h"

struct progress {
    bool is_enabled, is_shown;
    double start, last_drawn;
};

void progress_start(struct progress *progress, bool is_wanted);

/* Draws the bar a few times a second, and not at all for a run that ends at once. */
void progress_update(struct progress *progress, size_t done, size_t count);

/* Takes the bar away, before anything else is printed. */
void progress_hide(struct progress *progress);

double progress_seconds(const struct progress *progress);
