/* Hysteresis: drops each connected component of edgels that is short, or has no strong edgel. */
#pragma once

#include "render/tiling/state.h"

/* Returns the edge map after that; the same one if nothing could be dropped. */
struct raster hysteresis_add(const struct render *render, const struct line_params *line,
                             struct raster edgels);
