#include "codec/upright.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/bitmap.h"

struct upright {
    struct row_source source;
    struct row_source *stored;
    struct orientation turn;
    struct row_window held;
    int next_row;
};

/* Column by column, so that a quarter turn reads each cache line once for all the rows. */
INLINE void copy_turned(const struct upright *self, uint8_t *const *rows, int count, size_t size)
{
    const struct row_window *held = &self->held;
    struct orientation turn = self->turn;
    for (int x = 0; x < self->source.width; x++) {
        for (int i = 0; i < count; i++) {
            int y = self->next_row + i;
            int column = turn.swaps ? y : x, row = turn.swaps ? x : y;
            column = turn.mirrors_x ? held->width - 1 - column : column;
            row = turn.mirrors_y ? held->height - 1 - row : row;
            memcpy(rows[i] + size * x, held->rows[row] + size * column, size);
        }
    }
}

static bool read_rows(struct row_source *source, uint8_t *const *rows, int count, struct diag *diag)
{
    struct upright *self = (struct upright *)source;
    struct row_source *stored = self->stored;
    if (self->next_row == 0) {
        stored->format = source->format;
        if (!rows_allocate(&self->held, stored->width, stored->height, stored->format, diag) ||
            !stored->read(stored, self->held.rows, stored->height, diag))
            return false;
    }
    if (source->format == PIXEL_RGBA8) /* a constant size makes each copy one move */
        copy_turned(self, rows, count, pixel_bytes(PIXEL_RGBA8));
    else
        copy_turned(self, rows, count, pixel_bytes(source->format));
    self->next_row += count;
    return true;
}

static void close_source(struct row_source *source)
{
    struct upright *self = (struct upright *)source;
    source_close(self->stored);
    window_free(&self->held);
    free(self);
}

struct row_source *upright_open(struct row_source *stored, struct orientation turn,
                                struct diag *diag)
{
    if (!turn.swaps && !turn.mirrors_x && !turn.mirrors_y)
        return stored;
    struct upright *self = memory_alloc(1, sizeof *self, diag);
    if (!self) {
        source_close(stored);
        return NULL;
    }
    *self = (struct upright){.source = *stored, .stored = stored, .turn = turn};
    self->source.read = read_rows;
    self->source.close = close_source;
    self->source.is_decoded_whole = true;
    if (turn.swaps) {
        self->source.width = stored->height;
        self->source.height = stored->width;
        self->source.metrics.density[0] = stored->metrics.density[1];
        self->source.metrics.density[1] = stored->metrics.density[0];
    }
    return &self->source;
}
