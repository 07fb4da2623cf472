/* Finding room for frames on a page. */
#pragma once

#include "base/diag.h"
#include "image/frame.h"

/* Each packed frame has this many pixels around it for its edge colours, except at the border of
 * the page, so that filtering mixes no frames. */
enum { PACK_GUTTER = 1 };

struct pack_box {
    struct rect rect; /* its size is given, and its place is found */
    int page;
};

/* Packs one or more boxes into pages of at most `side` pixels a side, or of the largest box's side
 * if that is more. `rounds_up` looks for the best page whose sides are powers of two. Returns the
 * number of pages, or 0 for lack of memory. */
int pack_boxes(struct pack_box *boxes, int count, int side, bool rounds_up, struct diag *diag);

/* Sets the targets, the pad and the size of a layout that has frames. Frames of one size in rows
 * and columns stay so, and others are packed tightly. Messages start with `name`. */
bool pack_frames(struct layout *layout, int pad, const char *name, struct diag *diag);

/* The same, but sides that are powers of two become such again, as mipmaps and compressed textures
 * may need. */
bool pack_texture(struct layout *layout, int pad, const char *name, struct diag *diag);

/* Sets a padded layout's size and pad, unless that size is past the limits of an image. */
bool pack_resize(struct layout *layout, int64_t width, int64_t height, int pad, const char *name,
                 struct diag *diag);

/* Where a grid's cell goes when all of the cells grow by `pad`. */
INLINE struct rect pack_cell(struct rect cell, int column, int row, int pad)
{
    return rect_move(rect_grow(cell, pad), (2 * column + 1) * pad, (2 * row + 1) * pad);
}
