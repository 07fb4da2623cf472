/* Where lines go: a byte for each pixel of each layer of lines, 0 where there is no edgel. */
#pragma once

#include "render/tiling/tile.h"

enum {
    EDGEL_IS_STRONG = 0x80,

    /* A valley's edgel has its cover in the rest. */
    EDGEL_COVERAGE = 0x7F,

    /* A pen's edgel has where the line crosses, in sixteenths of a pixel. */
    EDGEL_OFFSET = 0x1F,
    EDGEL_CENTRE = 8,
    EDGEL_IS_ACROSS_ROWS = 0x20,
};

/* Adds the passes that fill render->edgels. */
void edge_maps_add(struct render *render);
