#include "render/light/light_vectors.h"

#include "base/maths.h"
#include "render/light/shadows.h"
#include "render/surface/depth.h"
#include "render/surface/maps.h"
#include "render/surface/normals.h"

KERNEL(static, face_afar, (const struct light_vectors *incident, const struct surface *surface),
       (incident, surface))
{
    const float *nx = surface->normal[X], *ny = surface->normal[Y], *nz = surface->normal[Z];
    float *facing = incident->facing, x = incident->way[X], y = incident->way[Y],
          z = incident->way[Z];
    int count = surface->count;
    EACH (i, count)
        facing[i] = nx[i] * x + ny[i] * y + nz[i] * z;
}

static void aim_from_afar(struct light_vectors *incident, const struct surface *surface)
{
    struct direction around = direction_of(incident->light->azimuth);
    struct direction up = direction_of(incident->light->elevation);
    incident->way[X] = around.cos * up.cos;
    incident->way[Y] = around.sin * up.cos;
    incident->way[Z] = up.sin;
    face_afar(incident, surface);
}

void light_vectors_spread(struct light_vectors *incident, const struct surface *surface)
{
    for (int axis = X; axis <= Z; axis++)
        if (!incident->to[axis])
            incident->to[axis] = surface_filled(surface, incident->way[axis]);
}

/* On entry, to[Z] holds the light's height above each pixel. */
KERNEL(static, aim_at_point,
       (const struct light_vectors *incident, const struct surface *surface, struct position at),
       (incident, surface, at))
{
    float *to_x = incident->to[X], *to_y = incident->to[Y], *to_z = incident->to[Z],
          *facing = incident->facing;
    const float *nx = surface->normal[X], *ny = surface->normal[Y], *nz = surface->normal[Z];
    const float *x = surface->x, *y = surface->y;
    int count = surface->count;
    EACH (i, count) {
        float right = at.x - x[i], up = y[i] - at.y, above = to_z[i];
        float scale = 1 / sqrtf(max_float(right * right + up * up + above * above, TINY));
        to_x[i] = right * scale;
        to_y[i] = up * scale;
        to_z[i] = above * scale;
        facing[i] = nx[i] * to_x[i] + ny[i] * to_y[i] + nz[i] * to_z[i];
    }
}

KERNEL(static, fall_off,
       (float *attenuation, const struct surface *surface, struct position at, float radius),
       (attenuation, surface, at, radius))
{
    const float *x = surface->x, *y = surface->y;
    int count = surface->count;
    EACH (i, count)
        attenuation[i] = sat(1 - sqrtf(square(at.x - x[i]) + square(at.y - y[i])) / radius);
}

/* The cone's axis runs from the light to its aim on the plane; it softens inwards. */
static void narrow_to_cone(struct light_vectors *incident, const struct surface *surface,
                           struct position at)
{
    const struct light_params *light = incident->light;
    const struct frame *frame = surface->tile->frame_state->frame;
    float axis[3] = {at.x - length_of(light->aim_x, frame->full_width),
                     length_of(light->aim_y, frame->full_height) - at.y, at.height};
    float length = sqrtf(max_float(square(axis[X]) + square(axis[Y]) + square(axis[Z]), TINY));
    float *cosine = surface_filled(surface, 0);
    for (int i = X; i <= Z; i++)
        plane_add(cosine, incident->to[i], axis[i] / length, surface->count);
    float outer = direction_of(light->angle / 2).cos;
    float inner = direction_of(max_float(light->angle / 2 - light->soft, 0)).cos;
    const float *slope = surface_slope(surface, cosine);
    plane_multiply(incident->attenuation,
                   surface_edge(surface, cosine, slope, outer, inner - outer), surface->count);
}

static void aim_from_nearby(struct light_vectors *incident, const struct surface *surface,
                            struct position at)
{
    incident->to[X] = surface_plane(surface);
    incident->to[Y] = surface_plane(surface);
    float ground = surface->nearness ? depth_ground(surface->tile) : 0;
    incident->to[Z] = surface_filled(surface, ground + at.height);
    if (surface->nearness)
        plane_add(incident->to[Z], surface->nearness, -depth_scale(surface->tile), surface->count);
    aim_at_point(incident, surface, at);

    float radius =
        length_of(incident->light->radius, frame_longer_side(surface->tile->frame_state->frame));
    if (radius > 0)
        fall_off(incident->attenuation, surface, at, radius);
    if (incident->light->type == LIGHT_SPOT)
        narrow_to_cone(incident, surface, at);
}

struct light_vectors light_vectors_find(const struct surface *surface, int light)
{
    const struct look *look = surface->tile->look;
    const struct frame *frame = surface->tile->frame_state->frame;
    struct position at = light_position(look, &look->lights[light], frame);
    float side = frame_longer_side(frame), fade_length = length_of(look->height.fade, side);
    struct light_vectors incident = {
        .light = &look->lights[light],
        .over = max_float(at.height - length_of(look->height.threshold, side), 0),
        .facing = surface_plane(surface),
        .attenuation = surface_filled(surface, 1),
    };
    incident.fade = fade_length > 0 ? sat(1 - incident.over / fade_length) : 1;
    if (incident.light->type == LIGHT_DIRECTIONAL)
        aim_from_afar(&incident, surface);
    else
        aim_from_nearby(&incident, surface, at);
    shadows_apply(surface, light, incident.attenuation);
    return incident;
}
