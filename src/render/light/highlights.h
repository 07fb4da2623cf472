/* Highlights, which are added to the shaded albedo: specular, Fresnel and emission. */
#pragma once

#include "render/light/light.h"

/* Has a plane of zeros for each signal that the look reads. */
struct lighting highlights_start(const struct surface *surface);

/* Adds one light, whose unbanded strength is `signal`, to those planes. */
void highlights_gather(const struct lighting *lit, const struct surface *surface,
                       const struct light_vectors *incident, const float *signal);

void highlights_add(const struct lighting *lit, const struct surface *surface);

/* The emission map's colours times its alpha, over any rectangle. */
void emission_read(const struct tile *tile, struct rect rect, float *rgb[3]);
