/* From the light on a pixel, as a colour, and its albedo to the shaded pixel. */
#pragma once

#include "render/surface/surface.h"

/* Replaces the light by the shaded colour, as shading.mix says, with this share of the albedo. The
 * colour lies between 0 and 1. `value` is the picture's own brightness if that is what was banded,
 * and else NULL. */
void tone_shade(const struct surface *surface, float *const *light, float share,
                const float *value);
