/* Blows a silhouette up like a balloon. */
#pragma once

#include "render/tiling/tile.h"

/* Adds the pass that leaves each canvas its inflation. */
struct layer inflate_add(const struct scene *scene);

/* Stores x and y of the balloon's normals, for a z of 1. */
void inflation_slopes(const struct tile *tile, struct rect rect, float *x, float *y);
