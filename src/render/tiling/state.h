/* What the stages of one bake share.
 *
 * Stages see one frame at a time, upright, in coordinates that count from the corner of the
 * untrimmed frame. They never learn where on a sheet it lies, or how it is turned there. */
#pragma once

#include <stdatomic.h>

#include "render/kernels/patch.h"
#include "render/render.h"

/* The rows of a map, or of a pass's result. */
struct raster {
    struct row_window *window; /* NULL where a pass leaves its result with each frame state */
    struct node *node;         /* NULL for a raster that this bake does not have */
    struct node *gate;         /* or NULL: a node that must have passed the rows too */
    bool is_input;             /* laid out as the input sheet, not as the output */
    bool is_made_by_frame;     /* a frame's rows are ready only when all of them are */
};

/* A frame, and what is known about it as a whole. */
struct frame_state {
    const struct frame *frame;
    struct rect art;    /* the stored pixels */
    struct rect padded; /* what is drawn: the art and its pad */
    float basis;
    atomic_bool is_open; /* borders.c says when it can change */
    bool wraps; /* it is open, `art` and `padded` take in the copies around it, and reads repeat */
    atomic_int pixels_painted; /* of its target; with the last, what follows is freed */
    struct patch flat_areas, inflation;
    struct patch shadows; /* one below the other, a patch of this rectangle for each light */
};

enum normal_origin { NORMALS_FLAT, NORMALS_FROM_MAP, NORMALS_FROM_DEPTH, NORMALS_INFLATED };

struct normal_convention {
    bool green_is_down;
    bool is_left_upright; /* the vectors of a turned frame were not turned with it */
};

/* See occupancy.h. */
struct occupancy {
    struct raster raster; /* to wait for */
    uint8_t *cells;       /* of the whole input sheet: 1 where a pixel is visible; or NULL */
    int columns;
};

enum { PASS_MAX_INPUTS = MAP_ROLE_COUNT + LIMIT_LIST_ENTRIES + 8 };

struct render {
    const struct look *look;
    const struct look_files *files;
    const struct layout *layout;
    struct frame_state *frame_states; /* by frame */

    struct pipeline *pipeline;
    int threads;
    struct scratch *scratches; /* by worker */
    int tile_width, tile_height;

    map_set map_set; /* those that the art has */
    struct raster maps[MAP_ROLE_COUNT];
    struct normal_convention convention;
    bool has_alpha, white_is_near, depth_is_deep;
    float albedo_lifts[256]; /* the factor that albedo.gamma has on each level of brightness */
    struct camera camera;
    const struct scene *depth_scene;       /* NULL unless the depth map holds distances */
    const struct material_plan *materials; /* or NULL */
    enum normal_origin normals;
    bool is_outlined;            /* already, as outline.once asks */
    struct ramps *ramps;         /* or NULL */
    struct raster generated;     /* what normals are made from: an inflation, or evened-out depth */
    struct raster stored_albedo; /* as it was decoded; albedo.flatten replaces the one in `maps` */
    struct occupancy occupancy;
    struct raster shadows;
    struct raster edgels[LIMIT_LIST_ENTRIES]; /* by entry of look->lines */
    const struct raster *paint_inputs[PASS_MAX_INPUTS];
    int paint_input_count;
    struct raster picture; /* as far as the stages that are added have taken it */
};

/* Makes painting wait for a raster that it reads. */
INLINE void render_feed_paint(struct render *render, const struct raster *raster)
{
    render->paint_inputs[render->paint_input_count++] = raster;
}

INLINE bool raster_exists(const struct raster *raster)
{
    return raster->node != NULL;
}

INLINE float length_of(struct length length, float whole)
{
    return length.share * whole + length.pixels;
}

INLINE float frame_longer_side(const struct frame *frame)
{
    return (float)max_int(frame->full_width, frame->full_height);
}

/* The size of a line, rim, blur or glow, which stops at the limit. */
INLINE float size_of(struct length length, float basis)
{
    float size = length_of(length, basis);
    return size < 0 ? 0 : size > LIMIT_RADIUS ? LIMIT_RADIUS : size;
}

/* A `most` of 0 sets no bound. */
INLINE bool basis_is_within(const struct frame_state *frame_state, int least, int most)
{
    return frame_state->basis >= least && (most == 0 || frame_state->basis <= most);
}
