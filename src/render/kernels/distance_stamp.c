/* Each seed on the border of the seeds stamps its distances on the pixels around it, which keep the
 * least. A stamp ends at the next seed up or down its column, which is nearer from there on, so a
 * pixel gets at most two from each column however dense the seeds are.
 *
 * A pixel's distance and the way to its seed are the high and low bits of one key. Of two seeds
 * that are equally near, the left one then wins, or else the upper. */
#include "base/maths.h"
#include "render/kernels/distance_search.h"
#include "render/kernels/picks.h"

enum {
    LANES = 8,
    WAY_BITS = 6, /* for each axis */
    WAY_ZERO = 1 << (WAY_BITS - 1),
    WAY_MASK = (1 << WAY_BITS) - 1,
    DISTANCE_SHIFT = 2 * WAY_BITS,
};
#define NO_SEED UINT32_MAX

/* The squared distance is in steps of a seed's offset; the way, in pixels. */
INLINE uint32_t key_of(int squared, int right, int down)
{
    return (uint32_t)squared << DISTANCE_SHIFT |
           (uint32_t)(((right + WAY_ZERO) << WAY_BITS) + down + WAY_ZERO);
}

/* Marks the seeds that no other pixel can have as its nearest. */
KERNEL(static, mark_enclosed, (uint8_t * is_enclosed, struct seeds seeds), (is_enclosed, seeds))
{
    struct inner_run run = inner_run_of(seeds.rect);
    const uint8_t *at = seeds.is_seed + run.first;
    int row = seeds.rect.width;
    is_enclosed += run.first;
    EACH (i, run.count)
        is_enclosed[i] = (at[i - 1] != 0) & (at[i + 1] != 0) & (at[i - row] != 0) &
                         (at[i + row] != 0) & (at[i] != 0);
    if (seeds.offset_x) {
        const int8_t *x = seeds.offset_x + run.first, *y = seeds.offset_y + run.first;
        EACH (i, run.count)
            is_enclosed[i] &= (int8_t)(x[i] | y[i]) == 0;
    }
}

KERNEL(static, mark_stamping,
       (uint8_t * stamps, const uint8_t *is_seed, const uint8_t *is_enclosed, int count),
       (stamps, is_seed, is_enclosed, count))
{
    EACH (i, count)
        stamps[i] = is_seed[i] & (uint8_t)(is_enclosed[i] - 1);
}

/* How many rows, up to `most`, lie between a seed and the next one. */
INLINE int rows_free(const uint8_t *seed, ptrdiff_t step, int most)
{
    int rows = 0;
    while (rows < most && !seed[(rows + 1) * step])
        rows++;
    return rows;
}

INLINE void stamp_as(struct patch keys, struct seeds seeds, int radius, struct picked_pixel at,
                     enum pen_shape shape)
{
    int index = rect_index(seeds.rect, at.x, at.y), row = seeds.rect.width;
    int off_x = seeds.offset_x ? seeds.offset_x[index] : 0;
    int off_y = seeds.offset_x ? seeds.offset_y[index] : 0;
    int above = at.y - keys.rect.y, below = keys.rect.height - 1 - above;
    int top = rows_free(seeds.is_seed + index, -row, min_int(radius, above));
    int bottom = rows_free(seeds.is_seed + index, row, min_int(radius, below));
    for (int first = -radius; first <= radius; first += LANES) {
        for (int dy = -top; dy <= bottom; dy++) {
            uint32_t *least = patch_at(keys, at.x + first, at.y + dy);
            EACH (i, LANES) {
                int dx = first + i;
                int squared =
                    squared_length(off_x - dx * SEED_STEPS, off_y - dy * SEED_STEPS, shape);
                uint32_t key = key_of(squared, -dx, -dy) | (dx > radius ? NO_SEED : 0);
                least[i] = key < least[i] ? key : least[i];
            }
        }
    }
}

KERNEL(static, stamp_all,
       (struct patch keys, struct picks stamping, struct seeds seeds, int radius,
        enum pen_shape shape),
       (keys, stamping, seeds, radius, shape))
{
    for (int i = 0; i < stamping.count; i++) {
        if (shape == PEN_ROUND)
            stamp_as(keys, seeds, radius, stamping.at[i], PEN_ROUND);
        else if (shape == PEN_SQUARE)
            stamp_as(keys, seeds, radius, stamping.at[i], PEN_SQUARE);
        else
            stamp_as(keys, seeds, radius, stamping.at[i], PEN_DIAMOND);
    }
}

KERNEL(static, read_keys,
       (struct distances found, struct patch keys, struct patch is_enclosed, int radius),
       (found, keys, is_enclosed, radius))
{
    struct rect rect = found.squared.rect, all = is_enclosed.rect;
    float too_far = square(radius + 1);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint32_t *key = patch_at(keys, rect.x, y);
        const uint8_t *is_own = patch_at(is_enclosed, rect.x, y);
        float *squared = patch_at(found.squared, rect.x, y);
        EACH (x, rect.width)
            squared[x] = (int)(key[x] >> DISTANCE_SHIFT & (is_own[x] - 1u)) / square(SEED_STEPS);
        if (!found.nearest.values)
            continue;
        int *nearest = patch_at(found.nearest, rect.x, y), start = rect_index(all, rect.x, y);
        EACH (x, rect.width) {
            int right = (int)(key[x] >> WAY_BITS & WAY_MASK) - WAY_ZERO;
            int down = (int)(key[x] & WAY_MASK) - WAY_ZERO;
            int is_elsewhere = (squared[x] < too_far) & !is_own[x];
            nearest[x] = start + x + ((down * all.width + right) & -is_elsewhere);
        }
    }
}

void distances_stamp(struct scratch *scratch, const struct distance_search *search)
{
    const struct seeds *seeds = search->seeds;
    struct patch is_enclosed = patch_new(scratch, seeds->rect, 1);
    struct patch stamps = patch_new(scratch, seeds->rect, 1);
    mark_enclosed(is_enclosed.values, *seeds);
    patch_clear_border(is_enclosed, 1);
    mark_stamping(stamps.values, seeds->is_seed, is_enclosed.values, rect_area(seeds->rect));

    int radius = search->radius;
    struct rect near = rect_intersect(rect_grow(search->found.squared.rect, radius), seeds->rect);
    struct rect stamped = {near.x - radius, near.y, near.width + 2 * radius + LANES, near.height};
    struct patch keys = patch_new(scratch, stamped, sizeof(uint32_t));
    memset(keys.values, UINT8_MAX, (size_t)rect_area(stamped) * keys.size);
    stamp_all(keys, picks_of(scratch, stamps, near), *seeds, radius, search->shape);
    read_keys(search->found, keys, is_enclosed, radius);
}
