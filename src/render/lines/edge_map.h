/* Where lines go: a byte for each pixel of each layer of lines, 0 where there is no mark. */
#pragma once

#include "render/tiling/tile.h"

enum {
    MARK_IS_STRONG = 0x80,

    /* A valley's mark has its cover in the rest. */
    MARK_COVER = 0x7F,

    /* A pen's mark has where the line crosses, in sixteenths of a pixel. */
    MARK_OFFSET = 0x1F,
    MARK_CENTRE = 8,
    MARK_IS_ACROSS_ROWS = 0x20,
};

/* Adds the passes that fill scene->marks. */
void marks_add(struct scene *scene);
