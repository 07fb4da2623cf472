#include "job/animation.h"

static struct preset *animate(const struct recipe *recipe, int step, struct diag *diag)
{
    struct preset *preset = preset_copy(recipe->preset, diag);
    for (int i = 0; preset && i < recipe->animation_count; i++) {
        if (!preset_animate(preset, recipe->animations[i], step, recipe->steps, diag)) {
            preset_free(preset);
            preset = NULL;
        }
    }
    return preset;
}

bool recipe_step(const struct recipe *recipe, int step, struct style *style, struct preset **preset,
                 struct diag *diag)
{
    *style = recipe->style;
    *preset = NULL;
    if (recipe->animation_count == 0)
        return true;
    *preset = animate(recipe, step, diag);
    if (*preset)
        preset_resolve(*preset, &style->settings);
    return *preset != NULL;
}

static bool asks_for_pad(const struct auto_length *pad)
{
    return pad->is_auto || pad->length.share > 0 || pad->length.pixels > 0;
}

bool recipe_load(struct recipe *recipe, struct input_choices *choices, struct diag *diag)
{
    bool ok = style_load(&recipe->style, recipe->preset, diag);
    for (int step = 0; ok && step < recipe->steps; step++) {
        struct style style;
        struct preset *preset;
        ok = recipe_step(recipe, step, &style, &preset, diag);
        if (ok) {
            input_choices_add(choices, &style.settings);
            recipe->pads |= asks_for_pad(&style.settings.look.frames.pad);
        }
        preset_free(preset);
    }
    return ok;
}

void recipe_free(struct recipe *recipe)
{
    style_free(&recipe->style);
}
