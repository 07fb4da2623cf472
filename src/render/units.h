/* The values that parameters are made of. */
#pragma once

#include "image/bitmap.h"

struct color {
    float r, g, b;
};

/* A share of some size (1 is all of it), plus pixels. */
struct length {
    float share, pixels;
    /* Or a size on paper: one of these two. It is turned into pixels for each input. */
    float millimetres, lines_per_inch;
};

INLINE bool length_is_printed(struct length length)
{
    return length.millimetres != 0 || length.lines_per_inch != 0;
}

struct auto_length {
    bool is_auto;
    struct length length;
};

struct optional_color {
    bool is_set;
    struct color color;
    int word; /* while it is not set, of a setting that takes words too */
};

/* Of something in the art. It is empty while unset, and a colour is "#rrggbb" in lower case. */
struct label {
    char text[128];
};

enum pen_shape { PEN_ROUND, PEN_SQUARE, PEN_DIAMOND };

INLINE bool length_is_zero(struct length length)
{
    return length.share == 0 && length.pixels == 0 && !length_is_printed(length);
}
