/* Lines, hatching and squares are stripes, whose coverage of a pixel is the exact overlap of two
 * intervals: a thin one fades rather than breaks, and so there is no moire. Dots have no such
 * formula once they merge or shrink below a pixel. Their radius comes from a table, made by
 * measuring the coverage that each radius gives at this size. */
#include "render/halftone/analytic_screen.h"

#include "base/maths.h"

enum { DOT_RADII = 64, CELL_SAMPLES = 16 };

#define HARD_EDGE 0.001f

/* Where cells repeat on the pixel grid, each is sampled alike, and the errors add up. This far off
 * the grid, the largest of them cancel. Upright stripes have none, and stay on it. */
#define OFF_GRID 0.25f

static bool is_upright(const struct analytic_screen *analytic)
{
    return analytic->way.cos * analytic->way.sin == 0;
}

/* Where a cell is sampled along either axis, in pixels from its middle. */
struct samples {
    float at[CELL_SAMPLES];
    int count;
};

/* A small cell that repeats on the pixel grid is sampled where the pixels will sample it. */
static struct samples samples_for(const struct analytic_screen *analytic)
{
    float size = analytic->size;
    bool is_on_grid =
        analytic->edge == 1 && is_upright(analytic) && size <= CELL_SAMPLES && size == (int)size;
    struct samples samples = {.count = is_on_grid ? (int)size : CELL_SAMPLES};
    for (int i = 0; i < samples.count; i++)
        samples.at[i] =
            is_on_grid ? i + 0.5f + OFF_GRID - size / 2 : (i + 0.5f) * size / (2 * CELL_SAMPLES);
    return samples;
}

/* The mean coverage of a cell by dots that reach k * step. */
KERNEL(static, measure_dots,
       (float *coverage, const struct samples *samples, float edge, float step),
       (coverage, samples, edge, step))
{
    EACH (k, DOT_RADII)
        coverage[k] = 0;
    for (int y = 0; y < samples->count; y++) {
        for (int x = 0; x <= y; x++) {
            float distance = sqrtf(square(samples->at[x]) + square(samples->at[y]));
            float weight = (x == y ? 1 : 2) / square(samples->count);
            EACH (k, DOT_RADII)
                coverage[k] += weight * sat((k * step - distance) * (1 / edge));
        }
    }
}

static void tabulate_dots(struct analytic_screen *analytic)
{
    /* The samples cannot resolve an edge that is sharper than their spacing. */
    float edge = max_float(analytic->edge, analytic->size / (2 * CELL_SAMPLES));
    float full = analytic->size * SQRT_HALF + edge, step = full / (DOT_RADII - 1),
          coverage[DOT_RADII];
    struct samples samples = samples_for(analytic);
    measure_dots(coverage, &samples, edge, step);
    for (int tone = 1, k = 0; tone < DOT_TONES - 1; tone++) {
        float share = square(tone * (1.f / (DOT_TONES - 1)));
        while (k < DOT_RADII - 2 && coverage[k + 1] < share)
            k++;
        float between = (share - coverage[k]) / max_float(coverage[k + 1] - coverage[k], TINY);
        analytic->dot_radius[tone] = (k + between) * step - (edge - analytic->edge) / 2;
    }
    analytic->dot_radius[0] = 0;
    analytic->dot_radius[DOT_TONES - 1] = full;
}

void analytic_screen_init(struct analytic_screen *analytic, const struct look *look, int screen,
                          float size)
{
    analytic->params = &look->screens[screen];
    analytic->seed = (uint32_t)screen * 0x632BE5ABu + 1;
    analytic->size = size;
    analytic->way = direction_of(analytic->params->angle);
    analytic->edge = look->antialias ? 1 : HARD_EDGE;
    if (analytic->params->pattern.kind == PATTERN_DOTS)
        tabulate_dots(analytic);
}

/* From 0 up to 1. */
INLINE float random_at(int a, int b, uint32_t seed)
{
    uint32_t bits = (uint32_t)a * 0x9E3779B1u + (uint32_t)b * 0x85EBCA77u + seed;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 12) * 0x297A2D39u;
    return (int)(bits >> 8) * (1.f / (1 << 24));
}

/* Smooth along a row, unrelated between rows, and from -1 to 1. */
INLINE float noise_at(float along, int row, uint32_t seed)
{
    along += row * 0.618034f;
    int cell = floor_int(along);
    float share = smoothstep(along - cell);
    return 2 * mix(random_at(cell, row, seed), random_at(cell + 1, row, seed), share) - 1;
}

/* Positions in cells, along the screen's rows and across them. */
KERNEL(static, turn_to_screen,
       (float *u, float *v, const struct surface *surface, struct direction way, float size,
        float nudge),
       (u, v, surface, way, size, nudge))
{
    const float *x = surface->x, *y = surface->y;
    float cosine = way.cos / size, sine = way.sin / size;
    int count = surface->count;
    EACH (i, count) {
        u[i] = (x[i] + nudge) * cosine - (y[i] + nudge) * sine;
        v[i] = (x[i] + nudge) * sine + (y[i] + nudge) * cosine;
    }
}

/* A row sways only within the room that its ink leaves it, and thins as much as it swells, so the
 * tone stays what was asked for. */
KERNEL(static, sway,
       (float *swayed, float *share, const float *u, const float *v, int count, float jitter,
        uint32_t seed),
       (swayed, share, u, v, count, jitter, seed))
{
    EACH (i, count) {
        int row = floor_int(v[i]);
        float swell = noise_at(u[i] * (1 / 3.5f), row, seed);
        float offset = noise_at(u[i] * (1 / 6.f), row, ~seed);
        share[i] += jitter * 0.9f * swell * min_float(share[i], 1 - share[i]);
        swayed[i] = v[i] + jitter * 0.35f * offset * (1 - share[i]);
    }
}

INLINE float from_middle(float cells)
{
    return fabsf(cells - floor_int(cells) - 0.5f);
}

/* Turns each stripe's width into its coverage. The next stripe reaches in where they almost meet.
 */
KERNEL(static, ink_stripes, (float *width, const float *across, int count, float sharpness),
       (width, across, count, sharpness))
{
    EACH (i, count) {
        float distance = from_middle(across[i]) * sharpness, whole = width[i] * sharpness;
        float own = min_float(sat(0.5f * whole + 0.5f - distance), whole);
        float next = min_float(sat(0.5f * whole + 0.5f - (sharpness - distance)), whole);
        width[i] = choose(width[i] >= 1, 1, sat(own + next));
    }
}

KERNEL(static, ink_dots,
       (float *share, const float *u, const float *v, int count,
        const struct analytic_screen *analytic),
       (share, u, v, count, analytic))
{
    const float *reaches = analytic->dot_radius;
    float size = analytic->size, sharpness = 1 / analytic->edge;
    /* The look-up stands alone, so that it does not keep the rest from being vectorised. */
    EACH (i, count)
        share[i] = sqrtf(sat(share[i])) * (DOT_TONES - 1) + 0.5f;
    for (int i = 0; i < count; i++)
        share[i] = reaches[(int)share[i]];
    EACH (i, count) {
        float distance = sqrtf(square(from_middle(u[i])) + square(from_middle(v[i]))) * size;
        share[i] = sat((share[i] - distance) * sharpness);
    }
}

KERNEL(static, ink_noise, (float *share, const struct surface *surface, uint32_t seed),
       (share, surface, seed))
{
    const float *x = surface->x, *y = surface->y;
    int count = surface->count;
    EACH (i, count)
        share[i] = choose(random_at(floor_int(x[i]), floor_int(y[i]), seed) < share[i], 1, 0);
}

/* Squares are where two sets of stripes both ink, and hatching is where either does. */
KERNEL(static, split_share, (float *first, float *second, int count, bool is_hatching),
       (first, second, count, is_hatching))
{
    EACH (i, count) {
        float root = sqrtf(sat(choose(is_hatching, 1 - first[i], first[i])));
        first[i] = second[i] = choose(is_hatching, 1 - root, root);
    }
}

KERNEL(static, join_coverages, (float *first, const float *second, int count, bool is_hatching),
       (first, second, count, is_hatching))
{
    EACH (i, count) {
        float both = first[i] * second[i];
        first[i] = choose(is_hatching, first[i] + second[i] - both, both);
    }
}

static const float *swayed(const struct analytic_screen *analytic, const struct surface *surface,
                           float *share, const float *along, const float *across, uint32_t seed)
{
    if (analytic->params->jitter <= 0)
        return across;
    float *moved = surface_plane(surface);
    sway(moved, share, along, across, surface->count, analytic->params->jitter, seed);
    return moved;
}

void analytic_screen_apply(const struct analytic_screen *analytic, const struct surface *surface,
                           float *share)
{
    enum pattern_kind kind = analytic->params->pattern.kind;
    int count = surface->count;
    float sharpness = analytic->size / analytic->edge;
    if (kind == PATTERN_NOISE) {
        ink_noise(share, surface, analytic->seed);
        return;
    }
    float *u = surface_plane(surface), *v = surface_plane(surface);
    float nudge = kind != PATTERN_DOTS && is_upright(analytic) ? 0 : OFF_GRID;
    turn_to_screen(u, v, surface, analytic->way, analytic->size, nudge);
    if (kind == PATTERN_DOTS) {
        ink_dots(share, u, swayed(analytic, surface, share, u, v, analytic->seed), count, analytic);
    } else if (kind == PATTERN_LINES) {
        ink_stripes(share, swayed(analytic, surface, share, u, v, analytic->seed), count,
                    sharpness);
    } else {
        float *second = surface_plane(surface);
        split_share(share, second, count, kind == PATTERN_CROSSHATCH);
        ink_stripes(share, swayed(analytic, surface, share, u, v, analytic->seed), count,
                    sharpness);
        ink_stripes(second, swayed(analytic, surface, second, v, u, analytic->seed + 2), count,
                    sharpness);
        join_coverages(share, second, count, kind == PATTERN_CROSSHATCH);
    }
    if (!surface->tile->look->antialias)
        plane_stretch(share, share, 0.5f, 0.5f, count);
}
