/* From the pixel format that a file decodes to, to the one that its reader asked for. */
#pragma once

#include "image/pixel.h"

/* The formats differ, and neither is PIXEL_GRAY8. */
void convert_row(void *out, enum pixel_format to, const void *in, enum pixel_format from,
                 int width);
