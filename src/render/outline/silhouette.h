/* Where the albedo's alpha crosses a level, to a fraction of a pixel. */
#pragma once

#include "render/kernels/distance.h"
#include "render/tiling/tile.h"

/* How wide a soft edge may be, on either side of the crossing, and still count as one. */
enum { SILHOUETTE_FRINGE = 4 };

/* Patches of bytes. The last two hold from SILHOUETTE_FRINGE within the border. */
struct silhouette {
    float level; /* out of 255 */
    struct patch alpha;
    struct patch is_solid;
    /* Near the crossing, the local maximum of alpha: that of the body whose edge this is. Else 0.
     */
    struct patch plateau;
    const int8_t *offset_x, *offset_y; /* as seeds have them, or NULL */
};

/* Returns false if alpha does not cross the level within the rectangle. */
bool silhouette_find(struct silhouette *silhouette, const struct tile *area, struct rect rect,
                     float level, bool wants_offsets);

/* The solid pixels, or the others, as seeds. */
struct seeds silhouette_seeds(const struct silhouette *silhouette, struct scratch *scratch,
                              bool solid);
