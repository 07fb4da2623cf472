/* ZIP and ZIPS, which Blender saves by default, several times as fast as the library has them. */
#pragma once

#include <libdeflate.h>

#include "base/common.h"

/* Fills `size` bytes. `spare` has room for as many, and for ROW_SLACK more. False means corrupt. */
bool exr_unzip(struct libdeflate_decompressor *inflater, const uint8_t *packed, size_t packed_size,
               uint8_t *bytes, uint8_t *spare, size_t size);
