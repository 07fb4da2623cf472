/* Light vectors: the direction and attenuation of one light at each pixel. */
#pragma once

#include "render/light/position.h"
#include "render/surface/surface.h"

struct light_vectors {
    const struct light_params *light;
    float over;         /* pixels by which it is above height.threshold */
    float fade;         /* what is left of it at that height */
    float *to[3];       /* the unit vector to the light */
    float *attenuation; /* its falloff, its cone and its cast shadow together */
};

struct light_vectors light_vectors_find(const struct surface *surface, int light);
