/* Multiplying colours goes wrong where a painter would not: a violet shadow leaves pure blue nearly
 * as it was, and makes yellow olive and white pink. The perceptual mix works in OKLab instead. The
 * light's lightness scales the albedo's, and its tint turns the albedo's hue. */
#include "render/light/tone.h"

#include "image/oklab.h"
#include "render/kernels/spans.h"
#include "render/light/clean.h"
#include "render/surface/maps.h"

#define FULL_TINT 0.09f  /* a light's chroma over its lightness, from which it turns hues fully */
#define FULL_SHADE 0.3f  /* a loss of lightness */
#define WIDEST_TURN 0.4f /* the tangent of the angle */
#define YELLOW_TURN 0.62f
#define PALE_GAIN 3.f
#define VIVID_GAIN 0.2f
#define VIVID 0.2f
#define COLORFUL 0.05f /* a chroma from which an albedo has a hue of its own */

/* With signal "value", a picture's brightness is rounded to a power of this. */
#define LOG2_RUNG (-0.32192809f) /* of 0.8 */
enum { RUNGS = 26 };             /* down to under one level */
#define NEAR_BLACK 0.25f

struct opponents {
    float a, b;
};

/* The tangent of the angle from a hue towards a tint. Shaded yellow always goes by way of orange.
 */
INLINE float turn_towards(struct opponents hue, struct opponents tint, float shade)
{
    float sine = hue.a * tint.b - hue.b * tint.a;
    float turn = WIDEST_TURN * sine * mix(0.6f, 1, shade);
    float yellowness = smoothstep(sat((-0.24f * hue.a + 0.97f * hue.b - 0.8f) * (1 / 0.18f)));
    return mix(turn, -YELLOW_TURN * shade, yellowness * sat(4 * shade));
}

/* What a tint makes of a grey. In the shade, its pink gives way to blue. */
INLINE struct opponents grey_under(struct oklab light, float shade)
{
    float pink = min_float(max_float(light.a, 0), max_float(light.a - light.b, 0)) * sat(4 * shade);
    float share = mix(1, 0.4f, sat(4 * shade) * sat(1 - light.b * 20));
    return (struct opponents){(light.a - pink) * share, (light.b - 0.4f * pink) * share};
}

INLINE float shade_of(struct oklab light)
{
    return sat((1 - light.l) * (1 / FULL_SHADE));
}

/* Never 0, so that a grey can be divided by it. */
INLINE float chroma_of(struct oklab color)
{
    return oklab_chroma(color) + TINY;
}

INLINE struct opponents hue_of(struct oklab color)
{
    float scale = 1 / chroma_of(color);
    return (struct opponents){color.a * scale, color.b * scale};
}

INLINE float turn_under(struct oklab own, struct oklab light)
{
    return sat(chroma_of(light) / (FULL_TINT * light.l + TINY)) *
           turn_towards(hue_of(own), hue_of(light), shade_of(light));
}

INLINE struct oklab shade_perceptually(struct oklab own, struct oklab light, float turn)
{
    /* A pale colour such as skin would be muddy in the shade, and gains chroma there instead. */
    float chroma = chroma_of(own), gain = mix(PALE_GAIN, VIVID_GAIN, sat(chroma * (1 / VIVID)));
    float dimmed = min_float(light.l, 1);
    float scale = dimmed * (1 + gain * (1 - dimmed)) / sqrtf(1 + square(turn));
    struct opponents cast = grey_under(light, shade_of(light));
    float greyness = own.l * (1 - smoothstep(sat(chroma * (1 / COLORFUL))));
    return (struct oklab){own.l * light.l, (own.a - turn * own.b) * scale + cast.a * greyness,
                          (own.b + turn * own.a) * scale + cast.b * greyness};
}

/* In several loops, since one long chain of roots and divisions would keep the CPU waiting. */
KERNEL(static, mix_perceptually, (float *const *light, float *const *own, float *turn, int count),
       (light, own, turn, count))
{
    float *x = light[0], *y = light[1], *z = light[2];
    const float *l = own[0], *a = own[1], *b = own[2];
    EACH (i, count)
        turn[i] = turn_under((struct oklab){l[i], a[i], b[i]}, (struct oklab){x[i], y[i], z[i]});
    EACH (i, count) {
        struct rgb shaded = oklab_to_linear(shade_perceptually(
            (struct oklab){l[i], a[i], b[i]}, (struct oklab){x[i], y[i], z[i]}, turn[i]));
        x[i] = shaded.r;
        y[i] = shaded.g;
        z[i] = shaded.b;
    }
    for (int c = 0; c < 3; c++) {
        float *values = light[c];
        EACH (i, count)
            values[i] = srgb_of_linear(sat(values[i]));
    }
}

static void shade_visible_perceptually(const struct surface *surface, float *const *light,
                                       float *const *albedo)
{
    float *own[3] = {surface_plane(surface), surface_plane(surface), surface_plane(surface)};
    float *turn = surface_plane(surface);
    for (struct plane_span span = {0};
         span_next(&span, surface->albedo[ALPHA], surface->count, 0);) {
        int at = span.first;
        float *lit[3] = {light[RED] + at, light[GREEN] + at, light[BLUE] + at};
        planes_to_oklab(own, (float *[]){albedo[RED] + at, albedo[GREEN] + at, albedo[BLUE] + at},
                        span.count);
        planes_to_oklab(lit, lit, span.count);
        mix_perceptually(lit, own, turn, span.count);
    }
}

KERNEL(static, count_rungs, (float *rungs, const float *value, int count), (rungs, value, count))
{
    EACH (i, count)
        rungs[i] = sat(log2_of(max_float(value[i], TINY)) * (1 / (LOG2_RUNG * RUNGS)));
}

KERNEL(static, relight,
       (float *const *light, float *const *hue, const struct surface *surface, const float *value,
        const float *rungs),
       (light, hue, surface, value, rungs))
{
    float *r = light[RED], *g = light[GREEN], *b = light[BLUE];
    float *hue_r = hue[RED], *hue_g = hue[GREEN], *hue_b = hue[BLUE];
    const float *own_r = surface->albedo[RED], *own_g = surface->albedo[GREEN],
                *own_b = surface->albedo[BLUE];
    int count = surface->count;
    EACH (i, count) {
        float peak = max_of_three(r[i], g[i], b[i]), rung = exp2_of(rungs[i] * (LOG2_RUNG * RUNGS));
        float tint = sat(rung * (2 / NEAR_BLACK) - 1), per_peak = 1 / max_float(peak, TINY);
        float scale = min_float(peak, rung) / max_float(value[i], TINY);
        r[i] = mix(1, r[i] * per_peak, tint);
        g[i] = mix(1, g[i] * per_peak, tint);
        b[i] = mix(1, b[i] * per_peak, tint);
        hue_r[i] = own_r[i] * scale;
        hue_g[i] = own_g[i] * scale;
        hue_b[i] = own_b[i] * scale;
    }
}

/* A picture that is lit already takes its band's brightness, but is never lifted past its own, as
 * rounded to a rung: that would bleach skin and bring out the noise in blacks. The band's tint is
 * left in `light`. */
static void take_band_brightness(const struct surface *surface, const float *value,
                                 float *const *light, float *albedo[3])
{
    float *rungs = surface_plane(surface);
    count_rungs(rungs, signal_cleaned(surface, value), surface->count);
    surface_quantise(surface, rungs, RUNGS);
    for (int c = 0; c < 3; c++)
        albedo[c] = surface_plane(surface);
    relight(light, albedo, surface, value, rungs);
}

/* `albedo` is NULL where the light has it mixed in already. */
KERNEL(static, settle,
       (float *light, const float *albedo, const float *bare, int count, float share),
       (light, albedo, bare, count, share))
{
    if (albedo) {
        EACH (i, count)
            light[i] = sat(mix(bare[i], light[i] * albedo[i], share));
    } else {
        EACH (i, count)
            light[i] = sat(mix(bare[i], light[i], share));
    }
}

void tone_shade(const struct surface *surface, float *const *light, float share, const float *value)
{
    float *albedo[3] = {surface->albedo[RED], surface->albedo[GREEN], surface->albedo[BLUE]};
    bool is_perceptual = surface->tile->look->shading.mix == MIX_PERCEPTUAL;
    float *bare[3] = {light[RED], light[GREEN], light[BLUE]};
    for (int c = 0; c < 3 && share < 1 && (value || is_perceptual); c++)
        bare[c] = surface_copy(surface, light[c]);
    if (value)
        take_band_brightness(surface, value, light, albedo);
    if (is_perceptual)
        shade_visible_perceptually(surface, light, albedo);
    for (int c = 0; c < 3; c++)
        settle(light[c], is_perceptual ? NULL : albedo[c], bare[c], surface->count, share);
}
