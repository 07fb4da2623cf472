/* Normals for art that has no map: the slopes of its depth, or of its inflated silhouette. */
#pragma once

#include "render/tiling/tile.h"

int generate_halo(const struct render *render);

/* Adds x and y of normals whose z is 1. */
void generate_slopes(const struct tile *tile, struct rect rect, float *x, float *y);
