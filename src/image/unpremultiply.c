#include "image/unpremultiply.h"

#include <stdlib.h>

#include "base/memory.h"
#include "image/rgba8.h"

struct unpremultiplier {
    struct row_source source;
    struct row_source *image;
};

static bool read_rows(struct row_source *source, uint8_t *const *rows, int count, struct diag *diag)
{
    struct row_source *image = ((struct unpremultiplier *)source)->image;
    if (!image->read(image, rows, count, diag))
        return false;
    for (int y = 0; y < count; y++) {
        uint32_t *pixels = (uint32_t *)rows[y];
        for (int x = 0; x < image->width; x++)
            pixels[x] = unpremultiplied(pixels[x]);
    }
    return true;
}

static void close_source(struct row_source *source)
{
    source_close(((struct unpremultiplier *)source)->image);
    free(source);
}

struct row_source *unpremultiply_open(struct row_source *image, struct diag *diag)
{
    struct unpremultiplier *self = memory_alloc(1, sizeof *self, diag);
    if (!self) {
        source_close(image);
        return NULL;
    }
    *self = (struct unpremultiplier){*image, image};
    self->source.read = read_rows;
    self->source.close = close_source;
    return &self->source;
}
