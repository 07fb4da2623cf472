#include "render/light/position.h"

#include "base/maths.h"
#include "render/tiling/pass.h"

struct position light_position(const struct look *look, const struct light_params *light,
                               const struct frame *frame)
{
    float side = frame_longer_side(frame);
    return (struct position){length_of(light->x, frame->full_width),
                             length_of(light->y, frame->full_height),
                             length_of(light->height, side) - length_of(look->height.object, side)};
}

struct fake_depth render_fake_depth(const struct look *look, const struct frame *frame)
{
    float object = length_of(look->height.object, frame_longer_side(frame));
    float scale = mix(look->height.min_scale, look->height.max_scale, (object + 2048) / 4096);
    return (struct fake_depth){scale, (int)object};
}

/* Rounded far more coarsely than any two C libraries' atan2 differ. */
static float degrees_of(double y, double x)
{
    return (float)(rint(atan2(y, x) * (180 / 3.14159265358979324) * 4096) / 4096);
}

static void turn_to_view(struct light_params *light, const struct camera *camera)
{
    struct direction around = direction_of(light->azimuth), up = direction_of(light->elevation);
    const float world[3] = {around.cos * up.cos, around.sin * up.cos, up.sin};
    double view[3] = {0};
    for (int row = 0; row < 3; row++)
        for (int axis = 0; axis < 3; axis++)
            view[row] += (double)camera->world_to_view[row][axis] * (double)world[axis];
    light->azimuth = degrees_of(view[1], view[0]);
    light->elevation = degrees_of(view[2], sqrt(view[0] * view[0] + view[1] * view[1]));
}

void lights_turn_to_view(struct render *render, struct diag *diag)
{
    struct look *turned = NULL;
    for (int i = 0; i < render->look->light_count; i++) {
        const struct light_params *light = &render->look->lights[i];
        if (light->space != LIGHT_IN_WORLD || light->type != LIGHT_DIRECTIONAL)
            continue;
        if (!render->camera.has_rotation) {
            diag_note(diag,
                      "has no camera, so a light in world space is taken to be in view space");
            return;
        }
        if (!turned && !(turned = pass_keep_context(render, render->look, sizeof *turned)))
            return;
        render->look = turned;
        turn_to_view(&turned->lights[i], &render->camera);
    }
}
