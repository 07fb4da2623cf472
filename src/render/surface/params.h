/* The parameters of this folder's stages. The settings table documents each field. */
#pragma once

#include "image/scene.h"
#include "render/units.h"

enum normal_green { GREEN_AUTO, GREEN_UP, GREEN_DOWN };
enum normal_red { RED_RIGHT, RED_LEFT };
enum normal_z { Z_REBUILD, Z_READ };
enum normal_missing { MISSING_GENERATE, MISSING_FLAT, MISSING_ERROR };
enum normal_space { SPACE_AUTO, SPACE_SHEET, SPACE_SPRITE };

struct normal_params {
    enum normal_green green;
    enum normal_red red;
    enum normal_z z;
    float strength;
    struct length smooth;
    enum normal_missing missing;
    struct length bevel;
    float parts, relief;
    enum normal_space space;
};

enum key_word { KEY_AUTO, KEY_NONE };

struct albedo_params {
    struct optional_color key;
    float gamma, saturation, flatten;
};

enum depth_far { FAR_WHITE, FAR_BLACK };

struct depth_params {
    enum depth_far far;
    struct length scale;
    float range[2];
    float planes[2]; /* near and far; both 0 for a map that is linear already */
};

struct camera_settings {
    struct angles rotation;
    float fov; /* NaN if it is unset */
};

INLINE struct camera_params camera_params_of(const struct camera_settings *camera)
{
    return (struct camera_params){camera->rotation, camera->fov >= 0, camera->fov};
}
