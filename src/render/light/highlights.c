#include "render/light/highlights.h"

#include "base/maths.h"
#include "render/kernels/spans.h"
#include "render/light/clean.h"
#include "render/needs.h"
#include "render/stages.h"
#include "render/surface/curvature.h"
#include "render/surface/maps.h"
#include "render/surface/normals.h"

/* Shares of a highlight's threshold. A glint below the first is left out. Antialiasing shows
 * nothing of a highlight unless a pixel or its neighbour is above the second. */
#define NEGLIGIBLE 0.001f
#define NEARLY_SHOWN 0.7f

struct lighting highlights_start(const struct surface *surface)
{
    const struct look *look = surface->tile->look;
    return (struct lighting){
        .light = look_has_screen_of(look, SIGNAL_LIGHT) ? surface_filled(surface, 0) : NULL,
        .specular = look_needs_specular(look) ? surface_filled(surface, 0) : NULL,
        .fresnel = look_needs_fresnel(look) ? surface_filled(surface, 0) : NULL,
    };
}

/* The cosine between the normal and the way halfway from the light to the viewer. */
INLINE float halfway_cosine(float facing, float normal_z, float light_z)
{
    return sat((facing + normal_z) * (1 / sqrtf(max_float(2 + 2 * light_z, TINY))));
}

KERNEL(static, face_halfway,
       (float *cosines, const struct surface *surface, const struct light_vectors *incident),
       (cosines, surface, incident))
{
    const float *facing = incident->facing, *nz = surface->normal[Z], *lz = incident->to[Z];
    float even_z = incident->way[Z];
    int count = surface->count;
    if (lz) {
        EACH (i, count)
            cosines[i] = halfway_cosine(facing[i], nz[i], lz[i]);
    } else {
        EACH (i, count)
            cosines[i] = halfway_cosine(facing[i], nz[i], even_z);
    }
}

struct glint {
    float exponent, least_cosine, fade;
};

/* In two loops, since one long chain would keep the CPU waiting. */
KERNEL(static, add_glint,
       (float *sum, float *cosines, const float *signal, int count, struct glint glint),
       (sum, cosines, signal, count, glint))
{
    EACH (i, count)
        cosines[i] = choose(cosines[i] > glint.least_cosine,
                            glint.exponent * log2_of(max_float(cosines[i], TINY)), 1);
    EACH (i, count)
        sum[i] += choose(cosines[i] > 0.5f, 0, exp2_of(cosines[i])) * signal[i] * glint.fade;
}

static void gather_specular(float *sum, const struct surface *surface,
                            const struct light_vectors *incident, const float *signal)
{
    const struct look *look = surface->tile->look;
    float exponent = exp2_of(1 + 10 * look->specular.smoothness);
    float faintest = look_has_screen_of(look, SIGNAL_SPECULAR)
                         ? 0
                         : NEGLIGIBLE * look->specular.from / max_float(incident->light->energy, 1);
    struct glint glint = {exponent, power(faintest, 1 / exponent), incident->fade};
    float *cosines = surface_plane(surface);
    face_halfway(cosines, surface, incident);
    for (struct plane_span span = {0};
         span_next(&span, cosines, surface->count, glint.least_cosine);)
        add_glint(sum + span.first, cosines + span.first, signal + span.first, span.count, glint);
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

/* How far antialiasing and cleaning carry a value. */
static struct rect with_rings(const struct surface *surface, struct rect rect)
{
    return rect_intersect(rect_grow(rect, 1 + clean_margin(surface->tile->look)), surface->rect);
}

static struct patch share_within(const struct surface *surface, struct rect box,
                                 const struct highlight_params *params, const float *signal)
{
    struct surface part = {surface->tile, box, rect_area(box),
                           .albedo[ALPHA] = surface_crop(surface, surface->albedo[ALPHA], box),
                           .visible = surface_crop(surface, surface->visible, box)};
    signal = light_cleaned(&part, surface_crop(surface, signal, box));
    return float_patch(
        box, surface_edge(&part, signal, surface_slope(&part, signal), params->from, params->soft));
}

static void add_banded(float *const *rgb, const struct surface *surface,
                       const struct highlight_params *params, const float *signal, const float *map)
{
    if (params->strength == 0 || !signal)
        return;
    struct rect box = surface_bounds(surface, signal, NEARLY_SHOWN * params->from);
    if (rect_is_empty(box))
        return;
    box = with_rings(surface, box);
    struct scratch_mark mark = scratch_mark(surface->tile->scratch);
    struct patch shares = share_within(surface, with_rings(surface, box), params, signal);
    for (int y = box.y; y < box.y + box.height; y++) {
        int at = rect_index(surface->rect, box.x, y);
        float *share = patch_at(shares, box.x, y);
        if (map)
            plane_multiply(share, map + at, box.width);
        rgb_brighten((float *[]){rgb[RED] + at, rgb[GREEN] + at, rgb[BLUE] + at},
                     color_scaled(params->color, params->strength), share, box.width);
    }
    scratch_release(surface->tile->scratch, mark);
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

void highlights_add(const struct lighting *lit, const struct surface *surface)
{
    float *const *rgb = lit->rgb;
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
        rgb_add_planes(rgb, emission, surface->count);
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
