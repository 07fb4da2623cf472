#include "image/bitmap.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { BAND_ROWS = 16 };

bool rows_allocate(struct row_window *window, int width, int height, enum pixel_format format,
                   struct diag *diag)
{
    return window_init(window, width, height, format, height, diag) &&
           window_extend(window, height, diag);
}

bool source_each_row(struct row_source *source,
                     bool (*visit)(void *context, const uint8_t *row, int y), void *context,
                     struct diag *diag)
{
    struct row_window band;
    bool ok = rows_allocate(&band, source->width, BAND_ROWS, source->format, diag);
    for (int y = 0; ok && y < source->height; y++) {
        if (y % BAND_ROWS == 0)
            ok = source->read(source, band.rows, min_int(BAND_ROWS, source->height - y), diag);
        if (ok && !visit(context, band.rows[y % BAND_ROWS], y))
            break;
    }
    window_free(&band);
    return ok;
}

static bool keep_row(void *context, const uint8_t *row, int y)
{
    struct picture *picture = context;
    size_t width = (size_t)picture->width;
    memcpy(picture->pixels + width * y, row, width * sizeof *picture->pixels);
    return true;
}

bool picture_read(struct picture *picture, struct row_source *source, struct diag *diag)
{
    *picture = (struct picture){.width = source->width, .height = source->height};
    picture->pixels =
        memory_alloc((size_t)source->width * source->height, sizeof *picture->pixels, diag);
    if (picture->pixels && source_each_row(source, keep_row, picture, diag))
        return true;
    free(picture->pixels);
    *picture = (struct picture){0};
    return false;
}
