/* Divisive clustering, then k-means, in OKLab.
 *
 * The cluster with the largest squared error is cut in two across its widest axis, at its mean,
 * until there are enough. A few rounds of Lloyd's algorithm then free the clusters from those
 * straight cuts. Nothing is random, and the samples are sorted first, so that equal pictures give
 * equal palettes. */
#include "image/quantise/choose.h"

#include <stdlib.h>

#include "base/memory.h"
#include "image/quantise/swatches.h"

enum { LEAST_ROUNDS = 2, MOST_ROUNDS = 16, COMPARISONS_BUDGET = 24 << 20 };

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
    double error;
    int axis;
    float mean; /* along that */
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

static void samples_fill(struct samples *samples, const struct histogram *histogram)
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
        samples->weights[i] = power((float)(uint32_t)samples->sorted[i], 0.75f);
        samples->order[i] = i;
    }
    swatches_locate(samples->lab, samples->pixels, samples->count, SWATCHES_CHOSEN);
}

static struct cluster cluster_of(const struct samples *samples, int first, int end)
{
    double total = 0, sums[3] = {0}, squares[3] = {0}, widest = -1;
    for (int i = first; i < end; i++) {
        int sample = samples->order[i];
        double weight = samples->weights[sample];
        total += weight;
        for (int c = 0; c < 3; c++) {
            double value = samples->lab[c][sample];
            sums[c] += weight * value;
            squares[c] += weight * value * value;
        }
    }
    struct cluster cluster = {first, end, .error = 0};
    for (int c = 0; c < 3; c++) {
        double error = squares[c] - sums[c] * sums[c] / total;
        cluster.error += error;
        if (error > widest) {
            widest = error;
            cluster.axis = c;
            cluster.mean = (float)(sums[c] / total);
        }
    }
    return cluster;
}

/* Returns where the upper half starts. Of two or more members, each half gets at least one. */
static int partition(struct samples *samples, const struct cluster *cluster)
{
    int middle = cluster->first;
    for (int i = cluster->first; i < cluster->end; i++) {
        int sample = samples->order[i];
        if (samples->lab[cluster->axis][sample] < cluster->mean) {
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
        int worst = -1;
        for (int k = 0; k < count; k++)
            if (clusters[k].end - clusters[k].first > 1 &&
                (worst < 0 || clusters[k].error > clusters[worst].error))
                worst = k;
        struct cluster whole = clusters[max_int(worst, 0)];
        int middle = partition(samples, &whole);
        clusters[max_int(worst, 0)] = cluster_of(samples, whole.first, middle);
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
    samples_fill(&samples, histogram);
    divide(&samples, min_int(most, samples.count));
    if (samples.count > most)
        refine(&samples, most);
    summarise(palette, &samples, true);
    sort_by_lightness(palette);
    free(samples.sorted);
    return true;
}
