#include "render/light/godot.h"

#include "base/maths.h"
#include "render/surface/normals.h"

#define SHRINK_A_PIXEL 0.0001f

/* The shader's uniforms, for one light. */
struct stages {
    float first, first_smooth, second, second_smooth;
    bool has_second;
    float low, middle, high; /* without a second stage, the middle level is the high one */
    float add, rim, energy;
};

float godot_fade(const struct surface *surface, const struct light_vectors *incident)
{
    const struct look *look = surface->tile->look;
    const struct frame *frame = surface->tile->frame_state->frame;
    float length = length_of(look->height.fade, frame_longer_side(frame));
    if (length <= 0 || incident->over <= 0)
        return 1;
    float start = length_of(look->height.threshold, frame_longer_side(frame));
    float height = light_position(look, incident->light, frame).height;
    float past = fabsf(fabsf(start != 0 ? start : 0.001f) - fabsf(height));
    return sat(incident->light->energy * (1 - past / length));
}

static struct stages stages_of(const struct look *look, const struct light_vectors *incident)
{
    const struct band_params *bands = look->bands;
    const struct band_params *first = &bands[min_int(1, look->band_count - 1)];
    const struct band_params *last = &bands[min_int(2, look->band_count - 1)];
    struct stages stages = {
        .first = first->from,
        .first_smooth = first->soft,
        .second = last->from,
        .second_smooth = last->soft,
        .has_second = look->band_count > 2,
        .low = bands[0].level,
        .middle = first->level,
        .high = last->level,
        .add = look->shading.blend,
        .rim = look->rim.intensity * (last->level - bands[0].level),
        .energy = incident->light->energy * incident->fade,
    };
    if (stages.first != 1) {
        stages.first += incident->over * first->shrink * SHRINK_A_PIXEL;
        if (stages.second != 1)
            stages.second += incident->over * last->shrink * SHRINK_A_PIXEL;
    }
    return stages;
}

/* For a pixel that has reached the stage. */
INLINE float stage_level(float facing, float from, float smooth, float base, float top)
{
    return min_float(
        smoothstep(sat((facing - from) / max_float(smooth, TINY) + (smooth == 0))) + base, top);
}

KERNEL(static, find_gain,
       (float *gain, const struct surface *surface, const struct light_vectors *incident,
        const float *rim, struct stages s),
       (gain, surface, incident, rim, s))
{
    const float *nx = surface->normal[X], *ny = surface->normal[Y], *nz = surface->normal[Z];
    const float *lx = incident->to[X], *ly = incident->to[Y], *lz = incident->to[Z],
                *cosines = incident->facing, *attenuation = incident->attenuation;
    float second = s.has_second ? s.second : INFINITY;
    int count = surface->count;
    EACH (i, count) {
        float facing = max_float(cosines[i], 0);
        /* In shadow, the shader lights the pixel as if the light lay the way that it faces. */
        float tilt = square(nx[i]) + square(ny[i]), away = square(lx[i]) + square(ly[i]);
        float shadow = s.low * max_float(sqrtf(away) * tilt + lz[i] * nz[i], 0) /
                       sqrtf(max_float(away * tilt + square(lz[i]), TINY));
        float upper = stage_level(facing, s.second, s.second_smooth, s.middle, s.high);
        float lower = stage_level(facing, s.first, s.first_smooth, s.low, s.middle);
        float level = choose(facing >= second, upper + facing * s.add,
                             choose(facing > s.first, lower + facing * s.add, shadow));
        /* The level scales both the colour and the alpha that it is blended with. */
        float edge = rim[i] * s.rim;
        gain[i] = (attenuation[i] + edge) * (1 + edge) * square(s.energy * level);
    }
}

void godot_add_light(float *const *rgb, const struct surface *surface,
                     const struct light_vectors *incident, const float *rim)
{
    float *gain = surface_plane(surface);
    find_gain(gain, surface, incident, rim ? rim : surface_filled(surface, 0),
              stages_of(surface->tile->look, incident));
    rgb_add(rgb, incident->light->color, gain, surface->count);
}
