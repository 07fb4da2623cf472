/* Hard shadows, cast by the depth map on itself. */
#pragma once

#include "render/surface/surface.h"

/* Adds the pass that leaves each canvas its shadows, if any are wanted. */
struct layer shadows_add(const struct scene *scene);

/* Takes one light's shadow out of `reach`. */
void shadows_apply(const struct surface *surface, int light, float *reach);
