/* The main pass: light, fog, screens, lines and outline, from maps to RGBA8. */
#pragma once

#include "render/tiling/state.h"

struct raster paint_add(const struct render *render);
