/* shading.clean: takes lone pixels and one-pixel teeth out of whatever is cut from a signal. */
#pragma once

#include "render/surface/surface.h"

/* How many rings of pixels at the surface's edge it leaves wrong. */
int clean_margin(const struct look *look);

/* The signal itself, unless the setting is on. */
const float *signal_cleaned(const struct surface *surface, const float *signal);

/* The same for a signal that comes of the normals. */
const float *light_cleaned(const struct surface *surface, const float *signal);
