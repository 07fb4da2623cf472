#include "codec/png/chunk.h"

#include <isa-l/crc.h>
#include <libdeflate.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/color_tags.h"
#include "codec/mark.h"
#include "codec/png/filter.h"

enum { SMALL_CHUNK_BYTES = 3 * LIMIT_PALETTE_COLORS, PROFILE_LEVEL = 6 };

static const double metres_an_inch = 0.0254;

double png_dpi_of(uint32_t per_metre)
{
    double dpi = per_metre * metres_an_inch;
    return round(round(dpi) / metres_an_inch) == per_metre ? round(dpi) : dpi;
}

void store_big_endian(uint8_t bytes[4], uint32_t number)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(number >> (24 - 8 * i));
}

size_t png_chunk_seal(uint8_t *chunk, const char *type, size_t size)
{
    store_big_endian(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    store_big_endian(chunk + CHUNK_HEAD_BYTES + size, crc32_gzip_refl(0, chunk + 4, 4 + size));
    return CHUNK_HEAD_BYTES + size + CHUNK_TAIL_BYTES;
}

bool png_chunk_add(struct byte_buffer *out, const char *type, const void *data, size_t size,
                   struct diag *diag)
{
    uint8_t *chunk = byte_buffer_extend(out, CHUNK_HEAD_BYTES + size + CHUNK_TAIL_BYTES, diag);
    if (!chunk)
        return false;
    memcpy(chunk + CHUNK_HEAD_BYTES, data, size);
    png_chunk_seal(chunk, type, size);
    return true;
}

/* In a stream, the next image's signature reads as a size that no chunk can have. */
bool png_chunk_read_head(struct byte_input *input, struct png_chunk_head *head, struct diag *diag)
{
    *head = (struct png_chunk_head){0};
    if (!input_peek(input, CHUNK_HEAD_BYTES, diag))
        return false;
    const uint8_t *bytes = input->buffer + input->next;
    if (input->end - input->next >= CHUNK_HEAD_BYTES && load_big_endian(bytes) <= PNG_UINT_31_MAX) {
        head->size = load_big_endian(bytes);
        memcpy(head->type, bytes + 4, 4);
        input->next += CHUNK_HEAD_BYTES;
    }
    return true;
}

static void write_small_chunk(FILE *stream, const char *type, const void *data, size_t size)
{
    uint8_t chunk[CHUNK_HEAD_BYTES + SMALL_CHUNK_BYTES + CHUNK_TAIL_BYTES];
    memcpy(chunk + CHUNK_HEAD_BYTES, data, size);
    fwrite(chunk, 1, png_chunk_seal(chunk, type, size), stream);
}

static void write_image_header(FILE *stream, const struct sink_header *header)
{
    uint8_t color_type = header->has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
    uint8_t data[IHDR_BYTES] = {[8] = (uint8_t)png_bit_depth(header),
                                header->palette ? PNG_COLOR_TYPE_PALETTE : color_type};
    store_big_endian(data, (uint32_t)header->width);
    store_big_endian(data + 4, (uint32_t)header->height);
    write_small_chunk(stream, "IHDR", data, sizeof data);
}

static bool write_profile(FILE *stream, const struct color_tags *tags, struct diag *diag)
{
    static const char name_and_method[] = "ICC profile\0";
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(PROFILE_LEVEL);
    if (!compressor)
        return memory_fail(diag);
    size_t start = CHUNK_HEAD_BYTES + sizeof name_and_method;
    size_t room = libdeflate_zlib_compress_bound(compressor, tags->profile_size);
    uint8_t *chunk = memory_alloc(start + room + CHUNK_TAIL_BYTES, 1, diag);
    bool ok = chunk != NULL;
    if (ok) {
        memcpy(chunk + CHUNK_HEAD_BYTES, name_and_method, sizeof name_and_method);
        size_t size = libdeflate_zlib_compress(compressor, tags->profile, tags->profile_size,
                                               chunk + start, room);
        size = png_chunk_seal(chunk, "iCCP", sizeof name_and_method + size);
        ok = fwrite(chunk, 1, size, stream) == size || ferror(stream) || memory_fail(diag);
    }
    free(chunk);
    libdeflate_free_compressor(compressor);
    return ok;
}

/* A file may not have both sRGB and a profile, and to a viewer the profile counts first. */
static bool write_color_tags(FILE *stream, const struct color_tags *tags, struct diag *diag)
{
    for (int i = 0; i < COLOR_CHUNK_KINDS; i++) {
        const struct color_chunk *chunk = &tags->chunks[i];
        if (chunk->type && !(tags->profile && strcmp(chunk->type, "sRGB") == 0))
            write_small_chunk(stream, chunk->type, chunk->data, chunk->size);
    }
    return !tags->profile || write_profile(stream, tags, diag);
}

static void write_metrics(FILE *stream, const struct image_metrics *metrics)
{
    uint8_t density[PHYS_BYTES] = {[8] = !metrics->is_ratio}, offset[GRAB_BYTES];
    bool has_density = true;
    for (int axis = 0; axis < 2; axis++) {
        double count = round(metrics->density[axis] / (metrics->is_ratio ? 1 : metres_an_inch));
        has_density &= count >= 1 && count <= PNG_UINT_31_MAX;
        store_big_endian(density + 4 * axis, has_density ? (uint32_t)count : 0);
        store_big_endian(offset + 4 * axis, (uint32_t)metrics->offset[axis]);
    }
    if (has_density)
        write_small_chunk(stream, "pHYs", density, sizeof density);
    if (metrics->has_offset)
        write_small_chunk(stream, "grAb", offset, sizeof offset);
}

static void write_palette(FILE *stream, const struct sink_header *header)
{
    const struct palette *palette = header->palette;
    uint8_t colors[LIMIT_PALETTE_COLORS][3] = {0}, alphas[LIMIT_PALETTE_COLORS];
    int count = indices_count(palette, header->has_alpha);
    size_t alpha_count = 0;
    memcpy(colors, palette->colors, (size_t)palette->count * sizeof *colors);
    for (int i = 0; i < count; i++) {
        alphas[i] = i == palette->count || palette->is_clear[i] ? 0 : UINT8_MAX;
        alpha_count = alphas[i] ? alpha_count : (size_t)i + 1;
    }
    write_small_chunk(stream, "PLTE", colors, (size_t)count * sizeof *colors);
    if (alpha_count > 0)
        write_small_chunk(stream, "tRNS", alphas, alpha_count);
}

bool png_chunk_write_preamble(FILE *stream, const struct sink_header *header, struct diag *diag)
{
    fputs("\x89PNG\r\n\x1a\n", stream);
    write_image_header(stream, header);
    write_small_chunk(stream, "tEXt", MARK_PNG_TEXT, sizeof MARK_PNG_TEXT - 1);
    if (header->tags && !write_color_tags(stream, header->tags, diag))
        return false;
    write_metrics(stream, &header->metrics);
    if (header->palette)
        write_palette(stream, header);
    return true;
}

void png_chunk_write_end(FILE *stream)
{
    write_small_chunk(stream, "IEND", "", 0);
}
