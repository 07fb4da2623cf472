/* Bloom from what is bright, and from the emission map. */
#pragma once

#include "render/tiling/state.h"

/* How far it shows past the silhouette. */
int glow_spread(const struct look *look, float basis);

/* How far around a pixel it reads. */
int glow_halo(const struct look *look, float basis);

/* Returns the picture with its glow, or as it is if there is none. */
struct raster glow_add(const struct render *render, struct raster picture);
