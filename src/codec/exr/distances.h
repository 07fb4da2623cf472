/* From a depth pass to the distances of a scene. */
#pragma once

#include "codec/exr/passes.h"

/* Sets passes->distances, and the scene's, in place of the pass. A file that `is_alone`, with no
 * picture of its own, may hold an ordinary depth map from 0 to 1 instead; that is left as it is. */
bool exr_take_distances(struct exr_passes *passes, bool is_alone, struct diag *diag);

/* Passes that are not antialiased miss half of the pixels along a silhouette. This gives each value
 * that is DISTANCE_OF_NOTHING, in a pixel that is partly covered, the least one around it. With no
 * `alpha`, any pixel may be such. */
bool exr_fill_fringe(float *values, const struct exr_passes *passes,
                     const struct exr_channel *alpha, struct diag *diag);
