/* One light as each pixel sees it. */
#pragma once

#include "render/surface/surface.h"

struct position {
    float x, y, height;
};

struct light_vectors {
    const struct light_params *light;
    float over;   /* pixels by which it is above height.threshold */
    float fade;   /* what is left of it at that height */
    float *to[3]; /* the unit vector to the light */
    float *attenuation; /* its falloff, its cone and its cast shadow together */
};

/* Where a light is, with its height counted from the object's. */
struct position light_position(const struct look *look, const struct light_params *light,
                               const struct frame *frame);

struct light_vectors light_vectors_find(const struct surface *surface, int light);
