/* From an operator's answers to marks: thresholds, and thinning to one line a step. */
#pragma once

#include "render/tiling/tile.h"

/* The answers reach a pixel past the tile. The result covers at least the tile. */
struct patch marks_decide(const struct tile *tile, const struct line_params *line,
                          struct patch answers);
