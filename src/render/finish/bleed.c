#include "render/finish/bleed.h"

#include "image/rgba8.h"
#include "render/kernels/distance.h"

enum { RGB_BITS = 0xFFFFFF };

INLINE uint32_t first_visible(uint32_t a, uint32_t b)
{
    return is_visible(a) ? a : b;
}

/* The default distance: the eight neighbours, sides before corners. Clear pixels are 0. */
KERNEL(static, bleed_one, (uint32_t * to, const uint32_t *from, struct rect rect), (to, from, rect))
{
    struct inner_run run = inner_run_of(rect);
    int row = rect.width;
    EACH (n, run.count) {
        int i = run.first + n;
        uint32_t side = first_visible(first_visible(from[i - 1], from[i + 1]),
                                      first_visible(from[i - row], from[i + row]));
        uint32_t corner = first_visible(first_visible(from[i - row - 1], from[i - row + 1]),
                                        first_visible(from[i + row - 1], from[i + row + 1]));
        to[i] = first_visible(from[i], first_visible(side, corner) & RGB_BITS);
    }
}

static struct patch bleed_far(struct scratch *scratch, struct patch pixels, struct rect rect,
                              int distance)
{
    const uint32_t *words = pixels.values;
    uint8_t *is_seed = patch_new(scratch, pixels.rect, 1).values;
    for (int i = 0; i < rect_area(pixels.rect); i++)
        is_seed[i] = is_visible(words[i]);
    struct seeds seeds = {.rect = pixels.rect, .is_seed = is_seed};
    struct distances found = distances_find(scratch, &seeds, rect, distance, PEN_ROUND, true);
    struct patch result = distances_fetch(found, pixels);
    const float *squared = found.squared.values;
    uint32_t *bled = result.values;
    for (int i = 0; i < rect_area(rect); i++)
        bled[i] &= squared[i] == 0 ? ~0u : squared[i] < square(distance + 0.5f) ? RGB_BITS : 0;
    return result;
}

struct patch bleed_colors(struct scratch *scratch, struct patch pixels, struct rect rect,
                          int distance)
{
    if (distance > 1)
        return bleed_far(scratch, pixels, rect, distance);
    struct patch result = patch_new(scratch, pixels.rect, pixels.size);
    bleed_one(result.values, pixels.values, pixels.rect);
    return result;
}
