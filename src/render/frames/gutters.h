/* The pixels of a sheet that lie outside every frame. */
#pragma once

#include "render/finish/finish.h"

/* Returns the picture with those filled in: copied, or extruded again where they were extruded. */
struct layer gaps_add(const struct scene *scene, struct finish *finish, struct layer picture);
