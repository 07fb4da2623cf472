/* Looks at a model straight down the z axis. */
#pragma once

#include "model.h"

struct hit {
    const struct part *part; /* NULL where the ray meets nothing */
    double z;
    vec normal;
    color color;
};

struct hit trace(const struct model *model, double x, double y);
