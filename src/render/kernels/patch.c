#include "render/kernels/patch.h"

#include <string.h>

#include "base/kernel.h"
#include "base/sparse.h"
#include "render/kernels/row_copy.h"

struct patch patch_new(struct scratch *scratch, struct rect rect, size_t size)
{
    return (struct patch){rect, size, scratch_take(scratch, (size_t)rect_area(rect), size)};
}

struct patch patch_zeroed(struct scratch *scratch, struct rect rect, size_t size)
{
    return (struct patch){rect, size, scratch_take_zeroed(scratch, (size_t)rect_area(rect), size)};
}

KERNEL(extern, patch_paste_part, (struct patch to, struct patch from, struct rect part),
       (to, from, part))
{
    struct rect both = rect_intersect(rect_intersect(to.rect, from.rect), part);
    int ahead = rows_ahead((size_t)max_int(both.width, 0) * to.size);
    for (int y = both.y, last = y + both.height - 1; both.width > 0 && y <= last; y++)
        row_copy(patch_at(to, both.x, y), patch_at(from, both.x, y), (size_t)both.width * to.size,
                 patch_at(from, both.x, min_int(y + ahead, last)));
}

void patch_paste(struct patch to, struct patch from)
{
    patch_paste_part(to, from, from.rect);
}

void patch_clear_border(struct patch patch, int width)
{
    struct rect rect = patch.rect;
    for (int y = 0; y < rect.height; y++) {
        int count = y < width || y >= rect.height - width ? rect.width : min_int(width, rect.width);
        size_t bytes = (size_t)count * patch.size;
        memset(patch_at(patch, rect.x, rect.y + y), 0, bytes);
        memset(patch_at(patch, rect.x + rect.width - count, rect.y + y), 0, bytes);
    }
}

struct rect rect_nearest(struct rect rect, struct rect bounds)
{
    int right = bounds.x + bounds.width - 1, bottom = bounds.y + bounds.height - 1;
    int x = clamp_int(rect.x, bounds.x, right), y = clamp_int(rect.y, bounds.y, bottom);
    return (struct rect){x, y, clamp_int(rect.x + rect.width - 1, bounds.x, right) - x + 1,
                         clamp_int(rect.y + rect.height - 1, bounds.y, bottom) - y + 1};
}

static void repeat_value(uint8_t *to, const uint8_t *value, int count, size_t size)
{
    for (int i = 0; i < count; i++)
        memcpy(to + (size_t)i * size, value, size);
}

static void paste_extended(struct patch to, struct patch from)
{
    struct rect inner = rect_nearest(to.rect, from.rect);
    int left = clamp_int(inner.x - to.rect.x, 0, to.rect.width - inner.width);
    int right = to.rect.width - inner.width - left;
    size_t size = to.size, inner_bytes = (size_t)inner.width * size;
    for (int y = to.rect.y; y < to.rect.y + to.rect.height; y++) {
        const uint8_t *source =
            patch_at(from, inner.x, clamp_int(y, inner.y, inner.y + inner.height - 1));
        uint8_t *row = patch_at(to, to.rect.x, y), *middle = row + (size_t)left * size;
        repeat_value(row, source, left, size);
        memcpy(middle, source, inner_bytes);
        repeat_value(middle + inner_bytes, source + inner_bytes - size, right, size);
    }
}

struct patch patch_crop(struct scratch *scratch, struct patch from, struct rect rect,
                        enum beyond beyond)
{
    if (rect_equal(rect, from.rect))
        return from;
    struct patch to = patch_new(scratch, rect, from.size);
    if (rect_contains(from.rect, rect)) {
        patch_paste(to, from);
    } else if (beyond == BEYOND_NEAREST) {
        paste_extended(to, from);
    } else {
        memset(to.values, 0, (size_t)rect_area(rect) * to.size);
        patch_paste(to, from);
    }
    return to;
}

void *inner_run_array(struct scratch *scratch, struct rect rect, size_t size)
{
    struct inner_run run = inner_run_of(rect);
    uint8_t *array = patch_new(scratch, rect, size).values;
    memset(array, 0, (size_t)run.first * size);
    memset(array + (size_t)(run.first + run.count) * size, 0, (size_t)run.first * size);
    return array;
}

KERNEL(static, find_range, (struct byte_range * range, const uint8_t *bytes, int count),
       (range, bytes, count))
{
    uint8_t least = 255, most = 0;
    for (int i = 0; i < count; i++) {
        least = bytes[i] < least ? bytes[i] : least;
        most = bytes[i] > most ? bytes[i] : most;
    }
    *range = (struct byte_range){least, most};
}

struct byte_range bytes_range(struct patch bytes)
{
    struct byte_range range;
    find_range(&range, bytes.values, rect_area(bytes.rect));
    return range;
}

KERNEL(static, project,
       (uint8_t * rows, uint8_t *restrict columns, struct patch bytes, struct rect part,
        uint8_t ground),
       (rows, columns, bytes, part, ground))
{
    const uint8_t *row = patch_at(bytes, part.x, part.y);
    int width = part.width;
    for (int y = 0; y < part.height; y++, row += bytes.rect.width) {
        uint8_t any = 0;
        for (int x = 0; x < width; x++) {
            columns[x] |= row[x] ^ ground;
            any |= row[x] ^ ground;
        }
        rows[y] = any;
    }
}

static void trim(int *first, int *length, const uint8_t *marks)
{
    while (*length > 0 && !marks[*length - 1])
        --*length;
    int skipped = next_nonzero(marks, 0, *length);
    *first += skipped;
    *length -= skipped;
}

struct rect bytes_bounds_within(struct scratch *scratch, struct patch bytes, struct rect part,
                                uint8_t ground)
{
    struct rect box = part;
    uint8_t *rows = scratch_take(scratch, (size_t)box.height, 1);
    uint8_t *columns = scratch_take_zeroed(scratch, (size_t)box.width, 1);
    project(rows, columns, bytes, part, ground);
    trim(&box.x, &box.width, columns);
    trim(&box.y, &box.height, rows);
    return box;
}

struct rect bytes_bounds(struct scratch *scratch, struct patch bytes, uint8_t ground)
{
    return bytes_bounds_within(scratch, bytes, bytes.rect, ground);
}
