/* A separable tent filter: bilinear when it enlarges, and as wide as an output pixel when it
 * shrinks, so that no pixel of the map is passed over. Each row of the map is resampled across as
 * it arrives, and a ring holds as many of those as one output row spans. */
#include "image/resample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/kernel.h"
#include "base/memory.h"
#include "image/bitmap.h"

enum { STRIP_ROWS = 16 };

typedef float float_x4 __attribute__((vector_size(16)));

/* Output pixel i is made of `taps` pixels from first[i] on, with weights from [i * taps] on. */
struct axis {
    int taps;
    int *first;
    float *weights;
};

struct resampler {
    struct row_source source;
    struct row_source *map;
    enum resample_kind kind;
    struct axis across, down;
    struct row_window strip;
    float *map_row, *ring, *sum; /* a grey a pixel, or its colour times its alpha, and the alpha */
    int next_map_row, next_row;
};

static void weigh_taps(float *weights, int taps, double center, double radius)
{
    double total = 0;
    for (int i = 0; i < taps; i++)
        total += fmax(radius - fabs(i - center), 0);
    for (int i = 0; i < taps; i++)
        weights[i] = (float)(fmax(radius - fabs(i - center), 0) / total);
}

static bool axis_init(struct axis *axis, int from, int to, bool blends, struct diag *diag)
{
    double scale = (double)from / to, radius = fmax(scale, 1);
    axis->taps = blends ? min_int((int)ceil(2 * radius), from) : 1;
    axis->first = memory_alloc((size_t)to, sizeof *axis->first, diag);
    axis->weights = memory_alloc((size_t)to * axis->taps, sizeof *axis->weights, diag);
    if (!axis->first || !axis->weights)
        return false;
    for (int i = 0; i < to; i++) {
        double center = (i + 0.5) * from / to - 0.5;
        int first = (int)floor(center - (blends ? radius : 0.5)) + 1;
        axis->first[i] = clamp_int(first, 0, from - axis->taps);
        weigh_taps(axis->weights + i * axis->taps, axis->taps, center - axis->first[i], radius);
    }
    return true;
}

INLINE void weigh_pixel(float out[4], int red, int green, int blue, int alpha, int black_counts)
{
    float weight = (float)(alpha * min_int(red | green | blue | black_counts, 1));
    out[0] = (float)red * weight;
    out[1] = (float)green * weight;
    out[2] = (float)blue * weight;
    out[3] = weight;
}

KERNEL(static, load_row,
       (float *out, const uint8_t *in, int width, enum pixel_format format, int black_counts),
       (out, in, width, format, black_counts))
{
    const uint16_t *deep = (const void *)in;
    if (format == PIXEL_GRAY16) {
        EACH (x, width)
            out[x] = deep[x];
    } else if (format == PIXEL_GRAY_FLOAT) {
        memcpy(out, in, (size_t)width * sizeof *out);
    } else if (format == PIXEL_RGBA8) {
        EACH (x, width)
            weigh_pixel(out + 4 * x, in[4 * x], in[4 * x + 1], in[4 * x + 2], in[4 * x + 3],
                        black_counts);
    } else {
        EACH (x, width)
            weigh_pixel(out + 4 * x, deep[4 * x], deep[4 * x + 1], deep[4 * x + 2], deep[4 * x + 3],
                        black_counts);
    }
}

INLINE void filter_across(float *out, const float *in, const struct axis *axis, int width,
                          int channels)
{
    const float *weights = axis->weights;
    for (int x = 0; x < width; x++) {
        const float *taps = in + channels * axis->first[x];
        float_x4 sum = {0};
        for (int i = 0; i < axis->taps; i++) {
            float_x4 pixel = {0};
            memcpy(&pixel, taps + channels * i, channels * sizeof(float));
            sum += pixel * *weights++;
        }
        memcpy(out + channels * x, &sum, channels * sizeof(float));
    }
}

KERNEL(static, add_scaled, (float *sum, const float *in, float weight, int count),
       (sum, in, weight, count))
{
    EACH (i, count)
        sum[i] += in[i] * weight;
}

/* Takes the weights out of the colours. */
KERNEL(static, unweigh, (float *pixels, int width), (pixels, width))
{
    EACH (x, width) {
        float alpha = pixels[4 * x + 3], scale = alpha > 0 ? 1 / alpha : 0;
        pixels[4 * x] *= scale;
        pixels[4 * x + 1] *= scale;
        pixels[4 * x + 2] *= scale;
        pixels[4 * x + 3] = alpha;
    }
}

KERNEL(static, store_samples, (uint8_t * out, const float *in, int count, bool is_deep),
       (out, in, count, is_deep))
{
    uint16_t *deep = (void *)out;
    if (is_deep) {
        EACH (i, count)
            deep[i] = (uint16_t)min_int((int)(in[i] + 0.5f), UINT16_MAX);
    } else {
        EACH (i, count)
            out[i] = (uint8_t)(int)(in[i] + 0.5f);
    }
}

static int channels_of(const struct resampler *self)
{
    return pixel_describe(self->source.format).channels;
}

static float *ring_row(const struct resampler *self, int map_y)
{
    return self->ring + (size_t)(map_y % self->down.taps) * self->source.width * channels_of(self);
}

static void resample_across(struct resampler *self, const uint8_t *row, float *out)
{
    load_row(self->map_row, row, self->map->width, self->source.format,
             self->kind != RESAMPLE_NORMALS);
    if (channels_of(self) == 1)
        filter_across(out, self->map_row, &self->across, self->source.width, 1);
    else
        filter_across(out, self->map_row, &self->across, self->source.width, 4);
}

/* Brings the map's rows before `end` into the ring. */
static bool advance(struct resampler *self, int end, struct diag *diag)
{
    struct row_source *map = self->map;
    for (; self->next_map_row < end; self->next_map_row++) {
        int y = self->next_map_row;
        if (y % STRIP_ROWS == 0 &&
            !map->read(map, self->strip.rows, min_int(STRIP_ROWS, map->height - y), diag))
            return false;
        resample_across(self, self->strip.rows[y % STRIP_ROWS], ring_row(self, y));
    }
    return true;
}

static void resample_down(struct resampler *self, int y, uint8_t *row)
{
    int count = self->source.width * channels_of(self);
    memset(self->sum, 0, count * sizeof *self->sum);
    for (int i = 0; i < self->down.taps; i++)
        add_scaled(self->sum, ring_row(self, self->down.first[y] + i),
                   self->down.weights[y * self->down.taps + i], count);
    if (channels_of(self) == 4)
        unweigh(self->sum, self->source.width);
    if (self->source.format == PIXEL_GRAY_FLOAT)
        memcpy(row, self->sum, count * sizeof *self->sum);
    else
        store_samples(row, self->sum, count, self->source.format != PIXEL_RGBA8);
}

static bool read_rows(struct row_source *source, uint8_t *const *rows, int count, struct diag *diag)
{
    struct resampler *self = (struct resampler *)source;
    struct row_source *map = self->map;
    if (!self->strip.rows) {
        map->format = source->format;
        if (!rows_allocate(&self->strip, map->width, STRIP_ROWS, map->format, diag))
            return false;
    }
    for (int i = 0; i < count; i++, self->next_row++) {
        if (!advance(self, self->down.first[self->next_row] + self->down.taps, diag))
            return false;
        resample_down(self, self->next_row, rows[i]);
    }
    /* The map checks its file's end with its last row. */
    return self->next_row < source->height || advance(self, map->height, diag);
}

static void close_source(struct row_source *source)
{
    struct resampler *self = (struct resampler *)source;
    free(self->sum);
    free(self->ring);
    free(self->map_row);
    window_free(&self->strip);
    free(self->down.first);
    free(self->down.weights);
    free(self->across.first);
    free(self->across.weights);
    source_close(self->map);
    free(self);
}

static bool allocate(struct resampler *self, struct diag *diag)
{
    int width = self->source.width;
    bool blends = self->kind != RESAMPLE_NEAREST && self->map->format != PIXEL_GRAY_FLOAT;
    if (!axis_init(&self->across, self->map->width, width, blends, diag) ||
        !axis_init(&self->down, self->map->height, self->source.height, blends, diag))
        return false;
    self->map_row = memory_alloc((size_t)self->map->width, sizeof(float_x4), diag);
    self->ring = memory_alloc((size_t)width * self->down.taps, sizeof(float_x4), diag);
    self->sum = memory_alloc((size_t)width, sizeof(float_x4), diag);
    return self->map_row && self->ring && self->sum;
}

struct row_source *resample_open(struct row_source *map, int width, int height,
                                 enum resample_kind kind, struct diag *diag)
{
    struct resampler *self = memory_zeroed(1, sizeof *self, diag);
    if (!self) {
        source_close(map);
        return NULL;
    }
    self->map = map;
    self->kind = kind;
    self->source = *map;
    self->source.width = width;
    self->source.height = height;
    self->source.has_alpha |= kind == RESAMPLE_NORMALS;
    self->source.read = read_rows;
    self->source.close = close_source;
    if (allocate(self, diag))
        return &self->source;
    close_source(&self->source);
    return NULL;
}
