/* How pixels lie in a row, and what an image says about itself. */
#pragma once

#include "base/diag.h"

/* Alpha is straight, and 16-bit samples are in the machine's byte order. */
enum pixel_format { PIXEL_GRAY8, PIXEL_GRAY16, PIXEL_RGBA8, PIXEL_RGBA16 };

INLINE size_t pixel_bytes(enum pixel_format format)
{
    return (size_t)1 << format;
}

/* Every row that is handed to a source or a sink has this many spare bytes after its pixels,
 * which a vector loop may read and, where it writes the row, overwrite. */
enum { ROW_SLACK = 64 };

struct palette {
    uint8_t colors[LIMIT_PALETTE_COLORS][3];
    int count;
};

/* What a file says about the meaning of its colours. Only the codecs look inside. */
struct color_tags;

/* Refuses a size past the limits, on behalf of the file `name`. */
bool image_size_check(const char *name, int64_t width, int64_t height, struct diag *diag);
