/* An input that is decoded once, and baked under one look after another. */
#pragma once

#include "base/os/buffer.h"
#include "cli/options.h"
#include "job/bake.h"

struct preview {
    const char *path;
    int page; /* from 1, of an atlas file that has several; else 0 */
    struct run_options run_options;
    struct input_choices asked; /* by the command line */
    enum art_kind art;          /* likewise */

    struct input_choices choices; /* with the maps that any look so far has used */
    struct finder *finder;        /* NULL until `input` is found */
    struct input input;
    struct opened_input opened;
    struct art *draft_art; /* or NULL */
    struct layout draft_layout;
};

/* One look, made ready for one preview. Starts as {0}, and must not move. */
struct shot {
    struct style style;
    const struct preset *preset; /* with no rules left */
    struct sheet sheet;
};

bool preview_init(struct preview *preview, const char *path, const struct options *options,
                  struct diag *diag);

/* Loads what a preset, which must outlive them, means for this input. Free it with styles_free().
 */
struct styles *preview_load_styles(const struct preview *preview, const struct preset *preset,
                                   struct diag *diag);

/* Says that these styles will be baked. If they need other files, the preview is closed. */
void preview_expect(struct preview *preview, const struct styles *styles);

/* Finds the input's maps and atlas, unless that is done. */
bool preview_find(struct preview *preview, struct diag *diag);

/* The same, and opens them. After any failure to open or to bake, close the preview. */
bool preview_open(struct preview *preview, struct diag *diag);

/* It opens again, from the files as they are by then, when it is next needed. */
void preview_close(struct preview *preview);

/* The styles must outlive the shot. Free it even if this fails. */
bool shot_prepare(struct shot *shot, struct preview *preview, const struct styles *styles,
                  struct diag *diag);

/* Takes the look away, so that the shot shows the art as it is, with its frames in the same places.
 */
bool shot_make_original(struct shot *shot, struct diag *diag);

/* The very file that a bake would write. Free file->bytes. */
bool shot_bake_file(struct buffer *file, const struct shot *shot, struct diag *diag);

/* Bakes large art `*shrink` times smaller, which is quick and looks much the same from afar. For
 * other art that is 1, and the picture is exact. Free the pixels even if this fails. */
bool shot_bake_draft(struct bitmap *bitmap, int *shrink, const struct shot *shot,
                     struct preview *preview, struct diag *diag);

INLINE struct rect shot_rect(const struct shot *shot)
{
    return (struct rect){0, 0, shot->sheet.layout.width, shot->sheet.layout.height};
}

void shot_free(struct shot *shot);
