/* From an input's files to a baked image. */
#pragma once

#include "discover/input.h"
#include "job/styles.h"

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
    struct art *art;
    int width, height;
    map_set found; /* the maps that it has, opened or not */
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

/* The kind of art, for styles_step(). It is told from the pixels only if the styles ask. */
bool opened_art_kind(const struct opened_input *opened, const struct styles *styles,
                     enum art_kind *kind, struct diag *diag);

/* Lays out the frames under a style, padded as it says. Free layout->frames even if this fails. */
bool opened_lay_out(const struct opened_input *opened, const struct style *style,
                    const struct run_options *run_options, struct layout *layout,
                    struct diag *diag);

/* Writes the image to `stream`, which messages call `name`, in the format that the style's
 * settings.encode gives. */
bool opened_bake(const struct opened_input *opened, const struct style *style,
                 const struct layout *layout, const struct run_options *run_options, FILE *stream,
                 const char *name, struct diag *diag);
