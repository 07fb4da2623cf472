/* What a diff refuses to do, before it has written or deleted anything. */
#pragma once

#include "diff/diff.h"

/* Checks how the two folders and the one for pictures lie within one another. */
bool diff_guard_folders(const struct diff_request *request, struct diag *diag);

/* Checks that no picture and no report would replace an input, or one another. */
bool diff_guard_outputs(const struct diff *diff, struct diag *diag);
