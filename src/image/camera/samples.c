#include "image/camera/samples.h"

#include "base/memory.h"

enum {
    MOST_SAMPLES = 12288,
    BINS_AN_AXIS = 9,
    SMALLEST_QUOTA = 48,
    CHORDS_A_SIDE = 512, /* a larger picture gets longer ones, which rounding disturbs less */
};

#define SHORTEST_NORMAL 0.9
#define SHARPEST_BEND 0.85 /* the cosine between a chord's middle and its ends */

static double distance_at(const struct geometry *geometry, int x, int y)
{
    return (double)geometry->distances[(size_t)y * (size_t)geometry->width + (size_t)x];
}

static bool is_hit(const struct geometry *geometry, int x, int y)
{
    return distance_at(geometry, x, y) < (double)DISTANCE_OF_NOTHING;
}

/* False also for a normal that is no number. */
static bool is_whole(struct vector normal)
{
    double squared = vector_dot(normal, normal);
    return squared > SHORTEST_NORMAL * SHORTEST_NORMAL && squared < 2;
}

static bool take_chord(struct chord *chord, const struct geometry *geometry, int x, int y, int dx,
                       int dy)
{
    struct vector middle = geometry->normal_at(geometry->context, x, y);
    chord->normal = (struct vector){0};
    for (int end = -1; end <= 1; end += 2) {
        struct vector normal = geometry->normal_at(geometry->context, x + end * dx, y + end * dy);
        if (!is_hit(geometry, x + end * dx, y + end * dy) || !is_whole(normal) ||
            !(vector_dot(normal, middle) > SHARPEST_BEND))
            return false;
        chord->normal = vector_add(chord->normal, normal, 1);
    }
    double from = distance_at(geometry, x - dx, y - dy), to = distance_at(geometry, x + dx, y + dy);
    double length = 2.0 * (dx - dy) / max_int(geometry->width, geometry->height);
    chord->normal = vector_unit(chord->normal);
    chord->distance = (from + to) / 2;
    chord->slope = (to - from) / (chord->distance * length);
    return true;
}

static void take_sample(struct sample_set *set, const struct geometry *geometry, int x, int y)
{
    int side = max_int(geometry->width, geometry->height), reach = divide_up(side, CHORDS_A_SIDE);
    struct vector normal = geometry->normal_at(geometry->context, x, y);
    if (vector_dot(normal, normal) < 2)
        set->normal_sum = vector_add(set->normal_sum, normal, 1);
    struct surface_sample *sample = &set->samples[set->count];
    if (min_int(x, y) < reach || x + reach >= geometry->width || y + reach >= geometry->height ||
        !is_whole(normal) || !take_chord(&sample->chords[0], geometry, x, y, reach, 0) ||
        !take_chord(&sample->chords[1], geometry, x, y, 0, -reach))
        return;
    sample->x = (x + 0.5 - geometry->width / 2.0) / side;
    sample->y = (geometry->height / 2.0 - y - 0.5) / side;
    set->count++;
}

static int count_hits(const struct geometry *geometry, int step)
{
    int count = 0;
    for (int y = step / 2; y < geometry->height; y += step)
        for (int x = step / 2; x < geometry->width; x += step)
            count += is_hit(geometry, x, y);
    return count;
}

/* The finest grid that has room. Coarse ones come first, as they are quick to count. */
static int grid_step(const struct geometry *geometry)
{
    int step = 1;
    while ((int64_t)divide_up(geometry->width, step) * divide_up(geometry->height, step) >
           MOST_SAMPLES)
        step++;
    while (step > 1 && count_hits(geometry, step * 3 / 4) <= MOST_SAMPLES)
        step = step * 3 / 4;
    return step;
}

static int bin_of(const struct surface_sample *sample)
{
    struct vector normal = sample->chords[0].normal;
    const double reach = (BINS_AN_AXIS - 1) / 2.0, middle = reach + 0.5;
    int x = (int)(middle + normal.x * reach), y = (int)(middle + normal.y * reach);
    return (x * BINS_AN_AXIS + y) * BINS_AN_AXIS + (int)(middle + normal.z * reach);
}

/* A floor fits many cameras, and must not outvote the few things that stand on it. So the samples
 * that face one way are thinned out, evenly, to a quarter of all others. */
static void balance(struct sample_set *set)
{
    struct {
        int count, credit;
    } bins[BINS_AN_AXIS * BINS_AN_AXIS * BINS_AN_AXIS] = {0};
    int fullest = 0, kept = 0;
    for (int i = 0; i < set->count; i++)
        fullest = max_int(fullest, ++bins[bin_of(&set->samples[i])].count);
    int quota = max_int((set->count - fullest) / 4, SMALLEST_QUOTA);
    for (int i = 0; i < set->count; i++) {
        int bin = bin_of(&set->samples[i]);
        bins[bin].credit += quota;
        if (bins[bin].credit < bins[bin].count)
            continue;
        bins[bin].credit -= bins[bin].count;
        set->mean_distance += set->samples[i].chords[0].distance;
        set->samples[kept++] = set->samples[i];
    }
    set->count = kept;
    set->mean_distance /= max_int(kept, 1);
}

bool samples_take(struct sample_set *set, const struct geometry *geometry, struct diag *diag)
{
    *set = (struct sample_set){.samples = memory_alloc(MOST_SAMPLES, sizeof *set->samples, diag)};
    int step = grid_step(geometry);
    for (int y = step / 2; set->samples && y < geometry->height; y += step)
        for (int x = step / 2; x < geometry->width; x += step)
            if (is_hit(geometry, x, y))
                take_sample(set, geometry, x, y);
    balance(set);
    return set->samples != NULL;
}

void samples_flatten(struct sample_set *set)
{
    struct vector sum = {0};
    for (int i = 0; i < set->count; i++)
        sum = vector_add(sum, set->samples[i].chords[0].normal, 1);
    for (int i = 0; i < set->count; i++)
        set->samples[i].chords[0].normal = set->samples[i].chords[1].normal = vector_unit(sum);
}
