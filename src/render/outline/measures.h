/* What outline.c finds out about an area, and draw.c draws by. */
#pragma once

#include "render/kernels/blur.h"
#include "render/outline/silhouette.h"

struct widths {
    float outer, inner;
};

struct outline {
    struct widths widths;
    struct silhouette silhouette;
    struct patch to_solid, to_clear; /* squared distances, each empty if its width is 0 */
    struct patch nearest, colors;    /* if the line depends on the art: indices, and its pixels */
    struct patch shortfall;          /* of the silhouette, for the outer part */
    struct patch is_reached;         /* bytes: where the line may change the picture */
    struct blur blurred_alpha;       /* for outline.lit */
};

INLINE bool makes_up_own_ink(const struct look *look)
{
    return look->antialias && look->outline.skip > 0;
}
