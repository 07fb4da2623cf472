/* Blows a silhouette up like a balloon. */
#pragma once

#include "render/tiling/tile.h"

/* Adds the pass that leaves each frame state its inflation. */
struct raster inflate_add(const struct render *render);

/* Stores x and y of the balloon's normals, for a z of 1. */
void inflation_slopes(const struct tile *tile, struct rect rect, float *x, float *y);
