#include "render/outline/silhouette.h"

#include "base/maths.h"
#include "base/sparse.h"

KERNEL(static, compare_bytes, (uint8_t * reaches, const uint8_t *bytes, int count, uint8_t level),
       (reaches, bytes, count, level))
{
    EACH (i, count)
        reaches[i] = bytes[i] >= level;
}

/* A crossing is steep if, within the fringe, alpha changes by as much as lies between the level
 * and the nearer of clear and opaque, and if one of its ends is reached: nearly clear within the
 * fringe, or the body itself close by. A glow round a body does neither. */
KERNEL(static, keep_steep_crossings,
       (uint8_t * plateau, struct byte_extremes in_fringe, const uint8_t *most_nearby,
        uint8_t level),
       (plateau, in_fringe, most_nearby, level))
{
    const uint8_t *least = in_fringe.least.values, *most = in_fringe.most.values;
    int count = rect_area(in_fringe.most.rect);
    uint8_t steep = (uint8_t)min_int(level, 255 - level);
    EACH (i, count) {
        uint8_t top = most[i], rise = (uint8_t)(top - least[i]);
        uint8_t sixfold = (uint8_t)(6 * least[i]), nearly_top = (uint8_t)(top - top / 8);
        uint8_t ends = ((least[i] <= 255 / 6) & (sixfold <= top)) | (most_nearby[i] >= nearly_top);
        uint8_t is_steep = (least[i] < level) & (top >= level) & (rise >= steep) & ends;
        plateau[i] = top & (uint8_t)-is_steep;
    }
}

/* How far the crossing lies from the border between two pixels, towards the second. Between two
 * visible ones it is interpolated. Beside a clear one, the other's alpha is how much of it the
 * body covers. */
INLINE float crossing_between(float first, float second, float level, float plateau)
{
    float high = max_float(first, second), low = min_float(first, second);
    float share = choose(low > 0, high - level, high) /
                  max_float(choose(low > 0, high - low, max_float(plateau, high)), 1);
    float outwards = max_float(share - choose(low > 0, 0.5f, 1), -0.5f);
    return choose(first > second, outwards, -outwards);
}

/* In pixels, for a pixel with just one crossing between it and its two neighbours. Of two, as in a
 * thin line, neither is favoured. */
static float crossing_near(const struct silhouette *silhouette, int i, int step)
{
    const uint8_t *alpha = silhouette->alpha.values, *is_solid = silhouette->is_solid.values;
    const uint8_t *plateau = silhouette->plateau.values;
    int first = is_solid[i - step] != is_solid[i] ? i - step : i;
    return crossing_between(alpha[first], alpha[first + step], silhouette->level, plateau[i]);
}

enum { CROSSING_X = 1, CROSSING_Y = 2 };

KERNEL(static, mark_crossings, (uint8_t * crossings, struct patch is_solid, const uint8_t *is_seed),
       (crossings, is_solid, is_seed))
{
    struct inner_run run = inner_run_of(is_solid.rect);
    const uint8_t *solid = is_solid.values;
    int row = is_solid.rect.width;
    EACH (n, run.count) {
        int i = run.first + n;
        crossings[i] = (uint8_t)((solid[i - 1] ^ solid[i + 1]) * CROSSING_X |
                                 (solid[i - row] ^ solid[i + row]) * CROSSING_Y) &
                       (uint8_t)-is_seed[i];
    }
}

static int8_t rounded_offset(float steps)
{
    return (int8_t)((int)(steps + SEED_STEPS + 0.5f) - SEED_STEPS);
}

struct seeds silhouette_place_seeds(const struct silhouette *silhouette, struct scratch *scratch,
                                    const uint8_t *is_seed)
{
    struct rect rect = silhouette->alpha.rect;
    if (!silhouette->wants_offsets)
        return (struct seeds){.rect = rect, .is_seed = is_seed};
    int count = rect_area(rect);
    int8_t *x = scratch_take_zeroed(scratch, (size_t)count, 1);
    int8_t *y = scratch_take_zeroed(scratch, (size_t)count, 1);
    struct scratch_mark mark = scratch_mark(scratch);
    uint8_t *crossings = inner_run_array(scratch, rect, 1);
    mark_crossings(crossings, silhouette->is_solid, is_seed);
    for (int i = 0; (i = next_nonzero(crossings, i, count)) < count; i++) {
        float scale = crossings[i] == (CROSSING_X | CROSSING_Y) ? SEED_STEPS / 2.f : SEED_STEPS;
        if (crossings[i] & CROSSING_X)
            x[i] = rounded_offset(crossing_near(silhouette, i, 1) * scale);
        if (crossings[i] & CROSSING_Y)
            y[i] = rounded_offset(crossing_near(silhouette, i, rect.width) * scale);
    }
    scratch_release(scratch, mark);
    return (struct seeds){rect, is_seed, x, y};
}

void silhouette_describe(struct silhouette *silhouette, struct scratch *scratch, struct patch alpha,
                         float level, bool wants_offsets)
{
    *silhouette =
        (struct silhouette){level,
                            alpha,
                            patch_new(scratch, alpha.rect, 1),
                            patch_new(scratch, alpha.rect, 1),
                            bytes_extremes(scratch, (struct byte_extremes){alpha, alpha, 0}, 1),
                            wants_offsets};
    uint8_t least_solid = (uint8_t)ceil_int(level);
    int count = rect_area(alpha.rect);
    compare_bytes(silhouette->is_solid.values, alpha.values, count, least_solid);
    struct scratch_mark mark = scratch_mark(scratch);
    keep_steep_crossings(silhouette->plateau.values,
                         bytes_extremes(scratch, silhouette->nearby, SILHOUETTE_FRINGE),
                         silhouette->nearby.most.values, least_solid);
    patch_clear_border(silhouette->plateau, SILHOUETTE_FRINGE);
    scratch_release(scratch, mark);
}

bool silhouette_find(struct silhouette *silhouette, struct scratch *scratch, struct patch alpha,
                     float level, bool wants_offsets)
{
    struct byte_range range = bytes_range(alpha);
    level = max_float(level * 255, 0.5f);
    if (range.least >= level || range.most < level)
        return false;
    silhouette_describe(silhouette, scratch, alpha, level, wants_offsets);
    return true;
}

KERNEL(static, mark_edge, (uint8_t * is_seed, const struct silhouette *silhouette, uint8_t solid),
       (is_seed, silhouette, solid))
{
    const uint8_t *is_solid = silhouette->is_solid.values, *plateau = silhouette->plateau.values;
    int count = rect_area(silhouette->alpha.rect);
    EACH (i, count)
        is_seed[i] = (is_solid[i] == solid) & (plateau[i] != 0);
}

struct seeds silhouette_seeds(const struct silhouette *silhouette, struct scratch *scratch)
{
    uint8_t *is_seed = patch_new(scratch, silhouette->alpha.rect, 1).values;
    mark_edge(is_seed, silhouette, true);
    return silhouette_place_seeds(silhouette, scratch, is_seed);
}

/* Whether the square ring at this distance from a pixel is solid all round. */
static bool is_walled_in(const uint8_t *is_solid, int row, int distance)
{
    for (int along = -distance; along <= distance; along++)
        if (!is_solid[along - distance * row] || !is_solid[along + distance * row] ||
            !is_solid[along * row - distance] || !is_solid[along * row + distance])
            return false;
    return true;
}

struct seeds silhouette_clear_seeds(const struct silhouette *silhouette, struct scratch *scratch,
                                    int pinhole)
{
    struct rect rect = silhouette->alpha.rect;
    uint8_t *is_seed = patch_new(scratch, rect, 1).values;
    const uint8_t *is_solid = silhouette->is_solid.values;
    mark_edge(is_seed, silhouette, false);
    int margin = pinhole * (rect.width + 1);
    for (int i = margin; i < rect_area(rect) - margin; i++)
        for (int distance = 1; is_seed[i] && distance <= pinhole; distance++)
            is_seed[i] = !is_walled_in(is_solid + i, rect.width, distance);
    return silhouette_place_seeds(silhouette, scratch, is_seed);
}

/* A ramp rises on one side of a pixel and falls on the other. Glass or a ground shadow that merely
 * lies near a body's edge does not. */
KERNEL(static, find_shortfall, (uint8_t * shortfall, const struct silhouette *silhouette),
       (shortfall, silhouette))
{
    const uint8_t *least = silhouette->nearby.least.values, *most = silhouette->nearby.most.values;
    const uint8_t *alpha = silhouette->alpha.values, *plateau = silhouette->plateau.values;
    int count = rect_area(silhouette->alpha.rect);
    EACH (i, count) {
        int slope = min_int(most[i] - alpha[i], alpha[i] - least[i]);
        shortfall[i] = (uint8_t)clamp_int(plateau[i] - alpha[i], 0, 2 * SILHOUETTE_FRINGE * slope);
    }
}

struct patch silhouette_shortfall(const struct silhouette *silhouette, struct scratch *scratch)
{
    struct patch shortfall = patch_new(scratch, silhouette->alpha.rect, 1);
    find_shortfall(shortfall.values, silhouette);
    return shortfall;
}
