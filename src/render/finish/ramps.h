/* palette.ramps: light moves a pixel along the ramp of its own colour, as a pixel artist shades. */
#pragma once

#include "image/quantise/swatches.h"
#include "render/surface/surface.h"

struct ramps;

/* Finds them among the swatches or, if there are none, the art's own colours. *ramps is to be
 * freed. It is NULL if the look wants none, or if the art has too many colours to have any. */
bool ramps_find(struct ramps **ramps, const struct bake *bake, const struct swatches *swatches,
                struct diag *diag);

/* Replaces each lit colour by the step of its albedo's ramp that is about as light. Does nothing
 * without ramps. */
void ramps_shade(const struct surface *surface, float *const *lit);
