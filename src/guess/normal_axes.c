/* Two measures, of which the first is the surer.
 *
 * Integrability: the slopes p = x / z and q = y / z are the gradient of one height, so dp/dy equals
 * dq/dx, and flipping green makes them opposites. Each sample votes with the ratio of the smaller
 * to the larger, so that one whose derivatives are mere noise has little say.
 *
 * Convexity: that is silent on cylinders and facets, but sprites bulge, so a normal at the rim
 * points out of the silhouette.
 *
 * A turned frame is measured twice: as if its vectors had been turned with its pixels, and as if
 * they had been left upright. There convexity goes first, since a dome whose vectors are turned
 * and flipped is a saddle, and integrable too. */
#include "guess/normal_axes.h"

#include <string.h>

#include "base/kernel.h"
#include "guess/holds_normals.h"

enum {
    REACH = ROWS_BEHIND / 2, /* differences span this to each side, to rise above 8-bit steps */
    VOTE_UNIT = 1024,
    CHUNK = 256,
    DECISIVE_SLOPES = 1024,
    DECISIVE_RIM = 1024,
    MOST_SLOPES = 1 << 18, /* a mean of so many moves no more */
};

/* A run of pixels as unit vectors, which are 0 where nothing shows. */
struct vectors {
    float x[CHUNK + 2 * REACH], y[CHUNK + 2 * REACH], z[CHUNK + 2 * REACH];
};

/* Blue is taken where there is one, since a map whose vectors are all short has the same slopes. */
INLINE void unpack(struct vectors *to, const uint32_t *normal, const uint32_t *albedo,
                   uint32_t opaque, int count)
{
    EACH (i, count) {
        struct stored_normal stored = stored_normal_at(normal, i, false);
        float x = stored.red * (2 / 255.f) - 1, y = stored.green * (2 / 255.f) - 1;
        float rebuilt = sqrtf(max_float(1 - x * x - y * y, 0));
        float z = choose(stored.blue == 0, rebuilt, stored.blue * (2 / 255.f) - 1);
        bool shows = stored.is_present & !is_null_vector(stored) & ((albedo[i] | opaque) >> 31);
        float scale = choose(shows, 1 / sqrtf(x * x + y * y + z * z), 0);
        to->x[i] = x * scale;
        to->y[i] = y * scale;
        to->z[i] = z * scale;
    }
}

/* How the slopes change from one vector to another: 0 where they are steep, or a right angle
 * apart. A crease counts, since the slopes on its two sides have to fit too. */
struct change {
    float p, q;
};

INLINE struct change change_of(const struct vectors *from, int i, const struct vectors *to, int j)
{
    float cosine = from->x[i] * to->x[j] + from->y[i] * to->y[j] + from->z[i] * to->z[j];
    bool counts = (cosine > 0) & (min_float(from->z[i], to->z[j]) > 0.1f);
    float scale = choose(counts, 1 / max_float(from->z[i] * to->z[j], TINY), 0);
    return (struct change){(to->x[j] * from->z[i] - from->x[i] * to->z[j]) * scale,
                           (to->y[j] * from->z[i] - from->y[i] * to->z[j]) * scale};
}

INLINE int agreement(float a, float b)
{
    return (int)(VOTE_UNIT * a * b / max_float(max_float(a * a, b * b), TINY));
}

INLINE int is_telling(float a, float b)
{
    return min_float(fabsf(a), fabsf(b)) > 0.02f;
}

INLINE int shows(const struct vectors *vectors, int i)
{
    return (vectors->x[i] != 0) | (vectors->y[i] != 0);
}

/* Sums over the samples of a row, with x to the right of the sheet and y up it. */
struct row_sums {
    struct votes curl, crossed_curl;
    struct votes red_x, red_y, green_x, green_y; /* along the rim's outward direction */
};

/* Rows from above to below, starting REACH before the first sample. */
struct cross_rows {
    const uint32_t *normal[3], *albedo[3];
    uint32_t opaque;
};

INLINE void add_votes(struct votes *votes, int64_t sum, int64_t count)
{
    votes->sum += sum;
    votes->count += count;
}

KERNEL(static, measure_run, (struct row_sums * sums, struct cross_rows rows, int count),
       (sums, rows, count))
{
    struct vectors all[3];
    for (int i = 0; i < 3; i++)
        unpack(&all[i], rows.normal[i], rows.albedo[i], rows.opaque, count + 2 * REACH);
    const struct vectors *above = &all[0], *middle = &all[1], *below = &all[2];
    int curl = 0, curls = 0, crossed = 0, crosseds = 0;
    int red_x = 0, red_y = 0, green_x = 0, green_y = 0, sides = 0, ends = 0;
    for (int i = REACH; i < count + REACH; i++) {
        struct change up = change_of(below, i, above, i);
        struct change right = change_of(middle, i - REACH, middle, i + REACH);
        int tells = is_telling(up.p, right.q), tells_crossed = is_telling(right.p, up.q);
        curl += agreement(up.p, right.q) & -tells, curls += tells;
        crossed -= agreement(right.p, up.q) & -tells_crossed, crosseds += tells_crossed;

        int out_x = (shows(middle, i - REACH) - shows(middle, i + REACH)) * shows(middle, i);
        int out_y = (shows(below, i) - shows(above, i)) * shows(middle, i);
        int red = (int)(VOTE_UNIT * middle->x[i]), green = (int)(VOTE_UNIT * middle->y[i]);
        red_x += red * out_x, green_x += green * out_x, sides += out_x & 1;
        red_y += red * out_y, green_y += green * out_y, ends += out_y & 1;
    }
    add_votes(&sums->curl, curl, curls);
    add_votes(&sums->crossed_curl, crossed, crosseds);
    add_votes(&sums->red_x, red_x, sides);
    add_votes(&sums->green_x, green_x, sides);
    add_votes(&sums->red_y, red_y, ends);
    add_votes(&sums->green_y, green_y, ends);
}

static void measure_row(struct row_sums *sums, const struct frame_rows *rows, int y)
{
    int samples = rows->frame->source.width - 2 * REACH;
    for (int x = 0; x < samples; x += CHUNK) {
        int count = min_int(CHUNK, samples - x);
        struct cross_rows cross = {.opaque = rows->albedo ? 0 : ~0U};
        for (int i = 0; i < 3; i++) {
            int at = y + (i - 1) * REACH;
            cross.normal[i] = frame_row(rows, rows->normal, at) + x;
            cross.albedo[i] =
                rows->albedo ? frame_row(rows, rows->albedo, at) + x : cross.normal[i];
        }
        /* In a margin nothing shows, and in a sky nothing changes. */
        if (rows->albedo ? any_is_visible(cross.albedo[1] + REACH, count)
                         : memcmp(cross.normal[0], cross.normal[2], 4 * (size_t)count) != 0)
            measure_run(sums, cross, count);
    }
}

static void add_signed(struct votes *to, struct votes votes, int sign)
{
    add_votes(to, sign * votes.sum, votes.count);
}

void axes_tally_add(struct axes_tally *tally, const struct frame_rows *rows)
{
    const struct frame *frame = rows->frame;
    if (frame->turn != TURN_NONE && frame->turn != TURN_CLOCKWISE &&
        frame->turn != TURN_ANTICLOCKWISE)
        return; /* mirrored or upside down, which is too rare to tell anything from */
    struct row_sums sums = {0};
    int top = frame->source.y, red = tally->is_mirrored ? -1 : 1;
    int step = frame->source.height > 64 ? 2 : 1; /* neighbouring rows say the same */
    for (int y = max_int(rows->first - REACH, top + REACH); y < rows->end - REACH; y++)
        if ((y - top) % step == 0)
            measure_row(&sums, rows, y);

    struct axes_evidence *as_pixels =
        frame->turn == TURN_NONE ? &tally->upright : &tally->turned_with_pixels;
    add_signed(&as_pixels->slopes, sums.curl, red);
    add_signed(&as_pixels->red_rim, sums.red_x, red);
    add_signed(&as_pixels->green_rim, sums.green_y, 1);
    if (frame->turn == TURN_NONE)
        return;
    int clockwise = frame->turn == TURN_CLOCKWISE ? 1 : -1; /* its top is then the sheet's right */
    add_signed(&tally->left_upright.slopes, sums.crossed_curl, red);
    add_signed(&tally->left_upright.red_rim, sums.red_y, -clockwise * red);
    add_signed(&tally->left_upright.green_rim, sums.green_x, clockwise);
}

static double mean_of(struct votes votes)
{
    return votes.count ? (double)votes.sum / VOTE_UNIT / (double)votes.count : 0;
}

/* Which way a mean lies, if it is beyond a bound and beyond what chance would give. */
static enum leaning leaning_of(double mean, int64_t count, double bound, double chance)
{
    if (fabs(mean) <= bound || fabs(mean) * sqrt((double)count) <= chance)
        return LEANS_NOWHERE;
    return mean > 0 ? LEANS_TO_DEFAULT : LEANS_TO_OTHER;
}

static enum leaning green_of(const struct axes_evidence *evidence)
{
    enum leaning slopes = leaning_of(mean_of(evidence->slopes), evidence->slopes.count, 0.15, 2.5);
    if (slopes != LEANS_NOWHERE || mean_of(evidence->red_rim) < -0.05) /* a hollow is no guide */
        return slopes;
    return leaning_of(mean_of(evidence->green_rim), evidence->green_rim.count, 0.15, 1.5);
}

static struct axes_evidence pooled(const struct axes_tally *tally, bool is_left_upright)
{
    struct axes_evidence all = is_left_upright ? tally->left_upright : tally->turned_with_pixels;
    add_signed(&all.slopes, tally->upright.slopes, 1);
    add_signed(&all.red_rim, tally->upright.red_rim, 1);
    add_signed(&all.green_rim, tally->upright.green_rim, 1);
    return all;
}

enum leaning axes_green(const struct axes_tally *tally, bool is_left_upright)
{
    struct axes_evidence all = pooled(tally, is_left_upright);
    return green_of(&all);
}

bool axes_green_is_decided(const struct axes_tally *tally, bool is_left_upright)
{
    struct votes slopes = pooled(tally, is_left_upright).slopes;
    return slopes.count >= MOST_SLOPES ||
           (slopes.count >= DECISIVE_SLOPES && mean_of(slopes) > 0.3) ||
           (slopes.count >= 4 * DECISIVE_SLOPES && mean_of(slopes) < -0.3);
}

/* A measure that changes its sign with green counts either way while that is unknown. */
static double given_green(double value, enum leaning green)
{
    return green == LEANS_NOWHERE ? fabs(value) : green == LEANS_TO_DEFAULT ? value : -value;
}

static int64_t rim_count(const struct axes_evidence *evidence)
{
    return evidence->red_rim.count + evidence->green_rim.count;
}

static double convexity(const struct axes_evidence *evidence, enum leaning green)
{
    double sum =
        (double)evidence->red_rim.sum + given_green((double)evidence->green_rim.sum, green);
    return rim_count(evidence) ? sum / VOTE_UNIT / (double)rim_count(evidence) : 0;
}

enum leaning axes_space(const struct axes_tally *tally, enum leaning green)
{
    const struct axes_evidence *sheet = &tally->turned_with_pixels, *sprite = &tally->left_upright;
    green = green == LEANS_NOWHERE ? green_of(&tally->upright) : green;
    enum leaning rim =
        leaning_of(convexity(sheet, green) - convexity(sprite, green), rim_count(sheet), 0.08, 1);
    if (rim != LEANS_NOWHERE)
        return rim;
    green = green == LEANS_NOWHERE ? LEANS_TO_DEFAULT : green;
    double fit = given_green(mean_of(sprite->slopes), green);
    double lead = fabs(mean_of(sheet->slopes)) - (fit > 0 ? fit : 0);
    return leaning_of(lead, (lead > 0 ? sheet : sprite)->slopes.count, 0.15, 2.5);
}

bool axes_space_is_decided(const struct axes_tally *tally)
{
    const struct axes_evidence *sheet = &tally->turned_with_pixels, *sprite = &tally->left_upright;
    double lead = convexity(sheet, LEANS_NOWHERE) - convexity(sprite, LEANS_NOWHERE);
    return sheet->slopes.count >= MOST_SLOPES ||
           (rim_count(sheet) >= DECISIVE_RIM && fabs(lead) > 0.3);
}
