/* An EXR's passes as maps: straight, in sRGB where they are colours, and as the camera sees them.
 */
#pragma once

#include "codec/exr/passes.h"

/* Whether the passes make a map for this role. */
bool exr_has_map(const struct exr_passes *passes, enum map_role role);

/* The source is one more user of the passes. */
struct row_source *exr_map_open(struct exr_passes *passes, enum map_role role, struct diag *diag);
