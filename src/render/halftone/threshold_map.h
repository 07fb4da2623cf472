/* Screens that are a tiled map of thresholds on the pixel grid: Bayer, image patterns, and every
 * other pattern when there is no antialiasing. */
#pragma once

#include "render/surface/surface.h"

struct threshold_map;

/* The maps of one screen, one for each size that the frames give it. Starts as {0}. */
struct threshold_maps {
    struct threshold_map *first;
};

/* Ranks the pixels of an image pattern, once for all that is baked with it. To be freed. */
struct threshold_map *thresholds_of_image(const struct bitmap *image, struct diag *diag);

/* Makes the map for a screen in this frame, unless it has one already or takes none. */
void thresholds_make(struct threshold_maps *maps, const struct render *render, int screen,
                     const struct frame_state *frame_state);

/* NULL if the screen takes no map in this frame. */
const struct threshold_map *thresholds_find(const struct threshold_maps *maps,
                                            const struct render *render, int screen,
                                            const struct frame_state *frame_state);

/* Turns the share of ink asked for at each pixel into the pixel's coverage. */
void thresholds_apply(const struct threshold_map *map, const struct surface *surface, float *share);

/* A pixel's place, from 0, in the Bayer matrix whose side is 2^order. */
int bayer_rank(int x, int y, int order);
