/* A frame holds only the part that changed, and within it the clear index leaves a pixel as it was.
 * So no frame can make a pixel clear: the one before it must take that pixel into its part, and be
 * erased when its time is up. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/color_tags.h"
#include "codec/gif/gif.h"
#include "codec/gif/lzw.h"
#include "codec/gif/quantise.h"
#include "codec/mark.h"

/* In hundredths of a second. Browsers show a frame with a shorter delay for a whole tenth. */
enum { SHORTEST_DELAY = 2 };

/* A shorter run of unchanged pixels compresses better as it is, among its neighbours. */
enum { SHORTEST_SKIP = 8 };

enum { KEEP = 1 << 2, ERASE = 2 << 2, HAS_CLEAR = 1, HAS_TABLE_OF_8_BITS = 0xf0 };

struct frame_plan {
    struct rect part;
    bool is_erased;
    int delay;
};

struct gif_writer {
    const struct clip *clip;
    int width, height, index_bits;
    struct indexed_clip indexed;
    struct frame_plan *plans;
};

static const uint8_t *row_of(const struct gif_writer *self, int number, int y)
{
    return self->indexed.indices + ((size_t)number * self->height + y) * self->width;
}

static struct rect rect_around(struct rect a, struct rect b)
{
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    int x = min_int(a.x, b.x), y = min_int(a.y, b.y);
    return (struct rect){x, y, max_int(a.x + a.width, b.x + b.width) - x,
                         max_int(a.y + a.height, b.y + b.height) - y};
}

/* The bounds of the pixels that are visible in a frame, and clear in `other`: a frame, or NO_FRAME
 * for a clear canvas. */
static struct rect visible_bounds(const struct gif_writer *self, int number, int other)
{
    uint8_t clear = (uint8_t)self->indexed.clear;
    struct rect bounds = {0};
    for (int y = 0; y < self->height; y++) {
        const uint8_t *row = row_of(self, number, y);
        const uint8_t *then = other == NO_FRAME ? row : row_of(self, other, y);
        int left = self->width, right = 0;
        for (int x = 0; x < self->width; x++) {
            bool counts = (row[x] != clear) & (other == NO_FRAME || then[x] == clear);
            left = min_int(left, counts ? x : self->width);
            right = max_int(right, counts ? x + 1 : 0);
        }
        bounds = rect_around(bounds, (struct rect){left, y, right - left, 1});
    }
    return bounds;
}

/* The last frame makes way for the first, since not every player clears the canvas to loop. */
static void plan_part(struct gif_writer *self, int number)
{
    const struct clip *clip = self->clip;
    struct frame_plan *plan = &self->plans[number];
    plan->part = number == 0 ? (struct rect){0, 0, self->width, self->height}
                             : changed_bounds(row_of(self, number - 1, 0), row_of(self, number, 0),
                                              self->width, self->height, 1);
    if (number > 0 && plan[-1].is_erased)
        plan->part = rect_around(
            plan->part, rect_intersect(plan[-1].part, visible_bounds(self, number, NO_FRAME)));
    if (clip->header.has_alpha) {
        struct rect vanishing = visible_bounds(self, number, (number + 1) % clip->count);
        plan->is_erased = !rect_is_empty(vanishing);
        plan->part = rect_around(plan->part, vanishing);
    }
    if (rect_is_empty(plan->part))
        plan->part = (struct rect){0, 0, 1, 1};
}

/* It is each frame's end that is rounded, so that the errors do not add up. A frame whose time is
 * over before it can be shown is dropped from the clip. */
static void plan_delays(struct clip *clip, struct frame_plan *plans, struct diag *diag)
{
    int64_t end = 0, shown = 0;
    int kept = 0;
    for (int i = 0; i < clip->count; i++) {
        end += clip->frames[i].milliseconds;
        int64_t left = (end + 5) / 10 - shown;
        if (left <= 0 && kept > 0)
            continue;
        plans[kept].delay = left > UINT16_MAX ? UINT16_MAX : max_int((int)left, SHORTEST_DELAY);
        shown += plans[kept].delay;
        clip->frames[kept++] = clip->frames[i];
    }
    if (kept < clip->count)
        diag_note(diag,
                  "a GIF shows at most 50 frames a second, so %d of %d are left out; a WebP keeps "
                  "them all",
                  clip->count - kept, clip->count);
    clip->count = kept;
}

/* Makes the runs of `row` clear that equal `before`. */
static void skip_unchanged(uint8_t *row, const uint8_t *before, int count, uint8_t clear)
{
    for (int x = 0; x < count; x++) {
        int first = x;
        while (x < count && row[x] == before[x])
            x++;
        if (x - first >= SHORTEST_SKIP)
            memset(row + first, clear, (size_t)(x - first));
    }
}

static void copy_part(const struct gif_writer *self, int number, uint8_t *out)
{
    const struct frame_plan *plan = &self->plans[number];
    struct rect part = plan->part;
    bool skips = number > 0 && !plan[-1].is_erased && self->indexed.clear != NO_INDEX;
    for (int y = part.y; y < part.y + part.height; y++, out += part.width) {
        memcpy(out, row_of(self, number, y) + part.x, (size_t)part.width);
        if (skips)
            skip_unchanged(out, row_of(self, number - 1, y) + part.x, part.width,
                           (uint8_t)self->indexed.clear);
    }
}

static bool encode_frame(void *context, int number, int worker, struct diag *diag)
{
    (void)worker;
    const struct gif_writer *self = context;
    const struct frame_plan *plan = &self->plans[number];
    struct byte_buffer *out = &self->clip->frames[number].encoded;
    struct rect part = plan->part;
    int clear = self->indexed.clear, fields[] = {part.x, part.y, part.width, part.height};
    uint8_t control[8] = {'!', 0xf9, 4,
                          (plan->is_erased ? ERASE : KEEP) | (clear != NO_INDEX ? HAS_CLEAR : 0),
                          [6] = (uint8_t)max_int(clear, 0)};
    uint8_t descriptor[10] = {','};
    store_little_endian(control + 4, 2, plan->delay);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        store_little_endian(descriptor + 1 + 2 * i, 2, fields[i]);
    uint8_t *indices = memory_alloc((size_t)rect_area(part), 1, diag);
    if (indices)
        copy_part(self, number, indices);
    bool ok = indices && byte_buffer_add(out, control, sizeof control, diag) &&
              byte_buffer_add(out, descriptor, sizeof descriptor, diag) &&
              lzw_compress(out, indices, (size_t)rect_area(part), self->index_bits, diag);
    free(indices);
    return ok;
}

/* The loop count says how often the frames come again; without one they play once. */
static bool put_preamble(const struct gif_writer *self, struct diag *diag)
{
    static const char comment[] = "!\xfe\x11" MARK_COMMENT;
    const struct clip *clip = self->clip;
    const struct palette *palette = &self->indexed.palette;
    uint8_t screen[13] = "GIF89a", loop[19] = "!\xff\x0bNETSCAPE2.0\3\1",
            colors[LIMIT_PALETTE_COLORS][3] = {0};
    store_little_endian(screen + 6, 2, self->width);
    store_little_endian(screen + 8, 2, self->height);
    screen[10] = (uint8_t)(HAS_TABLE_OF_8_BITS | (self->index_bits - 1));
    screen[11] = (uint8_t)max_int(self->indexed.clear, 0); /* the background */
    store_little_endian(loop + 16, 2, clamp_int(clip->plays - 1, 0, UINT16_MAX));
    memcpy(colors, palette->colors, (size_t)palette->count * sizeof *colors);
    return clip_put(clip, screen, sizeof screen, diag) &&
           clip_put(clip, colors, sizeof *colors << self->index_bits, diag) &&
           (clip->plays == 1 || clip_put(clip, loop, sizeof loop, diag)) &&
           clip_put(clip, comment, sizeof comment, diag);
}

static bool put_file(struct gif_writer *self, struct diag *diag)
{
    const struct clip *clip = self->clip;
    while (1 << self->index_bits < max_int(self->indexed.palette.count, self->indexed.clear + 1))
        self->index_bits++;
    for (int i = 0; i < clip->count; i++)
        plan_part(self, i);
    bool ok = clip_each_frame(clip, encode_frame, self, diag) && put_preamble(self, diag);
    for (int i = 0; ok && i < clip->count; i++)
        ok = clip_put(clip, clip->frames[i].encoded.data, clip->frames[i].encoded.size, diag);
    return ok && clip_put(clip, ";", 1, diag);
}

static bool write_clip(struct clip *clip, struct diag *diag)
{
    struct gif_writer self = {clip, clip->header.width, clip->header.height, .index_bits = 1};
    self.plans = memory_zeroed((size_t)clip->count, sizeof *self.plans, diag);
    if (self.plans && clip->count > 1)
        plan_delays(clip, self.plans, diag);
    bool ok = self.plans && gif_quantise(&self.indexed, clip, diag) && put_file(&self, diag);
    free(self.indexed.indices);
    free(self.plans);
    return ok;
}

static bool put(struct serial_sink *sink, uint8_t *pixels, int first_row, int count,
                struct diag *diag)
{
    return clip_sink_put(sink, pixels, first_row, count, write_clip, diag);
}

struct row_sink *gif_sink_create(FILE *stream, const char *name, const struct encode_params *params,
                                 struct diag *diag)
{
    static const struct serial_format gif = {
        .size = sizeof(struct clip_sink),
        .name = "GIF",
        .longest_side = LIMIT_IMAGE_SIDE,
        .keeps_alpha = true,
        .put = put,
        .release = clip_sink_release,
    };
    return serial_sink_create(&gif, stream, name, params, diag);
}

bool gif_write_animation(FILE *stream, const char *name, const struct reel *reel, int plays,
                         const struct encode_params *params, const struct sink_header *header,
                         struct diag *diag)
{
    color_tags_note_loss(header->tags, "GIF", false, diag);
    struct clip clip = {stream, name, params, *header, .plays = plays};
    return clip_write_reel(clip, reel, write_clip, diag);
}
