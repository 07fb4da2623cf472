/* Hard shadows, cast by the depth map on itself. */
#pragma once

#include "render/surface/surface.h"

/* Adds the pass that leaves each frame state its shadows, if any are wanted. */
struct raster shadows_add(const struct render *render);

/* Takes one light's shadow out of `attenuation`. */
void shadows_apply(const struct surface *surface, int light, float *attenuation);
