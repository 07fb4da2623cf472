#include "image/reel.h"

#include <stdlib.h>

#include "base/memory.h"

struct bitmap *reel_add_bitmap(struct reel *reel, int width, int height, const char *name,
                               struct diag *diag)
{
    reel->pixel_count += (int64_t)width * height;
    if (reel->pixel_count > LIMIT_IMAGE_PIXELS) {
        diag_fail(diag, "%s: its frames together are past the limit of 2^28 pixels", name);
        return NULL;
    }
    if (!memory_reserve(&reel->bitmaps, &reel->bitmap_capacity, (size_t)reel->bitmap_count + 1,
                        sizeof *reel->bitmaps, diag))
        return NULL;
    struct bitmap *bitmap = &reel->bitmaps[reel->bitmap_count];
    if (!bitmap_allocate(bitmap, width, height, diag))
        return NULL;
    reel->bitmap_count++;
    return bitmap;
}

void reel_free(struct reel *reel)
{
    for (int i = 0; i < reel->bitmap_count; i++)
        free(reel->bitmaps[i].pixels);
    free(reel->bitmaps);
    timeline_free(&reel->timeline);
    *reel = (struct reel){0};
}
