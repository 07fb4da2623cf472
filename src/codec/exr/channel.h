/* One channel of an EXR, held whole over the display window, in the type that it is stored in. */
#pragma once

#include "codec/exr/file.h"

struct exr_channel {
    int part, index; /* in that part's list */
    exr_pixel_type_t type;
    int width, height;
    uint8_t *samples; /* NULL until it is decoded; to be freed */
};

static inline size_t exr_sample_bytes(exr_pixel_type_t type)
{
    return type == EXR_PIXEL_HALF ? 2 : 4;
}

/* As it is stored, so it may be no number. */
float exr_channel_at(const struct exr_channel *channel, int x, int y);

/* A row as floats. One that is NaN or infinite takes the value beside it, so it leaves no mark. */
void exr_channel_row(const struct exr_channel *channel, int y, float *values);

/* All of it as floats, to be freed, and mended likewise, but a run of infinities stays: in a depth
 * pass that is the background. */
float *exr_channel_floats(const struct exr_channel *channel, struct diag *diag);
