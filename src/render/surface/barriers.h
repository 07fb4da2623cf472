/* Where smoothing stops: at a gap in depth, a hard edge and a material's border. */
#pragma once

#include "render/tiling/tile.h"

enum { BARRIERS_HALO = 3 };

/* 1 on both sides of a barrier and 0 away from one, over `rect` but for its halo. `normal` covers
 * all of `rect`, or is NULL for normals that have no hard edges. */
float *barriers_find(const struct tile *tile, struct rect rect, float *const *normal);
