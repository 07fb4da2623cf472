/* The frames of a GIF, an APNG or a WebP. Each is a rectangle that is drawn on a canvas, shown,
 * and then disposed of. They are held as those rectangles, and come out as the rows of a grid. */
#pragma once

#include "image/bitmap.h"
#include "image/document.h"

/* In APNG's order. */
enum disposal { DISPOSAL_KEEP, DISPOSAL_BACKGROUND, DISPOSAL_PREVIOUS };

struct subframe {
    struct bitmap bitmap;
    int x, y;    /* not negative; what lies past the canvas is not shown */
    bool blends; /* with the canvas, by its alpha; else it replaces what is there */
    enum disposal disposal;
    int milliseconds;
};

/* Starts as {0}, with the canvas's size and the rest of the first line set by the reader. */
struct composer {
    int width, height, plays;
    uint32_t background; /* RGBA8 */
    struct subframe *frames;
    int count, columns;
    size_t capacity;
    int64_t pixel_count;
    uint32_t *canvas; /* as each row of the grid leaves it for the next */
};

/* Adds a frame, whose bitmap has a size, and gives it clear pixels. It is returned until the next
 * call. Refuses what is past the limits, on behalf of the file `name`. */
struct subframe *composer_add(struct composer *composer, struct subframe frame, const char *name,
                              struct diag *diag);

/* Once all frames are there, describes their grid in `source` and, if there are several, in
 * `document`. */
bool composer_lay_out(struct composer *composer, struct row_source *source,
                      struct document *document, struct diag *diag);

/* Makes row y of the grid, as RGBA8. Each is asked for once, in order. */
void composer_make_row(struct composer *composer, int y, uint8_t *row);

void composer_free(struct composer *composer);
