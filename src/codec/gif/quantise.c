#include "codec/gif/quantise.h"

#include <stdlib.h>

#include "base/kernel.h"
#include "base/memory.h"
#include "codec/indices.h"
#include "image/quantise/choose.h"
#include "image/quantise/swatches.h"

enum { RUN_PIXELS = 4096 };

struct matching {
    const struct clip *clip;
    struct indexed_clip *indexed;
    struct swatches swatches;
    struct match_cache *caches; /* one for each worker */
};

INLINE bool is_kept(uint32_t pixel)
{
    return pixel >> 31;
}

/* Leaves only the pixels that are kept visible, and tells if any was neither opaque nor clear. */
KERNEL(static, harden, (uint32_t * out, const uint32_t *pixels, int count, bool *is_soft),
       (out, pixels, count, is_soft))
{
    uint32_t soft = 0;
    for (int i = 0; i < count; i++) {
        out[i] = is_kept(pixels[i]) ? pixels[i] : 0;
        soft |= (uint8_t)((pixels[i] >> 24) + 1) > 1;
    }
    *is_soft |= soft;
}

KERNEL(static, mark_clear, (uint8_t * indices, const uint32_t *pixels, int count, uint8_t clear),
       (indices, pixels, count, clear))
{
    EACH (i, count)
        indices[i] = is_kept(pixels[i]) ? indices[i] : clear;
}

static bool count_colors(struct histogram *histogram, const struct clip *clip, struct diag *diag)
{
    int area = clip->header.width * clip->header.height;
    bool is_soft = false;
    for (int number = 0; number < clip->count; number++) {
        for (int done = 0; done < area; done += RUN_PIXELS) {
            uint32_t run[RUN_PIXELS];
            int count = min_int(RUN_PIXELS, area - done);
            harden(run, clip->frames[number].pixels + done, count, &is_soft);
            if (!histogram_add(histogram, run, count, diag))
                return false;
        }
    }
    if (is_soft)
        diag_note(diag,
                  "has soft edges, which a GIF makes hard; set output.background, or write a WebP");
    return true;
}

/* An animation wants a clear index even if it is opaque: that is how a frame leaves a pixel as it
 * was. It gives that up only to hold exactly 256 colours. */
static bool choose_palette(struct indexed_clip *indexed, const struct clip *clip, struct diag *diag)
{
    const struct sink_header *header = &clip->header;
    struct histogram histogram = {0};
    bool ok = true, wants_clear = header->has_alpha;
    if (header->palette) {
        indexed->palette = *header->palette;
        wants_clear |= clip->count > 1 && header->palette->count < LIMIT_PALETTE_COLORS;
    } else {
        ok = count_colors(&histogram, clip, diag);
        wants_clear |= clip->count > 1 && histogram.bin_count != LIMIT_PALETTE_COLORS;
        ok = ok && palette_choose(&indexed->palette, &histogram, LIMIT_PALETTE_COLORS - wants_clear,
                                  diag);
    }
    int clear = indices_clear(&indexed->palette);
    indexed->clear = wants_clear || clear < indexed->palette.count ? clear : NO_INDEX;
    histogram_free(&histogram);
    return ok;
}

static bool match_frame(void *context, int number, int worker, struct diag *diag)
{
    (void)diag;
    const struct matching *self = context;
    const struct sink_header *header = &self->clip->header;
    int area = header->width * header->height;
    const uint32_t *pixels = self->clip->frames[number].pixels;
    uint8_t *indices = self->indexed->indices + (size_t)area * number;
    if (self->indexed->palette.count > 0)
        swatches_match_cached(&self->swatches, &self->caches[worker], pixels, area, indices);
    if (header->has_alpha)
        mark_clear(indices, pixels, area, (uint8_t)self->indexed->clear);
    return true;
}

bool gif_quantise(struct indexed_clip *indexed, const struct clip *clip, struct diag *diag)
{
    const struct sink_header *header = &clip->header;
    int area = header->width * header->height;
    *indexed =
        (struct indexed_clip){.indices = memory_zeroed((size_t)clip->count, (size_t)area, diag)};
    if (!indexed->indices || !choose_palette(indexed, clip, diag))
        return false;
    if (header->palette) {
        struct indices table;
        indices_init(&table, header->palette);
        for (int i = 0; i < clip->count; i++)
            indices_of_row(&table, (const uint8_t *)clip->frames[i].pixels, area,
                           indexed->indices + (size_t)area * i);
        return true;
    }
    struct matching matching = {.clip = clip, .indexed = indexed};
    swatches_init(&matching.swatches, &indexed->palette, SWATCHES_CHOSEN);
    matching.caches = memory_zeroed((size_t)header->workers, sizeof *matching.caches, diag);
    bool ok = matching.caches && clip_each_frame(clip, match_frame, &matching, diag);
    free(matching.caches);
    return ok;
}
