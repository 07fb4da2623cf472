/* materials[]: a look of its own for part of the picture. */
#pragma once

#include "render/light/light.h"

/* Works out what the look's materials pick in this art, and leaves that in the render. `scene` is
 * that of the material map, or NULL. */
void materials_plan(struct render *render, const struct scene *scene, struct diag *diag);

/* By entry, its share of each pixel; NULL where it has none. */
struct material_shares {
    const float *of[LIMIT_LIST_ENTRIES];
};

/* Fills in the surface's gains too. */
struct material_shares materials_find(struct surface *surface);

/* Lights each pixel as its material says. */
struct lighting materials_light(const struct surface *surface, const struct material_shares *shares,
                                const struct rim *rim);
