/* Where the albedo's alpha crosses a level steeply, to a fraction of a pixel. A slow crossing, as
 * in a glow or in smoke, is the edge of no shape. */
#pragma once

#include "render/kernels/distance.h"
#include "render/kernels/morphology.h"
#include "render/tiling/tile.h"

/* How wide a soft edge may be, on either side of the crossing, and still count as one. */
enum { SILHOUETTE_FRINGE = 4 };

/* Patches of bytes. Those after is_solid hold from SILHOUETTE_FRINGE within the border. */
struct silhouette {
    float level; /* out of 255 */
    struct patch alpha;
    struct patch is_solid;
    /* Near the edge, the local maximum of alpha: that of the body whose edge this is. Else 0. */
    struct patch plateau;
    struct byte_extremes nearby; /* of alpha, within one pixel */
    bool wants_offsets;          /* for its seeds */
};

/* Returns false if alpha does not cross the level, which is from 0 to 1, within the patch. */
bool silhouette_find(struct silhouette *silhouette, struct scratch *scratch, struct patch alpha,
                     float level, bool wants_offsets);

/* The same whether it does or not, for a level out of 255. */
void silhouette_describe(struct silhouette *silhouette, struct scratch *scratch, struct patch alpha,
                         float level, bool wants_offsets);

/* Any pixels as seeds. Those beside the edge are moved onto it, if offsets are wanted. */
struct seeds silhouette_place_seeds(const struct silhouette *silhouette, struct scratch *scratch,
                                    const uint8_t *is_seed);

/* The solid pixels along the edge, as seeds. */
struct seeds silhouette_seeds(const struct silhouette *silhouette, struct scratch *scratch);

/* The clear pixels along the edge as seeds, but for holes that are no more than `pinhole` across,
 * which is at most SILHOUETTE_FRINGE. */
struct seeds silhouette_clear_seeds(const struct silhouette *silhouette, struct scratch *scratch,
                                    int pinhole);

/* By how much the alpha of each pixel on the edge's ramp falls short of its body's. */
struct patch silhouette_shortfall(const struct silhouette *silhouette, struct scratch *scratch);
