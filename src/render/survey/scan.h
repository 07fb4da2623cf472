/* Reads the albedo and the normal map ahead of a bake, strip by strip and frame by frame.
 *
 * Rows that are read stay in the art, and the bake goes on from them. Where those would be many, a
 * file is opened once more instead, so that memory does not follow the height. */
#pragma once

#include "guess/frame_rows.h"
#include "render/art.h"

struct scanned_map {
    struct row_source *second; /* the file again, or NULL */
    struct row_window window;  /* its rows, or the art's own made shallow */
    bool must_hold;
};

struct scan {
    /* The caller's part. The rest starts as zeros. */
    const struct bake *bake; /* its look is not read */
    map_set maps;
    bool ignores_frames; /* the whole image is one */
    int strip_rows;      /* a multiple of 16, or 0 for that */
    struct diag *diag;
    bool leaves_art_alone; /* the bake is under way; see scan_is_better_than_holding() */

    bool strip_is_done; /* the rows in hand are the last of their strip */
    bool failed;
    struct scanned_map scanned[MAP_NORMAL + 1];
    struct frame whole;
    const struct frame **order; /* by first row; those before `crossing` meet the strip */
    int count, crossing, waiting, next, end_row;
};

/* False at the end, or after a failure. */
bool scan_next(struct scan *scan, struct frame_rows *rows);

/* Returns whether all that was asked for could be read. */
bool scan_end(struct scan *scan);

/* Whether this many rows of a map are better read twice than held, and can be. */
bool scan_is_better_than_holding(const struct art *art, enum map_role role, int rows);
