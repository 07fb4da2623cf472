/* A light as the "2D Cel / Toon Shader v2 +Plus" draws it in Godot 3. */
#pragma once

#include "render/light/light_vectors.h"

/* What is left of the light at its height. It counts the energy a second time, as the shader does.
 */
float godot_fade(const struct surface *surface, const struct light_vectors *incident);

/* Adds the light to `rgb`, as a factor on the albedo. `rim` may be NULL. */
void godot_add_light(float *const *rgb, const struct surface *surface,
                     const struct light_vectors *incident, const float *rim);
