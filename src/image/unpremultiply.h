/* A premultiplied image, read with straight alpha. */
#pragma once

#include "image/source.h"

/* Returns a PIXEL_RGBA8 source that owns `image`. On failure `image` is closed. */
struct row_source *unpremultiply_open(struct row_source *image, struct diag *diag);
