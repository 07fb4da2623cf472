#include "image/role.h"

const char *const map_role_names[MAP_ROLE_COUNT] = {
    [MAP_ALBEDO] = "albedo",     [MAP_NORMAL] = "normal",       [MAP_DEPTH] = "depth",
    [MAP_EMISSION] = "emission", [MAP_OCCLUSION] = "occlusion", [MAP_SPECULAR] = "specular",
    [MAP_MATERIAL] = "material",
};
