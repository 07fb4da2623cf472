/* Edge linking: from an edge map of single edgels to one of whole strokes. */
#pragma once

#include "render/tiling/state.h"

/* Returns the edge map after that; the same one if there is nothing to do. */
struct raster linking_add(const struct render *render, const struct line_params *line,
                          struct raster edgels);
