/* Hysteresis: drops each edgel that is weak and far from a strong one, or part of a short stroke.
 */
#pragma once

#include "render/tiling/tile.h"

/* Whether it could drop anything. */
bool hysteresis_is_on(const struct line_params *line);

int hysteresis_halo(const struct line_params *line, const struct frame_state *frame_state);
int hysteresis_area_rows(const struct line_params *line, const struct frame_state *frame_state);

/* The edgels of `rect` that are kept. */
struct patch hysteresis_read(const struct tile *area, const struct line_params *line,
                             const struct raster *edgels, struct rect rect);

/* Clears in `kept` each connected component of `window` whose bounding box has a diagonal under
 * `min_length`. The two may be one patch. */
void edgels_drop_short(struct scratch *scratch, struct patch kept, struct patch window,
                       float min_length);
