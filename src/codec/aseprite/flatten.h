/* Flattens the layers of each frame into a sheet. */
#pragma once

#include "codec/aseprite/roles.h"
#include "image/bitmap.h"

/* Draws the layers of one role on a clear sheet, each frame in its cell of an even grid. */
bool sprite_flatten(struct bitmap *sheet, const struct sprite *sprite,
                    const struct layer_roles *roles, enum map_role role, struct diag *diag);
