/* Two sweeps down and up find the nearest seed in each column. Along each row, a pixel then takes
 * the best of the columns from the lower envelope of their distance curves (Meijster, Roerdink and
 * Hesselink, 2000). */
#include "base/kernel.h"
#include "render/kernels/distance_search.h"

enum { FAR = 8000 }; /* rows to the seed of a column that has none: beyond any radius */

INLINE int16_t nearer_of(int16_t above, int16_t below)
{
    return -above <= below ? above : below;
}

/* For each pixel, the rows from it to its column's nearest seed, negative upwards. */
KERNEL(static, sweep_columns,
       (int16_t * rows, int16_t *below, const uint8_t *is_seed, int width, int height),
       (rows, below, is_seed, width, height))
{
    EACH (x, width) {
        rows[x] = is_seed[x] ? 0 : -FAR;
        below[x] = FAR;
    }
    for (int y = 1; y < height; y++) {
        int16_t *row = rows + y * width;
        const uint8_t *seeds = is_seed + y * width;
        EACH (x, width) {
            int16_t further = (int16_t)(row[x - width] - (row[x - width] > -FAR));
            row[x] = seeds[x] ? 0 : further;
        }
    }
    for (int y = height - 1; y >= 0; y--) {
        int16_t *row = rows + y * width;
        EACH (x, width) {
            int16_t further = (int16_t)(below[x] + (below[x] < FAR));
            below[x] = row[x] == 0 ? 0 : further;
            row[x] = nearer_of(row[x], below[x]);
        }
    }
}

/* The last pixel at which column a, the left one, is at least as near as column b. */
INLINE int last_pixel_of(int a, int rows_a, int b, int rows_b, enum pen_shape shape)
{
    int middle = (a + b) / 2;
    if (shape == PEN_SQUARE)
        return rows_a <= rows_b ? max_int(a + rows_b, middle) : min_int(b - rows_a, middle);
    if (shape == PEN_DIAMOND)
        return rows_b >= rows_a + b - a  ? INT32_MAX - 1
               : rows_a > rows_b + b - a ? -1
                                         : (rows_b - rows_a + a + b) / 2;
    int64_t twice = (int64_t)(b - a) * (a + b) + rows_b * rows_b - rows_a * rows_a;
    return twice < 0 ? -1 : (int)(twice / (2 * (b - a)));
}

/* The columns that are the nearest somewhere in a row, each with the first pixel where it is. */
struct envelope {
    int *columns, *starts;
    int size;
};

static void build_envelope(struct envelope *envelope, const struct distance_search *search,
                           const int16_t *rows)
{
    int *columns = envelope->columns, *starts = envelope->starts;
    int width = search->seeds->rect.width, radius = search->radius, size = 0;
    enum pen_shape shape = search->shape;
    for (int column = 0; column < width; column++) {
        int away = abs(rows[column]), start = 0;
        if (away > radius)
            continue;
        for (; size > 0; size--) {
            int last = columns[size - 1];
            start = last_pixel_of(last, abs(rows[last]), column, away, shape) + 1;
            if (start > starts[size - 1])
                break;
            start = 0;
        }
        if (start < width) {
            columns[size] = column;
            starts[size++] = start;
        }
    }
    envelope->size = size;
}

static void read_envelope(struct envelope envelope, struct distance_search search,
                          const int16_t *rows, int y)
{
    struct rect all = search.seeds->rect, rect = search.found.squared.rect;
    float *squared = patch_at(search.found.squared, rect.x, y);
    int *nearest = search.found.nearest.values ? patch_at(search.found.nearest, rect.x, y) : NULL;
    int too_far = (search.radius + 1) * (search.radius + 1), start = rect_index(all, all.x, y);
    for (int i = 0, x = rect.x - all.x, k = 0; i < rect.width; i++, x++) {
        while (k + 1 < envelope.size && envelope.starts[k + 1] <= x)
            k++;
        int column = envelope.size ? envelope.columns[k] : x;
        int dy = envelope.size ? rows[column] : FAR;
        int own = squared_length(clamp_int(column - x, -FAR, FAR), dy, search.shape);
        squared[i] = (float)own;
        if (nearest)
            nearest[i] = start + (own < too_far ? dy * all.width + column : x);
    }
}

void distances_by_envelope(struct scratch *scratch, const struct distance_search *search)
{
    struct rect all = search->seeds->rect, rect = search->found.squared.rect;
    size_t width = (size_t)all.width;
    struct patch rows = patch_new(scratch, all, sizeof(int16_t));
    sweep_columns(rows.values, scratch_take(scratch, width, rows.size), search->seeds->is_seed,
                  all.width, all.height);
    struct envelope envelope = {scratch_take(scratch, width, sizeof(int)),
                                scratch_take(scratch, width, sizeof(int)), 0};
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        build_envelope(&envelope, search, patch_at(rows, all.x, y));
        read_envelope(envelope, *search, patch_at(rows, all.x, y), y);
    }
}
