/* The line around the silhouette. */
#pragma once

#include "render/lines/ink.h"

struct outline;

/* How far it draws past the silhouette, and how far around a tile it reads. */
int outline_spread(const struct look *look, float basis);
int outline_halo(const struct look *look, float basis);

/* NULL where there is none to draw. */
const struct outline *outline_prepare(const struct tile *area, struct rect rect);

/* `alpha` is the picture's, and grows where the line lies outside the art. */
void outline_draw(const struct outline *outline, const struct surface *surface, float *const *rgb,
                  float *alpha);
