#include "render/outline/silhouette.h"

#include "base/maths.h"
#include "render/surface/maps.h"

KERNEL(static, compare_bytes,
       (uint8_t * reaches, const uint8_t *bytes, int count, uint8_t level, uint8_t flip),
       (reaches, bytes, count, level, flip))
{
    EACH (i, count)
        reaches[i] = (bytes[i] >= level) ^ flip;
}

struct extremes {
    uint8_t *least, *most;
};

INLINE uint8_t least_of(uint8_t a, uint8_t b)
{
    return a < b ? a : b;
}

INLINE uint8_t most_of(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

KERNEL(static, widen, (struct extremes to, struct extremes from, int count, int step),
       (to, from, count, step))
{
    EACH (n, count - 2 * step) {
        int i = n + step;
        to.least[i] = least_of(least_of(from.least[n], from.least[i]), from.least[i + step]);
        to.most[i] = most_of(most_of(from.most[n], from.most[i]), from.most[i + step]);
    }
}

KERNEL(static, keep_crossings,
       (uint8_t * plateau, struct extremes around, int count, uint8_t level),
       (plateau, around, count, level))
{
    EACH (i, count) {
        uint8_t most = around.most[i];
        plateau[i] = ((around.least[i] < level) & (most >= level)) ? most : 0;
    }
}

/* Steps of 1 and then 3 reach SILHOUETTE_FRINGE each way. */
static struct patch find_plateau(struct scratch *scratch, struct patch alpha, uint8_t level)
{
    struct patch plateau = patch_new(scratch, alpha.rect, 1);
    struct scratch_mark mark = scratch_mark(scratch);
    int count = rect_area(alpha.rect), width = alpha.rect.width;
    const int steps[] = {1, 3, width, 3 * width};
    struct extremes from = {alpha.values, alpha.values}, buffers[2];
    for (int i = 0; i < 2; i++)
        buffers[i] = (struct extremes){scratch_take_zeroed(scratch, (size_t)count, 1),
                                       scratch_take_zeroed(scratch, (size_t)count, 1)};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        widen(buffers[i % 2], from, count, steps[i]);
        from = buffers[i % 2];
    }
    keep_crossings(plateau.values, from, count, level);
    scratch_release(scratch, mark);
    return plateau;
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

INLINE bool crosses(float first, float second, float level)
{
    return (first >= level) != (second >= level);
}

KERNEL(static, find_offsets, (int8_t * x, int8_t *y, const struct silhouette *silhouette),
       (x, y, silhouette))
{
    const uint8_t *alpha = silhouette->alpha.values, *plateau = silhouette->plateau.values;
    struct inner_run run = inner_run_of(silhouette->alpha.rect);
    int row = silhouette->alpha.rect.width;
    float level = silhouette->level;
    EACH (n, run.count) {
        int i = run.first + n;
        float own = alpha[i], left = alpha[i - 1], right = alpha[i + 1];
        float up = alpha[i - row], down = alpha[i + row];
        /* Of two crossings on one axis, as in a thin line, neither is favoured. */
        bool at_left = crosses(left, own, level), at_right = crosses(own, right, level);
        bool at_top = crosses(up, own, level), at_bottom = crosses(own, down, level);
        float dx = crossing_between(choose(at_left, left, own), choose(at_left, own, right), level,
                                    plateau[i]);
        float dy =
            crossing_between(choose(at_top, up, own), choose(at_top, own, down), level, plateau[i]);
        bool has_x = at_left != at_right, has_y = at_top != at_bottom;
        float scale = choose(has_x & has_y, SEED_STEPS / 2.f, SEED_STEPS);
        x[i] = (int8_t)((int)(choose(has_x, dx * scale, 0) + SEED_STEPS + 0.5f) - SEED_STEPS);
        y[i] = (int8_t)((int)(choose(has_y, dy * scale, 0) + SEED_STEPS + 0.5f) - SEED_STEPS);
    }
}

bool silhouette_find(struct silhouette *silhouette, const struct tile *area, struct rect rect,
                     float level, bool wants_offsets)
{
    struct scratch *scratch = area->scratch;
    *silhouette = (struct silhouette){max_float(level * 255, 0.5f), tile_read_alpha(area, rect),
                                      .offset_x = NULL};
    uint8_t least_solid = (uint8_t)ceil_int(silhouette->level);
    struct byte_range range = bytes_range(silhouette->alpha);
    if (range.least >= least_solid || range.most < least_solid)
        return false;

    silhouette->is_solid = patch_new(scratch, rect, 1);
    compare_bytes(silhouette->is_solid.values, silhouette->alpha.values, rect_area(rect),
                  least_solid, 0);
    silhouette->plateau = find_plateau(scratch, silhouette->alpha, least_solid);
    if (wants_offsets) {
        int8_t *x = inner_run_array(scratch, rect, 1), *y = inner_run_array(scratch, rect, 1);
        find_offsets(x, y, silhouette);
        silhouette->offset_x = x;
        silhouette->offset_y = y;
    }
    return true;
}

struct seeds silhouette_seeds(const struct silhouette *silhouette, struct scratch *scratch,
                              bool solid)
{
    struct patch is_seed = silhouette->is_solid;
    if (!solid) {
        is_seed = patch_new(scratch, is_seed.rect, 1);
        compare_bytes(is_seed.values, silhouette->is_solid.values, rect_area(is_seed.rect), 1, 1);
    }
    return (struct seeds){is_seed.rect, is_seed.values, silhouette->offset_x, silhouette->offset_y};
}
