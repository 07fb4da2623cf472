#include "codec/animation/clip.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/workers.h"
#include "image/rgba8.h"

static bool write_and_free(struct clip *clip, clip_writer *write, struct diag *diag)
{
    struct sink_header *header = &clip->header;
    header->workers = clamp_int(header->workers, 1, clip->count);
    header->has_alpha = false;
    for (int i = 0; i < clip->count && !header->has_alpha; i++)
        header->has_alpha = !all_are_opaque(clip->frames[i].pixels, header->width * header->height);
    bool ok = write(clip, diag);
    for (int i = 0; i < clip->count; i++)
        free(clip->frames[i].encoded.data);
    return ok;
}

bool clip_write_reel(struct clip clip, const struct reel *reel, clip_writer *write,
                     struct diag *diag)
{
    const struct listed_frame *listed = reel->timeline.frames;
    clip.count = reel->timeline.frame_count;
    if (clip.count == 0)
        return diag_fail(diag, "%s: would have no frames", clip.name);
    clip.frames = memory_zeroed((size_t)clip.count, sizeof *clip.frames, diag);
    if (!clip.frames)
        return false;
    for (int i = 0; i < clip.count; i++) {
        const struct bitmap *bitmap = &reel->bitmaps[listed[i].index];
        clip.header.width = bitmap->width;
        clip.header.height = bitmap->height;
        clip.frames[i].pixels = (const uint32_t *)bitmap->pixels;
        clip.frames[i].milliseconds = listed[i].milliseconds;
    }
    bool ok = write_and_free(&clip, write, diag);
    free(clip.frames);
    return ok;
}

bool clip_sink_put(struct serial_sink *sink, const uint8_t *pixels, int first_row, int count,
                   clip_writer *write, struct diag *diag)
{
    struct bitmap *bitmap = &((struct clip_sink *)sink)->bitmap;
    if (first_row == 0 && !bitmap_allocate(bitmap, sink->header.width, sink->header.height, diag))
        return false;
    memcpy(bitmap_at(bitmap, 0, first_row), pixels, sink->row_bytes * count);
    if (first_row + count < bitmap->height)
        return true;
    struct clip_frame frame = {.pixels = (const uint32_t *)bitmap->pixels};
    struct clip clip = {sink->stream, sink->name, &sink->params, sink->header,
                        &frame,       .count = 1, .plays = 1};
    return write_and_free(&clip, write, diag);
}

void clip_sink_release(struct serial_sink *sink)
{
    free(((struct clip_sink *)sink)->bitmap.pixels);
}

struct frame_queue {
    bool (*work)(void *context, int number, int worker, struct diag *diag);
    void *context;
    int count;
    atomic_int next;
    atomic_bool has_failed;
    struct diag *diag; /* the first to fail writes to it */
};

static void take_frames(void *context, int worker)
{
    struct frame_queue *queue = context;
    struct diag own = {0};
    for (int number; !queue->has_failed && (number = queue->next++) < queue->count;)
        if (!queue->work(queue->context, number, worker, &own) &&
            !atomic_exchange(&queue->has_failed, true))
            diag_merge(queue->diag, &own);
}

bool clip_each_frame(const struct clip *clip,
                     bool (*work)(void *context, int number, int worker, struct diag *diag),
                     void *context, struct diag *diag)
{
    struct frame_queue queue = {work, context, clip->count, .diag = diag};
    workers_run(clip->header.workers, take_frames, &queue);
    return !queue.has_failed;
}

struct rect changed_bounds(const void *before, const void *after, int width, int height,
                           size_t pixel_size)
{
    size_t row_bytes = width * pixel_size, left = row_bytes, right = 0;
    int top = height, bottom = 0;
    for (int y = 0; y < height; y++) {
        const uint8_t *a = (const uint8_t *)before + row_bytes * y;
        const uint8_t *b = (const uint8_t *)after + row_bytes * y;
        if (memcmp(a, b, row_bytes) == 0)
            continue;
        top = min_int(top, y);
        bottom = y + 1;
        if (memcmp(a, b, left) != 0)
            for (left = 0; a[left] == b[left];)
                left++;
        if (memcmp(a + right, b + right, row_bytes - right) != 0)
            for (right = row_bytes; a[right - 1] == b[right - 1];)
                right--;
    }
    int x = (int)(left / pixel_size);
    return (struct rect){x, top, divide_up((int)right, (int)pixel_size) - x, bottom - top};
}

struct rect clip_changed_part(const struct clip *clip, int number)
{
    int width = clip->header.width, height = clip->header.height;
    if (number == 0)
        return (struct rect){0, 0, width, height};
    const struct clip_frame *frame = &clip->frames[number];
    struct rect part =
        changed_bounds(frame[-1].pixels, frame->pixels, width, height, sizeof *frame->pixels);
    return rect_is_empty(part) ? (struct rect){0, 0, 1, 1} : part;
}
