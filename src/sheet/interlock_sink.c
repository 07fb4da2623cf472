/* Putting a page's interlocking frames together again. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/bitmap.h"
#include "sheet/interlock.h"

enum { STRIP_ROWS = 64 };

struct restorer {
    struct row_sink sink;
    struct row_sink *inner;
    const struct interlock *interlock;
    struct sink_header header;
    struct bitmap sheet;
};

static int strip_rows(const struct row_sink *sink, int width, int height)
{
    (void)sink, (void)width, (void)height;
    return STRIP_ROWS;
}

static bool begin(struct row_sink *sink, const struct sink_header *header, struct diag *diag)
{
    struct restorer *self = (struct restorer *)sink;
    self->header = *header;
    return bitmap_allocate(&self->sheet, header->width, header->height, diag);
}

static bool keep_strip(struct row_sink *sink, int strip, uint8_t *const *rows, int worker,
                       struct diag *diag)
{
    (void)worker, (void)diag;
    const struct bitmap *sheet = &((struct restorer *)sink)->sheet;
    for (int y = strip * STRIP_ROWS; y < min_int((strip + 1) * STRIP_ROWS, sheet->height); y++)
        memcpy(bitmap_at(sheet, 0, y), rows[y], sheet->width * sizeof *sheet->pixels);
    return true;
}

/* A frame draws on its own pixels. Where nobody's are, as under an outline, the most opaque wins.
 */
static void paste_frame(const struct row_window *page, const struct restorer *self, int frame)
{
    const struct interlock *interlock = self->interlock;
    struct rect box = interlock->boxes[frame], place = interlock->places[frame];
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++) {
            int owner = interlock->owners[(box.y + y) * interlock->width + box.x + x];
            const uint8_t *baked = bitmap_at(&self->sheet, place.x + x, place.y + y);
            uint8_t *pixel = page->rows[box.y + y] + 4 * (box.x + x);
            bool is_blank = !(pixel[0] | pixel[1] | pixel[2] | pixel[3]);
            if (owner == frame || (owner == NO_FRAME && (is_blank || baked[3] > pixel[3])))
                memcpy(pixel, baked, 4);
        }
    }
}

static bool write_page(const struct restorer *self, const struct row_window *page,
                       struct diag *diag)
{
    struct sink_header header = self->header;
    header.width = page->width;
    header.height = page->height;
    return sink_write_whole(self->inner, &header, page->rows, diag);
}

static bool end_strip(struct row_sink *sink, int strip, struct diag *diag)
{
    const struct restorer *self = (struct restorer *)sink;
    const struct interlock *interlock = self->interlock;
    if ((strip + 1) * STRIP_ROWS < self->sheet.height)
        return true;
    struct row_window page;
    bool ok = rows_allocate(&page, interlock->width, interlock->height, PIXEL_RGBA8, diag);
    for (int y = 0; ok && y < page.height; y++)
        memset(page.rows[y], 0, page.width * pixel_bytes(page.format));
    for (int frame = 0; ok && frame < interlock->frame_count; frame++)
        paste_frame(&page, self, frame);
    ok = ok && write_page(self, &page, diag);
    window_free(&page);
    return ok;
}

static void close_restorer(struct row_sink *sink)
{
    struct restorer *self = (struct restorer *)sink;
    sink_close(self->inner);
    free(self->sheet.pixels);
    free(self);
}

struct row_sink *interlock_restore(const struct interlock *interlock, struct row_sink *sink,
                                   struct diag *diag)
{
    struct restorer *self = sink ? memory_alloc(1, sizeof *self, diag) : NULL;
    if (!self) {
        sink_close(sink);
        return NULL;
    }
    *self = (struct restorer){
        .sink = {.keeps_alpha = sink->keeps_alpha,
                 .strip_rows = strip_rows,
                 .begin = begin,
                 .pack = keep_strip,
                 .write = end_strip,
                 .close = close_restorer},
        .inner = sink,
        .interlock = interlock,
    };
    return &self->sink;
}
