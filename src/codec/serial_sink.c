#include "codec/serial_sink.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/color_tags.h"
#include "codec/rgb.h"

enum { STRIP_ROWS = 32 };

bool stream_put(FILE *stream, const char *name, const void *bytes, size_t size, struct diag *diag)
{
    return (fwrite(bytes, 1, size, stream) == size && !ferror(stream)) ||
           diag_fail_errno(diag, "%s: cannot write", name);
}

bool serial_format_check_size(const struct serial_format *format, const char *name, int width,
                              int height, struct diag *diag)
{
    int limit = format->longest_side;
    return max_int(width, height) <= limit ||
           diag_fail(diag, "%s: %dx%d is past the limit of %d,%03d a side for a %s; write a PNG",
                     name, width, height, limit / 1000, limit % 1000, format->name);
}

static int strip_rows(const struct row_sink *sink, int width, int height)
{
    (void)sink, (void)width;
    return min_int(STRIP_ROWS, height);
}

static int strip_count(const struct serial_sink *self)
{
    return divide_up(self->header.height, STRIP_ROWS);
}

static int rows_in_strip(const struct serial_sink *self, int strip)
{
    return min_int(STRIP_ROWS, self->header.height - strip * STRIP_ROWS);
}

static bool drops_alpha(const struct serial_sink *self)
{
    return self->format->takes_rgb && !self->header.has_alpha;
}

static bool begin(struct row_sink *sink, const struct sink_header *header, struct diag *diag)
{
    struct serial_sink *self = (struct serial_sink *)sink;
    if (!serial_format_check_size(self->format, self->name, header->width, header->height, diag))
        return false;
    color_tags_note_loss(header->tags, self->format->name, self->format->keeps_profile, diag);
    self->header = *header;
    self->row_bytes = (size_t)header->width * (drops_alpha(self) ? 3 : 4);
    self->strips = memory_zeroed((size_t)strip_count(self), sizeof *self->strips, diag);
    return self->strips != NULL;
}

static bool pack(struct row_sink *sink, int strip, uint8_t *const *rows, int worker,
                 struct diag *diag)
{
    (void)worker;
    struct serial_sink *self = (struct serial_sink *)sink;
    int count = rows_in_strip(self, strip);
    uint8_t *copy = self->strips[strip] = memory_alloc((size_t)count, self->row_bytes, diag);
    for (int i = 0; copy && i < count; i++) {
        const uint8_t *row = rows[strip * STRIP_ROWS + i];
        if (drops_alpha(self))
            rgb_from_rgba(copy + self->row_bytes * i, row, self->header.width);
        else
            memcpy(copy + self->row_bytes * i, row, self->row_bytes);
    }
    return copy != NULL;
}

static bool write_strip(struct row_sink *sink, int strip, struct diag *diag)
{
    struct serial_sink *self = (struct serial_sink *)sink;
    bool ok = self->format->put(self, self->strips[strip], strip * STRIP_ROWS,
                                rows_in_strip(self, strip), diag);
    free(self->strips[strip]);
    self->strips[strip] = NULL;
    return ok;
}

static void close_sink(struct row_sink *sink)
{
    struct serial_sink *self = (struct serial_sink *)sink;
    if (self->format->release)
        self->format->release(self);
    for (int i = 0; self->strips && i < strip_count(self); i++)
        free(self->strips[i]);
    free(self->strips);
    free(self);
}

struct row_sink *serial_sink_create(const struct serial_format *format, FILE *stream,
                                    const char *name, const struct encode_params *params,
                                    struct diag *diag)
{
    struct serial_sink *self = memory_zeroed(1, format->size, diag);
    if (!self)
        return NULL;
    *self = (struct serial_sink){
        .sink = {format->keeps_alpha, strip_rows, begin, pack, write_strip, close_sink},
        .format = format,
        .stream = stream,
        .name = name,
        .params = *params,
    };
    return &self->sink;
}
