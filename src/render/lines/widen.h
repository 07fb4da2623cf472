/* Gives lines that are one pixel wide, as coverage, another width. */
#pragma once

#include "render/kernels/patch.h"

int widen_halo(float width);

/* The coverage over `rect`. `edgels` hold EDGEL_COVERAGE, and there are none beyond them. */
float *widen_coverage(struct scratch *scratch, struct patch edgels, struct rect rect, float width,
                      bool antialias);
