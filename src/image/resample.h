/* A map at the albedo's size. */
#pragma once

#include "image/source.h"

enum resample_kind {
    RESAMPLE_SMOOTH,  /* weighted by alpha */
    RESAMPLE_NORMALS, /* the same, and pure black counts as clear */
    RESAMPLE_NEAREST, /* for labels, which must not blend */
};

/* Returns a source that streams `map` at another size, in the format that `map` is set to, and
 * that owns it. On failure `map` is closed. */
struct row_source *resample_open(struct row_source *map, int width, int height,
                                 enum resample_kind kind, struct diag *diag);
