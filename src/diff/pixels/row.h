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

/* Sets each mark to its pixel's grey. */
void row_mark_greys(const uint8_t *row, int width, bool is_deep, uint8_t *marks);

/* Marks the pixels that are tolerated or changed, and leaves the other marks alone. */
void row_compare(const uint8_t *expected, const uint8_t *actual, int width,
                 const struct row_rule *rule, uint8_t *marks, struct row_difference *difference);

/* Adds the number of MARK_CHANGED among `marks` to *pixels. */
void row_count_changes(const uint8_t *marks, int width, int *pixels);
