#include "render/finish/ramps.h"

#include <stdlib.h>

#include "base/memory.h"
#include "render/art.h"
#include "render/finish/quantise.h"
#include "render/finish/ramp_links.h"
#include "render/surface/albedo.h"

enum { SLOT_BITS = 11 };

/* A shadow that takes this share of the lightness always shows, however far the next step is. */
#define SURE_SHADOW 0.07f

struct ramps {
    const struct swatches *swatches; /* or NULL: a pixel is then looked up as it is */
    int count;
    int16_t slots[1 << SLOT_BITS]; /* a hash table of the art's colours: 1 + the number of each */
    struct ramp_color colors[3 * LIMIT_RAMP_COLORS];
};

static size_t slot_of(const struct ramps *ramps, uint32_t opaque)
{
    size_t slot = color_hash(opaque, SLOT_BITS);
    while (ramps->slots[slot] && ramps->colors[ramps->slots[slot] - 1].pixel != opaque)
        slot = (slot + 1) % COUNT_OF(ramps->slots);
    return slot;
}

INLINE uint32_t color_of(uint32_t pixel, bool is_premultiplied)
{
    return (is_premultiplied ? unpremultiplied(pixel) : pixel) | OPAQUE_BLACK;
}

/* Returns false if there are too many. */
static bool add_colors(struct ramps *ramps, const uint32_t *pixels, int count,
                       bool is_premultiplied)
{
    for (int first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && pixels[end] == pixels[first];)
            end++;
        if (!is_visible(pixels[first]))
            continue;
        uint32_t color = color_of(pixels[first], is_premultiplied);
        int16_t *slot = &ramps->slots[slot_of(ramps, color)];
        if (!*slot && ramps->count == LIMIT_RAMP_COLORS)
            return false;
        if (!*slot) {
            ramps->colors[ramps->count] = (struct ramp_color){.pixel = color};
            *slot = (int16_t)++ramps->count;
        }
        ramps->colors[*slot - 1].count += (uint32_t)(end - first);
    }
    return true;
}

/* Leaves none, and reads no further, once there are too many. */
static bool count_art(struct ramps *ramps, const struct bake *bake, struct diag *diag)
{
    const struct row_window *albedo = &bake->art->windows[MAP_ALBEDO];
    memset(ramps->slots, 0, sizeof ramps->slots);
    for (int y = 0; y < albedo->height; y++) {
        if (!art_read_ahead(bake, MAP_ALBEDO, y + 1, diag))
            return false;
        if (!add_colors(ramps, (const uint32_t *)albedo->rows[y], albedo->width,
                        bake->layout->is_premultiplied)) {
            ramps->count = 0;
            break;
        }
    }
    return true;
}

bool ramps_find(struct ramps **found, const struct bake *bake, const struct swatches *swatches,
                struct diag *diag)
{
    *found = NULL;
    const struct look *look = bake->look;
    /* Flattening makes colours of its own, which only a palette brings back to any ramp. */
    if (!look->palette.ramps || look->output.layer != LAYER_FINAL ||
        (look->albedo.flatten > 0 && swatches->palette.count == 0))
        return true;
    struct ramps *ramps = memory_alloc(1, sizeof *ramps, diag);
    if (!ramps)
        return false;
    ramps->count = swatches->palette.count;
    ramps->swatches = ramps->count ? swatches : NULL;
    for (int i = 0; i < ramps->count; i++)
        ramps->colors[i] = (struct ramp_color){.pixel = swatches->pixels[i]};
    bool ok = (ramps->swatches || count_art(ramps, bake, diag)) &&
              ramps_link(ramps->colors, ramps->count, diag);
    if (ok && !ramps->swatches)
        ramps->count = ramps_extend(ramps->colors, ramps->count);
    if (ok && ramps->count > 0)
        *found = ramps;
    else
        free(ramps);
    return ok;
}

/* OKLab's lightness goes nearly as this power of a stored value. */
KERNEL(static, find_gains, (float *gains, float *const *lit, float *const *albedo, int count),
       (gains, lit, albedo, count))
{
    const float *r = lit[RED], *g = lit[GREEN], *b = lit[BLUE];
    const float *own_r = albedo[RED], *own_g = albedo[GREEN], *own_b = albedo[BLUE];
    EACH (i, count)
        gains[i] = power((luminance(r[i], g[i], b[i]) + 0.001f) /
                             (luminance(own_r[i], own_g[i], own_b[i]) + 0.001f),
                         0.73f);
}

/* `jitter`, within a half of 0, dithers between two steps. */
static uint32_t walk(const struct ramps *ramps, int start, float gain, float jitter)
{
    const struct ramp_color *color = &ramps->colors[start];
    float target = color->lab.l * gain;
    int way = gain > 1 ? LIGHTER : DARKER;
    for (bool is_first = true; color->next[way] != NO_STEP; is_first = false) {
        const struct ramp_color *next = &ramps->colors[color->next[way]];
        float gap = next->lab.l - color->lab.l, halfway = 0.5f;
        if (is_first && way == DARKER)
            halfway = min_float(halfway, SURE_SHADOW * color->lab.l / -gap);
        if ((target - color->lab.l) / gap <=
            halfway + 2 * jitter * (jitter < 0 ? halfway : 1 - halfway))
            break;
        color = next;
    }
    return color->pixel;
}

/* Each pixel's place among the colours, or NO_STEP. */
static int *find_starts(const struct ramps *ramps, const struct surface *surface,
                        struct patch albedo)
{
    struct scratch *scratch = surface->tile->scratch;
    int *starts = scratch_take(scratch, (size_t)surface->count, sizeof *starts);
    uint32_t *pixels = albedo.values;
    if (ramps->swatches) {
        uint8_t *indices = scratch_take(scratch, (size_t)surface->count, 1);
        pixels_pack(albedo, surface->albedo, surface->albedo[ALPHA]);
        swatches_match(ramps->swatches, pixels, surface->count, (struct dither){0}, indices);
        for (int i = 0; i < surface->count; i++)
            starts[i] = indices[i];
        return starts;
    }
    bool is_premultiplied = surface->tile->render->layout->is_premultiplied;
    for (int i = 0; i < surface->count; i++)
        starts[i] = i > 0 && pixels[i] == pixels[i - 1]
                        ? starts[i - 1]
                        : ramps->slots[slot_of(ramps, color_of(pixels[i], is_premultiplied))] - 1;
    return starts;
}

/* What gives light of its own keeps its lit colour. */
static void leave_emitters(int *starts, const struct surface *surface)
{
    const struct tile *tile = surface->tile;
    if (!tile_has(tile, MAP_EMISSION))
        return;
    const uint32_t *emission =
        tile_read(tile, &tile->render->maps[MAP_EMISSION], surface->rect).values;
    for (int i = 0; i < surface->count; i++)
        if (is_visible(emission[i]) && emission[i] << 8 != 0)
            starts[i] = NO_STEP;
}

static void walk_all(uint32_t *pixels, const struct ramps *ramps, const struct surface *surface,
                     const int *starts, const float *gains)
{
    float dither = surface->tile->look->palette.dither, thresholds[DITHER_SIDE] = {0};
    struct rect rect = surface->rect;
    for (int y = rect.y, i = 0; y < rect.y + rect.height; y++) {
        if (dither > 0)
            dither_row(thresholds, y);
        for (int x = rect.x; x < rect.x + rect.width; x++, i++)
            pixels[i] = starts[i] == NO_STEP || !is_visible(pixels[i])
                            ? 0
                            : walk(ramps, starts[i], gains[i],
                                   dither * (thresholds[(unsigned)x % DITHER_SIDE] - 0.5f));
    }
}

KERNEL(static, lay_steps, (float *const *lit, float *const *steps, int count), (lit, steps, count))
{
    const float *alpha = steps[ALPHA];
    for (int c = 0; c < 3; c++) {
        float *to = lit[c];
        const float *from = steps[c];
        EACH (i, count)
            to[i] = choose(alpha[i] > 0, sat(from[i]), to[i]);
    }
}

void ramps_shade(const struct surface *surface, float *const *lit)
{
    const struct tile *tile = surface->tile;
    const struct ramps *ramps = tile->render->ramps;
    if (!ramps)
        return;
    struct scratch_mark mark = scratch_mark(tile->scratch);
    struct patch pixels = tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], surface->rect);
    float *gains = surface_plane(surface), *steps[4];
    int *starts = find_starts(ramps, surface, pixels);
    leave_emitters(starts, surface);
    find_gains(gains, lit, surface->albedo, surface->count);
    walk_all(pixels.values, ramps, surface, starts, gains);
    /* The art's own colours are yet to be adjusted, as albedo.gamma and the like ask. */
    if (ramps->swatches)
        pixels_unpack(tile->scratch, pixels, steps);
    else
        albedo_unpack(tile, pixels, steps);
    lay_steps(lit, steps, surface->count);
    scratch_release(tile->scratch, mark);
}
