/* Which way an EXR's normals must be turned, to be as the camera sees them. */
#pragma once

#include "codec/exr/passes.h"

/* Completes the scene's camera, which has what the settings state: from the header, or else from
 * the depth. Says so where that cannot be done. Take the distances first. */
bool exr_find_view(struct exr_passes *passes, const struct exr_file *file,
                   const struct exr_layer *normal_layer, const struct row_source *other_depth,
                   struct diag *diag);
