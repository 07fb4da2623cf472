/* What the guesses are fed: some rows of one frame, as they lie on the sheet. */
#pragma once

#include "image/frame.h"

enum { ROWS_BEHIND = 4 };

struct frame_rows {
    const struct frame *frame;
    int number;     /* of the frame, in its layout */
    int first, end; /* rows of the sheet, all within the frame; they come in order */
    /* RGBA8 rows by their number on the sheet, from ROWS_BEHIND before `first`; or NULL. */
    uint8_t *const *albedo, *const *normal;
};

/* The frame's part of a row. */
INLINE const uint32_t *frame_row(const struct frame_rows *rows, uint8_t *const *map, int y)
{
    return (const uint32_t *)map[y] + rows->frame->source.x;
}

INLINE bool frame_rows_are_last(const struct frame_rows *rows)
{
    return rows->end == rows->frame->source.y + rows->frame->source.height;
}
