/* How often each colour appears, in any number of pictures. */
#pragma once

#include "base/diag.h"

struct histogram_bin {
    uint32_t key; /* the colour, as precisely as colours are told apart; 0 in a free slot */
    uint32_t count;
    uint64_t sums[3]; /* of red, green and blue */
};

/* Starts as {0}. Colours are counted exactly until there are tens of thousands, and then lose
 * their lowest bits. What it holds does not depend on the order in which pixels are added. */
struct histogram {
    struct histogram_bin *slots; /* a hash table */
    int slot_bits, bin_count;
    int lost_bits; /* over the three channels */
};

/* Counts visible RGBA8 pixels, whatever their alpha, up to 2^32 in all. */
bool histogram_add(struct histogram *histogram, const uint32_t *pixels, int count,
                   struct diag *diag);

void histogram_free(struct histogram *histogram);

INLINE int histogram_slot_count(const struct histogram *histogram)
{
    return histogram->slots ? 1 << histogram->slot_bits : 0;
}
