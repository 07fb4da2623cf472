/* Where lights and sprites stand above the picture's plane. */
#pragma once

#include "render/tiling/state.h"

struct position {
    float x, y, height;
};

/* Where a light is, with its height counted from the object's. */
struct position light_position(const struct look *look, const struct light_params *light,
                               const struct frame *frame);

/* Gives the render a copy of its look in which each sun that stands in the world has the angles at
 * which the camera sees it. */
void lights_turn_to_view(struct render *render, struct diag *diag);
