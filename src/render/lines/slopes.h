/* Tells gaps in depth from slopes. A floor that runs into the distance changes from pixel to pixel,
 * but it does so on both sides of the pixel too. */
#pragma once

#include "render/lines/operators.h"

enum { SLOPES_HALO = 3 };

/* Takes `gain` times the slope around each pixel off its response. Both cover the operand's
 * rectangle, and the result holds from SLOPES_HALO within its border. A response of `least` or less
 * is left as it is. */
void slopes_subtract(float *responses, const struct operand *operand, float gain, float least);
