/* A clip as indices into one palette. An index depends on the pixel's colour alone, so what stands
 * still does not shimmer. */
#pragma once

#include "codec/animation/clip.h"

enum { NO_INDEX = -1 };

struct indexed_clip {
    struct palette palette;
    int clear; /* the index of clear pixels, which may be just past the palette; or NO_INDEX */
    uint8_t *indices; /* frame after frame; to be freed, also after a failure */
};

/* A pixel that is less than half opaque becomes clear, and any other opaque. */
bool gif_quantise(struct indexed_clip *indexed, const struct clip *clip, struct diag *diag);
