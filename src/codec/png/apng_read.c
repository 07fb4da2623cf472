/* Each frame's data is wrapped as a PNG of its own, and goes to the decoder of plain ones. */
#include "codec/png/apng_read.h"

#include <isa-l/crc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "codec/png/chunk.h"
#include "codec/png/png.h"

struct apng_reader {
    struct decoder *decoder;
    const struct apng_header *header;
    struct diag *diag;
    uint32_t sequence;
    double clock; /* in milliseconds; a sixtieth of a second is not a whole number of them */
    bool is_in_frame;
    struct subframe frame;
    struct byte_buffer chunk, data; /* the one being read; the frame's compressed rows so far */
};

static bool fail(const struct apng_reader *self, const char *cause)
{
    return input_fail_corrupt(self->decoder->input, "APNG", cause, self->diag);
}

static bool check_sequence(struct apng_reader *self, const uint8_t *data)
{
    return load_big_endian(data) == self->sequence++ || fail(self, "its frames are out of order");
}

static bool start_frame(struct apng_reader *self, const uint8_t control[FCTL_BYTES])
{
    const struct composer *composer = &self->decoder->composer;
    int64_t width = load_big_endian(control + 4), height = load_big_endian(control + 8);
    int64_t x = load_big_endian(control + 12), y = load_big_endian(control + 16);
    int ticks = control[20] << 8 | control[21], ticks_a_second = control[22] << 8 | control[23];
    if (width == 0 || height == 0 || x + width > composer->width || y + height > composer->height)
        return fail(self, "fcTL: a frame lies outside the image");
    if (control[24] > DISPOSAL_PREVIOUS || control[25] > 1)
        return fail(self, "fcTL: invalid");
    double start = self->clock;
    self->clock += 1000.0 * ticks / (ticks_a_second ? ticks_a_second : 100);
    self->frame = (struct subframe){
        .bitmap = {.width = (int)width, .height = (int)height},
        .x = (int)x,
        .y = (int)y,
        .blends = control[25] && composer->count > 0,
        .disposal = control[24],
        .milliseconds = (int)(round(self->clock) - round(start)),
    };
    self->is_in_frame = true;
    self->data.size = 0;
    return check_sequence(self, control);
}

static bool wrap_frame(const struct apng_reader *self, struct byte_buffer *file)
{
    const struct byte_buffer *layout = &self->header->layout;
    if (!byte_buffer_add(file, layout->data, layout->size, self->diag))
        return false;
    uint8_t *image_header = file->data + PNG_SIGNATURE_BYTES;
    store_big_endian(image_header + CHUNK_HEAD_BYTES, (uint32_t)self->frame.bitmap.width);
    store_big_endian(image_header + CHUNK_HEAD_BYTES + 4, (uint32_t)self->frame.bitmap.height);
    png_chunk_seal(image_header, "IHDR", IHDR_BYTES);
    return png_chunk_add(file, "IDAT", self->data.data, self->data.size, self->diag) &&
           png_chunk_add(file, "IEND", "", 0, self->diag);
}

static bool decode_frame(struct apng_reader *self, const struct byte_buffer *file)
{
    const char *name = self->decoder->source.name;
    struct document plain = {0};
    struct byte_input *input = input_open_bytes((char *)file->data, file->size, name, self->diag);
    struct subframe *frame = NULL;
    if (input && png_read_document(&plain, input, NULL, self->diag))
        frame = composer_add(&self->decoder->composer, self->frame, name, self->diag);
    bool ok = frame && bitmap_fill(&frame->bitmap, plain.maps[MAP_ALBEDO].source, self->diag);
    document_close(&plain);
    return ok;
}

static bool end_frame(struct apng_reader *self)
{
    if (!self->is_in_frame)
        return true;
    if (self->data.size == 0)
        return fail(self, "a frame has no pixels");
    struct byte_buffer file = {0};
    bool ok = wrap_frame(self, &file) && decode_frame(self, &file);
    free(file.data);
    self->is_in_frame = false;
    return ok;
}

/* Reads the data and the CRC of a chunk whose head is taken. */
static bool read_chunk(struct apng_reader *self, const char *type, uint32_t size)
{
    self->chunk.size = 0;
    if (!byte_buffer_read(&self->chunk, self->decoder->input, (size_t)size + CHUNK_TAIL_BYTES,
                          self->diag))
        return false;
    const uint8_t *data = self->chunk.data;
    uint32_t crc = crc32_gzip_refl(crc32_gzip_refl(0, (const uint8_t *)type, 4), data, size);
    if (crc != load_big_endian(data + size))
        return fail(self, "CRC error");
    if (memcmp(type, "IDAT", 4) == 0)
        return byte_buffer_add(&self->data, data, size, self->diag);
    if (memcmp(type, "fcTL", 4) == 0)
        return (size == FCTL_BYTES || fail(self, "fcTL: invalid")) && end_frame(self) &&
               start_frame(self, data);
    if (memcmp(type, "fdAT", 4) != 0)
        return true;
    if (size < SEQUENCE_BYTES || !self->is_in_frame)
        return fail(self, "fdAT: invalid");
    return check_sequence(self, data) &&
           byte_buffer_add(&self->data, data + SEQUENCE_BYTES, size - SEQUENCE_BYTES, self->diag);
}

static bool read_chunks(struct apng_reader *self, uint32_t first_bytes)
{
    struct byte_input *input = self->decoder->input;
    struct png_chunk_head head = {"IDAT", first_bytes};
    while (*head.type) {
        if (!read_chunk(self, head.type, head.size))
            return false;
        if (strcmp(head.type, "IEND") == 0)
            break;
        if (!png_chunk_read_head(input, &head, self->diag))
            return false;
    }
    bool is_short =
        (uint32_t)self->decoder->composer.count + (self->is_in_frame && self->data.size > 0) <
        self->header->frame_count;
    if (is_short)
        return *head.type ? fail(self, "frames are missing")
                          : input_fail_truncated(input, self->diag);
    return end_frame(self);
}

bool apng_read_frames(struct decoder *decoder, const struct apng_header *header,
                      uint32_t chunk_bytes, struct diag *diag)
{
    struct apng_reader self = {.decoder = decoder, .header = header, .diag = diag};
    struct row_source *source = &decoder->source;
    decoder->composer.width = source->width;
    decoder->composer.height = source->height;
    bool ok =
        frames_size_check(source->name, source->width, source->height, header->frame_count, diag) &&
        (!header->has_first_frame || start_frame(&self, header->first_control)) &&
        read_chunks(&self, chunk_bytes);
    free(self.chunk.data);
    free(self.data.data);
    return ok;
}
