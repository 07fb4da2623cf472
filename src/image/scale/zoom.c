/* A strip here is the fewest rows that, enlarged, make whole strips of the sink behind. */
#include "image/scale/zoom.h"

#include <stdlib.h>

#include "base/memory.h"

/* A worker's own. The copies of a row are all the same row in memory. */
struct enlarged {
    uint8_t *pixels;
    uint8_t **rows; /* by their number in the large image */
};

struct zoom_sink {
    struct row_sink sink;
    struct row_sink *large;
    const char *name;
    int factor;
    struct sink_header header; /* of the large image */
    int large_strip_rows;
    struct enlarged *enlarged; /* by worker */
};

static int greatest_common_divisor(int a, int b)
{
    while (b != 0) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static int strip_rows(const struct row_sink *sink, int width, int height)
{
    const struct zoom_sink *self = (const struct zoom_sink *)sink;
    /* A size that is too large is refused by begin(). */
    int rows = self->large->strip_rows(self->large, min_int(width * self->factor, LIMIT_IMAGE_SIDE),
                                       min_int(height * self->factor, LIMIT_IMAGE_SIDE));
    return min_int(rows / greatest_common_divisor(rows, self->factor), height);
}

static bool begin(struct row_sink *sink, const struct sink_header *header, struct diag *diag)
{
    struct zoom_sink *self = (struct zoom_sink *)sink;
    int width = header->width * self->factor, height = header->height * self->factor;
    if (!image_size_check(self->name, width, height, diag))
        return false;
    self->header = *header;
    self->header.width = width;
    self->header.height = height;
    self->header.metrics = metrics_scaled(header->metrics, self->factor, 1);
    self->large_strip_rows = self->large->strip_rows(self->large, width, height);
    self->enlarged = memory_zeroed((size_t)header->workers, sizeof *self->enlarged, diag);
    return self->enlarged && self->large->begin(self->large, &self->header, diag);
}

/* The first strip of the large image that `strip` makes, or their number if it is past the last. */
static int first_large_strip(const struct zoom_sink *self, int strip)
{
    int each = self->factor / greatest_common_divisor(self->large_strip_rows, self->factor);
    return min_int(strip * each, divide_up(self->header.height, self->large_strip_rows));
}

static void repeat_pixels(uint32_t *to, const uint32_t *from, int count, int factor)
{
    for (int x = 0; x < count; x++)
        for (int i = 0; i < factor; i++)
            *to++ = from[x];
}

static bool pack(struct row_sink *sink, int strip, uint8_t *const *rows, int worker,
                 struct diag *diag)
{
    struct zoom_sink *self = (struct zoom_sink *)sink;
    struct enlarged *own = &self->enlarged[worker];
    int factor = self->factor, large_rows = self->large_strip_rows;
    size_t stride = (size_t)self->header.width * sizeof(uint32_t) + ROW_SLACK;
    if (!own->pixels)
        own->pixels = memory_zeroed((size_t)(large_rows / factor) + 2, stride, diag);
    if (!own->rows)
        own->rows = memory_zeroed((size_t)self->header.height, sizeof *own->rows, diag);
    if (!own->pixels || !own->rows)
        return false;
    for (int k = first_large_strip(self, strip); k < first_large_strip(self, strip + 1); k++) {
        int first = max_int(k * large_rows - 1, 0);
        for (int y = first; y < min_int((k + 1) * large_rows, self->header.height); y++) {
            own->rows[y] = own->pixels + stride * (size_t)(y / factor - first / factor);
            if (y == first || y % factor == 0)
                repeat_pixels((uint32_t *)own->rows[y], (const uint32_t *)rows[y / factor],
                              self->header.width / factor, factor);
        }
        if (!self->large->pack(self->large, k, own->rows, worker, diag))
            return false;
    }
    return true;
}

static bool write_strip(struct row_sink *sink, int strip, struct diag *diag)
{
    struct zoom_sink *self = (struct zoom_sink *)sink;
    for (int k = first_large_strip(self, strip); k < first_large_strip(self, strip + 1); k++)
        if (!self->large->write(self->large, k, diag))
            return false;
    return true;
}

static void close_sink(struct row_sink *sink)
{
    struct zoom_sink *self = (struct zoom_sink *)sink;
    sink_close(self->large);
    for (int i = 0; self->enlarged && i < self->header.workers; i++) {
        free(self->enlarged[i].pixels);
        free(self->enlarged[i].rows);
    }
    free(self->enlarged);
    free(self);
}

struct row_sink *zoom_sink_create(struct row_sink *sink, int factor, const char *name,
                                  struct diag *diag)
{
    if (!sink || factor == 1)
        return sink;
    struct zoom_sink *self = memory_alloc(1, sizeof *self, diag);
    if (!self) {
        sink_close(sink);
        return NULL;
    }
    *self = (struct zoom_sink){
        .sink = {.keeps_alpha = sink->keeps_alpha,
                 .strip_rows = strip_rows,
                 .begin = begin,
                 .pack = pack,
                 .write = write_strip,
                 .close = close_sink},
        .large = sink,
        .name = name,
        .factor = factor,
    };
    return &self->sink;
}
