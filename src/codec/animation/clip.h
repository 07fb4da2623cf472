/* What the writers of GIF, APNG and WebP share. To them a still image is a clip of one frame. */
#pragma once

#include "codec/byte_buffer.h"
#include "codec/serial_sink.h"

struct clip_frame {
    const uint32_t *pixels; /* RGBA8, row after row */
    int milliseconds;
    struct byte_buffer encoded; /* the writer's to fill */
};

struct clip {
    FILE *stream;
    const char *name; /* of that, for messages */
    const struct encode_params *params;
    struct sink_header header; /* has_alpha is true only if some pixel is not opaque */
    struct clip_frame *frames;
    int count, plays;
};

typedef bool clip_writer(struct clip *clip, struct diag *diag);

/* Writes a reel. `clip` has what write_animation() is given. */
bool clip_write_reel(struct clip clip, const struct reel *reel, clip_writer *write,
                     struct diag *diag);

/* The sink of a still image, which gathers it whole. */
struct clip_sink {
    struct serial_sink base;
    struct bitmap bitmap;
};

bool clip_sink_put(struct serial_sink *sink, const uint8_t *pixels, int first_row, int count,
                   clip_writer *write, struct diag *diag);
void clip_sink_release(struct serial_sink *sink);

/* Calls `work` for each frame's number, on several threads, until one fails. */
bool clip_each_frame(const struct clip *clip,
                     bool (*work)(void *context, int number, int worker, struct diag *diag),
                     void *context, struct diag *diag);

/* The part of a frame that differs from the one before it, but at least one pixel. */
struct rect clip_changed_part(const struct clip *clip, int number);

/* The smallest rectangle that holds each pixel in which two pictures differ; it may be empty. */
struct rect changed_bounds(const void *before, const void *after, int width, int height,
                           size_t pixel_size);

static inline bool clip_put(const struct clip *clip, const void *bytes, size_t size,
                            struct diag *diag)
{
    return stream_put(clip->stream, clip->name, bytes, size, diag);
}
