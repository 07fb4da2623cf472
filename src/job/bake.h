/* From an input's files to a baked image. */
#pragma once

#include "discover/input.h"
#include "job/style.h"

/* How the work is done, which changes no pixel. */
struct run_options {
    int threads;
    int tile_width, tile_height; /* or 0 */
    struct node_times *times;    /* or NULL */
};

/* An input whose files are open. */
struct subject {
    const struct input *input;
    struct art *art;
    int width, height;
    bool is_unpremultiplied;
};

enum subject_use {
    SUBJECT_ONE_BAKE,
    SUBJECT_MANY_BAKES, /* one after another, from rows that are decoded once */
    SUBJECT_PREVIEWS,   /* the same, and a premultiplied page comes out straight, for a browser */
};

/* Close the subject even if this fails. */
bool subject_open(struct subject *subject, const struct input *input, enum subject_use use,
                  struct diag *diag);

void subject_close(struct subject *subject);

/* Lays out the frames under a style, padded as it says. Free layout->frames even if this fails. */
bool subject_lay_out(const struct subject *subject, const struct style *style,
                     const struct run_options *run_options, struct layout *layout, struct diag *diag);

/* Writes the image to `stream`, which messages call `name`, in the format that the style's
 * settings.encode gives. */
bool subject_bake(const struct subject *subject, const struct style *style,
                  const struct layout *layout, const struct run_options *run_options, FILE *stream,
                  const char *name, struct diag *diag);
