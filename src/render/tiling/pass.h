/* The tile scheduler. A pass runs a stage over every frame of a sheet, as a node of the pipeline.
 *
 * A strip of the sheet is cut into areas, each within one frame, and areas into tiles that fit the
 * cache; where a pass has a spread, both leave out the gaps in the art. Work with a wide halo, such
 * as a blur or a distance transform, is done once an area. Areas grow with the halo, so that it
 * stays a fixed share of the work. */
#pragma once

#include "render/tiling/occupancy.h"
#include "render/tiling/tile.h"

/* A length in pixels that a pass has on one frame. */
typedef int pass_length(const struct render *render, const struct frame_state *frame_state,
                        const void *context);

struct pass {
    const char *name;
    const void *context; /* the stage's own, for the functions below */

    /* Rasters that do not exist are passed over. */
    const struct raster *inputs[PASS_MAX_INPUTS];

    /* How far around a tile it reads. NULL for 0. */
    pass_length *halo;

    /* Optional: the least height of its areas, where its halo costs so little that twice that would
     * only keep more rows waiting. */
    pass_length *area_rows;

    /* Optional: how far past the albedo's visible pixels it draws, or SPREAD_ANYWHERE. The rest is
     * cleared without running it. */
    pass_length *spread;

    /* Optional. Its result is passed to each tile of the area. */
    const void *(*prepare)(const struct tile *area, const void *context);

    /* Returns the tile's pixels, or an empty patch for zeros. */
    struct patch (*run)(const struct tile *tile, const void *context, const void *prepared);
    enum pixel_format format;

    /* Whether nothing after it reads what earlier passes left in the frame states. */
    bool frees_frames;

    /* Instead of prepare() and run(), for a stage that must see a whole frame. It gets the padded
     * frame as one tile, and changes `in_place` or leaves its result in the frame state. */
    void (*run_frame)(const struct tile *frame, const void *context);
    const struct raster *in_place;
    bool takes_slices; /* a lone frame is handed out as slices of its rows, to share the work */
};

/* Adds the pass to the pipeline, and returns what it makes. Its inputs and context must not move.
 */
struct raster pass_add(const struct render *render, const struct pass *pass);

/* 0 on every frame. */
pass_length pass_length_zero;

/* Frees what passes have left there, if that has not been done. */
void frame_state_free(struct frame_state *frame_state);

/* A copy of a stage's context that lives as long as the pipeline, or NULL once that has failed. */
void *pass_keep_context(const struct render *render, const void *context, size_t size);
