/* An image file that is written in strips: packed in any order and in parallel, written in turn. */
#pragma once

#include "image/metrics.h"
#include "image/pixel.h"

struct sink_header {
    int width, height;
    bool has_alpha;                /* false promises that every pixel is opaque */
    const struct palette *palette; /* or NULL. Promises that each pixel is one of its colours and
                                      opaque, or clear; with has_alpha it has a clear entry,
                                      or room for one */
    const struct color_tags *tags; /* or NULL */
    int workers;                   /* pack() sees worker numbers below this */
    struct image_metrics metrics;
};

struct row_sink {
    bool keeps_alpha; /* whether the file's format can hold alpha */

    /* The height of a strip, which depends on the size alone. */
    int (*strip_rows)(const struct row_sink *sink, int width, int height);

    bool (*begin)(struct row_sink *sink, const struct sink_header *header, struct diag *diag);

    /* `rows` holds PIXEL_RGBA8 rows by their number in the image. Only those of the strip and the
     * one above it are there, and only during the call. */
    bool (*pack)(struct row_sink *sink, int strip, uint8_t *const *rows, int worker,
                 struct diag *diag);

    /* Called for each packed strip in turn. The last one ends the file. */
    bool (*write)(struct row_sink *sink, int strip, struct diag *diag);
    void (*close)(struct row_sink *sink);
};

/* Writes an image whose rows are all there, on this thread. */
static inline bool sink_write_whole(struct row_sink *sink, const struct sink_header *header,
                                    uint8_t *const *rows, struct diag *diag)
{
    int strips = divide_up(header->height, sink->strip_rows(sink, header->width, header->height));
    bool ok = sink->begin(sink, header, diag);
    for (int strip = 0; ok && strip < strips; strip++)
        ok = sink->pack(sink, strip, rows, 0, diag) && sink->write(sink, strip, diag);
    return ok;
}

/* Accepts NULL. */
static inline void sink_close(struct row_sink *sink)
{
    if (sink)
        sink->close(sink);
}
