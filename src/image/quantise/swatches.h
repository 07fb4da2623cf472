/* Finds the nearest colours of a palette, in OKLab, with or without ordered dithering. */
#pragma once

#include "image/oklab.h"
#include "image/palette.h"

/* OKLab sets the darkest colours much further apart than a screen shows them. A palette that is
 * chosen for a picture would be spent on them, so there black is taken as a very dark grey. */
enum swatch_kind { SWATCHES_GIVEN, SWATCHES_CHOSEN };

struct swatches {
    struct palette palette; /* of no colours, if there is none */
    enum swatch_kind kind;
    float lab[3][LIMIT_PALETTE_COLORS];
    uint32_t pixels[LIMIT_PALETTE_COLORS]; /* opaque */
};

void swatches_init(struct swatches *swatches, const struct palette *palette, enum swatch_kind kind);

/* Where RGBA8 pixels lie in the space in which swatches of this kind are compared. */
void swatches_locate(float *const *lab, const uint32_t *pixels, int count, enum swatch_kind kind);

struct dither {
    const float *thresholds; /* from 0 to 1, one a pixel */
    float amount;            /* 0 takes the nearest colour, and reads no threshold */
};

/* Gives each RGBA8 pixel the index of a colour, whatever its alpha. Of equals it is the first. */
void swatches_match(const struct swatches *swatches, const uint32_t *pixels, int count,
                    struct dither dither, uint8_t *indices);

enum { MATCH_CACHE_BITS = 16 };

/* Starts as {0}, and serves one thread and one palette. */
struct match_cache {
    bool is_primed;
    uint32_t entries[1 << MATCH_CACHE_BITS]; /* a colour, with its index in place of alpha */
};

/* The same without dither, and many times faster where colours come again. */
void swatches_match_cached(const struct swatches *swatches, struct match_cache *cache,
                           const uint32_t *pixels, int count, uint8_t *indices);

INLINE struct oklab swatch_color(const struct swatches *swatches, int index)
{
    return (struct oklab){swatches->lab[0][index], swatches->lab[1][index],
                          swatches->lab[2][index]};
}
