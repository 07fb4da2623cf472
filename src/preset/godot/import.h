/* Materials of the 2D Cel / Toon Shader v2 +Plus for Godot, as presets. */
#pragma once

#include <stdio.h>

#include "base/diag.h"

enum { LIMIT_SCENE_BYTES = 64 << 20 };

/* Writes the material `id` of a .tres or .tscn file or, for NULL, its only one. The preset names
 * only what the shader decides, so it can be laid over another. A failure writes nothing. */
bool godot_import(const char *path, const char *id, FILE *stream, struct diag *diag);
