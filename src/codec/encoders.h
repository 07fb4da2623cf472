/* Each format's sink, for codec_create() to choose from. */
#pragma once

#include "codec/codec.h"

struct row_sink *png_sink_create(FILE *stream, const char *name, enum compression compression,
                                 struct diag *diag);
struct row_sink *jpeg_sink_create(FILE *stream, const char *name, int quality, struct diag *diag);
