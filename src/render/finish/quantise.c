#include "render/finish/quantise.h"

#include <stdlib.h>

#include "base/memory.h"
#include "image/quantise/choose.h"
#include "render/art.h"
#include "render/halftone/threshold_map.h"

enum { RUN = 256 };

bool albedo_collect(struct palette_collector *collector, const struct bake *bake, struct diag *diag)
{
    const struct row_window *albedo = &bake->art->windows[MAP_ALBEDO];
    *collector = (struct palette_collector){0};
    for (int y = 0; y < albedo->height && !collector->overflows; y++) {
        if (!art_read_ahead(bake, MAP_ALBEDO, y + 1, diag))
            return false;
        palette_collect(collector, (const uint32_t *)albedo->rows[y], albedo->width,
                        bake->layout->is_premultiplied);
    }
    return true;
}

bool swatches_find(struct swatches *swatches, const struct bake *bake, struct diag *diag)
{
    const struct palette_choice *choice = &bake->look->palette.colors;
    struct palette_collector collector;
    swatches->palette.count = 0;
    if (bake->look->output.layer != LAYER_FINAL)
        return true;
    if (choice->origin == PALETTE_LIST || choice->origin == PALETTE_FILE)
        swatches_init(swatches,
                      choice->origin == PALETTE_LIST ? &choice->list : &bake->files->palette,
                      SWATCHES_GIVEN);
    if (choice->origin != PALETTE_ALBEDO)
        return true;
    if (!albedo_collect(&collector, bake, diag))
        return false;
    if (collector.overflows)
        return diag_fail(diag,
                         "%s: has more colours than the limit of 256 for a palette; give "
                         "palette.colors a number, a list or a file instead of \"albedo\"",
                         art_albedo(bake->art)->name);
    swatches_init(swatches, &collector.palette, SWATCHES_GIVEN);
    return true;
}

/* Visible pixels wait here, so that clear ones cost nothing and short rows fill a vector. */
struct run {
    uint32_t *places[RUN], pixels[RUN];
    float thresholds[RUN];
    int count;
};

static void snap_run(struct run *run, const struct snapping *snapping)
{
    const struct swatches *swatches = snapping->swatches;
    uint8_t indices[RUN];
    if (snapping->cache && snapping->dither == 0)
        swatches_match_cached(swatches, snapping->cache, run->pixels, run->count, indices);
    else
        swatches_match(swatches, run->pixels, run->count,
                       (struct dither){run->thresholds, snapping->dither}, indices);
    for (int i = 0; i < run->count; i++)
        *run->places[i] = swatches->pixels[indices[i]] & (run->pixels[i] | ~OPAQUE_BLACK);
    run->count = 0;
}

void dither_row(float thresholds[DITHER_SIDE], int y)
{
    for (int x = 0; x < DITHER_SIDE; x++)
        thresholds[x] = (bayer_rank(x, y, DITHER_ORDER) + 0.5f) / (DITHER_SIDE * DITHER_SIDE);
}

void swatches_snap(const struct snapping *snapping, struct patch pixels)
{
    struct run run;
    struct rect rect = pixels.rect;
    uint32_t *pixel = pixels.values;
    float thresholds[DITHER_SIDE] = {0};
    int dot_side = snapping->dot_side;
    run.count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        if (snapping->dither > 0)
            dither_row(thresholds, y / dot_side);
        for (int x = rect.x; x < rect.x + rect.width; x++, pixel++) {
            if (!is_visible(*pixel)) {
                *pixel = 0;
                continue;
            }
            run.places[run.count] = pixel;
            run.pixels[run.count] = *pixel;
            run.thresholds[run.count++] = thresholds[(unsigned)(x / dot_side) % DITHER_SIDE];
            if (run.count == RUN)
                snap_run(&run, snapping);
        }
    }
    snap_run(&run, snapping);
}

bool swatches_choose(struct swatches *swatches, const struct histogram *histogram, int most,
                     struct diag *diag)
{
    struct palette palette;
    bool ok = palette_choose(&palette, histogram, most, diag);
    swatches_init(swatches, &palette, SWATCHES_CHOSEN);
    return ok;
}

static struct patch patch_of(const struct bitmap *bitmap)
{
    return (struct patch){{0, 0, bitmap->width, bitmap->height}, sizeof(uint32_t), bitmap->pixels};
}

bool reel_reduce_colors(struct reel *reel, const struct palette_params *params, int zoom,
                        struct diag *diag)
{
    struct histogram histogram = {0};
    struct swatches swatches;
    bool ok = true;
    if (params->colors.origin != PALETTE_CHOSEN)
        return true;
    for (int i = 0; ok && i < reel->bitmap_count; i++) {
        struct patch pixels = patch_of(&reel->bitmaps[i]);
        ok = histogram_add(&histogram, pixels.values, rect_area(pixels.rect), diag);
    }
    ok = ok && swatches_choose(&swatches, &histogram, params->colors.count, diag);
    histogram_free(&histogram);
    struct match_cache *cache = ok ? memory_zeroed(1, sizeof *cache, diag) : NULL;
    if (!cache)
        return false;
    for (int i = 0; i < reel->bitmap_count; i++)
        swatches_snap(&(struct snapping){&swatches, cache, params->dither, zoom},
                      patch_of(&reel->bitmaps[i]));
    free(cache);
    return true;
}
