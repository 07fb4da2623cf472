/* The file's frame: a header, and frames that are lists of chunks. */
#include "codec/aseprite/sprite.h"

#include <stdlib.h>

#include "base/memory.h"
#include "codec/aseprite/chunks.h"
#include "image/document.h"

enum { HEADER_BYTES = 128, FRAME_HEADER_BYTES = 16, CHUNK_HEADER_BYTES = 6, FRAME_MAGIC = 0xF1FA };

bool sprite_fail_corrupt(const struct sprite *sprite, const char *cause, struct diag *diag)
{
    return input_fail_corrupt(sprite->input, "Aseprite file", cause, diag);
}

/* Sets the duration of frames that have none of their own. */
static bool read_header(struct chunk_reader *reader, const uint8_t *header, int *milliseconds)
{
    enum { LAYERS_HAVE_OPACITY = 1, GROUPS_ARE_COMPOSED = 2 };
    struct sprite *sprite = reader->sprite;
    sprite->frame_count = (int)load_little_endian(header + 6, 2);
    sprite->width = (int)load_little_endian(header + 8, 2);
    sprite->height = (int)load_little_endian(header + 10, 2);
    uint32_t bits = load_little_endian(header + 12, 2), flags = load_little_endian(header + 14, 4);
    *milliseconds = (int)load_little_endian(header + 18, 2);
    sprite->clear_index = header[28];
    sprite->pixel_width = header[34];
    sprite->pixel_height = header[35];
    sprite->mode = (enum color_mode)(bits / 8);
    sprite->composes_groups = flags & GROUPS_ARE_COMPOSED;
    reader->layers_have_opacity = flags & LAYERS_HAVE_OPACITY;
    if (bits != 8 && bits != 16 && bits != 32)
        return sprite_fail_corrupt(sprite, "no such colour mode", reader->diag);
    if (sprite->frame_count == 0 || sprite->width == 0 || sprite->height == 0)
        return sprite_fail_corrupt(sprite, "it has no pixels", reader->diag);
    return frames_size_check(sprite->input->name, sprite->width, sprite->height,
                             sprite->frame_count, reader->diag);
}

/* All are read before any is parsed, because cels point into the bytes. */
static bool fetch_frames(struct sprite *sprite, struct byte_input *input, struct diag *diag)
{
    for (int i = 0; i < sprite->frame_count; i++) {
        if (!byte_buffer_read(&sprite->bytes, input, FRAME_HEADER_BYTES, diag))
            return false;
        const uint8_t *header = sprite->bytes.data + sprite->bytes.size - FRAME_HEADER_BYTES;
        uint32_t size = load_little_endian(header, 4);
        if (load_little_endian(header + 4, 2) != FRAME_MAGIC || size < FRAME_HEADER_BYTES)
            return sprite_fail_corrupt(sprite, "a frame has no header", diag);
        if (!byte_buffer_read(&sprite->bytes, input, size - FRAME_HEADER_BYTES, diag))
            return false;
    }
    return true;
}

static bool read_frame(struct chunk_reader *reader, struct cursor *file, int usual_milliseconds)
{
    struct sprite *sprite = reader->sprite;
    struct cursor frame = cursor_split(file, cursor_take(file, 4) - 4);
    cursor_split(&frame, 2);
    uint32_t short_count = cursor_take(&frame, 2), milliseconds = cursor_take(&frame, 2);
    cursor_split(&frame, 2);
    uint32_t long_count = cursor_take(&frame, 4);
    sprite->frames[reader->frame] = (struct sprite_frame){
        .milliseconds = milliseconds ? (int)milliseconds : usual_milliseconds,
        .first_cel = sprite->cel_count,
    };
    for (uint32_t left = long_count ? long_count : short_count; left > 0; left--) {
        size_t size = cursor_take(&frame, 4);
        uint32_t type = cursor_take(&frame, 2);
        struct cursor data = cursor_split(&frame, size - CHUNK_HEADER_BYTES);
        if (frame.is_overrun)
            return sprite_fail_corrupt(sprite, "a chunk does not fit its frame", reader->diag);
        if (!chunk_read(reader, type, &data))
            return false;
        if (data.is_overrun)
            return sprite_fail_corrupt(sprite, "a chunk is too short", reader->diag);
    }
    return chunks_end_frame(reader);
}

bool sprite_read(struct sprite *sprite, struct byte_input *input, struct timeline *timeline,
                 struct diag *diag)
{
    struct chunk_reader reader = {.sprite = sprite, .timeline = timeline, .diag = diag};
    uint8_t header[HEADER_BYTES];
    int milliseconds;
    sprite->input = input;
    if (!input_read(input, header, sizeof header, diag) ||
        !read_header(&reader, header, &milliseconds) || !fetch_frames(sprite, input, diag))
        return false;
    sprite->frames = memory_alloc((size_t)sprite->frame_count, sizeof *sprite->frames, diag);
    sprite->palettes = memory_zeroed(1, sizeof *sprite->palettes, diag);
    sprite->palette_count = sprite->palette_capacity = 1;
    if (!sprite->frames || !sprite->palettes)
        return false;
    struct cursor file = {sprite->bytes.data, sprite->bytes.size, false};
    for (; reader.frame < sprite->frame_count; reader.frame++)
        if (!read_frame(&reader, &file, milliseconds))
            return false;
    return true;
}

void sprite_free(struct sprite *sprite)
{
    free(sprite->bytes.data);
    free(sprite->frames);
    free(sprite->layers);
    free(sprite->cels);
    free(sprite->tilesets);
    free(sprite->palettes);
    string_list_free(&sprite->names);
}
