/* Cel bands: from the amount of light to a tone, by the list of bands or a ramp image. */
#pragma once

#include "render/surface/surface.h"

/* The colour where there is no light. */
struct color bands_darkest(const struct tile *tile);

/* Adds (ramp(s) - bands_darkest() + shading.blend * s) * color, for a light that is `over` pixels
 * above the threshold. */
void bands_add(float *const *rgb, const struct surface *surface, const float *signal, float over,
               struct color color);
