/* What a look needs, so that a stage that is off costs nothing and its map is not even opened. */
#pragma once

#include "render/tiling/state.h"

/* Whether the output layer shows the lit picture, and whether it shows lines and the outline. */
bool look_shows_screens(const struct look *look);
bool look_shows_lines(const struct look *look);

bool look_has_screen_of(const struct look *look, enum screen_signal signal);
bool look_needs_specular(const struct look *look);
bool look_needs_fresnel(const struct look *look);

/* Whether the lights themselves are worked out. */
bool look_needs_lights(const struct look *look);

/* Whether the height of the surface changes the light on it. */
bool look_feels_heights(const struct look *look);

/* Whether the paint itself reads these maps. Lines and generated normals read them by themselves.
 */
bool look_paints_from_normals(const struct look *look);
bool look_paints_from_depth(const struct look *look);
