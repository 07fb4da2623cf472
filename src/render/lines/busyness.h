/* lines[].calm: the mean edge response around each pixel. Texture responds everywhere, and a clean
 * line only along itself. */
#pragma once

#include "render/kernels/blur.h"

/* The sums of one entry of `lines`, for every frame. */
struct busyness;

/* It lives as long as the pipeline, and is NULL once that has failed. */
const struct busyness *busyness_new(const struct render *render, const struct line_params *line);

/* Counts the responses of the tile. Every tile has to be counted once, by any worker. */
void busyness_count(const struct busyness *busyness, const struct tile *tile,
                    struct patch responses);

/* How far around a rectangle the tiles must have been counted, before it is prepared. */
int busyness_halo(const struct busyness *busyness, const struct look *look,
                  const struct frame_state *frame_state);

/* What calm takes off each response, as a blur of one channel. */
struct blur busyness_prepare(const struct busyness *busyness, const struct tile *area,
                             struct rect rect);
