#include "job/animation.h"

static struct preset *animate(const struct animation *animation, int step, struct diag *diag)
{
    struct preset *preset = preset_copy(animation->preset, diag);
    for (int i = 0; preset && i < animation->range_count; i++) {
        if (!preset_animate(preset, animation->ranges[i], step, animation->steps, diag)) {
            preset_free(preset);
            preset = NULL;
        }
    }
    return preset;
}

bool animation_step(const struct animation *animation, int step, struct style *style,
                    struct preset **preset, struct diag *diag)
{
    *style = animation->style;
    *preset = NULL;
    if (animation->range_count == 0)
        return true;
    *preset = animate(animation, step, diag);
    if (*preset)
        preset_resolve(*preset, &style->settings);
    return *preset != NULL;
}

static bool asks_for_pad(const struct auto_length *pad)
{
    return pad->is_auto || pad->length.share > 0 || pad->length.pixels > 0;
}

bool animation_load(struct animation *animation, struct input_choices *choices, struct diag *diag)
{
    bool ok = style_load(&animation->style, animation->preset, diag);
    for (int step = 0; ok && step < animation->steps; step++) {
        struct style style;
        struct preset *preset;
        ok = animation_step(animation, step, &style, &preset, diag);
        if (ok) {
            input_choices_add(choices, &style.settings);
            animation->pads |= asks_for_pad(&style.settings.look.frames.pad);
        }
        preset_free(preset);
    }
    return ok;
}

void animation_free(struct animation *animation)
{
    style_free(&animation->style);
}
