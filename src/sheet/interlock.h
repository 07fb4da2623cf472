/* Polygon packing lets the boxes of frames overlap, though their art does not. Such a page is baked
 * with its frames taken apart, each with its own pixels alone, and is then put together again. */
#pragma once

#include "image/document.h"
#include "image/sink.h"
#include "sheet/atlas.h"

struct interlock {
    int width, height;   /* of the page */
    int32_t *owners;     /* for each of its pixels: a frame, or NO_FRAME */
    struct rect *boxes;  /* for each frame: where it lies on the page... */
    struct rect *places; /* ...and where on the sheet that is baked */
    int frame_count;
};

/* Gives a document, whose maps are open, the layout and the timeline of an atlas's page. If frames
 * interlock there, its maps and layout become those of a sheet where they lie apart, and
 * `interlock` says how; otherwise that is {0}. */
bool atlas_open_page(struct document *document, struct interlock *interlock,
                     const struct atlas *atlas, int page, struct diag *diag);

/* A sink for that sheet, unpadded and at its own scale, which hands the page as it was laid out to
 * `sink`. Takes that over, also when it fails. */
struct row_sink *interlock_restore(const struct interlock *interlock, struct row_sink *sink,
                                   struct diag *diag);

void interlock_free(struct interlock *interlock);
