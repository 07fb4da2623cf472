#include "render/light/fog.h"

void fog_apply(const struct surface *surface, float *const *rgb)
{
    const struct fog_params *fog = &surface->tile->look->fog;
    if (fog->strength == 0 || !surface->nearness)
        return;
    float *distance = surface_filled(surface, 1);
    plane_add(distance, surface->nearness, -1, surface->count);
    plane_stretch(distance, distance, fog->near, fog->far, surface->count);
    surface_quantise(surface, distance, fog->steps);
    rgb_mix(rgb, fog->color, distance, fog->strength, surface->count);
}
