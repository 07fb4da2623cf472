/* Each frame is the part that changed, which replaces what was there. It is written as a PNG of its
 * own in memory, and that one's chunks of pixel data are then numbered and passed on. */
#include <stdlib.h>
#include <string.h>

#include "base/os/buffer.h"
#include "codec/animation/clip.h"
#include "codec/png/chunk.h"
#include "codec/png/png.h"

/* The rows are copied, since a sink may read past their ends. */
static bool write_part(const struct clip *clip, int number, struct rect part, FILE *stream,
                       struct diag *diag)
{
    struct sink_header header = {part.width, part.height, clip->header.has_alpha,
                                 clip->header.palette, .workers = 1};
    struct row_window window;
    struct row_sink *sink = NULL;
    if (rows_allocate(&window, part.width, part.height, PIXEL_RGBA8, diag))
        sink = png_sink_create(stream, clip->name, clip->params, diag);
    const uint32_t *pixels = clip->frames[number].pixels + part.x;
    for (int y = 0; sink && y < part.height; y++)
        memcpy(window.rows[y], pixels + (size_t)(part.y + y) * clip->header.width,
               part.width * sizeof *pixels);
    bool ok = sink && sink_write_whole(sink, &header, window.rows, diag);
    sink_close(sink);
    window_free(&window);
    return ok;
}

/* A fraction of a second, each part of which has 16 bits. */
static uint32_t delay_of(int milliseconds)
{
    int unit = 1;
    while (unit < 1000 && milliseconds / unit > UINT16_MAX)
        unit *= 10;
    return (uint32_t)min_int(milliseconds / unit, UINT16_MAX) << 16 | (uint32_t)(1000 / unit);
}

/* Leaves the frame's fcTL data, without its sequence number yet, and after that the PNG. */
static bool encode_frame(void *context, int number, int worker, struct diag *diag)
{
    (void)worker;
    const struct clip *clip = context;
    struct clip_frame *frame = &clip->frames[number];
    struct rect part = clip_changed_part(clip, number);
    uint8_t control[FCTL_BYTES] = {0};
    uint32_t fields[] = {0, part.width, part.height, part.x, part.y, delay_of(frame->milliseconds)};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        store_big_endian(control + 4 * i, fields[i]);
    struct buffer png;
    if (!buffer_open(&png, diag))
        return false;
    write_part(clip, number, part, png.stream, diag);
    bool ok = buffer_close(&png, diag) &&
              byte_buffer_add(&frame->encoded, control, sizeof control, diag) &&
              byte_buffer_add(&frame->encoded, png.bytes, png.size, diag);
    free(png.bytes);
    return ok;
}

static bool put_chunk(const struct clip *clip, const char *type, const void *data, size_t size,
                      struct diag *diag)
{
    struct byte_buffer chunk = {0};
    bool ok = png_chunk_add(&chunk, type, data, size, diag) &&
              clip_put(clip, chunk.data, chunk.size, diag);
    free(chunk.data);
    return ok;
}

static bool put_frame(const struct clip *clip, int number, uint32_t *sequence, struct diag *diag)
{
    const struct byte_buffer *encoded = &clip->frames[number].encoded;
    store_big_endian(encoded->data, (*sequence)++);
    bool ok = put_chunk(clip, "fcTL", encoded->data, FCTL_BYTES, diag);
    for (size_t at = FCTL_BYTES + PNG_SIGNATURE_BYTES; ok && at < encoded->size;) {
        uint8_t *type = encoded->data + at + 4;
        size_t size = load_big_endian(type - 4);
        at += CHUNK_HEAD_BYTES + size + CHUNK_TAIL_BYTES;
        if (memcmp(type, "IDAT", 4) != 0)
            continue;
        if (number == 0) {
            ok = put_chunk(clip, "IDAT", type + 4, size, diag);
        } else {
            store_big_endian(type, (*sequence)++); /* right before the data, where fdAT has it */
            ok = put_chunk(clip, "fdAT", type, SEQUENCE_BYTES + size, diag);
        }
    }
    return ok;
}

static bool write_clip(struct clip *clip, struct diag *diag)
{
    uint8_t control[ACTL_BYTES];
    store_big_endian(control, (uint32_t)clip->count);
    store_big_endian(control + 4, (uint32_t)clip->plays);
    bool ok = clip_each_frame(clip, encode_frame, clip, diag) &&
              png_chunk_write_preamble(clip->stream, &clip->header, diag) &&
              put_chunk(clip, "acTL", control, sizeof control, diag);
    uint32_t sequence = 0;
    for (int i = 0; ok && i < clip->count; i++)
        ok = put_frame(clip, i, &sequence, diag);
    return ok && put_chunk(clip, "IEND", "", 0, diag);
}

bool apng_write_animation(FILE *stream, const char *name, const struct reel *reel, int plays,
                          const struct encode_params *params, const struct sink_header *header,
                          struct diag *diag)
{
    struct clip clip = {stream, name, params, *header, .plays = plays};
    return clip_write_reel(clip, reel, write_clip, diag);
}
