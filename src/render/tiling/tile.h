/* A rectangle of one frame in the hands of one worker, and its way to the rasters. */
#pragma once

#include "render/tiling/state.h"

struct tile {
    const struct render *render;
    const struct look *look;
    struct frame_state *frame_state;
    struct scratch *scratch;
    struct rect rect;
};

/* A raster's pixels over any rectangle within the pass's halo. They are 0 beyond the frame, go on
 * as its border does if it is open, and repeat it if it wraps. */
struct patch tile_read(const struct tile *tile, const struct raster *raster, struct rect rect);

/* The same, with 0 beyond an open frame too. */
struct patch tile_read_closed(const struct tile *tile, const struct raster *raster,
                              struct rect rect);

/* The albedo's alpha, as bytes. */
struct patch tile_read_alpha(const struct tile *tile, struct rect rect);

/* A box, not always the least, around what an RGBA8 raster shows within `rect`. */
struct rect tile_visible_part(const struct tile *tile, const struct raster *raster,
                              struct rect rect);

/* True only if all of `rect` is stored, and opaque. */
bool tile_is_opaque(const struct tile *tile, struct rect rect);

struct byte_rows {
    struct rect rect;           /* all is 0 beyond it */
    const uint8_t *const *rows; /* from its corner */
};

/* What tile_read_closed() gives of a raster of bytes, for a stage that looks at few of them. They
 * are not copied if that can be helped. `rect` meets the padded frame. */
struct byte_rows tile_view(const struct tile *tile, const struct raster *raster, struct rect rect);

/* Stores the part of a patch that the tile covers. */
void tile_write(const struct tile *tile, const struct raster *raster, struct patch patch);
void tile_write_zeros(const struct tile *tile, const struct raster *raster, struct rect rect);

/* Where a part of a frame's target lies within the upright frame. */
struct rect frame_upright(const struct frame_state *frame_state, struct rect on_sheet);

INLINE bool tile_has(const struct tile *tile, enum map_role role)
{
    return raster_exists(&tile->render->maps[role]);
}

/* Whether the art goes on past every side of what is stored. */
INLINE bool tile_is_endless(const struct tile *tile)
{
    const struct frame_state *frame_state = tile->frame_state;
    return frame_state->is_open && !frame_is_trimmed(frame_state->frame) &&
           (tile->render->layout->pad == 0 || frame_state->wraps);
}
