/* Closes the gaps that thinning leaves where edges meet, so that a flood fill does not leak. */
#pragma once

#include "render/kernels/patch.h"

enum {
    LONGEST_BRIDGE = 5,
    BRIDGES_HALO = 2 * LONGEST_BRIDGE + 1,
};

/* Carries each loose end on to an edgel or a clear pixel just ahead of it. `alpha` covers the same
 * rectangle, and the result holds from BRIDGES_HALO within its border. */
struct patch bridges_add(struct scratch *scratch, struct patch edgels, struct patch alpha);
