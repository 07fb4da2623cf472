/* The one Gaussian blur. Its cost per pixel does not grow with sigma. */
#pragma once

#include "render/tiling/tile.h"

enum { BLUR_MAX_CHANNELS = 4 };

/* Something to blur. It is 0 beyond the padded frame. */
struct blur_field {
    int channels;
    void (*read)(const struct tile *tile, const void *context, struct rect rect, float **planes);
    const void *context;
};

/* Multiplies planes by the albedo's alpha, so that what is clear has no say, and returns that. */
float *field_weigh(const struct tile *tile, struct rect rect, float *const *planes, int channels);

struct blur {
    int channels, levels;
    struct patch planes[BLUR_MAX_CHANNELS]; /* 2^levels times coarser than the frame */
    struct patch barriers;                  /* as coarse; without values if there are none */
};

/* How far around a rectangle its blur reads. */
int blur_halo(float sigma);

/* The share of a row that the blur takes from this many pixels away, for a sigma from 0.5 up. */
float blur_weight(int distance, float sigma);

struct blur blur_prepare(const struct tile *area, const struct blur_field *field, float sigma,
                         struct rect rect);

/* The same for a field that reads one plane more, which is 1 where nothing may pass. The result
 * is not normalised. */
struct blur blur_prepare_between(const struct tile *area, const struct blur_field *field,
                                 float sigma, struct rect rect);

/* Blurs floats that are all at hand, with 0 beyond them. `to` may be `plane`. */
void blur_patch(struct scratch *scratch, struct patch to, struct patch plane, float sigma);

/* Gives the blurred planes over a part of the rectangle that was prepared. They may be the
 * blur's own, and are not to be changed. */
void blur_read(const struct tile *tile, const struct blur *blur, struct rect rect, float **planes);

/* How far each pixel lies in a cell that has a barrier, where the blur is of no use. NULL if none
 * does. */
const float *blur_read_barriers(const struct tile *tile, const struct blur *blur, struct rect rect);

/* The same as blur_read() for a field whose last channel is the weight of the others, which are
 * divided by it. */
void blur_read_mean(const struct tile *tile, const struct blur *blur, struct rect rect,
                    float **planes);
