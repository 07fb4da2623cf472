/* A first look at an EXR's headers. */
#pragma once

#include "codec/exr/file.h"

/* Refuses headers that are cut short or past the limits, and sets header_size. The library sorts
 * channels and attributes in quadratic time, so it must not see them before this has. */
bool exr_header_check(struct exr_file *file, struct diag *diag);

/* Refuses the file for a compression that the library cannot decode. Returns false. */
bool exr_refuse_compression(const struct exr_file *file, int compression, struct diag *diag);
