/* Each loop is written once and inlined for both depths, so that neither tests the depth. */
#include "diff/pixels/row.h"

#include <stdlib.h>

#include "base/kernel.h"
#include "diff/pixels/difference_map.h"

enum { RED, GREEN, BLUE, ALPHA };

INLINE int sample(const uint8_t *row, bool is_deep, int x, int channel)
{
    return is_deep ? ((const uint16_t *)row)[4 * x + channel] : row[4 * x + channel];
}

INLINE void mark_greys(const uint8_t *row, int width, bool is_deep, uint8_t *changes)
{
    int shift = is_deep ? 8 : 0;
    EACH (x, width) {
        int sum = sample(row, is_deep, x, RED) + 2 * sample(row, is_deep, x, GREEN) +
                  sample(row, is_deep, x, BLUE);
        uint16_t brightness = sum >> (shift + 2), alpha = sample(row, is_deep, x, ALPHA) >> shift;
        uint8_t grey = (uint16_t)(brightness * alpha) / (65536 / CHANGE_GREYS);
        changes[x] = alpha && !grey ? 1 : grey;
    }
}

KERNEL(, row_to_greys, (const uint8_t *row, int width, bool is_deep, uint8_t *changes),
       (row, width, is_deep, changes))
{
    if (is_deep)
        mark_greys(row, width, true, changes);
    else
        mark_greys(row, width, false, changes);
}

INLINE int gap(const uint8_t *a, const uint8_t *b, bool is_deep, int x, int channel)
{
    return abs(sample(a, is_deep, x, channel) - sample(b, is_deep, x, channel));
}

INLINE struct row_difference compare(const uint8_t *restrict a, const uint8_t *restrict b,
                                     int width, bool is_deep, struct row_rule rule,
                                     uint8_t *restrict changes)
{
    int pixels = 0, largest = 0, counts_anyway = rule.is_exact;
    for (int x = 0; x < width; x++) {
        int widest = max_int(max_int(gap(a, b, is_deep, x, RED), gap(a, b, is_deep, x, GREEN)),
                             max_int(gap(a, b, is_deep, x, BLUE), gap(a, b, is_deep, x, ALPHA)));
        int counts = sample(a, is_deep, x, ALPHA) | sample(b, is_deep, x, ALPHA) | counts_anyway;
        widest = counts ? widest : 0;
        int changed = widest > rule.tolerance;
        uint8_t before = changes[x];
        changes[x] = widest ? (uint8_t)(changed ? CHANGE_FOUND : CHANGE_TOLERATED) : before;
        pixels += changed;
        largest = max_int(largest, widest);
    }
    return (struct row_difference){pixels, largest};
}

KERNEL(, row_compare,
       (const uint8_t *expected, const uint8_t *actual, int width, const struct row_rule *rule,
        uint8_t *changes, struct row_difference *difference),
       (expected, actual, width, rule, changes, difference))
{
    *difference = rule->is_deep ? compare(expected, actual, width, true, *rule, changes)
                                : compare(expected, actual, width, false, *rule, changes);
}

KERNEL(, row_count_changes, (const uint8_t *changes, int width, int *pixels),
       (changes, width, pixels))
{
    int count = 0;
    for (int x = 0; x < width; x++)
        count += changes[x] == CHANGE_FOUND;
    *pixels += count;
}
