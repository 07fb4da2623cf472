/* The normal convention: whether a map holds normals, and which way its axes point. */
#pragma once

#include "render/tiling/state.h"

/* Reads as far ahead as the answers take. */
bool normal_convention_find(const struct bake *bake, struct normal_convention *found,
                            struct diag *diag);
