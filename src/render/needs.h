/* Questions about a look that several stages ask. */
#pragma once

#include "render/tiling/state.h"

/* What the output layer shows: the lit picture, whole or split into shadow and highlight; screens;
 * lines and the outline. */
bool look_shows_lit_picture(const struct look *look);
bool look_splits_light(const struct look *look);
bool look_shows_screens(const struct look *look);
bool look_shows_lines(const struct look *look);

bool look_has_screen_of(const struct look *look, enum screen_signal signal);
bool look_has_lines_of(const struct look *look, enum line_source source);
bool look_needs_specular(const struct look *look);
bool look_needs_fresnel(const struct look *look);

/* Whether the lights themselves are worked out. */
bool look_needs_lights(const struct look *look);
bool look_has_nearby_light(const struct look *look);

/* Whether the height of the surface changes the light on it. */
bool look_feels_heights(const struct look *look);

/* Whether painting itself reads the normals. Lines read them in a pass of their own. */
bool look_paints_from_normals(const struct look *look);

bool look_paints_from_depth(const struct look *look);
