/* Where the frames of a sheet lie, in the input and in the output. */
#pragma once

#include "base/common.h"

struct rect {
    int x, y, width, height;
};

/* How the upright art was turned or mirrored when it was put on the sheet: its axes may be swapped,
 * and then it may be mirrored along those of the sheet. All eight values occur. */
enum turn {
    TURN_NONE = 0,
    TURN_MIRRORS_X = 1,
    TURN_MIRRORS_Y = 2,
    TURN_SWAPS = 4,
    TURN_HALF = TURN_MIRRORS_X | TURN_MIRRORS_Y,
    TURN_CLOCKWISE = TURN_SWAPS | TURN_MIRRORS_X,
    TURN_ANTICLOCKWISE = TURN_SWAPS | TURN_MIRRORS_Y,
};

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
    int shrink, zoom;  /* the factors that led here, before and after the pad; 0 counts as 1 */
    bool is_plain;     /* one frame, because nobody said otherwise */
    bool is_premultiplied;
    bool has_guides; /* the one frame has a nine-patch's border of one pixel round it */
    int figure_side; /* if the frames are parts of one figure, the longest part's; else 0 */
    int frame_count;
    struct frame *frames; /* no two overlap; to be freed */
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

INLINE bool rect_contains(struct rect whole, struct rect part)
{
    return rect_equal(rect_intersect(whole, part), part);
}

INLINE struct rect rect_swap(struct rect r, enum turn turn)
{
    return turn & TURN_SWAPS ? (struct rect){r.y, r.x, r.height, r.width} : r;
}

INLINE struct rect rect_mirror(struct rect part, enum turn turn, int width, int height)
{
    part.x = turn & TURN_MIRRORS_X ? width - part.x - part.width : part.x;
    part.y = turn & TURN_MIRRORS_Y ? height - part.y - part.height : part.y;
    return part;
}

/* Where `part` of an upright picture lies within the rectangle `placed`, where that picture was put
 * with this turn. */
INLINE struct rect rect_turn(struct rect part, enum turn turn, struct rect placed)
{
    part = rect_mirror(rect_swap(part, turn), turn, placed.width, placed.height);
    return rect_move(part, placed.x, placed.y);
}

/* The other way: where `part` of the rectangle `placed` lies within the upright picture. */
INLINE struct rect rect_unturn(struct rect part, enum turn turn, struct rect placed)
{
    part = rect_move(part, -placed.x, -placed.y);
    return rect_swap(rect_mirror(part, turn, placed.width, placed.height), turn);
}

/* The frame's stored pixels, upright, counted from the corner of the untrimmed frame. */
INLINE struct rect frame_art(const struct frame *frame)
{
    struct rect upright = rect_swap(frame->source, frame->turn);
    return (struct rect){frame->trim_x, frame->trim_y, upright.width, upright.height};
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
