/* Enlarges an image by whole pixels on its way out. */
#pragma once

#include "image/sink.h"

/* Returns a sink that writes each pixel to `sink` as a square of this side, and that owns it. On
 * failure `sink` is closed; NULL, from making it, is a failure. `name` must outlive the sink. */
struct row_sink *zoom_sink_create(struct row_sink *sink, int factor, const char *name,
                                  struct diag *diag);
