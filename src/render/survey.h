/* A first look at a normal map: is it one, and which way do its vectors point? */
#pragma once

#include "render/render.h"

/* Reads as far ahead as the answers take. */
bool survey_normals(const struct bake *bake, bool *green_is_down, struct diag *diag);
