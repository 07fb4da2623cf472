#include "diff/pixels/mask.h"

#include <string.h>

#include "base/file.h"
#include "codec/codec.h"

static bool is_masked(const uint8_t pixel[4])
{
    return pixel[3] >= 128;
}

bool mask_read(struct bitmap *mask, const char *path, struct diag *diag)
{
    if (!codec_read_bitmap(path, mask, diag))
        return false;
    for (int i = 0; i < mask->width * mask->height; i++)
        if (!is_masked(mask->pixels[i]))
            return true;
    return diag_fail(diag, "%s: is opaque all over, so it masks everything; erase what to compare",
                     file_display_name(path));
}

void mask_apply(const struct bitmap *mask, int y, const uint8_t *expected, const uint8_t *actual,
                int width, size_t pixel_size, uint8_t *out)
{
    const uint8_t *row = bitmap_at(mask, 0, y % mask->height);
    memcpy(out, actual, (size_t)width * pixel_size);
    for (int left = 0; left < width; left += mask->width)
        for (int x = 0; x < min_int(mask->width, width - left); x++)
            if (is_masked(row + 4 * x)) {
                size_t at = (size_t)(left + x) * pixel_size;
                memcpy(out + at, expected + at, pixel_size);
            }
}
