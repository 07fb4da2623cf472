#include "image/quantise/histogram.h"

#include <stdlib.h>

#include "base/memory.h"
#include "image/palette.h"
#include "image/rgba8.h"

enum { LEAST_SLOT_BITS = 9, MOST_SLOT_BITS = 16 };

/* Blue loses a bit first, and green, which the eye resolves best, last. */
static uint32_t key_mask(int lost_bits)
{
    uint32_t red = 0xFFu << (lost_bits + 1) / 3 & 0xFF, green = 0xFFu << lost_bits / 3 & 0xFF;
    uint32_t blue = 0xFFu << (lost_bits + 2) / 3 & 0xFF;
    return red | green << 8 | blue << 16;
}

INLINE void add_bin(struct histogram *histogram, struct histogram_bin more, uint32_t mask)
{
    uint32_t key = (more.key & mask) | OPAQUE_BLACK;
    uint32_t slot = color_hash(key, histogram->slot_bits), last = (1u << histogram->slot_bits) - 1;
    while (histogram->slots[slot].key != key && histogram->slots[slot].key)
        slot = (slot + 1) & last;
    struct histogram_bin *bin = &histogram->slots[slot];
    histogram->bin_count += !bin->key;
    bin->key = key;
    bin->count += more.count;
    for (int c = 0; c < 3; c++)
        bin->sums[c] += more.sums[c];
}

/* Moves to a larger table or, from the largest, to coarser colours. */
static bool make_room(struct histogram *histogram, struct diag *diag)
{
    struct histogram next = {
        .slot_bits = clamp_int(histogram->slot_bits + 2, LEAST_SLOT_BITS, MOST_SLOT_BITS),
        .lost_bits = histogram->lost_bits + (histogram->slot_bits == MOST_SLOT_BITS),
    };
    next.slots = memory_zeroed((size_t)1 << next.slot_bits, sizeof *next.slots, diag);
    if (!next.slots)
        return false;
    for (int i = 0; i < histogram_slot_count(histogram); i++)
        if (histogram->slots[i].key)
            add_bin(&next, histogram->slots[i], key_mask(next.lost_bits));
    free(histogram->slots);
    *histogram = next;
    return true;
}

bool histogram_add(struct histogram *histogram, const uint32_t *pixels, int count,
                   struct diag *diag)
{
    if (!histogram->slots && !make_room(histogram, diag))
        return false;
    uint32_t mask = key_mask(histogram->lost_bits);
    for (int first = 0, end; first < count; first = end) {
        uint32_t pixel = pixels[first];
        for (end = first + 1; end < count && pixels[end] == pixel;)
            end++;
        if (!is_visible(pixel))
            continue;
        struct histogram_bin run = {.key = pixel, .count = (uint32_t)(end - first)};
        for (int c = 0; c < 3; c++)
            run.sums[c] = (uint64_t)byte_of(pixel, c) * run.count;
        add_bin(histogram, run, mask);
        while (2 * histogram->bin_count > histogram_slot_count(histogram)) {
            if (!make_room(histogram, diag))
                return false;
            mask = key_mask(histogram->lost_bits);
        }
    }
    return true;
}

void histogram_free(struct histogram *histogram)
{
    free(histogram->slots);
    *histogram = (struct histogram){0};
}
