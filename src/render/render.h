/* Baking a look into art: rows in, rows out. No file is opened here. */
#pragma once

#include "guess/guesses.h"
#include "image/document.h"
#include "image/frame.h"
#include "image/pipeline/pipeline.h"
#include "render/look.h"

/* An albedo with its maps, and the rows of them that are decoded so far. */
struct art;

/* Takes over the sources, also when it fails. A map of another size is resampled, and one of
 * another shape is an error. Art can be baked once or, if it is `reusable`, any number of times,
 * one after another, from rows that are decoded once and kept. */
struct art *art_open(const struct map_source maps[MAP_ROLE_COUNT], bool reusable,
                     struct diag *diag);

/* Accepts NULL. */
void art_close(struct art *art);

struct bake {
    struct art *art;
    const struct look *look;
    const struct look_files *files;
    const struct layout *layout;
    int threads;                 /* the most; a small image starts none */
    int tile_width, tile_height; /* 0 leaves the choice to each stage */
    struct node_times *times;    /* or NULL */
    struct guesses *guesses;     /* or NULL; those that are made are recorded here */
};

/* Whether a map could change the picture. Ask about MAP_NORMAL first: whether there is one decides
 * whether depth is needed to generate it. */
bool render_uses_map(const struct look *look, enum map_role role, bool has_normal_map);

/* The pixels that frames.pad asks for around each frame of a layout that is not padded yet. */
bool render_pad(const struct bake *bake, int *pad, struct diag *diag);

bool render_bake(const struct bake *bake, struct row_sink *sink, struct diag *diag);

/* What an engine needs to draw a frame at its fake height. */
struct fake_depth {
    float scale;
    int z_index;
};

struct fake_depth render_fake_depth(const struct look *look, const struct frame *frame);
