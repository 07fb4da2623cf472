/* Whether the surface curves, as the Fresnel crescent needs it to. */
#pragma once

#include "render/kernels/blur.h"
#include "render/surface/surface.h"

/* How far around the surface it reads the normals; 0 for a look that does not ask. */
int curvature_reach(const struct look *look, const struct frame_state *frame_state);

/* 0 on a plane, right up to its edges, and 1 on anything round. `smoothing` may be NULL. */
const float *curvature_find(const struct surface *surface, const struct blur *smoothing);
