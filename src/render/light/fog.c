#include "render/light/fog.h"

#include "render/needs.h"
#include "render/stages.h"
#include "render/surface/depth.h"

void fog_apply(const struct surface *surface, float *const *rgb)
{
    const struct fog_params *fog = &surface->tile->look->fog;
    if (fog->strength == 0 || !surface->nearness)
        return;
    float *distance = surface_filled(surface, 1);
    plane_add(distance, linear_nearness_read(surface->tile, surface->rect, surface->nearness), -1,
              surface->count);
    plane_stretch(distance, distance, fog->near, fog->far, surface->count);
    surface_quantise(surface, distance, fog->steps);
    rgb_mix(rgb, fog->color, distance, fog->strength, surface->count);
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look_shows_lit_picture(look) && look->fog.strength != 0;
}

static map_set reads(const struct look *look)
{
    (void)look;
    return map_bit(MAP_DEPTH);
}

const struct stage fog_stage = {.is_on = is_on, .reads = reads};
