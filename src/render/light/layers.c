#include "render/light/layers.h"

#include "base/maths.h"
#include "render/surface/albedo.h"

struct channel {
    float *lit;
    const float *shaded, *albedo;
};

/* The highlight makes up for the shadow as it will be stored, so their roundings do not add up. A
 * channel that the albedo lacks has no shadow to tell, and takes that of the brightest. */
KERNEL(static, split, (struct channel channel, const float *usual, int count, bool wants_shadow),
       (channel, usual, count, wants_shadow))
{
    float share_of_shadow = wants_shadow;
    EACH (i, count) {
        float lit = channel.lit[i], albedo = channel.albedo[i];
        float ratio = min_float(channel.shaded[i], lit) / max_float(albedo, TINY);
        float shadow = (int)to_byte(choose(albedo > 0, ratio, usual[i])) * (1 / 255.f);
        channel.lit[i] = mix(sat(lit - albedo * shadow), shadow, share_of_shadow);
    }
}

KERNEL(static, find_usual, (float *usual, float *const *shaded, float *const *albedo, int count),
       (usual, shaded, albedo, count))
{
    EACH (i, count) {
        float peak = max_of_three(albedo[RED][i], albedo[GREEN][i], albedo[BLUE][i]);
        float shade = max_of_three(shaded[RED][i], shaded[GREEN][i], shaded[BLUE][i]);
        usual[i] = choose(peak > 0, shade / max_float(peak, TINY), 1);
    }
}

void layers_split(const struct surface *surface, const struct lighting *lit)
{
    const struct tile *tile = surface->tile;
    float *albedo[4], *usual = surface_plane(surface);
    struct patch pixels = tile_read_closed(tile, &tile->render->stored_albedo, surface->rect);
    pixels_unpack(tile->scratch, albedo_straighten(tile, pixels), albedo);
    find_usual(usual, lit->shadow, albedo, surface->count);
    for (int c = 0; c < 3; c++)
        split((struct channel){lit->rgb[c], lit->shadow[c], albedo[c]}, usual, surface->count,
              tile->look->output.layer == LAYER_SHADOW);
}
