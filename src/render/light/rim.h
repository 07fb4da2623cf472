/* Rim light, from the silhouette alone. */
#pragma once

#include "render/light/light_vectors.h"

struct rim;

/* NULL where there is no rim. */
const struct rim *rim_prepare(const struct tile *area, struct rect rect);

/* How much each pixel is on the rim: on any side, and on the side of one light. */
float *rim_all_round(const struct rim *rim, const struct surface *surface);
float *rim_towards(const struct rim *rim, const struct surface *surface,
                   const struct light_vectors *incident);
