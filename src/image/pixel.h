/* How pixels lie in a row, and what an image says about itself. */
#pragma once

#include "base/diag.h"

/* Alpha is straight, and 16-bit samples are in the machine's byte order. */
enum pixel_format { PIXEL_GRAY8, PIXEL_GRAY16, PIXEL_GRAY_FLOAT, PIXEL_RGBA8, PIXEL_RGBA16 };

struct pixel_description {
    uint8_t channels, sample_bytes;
    bool is_float;
};

INLINE struct pixel_description pixel_describe(enum pixel_format format)
{
    static const struct pixel_description descriptions[] = {
        [PIXEL_GRAY8] = {.channels = 1, .sample_bytes = 1},
        [PIXEL_GRAY16] = {.channels = 1, .sample_bytes = 2},
        [PIXEL_GRAY_FLOAT] = {.channels = 1, .sample_bytes = 4, .is_float = true},
        [PIXEL_RGBA8] = {.channels = 4, .sample_bytes = 1},
        [PIXEL_RGBA16] = {.channels = 4, .sample_bytes = 2},
    };
    return descriptions[format];
}

INLINE size_t pixel_bytes(enum pixel_format format)
{
    return (size_t)pixel_describe(format).channels * pixel_describe(format).sample_bytes;
}

/* Every row that is handed to a source or a sink has this many spare bytes after its pixels,
 * which a vector loop may read and, where it writes the row, overwrite. */
enum { ROW_SLACK = 64 };

struct palette {
    uint8_t colors[LIMIT_PALETTE_COLORS][3];
    int count;
    bool is_clear[LIMIT_PALETTE_COLORS]; /* an indexed image's entries that are no colour */
};

/* What a file says about the meaning of its colours. Only the codecs look inside. */
struct color_tags;

/* Refuses a size past the limits, on behalf of the file `name`. */
bool image_size_check(const char *name, int64_t width, int64_t height, struct diag *diag);
