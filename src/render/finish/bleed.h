/* Spreads edge colours under alpha 0, so that filtering in an engine pulls in no black. */
#pragma once

#include "render/kernels/patch.h"

/* Returns `rect` of the pixels, which must reach `distance` around it or to where all is clear. */
struct patch bleed_colors(struct scratch *scratch, struct patch pixels, struct rect rect,
                          int distance);
