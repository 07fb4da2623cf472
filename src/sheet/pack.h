/* Finding room for frames that have grown by a pad. */
#pragma once

#include "base/diag.h"
#include "image/frame.h"

/* Sets the targets, the pad and the size of a layout that has frames. Frames of one size in rows
 * and columns stay so, and others are packed tightly. Messages start with `name`. */
bool pack_frames(struct layout *layout, int pad, const char *name, struct diag *diag);

/* Sets a padded layout's size and pad, unless that size is past the limits of an image. */
bool pack_resize(struct layout *layout, int64_t width, int64_t height, int pad, const char *name,
                 struct diag *diag);

/* Where a grid's cell goes when all of the cells grow by `pad`. */
INLINE struct rect pack_cell(struct rect cell, int column, int row, int pad)
{
    return rect_move(rect_grow(cell, pad), (2 * column + 1) * pad, (2 * row + 1) * pad);
}
