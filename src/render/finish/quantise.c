#include "render/finish/quantise.h"

#include "image/palette.h"
#include "image/rgba8.h"
#include "render/art.h"
#include "render/halftone/threshold_map.h"
#include "render/surface/maps.h"

enum { DITHER_ORDER = 3, DITHER_SIDE = 1 << DITHER_ORDER };

static bool collect_albedo(struct palette *palette, const struct bake *bake, struct diag *diag)
{
    const struct row_window *albedo = &bake->art->windows[MAP_ALBEDO];
    struct palette_collector collector = {0};
    for (int y = 0; y < albedo->height; y++)
        if (!palette_collect(&collector, (const uint32_t *)albedo->rows[y], albedo->width,
                             bake->layout->is_premultiplied))
            return diag_fail(diag,
                             "%s: has more colours than the limit of 256 for a palette; give "
                             "palette.colors a list or a file instead of \"albedo\"",
                             art_albedo(bake->art)->name);
    *palette = collector.palette;
    return true;
}

bool swatches_find(struct swatches *swatches, const struct bake *bake, int threads,
                   struct diag *diag)
{
    const struct palette_choice *choice = &bake->look->palette.colors;
    struct palette *palette = &swatches->palette;
    palette->count = 0;
    if (choice->origin == PALETTE_NONE || bake->look->output.layer != LAYER_FINAL)
        return true;
    if (choice->origin != PALETTE_ALBEDO)
        *palette = choice->origin == PALETTE_LIST ? choice->list : bake->files->palette;
    else if (!art_read_all(bake, threads, diag) || !collect_albedo(palette, bake, diag))
        return false;
    swatches_init(swatches, palette, SWATCHES_GIVEN);
    return true;
}

static const float *dither_thresholds(struct scratch *scratch, struct rect rect)
{
    float *thresholds = scratch_floats(scratch, rect_area(rect)), *row = thresholds;
    for (int y = rect.y; y < rect.y + rect.height; y++, row += rect.width)
        for (int x = 0; x < rect.width; x++)
            row[x] = x >= DITHER_SIDE ? row[x - DITHER_SIDE]
                                      : (bayer_rank(rect.x + x, y, DITHER_ORDER) + 0.5f) /
                                            (DITHER_SIDE * DITHER_SIDE);
    return thresholds;
}

void swatches_snap(const struct swatches *swatches, const struct tile *tile, struct patch pixels)
{
    float dither = tile->look->palette.dither;
    const float *thresholds = dither > 0 ? dither_thresholds(tile->scratch, pixels.rect) : NULL;
    int count = rect_area(pixels.rect);
    uint32_t *words = pixels.values;
    uint8_t *indices = scratch_take(tile->scratch, (size_t)count, 1);
    swatches_match(swatches, words, count, (struct dither){thresholds, dither}, indices);
    for (int i = 0; i < count; i++)
        words[i] = is_visible(words[i]) ? swatches->pixels[indices[i]] & (words[i] | 0xFFFFFF) : 0;
}
