/* A membrane under pressure: u solves  bevel^2 * laplacian(u) = u - 1  where there is coverage, and
 * is 0 elsewhere. Pins draw it towards 0 too. */
#pragma once

#include "render/kernels/patch.h"

struct membrane {
    struct patch coverage; /* floats from 0 to 1 */
    const float *pins;     /* over the same cells, or NULL */
    float bevel;           /* in cells */
    enum beyond beyond;
};

/* `u` has the coverage's rectangle. With pins, the coverage is changed. */
void membrane_solve(struct scratch *scratch, struct membrane membrane, struct patch u);
