/* Whether the surface curves, as the Fresnel crescent needs it to. */
#pragma once

#include "render/surface/surface.h"

/* How far around the surface it reads the normals; 0 for a look that does not ask. */
int curvature_reach(const struct look *look, const struct frame_state *frame_state);

/* Takes a signal down to 0 where the surface is flat. What is no more than `least` is left as it
 * is, which saves looking at most of a picture. */
void curvature_gate(const struct surface *surface, float *signal, float least);
