/* Unit normals, with x to the right, y up and z to the viewer, wherever they come from. */
#pragma once

#include "render/kernels/blur.h"

enum { X, Y, Z };

/* The raster that they are read from, beside the albedo. */
const struct raster *normals_raster(const struct render *render);

/* How far around a rectangle normals_read() looks. */
int normals_halo(const struct render *render);

void normals_read(const struct tile *tile, struct rect rect, float *normal[3]);

/* normal.smooth. Preparing gives NULL when it is off, and reading then gives the sharp normals. */

const struct blur *smooth_normals_prepare(const struct tile *area, struct rect rect);
void smooth_normals_read(const struct tile *tile, const struct blur *blur, struct rect rect,
                         float *normal[3]);
