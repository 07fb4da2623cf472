/* Cuts a picture into areas of one colour each. */
#pragma once

#include "render/kernels/patch.h"

/* Gives each solid cell the mean colour of its area. `strength` is albedo.flatten, and `basis` is
 * in cells. */
void flat_areas_fill(struct scratch *scratch, struct patch cells, float basis, float strength);

/* No cell changes one that lies beyond more clear cells than this. */
int flat_areas_reach(float basis, float strength);
