/* From an input's files to a baked image. */
#pragma once

#include "discover/input.h"
#include "job/styles.h"
#include "sheet/interlock.h"

/* How the work is done, which changes no pixel. */
struct run_options {
    int threads;
    int tile_width, tile_height; /* or 0 */
    struct node_times *times;    /* or NULL */
    struct guesses *guesses;     /* or NULL; gets those that are made */
};

/* An input whose document is open. */
struct opened_input {
    const struct input *input;
    struct document document; /* its sources have gone to `art` */
    struct interlock interlock;
    struct art *art;
    int width, height;
    const struct color_tags *tags; /* the albedo's */
    map_set found;                 /* the maps that it has, opened or not */
};

enum open_purpose {
    OPEN_FOR_ONE_BAKE,
    OPEN_FOR_MANY_BAKES, /* one after another, from rows that are decoded once */
    OPEN_FOR_PREVIEWS,   /* the same, and a premultiplied page comes out straight, for a browser */
};

/* Close it even if this fails. */
bool input_open_for_baking(struct opened_input *opened, const struct input *input,
                           enum open_purpose use, struct diag *diag);

void opened_close(struct opened_input *opened);

/* Whether the file has frames of its own, as an animation or an Aseprite file does. */
INLINE bool opened_is_animated(const struct opened_input *opened)
{
    const struct timeline *timeline = &opened->document.timeline;
    return !opened->input->atlas && (timeline->frame_count > 1 || timeline->slice_count > 0);
}

/* The kind of art, for styles_step(). It is told from the pixels only if the styles ask. */
bool opened_art_kind(const struct opened_input *opened, const struct styles *styles,
                     enum art_kind *kind, struct diag *diag);

/* An input under one style. Its frames are cut, shrunk and padded, then baked, and then zoomed. */
struct sheet {
    const struct opened_input *opened;
    const struct style *style;
    struct bake bake;
    struct settings in_pixels; /* the style's, with its lengths on paper resolved */
    struct art *shrunk;        /* or NULL */
    struct layout baked;       /* before the zoom */
    struct layout layout;      /* of the output */
    struct timeline timeline;  /* the document's, at the output's scale; a pad moves no slice */
};

/* `opened` and `style` must outlive the sheet, which must not move. Free it even if this fails. */
bool sheet_lay_out(struct sheet *sheet, const struct opened_input *opened,
                   const struct style *style, const struct run_options *run_options,
                   struct diag *diag);

/* Makes the guesses that baking would, for a dry run. */
bool sheet_guess(const struct sheet *sheet, struct diag *diag);

/* Writes the image to `stream`, which messages call `name`, in the format that the style's
 * settings.encode gives. */
bool sheet_bake(const struct sheet *sheet, FILE *stream, const char *name, struct diag *diag);

/* The same into an empty bitmap, whose pixels are to be freed even if this fails. It always has the
 * sheet's layout, also where a file would get interlocking frames back. */
bool sheet_bake_bitmap(const struct sheet *sheet, struct bitmap *bitmap, struct diag *diag);

/* The same, with what a file's header would have said. */
bool sheet_bake_with_facts(const struct sheet *sheet, struct bitmap *bitmap,
                           struct bitmap_facts *facts, struct diag *diag);

void sheet_free(struct sheet *sheet);
