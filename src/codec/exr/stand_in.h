/* Metal, glass and the sky have no diffuse colour, or next to none. The lit picture stands in. */
#pragma once

#include "codec/exr/passes.h"

enum { DARK_LEVELS = 8, DARK_COLORS = DARK_LEVELS * DARK_LEVELS * DARK_LEVELS };

struct stand_in {
    bool has_shares;
    float shares[DARK_COLORS + 1]; /* of the lit picture, by diffuse colour; last for light ones */
};

void stand_in_measure(struct stand_in *stand_in, const struct exr_passes *passes);

/* Changes a row of the diffuse colour. Both colours are multiplied by alpha. */
void stand_in_apply(const struct stand_in *stand_in, float *const *diffuse, float *const *lit,
                    const float *alpha, int count);
