/* Which frame each pixel of a page belongs to, where their boxes overlap. */
#pragma once

#include "image/window.h"
#include "sheet/interlock.h"

/* Fills in `owners`, from the boxes and all rows of the albedo as RGBA8. *is_settled is false if
 * frames share art. */
bool owners_find(struct interlock *interlock, const struct atlas *atlas, int page,
                 const struct row_window *albedo, bool *is_settled, struct diag *diag);
