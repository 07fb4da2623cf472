/* Gutters: the pixels of a sheet that lie outside every frame. */
#pragma once

#include "render/finish/finish.h"

/* Returns the picture with those filled in: copied, or extruded again where they were extruded. */
struct raster gutters_add(const struct render *render, struct finish *finish,
                          struct raster picture);
