/* Unit normals, with x to the right, y up and z to the viewer, wherever they come from. */
#pragma once

#include "render/kernels/blur.h"

enum { X, Y, Z };

/* The raster that they are read from, beside the albedo. */
const struct raster *normals_raster(const struct render *render);

/* How far around a rectangle normals_read() looks. */
int normals_halo(const struct render *render);

void normals_read(const struct tile *tile, struct rect rect, float *normal[3]);

/* The same for some pixels of `rect`. */
void normals_pick(const struct tile *tile, struct rect rect, struct picks picks, float *normal[3]);

/* Scales x and y, and makes the vectors unit again. One whose squared length is not above
 * `shortest` faces the viewer. `to` may be `from`. */
void normals_make_unit(float *const *to, float *const *from, int count, float strength,
                       float shortest);
