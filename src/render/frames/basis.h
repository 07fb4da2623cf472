/* The length that sizes are shares of. */
#pragma once

#include "render/tiling/state.h"

/* Looks, if it matters, whether a plain image is really a sheet. Call it before basis_of(). */
bool basis_measure(const struct bake *bake, struct diag *diag);

/* Measures art->basis, which takes no look. */
bool basis_find_sprites(const struct bake *bake, struct diag *diag);

float basis_of(const struct bake *bake, const struct frame *frame);
