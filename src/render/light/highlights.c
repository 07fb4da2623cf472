#include "render/light/highlights.h"

#include "base/maths.h"
#include "render/light/clean.h"
#include "render/needs.h"
#include "render/stages.h"
#include "render/surface/curvature.h"
#include "render/surface/maps.h"
#include "render/surface/normals.h"

struct lighting highlights_start(const struct surface *surface)
{
    const struct look *look = surface->tile->look;
    return (struct lighting){
        .light = look_has_screen_of(look, SIGNAL_LIGHT) ? surface_filled(surface, 0) : NULL,
        .specular = look_needs_specular(look) ? surface_filled(surface, 0) : NULL,
        .fresnel = look_needs_fresnel(look) ? surface_filled(surface, 0) : NULL,
    };
}

KERNEL(static, gather_specular,
       (float *sum, const struct surface *surface, const struct light_vectors *incident,
        const float *signal),
       (sum, surface, incident, signal))
{
    const float *nx = surface->normal[X], *ny = surface->normal[Y], *nz = surface->normal[Z];
    const float *lx = incident->to[X], *ly = incident->to[Y], *lz = incident->to[Z];
    float exponent = exp2_of(1 + 10 * surface->tile->look->specular.smoothness),
          fade = incident->fade;
    int count = surface->count;
    EACH (i, count) {
        float hz = lz[i] + 1; /* halfway between the light and the viewer */
        float length = sqrtf(max_float(square(lx[i]) + square(ly[i]) + square(hz), TINY));
        float facing = sat((nx[i] * lx[i] + ny[i] * ly[i] + nz[i] * hz) / length);
        sum[i] += power(facing, exponent) * signal[i] * fade;
    }
}

KERNEL(static, gather_fresnel,
       (float *sum, const float *nz, const float *signal, int count, float fade),
       (sum, nz, signal, count, fade))
{
    EACH (i, count)
        sum[i] += (1 - nz[i]) * signal[i] * fade;
}

void highlights_gather(const struct lighting *lit, const struct surface *surface,
                       const struct light_vectors *incident, const float *signal)
{
    if (lit->light)
        plane_add(lit->light, signal, incident->fade, surface->count);
    if (lit->specular)
        gather_specular(lit->specular, surface, incident, signal);
    if (lit->fresnel)
        gather_fresnel(lit->fresnel, surface->normal[Z], signal, surface->count, incident->fade);
}

static void add_banded(float *const *rgb, const struct surface *surface,
                       const struct highlight_params *params, const float *signal, const float *map)
{
    if (params->strength == 0 || !signal)
        return;
    signal = light_cleaned(surface, signal);
    float *share =
        surface_edge(surface, signal, surface_slope(surface, signal), params->from, params->soft);
    if (map)
        plane_multiply(share, map, surface->count);
    rgb_add(rgb, color_scaled(params->color, params->strength), share, surface->count);
}

void emission_read(const struct tile *tile, struct rect rect, float *rgb[3])
{
    float *rgba[4];
    pixels_unpack(tile->scratch, tile_read_closed(tile, &tile->render->maps[MAP_EMISSION], rect),
                  rgba);
    for (int c = 0; c < 3; c++) {
        rgb[c] = rgba[c];
        plane_multiply(rgb[c], rgba[ALPHA], rect_area(rect));
    }
}

static float least_fresnel_shown(const struct look *look)
{
    float least = look->fresnel.strength != 0 ? look->fresnel.from : 1;
    for (int i = 0; i < look->screen_count; i++)
        if (look->screens[i].signal == SIGNAL_FRESNEL)
            least = min_float(least, min_float(look->screens[i].from, look->screens[i].to));
    return least;
}

void highlights_add(float *const *rgb, const struct lighting *lit, const struct surface *surface)
{
    const struct tile *tile = surface->tile;
    const float *gloss =
        tile_has(tile, MAP_SPECULAR) ? gray_read(tile, MAP_SPECULAR, surface->rect) : NULL;
    if (lit->fresnel && look_needs_lights(tile->look))
        curvature_gate(surface, lit->fresnel, 0.8f * least_fresnel_shown(tile->look));
    add_banded(rgb, surface, &tile->look->specular, lit->specular, gloss);
    add_banded(rgb, surface, &tile->look->fresnel, lit->fresnel, NULL);
    if (gloss) /* for the screens that read it */
        plane_multiply(lit->specular, gloss, surface->count);
    if (tile_has(tile, MAP_EMISSION)) {
        float *emission[3];
        emission_read(tile, surface->rect, emission);
        for (int c = 0; c < 3; c++)
            plane_add(rgb[c], emission[c], 1, surface->count);
    }
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look_shows_lit_picture(look);
}

static map_set reads(const struct look *look)
{
    (void)look;
    return map_bit(MAP_EMISSION);
}

const struct stage emission_stage = {.is_on = is_on, .reads = reads};
