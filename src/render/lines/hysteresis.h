/* Drops the runs of edgels that are too weak or too short. */
#pragma once

#include "render/tiling/state.h"

/* Returns the edgels as they are after that, or as they were if no run could be dropped. */
struct raster hysteresis_add(const struct render *render, const struct line_params *line,
                      struct raster edgels);
