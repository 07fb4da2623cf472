#include "image/bitmap.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/convert.h"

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

bool bitmap_fill(struct bitmap *bitmap, struct row_source *source, struct diag *diag)
{
    return source_each_row(source, keep_row, bitmap, diag);
}

bool bitmap_read(struct bitmap *bitmap, struct row_source *source, struct diag *diag)
{
    if (bitmap_allocate(bitmap, source->width, source->height, diag) &&
        bitmap_fill(bitmap, source, diag))
        return true;
    free(bitmap->pixels);
    *bitmap = (struct bitmap){0};
    return false;
}

bool bitmap_allocate(struct bitmap *bitmap, int width, int height, struct diag *diag)
{
    *bitmap = (struct bitmap){
        width, height, memory_zeroed((size_t)width * (size_t)height, sizeof *bitmap->pixels, diag)};
    return bitmap->pixels != NULL;
}

struct bitmap_source {
    struct row_source source;
    struct bitmap bitmap;
    int next_row;
    char name[];
};

static bool read_rows(struct row_source *source, uint8_t *const *rows, int count, struct diag *diag)
{
    (void)diag;
    struct bitmap_source *self = (struct bitmap_source *)source;
    for (int i = 0; i < count; i++) {
        const uint8_t *row = bitmap_at(&self->bitmap, 0, self->next_row++);
        if (source->format == PIXEL_RGBA8)
            memcpy(rows[i], row, (size_t)source->width * sizeof *self->bitmap.pixels);
        else
            convert_row(rows[i], source->format, row, PIXEL_RGBA8, source->width);
    }
    return true;
}

static void close_source(struct row_source *source)
{
    free(((struct bitmap_source *)source)->bitmap.pixels);
    free(source);
}

struct row_source *bitmap_open(struct bitmap *bitmap, const char *name, struct diag *diag)
{
    struct bitmap taken = *bitmap;
    struct bitmap_source *self = memory_zeroed(1, sizeof *self + strlen(name) + 1, diag);
    bitmap->pixels = NULL;
    if (!self) {
        free(taken.pixels);
        return NULL;
    }
    self->bitmap = taken;
    self->source = (struct row_source){
        .name = memcpy(self->name, name, strlen(name) + 1),
        .width = taken.width,
        .height = taken.height,
        .has_alpha = true,
        .format = PIXEL_RGBA8,
        .read = read_rows,
        .close = close_source,
    };
    return &self->source;
}

void bitmap_paste(struct bitmap *to, const struct bitmap *from, int x, int y)
{
    for (int row = 0; row < from->height; row++)
        memcpy(bitmap_at(to, x, y + row), bitmap_at(from, 0, row),
               (size_t)from->width * sizeof *from->pixels);
}
