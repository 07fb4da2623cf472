/* The depth map, as nearness and as heights in pixels. */
#pragma once

#include "render/tiling/tile.h"

/* 1 is near and 0 is far, however the map has it. */
float *nearness_read(const struct tile *tile, struct rect rect);

/* The pixels of height that a nearness of 1 stands for, and that one step of the map does. */
float depth_scale(const struct tile *tile);
float depth_step(const struct tile *tile);
