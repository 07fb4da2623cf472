/* Many colours read as a plausible vector, so length alone proves little. A map holds normals if
 * its vectors face the viewer on the whole, and are either of unit length or, as in maps that were
 * painted or filtered, roughly so and balanced: they lean every way, and x says little about y,
 * whereas a picture's red and green rise and fall together. */
#include "guess/holds_normals.h"

#include "base/kernel.h"
#include "image/bitmap.h"

enum {
    UNIT = 255,          /* a component is 2 * sample - UNIT */
    LEANING = UNIT / 5,  /* a component this large is no rounding error */
    CHUNK = 4096,        /* its sums fit an int */
    DECISIVE_LEANS = 64, /* vectors to each side */
    FEWEST_TO_DECIDE = 1 << 12,
    DECISIVE_COUNT = 1 << 16,
};

INLINE int is_within(int length_squared, int least_percent, int most_percent)
{
    int least = UNIT * least_percent / 100, most = UNIT * most_percent / 100;
    return (length_squared >= least * least) & (length_squared <= most * most);
}

KERNEL(static, count_pixels, (struct normal_tally * tally, const uint32_t *pixels, int width),
       (tally, pixels, width))
{
    int count = 0, unit = 0, plausible = 0, in_disc = 0, with_blue = 0, left = 0, right = 0;
    int present = 0, exact = 0, away = 0, sum_x = 0, sum_y = 0, sum_z = 0, xx = 0, yy = 0, xy = 0;
    for (int i = 0; i < width; i++) {
        struct stored_normal stored = stored_normal_at(pixels, i, false);
        int counts = stored.is_present & !is_null_vector(stored), mask = -counts;
        int x = (2 * stored.red - UNIT) & mask, y = (2 * stored.green - UNIT) & mask;
        int z = (2 * stored.blue - UNIT) & mask, across = x * x + y * y;
        count += counts;
        present |= stored.is_present;
        unit += is_within(across + z * z, 90, 110);
        exact += is_within(across + z * z, 98, 102);
        plausible += is_within(across + z * z, 40, 120);
        in_disc += is_within(across, 0, 110) & counts;
        with_blue += (stored.blue > 2) & counts;
        left += x < -LEANING;
        right += x > LEANING;
        away += z < -LEANING;
        sum_x += x, sum_y += y, sum_z += z;
        xx += x * x, yy += y * y, xy += x * y;
    }
    tally->has_pixels |= present;
    tally->exact += exact;
    tally->count += count, tally->unit += unit, tally->plausible += plausible;
    tally->in_disc += in_disc, tally->with_blue += with_blue;
    tally->leftwards += left, tally->rightwards += right, tally->away += away;
    tally->x += sum_x, tally->y += sum_y, tally->z += sum_z;
    tally->xx += xx, tally->yy += yy, tally->xy += xy;
}

struct moments {
    double lean;     /* the length of the mean of (x, y) */
    double z;        /* its mean */
    double variance; /* of x and y together */
    double correlation;
};

static struct moments moments_of(const struct normal_tally *tally)
{
    double scale = 1 / ((double)tally->count * UNIT);
    double x = (double)tally->x * scale, y = (double)tally->y * scale;
    double xx = (double)tally->xx * scale / UNIT - x * x;
    double yy = (double)tally->yy * scale / UNIT - y * y;
    double xy = (double)tally->xy * scale / UNIT - x * y;
    return (struct moments){sqrt(x * x + y * y), (double)tally->z * scale, xx + yy,
                            xx * yy > 1e-10 ? fabs(xy) / sqrt(xx * yy) : 0};
}

static bool share_is(const struct normal_tally *tally, int64_t part, int least_percent)
{
    return part * 100 >= tally->count * least_percent;
}

enum normal_content normal_tally_content(const struct normal_tally *tally)
{
    if (tally->count == 0)
        return tally->has_pixels ? HOLDS_PICTURE : HOLDS_NORMALS; /* an empty frame has one too */
    struct moments moments = moments_of(tally);
    bool is_balanced = moments.lean < 0.35 && moments.correlation < 0.75;
    bool is_unit = share_is(tally, tally->unit, 85), is_flat = moments.variance < 0.0004;
    if (is_flat && moments.lean > 0.2)
        return HOLDS_PICTURE;
    if (tally->with_blue == 0)
        return is_balanced && share_is(tally, tally->in_disc, 70) ? HOLDS_NORMALS : HOLDS_PICTURE;
    /* The walls of a street are seen edge on, but no picture's colours are all that exact. */
    bool is_exact = share_is(tally, tally->exact, 85) && !share_is(tally, tally->away, 15);
    if (is_exact || (is_unit && moments.z > 0.15) ||
        (share_is(tally, tally->plausible, 70) && moments.z > 0.25 && is_balanced))
        return HOLDS_NORMALS;
    return is_unit && moments.variance > 0.1 && share_is(tally, tally->away, 15)
               ? HOLDS_WORLD_NORMALS
               : HOLDS_PICTURE;
}

/* A blue sky passes for unit vectors, but neither leans both ways nor faces the viewer. */
static bool is_decided(const struct normal_tally *tally)
{
    int64_t each_way = tally->leftwards < tally->rightwards ? tally->leftwards : tally->rightwards;
    if (tally->count < FEWEST_TO_DECIDE)
        return false;
    if (share_is(tally, tally->unit, 97) && tally->away == 0 &&
        (each_way >= DECISIVE_LEANS ||
         (tally->count >= DECISIVE_COUNT && moments_of(tally).lean < 0.05)))
        return normal_tally_content(tally) == HOLDS_NORMALS;
    if (each_way >= 64 * DECISIVE_LEANS && share_is(tally, tally->plausible, 95))
        return normal_tally_content(tally) == HOLDS_NORMALS;
    return tally->with_blue >= DECISIVE_COUNT && !share_is(tally, tally->plausible, 20) &&
           moments_of(tally).variance > 0.02; /* and so not just a background */
}

bool normal_tally_add(struct normal_tally *tally, const uint32_t *row, int width)
{
    for (int x = 0; x < width; x += CHUNK)
        count_pixels(tally, row + x, min_int(width - x, CHUNK));
    return !is_decided(tally);
}

struct reading {
    struct normal_tally tally;
    int width;
};

static bool tally_row(void *context, const uint8_t *row, int y)
{
    (void)y;
    struct reading *reading = context;
    return normal_tally_add(&reading->tally, (const uint32_t *)row, reading->width);
}

bool source_normal_content(struct row_source *source, enum normal_content *content,
                           struct diag *diag)
{
    struct reading reading = {.width = source->width};
    bool ok = source_each_row(source, tally_row, &reading, diag);
    *content = normal_tally_content(&reading.tally);
    return ok;
}
