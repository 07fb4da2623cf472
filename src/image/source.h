/* An image that yields its rows from top to bottom, once. */
#pragma once

#include "image/metrics.h"
#include "image/pixel.h"
#include "image/scene.h"

struct row_source {
    const char *name; /* for messages; lives as long as the source */
    int width, height;
    bool has_alpha;        /* false promises that every pixel is opaque */
    bool is_deep;          /* more than 8 bits a sample */
    bool is_decoded_whole; /* before it gives its first row */
    const struct color_tags *tags;
    const struct scene *scene;     /* or NULL; lives as long as the source */
    const struct palette *palette; /* all entries of an indexed image, in order; or NULL */
    struct image_metrics metrics;

    /* What read() delivers: PIXEL_RGBA8, unless the reader sets PIXEL_RGBA16 or PIXEL_GRAY16 (the
     * luminance, without alpha) before the first read. */
    enum pixel_format format;

    /* Fills the next `count` rows. The call that reaches the last row also checks the file's end.
     * Calls may come from different threads, one at a time. */
    bool (*read)(struct row_source *source, uint8_t *const *rows, int count, struct diag *diag);
    void (*close)(struct row_source *source);

    /* Opens the file `name` again, as it is stored, to look ahead in it. NULL for a pipe, and for
     * whatever is decoded whole. */
    struct row_source *(*reopen)(const char *name, struct diag *diag);
};

/* Whether a depth map is in a scene's units. It can then be read as PIXEL_GRAY_FLOAT too. */
static inline bool source_has_distances(const struct row_source *source)
{
    return source && source->scene && source->scene->distances;
}

/* Accepts NULL. */
static inline void source_close(struct row_source *source)
{
    if (source)
        source->close(source);
}
