/* Everything that decides what a picture looks like: one struct of parameters for each stage.
 * The settings table (preset/) fills them, and documents each field. */
#pragma once

#include "image/role.h"
#include "render/finish/params.h"
#include "render/frames/params.h"
#include "render/halftone/params.h"
#include "render/light/params.h"
#include "render/lines/params.h"
#include "render/outline/params.h"
#include "render/surface/params.h"

struct look {
    bool antialias;
    struct normal_params normal;
    struct albedo_params albedo;
    struct depth_params depth;
    struct camera_settings camera;
    struct light_params lights[LIMIT_LIST_ENTRIES];
    int light_count;
    struct band_params bands[LIMIT_LIST_ENTRIES];
    int band_count; /* at least 1 */
    struct shading_params shading;
    struct ambient_params ambient;
    struct height_params height;
    struct rim_params rim;
    struct highlight_params specular, fresnel;
    struct material_params materials[LIMIT_LIST_ENTRIES];
    int material_count;
    struct shadow_params shadows;
    struct fog_params fog;
    struct glow_params glow;
    struct ink_params ink;
    struct outline_params outline;
    struct drop_params drop;
    struct line_params lines[LIMIT_LIST_ENTRIES];
    int line_count;
    struct screen_params screens[LIMIT_LIST_ENTRIES];
    int screen_count;
    struct paper_params paper;
    struct palette_params palette;
    struct frame_params frames;
    struct output_params output;
    map_set ignored_maps; /* no setting: it lets a page show the art without its emission */
};

/* The contents of the files that a look names. */
struct look_files {
    struct bitmap ramp;
    struct threshold_map *patterns[LIMIT_LIST_ENTRIES]; /* by screen; NULL, or to be freed */
    struct palette palette;
};
