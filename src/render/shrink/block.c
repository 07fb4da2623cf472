/* The albedo decides which pixels of a block stand for it: all, by their alpha, if it is blended,
 * and else those of about its commonest colour. The other maps are reduced over the same pixels, so
 * that a normal belongs to the surface that shows, and never to the background. Sums are integers,
 * and ties go by value, so the order of the pixels, as in a turned frame, changes nothing. */
#include "render/shrink/block.h"

#include <string.h>

enum {
    FULL = UINT16_MAX,
    BYTE_TO_WORD = 257,
    LIKE_COLOR = 32 * BYTE_TO_WORD, /* the distance within which colours are one surface's */
    LEAST_MODE_SHARE = 8,           /* a colour with less than one part in this many is chance */
};

static const uint64_t COLOR_BITS = 0xFFFFFFFFFFFF, ALPHA_BITS = 0xFFFF000000000000;

INLINE uint32_t word_of(uint64_t sample, int channel)
{
    return sample >> 16 * channel & FULL;
}

INLINE uint64_t load(const uint8_t *row, int x, enum pixel_format format)
{
    uint64_t stored = 0;
    memcpy(&stored, row + (size_t)x * pixel_bytes(format), pixel_bytes(format));
    if (format == PIXEL_GRAY16)
        return stored | ALPHA_BITS;
    if (format != PIXEL_RGBA8)
        return stored;
    stored = (stored | stored << 16) & 0x0000FFFF0000FFFF;
    return ((stored | stored << 8) & 0x00FF00FF00FF00FF) * BYTE_TO_WORD;
}

static void store(const struct row_window *map, int x, int y, uint64_t sample)
{
    uint8_t *to = map->rows[y] + (size_t)x * pixel_bytes(map->format);
    if (map->format != PIXEL_RGBA8)
        memcpy(to, &sample, pixel_bytes(map->format));
    for (int c = 0; map->format == PIXEL_RGBA8 && c < 4; c++)
        to[c] = (uint8_t)((word_of(sample, c) + BYTE_TO_WORD / 2) / BYTE_TO_WORD);
}

INLINE void gather_as(uint64_t *samples, const struct row_window *map, struct rect block,
                      enum pixel_format format)
{
    for (int y = block.y; y < block.y + block.height; y++)
        for (int x = block.x; x < block.x + block.width; x++)
            *samples++ = load(map->rows[y], x, format);
}

static void gather(struct reducer *reducer, enum map_role role, struct rect block)
{
    const struct row_window *map = &reducer->maps[role];
    if (map->format == PIXEL_RGBA8)
        gather_as(reducer->samples, map, block, PIXEL_RGBA8);
    else if (map->format == PIXEL_GRAY16)
        gather_as(reducer->samples, map, block, PIXEL_GRAY16);
    else if (map->format == PIXEL_GRAY_FLOAT)
        gather_as(reducer->samples, map, block, PIXEL_GRAY_FLOAT);
    else
        gather_as(reducer->samples, map, block, PIXEL_RGBA16);
}

static uint64_t rounded_quotient(uint64_t dividend, uint64_t divisor)
{
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it is not 0 there
    return divisor ? (dividend + divisor / 2) / divisor : 0;
}

/* The mean colour, weighted by the reducer's weights and by the samples' own alpha, and the mean of
 * that alpha. */
static uint64_t mean(const struct reducer *reducer)
{
    uint64_t sums[3] = {0}, total = 0, weights = 0;
    for (int i = 0; i < reducer->count; i++) {
        uint64_t weight = (uint64_t)reducer->weights[i] * word_of(reducer->samples[i], 3);
        for (int c = 0; c < 3; c++)
            sums[c] += weight * word_of(reducer->samples[i], c);
        total += weight;
        weights += reducer->weights[i];
    }
    uint64_t sample = rounded_quotient(total, weights) << 48;
    for (int c = 0; c < 3; c++)
        sample |= rounded_quotient(sums[c], total) << 16 * c;
    return sample;
}

INLINE int64_t distance_squared(uint64_t a, uint64_t b)
{
    int64_t sum = 0;
    for (int c = 0; c < 3; c++)
        sum += ((int64_t)word_of(a, c) - word_of(b, c)) * ((int64_t)word_of(a, c) - word_of(b, c));
    return sum;
}

/* Returns how many differ, and lists their slots. */
static int count_votes(struct reducer *reducer, uint16_t *slots)
{
    int different = 0;
    for (int i = 0; i < reducer->count; i++) {
        uint64_t sample = reducer->samples[i];
        if (!reducer->weights[i])
            continue;
        size_t slot = (sample * 0x9E3779B97F4A7C15 >> 40) % COUNT_OF(reducer->votes);
        while (reducer->votes[slot].weight && reducer->votes[slot].sample != sample)
            slot = (slot + 1) % COUNT_OF(reducer->votes);
        if (!reducer->votes[slot].weight)
            slots[different++] = (uint16_t)slot;
        reducer->votes[slot].sample = sample;
        reducer->votes[slot].weight += reducer->weights[i];
    }
    return different;
}

/* The mode. Of equals, as all are in a gradient, it is the nearest to the mean. */
static uint64_t commonest(struct reducer *reducer)
{
    uint16_t slots[BLOCK_PIXELS];
    int different = count_votes(reducer, slots);
    uint32_t total = 0, most = 0;
    for (int i = 0; i < different; i++) {
        uint32_t weight = reducer->votes[slots[i]].weight;
        total += weight;
        most = weight > most ? weight : most;
    }
    uint64_t middle = different > 1 ? mean(reducer) : 0, best = 0;
    int64_t least = INT64_MAX;
    for (int i = 0; i < different; i++) {
        struct vote vote = reducer->votes[slots[i]];
        int64_t distance = distance_squared(vote.sample, middle);
        reducer->votes[slots[i]].weight = 0;
        if ((vote.weight == most || most < total / LEAST_MODE_SHARE) &&
            (distance < least || (distance == least && vote.sample < best))) {
            least = distance;
            best = vote.sample;
        }
    }
    return best;
}

/* Distances are positive, so their bits are in the same order as they are. */
static uint64_t nearest(const struct reducer *reducer)
{
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < reducer->count; i++)
        if (reducer->weights[i] && reducer->samples[i] < least)
            least = reducer->samples[i];
    return least;
}

static uint64_t scale_color(uint64_t sample, uint32_t times, uint32_t over)
{
    uint64_t scaled = 0;
    for (int c = 0; c < 3; c++) {
        uint64_t word = rounded_quotient((uint64_t)word_of(sample, c) * times, over);
        scaled |= (word < FULL ? word : FULL) << 16 * c;
    }
    return scaled;
}

/* Moves the albedo's alpha into the weights, and returns its sum. */
static uint32_t weigh_by_alpha(struct reducer *reducer)
{
    uint32_t sum = 0;
    for (int i = 0; i < reducer->count; i++) {
        uint64_t sample = reducer->samples[i];
        uint32_t alpha = word_of(sample, 3);
        if (reducer->is_premultiplied)
            sample = scale_color(sample, FULL, alpha);
        reducer->samples[i] = sample | ALPHA_BITS;
        reducer->weights[i] = (uint16_t)alpha;
        sum += alpha;
    }
    return sum;
}

static uint64_t reduce_albedo(struct reducer *reducer, int area)
{
    uint32_t covered = weigh_by_alpha(reducer);
    if (covered == 0) {
        /* Other maps go on under what is clear, and filters read them there. */
        memset(reducer->weights, 1, (size_t)reducer->count * sizeof *reducer->weights);
        return 0;
    }
    if (reducer->blends) {
        uint64_t alpha = rounded_quotient(covered, (uint64_t)area), color = mean(reducer);
        return alpha << 48 | (reducer->is_premultiplied ? scale_color(color, (uint32_t)alpha, FULL)
                                                        : color & COLOR_BITS);
    }
    if (2 * covered < (uint32_t)area * FULL)
        return 0;
    uint64_t color = commonest(reducer);
    for (int i = 0; i < reducer->count; i++)
        if (distance_squared(reducer->samples[i], color) > (int64_t)LIKE_COLOR * LIKE_COLOR)
            reducer->weights[i] = 0;
    return color;
}

static uint64_t reduce_map(struct reducer *reducer, enum map_role role)
{
    if (reducer->maps[role].format == PIXEL_GRAY_FLOAT)
        return nearest(reducer);
    if (role == MAP_MATERIAL)
        return commonest(reducer);
    for (int i = 0; role == MAP_NORMAL && i < reducer->count; i++)
        if (!(reducer->samples[i] & COLOR_BITS)) /* pure black is no normal */
            reducer->samples[i] = 0;
    return mean(reducer);
}

void block_reduce(struct reducer *reducer, struct rect block, int area,
                  const struct row_window *small, int x, int y)
{
    reducer->count = rect_area(block);
    for (enum map_role role = MAP_ALBEDO; role < MAP_ROLE_COUNT; role++) {
        if (!reducer->maps[role].rows)
            continue;
        gather(reducer, role, block);
        store(&small[role], x, y,
              role == MAP_ALBEDO ? reduce_albedo(reducer, area) : reduce_map(reducer, role));
    }
}
