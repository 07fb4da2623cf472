/* Thresholding and non-maximum suppression: from edge responses to an edge map. */
#pragma once

#include "render/tiling/tile.h"

/* The most that it reads around a tile. */
enum { THINNING_HALO = 3 };

/* False if no response is large enough to leave any ink. */
bool edges_are_possible(const struct line_params *line, struct patch responses);

/* `responses` has a halo of one pixel. The result covers at least the tile. */
struct patch edges_thin(const struct tile *tile, const struct line_params *line,
                        struct patch responses);

/* The same for packed steps. They and `calmed`, which is taken off their heights, cover the tile.
 */
struct patch edges_of_steps(const struct tile *tile, const struct line_params *line,
                            struct patch steps, const float *calmed);
