/* What opening a file gives, whatever its format: a sheet for each role, and the frames on them. */
#pragma once

#include "image/role.h"
#include "image/source.h"
#include "image/timeline.h"

struct map_source {
    struct row_source *source; /* NULL where there is no such map */
    bool was_discovered;       /* a normal map that nobody named must prove to be one */
    bool white_is_near;        /* a height map, whatever depth.far says */
    int green_sign;            /* of a normal map: 1 if its name says OpenGL, -1 for DirectX */
};

/* Starts as {0}. */
struct document {
    struct map_source maps[MAP_ROLE_COUNT];
    struct layout layout;     /* its `frames` are NULL in a plain image, which a grid may cut */
    struct timeline timeline; /* empty likewise */
};

/* What is wanted of a file that has layers. {0} asks for the albedo alone. */
struct read_request {
    map_set maps;                       /* others need not be decoded */
    const char *layers[MAP_ROLE_COUNT]; /* from --layer, or NULL to go by their names */
    int threads;
    struct camera_params camera;
    /* For a file that is one map among others. Its picture, in maps[MAP_ALBEDO], is then that map,
     * and `depth` is the depth map that goes with it, or NULL. */
    enum map_role role;
    const struct row_source *depth;
};

/* Refuses `count` frames of one size if they are past the limits, on behalf of the file `name`. */
bool frames_size_check(const char *name, int width, int height, int64_t count, struct diag *diag);

/* Lays out `count` frames of one size as a nearly square grid, in reading order. Refuses what is
 * past the limits, on behalf of the file `name`. */
bool layout_make_grid(struct layout *layout, int width, int height, int count, const char *name,
                      struct diag *diag);

/* The camera of the render that the maps come from; {0} for other art. */
struct camera maps_camera(const struct map_source maps[MAP_ROLE_COUNT]);

/* Closes the sources that are still there. */
void document_close(struct document *document);
