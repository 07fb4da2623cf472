/* Renders in a wider colour space, such as ACEScg or Rec. 2020. */
#pragma once

#include "codec/exr/file.h"

struct primaries {
    bool differ;         /* from those of sRGB */
    float to_srgb[3][3]; /* both linear */
};

/* From the header's chromaticities, or else its colorInteropID, which Blender 5 writes. */
struct primaries exr_primaries(const struct exr_file *file);

void primaries_convert(const struct primaries *primaries, float *const *rgb, int count);
