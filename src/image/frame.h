/* Where the frames of a sheet lie, in the input and in the output. */
#pragma once

#include "base/common.h"

struct rect {
    int x, y, width, height;
};

/* How the upright art was turned when it was put on the sheet. */
enum turn { TURN_NONE, TURN_CLOCKWISE, TURN_ANTICLOCKWISE };

struct frame {
    struct rect source; /* on the input sheet, as it lies there; never empty */
    struct rect target; /* on the output sheet: as large as `source`, plus the pad on each side */
    enum turn turn;
    int full_width, full_height; /* upright and untrimmed */
    int trim_x, trim_y;          /* where the upright `source` lies within that, all of it */
    const char *name;            /* or NULL; owned by whoever made the layout */
};

struct layout {
    int width, height; /* of the output sheet */
    int pad;           /* 0 means that each target equals its source */
    bool is_plain;     /* one frame, because nobody said otherwise */
    bool is_premultiplied;
    int figure_side;      /* if the frames are parts of one figure, the longest part's; else 0 */
    struct frame *frames; /* no two overlap; to be freed */
    int frame_count;
};

INLINE bool rect_is_empty(struct rect r)
{
    return r.width <= 0 || r.height <= 0;
}

INLINE int rect_area(struct rect r)
{
    return r.width * r.height;
}

INLINE struct rect rect_grow(struct rect r, int by)
{
    return (struct rect){r.x - by, r.y - by, r.width + 2 * by, r.height + 2 * by};
}

INLINE struct rect rect_move(struct rect r, int dx, int dy)
{
    return (struct rect){r.x + dx, r.y + dy, r.width, r.height};
}

INLINE struct rect rect_intersect(struct rect a, struct rect b)
{
    int x = max_int(a.x, b.x), y = max_int(a.y, b.y);
    return (struct rect){x, y, min_int(a.x + a.width, b.x + b.width) - x,
                         min_int(a.y + a.height, b.y + b.height) - y};
}

INLINE bool rect_equal(struct rect a, struct rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

/* Where `part` of an upright picture lies within the rectangle `placed`, where that picture was put
 * with this turn. */
INLINE struct rect rect_turn(struct rect part, enum turn turn, struct rect placed)
{
    if (turn == TURN_CLOCKWISE)
        part = (struct rect){placed.width - part.y - part.height, part.x, part.height, part.width};
    else if (turn == TURN_ANTICLOCKWISE)
        part = (struct rect){part.y, placed.height - part.x - part.width, part.height, part.width};
    return rect_move(part, placed.x, placed.y);
}

/* The other way: where `part` of the rectangle `placed` lies within the upright picture. */
INLINE struct rect rect_unturn(struct rect part, enum turn turn, struct rect placed)
{
    enum turn back = turn == TURN_NONE        ? TURN_NONE
                     : turn == TURN_CLOCKWISE ? TURN_ANTICLOCKWISE
                                              : TURN_CLOCKWISE;
    return rect_turn(rect_move(part, -placed.x, -placed.y), back,
                     (struct rect){0, 0, placed.height, placed.width});
}

/* The frame's stored pixels, upright, counted from the corner of the untrimmed frame. */
INLINE struct rect frame_art(const struct frame *frame)
{
    bool turned = frame->turn != TURN_NONE;
    return (struct rect){frame->trim_x, frame->trim_y,
                         turned ? frame->source.height : frame->source.width,
                         turned ? frame->source.width : frame->source.height};
}

INLINE bool frame_is_trimmed(const struct frame *frame)
{
    return !rect_equal(frame_art(frame),
                       (struct rect){0, 0, frame->full_width, frame->full_height});
}

static inline bool layout_has_gutters(const struct layout *layout)
{
    int covered = 0;
    for (int i = 0; i < layout->frame_count; i++)
        covered += rect_area(layout->frames[i].target);
    return covered < layout->width * layout->height;
}
