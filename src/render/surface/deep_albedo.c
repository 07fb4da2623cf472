#include "render/surface/deep_albedo.h"

#include <stdlib.h>

#include "base/maths.h"
#include "base/memory.h"
#include "image/convert.h"

struct splitter {
    struct row_source source, *deep;
    uint16_t *samples; /* one row */
};

KERNEL(static, keep_remainders,
       (int8_t * remainders, const uint16_t *samples, const uint8_t *rounded, int count),
       (remainders, samples, rounded, count))
{
    EACH (i, count)
        remainders[i] = (int8_t)min_int(samples[i] - 257 * rounded[i], INT8_MAX);
}

static bool read_split(struct row_source *source, uint8_t *const *rows, int count,
                       struct diag *diag)
{
    struct splitter *splitter = (struct splitter *)source;
    int samples = 4 * source->width;
    if (!splitter->deep->read(splitter->deep, rows, count, diag))
        return false;
    for (int y = 0; y < count; y++) {
        memcpy(splitter->samples, rows[y], (size_t)samples * sizeof *splitter->samples);
        convert_row(rows[y], PIXEL_RGBA8, splitter->samples, PIXEL_RGBA16, source->width);
        keep_remainders((int8_t *)rows[y] + samples, splitter->samples, rows[y], samples);
    }
    return true;
}

static void close_splitter(struct row_source *source)
{
    struct splitter *splitter = (struct splitter *)source;
    source_close(splitter->deep);
    free(splitter);
}

struct row_source *deep_albedo_open(struct row_source *deep, struct diag *diag)
{
    struct splitter *splitter =
        memory_alloc(1, sizeof *splitter + (size_t)deep->width * pixel_bytes(PIXEL_RGBA16), diag);
    if (!splitter) {
        source_close(deep);
        return NULL;
    }
    *splitter = (struct splitter){*deep, deep, (uint16_t *)(splitter + 1)};
    splitter->source.format = PIXEL_RGBA8;
    splitter->source.read = read_split;
    splitter->source.close = close_splitter;
    deep->format = PIXEL_RGBA16;
    return &splitter->source;
}

KERNEL(static, add_remainders, (float *values, const uint32_t *remainders, int count, int channel),
       (values, remainders, count, channel))
{
    EACH (i, count)
        values[i] += ((int32_t)(remainders[i] << (24 - 8 * channel)) >> 24) * (1 / 65535.f);
}

void deep_albedo_restore(const struct tile *tile, struct rect rect, float *const *rgb)
{
    const struct raster *albedo = &tile->render->maps[MAP_ALBEDO];

    /* The remainders lie as the same frame would, one sheet further to the right. */
    const struct frame_state *own = tile->frame_state;
    struct frame frame = *own->frame;
    frame.source.x += albedo->window->width;
    struct tile beside = *tile;
    beside.frame_state = &(struct frame_state){
        .frame = &frame, .art = own->art, .padded = own->padded, .wraps = own->wraps};
    const uint32_t *remainders = tile_read_closed(&beside, albedo, rect).values;
    for (int c = 0; c < 3; c++)
        add_remainders(rgb[c], remainders, rect_area(rect), c);
}
