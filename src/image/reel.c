#include "image/reel.h"

#include <stdlib.h>

#include "image/palette.h"
#include "image/rgba8.h"

static bool has_soft_alpha(const uint32_t *pixels, int count)
{
    bool is_soft = false;
    for (int i = 0; i < count; i++)
        is_soft |= byte_of(pixels[i], 3) % UINT8_MAX != 0;
    return is_soft;
}

bool reel_find_palette(const struct reel *reel, struct palette *palette)
{
    struct palette_collector collector = {0};
    for (int i = 0; i < reel->bitmap_count; i++) {
        const uint32_t *pixels = (const uint32_t *)reel->bitmaps[i].pixels;
        int count = reel->bitmaps[i].width * reel->bitmaps[i].height;
        if (has_soft_alpha(pixels, count) || !palette_collect(&collector, pixels, count, false))
            return false;
    }
    for (int i = 0; i < collector.palette.count; i++)
        if (!palette_has(palette, pixel_of_bytes(collector.palette.colors[i])))
            *palette = collector.palette;
    return palette->count > 0 && palette_can_be_clear(palette);
}

void reel_free(struct reel *reel)
{
    for (int i = 0; i < reel->bitmap_count; i++)
        free(reel->bitmaps[i].pixels);
    free(reel->bitmaps);
    timeline_free(&reel->timeline);
    *reel = (struct reel){0};
}
