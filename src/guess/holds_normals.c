/* A map holds normals if 70% of its first visible pixels that are not black read as a vector
 * 0.4 to 1.2 long that does not point away, or if their blue is 0 throughout, as it is in a map
 * that stores only x and y. */
#include "guess/holds_normals.h"

#include "base/kernel.h"
#include "image/bitmap.h"

enum {
    SAMPLE_PIXELS = 16384,
    PLAUSIBLE_PERCENT = 70,
    UNIT = 255, /* a component is 2 * sample - UNIT, at 8 bits */
    SHORTEST = UNIT * 4 / 10,
    LONGEST = UNIT * 12 / 10,
    LOWEST_Z = -UNIT / 10,
};

INLINE void count_pixels_of(struct normal_tally *tally, const uint8_t *pixels, int count,
                            bool is_deep)
{
    const uint16_t *deep = (const void *)pixels;
    int seen = 0, plausible = 0, any_blue = 0;
    for (int i = 0; i < count; i++) {
        int red = is_deep ? deep[4 * i] >> 8 : pixels[4 * i];
        int green = is_deep ? deep[4 * i + 1] >> 8 : pixels[4 * i + 1];
        int blue = is_deep ? deep[4 * i + 2] >> 8 : pixels[4 * i + 2];
        int alpha = is_deep ? deep[4 * i + 3] : pixels[4 * i + 3];
        int x = 2 * red - UNIT, y = 2 * green - UNIT, z = 2 * blue - UNIT;
        int square = x * x + y * y + z * z;
        int counts = min_int(min_int(alpha, red | green | blue), 1);
        int least_margin = min_int(
            min_int(square - SHORTEST * SHORTEST, LONGEST * LONGEST - square), z - LOWEST_Z);
        seen += counts;
        plausible += counts & (least_margin >= 0);
        any_blue |= counts * blue;
    }
    tally->seen += seen;
    tally->plausible += plausible;
    tally->has_blue |= any_blue != 0;
}

KERNEL(static, count_pixels,
       (struct normal_tally * tally, const uint8_t *pixels, int count, bool is_deep),
       (tally, pixels, count, is_deep))
{
    if (is_deep) /* a constant depth lets the loop vectorise */
        count_pixels_of(tally, pixels, count, true);
    else
        count_pixels_of(tally, pixels, count, false);
}

bool normal_tally_add(struct normal_tally *tally, const uint8_t *row, int width,
                      enum pixel_format format)
{
    for (int x = 0; x < width && tally->seen < SAMPLE_PIXELS;) {
        int count = min_int(width - x, SAMPLE_PIXELS - tally->seen);
        count_pixels(tally, row + x * pixel_bytes(format), count, format == PIXEL_RGBA16);
        x += count;
    }
    return tally->seen < SAMPLE_PIXELS &&
           tally->plausible * 100 < SAMPLE_PIXELS * PLAUSIBLE_PERCENT;
}

bool normal_tally_holds_normals(const struct normal_tally *tally)
{
    return !tally->has_blue || tally->plausible * 100 >= tally->seen * PLAUSIBLE_PERCENT;
}

struct reading {
    struct normal_tally tally;
    const struct row_source *source;
};

static bool tally_row(void *context, const uint8_t *row, int y)
{
    (void)y;
    struct reading *reading = context;
    return normal_tally_add(&reading->tally, row, reading->source->width, reading->source->format);
}

bool source_holds_normals(struct row_source *source, bool *answer, struct diag *diag)
{
    struct reading reading = {.source = source};
    bool ok = source_each_row(source, tally_row, &reading, diag);
    *answer = normal_tally_holds_normals(&reading.tally);
    return ok;
}
