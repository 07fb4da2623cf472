/* Edge maps: for each entry of `lines`, a byte a pixel that is 0 or an edgel (an edge pixel). */
#pragma once

#include "render/tiling/tile.h"

enum {
    EDGEL_IS_STRONG = 0x80,

    /* A valley's edgel holds its coverage in the low bits. */
    EDGEL_COVERAGE = 0x7F,

    /* A thinned edgel holds the sub-pixel offset of its edge, in sixteenths. */
    EDGEL_OFFSET = 0x1F,
    EDGEL_CENTRE = 8,
    EDGEL_IS_ACROSS_ROWS = 0x20,

    /* Among those, a pixel of a painted stroke holds its coverage instead. */
    EDGEL_IS_FILL = 0x40,
    EDGEL_FILL_COVERAGE = 0x3F,
};

/* Adds the passes that fill render->edgels. */
void edge_maps_add(struct render *render);

INLINE enum map_role line_source_map(enum line_source source)
{
    static const enum map_role maps[] = {
        [SOURCE_NORMAL] = MAP_NORMAL,    [SOURCE_DEPTH] = MAP_DEPTH,
        [SOURCE_LUMINANCE] = MAP_ALBEDO, [SOURCE_MATERIAL] = MAP_MATERIAL,
        [SOURCE_COLOR] = MAP_ALBEDO,
    };
    return maps[source];
}
