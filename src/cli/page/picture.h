/* Pixels on their way to a page. */
#pragma once

#include "base/os/buffer.h"
#include "image/bitmap.h"

/* A rectangle of a picture, made `shrink` times smaller. */
struct excerpt {
    struct rect rect;
    int shrink;
};

/* All of a picture, made smaller by as much as leaves its longer side `side` pixels. */
struct excerpt excerpt_of_whole(int width, int height, int side);

/* Each pixel is the mean of those that it covers. The rectangle lies within `picture`. */
bool picture_cut(struct bitmap *out, const struct bitmap *picture, struct excerpt excerpt,
                 int threads, struct diag *diag);

/* As a PNG, which every browser shows. Free png->bytes. */
bool picture_encode(struct buffer *png, const struct bitmap *picture, int threads,
                    struct diag *diag);
