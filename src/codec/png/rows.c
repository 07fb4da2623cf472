/* Rows are inflated, unfiltered into cells of four bytes, and unpacked to pixels. With 8 bits a
 * sample that happens in the reader's rows, and RGB and RGBA need no unpacking. Cells are read as
 * little-endian numbers. */
#include "codec/png/rows.h"

#include <stdlib.h>
#include <string.h>

#include "base/kernel.h"
#include "base/memory.h"
#include "codec/png/inflate.h"
#include "codec/png/unfilter.h"
#include "image/bitmap.h"

enum { MAX_PLANES = 2 };

/* A row of these may lie anywhere, and is read as bytes too. */
typedef uint32_t cell __attribute__((aligned(1), may_alias));

struct png_rows {
    const struct png_layout *layout;
    struct byte_input *input;
    struct png_inflater *inflater;
    int pixel_bytes, planes, rows_left;
    size_t stride; /* of the filtered rows */
    uint8_t *filtered_memory;
    uint8_t *above[MAX_PLANES];
    struct row_window cells[MAX_PLANES]; /* of 16-bit rows */
};

enum pixel_format png_rows_format(const struct png_layout *layout)
{
    if (layout->sample_bytes == 1)
        return PIXEL_RGBA8;
    return layout->channels == 1 ? PIXEL_GRAY16 : PIXEL_RGBA16;
}

static bool allocate(struct png_rows *self, struct diag *diag)
{
    const struct png_layout *layout = self->layout;
    int rows = min_int(DECODE_ROWS, layout->height);
    self->filtered_memory = memory_zeroed(self->stride * rows + 2 * UNFILTER_MARGIN, 1, diag);
    for (int plane = 0; plane < self->planes; plane++) {
        struct row_window *cells = &self->cells[plane];
        self->above[plane] = memory_zeroed(layout->width * sizeof(cell) + ROW_SLACK, 1, diag);
        if (!self->above[plane])
            return false;
        if (layout->sample_bytes == 2 &&
            !rows_allocate(cells, layout->width, rows, PIXEL_RGBA8, diag))
            return false;
    }
    return self->filtered_memory != NULL;
}

struct png_rows *png_rows_new(const struct png_layout *layout, struct byte_input *input,
                              uint32_t chunk_bytes, struct diag *diag)
{
    struct png_rows *self = memory_zeroed(1, sizeof *self, diag);
    if (!self)
        return NULL;
    self->layout = layout;
    self->input = input;
    self->pixel_bytes = layout->channels * layout->sample_bytes;
    self->planes = divide_up(self->pixel_bytes, sizeof(cell));
    self->rows_left = layout->height;
    self->stride = 1 + (size_t)layout->width * self->pixel_bytes;
    self->inflater = png_inflater_new(input, chunk_bytes, diag);
    if (self->inflater && allocate(self, diag))
        return self;
    png_rows_free(self);
    return NULL;
}

KERNEL(static, unpack_shallow, (cell * row, const struct png_layout *layout), (row, layout))
{
    const cell *palette = (const cell *)layout->palette;
    int width = layout->width;
    if (layout->is_indexed) {
        EACH (x, width)
            row[x] = palette[row[x] & 0xff];
    } else if (layout->channels <= 2) {
        EACH (x, width)
            row[x] = (row[x] & 0xff) * 0x010101 | (row[x] & 0xff00) << 16;
    }
}

/* Two of PNG's big-endian samples in the machine's order. */
INLINE uint32_t swapped(uint32_t samples)
{
    return (samples & 0x00ff00ff) << 8 | (samples >> 8 & 0x00ff00ff);
}

KERNEL(static, unpack_deep,
       (void *row, const cell *first, const cell *second, const struct png_layout *layout),
       (row, first, second, layout))
{
    uint16_t *gray = row;
    cell *pairs = row;
    int width = layout->width;
    if (layout->channels == 1) {
        EACH (x, width)
            gray[x] = (uint16_t)swapped(first[x]);
    } else if (layout->channels == 2) {
        EACH (x, width) {
            pairs[2 * x] = (swapped(first[x]) & 0xffff) * 0x10001;
            pairs[2 * x + 1] = swapped(first[x]);
        }
    } else {
        EACH (x, width) {
            pairs[2 * x] = swapped(first[x]);
            pairs[2 * x + 1] = swapped(second[x]);
        }
    }
}

static bool inflate_rows(struct png_rows *self, uint8_t *filtered, int count, struct diag *diag)
{
    if (!png_inflater_read(self->inflater, filtered, self->stride * count, diag))
        return false;
    for (int i = 0; i < count; i++)
        if (filtered[self->stride * i] >= FILTER_COUNT)
            return input_fail_corrupt(self->input, "PNG", "bad adaptive filter value", diag);
    self->rows_left -= count;
    return self->rows_left > 0 || png_inflater_finish(self->inflater, diag);
}

bool png_rows_read(struct png_rows *self, uint8_t *const *rows, int count, struct diag *diag)
{
    const struct png_layout *layout = self->layout;
    bool is_deep = layout->sample_bytes == 2;
    uint8_t *filtered = self->filtered_memory + UNFILTER_MARGIN;
    if (!inflate_rows(self, filtered, count, diag))
        return false;
    for (int plane = 0; plane < self->planes; plane++) {
        struct unfilter_run run = {
            .filtered = filtered,
            .width = layout->width,
            .count = count,
            .pixel_bytes = self->pixel_bytes,
            .first_byte = plane * (int)sizeof(cell),
            .above = self->above[plane],
            .cells = is_deep ? self->cells[plane].rows : rows,
        };
        png_unfilter(&run);
        memcpy(self->above[plane], run.cells[count - 1], layout->width * sizeof(cell));
    }
    for (int i = 0; i < count; i++) {
        if (is_deep)
            unpack_deep(rows[i], (cell *)self->cells[0].rows[i],
                        (cell *)self->cells[self->planes - 1].rows[i], layout);
        else
            unpack_shallow((cell *)rows[i], layout);
    }
    return true;
}

void png_rows_free(struct png_rows *self)
{
    if (!self)
        return;
    for (int plane = 0; plane < MAX_PLANES; plane++) {
        window_free(&self->cells[plane]);
        free(self->above[plane]);
    }
    free(self->filtered_memory);
    free(self->inflater);
    free(self);
}
