/* Which frames each band of a sheet meets, so that a task looks at those alone. */
#pragma once

#include "render/tiling/state.h"

struct band_index {
    int band_rows, band_count;
    int *starts; /* by band, and one more: where its entries begin */
    int *frames;
};

enum band_rule {
    BANDS_OF_SOURCE, /* every band that the frame crosses on the input sheet */
    BANDS_OF_TARGET, /* the same on the output sheet */
    BAND_OF_LAST_ROW /* just the band where it ends on the output sheet */
};

/* Frames count as `margin` rows taller on both sides. Fails as the pipeline's builders do. */
bool band_index_build(struct band_index *index, const struct scene *scene, int height,
                      int band_rows, enum band_rule rule, int margin);
