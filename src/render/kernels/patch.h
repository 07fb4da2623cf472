/* A rectangle of values, row after row without gaps: what every kernel works on. A loop runs
 * straight through all rows, and finds a neighbour at 1 or at the width from its index. */
#pragma once

#include "base/scratch.h"
#include "image/frame.h"

struct patch {
    struct rect rect;
    size_t size; /* of a value: 1, 2, 4 or 8 bytes */
    void *values;
};

/* What lies beyond a patch. */
enum beyond { BEYOND_ZERO, BEYOND_NEAREST };

struct patch patch_new(struct scratch *scratch, struct rect rect, size_t size);
struct patch patch_zeroed(struct scratch *scratch, struct rect rect, size_t size);

/* The values over another rectangle: a copy, or the patch itself if the rectangles are equal. */
struct patch patch_crop(struct scratch *scratch, struct patch from, struct rect rect,
                        enum beyond beyond);

/* Copies where the two overlap. */
void patch_paste(struct patch to, struct patch from);
void patch_paste_part(struct patch to, struct patch from, struct rect part);

/* Sets the values within `width` of its border to 0. */
void patch_clear_border(struct patch patch, int width);

/* The part of `bounds` whose pixels are the nearest to those of `rect`. */
struct rect rect_nearest(struct rect rect, struct rect bounds);

INLINE int rect_index(struct rect rect, int x, int y)
{
    return (y - rect.y) * rect.width + (x - rect.x);
}

INLINE void *patch_at(struct patch patch, int x, int y)
{
    return (uint8_t *)patch.values + (size_t)rect_index(patch.rect, x, y) * patch.size;
}

/* The same values, without that many rows at the top and at the bottom. */
INLINE struct patch patch_without_rows(struct patch patch, int rows)
{
    struct rect rect = patch.rect;

    return (struct patch){{rect.x, rect.y + rows, rect.width, rect.height - 2 * rows},
                          patch.size,
                          patch_at(patch, rect.x, rect.y + rows)};
}

INLINE struct patch float_patch(struct rect rect, float *values)
{
    return (struct patch){rect, sizeof *values, values};
}

/* A loop that looks one pixel around runs over `count` values from `first`. That covers all of
 * the rectangle but its border, where what it leaves is of no use. */
struct inner_run {
    int first, count;
};

INLINE struct inner_run inner_run_of(struct rect rect)
{
    return (struct inner_run){rect.width + 1, rect_area(rect) - 2 * (rect.width + 1)};
}

/* An array for such a loop to fill, with 0 where it does not reach. */
void *inner_run_array(struct scratch *scratch, struct rect rect, size_t size);

struct byte_range {
    uint8_t least, most;
};

struct byte_range bytes_range(struct patch bytes);

/* The box round the bytes that differ from `ground`; empty if none does. */
struct rect bytes_bounds(struct scratch *scratch, struct patch bytes, uint8_t ground);
struct rect bytes_bounds_within(struct scratch *scratch, struct patch bytes, struct rect part,
                                uint8_t ground);
