/* Shares the changed pixels of each row out among the frames that the row crosses.
 *
 * Rows come from the top. A frame joins the sweep at its first row and leaves after its last, so
 * all rows together cost no more than the frames' area. Where frames overlap, each gets the pixel.
 */
#pragma once

#include "base/diag.h"
#include "image/frame.h"

struct frame_sweep {
    struct swept_frame {
        struct rect rect;
        int *pixels;
    } * frames;   /* by first row, to be freed */
    int crossing; /* frames[0 .. crossing] have joined and not left */
    int waiting;  /* frames[waiting .. count] have not joined */
    int count;
};

/* `pixels` has a counter for each of the layout's frames. */
bool frame_sweep_start(struct frame_sweep *sweep, const struct layout *layout, int *pixels,
                       struct diag *diag);

/* Rows without a change may be left out. Accepts a sweep that is all zero. */
void frame_sweep_add_row(struct frame_sweep *sweep, int y, const uint8_t *changes);
