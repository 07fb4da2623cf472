#include "render/halftone/halftone.h"

#include "base/maths.h"
#include "render/halftone/analytic_screen.h"
#include "render/halftone/detail.h"
#include "render/halftone/threshold_map.h"
#include "render/needs.h"
#include "render/stages.h"
#include "render/surface/maps.h"

struct halftone {
    struct threshold_maps maps[LIMIT_LIST_ENTRIES];
};

/* A screen with neither a map nor an analytic screen is a flat tone. */
struct screens {
    const struct threshold_map *maps[LIMIT_LIST_ENTRIES];
    struct analytic_screen *analytic[LIMIT_LIST_ENTRIES];
    struct patch detail;
};

const struct halftone *halftone_plan(const struct render *render)
{
    struct halftone *halftone = pipeline_alloc(render->pipeline, 1, sizeof *halftone);
    for (int i = 0; halftone && i < render->look->screen_count; i++)
        for (int frame = 0; frame < render->layout->frame_count; frame++)
            thresholds_make(&halftone->maps[i], render, i, &render->frame_states[frame]);
    return halftone;
}

const struct screens *halftone_prepare(const struct halftone *halftone, const struct tile *area)
{
    const struct look *look = area->look;
    struct screens *screens = scratch_take_zeroed(area->scratch, 1, sizeof *screens);
    for (int i = 0; i < look->screen_count; i++) {
        if (!basis_is_within(area->frame_state, look->screens[i].min_basis,
                             look->screens[i].max_basis))
            continue;
        screens->maps[i] = thresholds_find(&halftone->maps[i], area->render, i, area->frame_state);
        if (!screens->maps[i]) {
            screens->analytic[i] = scratch_take(area->scratch, 1, sizeof(struct analytic_screen));
            analytic_screen_init(screens->analytic[i], look, i, area->frame_state);
        }
    }
    screens->detail = detail_prepare(area, area->rect);
    return screens;
}

KERNEL(static, read_picture,
       (float *values, float *const *rgb, int count, enum screen_signal signal),
       (values, rgb, count, signal))
{
    const float *r = rgb[RED], *g = rgb[GREEN], *b = rgb[BLUE];
    if (signal == SIGNAL_LUMINANCE) {
        EACH (i, count)
            values[i] = luminance(r[i], g[i], b[i]);
    } else if (signal == SIGNAL_BLACK) {
        EACH (i, count)
            values[i] = 1 - max_of_three(r[i], g[i], b[i]);
    } else {
        const float *absorbed = signal == SIGNAL_CYAN ? r : signal == SIGNAL_MAGENTA ? g : b;
        EACH (i, count) {
            float value = max_of_three(r[i], g[i], b[i]);
            values[i] = (value - absorbed[i]) / max_float(value, TINY);
        }
    }
}

static float *share_asked_for(const struct screen_params *screen, const struct surface *surface,
                              const struct lighting *lit)
{
    float *share = surface_plane(surface);
    const float *signal = screen->signal == SIGNAL_LIGHT      ? lit->light
                          : screen->signal == SIGNAL_SPECULAR ? lit->specular
                          : screen->signal == SIGNAL_FRESNEL  ? lit->fresnel
                                                              : share;
    if (signal == share)
        read_picture(share, lit->rgb, surface->count, screen->signal);
    plane_stretch(share, signal, screen->from, screen->to, surface->count);
    surface_quantise(surface, share, screen->steps);
    plane_scale(share, screen->amount, surface->count);
    if (surface->visible) /* which spares the pattern the clear pixels */
        plane_multiply(share, surface->visible, surface->count);
    if (surface->screen_gain)
        plane_multiply(share, surface->screen_gain, surface->count);
    return share;
}

KERNEL(static, multiply_ink,
       (float *const *rgb, struct color absorbed, const float *coverage, int count),
       (rgb, absorbed, coverage, count))
{
    float *r = rgb[RED], *g = rgb[GREEN], *b = rgb[BLUE];
    EACH (i, count) {
        r[i] *= 1 - absorbed.r * coverage[i];
        g[i] *= 1 - absorbed.g * coverage[i];
        b[i] *= 1 - absorbed.b * coverage[i];
    }
}

static void blend(const struct painting *picture, const struct screen_params *screen,
                  const float *coverage, const struct surface *surface)
{
    int count = surface->count;
    struct color color = screen->color, absorbed = {1 - color.r, 1 - color.g, 1 - color.b};
    if (picture->coverage || screen->blend == BLEND_OVER) {
        ink_lay(picture, (struct ink){.color = color}, coverage, screen->opacity, count);
    } else if (screen->blend == BLEND_MULTIPLY) {
        multiply_ink(picture->rgb, color_scaled(absorbed, screen->opacity), coverage, count);
    } else {
        rgb_add(picture->rgb, color_scaled(color, screen->opacity), coverage, count);
        rgb_clamp(picture->rgb, count);
    }
}

KERNEL(static, flatten_detail, (float *coverage, const float *flat, const float *detail, int count),
       (coverage, flat, detail, count))
{
    EACH (i, count)
        coverage[i] = mix(coverage[i], flat[i], detail[i]);
}

/* Turns the share of ink asked for into coverage. `detail` may be NULL. */
static void apply_pattern(const struct screens *screens, int screen, const struct surface *surface,
                          const float *detail, float *share)
{
    float *flat = detail ? surface_plane(surface) : NULL;
    if (detail && surface->tile->look->antialias)
        memcpy(flat, share, (size_t)surface->count * sizeof *flat);
    else if (detail)
        plane_stretch(flat, share, 0.5f, 0.5f, surface->count);
    if (screens->maps[screen])
        thresholds_apply(screens->maps[screen], surface, share);
    else if (screens->analytic[screen])
        analytic_screen_apply(screens->analytic[screen], surface, share);
    else
        return;
    if (detail)
        flatten_detail(share, flat, detail, surface->count);
}

void halftone_print(const struct screens *screens, const struct surface *surface,
                    const struct lighting *lit, const struct painting *picture)
{
    const struct look *look = surface->tile->look;
    int screen_count = look->screen_count;
    float *shares[LIMIT_LIST_ENTRIES];
    for (int i = 0; i < screen_count; i++)
        shares[i] = basis_is_within(surface->tile->frame_state, 0, look->screens[i].max_basis)
                        ? share_asked_for(&look->screens[i], surface, lit)
                        : NULL;
    const float *detail = screens->detail.values ? detail_read(screens->detail, surface) : NULL;
    if (look->paper.amount > 0 && !picture->coverage)
        rgb_mix(picture->rgb, look->paper.color, surface_filled(surface, 1), look->paper.amount,
                surface->count);
    for (int i = 0; i < screen_count; i++) {
        if (!shares[i])
            continue;
        struct scratch_mark mark = scratch_mark(surface->tile->scratch);
        apply_pattern(screens, i, surface, detail, shares[i]);
        blend(picture, &look->screens[i], shares[i], surface);
        scratch_release(surface->tile->scratch, mark);
    }
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look_shows_screens(look);
}

static bool uses_basis(const struct look *look, map_set maps)
{
    (void)maps;
    for (const struct screen_params *screen = look->screens;
         screen < look->screens + look->screen_count; screen++)
        if (screen->size.share != 0 || screen->min_basis || screen->max_basis)
            return true;
    return look->screen_count > 0 && look->ink.detail.share != 0;
}

const struct stage halftone_stage = {.is_on = is_on, .halo = detail_halo, .uses_basis = uses_basis};
