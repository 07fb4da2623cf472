/* Undoing PNG's row filters, on several rows at once. */
#pragma once

#include "base/common.h"

enum png_filter { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH, FILTER_COUNT };

/* This many bytes before the first filtered row and after the last are read, to no effect. */
enum { UNFILTER_MARGIN = 384 };

/* A pixel comes out as a cell of four bytes: its own from `first_byte` on, then 0xff where it has
 * no more. So RGB comes out as RGBA, and a pixel of six or eight bytes takes two runs. */
struct unfilter_run {
    const uint8_t *filtered; /* rows as they are inflated: a valid filter's number, then pixels */
    int width, count;        /* pixels in a row, and rows */
    int pixel_bytes;         /* 1, 2, 3, 4, 6 or 8 */
    int first_byte;          /* 0 or 4 */
    const uint8_t *above;    /* the cells of the row before, or zeros; with ROW_SLACK */
    uint8_t *const *cells;   /* each with ROW_SLACK */
};

void png_unfilter(const struct unfilter_run *run);
