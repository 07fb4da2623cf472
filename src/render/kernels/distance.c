/* Two sweeps down and up find the nearest seed in each column. Along each row, a pixel then takes
 * the best of the columns around it. For a small radius it simply tries them all, which
 * vectorises and lets seeds lie between pixel centres. For a large one it builds the lower
 * envelope of the columns' distance curves (Meijster, Roerdink and Hesselink, 2000), whose cost
 * does not depend on the radius. */
#include "render/kernels/distance.h"

#include <stdlib.h>

#include "base/maths.h"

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

/* Hands each seed's offsets on to the pixels of its column that chose it. */
KERNEL(static, spread_offsets, (int8_t * offsets, const int16_t *rows, int width, int height),
       (offsets, rows, width, height))
{
    for (int i = width; i < width * height; i += width) {
        EACH (x, width) {
            int8_t own = offsets[i + x], above = offsets[i + x - width];
            offsets[i + x] = rows[i + x] < 0 ? above : own;
        }
    }
    for (int i = (height - 2) * width; i >= 0; i -= width) {
        EACH (x, width) {
            int8_t own = offsets[i + x], below = offsets[i + x + width];
            offsets[i + x] = rows[i + x] > 0 ? below : own;
        }
    }
}

INLINE float squared_length(float dx, float dy, enum pen_shape shape)
{
    if (shape == PEN_ROUND)
        return dx * dx + dy * dy;
    return square(shape == PEN_SQUARE ? max_float(fabsf(dx), fabsf(dy)) : fabsf(dx) + fabsf(dy));
}

struct row_search {
    const int16_t *rows;               /* from the row's first column in the seeds' rectangle */
    const int8_t *offset_x, *offset_y; /* likewise */
    int columns;
    int first, count; /* the pixels that are asked about */
    int radius;
    enum pen_shape shape;
    float *squared;
    int *nearest; /* or NULL; gets the column */
    float *spare[2];
};

INLINE void try_columns(const struct row_search *search, const float *x, const float *y,
                        enum pen_shape shape)
{
    float *best = search->squared;
    int *nearest = search->nearest, first = search->first, count = search->count;
    for (int dx = -search->radius; dx <= search->radius; dx++) {
        if (nearest) {
            EACH (i, count) {
                float tried = squared_length(dx + x[i + dx], y[i + dx], shape);
                int so_far = nearest[i];
                nearest[i] = tried < best[i] ? first + i + dx : so_far;
                best[i] = min_float(tried, best[i]);
            }
        } else {
            EACH (i, count)
                best[i] = min_float(squared_length(dx + x[i + dx], y[i + dx], shape), best[i]);
        }
    }
}

KERNEL(static, search_nearby, (const struct row_search *search), (search))
{
    struct row_search s = *search;
    float *x = s.spare[0] + s.radius, *y = s.spare[1] + s.radius;
    EACH (i, s.columns)
        y[i] = s.rows[i];
    if (s.offset_x) {
        EACH (i, s.columns) {
            x[i] = s.offset_x[i] * (1.f / SEED_STEPS);
            y[i] += s.offset_y[i] * (1.f / SEED_STEPS);
        }
    }
    EACH (i, s.columns)
        y[i] = choose(abs(s.rows[i]) > s.radius, FAR, y[i]);
    EACH (i, s.count)
        s.squared[i] = FAR * FAR / 4.f;
    if (s.shape == PEN_ROUND)
        try_columns(&s, x + s.first, y + s.first, PEN_ROUND);
    else if (s.shape == PEN_SQUARE)
        try_columns(&s, x + s.first, y + s.first, PEN_SQUARE);
    else
        try_columns(&s, x + s.first, y + s.first, PEN_DIAMOND);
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

/* Lists the columns that are the nearest somewhere, each with the first pixel where it is. */
INLINE int build_envelope(const struct row_search *s, int *columns, int *starts)
{
    int size = 0;
    for (int column = 0; column < s->columns; column++) {
        int rows = abs(s->rows[column]), start = 0;
        if (rows > s->radius)
            continue;
        for (; size > 0; size--) {
            int last = columns[size - 1];
            start = last_pixel_of(last, abs(s->rows[last]), column, rows, s->shape) + 1;
            if (start > starts[size - 1])
                break;
            start = 0;
        }
        if (start < s->columns) {
            columns[size] = column;
            starts[size++] = start;
        }
    }
    return size;
}

static void search_envelope(const struct row_search *search)
{
    struct row_search s = *search;
    int *columns = (int *)s.spare[0], *starts = (int *)s.spare[1];
    int size = build_envelope(&s, columns, starts);
    for (int i = 0, k = 0; i < s.count; i++) {
        while (k + 1 < size && starts[k + 1] <= s.first + i)
            k++;
        int column = size ? columns[k] : s.first + i;
        s.squared[i] = squared_length(column - s.first - i, size ? s.rows[column] : FAR, s.shape);
        if (s.nearest)
            s.nearest[i] = column;
    }
}

/* Turns columns into indices. */
KERNEL(static, index_seeds, (const struct row_search *search, int y), (search, y))
{
    struct row_search s = *search;
    float too_far = square(s.radius + 1);
    for (int i = 0; i < s.count; i++) {
        int column = s.nearest[i];
        int seed = (y + s.rows[column]) * s.columns + column;
        s.nearest[i] = s.squared[i] < too_far ? seed : y * s.columns + s.first + i;
    }
}

static const int8_t *column_offsets(struct scratch *scratch, const int8_t *offsets,
                                    const int16_t *rows, struct rect rect)
{
    size_t count = (size_t)rect_area(rect);
    int8_t *spread = memcpy(scratch_take(scratch, count, 1), offsets, count);
    spread_offsets(spread, rows, rect.width, rect.height);
    return spread;
}

struct distances distances_find(struct scratch *scratch, const struct seeds *seeds,
                                struct rect rect, int radius, enum pen_shape shape,
                                bool wants_nearest)
{
    struct distances found = {.squared = patch_new(scratch, rect, sizeof(float))};
    if (wants_nearest) {
        found.nearest = patch_new(scratch, rect, sizeof(int));
        memset(found.nearest.values, 0, (size_t)rect_area(rect) * sizeof(int));
    }
    struct scratch_mark mark = scratch_mark(scratch);
    struct rect all = seeds->rect;
    int16_t *rows = patch_new(scratch, all, sizeof *rows).values;
    sweep_columns(rows, scratch_take(scratch, (size_t)all.width, sizeof *rows), seeds->is_seed,
                  all.width, all.height);

    bool is_near = radius <= SEED_OFFSETS_RADIUS, has_offsets = is_near && seeds->offset_x;
    const int8_t *offset_x =
        has_offsets ? column_offsets(scratch, seeds->offset_x, rows, all) : NULL;
    const int8_t *offset_y =
        has_offsets ? column_offsets(scratch, seeds->offset_y, rows, all) : NULL;
    int padded = all.width + 2 * SEED_OFFSETS_RADIUS;
    struct row_search search = {
        .columns = all.width,
        .first = rect.x - all.x,
        .count = rect.width,
        .radius = radius,
        .shape = shape,
        .spare = {scratch_filled(scratch, padded, 0), scratch_filled(scratch, padded, FAR)},
    };
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        int start = rect_index(all, all.x, y);
        search.rows = rows + start;
        search.offset_x = has_offsets ? offset_x + start : NULL;
        search.offset_y = has_offsets ? offset_y + start : NULL;
        search.squared = patch_at(found.squared, rect.x, y);
        search.nearest = wants_nearest ? patch_at(found.nearest, rect.x, y) : NULL;
        (is_near ? search_nearby : search_envelope)(&search);
        if (wants_nearest)
            index_seeds(&search, y - all.y);
    }
    scratch_release(scratch, mark);
    return found;
}

INLINE float coverage_at(float squared, float radius, bool antialias)
{
    return antialias ? sat(radius + 1 - sqrtf(squared)) : choose(squared <= square(radius), 1, 0);
}

INLINE void cover_rows(float *coverage, struct patch squared, struct rect rect, struct pen pen,
                       bool antialias)
{
    for (int y = 0; y < rect.height; y++, coverage += rect.width) {
        const float *row = patch_at(squared, rect.x, rect.y + y);
        if (pen.kept) {
            const float *kept = pen.kept + y * rect.width;
            EACH (i, rect.width)
                coverage[i] =
                    coverage_at(row[i], mix(pen.least_radius, pen.radius, kept[i]), antialias);
        } else {
            EACH (i, rect.width)
                coverage[i] = coverage_at(row[i], pen.radius, antialias);
        }
    }
}

KERNEL(static, find_coverage,
       (float *coverage, struct patch squared, struct rect rect, struct pen pen),
       (coverage, squared, rect, pen))
{
    if (pen.antialias)
        cover_rows(coverage, squared, rect, pen, true);
    else
        cover_rows(coverage, squared, rect, pen, false);
}

float *distances_coverage(struct scratch *scratch, struct patch squared, struct rect rect,
                          struct pen pen)
{
    float *coverage = scratch_floats(scratch, rect_area(rect));
    find_coverage(coverage, squared, rect, pen);
    return coverage;
}

struct patch distances_fetch(struct distances distances, struct patch pixels)
{
    uint32_t *nearest = distances.nearest.values;
    const uint32_t *colors = pixels.values;
    for (int i = 0, count = rect_area(distances.nearest.rect); i < count; i++)
        nearest[i] = colors[nearest[i]];
    return distances.nearest;
}
