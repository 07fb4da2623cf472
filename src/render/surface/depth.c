/* A render's depth map holds distances. In perspective a unit covers fewer pixels the farther off
 * it is, so a height in pixels goes with the distance's logarithm: slopes are then true everywhere
 * in the picture, and a gap counts relative to its distance. */
#include "render/surface/depth.h"

#include "base/maths.h"
#include "render/surface/maps.h"

#define LN_2 0.69314718f
#define USUAL_ZOOM (50.f / 36) /* a 50 mm lens */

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

/* A range of distances is meant for the renders of a batch. */
static const float *stored_range(const struct tile *tile)
{
    static const float whole[2] = {0, 1};
    const float *stated = tile->look->depth.range;
    return tile->render->depth_scene || stated[1] > 1 ? whole : stated;
}

static float *stored_nearness_read(const struct tile *tile, struct rect rect)
{
    const struct depth_params *depth = &tile->look->depth;
    struct depth_curve curve = {tile->render->white_is_near, depth->planes[0], depth->planes[1]};
    float *values = gray_read(tile, MAP_DEPTH, rect);
    to_nearness(values, rect_area(rect), curve, stored_range(tile));
    return values;
}

struct distance_range {
    float near, far;
};

static struct distance_range distance_range_of(const struct tile *tile)
{
    const float *stated = tile->look->depth.range;
    const struct scene *scene = tile->render->depth_scene;
    if (stated[0] == 0 && stated[1] == 1)
        return (struct distance_range){scene->nearest, scene->farthest};
    return (struct distance_range){stated[0], stated[1]};
}

INLINE float level_of(float distance, bool is_logarithmic)
{
    return is_logarithmic ? LN_2 * log2_of(max_float(distance, TINY)) : distance;
}

/* Gives (origin - level) * gain, within bounds, and the lower bound to nothing. */
struct level_ramp {
    bool is_logarithmic;
    float origin, gain, least, most;
};

INLINE float ramp_at(float distance, struct level_ramp ramp, bool is_logarithmic)
{
    float value = (ramp.origin - level_of(distance, is_logarithmic)) * ramp.gain;
    return choose(distance < DISTANCE_OF_NOTHING,
                  min_float(max_float(value, ramp.least), ramp.most), ramp.least);
}

KERNEL(static, apply_ramp,
       (float *values, const float *distances, int count, struct level_ramp ramp),
       (values, distances, count, ramp))
{
    if (ramp.is_logarithmic) {
        EACH (i, count)
            values[i] = ramp_at(distances[i], ramp, true);
    } else {
        EACH (i, count)
            values[i] = ramp_at(distances[i], ramp, false);
    }
}

static float *ramp_read(const struct tile *tile, struct rect rect, struct level_ramp ramp)
{
    float *values = scratch_floats(tile->scratch, rect_area(rect));
    apply_ramp(values, tile_read(tile, &tile->render->maps[MAP_DEPTH], rect).values,
               rect_area(rect), ramp);
    return values;
}

/* The levels of the range's ends. A range from 0 has no logarithm, and starts a little later. */
static struct distance_range level_range_of(const struct tile *tile, bool is_logarithmic)
{
    struct distance_range range = distance_range_of(tile);
    float near = is_logarithmic && range.near == 0 ? range.far / 1000 : range.near;
    return (struct distance_range){level_of(near, is_logarithmic),
                                   level_of(range.far, is_logarithmic)};
}

static float *unit_ramp_read(const struct tile *tile, struct rect rect, bool is_logarithmic)
{
    struct distance_range levels = level_range_of(tile, is_logarithmic);
    float stretch = 1 / max_float(levels.far - levels.near, TINY);
    bool is_height = tile->render->white_is_near;
    return ramp_read(tile, rect,
                     (struct level_ramp){is_logarithmic, is_height ? levels.near : levels.far,
                                         is_height ? -stretch : stretch, .most = 1});
}

static bool is_in_perspective(const struct render *render)
{
    return render->camera.zoom > 0 && !render->camera.is_orthographic;
}

float *nearness_read(const struct tile *tile, struct rect rect)
{
    return tile->render->depth_scene ? unit_ramp_read(tile, rect, is_in_perspective(tile->render))
                                     : stored_nearness_read(tile, rect);
}

const float *linear_nearness_read(const struct tile *tile, struct rect rect, const float *nearness)
{
    return tile->render->depth_scene && is_in_perspective(tile->render)
               ? unit_ramp_read(tile, rect, false)
               : nearness;
}

float *depth_gaps_read(const struct tile *tile, struct rect rect)
{
    const struct camera *camera = &tile->render->camera;
    const struct scene *scene = tile->render->depth_scene;
    if (!scene || tile->render->white_is_near)
        return nearness_read(tile, rect);
    bool is_logarithmic = !camera->is_orthographic || camera->zoom == 0;
    float zoom = camera->zoom > 0 ? camera->zoom : USUAL_ZOOM;
    float behind_all = -level_of(scene->farthest, is_logarithmic) * zoom - 1;
    return ramp_read(tile, rect,
                     (struct level_ramp){is_logarithmic, 0, zoom, behind_all, INFINITY});
}

static float stated_scale(const struct tile *tile)
{
    return length_of(tile->look->depth.scale, tile->frame_state->basis);
}

float depth_scale(const struct tile *tile)
{
    const struct render *render = tile->render;
    if (!render->depth_scene || render->camera.zoom == 0)
        return stated_scale(tile);
    struct distance_range levels = level_range_of(tile, is_in_perspective(render));
    const struct row_window *map = render->maps[MAP_ALBEDO].window;
    return (levels.far - levels.near) * render->camera.zoom * max_int(map->width, map->height);
}

float depth_ground(const struct tile *tile)
{
    return depth_scale(tile) - stated_scale(tile);
}

float depth_step(const struct tile *tile)
{
    const float *range = stored_range(tile);
    float steps = fabsf(range[1] - range[0]) * (tile->render->depth_is_deep ? 65535 : 255);
    return depth_scale(tile) / max_float(steps, 1);
}
