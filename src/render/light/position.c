#include "render/light/position.h"

#include "base/maths.h"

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
