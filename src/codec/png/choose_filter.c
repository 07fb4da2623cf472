/* Choosing a strip's filter without compressing it several times.
 *
 * The usual measure, the smallest sum of differences, nearly always picks a filter. But banded art
 * has few colours, which deflate finds again and again, and a filter turns them into many
 * differences. What deflate pays for is novelty, so this counts the distinct values, and distinct
 * pairs of neighbours, that each filter leaves in a few patches spread over the strip. */
#include "codec/png/filter.h"

enum {
    PATCH_WIDTH = 64,
    PATCH_ROWS = 2,
    SAMPLE_RATIO = 32, /* pixels in the strip for each one that is looked at */
    MARK_BITS = 14,
    /* Colours come back over longer distances than differences do, which a sample misses. */
    UNFILTERED_PERCENT = 90,
};

/* A patch's first pixel is filtered without its neighbour, and is left out. */
static void mark_values(uint8_t marks[1 << MARK_BITS], const uint8_t *row, int width)
{
    for (int x = 2; x < width; x++) {
        uint32_t single = scrambled(pixel_at(row, x));
        uint32_t pair = scrambled(single + (single >> 15) + pixel_at(row, x - 1) + 1);
        marks[single >> (32 - MARK_BITS)] = marks[pair >> (32 - MARK_BITS)] = 1;
    }
}

static int novelty(const struct png_strip *strip, int width, enum png_filter filter)
{
    uint8_t marks[1 << MARK_BITS] = {0}, filtered[4 * PATCH_WIDTH];
    int rows = strip->end - strip->first;
    int patch_width = min_int(PATCH_WIDTH, width), patch_rows = min_int(PATCH_ROWS, rows);
    int patches = divide_up(width * rows, SAMPLE_RATIO * PATCH_WIDTH * PATCH_ROWS);
    for (int i = 0; i < patches; i++) {
        int x = (int)((uint64_t)scrambled(i + 1) * (width - patch_width) >> 32);
        int top = strip->first + (2 * i + 1) * (rows - patch_rows) / (2 * patches);
        for (int y = top; y < top + patch_rows; y++) {
            const uint8_t *row = strip->rows[y] + 4 * x;
            const uint8_t *above = strip->rows[max_int(y - 1, 0)] + 4 * x;
            if (filter != FILTER_NONE)
                png_filter_row(filter, row, above, 4 * patch_width, filtered);
            mark_values(marks, filter == FILTER_NONE ? row : filtered, patch_width);
        }
    }
    uint16_t count = 0;
    for (size_t i = 0; i < sizeof marks; i++)
        count += marks[i];
    return count;
}

enum png_filter png_guess_filter(const struct png_strip *strip, int width)
{
    int sub = novelty(strip, width, FILTER_SUB), paeth = novelty(strip, width, FILTER_PAETH);
    if (novelty(strip, width, FILTER_NONE) * UNFILTERED_PERCENT <= min_int(sub, paeth) * 100)
        return FILTER_NONE;
    return sub <= paeth ? FILTER_SUB : FILTER_PAETH;
}
