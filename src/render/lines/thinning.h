/* From an operator's responses to edgels: thresholds, and thinning to one line a step. */
#pragma once

#include "render/tiling/tile.h"

/* The responses reach a pixel past the tile. The result covers at least the tile. */
struct patch edges_thin(const struct tile *tile, const struct line_params *line,
                          struct patch responses);
