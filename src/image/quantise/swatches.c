#include "image/quantise/swatches.h"

enum { BLOCK = 256 }; /* pixels that meet every colour while they are in the first-level cache */

/* Two colours that lie far apart mix to the right tone, but as a speckle. */
#define SPREAD_PENALTY 0.03f

/* The linear light that SWATCHES_CHOSEN adds to every colour, as a room does to a screen. */
#define FLARE 0.01f

/* How much more it makes of hue and chroma: a few colours should first tell materials apart. */
#define CHROMA_WEIGHT 1.3f

KERNEL(extern, swatches_locate,
       (float *const *lab, const uint32_t *pixels, int count, enum swatch_kind kind),
       (lab, pixels, count, kind))
{
    float *l = lab[0], *a = lab[1], *b = lab[2], flare = kind == SWATCHES_CHOSEN ? FLARE : 0;
    float chroma_weight = kind == SWATCHES_CHOSEN ? CHROMA_WEIGHT : 1;
    EACH (i, count) {
        struct oklab color = oklab_of_linear(linear_of_srgb(channel_of(pixels[i], 0)) + flare,
                                             linear_of_srgb(channel_of(pixels[i], 1)) + flare,
                                             linear_of_srgb(channel_of(pixels[i], 2)) + flare);
        l[i] = color.l;
        a[i] = color.a * chroma_weight;
        b[i] = color.b * chroma_weight;
    }
}

void swatches_init(struct swatches *swatches, const struct palette *palette, enum swatch_kind kind)
{
    swatches->palette = *palette;
    swatches->kind = kind;
    for (int i = 0; i < palette->count; i++)
        swatches->pixels[i] = pixel_of_bytes(palette->colors[i]);
    swatches_locate((float *[]){swatches->lab[0], swatches->lab[1], swatches->lab[2]},
                    swatches->pixels, palette->count, kind);
}

struct block {
    int count;
    float lab[3][BLOCK];
    float error[BLOCK];
    int choice[BLOCK];
};

KERNEL(static, choose_nearest, (struct block * block, const struct swatches *swatches),
       (block, swatches))
{
    int count = block->count;
    EACH (i, count) {
        block->error[i] = INFINITY;
        block->choice[i] = 0;
    }
    for (int k = 0; k < swatches->palette.count; k++) {
        float l = swatches->lab[0][k], a = swatches->lab[1][k], b = swatches->lab[2][k];
        EACH (i, count) {
            float error = square(block->lab[0][i] - l) + square(block->lab[1][i] - a) +
                          square(block->lab[2][i] - b);
            int so_far = block->choice[i];
            block->choice[i] = error < block->error[i] ? k : so_far;
            block->error[i] = min_float(error, block->error[i]);
        }
    }
}

/* Finds the colour that best makes up for the nearest one's error, and takes it instead where the
 * share of it that is needed passes the pixel's threshold. */
KERNEL(static, choose_dithered,
       (struct block * block, const struct swatches *swatches, const float *thresholds,
        float dither),
       (block, swatches, thresholds, dither))
{
    float base[3][BLOCK], best[BLOCK], mixed_in[BLOCK];
    int partner[BLOCK], count = block->count;
    for (int i = 0; i < count; i++) {
        for (int c = 0; c < 3; c++)
            base[c][i] = swatches->lab[c][block->choice[i]];
        best[i] = mixed_in[i] = 0;
        partner[i] = block->choice[i];
    }
    for (int k = 0; k < swatches->palette.count; k++) {
        float l = swatches->lab[0][k], a = swatches->lab[1][k], b = swatches->lab[2][k];
        EACH (i, count) {
            float dl = l - base[0][i], da = a - base[1][i], db = b - base[2][i];
            float span = dl * dl + da * da + db * db;
            float along = (block->lab[0][i] - base[0][i]) * dl +
                          (block->lab[1][i] - base[1][i]) * da +
                          (block->lab[2][i] - base[2][i]) * db;
            float share = sat(along / max_float(span, TINY));
            float gain = share * (along - SPREAD_PENALTY * span);
            int so_far = partner[i];
            partner[i] = gain > best[i] ? k : so_far;
            mixed_in[i] = choose(gain > best[i], share, mixed_in[i]);
            best[i] = max_float(gain, best[i]);
        }
    }
    /* Less dither draws the thresholds together around a half, where the two colours meet, and the
     * same pair makes the same pattern from either side. */
    for (int i = 0; i < count; i++) {
        float threshold = partner[i] > block->choice[i] ? thresholds[i] : 1 - thresholds[i];
        if (mixed_in[i] > mix(0.5f, threshold, dither))
            block->choice[i] = partner[i];
    }
}

static void match_block(struct block *block, const struct swatches *swatches,
                        const uint32_t *pixels, int count)
{
    block->count = count;
    swatches_locate((float *[]){block->lab[0], block->lab[1], block->lab[2]}, pixels, count,
                    swatches->kind);
    choose_nearest(block, swatches);
}

void swatches_match(const struct swatches *swatches, const uint32_t *pixels, int count,
                    struct dither dither, uint8_t *indices)
{
    struct block block;
    for (int start = 0; start < count; start += BLOCK) {
        match_block(&block, swatches, pixels + start, min_int(BLOCK, count - start));
        if (dither.amount > 0)
            choose_dithered(&block, swatches, dither.thresholds + start, dither.amount);
        for (int i = 0; i < block.count; i++)
            indices[start + i] = (uint8_t)block.choice[i];
    }
}

/* Pixels that the cache lacks wait here until they fill a block. */
struct misses {
    uint32_t colors[BLOCK];
    int places[BLOCK], count;
};

static void settle(struct misses *misses, const struct swatches *swatches,
                   struct match_cache *cache, uint8_t *indices)
{
    struct block block;
    match_block(&block, swatches, misses->colors, misses->count);
    for (int i = 0; i < misses->count; i++) {
        uint32_t color = misses->colors[i];
        indices[misses->places[i]] = (uint8_t)block.choice[i];
        cache->entries[color_hash(color, MATCH_CACHE_BITS)] = color | (uint32_t)block.choice[i]
                                                                          << 24;
    }
    misses->count = 0;
}

void swatches_match_cached(const struct swatches *swatches, struct match_cache *cache,
                           const uint32_t *pixels, int count, uint8_t *indices)
{
    struct misses misses;
    /* An empty entry reads as black, which is true only of black's own once that is looked up. */
    if (!cache->is_primed) {
        misses = (struct misses){.count = 1};
        settle(&misses, swatches, cache, &(uint8_t){0});
        cache->is_primed = true;
    }
    misses.count = 0;
    for (int i = 0; i < count; i++) {
        uint32_t color = pixels[i] & ~OPAQUE_BLACK;
        uint32_t entry = cache->entries[color_hash(color, MATCH_CACHE_BITS)];
        indices[i] = (uint8_t)(entry >> 24);
        if ((entry & ~OPAQUE_BLACK) == color)
            continue;
        misses.colors[misses.count] = color;
        misses.places[misses.count++] = i;
        if (misses.count == BLOCK)
            settle(&misses, swatches, cache, indices);
    }
    settle(&misses, swatches, cache, indices);
}
