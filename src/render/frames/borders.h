/* Frame borders: which frames are open, and which are cut too tightly for the look. */
#pragma once

#include "render/tiling/state.h"

/* Sets is_open in each frame state or, where that depends on the pixels, adds a node that does. */
void borders_add(struct render *render, const struct bake *bake);

/* Makes the same guess without a pipeline. */
bool borders_guess(const struct bake *bake, struct diag *diag);
