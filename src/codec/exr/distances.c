#include "codec/exr/distances.h"

#include <stdlib.h>

#include "base/maths.h"
#include "base/memory.h"

#define GREATEST_HALF 65504.f
#define FARTHEST_THING 1e9f
#define FAR_CLIP_RATIO 10

enum { FRINGE_PIXELS = 2 };

/* `above` and `middle` are copies. All three have a value before their first and after their last.
 */
KERNEL(static, fill_row,
       (float *row, const float *above, const float *middle, const float *below, const float *alpha,
        int width),
       (row, above, middle, below, alpha, width))
{
    EACH (x, width) {
        float left = min_float(min_float(above[x - 1], middle[x - 1]), below[x - 1]);
        float right = min_float(min_float(above[x + 1], middle[x + 1]), below[x + 1]);
        float least = min_float(min_float(left, right), min_float(above[x], below[x]));
        bool is_fringe = (middle[x] >= DISTANCE_OF_NOTHING) & (alpha[x] > 0) & (alpha[x] < 1);
        row[x] = choose(is_fringe, least, middle[x]);
    }
}

static void copy_padded(float *copy, const float *values, const struct exr_passes *passes, int y)
{
    int width = passes->width;
    const float *row = values + (size_t)clamp_int(y, 0, passes->height - 1) * width;
    memcpy(copy, row, (size_t)width * sizeof *row);
    copy[-1] = copy[width] = DISTANCE_OF_NOTHING;
}

bool exr_fill_fringe(float *values, const struct exr_passes *passes,
                     const struct exr_channel *alpha, struct diag *diag)
{
    size_t width = (size_t)passes->width, stride = width + 2;
    float *coverage = memory_alloc(4 * stride, sizeof *coverage, diag);
    if (!coverage)
        return false;
    float *ring[3] = {coverage + stride + 1, coverage + 2 * stride + 1, coverage + 3 * stride + 1};
    for (size_t x = 0; x < width; x++)
        coverage[x] = 0.5f;
    for (int round = 0; round < FRINGE_PIXELS; round++) {
        copy_padded(ring[0], values, passes, -1);
        copy_padded(ring[1], values, passes, 0);
        for (int y = 0; y < passes->height; y++) {
            copy_padded(ring[(y + 2) % 3], values, passes, y + 1);
            if (alpha)
                exr_channel_row(alpha, y, coverage);
            fill_row(values + width * y, ring[y % 3], ring[(y + 1) % 3], ring[(y + 2) % 3],
                     coverage, passes->width);
        }
    }
    free(coverage);
    return true;
}

/* Makes nothing of each value that is not between 0 and `beyond`, and measures the others. */
KERNEL(static, keep_within, (float *values, int count, float beyond, struct scene *scene),
       (values, count, beyond, scene))
{
    /* Positive floats are in the order of their bits, and a loop over integers vectorises. */
    int32_t least = bits_of(DISTANCE_OF_NOTHING), most = 0;
    for (int i = 0; i < count; i++) {
        bool is_hit = (values[i] > 0) & (values[i] < beyond) & (values[i] != GREATEST_HALF);
        values[i] = choose(is_hit, values[i], DISTANCE_OF_NOTHING);
        least = min_int(least, bits_of(values[i]));
        most = max_int(most, bits_of(values[i]) & -is_hit);
    }
    memcpy(&scene->nearest, &least, sizeof least);
    memcpy(&scene->farthest, &most, sizeof most);
}

/* Eevee gives the background the camera's far plane: one value, far behind all others. */
KERNEL(static, find_far_plane, (bool *found, const float *values, int count, float farthest),
       (found, values, count, farthest))
{
    int between = 0;
    for (int i = 0; i < count; i++)
        between += (values[i] < farthest) & (values[i] * FAR_CLIP_RATIO > farthest);
    *found = between == 0;
}

static bool is_unit_map(const float *values, int count)
{
    for (int i = 0; i < count; i++)
        if (values[i] > 1)
            return false;
    return true;
}

bool exr_take_distances(struct exr_passes *passes, bool is_alone, struct diag *diag)
{
    struct scene *scene = &passes->scene;
    int count = (int)exr_pixel_count(passes);
    float *values = exr_channel_floats(passes->values[PASS_DEPTH][0], diag);
    if (!values)
        return false;
    if (is_alone && is_unit_map(values, count)) {
        free(values);
        return true;
    }
    scene->distances = passes->distances = values;
    exr_pass_drop(passes, PASS_DEPTH);

    bool has_far_plane;
    keep_within(values, count, FARTHEST_THING, scene);
    find_far_plane(&has_far_plane, values, count, scene->farthest);
    if (has_far_plane && scene->nearest < scene->farthest)
        keep_within(values, count, scene->farthest, scene);
    if (scene->nearest > scene->farthest)
        scene->nearest = scene->farthest = 1; /* an empty frame */
    return (!is_alone && !passes->alpha) ||
           exr_fill_fringe(values, passes, is_alone ? NULL : passes->alpha, diag);
}
