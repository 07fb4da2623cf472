/* A weak edgel is kept if a path of weak ones links it to a strong one. */
#pragma once

#include "render/tiling/tile.h"

enum { LONGEST_LINK = 160 };

/* `kept` is a copy of some of the edgels. */
void edgels_drop_unlinked(const struct tile *area, const struct raster *edgels, struct patch kept);
