/* Hard shadows, cast by the depth map on itself. */
#pragma once

#include "render/surface/surface.h"

/* Takes one light's shadow out of `attenuation`. */
void shadows_apply(const struct surface *surface, int light, float *attenuation);
