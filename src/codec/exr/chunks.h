/* Decoding an EXR's pixels. */
#pragma once

#include "codec/exr/channel.h"

/* Fills in the samples of these channels, of which each names its part and index. Every chunk is
 * decoded once for all of them, on any thread. A file that lacks any chunk is refused. */
bool exr_decode_channels(const struct exr_file *file, struct exr_channel *channels, int count,
                         int threads, struct diag *diag);
