/* Evens out the terraces of an 8-bit depth map, whose edges would show as rings in the light. */
#pragma once

#include "render/tiling/tile.h"

/* Adds a pass that makes the nearness, as floats. */
struct raster terraces_add(const struct render *render);
