/* Light vectors: the direction and attenuation of one light at each pixel. */
#pragma once

#include "render/light/position.h"
#include "render/surface/surface.h"

struct light_vectors {
    const struct light_params *light;
    float over;         /* pixels by which it is above height.threshold */
    float fade;         /* what is left of it at that height */
    float *to[3];       /* the unit vector to the light; NULL for a directional one, */
    float way[3];       /* which has this one everywhere */
    float *facing;      /* its dot product with the normal */
    float *attenuation; /* its falloff, its cone and its cast shadow together */
};

struct light_vectors light_vectors_find(const struct surface *surface, int light);

/* Gives a directional light the planes `to` as well. */
void light_vectors_spread(struct light_vectors *incident, const struct surface *surface);
