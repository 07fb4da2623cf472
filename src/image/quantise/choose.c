/* Divisive clustering, then k-means, in OKLab.
 *
 * As in Xiaolin Wu's quantiser, the cut across an axis that takes away the most squared error is
 * made, until there are enough clusters. A few rounds of Lloyd's algorithm then free the clusters
 * from those straight cuts. Nothing is random, and the samples are sorted first, so that equal
 * pictures give equal palettes. */
#include "image/quantise/choose.h"

#include <stdlib.h>

#include "base/memory.h"
#include "image/quantise/swatches.h"

enum {
    SLICES = 32,
    FEW_COLORS = 64,
    LEAST_ROUNDS = 2,
    MOST_ROUNDS = 16,
    COMPARISONS_BUDGET = 24 << 20
};

/* The histogram's colours, one array a property. */
struct samples {
    int count;
    uint64_t *sorted; /* each pixel above its count */
    uint32_t *pixels;
    float *lab[3], *weights;
    int *order; /* keeps the members of a cluster together while it is cut */
    uint8_t *clusters;
};

struct cluster {
    int first, end; /* within `order` */
    double gain;    /* of its best cut, which is across `axis`, at `cut` */
    int axis;
    float cut;
};

static int compare_words(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static bool samples_allocate(struct samples *samples, int count, struct diag *diag)
{
    enum { BYTES_EACH = sizeof(uint64_t) + sizeof(uint32_t) + 4 * sizeof(float) + sizeof(int) + 1 };
    *samples = (struct samples){count, .sorted = memory_alloc((size_t)count, BYTES_EACH, diag)};
    if (!samples->sorted)
        return false;
    samples->pixels = (uint32_t *)(samples->sorted + count);
    samples->weights = (float *)(samples->pixels + count);
    for (int c = 0; c < 3; c++)
        samples->lab[c] = samples->weights + (c + 1) * count;
    samples->order = (int *)(samples->lab[2] + count);
    samples->clusters = (uint8_t *)(samples->order + count);
    return true;
}

static void samples_fill(struct samples *samples, const struct histogram *histogram, int most)
{
    for (int slot = 0, i = 0; slot < histogram_slot_count(histogram); slot++) {
        const struct histogram_bin *bin = &histogram->slots[slot];
        if (!bin->key)
            continue;
        uint8_t mean[3];
        for (int c = 0; c < 3; c++)
            mean[c] = (uint8_t)((bin->sums[c] + bin->count / 2) / bin->count);
        samples->sorted[i++] = (uint64_t)pixel_of_bytes(mean) << 32 | bin->count;
    }
    qsort(samples->sorted, (size_t)samples->count, sizeof *samples->sorted, compare_words);
    for (int i = 0; i < samples->count; i++) {
        samples->pixels[i] = (uint32_t)(samples->sorted[i] >> 32);
        /* Less than in proportion, so that an eye or a gem is not lost to a wall's shades. */
        samples->weights[i] =
            power((float)(uint32_t)samples->sorted[i], most <= FEW_COLORS ? 0.5f : 0.8f);
        samples->order[i] = i;
    }
    swatches_locate(samples->lab, samples->pixels, samples->count, SWATCHES_CHOSEN);
}

struct moments {
    double weight, sums[3];
};

static void moments_add(struct moments *to, struct moments more)
{
    to->weight += more.weight;
    for (int c = 0; c < 3; c++)
        to->sums[c] += more.sums[c];
}

/* How much less squared error there is once `part` is cut from `whole`. */
static double gain_of_cut(struct moments part, struct moments whole)
{
    double rest = whole.weight - part.weight, apart = 0;
    if (part.weight < 0.5 || rest < 0.5) /* a sample weighs at least 1 */
        return 0;
    for (int c = 0; c < 3; c++) {
        double between = part.sums[c] / part.weight - (whole.sums[c] - part.sums[c]) / rest;
        apart += between * between;
    }
    return apart * part.weight * rest / whole.weight;
}

static void try_axis(struct cluster *cluster, const struct samples *samples, int axis)
{
    const float *values = samples->lab[axis];
    float least = INFINITY, most = -INFINITY;
    for (int i = cluster->first; i < cluster->end; i++) {
        least = min_float(least, values[samples->order[i]]);
        most = max_float(most, values[samples->order[i]]);
    }
    float width = max_float((most - least) / SLICES, TINY);
    struct moments slices[SLICES] = {0}, whole = {0}, below = {0};
    for (int i = cluster->first; i < cluster->end; i++) {
        int sample = samples->order[i];
        struct moments own = {.weight = (double)samples->weights[sample]};
        for (int c = 0; c < 3; c++)
            own.sums[c] = own.weight * (double)samples->lab[c][sample];
        moments_add(&slices[min_int((int)((values[sample] - least) / width), SLICES - 1)], own);
    }
    for (int k = 0; k < SLICES; k++)
        moments_add(&whole, slices[k]);
    for (int k = 0; k < SLICES; k++) {
        double gain = gain_of_cut(below, whole);
        if (gain > cluster->gain)
            *cluster =
                (struct cluster){cluster->first, cluster->end, gain, axis, least + k * width};
        moments_add(&below, slices[k]);
    }
}

static struct cluster cluster_of(const struct samples *samples, int first, int end)
{
    struct cluster cluster = {first, end, .gain = 0};
    for (int axis = 0; axis < 3; axis++)
        try_axis(&cluster, samples, axis);
    return cluster;
}

/* Returns where the upper half starts. Of two or more members, each half gets at least one. */
static int partition(struct samples *samples, const struct cluster *cluster)
{
    int middle = cluster->first;
    for (int i = cluster->first; i < cluster->end; i++) {
        int sample = samples->order[i];
        if (samples->lab[cluster->axis][sample] < cluster->cut) {
            samples->order[i] = samples->order[middle];
            samples->order[middle++] = sample;
        }
    }
    return clamp_int(middle, cluster->first + 1, cluster->end - 1);
}

/* There must be at least `most` samples. */
static void divide(struct samples *samples, int most)
{
    struct cluster clusters[LIMIT_PALETTE_COLORS] = {cluster_of(samples, 0, samples->count)};
    for (int count = 1; count < most; count++) {
        int best = -1;
        for (int k = 0; k < count; k++)
            if (clusters[k].end - clusters[k].first > 1 &&
                (best < 0 || clusters[k].gain > clusters[best].gain))
                best = k;
        struct cluster whole = clusters[max_int(best, 0)];
        int middle = partition(samples, &whole);
        clusters[max_int(best, 0)] = cluster_of(samples, whole.first, middle);
        clusters[count] = cluster_of(samples, middle, whole.end);
    }
    for (int k = 0; k < most; k++)
        for (int i = clusters[k].first; i < clusters[k].end; i++)
            samples->clusters[samples->order[i]] = (uint8_t)k;
}

/* A cluster is its mean or, if `keeps_flats`, a colour that has most of its pixels: flat areas
 * then stay exactly as they are. Those that are empty are left out. */
static void summarise(struct palette *palette, const struct samples *samples, bool keeps_flats)
{
    struct tally {
        double weight, sums[3];
        uint64_t pixel_count;
        uint32_t commonest, commonest_count;
    } tallies[LIMIT_PALETTE_COLORS] = {0};
    for (int i = 0; i < samples->count; i++) {
        struct tally *tally = &tallies[samples->clusters[i]];
        uint32_t count = (uint32_t)samples->sorted[i];
        tally->weight += (double)samples->weights[i];
        for (int c = 0; c < 3; c++)
            tally->sums[c] += (double)samples->weights[i] * byte_of(samples->pixels[i], c);
        tally->pixel_count += count;
        if (count > tally->commonest_count) {
            tally->commonest = samples->pixels[i];
            tally->commonest_count = count;
        }
    }
    *palette = (struct palette){0};
    for (const struct tally *tally = tallies; tally < tallies + COUNT_OF(tallies); tally++) {
        bool is_flat = keeps_flats && tally->commonest_count > tally->pixel_count / 2;
        for (int c = 0; tally->pixel_count && c < 3; c++)
            palette->colors[palette->count][c] =
                (uint8_t)(is_flat ? byte_of(tally->commonest, c)
                                  : (int)(tally->sums[c] / tally->weight + 0.5));
        palette->count += tally->pixel_count > 0;
    }
}

static void refine(struct samples *samples, int most)
{
    int rounds = clamp_int(COMPARISONS_BUDGET / (samples->count * most), LEAST_ROUNDS, MOST_ROUNDS);
    struct palette means, before = {0};
    struct swatches swatches;
    for (; rounds > 0; rounds--, before = means) {
        summarise(&means, samples, false);
        if (means.count == before.count &&
            !memcmp(means.colors, before.colors, sizeof means.colors))
            return;
        swatches_init(&swatches, &means, SWATCHES_CHOSEN);
        swatches_match(&swatches, samples->pixels, samples->count, (struct dither){0},
                       samples->clusters);
    }
}

static void sort_by_lightness(struct palette *palette)
{
    uint64_t keys[LIMIT_PALETTE_COLORS];
    for (int i = 0; i < palette->count; i++) {
        uint32_t pixel = pixel_of_bytes(palette->colors[i]);
        keys[i] = (uint64_t)round_int(oklab_of_pixel(pixel).l * 65536) << 32 | pixel;
    }
    qsort(keys, (size_t)palette->count, sizeof *keys, compare_words);
    for (int i = 0; i < palette->count; i++)
        memcpy(palette->colors[i], &keys[i], sizeof *palette->colors);
}

bool palette_choose(struct palette *palette, const struct histogram *histogram, int most,
                    struct diag *diag)
{
    struct samples samples;
    *palette = (struct palette){0};
    if (histogram->bin_count == 0)
        return true;
    if (!samples_allocate(&samples, histogram->bin_count, diag))
        return false;
    samples_fill(&samples, histogram, most);
    divide(&samples, min_int(most, samples.count));
    if (samples.count > most)
        refine(&samples, most);
    summarise(palette, &samples, true);
    sort_by_lightness(palette);
    free(samples.sorted);
    return true;
}
