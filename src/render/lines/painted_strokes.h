/* A stroke that is painted in the albedo has a border on each side. It is inked as it is instead.
 */
#pragma once

#include "render/tiling/tile.h"

int painted_strokes_halo(const struct line_params *line, const struct frame_state *frame_state);

/* Replaces the edgels along each stroke by the stroke's coverage. The result holds from the halo
 * within the patch's border. */
void painted_strokes_fill(const struct tile *area, const struct line_params *line,
                          struct patch edgels);
