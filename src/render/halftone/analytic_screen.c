/* Lines, hatching and squares are stripes, whose coverage of a pixel is the exact overlap of two
 * intervals: a thin one fades rather than breaks, and so there is no moire. Dots have no such
 * formula once they merge or shrink below a pixel. Their radius comes from a table, made by
 * measuring the coverage that each radius gives at this size. */
#include "render/halftone/analytic_screen.h"

#include "base/maths.h"
#include "render/kernels/planes.h"

enum { DOT_RADII = 64, CELL_SAMPLES = 16 };

#define HARD_EDGE 0.001f

/* Where cells repeat on the pixel grid, each is sampled alike, and the errors add up. This far off
 * the grid, the largest of them cancel. Upright stripes have none, and stay on it. */
#define OFF_GRID 0.25f

static bool is_upright(const struct analytic_screen *analytic)
{
    return analytic->lattice.a * analytic->lattice.b == 0;
}

/* A sum this large has no bits for a fraction, and so is rounded to a whole number. */
#define ROUNDER (3.f * (1 << 22))

INLINE float from_middle(float cells)
{
    float nearest_border = (cells + ROUNDER) - ROUNDER;
    return 0.5f - fabsf(cells - nearest_border);
}

/* Adds a sample, this far from the middle of a cell, to the coverage by dots that reach k * step.
 */
KERNEL(static, add_sample, (float *coverage, float distance, float weight, float edge, float step),
       (coverage, distance, weight, edge, step))
{
    EACH (k, DOT_RADII)
        coverage[k] += weight * sat((k * step - distance) * (1 / edge));
}

/* Cells that repeat on the pixel grid are sampled where the pixels will sample them. */
static void measure_on_grid(float *coverage, const struct analytic_screen *analytic, float step)
{
    struct brick brick = lattice_brick(analytic->lattice);
    int count = brick.width * brick.height;
    for (int i = 0; i < count; i++) {
        int row = i / brick.width;
        float x = i % brick.width + 0.5f + OFF_GRID, y = row + 0.5f + OFF_GRID;
        float u = from_middle(x * analytic->along.x + y * analytic->along.y);
        float v = from_middle(x * analytic->across.x + y * analytic->across.y);
        add_sample(coverage, sqrtf(u * u + v * v) * analytic->size, 1.f / count, 1, step);
    }
}

/* An eighth of a cell stands for all of it. */
static void measure_evenly(float *coverage, float size, float edge, float step)
{
    for (int y = 0; y < CELL_SAMPLES; y++)
        for (int x = 0; x <= y; x++)
            add_sample(coverage,
                       sqrtf(square(x + 0.5f) + square(y + 0.5f)) * size / (2 * CELL_SAMPLES),
                       (x == y ? 1 : 2) / square(CELL_SAMPLES), edge, step);
}

static void tabulate_dots(struct analytic_screen *analytic)
{
    /* The samples cannot resolve an edge that is sharper than their spacing. */
    float edge = max_float(analytic->edge, analytic->size / (2 * CELL_SAMPLES));
    float full = analytic->size * SQRT_HALF + edge, step = full / (DOT_RADII - 1);
    float coverage[DOT_RADII] = {0};
    if (analytic->lattice.cells_to_repeat)
        measure_on_grid(coverage, analytic, step);
    else
        measure_evenly(coverage, analytic->size, edge, step);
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

/* The nearest that makes whole cells along both sides of a frame, and at least one. */
static struct gradient fitted_to(struct gradient exact, const struct frame *frame)
{
    float width = frame->full_width, height = frame->full_height;
    int across = round_int(exact.x * width), down = round_int(exact.y * height);
    if (across == 0 && down == 0)
        *(fabsf(exact.x) >= fabsf(exact.y) ? &across : &down) = 1;
    return (struct gradient){across / width, down / height};
}

static void set_axes(struct analytic_screen *analytic, const struct frame_state *frame_state)
{
    struct lattice lattice = analytic->lattice;
    float area = square(lattice.a) + square(lattice.b);
    struct gradient along = {lattice.a / area, lattice.b / area}, across = {-along.y, along.x};
    analytic->size = sqrtf(area);
    analytic->along = frame_state->wraps ? fitted_to(along, frame_state->frame) : along;
    analytic->across = frame_state->wraps ? fitted_to(across, frame_state->frame) : across;
    float moved = fabsf(analytic->along.x - along.x) + fabsf(analytic->along.y - along.y) +
                  fabsf(analytic->across.x - across.x) + fabsf(analytic->across.y - across.y);
    if (moved > 1e-6f)
        analytic->lattice.cells_to_repeat = 0;
}

void analytic_screen_init(struct analytic_screen *analytic, const struct look *look, int screen,
                          const struct frame_state *frame_state)
{
    analytic->params = &look->screens[screen];
    analytic->seed = (uint32_t)screen * 0x632BE5ABu + 1;
    analytic->lattice = lattice_of(look, screen, frame_state);
    set_axes(analytic, frame_state);
    analytic->edge = look->antialias ? 1 : HARD_EDGE;
    /* Smoothed over just the distance between two rows of pixels, a stripe's ink is exact. */
    struct lattice lattice = analytic->lattice;
    if (lattice.cells_to_repeat && analytic->params->pattern.kind != PATTERN_DOTS)
        analytic->edge = max_float(fabsf(lattice.a), fabsf(lattice.b)) / analytic->size;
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
       (float *u, float *v, const struct surface *surface, struct gradient along,
        struct gradient across, float nudge),
       (u, v, surface, along, across, nudge))
{
    const float *x = surface->x, *y = surface->y;
    int count = surface->count;
    EACH (i, count) {
        u[i] = (x[i] + nudge) * along.x + (y[i] + nudge) * along.y;
        v[i] = (x[i] + nudge) * across.x + (y[i] + nudge) * across.y;
    }
}

/* A row sways only within the room that its ink leaves it, and thins as much as it swells, so the
 * tone stays what was asked for. */
KERNEL(static, sway,
       (float *swayed, float *share, const float *u, const float *v, int count, const float *jitter,
        uint32_t seed),
       (swayed, share, u, v, count, jitter, seed))
{
    EACH (i, count) {
        int row = floor_int(v[i]);
        float swell = noise_at(u[i] * (1 / 3.5f), row, seed);
        float offset = noise_at(u[i] * (1 / 6.f), row, ~seed);
        share[i] += jitter[i] * 0.9f * swell * min_float(share[i], 1 - share[i]);
        swayed[i] = v[i] + jitter[i] * 0.35f * offset * (1 - share[i]);
    }
}

/* In a frame that wraps, the rows straighten towards its border, where they have to meet. */
KERNEL(static, calm_at_border, (float *jitter, const struct surface *surface, float distance),
       (jitter, surface, distance))
{
    const struct frame *frame = surface->tile->frame_state->frame;
    const float *x = surface->x, *y = surface->y;
    float width = frame->full_width, height = frame->full_height;
    int count = surface->count;
    EACH (i, count)
        jitter[i] *= sat(min_float(min_float(x[i], width - x[i]), min_float(y[i], height - y[i])) /
                         distance);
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
    float size = analytic->size, sharpness = 1 / analytic->edge;
    int tones[LOOK_UP_RUN];
    for (int first = 0; first < count; first += LOOK_UP_RUN) {
        int run = min_int(count - first, LOOK_UP_RUN);
        EACH (i, run)
            tones[i] = (int)(sqrtf(sat(share[first + i])) * (DOT_TONES - 1) + 0.5f);
        plane_look_up(share + first, analytic->dot_radius, tones, run);
    }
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
    float *jitter = surface_filled(surface, analytic->params->jitter);
    if (surface->tile->frame_state->wraps)
        calm_at_border(jitter, surface, 2 * analytic->size);
    sway(moved, share, along, across, surface->count, jitter, seed);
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
    turn_to_screen(u, v, surface, analytic->along, analytic->across, nudge);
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
