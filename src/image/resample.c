/* A separable tent filter: bilinear when it enlarges, and as wide as an output pixel when it
 * shrinks, so that no pixel of the map is passed over. Each row of the map is resampled across as
 * it arrives, and a ring holds as many of those as one output row spans. */
#include "image/resample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/picture.h"

enum { BAND_ROWS = 16 };

/* Three samples times their weight, and the weight, which is alpha. */
typedef float weighted __attribute__((vector_size(16)));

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
    struct row_window band;
    weighted *map_row, *ring, *sum;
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

static weighted load_pixel(const void *row, int x, enum pixel_format format)
{
    const uint8_t *shallow = (const uint8_t *)row + 4 * x;
    const uint16_t *deep = row;
    if (format == PIXEL_RGBA8)
        return (weighted){shallow[0], shallow[1], shallow[2], shallow[3]};
    if (format == PIXEL_RGBA16)
        return (weighted){deep[4 * x], deep[4 * x + 1], deep[4 * x + 2], deep[4 * x + 3]};
    return (weighted){deep[x], 0, 0, 1};
}

static void store_pixel(void *row, int x, enum pixel_format format, weighted pixel)
{
    uint8_t *shallow = row;
    uint16_t *deep = row;
    float top = format == PIXEL_RGBA8 ? UINT8_MAX : UINT16_MAX;
    int channels = format == PIXEL_GRAY16 ? 1 : 4;
    for (int i = 0; i < channels; i++) {
        float sample = pixel[i] < top ? pixel[i] + 0.5f : top;
        if (format == PIXEL_RGBA8)
            shallow[4 * x + i] = (uint8_t)sample;
        else
            deep[channels * x + i] = (uint16_t)sample;
    }
}

static weighted *ring_row(const struct resampler *self, int map_y)
{
    return self->ring + (size_t)(map_y % self->down.taps) * self->source.width;
}

static void resample_across(struct resampler *self, const uint8_t *row, weighted *out)
{
    for (int x = 0; x < self->map->width; x++) {
        weighted pixel = load_pixel(row, x, self->source.format);
        bool is_missing = self->kind == RESAMPLE_NORMALS && pixel[0] + pixel[1] + pixel[2] == 0;
        float weight = is_missing ? 0 : pixel[3];
        pixel[3] = 1;
        self->map_row[x] = pixel * weight;
    }
    const float *weights = self->across.weights;
    for (int x = 0; x < self->source.width; x++) {
        weighted sum = {0};
        for (int i = 0; i < self->across.taps; i++)
            sum += self->map_row[self->across.first[x] + i] * *weights++;
        out[x] = sum;
    }
}

/* Brings the map's rows before `end` into the ring. */
static bool advance(struct resampler *self, int end, struct diag *diag)
{
    struct row_source *map = self->map;
    for (; self->next_map_row < end; self->next_map_row++) {
        int y = self->next_map_row;
        if (y % BAND_ROWS == 0 &&
            !map->read(map, self->band.rows, min_int(BAND_ROWS, map->height - y), diag))
            return false;
        resample_across(self, self->band.rows[y % BAND_ROWS], ring_row(self, y));
    }
    return true;
}

static void resample_down(struct resampler *self, int y, uint8_t *row)
{
    int width = self->source.width;
    memset(self->sum, 0, width * sizeof *self->sum);
    for (int i = 0; i < self->down.taps; i++) {
        const weighted *in = ring_row(self, self->down.first[y] + i);
        float weight = self->down.weights[y * self->down.taps + i];
        for (int x = 0; x < width; x++)
            self->sum[x] += in[x] * weight;
    }
    for (int x = 0; x < width; x++) {
        float alpha = self->sum[x][3];
        weighted pixel = alpha > 0 ? self->sum[x] / alpha : (weighted){0};
        pixel[3] = alpha;
        store_pixel(row, x, self->source.format, pixel);
    }
}

static bool read_rows(struct row_source *source, uint8_t *const *rows, int count, struct diag *diag)
{
    struct resampler *self = (struct resampler *)source;
    struct row_source *map = self->map;
    if (!self->band.rows) {
        map->format = source->format;
        if (!rows_allocate(&self->band, map->width, BAND_ROWS, map->format, diag))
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
    window_free(&self->band);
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
    bool blends = self->kind != RESAMPLE_NEAREST;
    if (!axis_init(&self->across, self->map->width, width, blends, diag) ||
        !axis_init(&self->down, self->map->height, self->source.height, blends, diag))
        return false;
    self->map_row = memory_alloc((size_t)self->map->width, sizeof(weighted), diag);
    self->ring = memory_alloc((size_t)width * self->down.taps, sizeof(weighted), diag);
    self->sum = memory_alloc((size_t)width, sizeof(weighted), diag);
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
