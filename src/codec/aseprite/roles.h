/* Which layers of a sprite make which map. */
#pragma once

#include "codec/aseprite/sprite.h"
#include "image/document.h"

struct layer_roles {
    map_set of_layer[LIMIT_ASEPRITE_LAYERS]; /* the maps that each is drawn in */
    map_set maps;                            /* the albedo, and those that have a layer */
    bool depth_is_height;
};

/* A layer or group is a map if the request names it or, failing that, if it is called after the
 * role; either may be hidden. The visible rest is the albedo. An unknown name is an error. */
bool roles_assign(struct layer_roles *roles, const struct sprite *sprite,
                  const struct read_request *request, struct diag *diag);
