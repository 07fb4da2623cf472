/* The depth map, as nearness and as heights in pixels. */
#pragma once

#include "render/tiling/tile.h"

/* 1 is near and 0 is far, however the map has it. */
float *nearness_read(const struct tile *tile, struct rect rect);

/* For fog: nearness that falls evenly with distance. Mostly that is `nearness` itself, which is
 * what nearness_read() gave for this rectangle. */
const float *linear_nearness_read(const struct tile *tile, struct rect rect, const float *nearness);

/* For lines, which take only differences. Of a plain map it is the nearness. Of a render it has no
 * bounds, and a gap of 1 is as deep as the view is wide at that distance, whatever else is seen. */
float *depth_gaps_read(const struct tile *tile, struct rect rect);

/* The pixels of height that a nearness of 1 stands for, and that one step of the map does. */
float depth_scale(const struct tile *tile);
float depth_step(const struct tile *tile);

/* The height that a light's own counts from. It keeps the nearest point of a render, however deep
 * that is, depth.scale above the ground, as it is in a plain map; there this is 0. */
float depth_ground(const struct tile *tile);
