/* Small cells that drift against the pixel grid are sampled differently from one to the next, and
 * the beat shows as moire. So they are snapped to a lattice that repeats on the grid, as in a
 * printer's rational tangent screening. In a frame that wraps, a lattice that also repeats with the
 * frame is taken if one is near. */
#include "render/halftone/lattice.h"

#include <stdlib.h>

#include "base/maths.h"

enum {
    LARGEST_HARD = 256,  /* a larger cell has so many pixels that its dots look alike anyway */
    LARGEST_SMOOTH = 12, /* and with antialiasing, one that is larger than this */
    SEARCH_PIXELS = 2,
};

/* What a lattice costs, in shares of the size by which it may be off instead. */
#define HALF_PIXEL_COST 0.07f
#define SEAM_COST 0.22f
#define TURN_COST 2.f /* times that of a change of size */

/* Screens at other angles than these make a rosette, which any error turns into a coarse beat. */
static bool makes_rosette(const struct look *look)
{
    for (int i = 1; i < look->screen_count; i++) {
        const struct screen_params *screen = &look->screens[i];
        if (screen->pattern.kind == PATTERN_DOTS && screen[-1].pattern.kind == PATTERN_DOTS &&
            fmodf(screen->angle - screen[-1].angle, 45) != 0)
            return true;
    }
    return false;
}

static bool is_snapped(const struct look *look, const struct screen_params *screen, float size)
{
    if (screen->jitter > 0 || length_is_printed(screen->size))
        return false;
    return look->antialias ? size <= LARGEST_SMOOTH && !makes_rosette(look) : size <= LARGEST_HARD;
}

/* For a cell of (a, b) half pixels. */
static bool repeats_after(int a, int b, int pixels)
{
    return 2 * pixels * a % (a * a + b * b) == 0 && 2 * pixels * b % (a * a + b * b) == 0;
}

static float cost_of(int a, int b, struct lattice exact, const struct frame_state *frame_state)
{
    const struct frame *frame = frame_state->frame;
    float area = square(exact.a) + square(exact.b);
    float growth = (a * exact.a + b * exact.b) / (2 * area) - 1;
    float turn = (b * exact.a - a * exact.b) / (2 * area);
    bool has_seam = frame_state->wraps && !(repeats_after(a, b, frame->full_width) &&
                                            repeats_after(a, b, frame->full_height));
    return sqrtf(square(growth) + square(TURN_COST * turn)) + ((a | b) & 1) * HALF_PIXEL_COST +
           has_seam * SEAM_COST;
}

struct lattice lattice_of(const struct look *look, int screen,
                          const struct frame_state *frame_state)
{
    const struct screen_params *params = &look->screens[screen];
    float size = max_float(size_of(params->size, frame_state->basis), 1);
    struct direction way = direction_of(params->angle);
    struct lattice exact = {size * way.cos, -size * way.sin, 0};
    if (!is_snapped(look, params, size))
        return exact;
    int near_a = 2 * round_int(exact.a), near_b = 2 * round_int(exact.b);
    struct lattice best = {near_a / 2.f, near_b / 2.f, 1};
    if (!look->antialias && !frame_state->wraps)
        return best;
    float least_cost = INFINITY;
    int step = look->antialias ? 1 : 2;
    for (int b = near_b - 2 * SEARCH_PIXELS; b <= near_b + 2 * SEARCH_PIXELS; b += step) {
        for (int a = near_a - 2 * SEARCH_PIXELS; a <= near_a + 2 * SEARCH_PIXELS; a += step) {
            float cost = a || b ? cost_of(a, b, exact, frame_state) : INFINITY;
            if (cost < least_cost) {
                least_cost = cost;
                best = (struct lattice){a / 2.f, b / 2.f, 1 + ((a | b) & 1)};
            }
        }
    }
    return best;
}

static int common_divisor(int a, int b)
{
    return b ? common_divisor(b, a % b) : a;
}

struct brick lattice_brick(struct lattice lattice)
{
    int a = (int)(lattice.a * lattice.cells_to_repeat);
    int b = (int)(lattice.b * lattice.cells_to_repeat);
    int area = a * a + b * b, rows = common_divisor(abs(a), abs(b)), shift = 0;
    while ((shift * a + rows * b) % area != 0 || (rows * a - shift * b) % area != 0)
        shift++;
    return (struct brick){area / rows, rows, shift};
}

int brick_courses(struct brick brick)
{
    return brick.width / common_divisor(brick.width, brick.shift);
}
