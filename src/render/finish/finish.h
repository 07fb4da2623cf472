/* From the painted frames to the pixels of the file: background, palette, premultiplying, bleed. */
#pragma once

#include "render/finish/quantise.h"

struct finish {
    struct sink_header header;
    struct swatches swatches;
    bool has_palette; /* though one that is chosen has no colours until all is painted */
    const struct palette *source_palette; /* or NULL: an indexed albedo's, to be written instead */
    bool is_opaque;                       /* known from the start */
    bool has_background, premultiplies;
    uint32_t background;

    /* What the finished pixels turn out to hold, if there is a palette. */
    atomic_bool has_clear, has_soft_alpha, has_other_colors;
};

bool finish_init(struct finish *finish, const struct bake *bake, const struct row_sink *sink,
                 struct diag *diag);

/* Returns the finished picture, which is the painted one if there is nothing to do. */
struct raster finish_add(const struct render *render, struct finish *finish, struct raster picture);

/* Finishes pixels of the albedo that lie outside every frame. They keep their colours. */
void finish_copied(struct finish *finish, const struct layout *layout, uint32_t *pixels, int count);

/* Fills in what the header says of alpha and palette. Returns the node that the file waits for. */
struct node *finish_describe(const struct render *render, struct finish *finish,
                             struct raster picture);
