/* Depth fog, in flat steps. */
#pragma once

#include "render/surface/surface.h"

void fog_apply(const struct surface *surface, float *const *rgb);
