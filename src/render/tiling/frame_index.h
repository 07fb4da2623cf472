/* An index from each strip of a sheet to the frames that cross it. */
#pragma once

#include "render/tiling/state.h"

struct strip_index {
    int strip_rows, strip_count;
    int *starts; /* by strip, and one more: where its entries begin */
    int *frames;
};

enum strip_rule {
    STRIPS_OF_SOURCE, /* every strip that the frame crosses on the input sheet */
    STRIPS_OF_TARGET, /* the same on the output sheet */
    STRIP_OF_LAST_ROW /* just the strip where it ends on the output sheet */
};

/* Frames count as `margin` rows taller on both sides. Fails as the pipeline's builders do. */
bool strip_index_build(struct strip_index *index, const struct render *render, int height,
                       int strip_rows, enum strip_rule rule, int margin);
