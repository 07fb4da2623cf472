/* From a Cryptomatte or an index pass to the numbers and names of materials. */
#pragma once

#include "codec/exr/passes.h"

/* Sets passes->material_numbers, and the scene's names, in place of the pass. A pass of colours is
 * left as it is. */
bool exr_take_materials(struct exr_passes *passes, const struct exr_file *file,
                        const struct exr_layer *layer, struct diag *diag);
