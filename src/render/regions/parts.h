/* Finds the borders between the parts of a drawing: its connected areas of like colour. */
#pragma once

#include "render/kernels/patch.h"

/* How hard each cell is pinned down: 0 within a part, and more on a clearer border. `pins` leaves
 * out the cells' clear border, and `basis` is in cells. */
void parts_pin(struct scratch *scratch, struct patch cells, float basis, float *pins);
