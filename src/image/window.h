/* The rows of an image that are in memory: a few that slide down it, or all of them. */
#pragma once

#include "base/arena.h"
#include "image/pixel.h"

struct row_window {
    int width, height;
    enum pixel_format format;
    int block_rows;      /* rows come and go in blocks of this many */
    bool keeps_rows;     /* nothing is ever dropped */
    bool has_remainders; /* each row is twice as long, for the low bits of deep pixels */
    uint8_t **rows;      /* by row number; valid from `first` up to `end` */
    int first, end;
    /* A list, linked through their first bytes. The last that was dropped is still in the cache. */
    void *spare_blocks;
    /* Where blocks come from: the shared one, if the window is given one before it has rows. */
    struct arena own_arena, *shared_arena;
};

bool window_init(struct row_window *window, int width, int height, enum pixel_format format,
                 int block_rows, struct diag *diag);

/* Makes room for the rows before `end`. */
bool window_extend(struct row_window *window, int end, struct diag *diag);

/* Lets go of the blocks that lie wholly before row `first`. */
void window_drop(struct row_window *window, int first);

/* Accepts a window that is all zero. */
void window_free(struct row_window *window);
