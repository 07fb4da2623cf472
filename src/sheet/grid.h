/* Frames without an atlas file: a plain image, or a grid of equal cells. */
#pragma once

#include "base/diag.h"
#include "image/frame.h"
#include "image/window.h"

/* Both are 0 when it is not set. */
struct extent {
    int across, down;
};

struct grid_params {
    struct extent grid;  /* the size of a cell */
    struct extent cells; /* columns and rows; at most one of the two is set */
    int margin, spacing;
};

INLINE bool grid_is_set(const struct grid_params *params)
{
    return params->grid.across > 0 || params->cells.across > 0;
}

/* Lays out the image `name` as the grid says or, where none is set, as one plain frame. */
bool grid_layout(struct layout *layout, const struct grid_params *params, const char *name,
                 int width, int height, struct diag *diag);

/* Cells of a given size may leave pixels over, on the right and below. */
bool grid_has_remainder(const struct grid_params *params, int width, int height);

/* Those must be clear or of one colour, or else the grid is not the image's. Needs all rows. */
bool grid_check_remainder(const struct grid_params *params, const struct row_window *albedo,
                          const char *name, struct diag *diag);

/* Grows each frame of such a layout by `pad`, and keeps its margin and spacing. */
bool grid_pad(struct layout *layout, const struct grid_params *params, int pad, const char *name,
              struct diag *diag);
