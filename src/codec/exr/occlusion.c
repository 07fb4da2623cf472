/* A path tracer's occlusion has sampling noise, which Blender's denoiser leaves alone, and which a
 * band's edge would turn into speckles. A noisy pass is smoothed "a trous": by three taps at a
 * time, ever closer together, that never reach across a gap in depth. */
#include "codec/exr/occlusion.h"

#include <stdlib.h>

#include "base/maths.h"
#include "base/memory.h"

#define GAP 0.02f /* of the distance */
#define GRAIN 0.01f

enum { WIDEST_STEP = 3, SURVEY_STEP = 7, PIXELS_A_GRAIN = 32 };

/* The pass is multiplied by alpha, and 0 in the sky. */
KERNEL(static, straighten, (float *values, const float *alpha, const float *distances, int count),
       (values, alpha, distances, count))
{
    if (alpha) {
        EACH (i, count)
            values[i] /= max_float(min_float(alpha[i], 1), TINY);
    }
    EACH (i, count)
        values[i] = choose(distances[i] < DISTANCE_OF_NOTHING, sat(values[i]), 1);
}

/* Whether many pixels are plainly above or below both of their neighbours. */
static bool is_noisy(const float *values, int count)
{
    int shaded = 0, grains = 0;
    for (int i = 1; i + 1 < count; i += SURVEY_STEP) {
        shaded += values[i] < 1;
        grains += (values[i - 1] - values[i]) * (values[i + 1] - values[i]) > GRAIN * GRAIN;
    }
    return grains * PIXELS_A_GRAIN > shaded;
}

/* A tap counts if it is about as far off as the middle, or if the three lie on one slope. */
KERNEL(static, smooth_run,
       (float *to, const float *from, const float *distances, int count, int step),
       (to, from, distances, count, step))
{
    EACH (i, count) {
        float before = distances[i - step] - distances[i],
              after = distances[i + step] - distances[i];
        float gap = GAP * distances[i], bend = fabsf(before + after);
        float a = choose(min_float(fabsf(before), bend) < gap, 1, 0);
        float b = choose(min_float(fabsf(after), bend) < gap, 1, 0);
        to[i] = (a * from[i - step] + from[i] + b * from[i + step]) / (a + 1 + b);
    }
}

/* What lies within a step of the border stays as it is. */
static void smooth(float *to, const float *from, const struct exr_passes *passes, int dx, int dy)
{
    memcpy(to, from, exr_pixel_count(passes) * sizeof *to);
    for (int y = dy; 2 * dx < passes->width && y < passes->height - dy; y++) {
        int first = y * passes->width + dx;
        smooth_run(to + first, from + first, passes->distances + first, passes->width - 2 * dx,
                   dy * passes->width + dx);
    }
}

bool exr_take_occlusion(struct exr_passes *passes, struct diag *diag)
{
    size_t width = (size_t)passes->width;
    float *values = passes->occlusion = exr_channel_floats(passes->values[PASS_OCCLUSION][0], diag);
    float *spare = values ? memory_alloc(exr_pixel_count(passes), sizeof *spare, diag) : NULL;
    if (!spare)
        return false;
    exr_pass_drop(passes, PASS_OCCLUSION);
    for (int y = 0; y < passes->height; y++) {
        if (passes->alpha)
            exr_channel_row(passes->alpha, y, spare);
        straighten(values + width * y, passes->alpha ? spare : NULL, passes->distances + width * y,
                   passes->width);
    }
    int widest_step = is_noisy(values, (int)exr_pixel_count(passes)) ? WIDEST_STEP : 0;
    for (int step = widest_step; step > 0; step--) {
        smooth(spare, values, passes, step, 0);
        smooth(values, spare, passes, 0, step);
    }
    free(spare);
    return true;
}
