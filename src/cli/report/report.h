/* The page that shows what a diff found. */
#pragma once

#include "diff/diff.h"

/* It reads the files again, so it comes after diff_compare() and before diff_update(). */
bool diff_report_write(struct diff *diff, struct diag *diag);
