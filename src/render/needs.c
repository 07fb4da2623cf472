#include "render/needs.h"

bool look_shows_screens(const struct look *look)
{
    return look->output.layer == LAYER_FINAL || look->output.layer == LAYER_HALFTONE;
}

bool look_splits_light(const struct look *look)
{
    return look->output.layer == LAYER_SHADOW || look->output.layer == LAYER_HIGHLIGHT;
}

bool look_shows_lit_picture(const struct look *look)
{
    return look_shows_screens(look) || look_splits_light(look);
}

bool look_shows_lines(const struct look *look)
{
    return look->output.layer == LAYER_FINAL || look->output.layer == LAYER_LINES;
}

bool look_has_screen_of(const struct look *look, enum screen_signal signal)
{
    for (int i = 0; look_shows_screens(look) && i < look->screen_count; i++)
        if (look->screens[i].signal == signal)
            return true;
    return false;
}

bool look_has_lines_of(const struct look *look, enum line_source source)
{
    for (int i = 0; look_shows_lines(look) && i < look->line_count; i++)
        if (look->lines[i].source == source)
            return true;
    return false;
}

bool look_needs_specular(const struct look *look)
{
    for (int i = 0; i < look->material_count; i++)
        if (look->materials[i].specular.strength > 0)
            return true;
    return look->specular.strength != 0 || look_has_screen_of(look, SIGNAL_SPECULAR);
}

bool look_needs_fresnel(const struct look *look)
{
    return look->fresnel.strength != 0 || look_has_screen_of(look, SIGNAL_FRESNEL);
}

bool look_needs_lights(const struct look *look)
{
    if (!look_shows_lit_picture(look) && look->output.layer != LAYER_LIGHT)
        return false;
    return look->light_count > 0 &&
           (look->shading.signal == SHADE_LIGHTS || !length_is_zero(look->rim.thickness) ||
            look_needs_specular(look) || look_needs_fresnel(look));
}

bool look_has_nearby_light(const struct look *look)
{
    for (int i = 0; i < look->light_count; i++)
        if (look->lights[i].type != LIGHT_DIRECTIONAL)
            return true;
    return false;
}

bool look_feels_heights(const struct look *look)
{
    return (look->shadows.cast || look_has_nearby_light(look)) && look_needs_lights(look);
}

bool look_paints_from_normals(const struct look *look)
{
    return look_needs_lights(look) || look->output.layer == LAYER_NORMAL;
}

bool look_paints_from_depth(const struct look *look)
{
    return look_feels_heights(look) || (look_shows_lit_picture(look) && look->fog.strength != 0);
}
