/* A chunk is a run of rows or a tile. Unpacked, each of its rows has all of the part's channels,
 * one after another. */
#include "codec/exr/chunks.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/workers.h"
#include "codec/exr/header.h"
#include "codec/exr/zip.h"
#include "image/frame.h"
#include "image/pipeline/pipeline.h"

enum { MOST_CHUNK_BYTES = 1 << 30 };

struct chunk {
    int part;
    struct rect rect; /* from the corner of the display window */
    exr_chunk_info_t info;
};

struct decoding {
    const struct exr_file *file;
    struct exr_channel *channels;
    int channel_count;
    struct chunk *chunks;
    size_t chunk_count, chunk_capacity;

    atomic_size_t next_chunk;
    atomic_bool has_failed; /* whoever sets it says why */
    exr_result_t failure;
    int failed_part;
};

struct decoder {
    struct libdeflate_decompressor *inflater;
    uint8_t *buffer;
    size_t capacity;
};

/* The bytes of one pixel's channels before this one. */
static size_t bytes_before(const struct exr_part *part, int index)
{
    size_t bytes = 0;
    for (int i = 0; i < index; i++)
        bytes += exr_sample_bytes(part->channels->entries[i].pixel_type);
    return bytes;
}

static struct rect display_rect(const struct exr_file *file)
{
    return (struct rect){0, 0, file->width, file->height};
}

static struct rect data_rect(const struct exr_file *file, const struct exr_part *part)
{
    exr_attr_box2i_t box = part->data_window;
    return (struct rect){box.min.x - file->left, box.min.y - file->top, box.max.x - box.min.x + 1,
                         box.max.y - box.min.y + 1};
}

/* A chunk starts with its part, if there are several, its row or its tile and level, and its size.
 */
static size_t leader_bytes(const struct exr_file *file, int part)
{
    int place = file->parts[part].storage == EXR_STORAGE_TILED ? 4 : 1;
    return sizeof(int32_t) * (size_t)((file->part_count > 1) + place + 1);
}

/* A file that was cut short, or whose writer died, shows it here, whichever chunks are wanted. */
static bool check_table(const struct exr_file *file, struct diag *diag)
{
    size_t at = file->header_size;
    for (int part = 0; part < file->part_count; part++) {
        int32_t count;
        if (!exr_file_check(file, exr_get_chunk_count(file->context, part, &count), diag))
            return false;
        for (int i = 0; i < count; i++, at += sizeof(uint64_t)) {
            uint64_t offset = 0;
            if (at + sizeof offset <= file->size)
                memcpy(&offset, file->bytes + at, sizeof offset);
            if (offset == 0 || offset > file->size - leader_bytes(file, part))
                return input_fail_truncated(file->input, diag);
        }
    }
    return true;
}

static bool check_sampling(const struct exr_file *file, const struct exr_part *part,
                           struct diag *diag)
{
    for (int i = 0; i < part->channels->num_channels; i++) {
        const exr_attr_chlist_entry_t *entry = &part->channels->entries[i];
        if (entry->x_sampling != 1 || entry->y_sampling != 1)
            return diag_fail(diag,
                             "%s: has subsampled channels, as luminance and chroma are stored; "
                             "save it as RGB",
                             file->input->name);
    }
    return true;
}

static bool is_wanted(const struct decoding *decoding, int part)
{
    for (int i = 0; i < decoding->channel_count; i++)
        if (decoding->channels[i].part == part)
            return true;
    return false;
}

static bool add_chunk(struct decoding *decoding, const struct chunk *chunk, size_t pixel_bytes,
                      struct diag *diag)
{
    const struct exr_file *file = decoding->file;
    const exr_chunk_info_t *info = &chunk->info;
    if (info->data_offset > file->size || info->packed_size > file->size - info->data_offset)
        return input_fail_truncated(file->input, diag);
    struct rect shown = rect_intersect(chunk->rect, display_rect(file));
    if (!is_wanted(decoding, chunk->part) || shown.width <= 0 || shown.height <= 0)
        return true;
    size_t size = (size_t)rect_area(chunk->rect) * pixel_bytes;
    if (size > MOST_CHUNK_BYTES)
        return diag_fail(diag, "%s: has a chunk that is past the limit of 1 GiB",
                         file->input->name);
    if (info->unpacked_size != size || info->packed_size > size || info->packed_size == 0)
        return input_fail_corrupt(file->input, "EXR", "a chunk has the wrong size", diag);
    if (!memory_reserve(&decoding->chunks, &decoding->chunk_capacity, decoding->chunk_count + 1,
                        sizeof *chunk, diag))
        return false;
    decoding->chunks[decoding->chunk_count++] = *chunk;
    return true;
}

/* Of a mipmap, only the largest level. */
static bool list_chunks(struct decoding *decoding, int index, struct diag *diag)
{
    const struct exr_file *file = decoding->file;
    const struct exr_part *part = &file->parts[index];
    struct rect data = data_rect(file, part);
    bool is_tiled = part->storage == EXR_STORAGE_TILED;
    int32_t width = data.width, height = 0;
    exr_result_t result = is_tiled ? exr_get_tile_sizes(file->context, index, 0, 0, &width, &height)
                                   : exr_get_scanlines_per_chunk(file->context, index, &height);
    if (result == EXR_ERR_SUCCESS && (width < 1 || height < 1))
        result = EXR_ERR_INVALID_ATTR;
    if (!exr_file_check(file, result, diag) ||
        (is_wanted(decoding, index) && !check_sampling(file, part, diag)))
        return false;
    size_t pixel_bytes = bytes_before(part, part->channels->num_channels);
    for (int y = 0; y < data.height; y += height) {
        for (int x = 0; x < data.width; x += width) {
            struct chunk chunk = {.part = index,
                                  .rect = {data.x + x, data.y + y, min_int(width, data.width - x),
                                           min_int(height, data.height - y)}};
            result = is_tiled ? exr_read_tile_chunk_info(file->context, index, x / width,
                                                         y / height, 0, 0, &chunk.info)
                              : exr_read_scanline_chunk_info(
                                    file->context, index, part->data_window.min.y + y, &chunk.info);
            if (!exr_file_check(file, result, diag) ||
                !add_chunk(decoding, &chunk, pixel_bytes, diag))
                return false;
        }
    }
    return true;
}

static bool allocate_channel(const struct exr_file *file, struct exr_channel *channel,
                             struct diag *diag)
{
    const struct exr_part *part = &file->parts[channel->part];
    channel->type = part->channels->entries[channel->index].pixel_type;
    channel->width = file->width;
    channel->height = file->height;
    struct rect display = display_rect(file);
    size_t count = (size_t)rect_area(display), size = exr_sample_bytes(channel->type);
    bool is_covered = rect_equal(rect_intersect(display, data_rect(file, part)), display);
    channel->samples = is_covered ? memory_for_pixels(count * size) : calloc(count, size);
    return channel->samples || memory_fail(diag);
}

static void copy_samples(const struct decoding *decoding, const struct chunk *chunk,
                         const uint8_t *bytes)
{
    const struct exr_part *part = &decoding->file->parts[chunk->part];
    struct rect from = chunk->rect, shown = rect_intersect(from, display_rect(decoding->file));
    size_t row_bytes = chunk->info.unpacked_size / (size_t)from.height;
    for (int i = 0; i < decoding->channel_count; i++) {
        const struct exr_channel *channel = &decoding->channels[i];
        if (channel->part != chunk->part)
            continue;
        size_t size = exr_sample_bytes(channel->type);
        const uint8_t *run =
            bytes + bytes_before(part, channel->index) * from.width + size * (shown.x - from.x);
        for (int y = shown.y; y < shown.y + shown.height; y++)
            memcpy(channel->samples + size * ((size_t)y * channel->width + shown.x),
                   run + row_bytes * (y - from.y), size * shown.width);
    }
}

static exr_result_t decode_zip(const struct decoding *decoding, const struct chunk *chunk,
                               struct decoder *decoder)
{
    size_t size = chunk->info.unpacked_size;
    if (size > decoder->capacity) {
        free(decoder->buffer);
        decoder->buffer = memory_for_pixels(2 * size + ROW_SLACK);
        decoder->capacity = size;
    }
    if (!decoder->inflater)
        decoder->inflater = libdeflate_alloc_decompressor();
    if (!decoder->buffer || !decoder->inflater)
        return EXR_ERR_OUT_OF_MEMORY;
    if (!exr_unzip(decoder->inflater, decoding->file->bytes + chunk->info.data_offset,
                   chunk->info.packed_size, decoder->buffer, decoder->buffer + size, size))
        return EXR_ERR_CORRUPT_CHUNK;
    copy_samples(decoding, chunk, decoder->buffer);
    return EXR_ERR_SUCCESS;
}

static exr_result_t leave_packed(exr_decode_pipeline_t *pipeline)
{
    return pipeline->unpacked_buffer ? EXR_ERR_SUCCESS : EXR_ERR_CORRUPT_CHUNK;
}

static exr_result_t decode_by_library(const struct decoding *decoding, const struct chunk *chunk)
{
    exr_const_context_t context = decoding->file->context;
#pragma GCC diagnostic push /* since OpenEXR 3.3 the macro sets the size, and omits the rest */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
    exr_decode_pipeline_t pipeline = EXR_DECODE_PIPELINE_INITIALIZER;
#pragma GCC diagnostic pop
    exr_result_t result = exr_decoding_initialize(context, chunk->part, &chunk->info, &pipeline);
    if (result == EXR_ERR_SUCCESS)
        result = exr_decoding_choose_default_routines(context, chunk->part, &pipeline);
    pipeline.unpack_and_convert_fn = leave_packed;
    if (result == EXR_ERR_SUCCESS)
        result = exr_decoding_run(context, chunk->part, &pipeline);
    if (result == EXR_ERR_SUCCESS)
        copy_samples(decoding, chunk, pipeline.unpacked_buffer);
    exr_decoding_destroy(context, &pipeline);
    return result;
}

/* Earlier releases lack DWA, or report success with wrong colours for a named layer. */
static bool library_decodes_dwa(void)
{
    int major, minor, patch;
    const char *extra;
    exr_get_library_version(&major, &minor, &patch, &extra);
    return major > 3 || minor > 2 || patch >= (minor == 2 ? 4 : 13);
}

static exr_result_t decode_chunk(const struct decoding *decoding, const struct chunk *chunk,
                                 struct decoder *decoder)
{
    if (chunk->info.packed_size == chunk->info.unpacked_size) { /* compressing gained nothing */
        copy_samples(decoding, chunk, decoding->file->bytes + chunk->info.data_offset);
        return EXR_ERR_SUCCESS;
    }
    switch (decoding->file->parts[chunk->part].compression) {
    case EXR_COMPRESSION_NONE:
        return EXR_ERR_CORRUPT_CHUNK;
    case EXR_COMPRESSION_ZIP:
    case EXR_COMPRESSION_ZIPS:
        return decode_zip(decoding, chunk, decoder);
    case EXR_COMPRESSION_DWAA:
    case EXR_COMPRESSION_DWAB:
        return library_decodes_dwa() ? decode_by_library(decoding, chunk)
                                     : EXR_ERR_FEATURE_NOT_IMPLEMENTED;
    default:
        return decode_by_library(decoding, chunk);
    }
}

static void work(void *context, int worker)
{
    struct decoding *decoding = context;
    struct decoder decoder = {0};
    (void)worker;
    for (size_t i; (i = decoding->next_chunk++) < decoding->chunk_count;) {
        exr_result_t result = decode_chunk(decoding, &decoding->chunks[i], &decoder);
        if (result == EXR_ERR_SUCCESS)
            continue;
        decoding->next_chunk = decoding->chunk_count;
        if (!atomic_exchange(&decoding->has_failed, true)) {
            decoding->failure = result;
            decoding->failed_part = decoding->chunks[i].part;
        }
        break;
    }
    libdeflate_free_decompressor(decoder.inflater);
    free(decoder.buffer);
}

static bool check_outcome(const struct decoding *decoding, struct diag *diag)
{
    const struct exr_file *file = decoding->file;
    if (decoding->failure == EXR_ERR_FEATURE_NOT_IMPLEMENTED)
        return exr_refuse_compression(file, file->parts[decoding->failed_part].compression, diag);
    return exr_file_check(file, decoding->failure, diag);
}

bool exr_decode_channels(const struct exr_file *file, struct exr_channel *channels, int count,
                         int threads, struct diag *diag)
{
    struct decoding decoding = {.file = file, .channels = channels, .channel_count = count};
    bool ok = check_table(file, diag);
    for (int i = 0; ok && i < file->part_count; i++)
        ok = exr_part_is_deep(&file->parts[i]) || list_chunks(&decoding, i, diag);
    for (int i = 0; ok && i < count; i++)
        ok = allocate_channel(file, &channels[i], diag);
    if (ok)
        workers_run(pipeline_useful_threads(file->width, file->height, threads), work, &decoding);
    free(decoding.chunks);
    return ok && check_outcome(&decoding, diag);
}
