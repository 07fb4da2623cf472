/* normal.smooth: a blur of the normals that stops at hard edges, gaps and materials. */
#pragma once

#include "render/surface/normals.h"

/* Preparing gives NULL when it is off, and reading then gives the sharp normals. */

const struct blur *smooth_normals_prepare(const struct tile *area, struct rect rect);
void smooth_normals_read(const struct tile *tile, const struct blur *blur, struct rect rect,
                         float *normal[3]);
