/* A barrier is a jump across two pixels, so that an antialiased one counts, which is far larger
 * than the steps just beyond it. Bumps, grain and steep slopes are therefore none. */
#include "render/surface/barriers.h"

#include "base/maths.h"
#include "render/surface/depth.h"
#include "render/surface/maps.h"
#include "render/surface/normals.h"

#define HARD_EDGE 0.42f /* the chord of 24 degrees; a barrier is whole from 1.5 times its least */
#define LEAST_GAP 0.025f
#define FLAT_SIDES 3.f   /* how much the steps beyond count against a hard edge, */
#define STEEP_SIDES 1.5f /* and against a gap */

/* The size of the step from each pixel to the next, across and down. Beside a clear pixel it is a
 * NaN, which sat() makes no barrier: every round form turns sharply at its silhouette. */
struct steps {
    float *along[2];
};

INLINE bool both_opaque(const uint32_t *albedo, int a, int b)
{
    return (albedo[a] & albedo[b]) >> 31;
}

KERNEL(static, step_normals,
       (float *steps, float *const *normal, const uint32_t *albedo, int count, int stride),
       (steps, normal, albedo, count, stride))
{
    const float *x = normal[X], *y = normal[Y], *z = normal[Z];
    EACH (i, count) {
        int next = i + stride;
        float squared = square(x[next] - x[i]) + square(y[next] - y[i]) + square(z[next] - z[i]);
        steps[i] = choose(both_opaque(albedo, i, next), sqrtf(squared), NAN);
    }
}

KERNEL(static, step_values,
       (float *steps, const float *values, const uint32_t *albedo, int count, int stride),
       (steps, values, albedo, count, stride))
{
    EACH (i, count)
        steps[i] =
            choose(both_opaque(albedo, i, i + stride), fabsf(values[i + stride] - values[i]), NAN);
}

INLINE float jump_at(const float *along, const float *aside, int i, int stride, float isolation)
{
    float beyond = (along[i - 3 * stride] + along[i + 2 * stride]) +
                   (aside[i - 2 * stride] + aside[i + 2 * stride]);
    return along[i - stride] + along[i] - isolation * beyond;
}

KERNEL(static, mark_jumps,
       (float *barriers, struct steps steps, struct rect rect, float least, float isolation),
       (barriers, steps, rect, least, isolation))
{
    int first = BARRIERS_HALO * (rect.width + 1), count = rect_area(rect) - 2 * first;
    const float *across = steps.along[X] + first, *down = steps.along[Y] + first;
    float gain = 2 / least;
    barriers += first;
    EACH (i, count) {
        float upright = sat((jump_at(across, down, i, 1, isolation) - least) * gain);
        float level = sat((jump_at(down, across, i, rect.width, isolation) - least) * gain);
        barriers[i] = max_of_three(barriers[i], upright, level);
    }
}

float *barriers_find(const struct tile *tile, struct rect rect, float *const *normal)
{
    struct scratch *scratch = tile->scratch;
    int count = rect_area(rect) - rect.width, strides[2] = {1, rect.width};
    float *barriers = scratch_filled(scratch, rect_area(rect), 0);
    struct scratch_mark mark = scratch_mark(scratch);
    const uint32_t *albedo = tile_read(tile, &tile->render->maps[MAP_ALBEDO], rect).values;
    struct steps steps = {{scratch_floats(scratch, count), scratch_floats(scratch, count)}};
    if (normal) {
        for (int axis = X; axis <= Y; axis++)
            step_normals(steps.along[axis], normal, albedo, count, strides[axis]);
        mark_jumps(barriers, steps, rect, HARD_EDGE * max_float(tile->look->normal.strength, 1),
                   FLAT_SIDES);
    }
    if (tile_has(tile, MAP_DEPTH)) {
        const float *depth = depth_gaps_read(tile, rect);
        for (int axis = X; axis <= Y; axis++)
            step_values(steps.along[axis], depth, albedo, count, strides[axis]);
        mark_jumps(barriers, steps, rect, LEAST_GAP, STEEP_SIDES);
    }
    if (tile_has(tile, MAP_MATERIAL)) {
        const float *numbers = material_read(tile, rect);
        for (int axis = X; axis <= Y; axis++)
            step_values(steps.along[axis], numbers, albedo, count, strides[axis]);
        mark_jumps(barriers, steps, rect, 0.5f, 0);
    }
    scratch_release(scratch, mark);
    return barriers;
}
