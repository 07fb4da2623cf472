/* PNG files made chunk by chunk, so that a test decides every byte of the filtered rows. */
#pragma once

#include <zlib.h>

#include "codec/png/chunk.h"
#include "codec_support.h"

struct png_kind {
    uint8_t color_type, depth, channels;
};

static const struct png_kind png_kinds[] = {
    {0, 8, 1},  {4, 8, 2}, {2, 8, 3}, {6, 8, 4}, {3, 8, 1}, {0, 16, 1}, {4, 16, 2}, {2, 16, 3},
    {6, 16, 4}, {0, 1, 1}, {0, 2, 1}, {0, 4, 1}, {3, 1, 1}, {3, 2, 1},  {3, 4, 1},
};

struct png_animation {
    struct png_kind kind;
    int width, height;
    size_t chunk_bytes; /* of each IDAT */
    bool has_trns, is_interlaced;
};

static inline size_t filtered_row_bytes(const struct png_animation *animation)
{
    return 1 + (size_t)divide_up(
                   animation->width * animation->kind.channels * animation->kind.depth, 8);
}

static inline void append_chunk(struct bytes *file, const char *type, const void *data, size_t size)
{
    uint8_t *larger = realloc(file->data, file->size + CHUNK_HEAD_BYTES + size + CHUNK_TAIL_BYTES);
    if (!larger)
        abort();
    file->data = larger;
    memcpy(file->data + file->size + CHUNK_HEAD_BYTES, data, size);
    file->size += png_chunk_seal(file->data + file->size, type, size);
}

/* A palette is shorter than its depth allows, so that some indices lie past its end. */
static inline void append_colors(struct bytes *file, const struct png_animation *animation)
{
    uint8_t colors[3 * 200];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof colors; i++)
        colors[i] = (uint8_t)next_random(&seed);
    size_t count = (size_t)min_int(200, 1 << animation->kind.depth);
    bool is_indexed = animation->kind.color_type == PNG_COLOR_TYPE_PALETTE;
    if (is_indexed)
        append_chunk(file, "PLTE", colors, 3 * count);
    if (animation->has_trns && is_indexed)
        append_chunk(file, "tRNS", colors, count / 2);
    else if (animation->has_trns && !(animation->kind.color_type & PNG_COLOR_MASK_ALPHA))
        append_chunk(file, "tRNS", (uint8_t[6]){0}, 2 * (size_t)animation->kind.channels);
}

/* `stream` is what the IDAT chunks hold. */
static inline struct bytes make_png(const struct png_animation *animation, struct bytes stream)
{
    struct bytes file = {(uint8_t *)strdup("\x89PNG\r\n\x1a\n"), 8};
    uint8_t header[13] = {
        [8] = animation->kind.depth, animation->kind.color_type, [12] = animation->is_interlaced};
    store_big_endian(header, (uint32_t)animation->width);
    store_big_endian(header + 4, (uint32_t)animation->height);
    append_chunk(&file, "IHDR", header, sizeof header);
    append_colors(&file, animation);
    for (size_t at = 0; at < stream.size; at += animation->chunk_bytes) {
        size_t left = stream.size - at;
        append_chunk(&file, "IDAT", stream.data + at,
                     left < animation->chunk_bytes ? left : animation->chunk_bytes);
    }
    append_chunk(&file, "IEND", "", 0);
    return file;
}

/* Frees `plain`. */
static inline struct bytes compressed(struct bytes plain, int level)
{
    uLongf size = compressBound(plain.size);
    uint8_t *data = malloc(size);
    compress2(data, &size, plain.data, plain.size, level);
    free(plain.data);
    return (struct bytes){data, size};
}
