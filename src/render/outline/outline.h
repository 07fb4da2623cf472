/* The line around the silhouette. */
#pragma once

#include "render/lines/ink.h"

struct outline;

/* NULL where there is none to draw. */
const struct outline *outline_prepare(const struct tile *area, struct rect rect);

/* `alpha` is the picture's, and grows where the line lies outside the art. */
void outline_draw(const struct outline *outline, const struct surface *surface, float *const *rgb,
                  float *alpha);
