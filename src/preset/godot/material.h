/* Finding the toon shader's material in a Godot file, and reading its uniforms. */
#pragma once

#include "base/diag.h"

/* Named as in the shader. A switch is 0 or 1. */
struct toon_uniforms {
    double first_stage, first_smooth, second_stage, second_smooth;
    double min_light, mid_light, max_light, obj_light_add;
    double rim_light, rim_thickness, rim_intense, rim_extra_thick;
    double fake_light_depth, obj_height, min_scale, max_scale, light_change_thresh;
    double light_fade, light_fade_end;
    double fake_spot_light, first_shrink_speed, second_shrink_speed;
    double before_light_modulate[4];
};

/* Reads the material with this `id` or, for NULL, the only one. What it leaves out has the
 * shader's default. */
bool godot_read_material(const char *text, const char *name, const char *id,
                         struct toon_uniforms *uniforms, struct diag *diag);
