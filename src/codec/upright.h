/* A picture that is stored on its side or mirrored, read upright. */
#pragma once

#include "codec/exif.h"
#include "image/source.h"

/* Returns a source that owns `stored`, and holds it whole if it must be turned. On failure
 * `stored` is closed. */
struct row_source *upright_open(struct row_source *stored, struct orientation turn,
                                struct diag *diag);
