/* The work on each pixel of a comparison. Rows are PIXEL_RGBA16 if `is_deep`, else PIXEL_RGBA8. */
#pragma once

#include "base/common.h"

struct row_rule {
    bool is_deep, is_exact;
    int tolerance; /* in the rows' own steps */
};

struct row_difference {
    int pixels, largest;
};

/* Sets each value to its pixel's grey. */
void row_to_greys(const uint8_t *row, int width, bool is_deep, uint8_t *changes);

/* Marks the pixels that are tolerated or changed, and leaves the other values alone. */
void row_compare(const uint8_t *expected, const uint8_t *actual, int width,
                 const struct row_rule *rule, uint8_t *changes, struct row_difference *difference);

/* Adds the number of CHANGE_FOUND among `changes` to *pixels. */
void row_count_changes(const uint8_t *changes, int width, int *pixels);
