/* How two images differ, found while both are decoded. */
#pragma once

#include "diff/pixels/difference_map.h"
#include "image/bitmap.h"

struct compare_params {
    int tolerance; /* how far a channel may be off, in 255ths */
    bool is_exact; /* the colours under alpha 0 count too */
};

struct comparison {
    struct row_source *expected;
    struct row_source *actual; /* NULL checks that `expected` can be read, and finds it equal */
    struct compare_params params;
    const struct bitmap *mask;   /* or NULL */
    const struct layout *layout; /* or NULL; its frames lie within both images */
    int *frame_pixels;           /* with a layout: zeroes, raised to each frame's changed pixels */
    struct difference_map *changes; /* or NULL; filled in, and then the caller's to free */
    int threads;                    /* the most; small images start none */
};

/* Of the area that both images cover, with their top left corners together. */
struct difference {
    int pixels;     /* that are further apart than the tolerance */
    double largest; /* in any channel, in 255ths, tolerated or not */
    struct rect box;
};

/* Reads both sources to their ends, and leaves them open. */
bool compare_images(const struct comparison *comparison, struct difference *difference,
                    struct diag *diag);
