#include "image/bitmap.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { STRIP_ROWS = 16 };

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
    struct row_window strip;
    bool ok = rows_allocate(&strip, source->width, STRIP_ROWS, source->format, diag);
    for (int y = 0; ok && y < source->height; y++) {
        if (y % STRIP_ROWS == 0)
            ok = source->read(source, strip.rows, min_int(STRIP_ROWS, source->height - y), diag);
        if (ok && !visit(context, strip.rows[y % STRIP_ROWS], y))
            break;
    }
    window_free(&strip);
    return ok;
}

static bool keep_row(void *context, const uint8_t *row, int y)
{
    struct bitmap *bitmap = context;
    size_t width = (size_t)bitmap->width;
    memcpy(bitmap->pixels + width * y, row, width * sizeof *bitmap->pixels);
    return true;
}

bool bitmap_read(struct bitmap *bitmap, struct row_source *source, struct diag *diag)
{
    *bitmap = (struct bitmap){.width = source->width, .height = source->height};
    bitmap->pixels =
        memory_alloc((size_t)source->width * source->height, sizeof *bitmap->pixels, diag);
    if (bitmap->pixels && source_each_row(source, keep_row, bitmap, diag))
        return true;
    free(bitmap->pixels);
    *bitmap = (struct bitmap){0};
    return false;
}
