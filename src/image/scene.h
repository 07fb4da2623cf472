/* What a 3D render says beyond its pixels: its camera, its distances and its materials' names. */
#pragma once

#include "base/common.h"

/* A PIXEL_GRAY_FLOAT depth map holds distances along the camera's axis, in the scene's units. They
 * are above 0, and this where nothing was hit. */
#define DISTANCE_OF_NOTHING 1e10f

/* Blender's Euler angles about X, Y and Z, in degrees. */
struct angles {
    bool is_set;
    float degrees[3];
};

/* What the settings state about the camera. {0} leaves all of it to be found. */
struct camera_params {
    struct angles rotation;
    bool has_fov;
    float fov; /* in degrees, across the longer side; 0 is orthographic */
};

struct camera {
    bool has_rotation;
    float world_to_view[3][3]; /* its rows point right, up and at the viewer, in world axes */
    bool is_orthographic;
    /* The share of the picture's longer side that one unit fills: at a distance of 1 or, if
     * orthographic, at any. 0 if it is not known. */
    float zoom;
};

struct material_name {
    const char *name;
    uint32_t color; /* the RGBA8 word of its pixels in the material map */
};

struct scene {
    struct camera camera;

    const float *distances; /* the depth map, row after row; or NULL */
    int width, height;
    float nearest, farthest; /* of those that are not nothing */

    /* Without names, a pixel of the material map is its index, with the low byte in red. */
    const struct material_name *materials;
    int material_count;
};
