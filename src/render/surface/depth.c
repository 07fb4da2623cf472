#include "render/surface/depth.h"

#include "base/maths.h"
#include "render/surface/maps.h"

struct depth_curve {
    bool white_is_near;
    float near, far; /* the camera's planes, or 0 */
};

/* From a stored value to its distance, as a share of the way from near to far. */
INLINE float distance_of(float stored, struct depth_curve curve, bool is_perspective)
{
    float z = choose(curve.white_is_near, 1 - stored, stored);
    return is_perspective ? z * curve.near / max_float(curve.far * (1 - z) + z * curve.near, TINY)
                          : z;
}

KERNEL(static, to_nearness,
       (float *values, int count, struct depth_curve curve, const float *range),
       (values, count, curve, range))
{
    bool is_perspective = curve.far > 0;
    float a = distance_of(range[0], curve, is_perspective);
    float b = distance_of(range[1], curve, is_perspective);
    float farthest = max_float(a, b), stretch = 1 / max_float(fabsf(a - b), TINY);
    if (is_perspective) {
        EACH (i, count)
            values[i] = sat((farthest - distance_of(values[i], curve, true)) * stretch);
    } else {
        EACH (i, count)
            values[i] = sat((farthest - distance_of(values[i], curve, false)) * stretch);
    }
}

float *nearness_read(const struct tile *tile, struct rect rect)
{
    const struct depth_params *depth = &tile->look->depth;
    struct depth_curve curve = {tile->render->white_is_near, depth->planes[0], depth->planes[1]};
    float *values = gray_read(tile, MAP_DEPTH, rect);
    to_nearness(values, rect_area(rect), curve, depth->range);
    return values;
}

float depth_scale(const struct tile *tile)
{
    return length_of(tile->look->depth.scale, tile->frame_state->basis);
}

float depth_step(const struct tile *tile)
{
    const float *range = tile->look->depth.range;
    float steps = fabsf(range[1] - range[0]) * (tile->render->depth_is_deep ? 65535 : 255);
    return depth_scale(tile) / max_float(steps, 1);
}
