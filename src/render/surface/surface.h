/* The surface of one tile: albedo, normals and depth, as planes of floats. */
#pragma once

#include <string.h>

#include "render/kernels/planes.h"
#include "render/tiling/tile.h"

/* With antialiasing, the rectangle is a little larger than the tile, for the slopes. */
struct surface {
    const struct tile *tile;
    struct rect rect;
    int count;
    float *albedo[4];
    float *normal[3];
    float *nearness;              /* or NULL */
    const struct blur *smoothing; /* of the normals, or NULL */
    const float *visible;         /* NULL without antialiasing */
    const float *x, *y;           /* of the pixels' centres, if a screen or a light asks */
    /* How much of the ink of lines and of screens each material takes; NULL for all of it. */
    const float *line_gain, *screen_gain;
};

static inline float *surface_plane(const struct surface *surface)
{
    return scratch_floats(surface->tile->scratch, surface->count);
}

static inline float *surface_filled(const struct surface *surface, float value)
{
    return scratch_filled(surface->tile->scratch, surface->count, value);
}

static inline float *surface_copy(const struct surface *surface, const float *plane)
{
    return memcpy(surface_plane(surface), plane, (size_t)surface->count * sizeof *plane);
}

/* A plane of the surface over a part of it: a copy, unless that is all of it. NULL gives NULL. */
float *surface_crop(const struct surface *surface, const float *plane, struct rect part);

/* The box round the visible pixels with values above `least`; empty if there is none. */
struct rect surface_bounds(const struct surface *surface, const float *values, float least);

/* Fills in x and y. */
void surface_locate(struct surface *surface);

/* How much the values change across each pixel; NULL without antialiasing. */
const float *surface_slope(const struct surface *surface, const float *values);

/* Smoothstep from `from` to `from + soft`, or the step there, antialiased by the slope. */
float *surface_edge(const struct surface *surface, const float *values, const float *slope,
                    float from, float soft);

/* Rounds values from 0 to 1 to multiples of 1 / steps, with antialiased edges. */
void surface_quantise(const struct surface *surface, float *values, int steps);
