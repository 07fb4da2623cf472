/* Drops the runs of marks that are too weak or too short. */
#pragma once

#include "render/tiling/state.h"

/* Returns the marks as they are after that, or as they were if no run could be dropped. */
struct layer link_add(const struct scene *scene, const struct line_params *line,
                      struct layer marks);
