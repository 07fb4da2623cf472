/* The lit picture: bands, ambient, rim, highlights and emission. */
#pragma once

#include "render/light/rim.h"

struct lighting {
    float *rgb[3];    /* from 0 to 1 */
    float *shadow[3]; /* the same before rim and highlights; NULL unless a layer splits the two */
    /* What screens can read; NULL where nothing does. */
    float *light, *specular, *fresnel;
};

/* `rim` may be NULL. */
struct lighting light_surface(const struct surface *surface, const struct rim *rim);
