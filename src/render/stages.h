/* The stage table: what each stage needs and does, stated once, beside its code. Which maps are
 * opened, how much is read around a tile, how much room --pad auto makes and whether the basis is
 * measured all follow from it. */
#pragma once

#include "render/tiling/state.h"

/* Any function may be NULL: for always, none, 0 or nothing. Only is_on() is asked of a stage that
 * is off. `maps` are those that the art has. */
struct stage {
    bool (*is_on)(const struct look *look, map_set maps);
    /* The maps that it reads if they are there. MAP_NORMAL stands for generated normals too. */
    map_set (*reads)(const struct look *look);
    /* How far around a tile it reads, while painting or, if it follows that, in its own pass. */
    int (*halo)(const struct render *render, const struct frame_state *frame_state);
    /* How far past the silhouette it draws. */
    int (*spread)(const struct look *look, float basis);
    bool (*uses_basis)(const struct look *look, map_set maps);
    bool sees_past_border; /* an open frame and a closed one come out differently */
    bool follows_paint;
    /* Adds its own passes to the pipeline. */
    void (*add)(struct render *render);
};

enum stage_phase { STAGES_IN_PAINT, STAGES_AFTER_PAINT };

/* These sum up the stages that are on. */
map_set stages_read(const struct look *look, map_set maps);
bool stages_use_basis(const struct look *look, map_set maps);
bool stages_see_past_border(const struct look *look, map_set maps);
int stages_spread(const struct look *look, map_set maps, float basis, enum stage_phase phase);
int stages_halo(const struct render *render, const struct frame_state *frame_state,
                enum stage_phase phase);
void stages_add(struct render *render);

/* The pad that keeps all that a look draws within its frame. */
int stages_pad_needed(const struct look *look, map_set maps, float basis);
