/* Between RGBA8 and the three bytes a pixel that opaque files have. */
#pragma once

#include "base/common.h"

void rgb_from_rgba(uint8_t *rgb, const uint8_t *rgba, int width);

void rgba_from_rgb(uint8_t *rgba, const uint8_t *rgb, int width);
