#include "render/light/light.h"

#include "base/maths.h"
#include "render/light/bands.h"
#include "render/light/godot.h"
#include "render/light/highlights.h"
#include "render/light/tone.h"
#include "render/needs.h"
#include "render/stages.h"
#include "render/surface/maps.h"
#include "render/surface/normals.h"

/* The sums over the lights. */
struct sums {
    const struct surface *surface;
    const struct look *look;
    const struct rim *rim;
    const float *rim_all_round, *occlusion;
    struct lighting lit; /* its rgb is the factor on the albedo, until the end */
    float *rims[3];      /* which come on top of that; NULL without a rim */

    /* For shading.combine "sum": the signal, and the colours weighted by it. */
    float *signal, *weighted[3];
    float first_over;
};

static bool lights_as_godot(const struct look *look)
{
    return look->shading.model == MODEL_GODOT && look->shading.signal == SHADE_LIGHTS;
}

KERNEL(static, find_signal,
       (float *signal, const struct light_vectors *incident, int count, float wrap),
       (signal, incident, count, wrap))
{
    const float *facing = incident->facing, *attenuation = incident->attenuation;
    float energy = incident->light->energy, scale = 1 / (1 + wrap);
    EACH (i, count)
        signal[i] = sat((facing[i] + wrap) * scale) * energy * attenuation[i];
}

static void fill_with_zeros(const struct surface *surface, float *rgb[3])
{
    for (int c = 0; c < 3; c++)
        rgb[c] = surface_filled(surface, 0);
}

KERNEL(static, add_weighted,
       (float *to, const float *banded, const float *weighted, const float *signal, int count),
       (to, banded, weighted, signal, count))
{
    EACH (i, count)
        to[i] += banded[i] * weighted[i] / max_float(signal[i], TINY);
}

static void band_the_sum(struct sums *sums)
{
    float *banded[3];
    fill_with_zeros(sums->surface, banded);
    bands_add(banded, sums->surface, sums->signal, sums->first_over, WHITE);
    for (int c = 0; c < 3; c++)
        add_weighted(sums->lit.rgb[c], banded[c], sums->weighted[c], sums->signal,
                     sums->surface->count);
}

static void add_rim(struct sums *sums, struct light_vectors *incident)
{
    const struct rim_params *rim = &sums->look->rim;
    const struct surface *surface = sums->surface;
    const float *share =
        sums->rim_all_round ? sums->rim_all_round : rim_towards(sums->rim, surface, incident);
    float gain = rim->intensity * min_float(incident->light->energy, 1) * incident->fade;
    plane_multiply(incident->attenuation, share, surface->count);
    rgb_add(sums->rims, color_scaled(color_product(rim->color, incident->light->color), gain),
            incident->attenuation, surface->count);
}

static void add_light(struct sums *sums, int number)
{
    const struct surface *surface = sums->surface;
    const struct shading_params *shading = &sums->look->shading;
    struct light_vectors incident = light_vectors_find(surface, number);
    if (shading->model == MODEL_GODOT)
        incident.fade = godot_fade(surface, &incident);
    struct color color = color_scaled(incident.light->color, incident.fade);
    float *signal = surface_plane(surface);
    find_signal(signal, &incident, surface->count, shading->wrap);
    if (sums->occlusion)
        plane_multiply(signal, sums->occlusion, surface->count);
    highlights_gather(&sums->lit, surface, &incident, signal);

    bool is_godot = lights_as_godot(sums->look);
    if (is_godot) {
        if (sums->occlusion)
            plane_multiply(incident.attenuation, sums->occlusion, surface->count);
        light_vectors_spread(&incident, surface);
        godot_add_light(sums->lit.rgb, surface, &incident, sums->rim_all_round);
    } else if (sums->signal) {
        plane_add(sums->signal, signal, 1, surface->count);
        rgb_add(sums->weighted, color, signal, surface->count);
        sums->first_over = number == 0 ? incident.over : sums->first_over;
    } else if (shading->signal == SHADE_LIGHTS) {
        bands_add(sums->lit.rgb, surface, signal, incident.over, color);
    }
    if (sums->rim && !is_godot)
        add_rim(sums, &incident);
}

KERNEL(static, find_value, (float *value, const struct surface *surface), (value, surface))
{
    const float *r = surface->albedo[RED], *g = surface->albedo[GREEN], *b = surface->albedo[BLUE];
    int count = surface->count;
    EACH (i, count)
        value[i] = max_of_three(r[i], g[i], b[i]);
}

static void band_the_value(struct sums *sums)
{
    float *value = surface_plane(sums->surface);
    find_value(value, sums->surface);
    bands_add(sums->lit.rgb, sums->surface, value, 0, WHITE);
    sums->lit.light = value;
}

static struct color ambient_of(const struct look *look)
{
    return color_product(look->ambient.color, look->ambient.tint);
}

/* What no light reaches has the darkest band. */
static void start_unlit(struct sums *sums)
{
    const struct look *look = sums->look;
    struct color darkest =
        lights_as_godot(look) ? (struct color){0} : bands_darkest(sums->surface->tile);
    struct color added = color_scaled(ambient_of(look), look->ambient.mode == AMBIENT_ADD);
    for (int c = 0; c < 3; c++)
        sums->lit.rgb[c] =
            surface_filled(sums->surface, color_channel(darkest, c) + color_channel(added, c));
}

KERNEL(static, raise_light, (float *light, int count, float least), (light, count, least))
{
    EACH (i, count)
        light[i] = max_float(light[i], least);
}

/* Several lights can take away more than there is, if a later band is darker than the first. */
static void raise_to_floor(struct sums *sums)
{
    const struct look *look = sums->look;
    struct color least = color_scaled(ambient_of(look), look->ambient.mode != AMBIENT_ADD);
    for (int c = 0; c < 3; c++)
        if (color_channel(least, c) > 0 || look->light_count > 1)
            raise_light(sums->lit.rgb[c], sums->surface->count, color_channel(least, c));
}

static void apply_to_albedo(struct sums *sums)
{
    const struct surface *surface = sums->surface;
    const struct look *look = sums->look;
    struct lighting *lit = &sums->lit;
    float share = look->output.layer == LAYER_LIGHT ? 0 : look->shading.albedo;
    if (share > 0)
        tone_shade(surface, lit->rgb, share,
                   look->shading.signal == SHADE_VALUE ? lit->light : NULL);
    else
        rgb_clamp(lit->rgb, surface->count);
    for (int c = 0; c < 3 && look_splits_light(look); c++)
        lit->shadow[c] = surface_copy(surface, lit->rgb[c]);
}

static void add_lights(struct sums *sums)
{
    const struct surface *surface = sums->surface;
    const struct look *look = sums->look;
    bool is_godot = look->shading.model == MODEL_GODOT;
    if (tile_has(surface->tile, MAP_OCCLUSION))
        sums->occlusion = gray_read(surface->tile, MAP_OCCLUSION, surface->rect);
    if (sums->rim && (is_godot || look->rim.side == RIM_ALL))
        sums->rim_all_round = rim_all_round(sums->rim, surface);

    if (!is_godot && look->shading.signal == SHADE_LIGHTS && look->shading.combine == COMBINE_SUM) {
        sums->signal = surface_filled(surface, 0);
        fill_with_zeros(surface, sums->weighted);
    }
    for (int i = 0; i < look->light_count; i++) {
        struct scratch_mark mark = scratch_mark(surface->tile->scratch);
        add_light(sums, i);
        scratch_release(surface->tile->scratch, mark);
    }
    if (sums->signal)
        band_the_sum(sums);
}

struct lighting light_surface(const struct surface *surface, const struct rim *rim)
{
    struct sums sums = {surface, surface->tile->look, rim, .lit = highlights_start(surface)};
    start_unlit(&sums);
    if (rim)
        fill_with_zeros(surface, sums.rims);
    if (look_needs_lights(sums.look))
        add_lights(&sums);
    if (sums.look->shading.signal == SHADE_VALUE)
        band_the_value(&sums);
    raise_to_floor(&sums);
    apply_to_albedo(&sums);
    if (rim)
        rgb_add_planes(sums.lit.rgb, sums.rims, surface->count);
    highlights_add(&sums.lit, surface);
    return sums.lit;
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look_needs_lights(look);
}

static map_set reads(const struct look *look)
{

    return map_bit(MAP_NORMAL) | map_bit(MAP_OCCLUSION) |
           (look_needs_specular(look) ? map_bit(MAP_SPECULAR) : 0) |
           (look_feels_heights(look) ? map_bit(MAP_DEPTH) : 0);
}

static bool uses_basis(const struct look *look, map_set maps)
{

    return map_set_has(maps, MAP_DEPTH) && look_feels_heights(look) && look->depth.scale.share != 0;
}

const struct stage lights_stage = {.is_on = is_on, .reads = reads, .uses_basis = uses_basis};
