#include "render/halftone/halftone.h"

#include "base/maths.h"
#include "render/halftone/analytic_screen.h"
#include "render/halftone/detail.h"
#include "render/halftone/threshold_map.h"
#include "render/kernels/spans.h"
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

static bool is_printed(const struct screen_params *screen, const struct frame_state *frame_state)
{
    return screen->amount > 0 && basis_is_within(frame_state, 0, screen->max_basis);
}

static bool has_pattern(const struct look *look, int index, const struct frame_state *frame_state)
{
    const struct screen_params *screen = &look->screens[index];
    return look_shows_screens(look) && is_printed(screen, frame_state) &&
           basis_is_within(frame_state, screen->min_basis, 0);
}

const struct halftone *halftone_plan(const struct render *render)
{
    struct halftone *halftone = pipeline_alloc(render->pipeline, 1, sizeof *halftone);
    for (int i = 0; halftone && i < render->look->screen_count; i++)
        for (int frame = 0; frame < render->layout->frame_count; frame++)
            if (has_pattern(render->look, i, &render->frame_states[frame]))
                thresholds_make(&halftone->maps[i], render, i, &render->frame_states[frame]);
    return halftone;
}

const struct screens *halftone_prepare(const struct halftone *halftone, const struct tile *area)
{
    const struct look *look = area->look;
    struct screens *screens = scratch_take_zeroed(area->scratch, 1, sizeof *screens);
    for (int i = 0; i < look->screen_count; i++) {
        if (!has_pattern(look, i, area->frame_state))
            continue;
        if (!screens->detail.values)
            screens->detail = detail_prepare(area, area->rect);
        screens->maps[i] = thresholds_find(&halftone->maps[i], area->render, i, area->frame_state);
        if (!screens->maps[i]) {
            screens->analytic[i] = scratch_take(area->scratch, 1, sizeof(struct analytic_screen));
            analytic_screen_init(screens->analytic[i], look, i, area->frame_state);
        }
    }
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

/* Asking nothing of clear pixels spares the pattern them. */
KERNEL(static, ask_for,
       (float *share, const float *signal, const struct surface *surface, float from, float to,
        float amount),
       (share, signal, surface, from, to, amount))
{
    const float *alpha = surface->albedo[ALPHA];
    float scale = stretch_scale(from, to);
    int count = surface->count;
    EACH (i, count)
        share[i] = sat((signal[i] - from) * scale) * choose(alpha[i] > 0, amount, 0);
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
    if (screen->steps > 0) {
        plane_stretch(share, signal, screen->from, screen->to, surface->count);
        surface_quantise(surface, share, screen->steps);
        ask_for(share, share, surface, 0, 1, screen->amount);
    } else {
        ask_for(share, signal, surface, screen->from, screen->to, screen->amount);
    }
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
                  const float *coverage, int count)
{
    struct color color = screen->color, absorbed = {1 - color.r, 1 - color.g, 1 - color.b};
    if (picture->coverage || screen->blend == BLEND_OVER)
        ink_lay(picture, (struct ink){.color = color}, coverage, screen->opacity, count);
    else if (screen->blend == BLEND_MULTIPLY)
        multiply_ink(picture->rgb, color_scaled(absorbed, screen->opacity), coverage, count);
    else
        rgb_brighten(picture->rgb, color_scaled(color, screen->opacity), coverage, count);
}

KERNEL(static, flatten_detail,
       (float *coverage, const float *share, const float *detail, int count, bool antialias),
       (coverage, share, detail, count, antialias))
{
    if (antialias) {
        EACH (i, count)
            coverage[i] = mix(coverage[i], share[i], detail[i]);
    } else {
        EACH (i, count)
            coverage[i] = mix(coverage[i], choose(share[i] > 0.5f, 1, 0), detail[i]);
    }
}

/* One screen on one surface. */
struct printing {
    const struct surface *surface;
    const struct screen_params *screen;
    const struct analytic_screen *analytic; /* or NULL */
    const float *share;                     /* of ink that is asked for */
    const float *thresholded;               /* its coverage by a map, or NULL */
    const float *detail;                    /* or NULL */
};

static void print_span(const struct printing *printing, const struct painting *picture,
                       struct plane_span span)
{
    const struct surface *surface = printing->surface;
    const struct tile *tile = surface->tile;
    struct scratch_mark mark = scratch_mark(tile->scratch);
    /* A pattern reads no more of a surface than its positions, which need not make a rectangle. */
    struct surface part = {tile, .count = span.count, .x = surface->x + span.first,
                           .y = surface->y + span.first};
    const float *share = printing->share + span.first;
    float *coverage =
        surface_copy(&part, printing->thresholded ? printing->thresholded + span.first : share);
    if (printing->analytic)
        analytic_screen_apply(printing->analytic, &part, coverage);
    if (printing->detail && (printing->analytic || printing->thresholded))
        flatten_detail(coverage, share, printing->detail + span.first, span.count,
                       tile->look->antialias);
    struct painting inked = painting_from(picture, span.first);
    blend(&inked, printing->screen, coverage, span.count);
    scratch_release(tile->scratch, mark);
}

static void print_screen(struct printing printing, const struct threshold_map *map,
                         const struct painting *picture)
{
    enum { LONGEST_SPAN = 512 }; /* whose planes all stay in the first-level cache */
    const struct surface *surface = printing.surface;
    struct scratch_mark mark = scratch_mark(surface->tile->scratch);
    if (map) {
        float *coverage = surface_copy(surface, printing.share);
        thresholds_apply(map, surface, coverage);
        printing.thresholded = coverage;
    }
    for (struct plane_span span = {0}; span_next(&span, printing.share, surface->count, 0);)
        for (int at = 0; at < span.count; at += LONGEST_SPAN)
            print_span(
                &printing, picture,
                (struct plane_span){span.first + at, min_int(span.count - at, LONGEST_SPAN)});
    scratch_release(surface->tile->scratch, mark);
}

KERNEL(static, lay_paper, (float *values, int count, float paper, float amount),
       (values, count, paper, amount))
{
    EACH (i, count)
        values[i] = mix(values[i], paper, amount);
}

void halftone_print(const struct screens *screens, const struct surface *surface,
                    const struct lighting *lit, const struct painting *picture)
{
    const struct look *look = surface->tile->look;
    int screen_count = look->screen_count;
    const float *shares[LIMIT_LIST_ENTRIES];
    for (int i = 0; i < screen_count; i++)
        shares[i] = is_printed(&look->screens[i], surface->tile->frame_state)
                        ? share_asked_for(&look->screens[i], surface, lit)
                        : NULL;
    const float *detail = screens->detail.values ? detail_read(screens->detail, surface) : NULL;
    for (int c = 0; c < 3 && look->paper.amount > 0 && !picture->coverage; c++)
        lay_paper(picture->rgb[c], surface->count, color_channel(look->paper.color, c),
                  look->paper.amount);
    for (int i = 0; i < screen_count; i++)
        if (shares[i])
            print_screen((struct printing){surface, &look->screens[i], screens->analytic[i],
                                           shares[i], .detail = detail},
                         screens->maps[i], picture);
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
