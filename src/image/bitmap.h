/* An image that is held whole, such as a pattern or the frames of an animation. */
#pragma once

#include "image/frame.h"
#include "image/sink.h"
#include "image/source.h"
#include "image/window.h"

struct bitmap {
    int width, height;
    uint8_t (*pixels)[4]; /* RGBA8, row after row, to be freed; NULL for no bitmap */
};

/* Makes a clear one. */
bool bitmap_allocate(struct bitmap *bitmap, int width, int height, struct diag *diag);

/* Returns a source that takes over the pixels, also when it fails. It copies `name`. */
struct row_source *bitmap_open(struct bitmap *bitmap, const char *name, struct diag *diag);

/* Reads all of a source, and leaves it open. */
bool bitmap_read(struct bitmap *bitmap, struct row_source *source, struct diag *diag);

/* The same, into a bitmap that has the source's size already. */
bool bitmap_fill(struct bitmap *bitmap, struct row_source *source, struct diag *diag);

/* What a sink's header said of the pixels that went into a bitmap. */
struct bitmap_facts {
    struct image_metrics metrics;
    struct palette palette; /* of no colours, if they are not indexed */
};

/* Returns a sink that fills an empty bitmap, whose pixels are the caller's to free. */
struct row_sink *bitmap_sink_create(struct bitmap *bitmap, bool keeps_alpha, struct diag *diag);

/* Has such a sink fill in `facts` too. Returns it, and accepts NULL. */
struct row_sink *bitmap_sink_report(struct row_sink *sink, struct bitmap_facts *facts);

/* Writes a bitmap to a sink. The header's size and has_alpha are filled in. */
bool bitmap_write_with(const struct bitmap *bitmap, struct row_sink *sink,
                       struct sink_header header, struct diag *diag);

/* The same, with no palette and no colour tags. */
bool bitmap_write(const struct bitmap *bitmap, struct row_sink *sink, struct image_metrics metrics,
                  int threads, struct diag *diag);

/* Copies all of `from`, which must fit, to that place. */
void bitmap_paste(struct bitmap *to, const struct bitmap *from, int x, int y);

/* Makes a window with room for all of its rows. window_free() accepts it after a failure too. */
bool rows_allocate(struct row_window *window, int width, int height, enum pixel_format format,
                   struct diag *diag);

/* Shows each row of a source to `visit` in turn, until that returns false. */
bool source_each_row(struct row_source *source,
                     bool (*visit)(void *context, const uint8_t *row, int y), void *context,
                     struct diag *diag);

INLINE uint8_t *bitmap_at(const struct bitmap *bitmap, int x, int y)
{
    return bitmap->pixels[(size_t)y * (size_t)bitmap->width + (size_t)x];
}
