/* The one Gaussian blur. Its cost per pixel does not grow with sigma. */
#pragma once

#include "render/kernels/picks.h"
#include "render/tiling/tile.h"

enum { BLUR_MAX_CHANNELS = 4 };

/* Something to blur. It is 0 beyond the padded frame. */
struct blur_field {
    int channels;
    void (*read)(const struct tile *tile, const void *context, struct rect rect, float **planes);
    const void *context;
    const struct patch *at_hand; /* instead of read(): planes that cover what the blur reads */
    int margin; /* what it reads holds only this far within the border, so it is asked for more */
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

/* The same for a field of three channels that reads one plane more, which is 1 where nothing may
 * pass. The result is not normalised. */
struct blur blur_prepare_between(const struct tile *area, const struct blur_field *field,
                                 float sigma, struct rect rect);

/* Blurs floats that are all at hand, with 0 beyond them. `to` may be `plane`. */
void blur_patch(struct scratch *scratch, struct patch to, struct patch plane, float sigma);

/* Gives the blurred planes over a part of the rectangle that was prepared. They may be the
 * blur's own, and are not to be changed. */
void blur_read(const struct tile *tile, const struct blur *blur, struct rect rect, float **planes);

/* One of them, as a patch that may be larger. */
struct patch blur_covering(const struct tile *tile, const struct blur *blur, int channel,
                           struct rect rect);

/* The pixels in cells with a barrier, where the blur is of no use, and how far in each lies. */
struct on_barriers {
    struct picks picks;
    float *shares;
};

struct on_barriers blur_read_barriers(const struct tile *tile, const struct blur *blur,
                                      struct rect rect);

/* The same as blur_read() for a field whose last channel is the weight of the others, which are
 * divided by it. */
void blur_read_mean(const struct tile *tile, const struct blur *blur, struct rect rect,
                    float **planes);
