/* Finding frames that overlap, in n log n steps. */
#pragma once

#include "base/diag.h"
#include "image/frame.h"

/* Sets `pair` to two frames whose sources overlap, in the layout's order, or to two NULLs. Fails
 * only for lack of memory. */
bool overlap_find(const struct layout *layout, const struct frame *pair[2], struct diag *diag);
