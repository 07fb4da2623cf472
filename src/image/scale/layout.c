#include "image/scale/layout.h"

#include <stdlib.h>

#include "base/maths.h"
#include "base/memory.h"
#include "image/pixel.h"

static int divide_down(int a, int b)
{
    return (a - modulo(a, b)) / b;
}

/* The pixels that any part of `r` falls in. */
static struct rect rect_shrink(struct rect r, int factor)
{
    int x = divide_down(r.x, factor), y = divide_down(r.y, factor);
    return (struct rect){x, y, r.width > 0 ? divide_up(r.x + r.width - x * factor, factor) : 0,
                         r.height > 0 ? divide_up(r.y + r.height - y * factor, factor) : 0};
}

/* All but its place on the sheet. */
static struct frame frame_shrink(struct frame frame, int factor)
{
    struct rect art = rect_shrink(frame_art(&frame), factor);
    frame.source = frame.target = rect_swap((struct rect){0, 0, art.width, art.height}, frame.turn);
    frame.trim_x = art.x;
    frame.trim_y = art.y;
    frame.full_width = divide_up(frame.full_width, factor);
    frame.full_height = divide_up(frame.full_height, factor);
    return frame;
}

/* A frame along one axis of the sheet. */
struct span {
    int start, end; /* on the full sheet */
    int *small_start, small_length;
};

static int compare_starts(const void *left, const void *right)
{
    return ((const struct span *)left)->start - ((const struct span *)right)->start;
}

/* Rounding up makes a frame longer than its share, which pushes all that lie beyond it. The largest
 * such push so far is the drift, in pixels of the full sheet. Returns the small sheet's length. */
static int place_spans(struct span *spans, int count, int *drift_from, int length, int factor)
{
    qsort(spans, (size_t)count, sizeof *spans, compare_starts);
    memset(drift_from, 0, ((size_t)length + 1) * sizeof *drift_from);
    int drift = 0;
    for (int at = 0, i = 0; at <= length; at++) {
        drift = max_int(drift, drift_from[at]);
        for (; i < count && spans[i].start == at; i++) {
            const struct span *span = &spans[i];
            *span->small_start = divide_up(at + drift, factor);
            int small_end = *span->small_start + span->small_length;
            drift_from[span->end] = max_int(drift_from[span->end], small_end * factor - span->end);
        }
    }
    return divide_up(length + drift, factor);
}

static void place_frames(struct layout *small, const struct layout *full, int factor,
                         struct span *spans, int *drift_from)
{
    int count = full->frame_count;
    for (int i = 0; i < count; i++) {
        struct rect from = full->frames[i].source, *to = &small->frames[i].source;
        small->frames[i] = frame_shrink(full->frames[i], factor);
        spans[i] = (struct span){from.x, from.x + from.width, &to->x, to->width};
        spans[count + i] = (struct span){from.y, from.y + from.height, &to->y, to->height};
    }
    small->width = place_spans(spans, count, drift_from, full->width, factor);
    small->height = place_spans(spans + count, count, drift_from, full->height, factor);
    for (int i = 0; i < count; i++)
        small->frames[i].target = small->frames[i].source;
}

bool layout_shrink(struct layout *small, const struct layout *full, int factor, struct diag *diag)
{
    size_t count = (size_t)full->frame_count;
    *small = *full;
    small->shrink = factor;
    small->figure_side = divide_up(full->figure_side, factor);
    small->frames = memory_alloc(count, sizeof *small->frames, diag);
    struct span *spans = memory_alloc(2 * count, sizeof *spans, diag);
    int *drift_from =
        memory_alloc((size_t)max_int(full->width, full->height) + 1, sizeof *drift_from, diag);
    bool ok = small->frames && spans && drift_from;
    if (ok)
        place_frames(small, full, factor, spans, drift_from);
    free(spans);
    free(drift_from);
    return ok;
}

void timeline_shrink(struct timeline *timeline, const struct layout *small, int factor)
{
    for (int i = 0; i < timeline->frame_count; i++) {
        struct listed_frame *listed = &timeline->frames[i];
        struct frame *frame = &listed->frame;
        *frame = frame_shrink(*frame, factor);
        landmarks_scale(&listed->landmarks, 1.0 / factor);
        if (listed->index == NO_FRAME)
            continue;
        /* One that shares its pixels under another trim takes them as they were shrunk. */
        frame->source = frame->target = small->frames[listed->index].source;
        struct rect art = frame_art(frame);
        frame->trim_x = max_int(min_int(art.x, frame->full_width - art.width), 0);
        frame->trim_y = max_int(min_int(art.y, frame->full_height - art.height), 0);
        frame->full_width = max_int(frame->full_width, art.width);
        frame->full_height = max_int(frame->full_height, art.height);
    }
    for (int i = 0; i < timeline->slice_count; i++) {
        struct slice_key *key = &timeline->slices[i];
        struct rect full = key->bounds, bounds = rect_shrink(full, factor);
        key->bounds = bounds;
        key->center = rect_move(rect_shrink(rect_move(key->center, full.x, full.y), factor),
                                -bounds.x, -bounds.y);
        key->pivot_x = divide_down(full.x + key->pivot_x, factor) - bounds.x;
        key->pivot_y = divide_down(full.y + key->pivot_y, factor) - bounds.y;
    }
}

static void frame_zoom(struct frame *frame, int factor)
{
    frame->source = rect_zoom(frame->source, factor);
    frame->target = rect_zoom(frame->target, factor);
    frame->full_width *= factor;
    frame->full_height *= factor;
    frame->trim_x *= factor;
    frame->trim_y *= factor;
}

bool layout_zoom(struct layout *layout, int factor, const char *name, struct diag *diag)
{
    if (factor > 1 && layout->has_guides)
        return diag_fail(
            diag, "%s: is a nine-patch, whose guides must stay one pixel wide; leave out --zoom",
            name);
    if (!image_size_check(name, (int64_t)layout->width * factor, (int64_t)layout->height * factor,
                          diag))
        return false;
    layout->width *= factor;
    layout->height *= factor;
    layout->zoom = factor;
    layout->pad *= factor;
    layout->figure_side *= factor;
    for (int i = 0; i < layout->frame_count; i++)
        frame_zoom(&layout->frames[i], factor);
    return true;
}

void timeline_zoom(struct timeline *timeline, int factor)
{
    for (int i = 0; i < timeline->frame_count; i++) {
        frame_zoom(&timeline->frames[i].frame, factor);
        landmarks_scale(&timeline->frames[i].landmarks, factor);
    }
    for (int i = 0; i < timeline->slice_count; i++) {
        struct slice_key *key = &timeline->slices[i];
        key->bounds = rect_zoom(key->bounds, factor);
        key->center = rect_zoom(key->center, factor);
        key->pivot_x *= factor;
        key->pivot_y *= factor;
    }
}
