#include "render/light/shadows.h"

#include "base/maths.h"
#include "render/light/horizon.h"
#include "render/light/position.h"
#include "render/needs.h"
#include "render/stages.h"
#include "render/surface/depth.h"
#include "render/surface/maps.h"
#include "render/tiling/pass.h"

enum { HEIGHT_STEPS = 65534 }; /* from 1 up, since 0 means a clear pixel */

static struct patch shadow_of(const struct frame_state *frame_state, int light)
{
    struct patch shadow = frame_state->shadows;
    shadow.values = (uint8_t *)shadow.values + (size_t)light * (size_t)rect_area(shadow.rect);
    return shadow;
}

KERNEL(static, store_heights,
       (uint16_t * heights, const float *nearness, const float *alpha, int count),
       (heights, nearness, alpha, count))
{
    EACH (i, count)
        heights[i] = (uint16_t)(int)choose(alpha[i] >= 0.5f, nearness[i] * HEIGHT_STEPS + 1.5f, 0);
}

static struct patch read_heights(const struct tile *frame)
{
    struct rect art = frame->frame_state->art;
    struct patch heights = patch_new(frame->scratch, art, sizeof(uint16_t));
    for (int y = art.y; y < art.y + art.height; y++) {
        struct scratch_mark mark = scratch_mark(frame->scratch);
        struct rect row = {art.x, y, art.width, 1};
        struct patch albedo = tile_read(frame, &frame->render->maps[MAP_ALBEDO], row);
        store_heights(patch_at(heights, art.x, y), nearness_read(frame, row),
                      alpha_plane(frame->scratch, albedo), art.width);
        scratch_release(frame->scratch, mark);
    }
    return heights;
}

/* A light that is straight above, or below the horizon, casts nothing that the normals do not.
 * But a sun that stands in the world must not lose its shadows as the camera turns to face it. */
static bool aim_from_afar(struct sweep *sweep, const struct light_params *light)
{
    struct direction around = direction_of(light->azimuth), up = direction_of(light->elevation);
    float x = -around.cos * up.cos, y = around.sin * up.cos; /* where its rays go, y downwards */
    sweep->by_columns = fabsf(x) > fabsf(y);
    float across = sweep->by_columns ? x : y, along = sweep->by_columns ? y : x;
    if ((up.sin <= 0 && light->space == LIGHT_IN_VIEW) || fabsf(across) < 1e-4f)
        return false;
    sweep->direction = across > 0 ? 1 : -1;
    sweep->shear = along / fabsf(across);
    sweep->drop = up.sin / fabsf(across);
    return true;
}

static void aim_from_nearby(struct sweep *sweep, struct position at, int quarter)
{
    sweep->is_nearby = true;
    sweep->by_columns = quarter / 2;
    sweep->direction = quarter % 2 ? 1 : -1;
    sweep->light_across = sweep->by_columns ? at.x : at.y;
    sweep->light_along = sweep->by_columns ? at.y : at.x;
    sweep->light_height = at.height;
}

static void cast_light(const struct tile *frame, struct patch heights, int number)
{
    const struct look *look = frame->look;
    const struct light_params *light = &look->lights[number];
    struct patch shadow = shadow_of(frame->frame_state, number);
    struct sweep sweep = {
        .height_unit = depth_scale(frame) / HEIGHT_STEPS,
        /* The terraces of a coarse map are not there in the art, and cast nothing. */
        .bias = length_of(look->shadows.bias, frame->frame_state->basis) + depth_step(frame),
        .length = length_of(look->shadows.length, frame->frame_state->basis),
        .thickness = max_float(length_of(look->shadows.thickness, frame->frame_state->basis), 1) +
                     depth_step(frame),
    };
    struct scratch_mark mark = scratch_mark(frame->scratch);
    if (light->type == LIGHT_DIRECTIONAL && aim_from_afar(&sweep, light))
        horizon_sweep(frame->scratch, &sweep, heights, shadow);
    for (int quarter = 0; light->type != LIGHT_DIRECTIONAL && quarter < 4; quarter++) {
        struct position at = light_position(look, light, frame->frame_state->frame);
        at.height += depth_ground(frame);
        aim_from_nearby(&sweep, at, quarter);
        horizon_sweep(frame->scratch, &sweep, heights, shadow);
    }
    scratch_release(frame->scratch, mark);
}

static void cast_frame(const struct tile *frame, const void *context)
{
    (void)context;
    struct frame_state *frame_state = frame->frame_state;
    size_t bytes = (size_t)rect_area(frame_state->art) * (size_t)frame->look->light_count;
    frame_state->shadows =
        (struct patch){frame_state->art, 1, scratch_take_to_keep(frame->scratch, bytes, 1)};
    memset(frame_state->shadows.values, 0, bytes);
    struct patch heights = read_heights(frame);
    for (int light = 0; light < frame->look->light_count; light++)
        cast_light(frame, heights, light);
}

static void add(struct render *render)
{
    render_feed_paint(render, &render->shadows);
    render->shadows =
        pass_add(render, &(struct pass){
                             .name = "shadows",
                             .inputs = {&render->maps[MAP_ALBEDO], &render->maps[MAP_DEPTH]},
                             .run_frame = cast_frame,
                         });
}

/* A depth map's edges are not antialiased, and nor are the shadows that they cast. A blur of 3x3
 * rounds the stairs off, and more contrast narrows the edge to a pixel again. */
KERNEL(static, darken_smoothly, (float *attenuation, struct patch shadow), (attenuation, shadow))
{
    int stride = shadow.rect.width, width = stride - 2;
    const uint8_t *s = (const uint8_t *)shadow.values + stride + 1;
    for (int y = 0; y < shadow.rect.height - 2; y++, attenuation += width, s += stride) {
        EACH (x, width) {
            int corners =
                s[x - stride - 1] + s[x - stride + 1] + s[x + stride - 1] + s[x + stride + 1];
            int sides = s[x - stride] + s[x - 1] + s[x + 1] + s[x + stride];
            float mean = (corners + 2 * sides + 4 * s[x]) * (1 / (16 * 255.f));
            attenuation[x] *= sat(0.5f - 2 * (mean - 0.5f));
        }
    }
}

KERNEL(static, darken, (float *attenuation, const uint8_t *shadow, int count),
       (attenuation, shadow, count))
{
    EACH (i, count)
        attenuation[i] = choose(shadow[i] > 127, 0, attenuation[i]);
}

void shadows_apply(const struct surface *surface, int light, float *attenuation)
{
    const struct tile *tile = surface->tile;
    if (!raster_exists(&tile->render->shadows))
        return;
    struct patch shadow = patch_crop(tile->scratch, shadow_of(tile->frame_state, light),
                                     rect_grow(surface->rect, tile->look->antialias),
                                     tile_is_endless(tile) ? BEYOND_NEAREST : BEYOND_ZERO);
    if (tile->look->antialias)
        darken_smoothly(attenuation, shadow);
    else
        darken(attenuation, shadow.values, surface->count);
}

static bool is_on(const struct look *look, map_set maps)
{

    return look->shadows.cast && look_needs_lights(look) && map_set_has(maps, MAP_DEPTH);
}

static map_set reads(const struct look *look)
{
    (void)look;
    return map_bit(MAP_DEPTH);
}

static bool uses_basis(const struct look *look, map_set maps)
{
    (void)maps;
    return look->shadows.length.share != 0 || look->shadows.bias.share != 0 ||
           look->shadows.thickness.share != 0;
}

const struct stage shadows_stage = {
    .is_on = is_on,
    .reads = reads,
    .uses_basis = uses_basis,
    .sees_past_border = true,
    .add = add,
};
