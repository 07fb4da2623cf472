#include "render/finish/quantise.h"

#include "image/palette.h"
#include "image/rgba8.h"
#include "render/art.h"
#include "render/halftone/threshold_map.h"
#include "render/surface/maps.h"

enum {
    BLOCK = 256, /* pixels that meet every colour while they are in the first-level cache */
    DITHER_ORDER = 3,
    DITHER_SIDE = 1 << DITHER_ORDER,

};

/* Two colours that lie far apart mix to the right tone, but as a speckle. */
#define SPREAD_PENALTY 0.03f

INLINE float linear_of(float stored)
{
    return choose(stored > 0.04045f, power((stored + 0.055f) / 1.055f, 2.4f), stored / 12.92f);
}

/* Björn Ottosson's OKLab. */
KERNEL(static, to_oklab, (float *const *lab, const uint32_t *pixels, int count),
       (lab, pixels, count))
{
    float *lightness = lab[0], *a = lab[1], *b = lab[2];
    EACH (i, count) {
        float red = linear_of(channel_of(pixels[i], RED));
        float green = linear_of(channel_of(pixels[i], GREEN));
        float blue = linear_of(channel_of(pixels[i], BLUE));
        float l = power(0.41222147f * red + 0.53633254f * green + 0.05144599f * blue, 1 / 3.f);
        float m = power(0.21190350f * red + 0.68069955f * green + 0.10739696f * blue, 1 / 3.f);
        float s = power(0.08830246f * red + 0.28171884f * green + 0.62997870f * blue, 1 / 3.f);
        lightness[i] = 0.21045426f * l + 0.79361779f * m - 0.00407205f * s;
        a[i] = 1.97799850f * l - 2.42859221f * m + 0.45059371f * s;
        b[i] = 0.02590404f * l + 0.78277177f * m - 0.80867577f * s;
    }
}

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

bool swatches_init(struct swatches *swatches, const struct bake *bake, int threads,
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
    for (int i = 0; i < palette->count; i++)
        swatches->pixels[i] = pixel_of_bytes(palette->colors[i]);
    to_oklab((float *[]){swatches->lab[0], swatches->lab[1], swatches->lab[2]}, swatches->pixels,
             palette->count);
    return true;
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
    struct block *block = scratch_take(tile->scratch, 1, sizeof *block);
    for (int start = 0, count = rect_area(pixels.rect); start < count; start += BLOCK) {
        uint32_t *words = (uint32_t *)pixels.values + start;
        block->count = min_int(BLOCK, count - start);
        to_oklab((float *[]){block->lab[0], block->lab[1], block->lab[2]}, words, block->count);
        choose_nearest(block, swatches);
        if (thresholds)
            choose_dithered(block, swatches, thresholds + start, dither);
        for (int i = 0; i < block->count; i++)
            words[i] = is_visible(words[i])
                           ? swatches->pixels[block->choice[i]] & (words[i] | 0xFFFFFF)
                           : 0;
    }
}
